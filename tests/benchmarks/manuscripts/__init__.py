"""Real books as manuscripts, and how well their mechanics are read. It holds none of their text."""
