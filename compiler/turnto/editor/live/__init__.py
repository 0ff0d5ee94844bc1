"""Findings that keep up with typing, by checking again only what an edit can reach."""
