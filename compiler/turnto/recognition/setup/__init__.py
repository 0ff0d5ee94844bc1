"""Reads what holds for a whole book: its system, its stats, their starts and its results table."""
