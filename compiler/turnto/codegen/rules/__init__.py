"""A rule system as routines for the bundle."""
