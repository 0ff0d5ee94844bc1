"""The editions: PDF, EPUB, Word and the web page."""
