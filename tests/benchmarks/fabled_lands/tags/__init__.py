"""What each of the XML's elements becomes."""
