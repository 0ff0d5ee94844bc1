"""Reads enemies and fights."""
