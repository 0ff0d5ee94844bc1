"""A rule system, and how a book is bound to it."""
