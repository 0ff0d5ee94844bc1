"""Keeping the author's text: saving, merging and earlier versions."""
