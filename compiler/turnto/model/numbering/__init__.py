"""The number of every paragraph."""
