"""Runs the small books in `cases/`.

`//// Title` begins a book. `// ^ CODE NAME: WORDS` expects a finding on the nearest line above
that is not a comment; its name, and words from its English message, are optional. Any finding that
is not expected fails the test.
"""

import re
from pathlib import Path

import pytest

from stories import findings

EXPECTATION = re.compile(r"\s*// \^ (?P<code>[-a-z]+)(?: (?P<name>[^:]+))?(?:: (?P<words>.+))?")

CASES = [
    pytest.param(text, id=f"{path.stem}: {title}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.turn"))
    for case in path.read_text(encoding="utf-8").split("//// ")[1:]
    for title, _, text in [case.partition("\n")]
]


def expectations(text):
    above = 0
    for number, line in enumerate(text.split("\n"), 1):
        if match := EXPECTATION.fullmatch(line):
            yield above, match
        elif not line.lstrip().startswith("//"):
            above = number


@pytest.mark.parametrize("text", CASES)
def test_a_book_gives_just_the_findings_in_its_comments(text):
    expected, found = list(expectations(text)), findings(text, "en")
    assert [(each.line, each.code) for each in found] == [
        (line, match["code"]) for line, match in expected
    ], [each.message for each in found]
    for finding, (_, match) in zip(found, expected, strict=True):
        assert match["name"] in (None, finding.name)
        assert (match["words"] or "") in finding.message


@pytest.mark.parametrize("text", CASES)
def test_russian_gives_the_same_findings_in_its_own_words(text):
    for english, russian in zip(findings(text, "en"), findings(text, "ru"), strict=True):
        assert (english.code, english.line) == (russian.code, russian.line)
        assert english.summary != russian.summary
        assert re.search("[а-я]", russian.summary)
