"""Commands and conditions as sentences, shared by every format."""
