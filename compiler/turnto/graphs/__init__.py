"""The map of a book, and its layout. Not `graph`, which would hide the public function."""
