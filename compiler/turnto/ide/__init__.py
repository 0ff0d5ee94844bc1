"""`turnto ide`: the local server behind the editor's window."""
