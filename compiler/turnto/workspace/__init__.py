"""One book, kept up to date as it is edited, for `check`, the language server and the IDE."""
