"""Twine stories: Twee 3, and the HTML that Twine 2 publishes and archives."""
