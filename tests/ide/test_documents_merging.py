"""The window's comparing and merging, run in Chromium on made-up edits."""

import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from books import ROOT

ENTRY = """
export { changesBetween } from "./diff";
export { textOf } from "./draft";
export { conflictsIn, joined, merge } from "./merge";
"""
TEXTS = st.lists(st.sampled_from(["a", "ёж", "🗝", " ", "\n", "\n"]), max_size=14).map("".join)


@pytest.fixture(scope="module")
def page(browser):
    script = subprocess.run(
        [ROOT / "node_modules/.bin/esbuild", "--bundle", "--global-name=keeping"],
        input=ENTRY,
        cwd=ROOT / "web/ide/documents",
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    opened = browser.new_page()
    opened.add_script_tag(content=script)
    yield opened
    opened.close()


def merged(page, base, mine, theirs):
    """The text with both sides of each collision, and how many those are."""
    script = """texts => {
        const pieces = keeping.merge(...texts);
        return [keeping.joined(pieces), keeping.conflictsIn(pieces).length];
    }"""
    return tuple(page.evaluate(script, [base, mine, theirs]))


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "result"),
    [
        ("a\nb\n", "A\nb\n", "a\nB\n", ("A\nB\n", 0)),
        ("Раз. Два. Три.", "Один. Два. Три.", "Раз. Два. Сто.", ("Один. Два. Сто.", 0)),
        ("a\n", "a\nb\n", "a\nb\n", ("a\nb\n", 0)),
        ("a\n", "a\nb\n", "a\nc\n", ("a\nb\nc\n", 1)),
        ("a cat\n", "a cats\n", "a scat\n", ("a cats\na scat\n", 1)),
        ("a\nold words\nz\n", "a\nz\n", "a\nold fine words\nz\n", ("a\nold fine words\nz\n", 1)),
    ],
)
def test_edits_merge_unless_they_touch_the_same_words(page, base, mine, theirs, result):
    assert merged(page, base, mine, theirs) == result


@settings(deadline=None, max_examples=60)
@given(TEXTS, TEXTS)
def test_one_sides_edit_is_taken_whole(page, base, edited):
    script = "([a, b]) => keeping.changesBetween(a, b).apply(keeping.textOf(a)).toString()"
    assert page.evaluate(script, [base, edited]) == edited
    assert merged(page, base, edited, base) == merged(page, base, base, edited) == (edited, 0)


@settings(deadline=None, max_examples=150)
@given(TEXTS, st.data())
def test_no_new_word_is_lost_or_doubled(page, base, data):
    def edited(word):
        start, end = sorted(data.draw(st.integers(0, len(base))) for _ in range(2))
        return base[:start] + word + data.draw(TEXTS) + base[end:]

    text, _ = merged(page, base, edited("MINE"), edited("THEIRS"))
    assert (text.count("MINE"), text.count("THEIRS")) == (1, 1)
