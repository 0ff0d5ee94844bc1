"""Templates for print and screen, starter books, and the wording for each language."""
