"""Converts a copy of Java Fabled Lands into a Turnto series, and measures the result."""
