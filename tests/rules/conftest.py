from textwrap import dedent

import pytest

import turnto
from books import write_files


@pytest.fixture
def load(tmp_path):
    """Writes a book's folder, with `own.rules` and any other files, and reads it."""

    def write(story, rules=None, files=None):
        root = tmp_path / "book"
        texts = {"story.turn": story, "own.rules": rules, **(files or {})}
        given = {name: dedent(text) for name, text in texts.items() if text is not None}
        return turnto.load(write_files(root, given))

    return write
