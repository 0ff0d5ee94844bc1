"""A fast and silent twin of the reference interpreter, and what it takes to search with it."""
