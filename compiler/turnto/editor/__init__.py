"""What an editor needs to know of a book, as plain data. It knows no protocol."""
