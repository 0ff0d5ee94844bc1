from textwrap import dedent

import pytest

import turnto


@pytest.fixture
def load(tmp_path):
    """Writes a book's folder, with `own.rules` and any other files, and reads it."""

    def write(story, rules=None, files=None):
        root = tmp_path / "book"
        texts = {"story.turn": story, "own.rules": rules, **(files or {})}
        for name, text in texts.items():
            if text is not None:
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_text(dedent(text), encoding="utf-8")
        return turnto.load(root)

    return write
