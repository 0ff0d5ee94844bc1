"""`prove`: plays show what can happen, and abstractions of the book show what cannot."""
