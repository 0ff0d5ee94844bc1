"""The versioned JSON format that interpreters play."""
