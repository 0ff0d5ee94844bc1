import json
from textwrap import dedent

import pytest


@pytest.fixture
def series(tmp_path):
    """Writes a series: each keyword is a book's folder, and its value the story."""

    def write(settings="", files=None, **books):
        root = tmp_path / "saga"
        if "books" not in settings:
            settings += f"\nbooks = {json.dumps(list(books), ensure_ascii=False)}"
        stories = {f"{folder}/story.turn": dedent(story) for folder, story in books.items()}
        for name, text in {"series.toml": settings, **stories, **(files or {})}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8")
        return root

    return write
