"""Code generation: a checked book as a bundle."""
