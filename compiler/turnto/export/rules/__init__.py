"""Rules as routines for the bundle, and as wording for paper."""
