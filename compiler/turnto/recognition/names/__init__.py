"""The names of things in prose, and which of them mean the same thing."""
