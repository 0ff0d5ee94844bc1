"""Pictures at the size, and in the format, that each edition needs."""
