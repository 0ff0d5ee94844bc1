"""Readers of word processors' documents: Word's `.docx`, and Writer's `.odt` and `.fodt`."""
