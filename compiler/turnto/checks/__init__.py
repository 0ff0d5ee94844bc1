"""Everything that `turnto check` finds."""
