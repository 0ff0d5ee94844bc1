"""Long work for the Tools pane, each piece in a process of its own."""
