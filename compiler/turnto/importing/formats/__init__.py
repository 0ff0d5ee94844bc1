"""Plain text, Markdown and FB2, and what the readers of all kinds of file share."""
