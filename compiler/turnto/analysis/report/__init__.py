"""One page that shows what the analyses have found."""
