"""Turns a manuscript or a Twine story into the text of a book."""
