"""Weighs the conditions and choices around each mechanic, and writes them as guards."""
