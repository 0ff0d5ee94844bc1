"""What a book declares and how its paragraphs flow. It knows no files or formats."""
