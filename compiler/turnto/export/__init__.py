"""Numbering, wording and the output formats."""
