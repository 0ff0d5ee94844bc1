"""Every generated sentence. Paper and screen both take theirs from here."""
