"""What can happen in play: proofs, exact odds and random readers."""
