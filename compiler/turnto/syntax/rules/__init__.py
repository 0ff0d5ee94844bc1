"""Rules files as a typed tree."""
