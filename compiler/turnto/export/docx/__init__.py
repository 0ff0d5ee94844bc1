"""The printed document as a Word file. `package.py` puts the parts together."""
