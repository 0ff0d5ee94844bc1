"""Corrections to a printed text, brought back into the source that it was printed from."""
