"""Finding words in a paragraph: its text, and the patterns and phrasebooks that are tried on it."""
