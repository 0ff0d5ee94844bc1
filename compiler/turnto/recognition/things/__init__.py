"""The readers of what a hero holds: items, codewords, spells and chosen skills."""
