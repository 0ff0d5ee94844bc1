"""Scripted plays with expectations."""
