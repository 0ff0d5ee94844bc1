"""The printed document as a PDF. `render.py` puts the steps together."""
