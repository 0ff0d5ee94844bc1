"""Text to a typed tree, with errors as data. It does not know what names mean."""
