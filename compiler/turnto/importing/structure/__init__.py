"""Finds the paragraphs and links of a manuscript, whatever kind of file it came from."""
