import json
from textwrap import dedent

import pytest

from books import write_files


@pytest.fixture
def series(tmp_path):
    """Writes a series: each keyword is a book's folder, and its value the story."""

    def write(settings="", files=None, **books):
        root = tmp_path / "saga"
        if "books" not in settings:
            settings += f"\nbooks = {json.dumps(list(books), ensure_ascii=False)}"
        stories = {f"{folder}/story.turn": dedent(story) for folder, story in books.items()}
        return write_files(root, {"series.toml": settings, **stories, **(files or {})})

    return write
