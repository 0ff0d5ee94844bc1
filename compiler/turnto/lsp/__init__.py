"""The language server: the editor package, spoken as LSP."""
