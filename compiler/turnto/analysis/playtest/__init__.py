"""Random readers, and what becomes of them."""
