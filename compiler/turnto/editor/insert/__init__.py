"""Turns a filled-in form into story text, in the book's language and in a place where it fits."""
