"""Finds the mechanics that a book states in prose, and proposes commands for them."""
