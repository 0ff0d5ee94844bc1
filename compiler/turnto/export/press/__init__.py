"""The steps from a printed document to a PDF. `export/pdf.py` puts them together."""
