"""Reads tests, other calls of rules, and rolls of dice."""
