"""What an author is asked to settle, and how much is settled."""
