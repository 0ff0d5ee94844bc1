"""A series as large as a published one: 6 books, 4,400 paragraphs, 9,500 links, 320 codewords."""

import random

import pytest

import turnto

pytestmark = pytest.mark.search

BOOKS, PARAGRAPHS, LINKS, CODEWORDS = 6, 4400, 9500, 320
PROSE = "The road winds on between the hills, and the wind smells of rain. " * 8


def stories():
    """One ring runs through every paragraph, so all are reachable; other links go anywhere."""
    chance = random.Random(1)
    homes = [index * BOOKS // PARAGRAPHS for index in range(PARAGRAPHS)]
    onward = [{(index + 1) % PARAGRAPHS} for index in range(PARAGRAPHS)]
    for index in range(LINKS - PARAGRAPHS):
        targets = onward[index % PARAGRAPHS]
        wanted = len(targets) + 1
        while len(targets) < wanted:
            targets.add(chance.randrange(PARAGRAPHS))
    words = [f"{'ABCDEF'[index % BOOKS]}word{index}" for index in range(CODEWORDS)]
    books = [["! open", f"! codeword {', '.join(words[home::BOOKS])}"] for home in range(BOOKS)]
    for index, home in enumerate(homes):
        lines = books[home]
        lines += [f"== p{index}", PROSE]
        if index % 10 == 0:
            lines.append(f"! gain {words[index // 10 % CODEWORDS]}")
        if index % 10 == 5:
            lines += [f"! if has {words[-1 - index // 10 % CODEWORDS]}", "    You remember."]
        for target in sorted(onward[index]):
            folder = "" if homes[target] == home else f"book{homes[target]}/"
            lines.append(f"* Take road {target} -> {folder}p{target}")
    return {f"book{home}": "\n".join(lines) for home, lines in enumerate(books)}


def test_a_full_sized_series_checks_builds_and_plays(series, tmp_path):
    book = turnto.load(series(**stories()))
    assert turnto.check(book) == []
    graph = turnto.graph(book)
    assert (len(graph.numbers), len(graph.links), len(book.names)) == (PARAGRAPHS, LINKS, CODEWORDS)
    bundle, page = turnto.build(book, to="json,html", out=tmp_path / "out")
    assert "book5/p4399" in page.read_text(encoding="utf-8")
    game, chance = turnto.play(bundle, book="book3"), random.Random(2)
    for _ in range(1000):
        game.choose(chance.randint(1, len(game.choices)))
    assert len({name.partition("/")[0] for name in game.path}) == BOOKS
    assert game.codewords
