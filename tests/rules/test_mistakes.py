"""Each mistake in a rules file or in a call gives one finding, at the right words.

In `cases/`, `//// Title` begins a book, and a line of `----` parts its `own.rules` from its story.
`// ^ CODE WORDS` expects a finding on the nearest line above that is not a comment, and that it
points at just those words, if any are given.
"""

import re
from pathlib import Path

import pytest

import turnto

EXPECTATION = re.compile(r"\s*// \^ (?P<code>[-a-z]+) ?(?P<words>.*)")
PLAIN_STORY = "! use own\n== a\n! end\n"

CASES = [
    pytest.param(text, id=f"{path.stem}: {title}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for case in path.read_text(encoding="utf-8").split("//// ")[1:]
    for title, _, text in [case.partition("\n")]
]


def expectations(file, text):
    above = 0
    for number, line in enumerate(text.split("\n"), 1):
        if match := EXPECTATION.fullmatch(line):
            yield file, above, match["code"], match["words"]
        elif not line.lstrip().startswith("//"):
            above = number


@pytest.mark.parametrize("text", CASES)
def test_a_book_gives_just_the_findings_in_its_comments(text, load):
    rules, _, story = text.partition("----\n")
    texts = {"story.turn": story or PLAIN_STORY, "own.rules": rules}
    book = load(texts["story.turn"], rules or None)
    expected = [each for pair in texts.items() for each in expectations(*pair)]
    english, russian = (turnto.check(book, language=each) for each in ("en", "ru"))
    assert [(Path(each.file).name, each.line, each.code) for each in english] == [
        each[:3] for each in expected
    ], [each.message for each in english]
    for finding, in_russian, (file, line, _, words) in zip(english, russian, expected, strict=True):
        marked = texts[file].split("\n")[line - 1][finding.column - 1 :][: finding.length]
        assert words in ("", marked)
        assert re.search("[а-я]", in_russian.summary)
        assert not re.search(r"\{\w+\}|rules\.\w", finding.message + in_russian.message)
