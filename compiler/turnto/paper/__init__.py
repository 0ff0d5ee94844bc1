"""The printed book as plain data."""
