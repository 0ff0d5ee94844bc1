"""What the window can ask, a module to a pane. Each has `ROUTES`, and may have `PAGES`."""
