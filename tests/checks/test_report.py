import pickle
import re
import string
from pathlib import Path

import pytest

import turnto
from stories import book, codes, findings
from turnto.checks.book import check_book
from turnto.diagnostics import SEVERITIES
from turnto.files.loading import load_book
from turnto.model.links import written_links
from turnto.resources import catalogue

ROOT = Path(__file__).parents[2]
EXAMPLES = [
    (section.partition("\n")[0].strip("`"), section)
    for section in (ROOT / "docs/writers/findings.md")
    .read_text(encoding="utf-8")
    .split("\n### ")[1:]
]


def codes_in_series(text, folder):
    (folder / "first").mkdir(exist_ok=True)
    (folder / "first/story.turn").write_text(text, encoding="utf-8")
    (folder / "series.toml").write_text('books = ["first"]')
    return [each.code for each in check_book(load_book(folder))]


@pytest.mark.parametrize(("code", "section"), EXAMPLES, ids=[code for code, _ in EXAMPLES])
def test_each_documented_example_gives_just_its_code(code, section, tmp_path):
    examples = re.findall(r"```turn( in-series)?\n(.*?)```", section, re.DOTALL)
    assert examples
    for in_series, example in examples:
        book = turnto.load_text(example)
        alone = [each.code for each in turnto.check(book) or turnto.prove(book).diagnostics]
        assert (codes_in_series(example, tmp_path) if in_series else alone) == [code]
    assert section.split("\n\n")[1].lower().startswith(SEVERITIES[code])


def test_every_code_is_documented():
    importing = (ROOT / "docs/writers/importing.md").read_text(encoding="utf-8")
    of_manuscripts = set(re.findall(r"^\| `([a-z-]+)` \|", importing, re.MULTILINE))
    assert {code for code, _ in EXAMPLES} | of_manuscripts >= SEVERITIES.keys()


def test_the_documented_way_of_silencing_works():
    page = (ROOT / "docs/writers/findings.md").read_text(encoding="utf-8").partition("\n### ")[0]
    [example] = re.findall(r"```turn\n(.*?)```", page, re.DOTALL)
    assert codes(example) == []
    assert len(codes(re.sub("! allow.*", "", example))) == 2


@pytest.mark.parametrize("name", ["findings", "syntax", "gathering", "files"])
def test_both_languages_have_the_same_phrases_and_fields(name):
    english, russian = (
        {
            key: {field for _, field, _, _ in string.Formatter().parse(phrase) if field}
            for key, phrase in catalogue(language, name).items()
        }
        for language in ("en", "ru")
    )
    assert english == russian


def test_the_sample_book_is_clean():
    assert check_book(load_book(ROOT / "book/drowned-bell")) == []


def test_a_finding_says_where_it_is():
    [finding] = findings("== Harbour\n* Go\n    ! gain ANCOR\n! end")
    assert (finding.file, finding.line, finding.column, finding.length) == ("book.turn", 3, 12, 5)
    assert (finding.paragraph, finding.name, finding.severity) == ("Harbour", "ANCOR", "error")
    assert finding.source_line == "    ! gain ANCOR"


def test_findings_come_in_the_language_of_the_book_unless_another_is_given():
    text = "== гавань\nИдёт дождь.\n! получить Аргус\n! конец"
    assert "! слово Аргус" in findings(text)[0].message
    assert "! codeword Аргус" in findings(text, "en")[0].message


def test_findings_are_in_file_order(tmp_path):
    (tmp_path / "10.turn").write_text("== b\n-> y\n")
    (tmp_path / "2.turn").write_text("== a\nTurn to 45, or [[x]].\n-> b")
    found = [(Path(each.file), each.code) for each in check_book(load_book(tmp_path))]
    assert found == [
        (tmp_path / "2.turn", "typed-number"),
        (tmp_path / "2.turn", "unknown-paragraph"),
        (tmp_path / "10.turn", "unknown-paragraph"),
    ]


def test_levels_turn_findings_off_raise_them_and_lower_them():
    story = book("! codeword A\n== a\nTurn to 45.\n== b\nTurn to 46.\n! allow typed-number\n! end")
    story.levels = {"unused-declaration": "off", "dead-end": "warning", "typed-number": "error"}
    assert [(each.code, each.severity) for each in check_book(story)] == [
        ("dead-end", "warning"),
        ("typed-number", "error"),
        ("unreachable-paragraph", "warning"),
    ]


def test_checking_leaves_the_book_as_it_was():
    story = book("! codeword A\n== a\n! gain B\n! let x = 1\n-> wel\n== well\n! if (\n== well")

    def contents():
        return pickle.dumps([story.summaries, story.findings, story.names, story.paragraphs])

    before = contents()
    assert check_book(story) == check_book(story)
    assert contents() == before


def test_written_links_are_distinct_pairs_in_source_order():
    story = book(
        """= Page
        [[f]]
        == A
        * Go -> c
            [[B]] [[missing]]
        ! secret 9 -> d
        ! detour e as "See [[f]]."
        -> b
        == b
        -> a
        == c
        == d
        == e
        ! return
        == f
        """
    )
    assert written_links(story) == [("a", "c"), ("a", "b"), ("a", "d"), ("a", "e"), ("b", "a")]
