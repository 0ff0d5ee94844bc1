"""`odds`: a book as a decision process, whose chances are solved for and never sampled."""
