"""`import`, and the other commands on a manuscript."""

import json
import random
import re

import pytest

import turnto
from books import pdf_text
from importing.marked import load, prose
from turnto.cli.main import run
from turnto.importing.manuscript import Block, Manuscript, Run
from turnto.importing.output import Mark
from turnto.importing.prose import prose_line
from turnto.importing.writer import write_manuscript
from turnto.syntax import ast
from turnto.syntax.traversal import inlines

TALE = """\
The Weir

1
The river is high. To wade, turn to 7. To wait,
turn to 12.

7
You drown.

12
The water falls by morning, and you go back to 1 or cross (20).

20
You are home.
"""


@pytest.fixture
def tale(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tale.txt").write_text(TALE)
    return tmp_path / "tale.txt"


def said(capsys, *arguments):
    status = run([*map(str, arguments), "--format", "json"])
    return status, json.loads(capsys.readouterr().out)


def test_an_import_is_a_readable_book(tale, capsys):
    status, made = said(capsys, "import", tale, "--out", "weir")
    assert (status, made["paragraphs"], made["links"], made["diagnostics"]) == (0, 4, 4, [])
    assert (tale.parent / "weir" / "story.turn").read_text().split("\n\n") == [
        '! title "The Weir"\n! language en',
        "== 1\nThe river is high. To wade, turn to [[7]]. To wait, turn to [[12]].",
        '== 7\nYou drown.\n! end as ""',
        "== 12\nThe water falls by morning, and you go back to [[1]] or cross ([[20]]).",
        '== 20\nYou are home.\n! end as ""\n',
    ]


@pytest.mark.parametrize("name", ["story.turn", "notes.txt"])
def test_an_import_never_overwrites(tale, capsys, name):
    (tale.parent / "weir").mkdir()
    (tale.parent / "weir" / name).write_text("mine")
    status, answer = said(capsys, "import", tale, "--out", "weir")
    assert (status, "never overwrites" in answer["error"]) == (2, True)
    assert {each.name: each.read_text() for each in (tale.parent / "weir").iterdir()} == {
        name: "mine"
    }


def test_a_file_with_no_paragraphs_is_refused_and_leaves_nothing(tale, capsys):
    tale.write_text("Dear Aunt,\nIt has rained for 3 days.\n")
    status, answer = said(capsys, "import", tale, "--out", "weir")
    assert (status, "No numbered paragraphs" in answer["error"]) == (2, True)
    assert not (tale.parent / "weir").exists()


@pytest.mark.printing
def test_a_manuscript_plays_maps_and_prints_as_it_is(tale, capsys):
    _, game = said(capsys, "play", tale, "--choose", "2,2")
    assert (game["path"], game["ending"]) == (["1", "12", "20"], "end")
    assert turnto.graph(tale).numbers == {"1": 1, "7": 7, "12": 12, "20": 20}
    assert said(capsys, "build", tale)[0] == 0
    assert "go back to 1 or cross (20)." in " ".join(
        pdf_text(tale.parent / "dist/tale.pdf").split()
    )


def test_findings_point_into_the_manuscript_and_use_no_syntax(tale):
    tale.write_text(TALE.replace("turn to 7", "turn to 8").replace("\n20\n", "\n12\n"))
    found = turnto.check(tale)
    assert [(each.code, each.paragraph, each.name, each.line, each.column) for each in found] == [
        ("unknown-paragraph", "1", "8", 4, 37),
        ("unreachable-paragraph", "7", "7", 7, 1),
        ("unknown-paragraph", "12", "20", 11, 60),
        ("duplicate-paragraph", "12", "12", 13, 1),
    ]
    assert {each.file for each in found} == {str(tale)}
    assert "at line 10" in found[-1].message
    assert not re.search(r"==|->|\[\[|!", " ".join(each.message for each in found))


@pytest.mark.printing
def test_renumbering_changes_every_link_and_nothing_else(tmp_path):
    numbers = [1, *range(10, 400, 10)]
    story = "".join(
        f"{a}\nA room holds 10 gold. Turn to {b}, or go back to 1.\n"
        for a, b in zip(numbers, [*numbers[1:], 1], strict=True)
    )
    (tale := tmp_path / "tale.txt").write_text(story + "400\nThe end.", encoding="utf-8")
    (path,) = turnto.build(tale, to="json", out=tmp_path, renumber=True)
    new = {each["name"]: each["number"] for each in turnto.load_bundle(path)["paragraphs"]}
    assert (new["1"], sorted(new.values())) == (1, list(range(1, 42)))
    assert list(new.values()) != sorted(new.values())
    (pdf,) = turnto.build(tale, to="pdf", out=tmp_path, renumber=True)
    printed = re.findall(
        r"holds 10 gold. Turn to (\d+), or go back to 1", " ".join(pdf_text(pdf).split())
    )
    leads = {new[str(a)]: new[str(b)] for a, b in zip(numbers, [*numbers[1:], 1], strict=True)}
    assert list(map(int, printed)) == [leads[each] for each in sorted(leads)]


@pytest.mark.parametrize(
    "wording",
    [
        "If you have the key, add 40 to this paragraph's number.",
        "Turn to the section with the same number as the key.",
        "Прибавьте 40 к номеру текущего параграфа.",
        "Вы нашли перо (- 287).",
    ],
)
@pytest.mark.parametrize("is_imported", [False, True])
def test_a_hidden_link_is_flagged_and_never_renumbered_in_silence(
    tale, capsys, wording, is_imported
):
    tale.write_text(TALE.replace("You drown.", wording), encoding="utf-8")
    assert [(each.code, each.paragraph) for each in turnto.check(tale)] == [("hidden-link", "7")]
    book = turnto.import_book(tale).files[0] if is_imported else tale
    assert run(["build", str(book), "--renumber", "--to", "json", "--language", "en"]) == 0
    assert "depends on the old numbers" in capsys.readouterr().err
    with pytest.warns(UserWarning, match="depend on a paragraph"):
        turnto.build(book, to="json", renumber=True)


def test_renumbering_keeps_the_number_that_a_secret_names():
    book = turnto.load_text("== 1\n! secret -> 137\n* On -> 50\n== 50\n! end\n== 137\n! end\n")
    assert turnto.graph(book.unpinned()).numbers == {"1": 1, "50": 2, "137": 137}


def test_a_doubt_has_its_place(tmp_path):
    book = load(TALE.replace("You drown.", "If you came from paragraph 12, you drown."), tmp_path)
    (doubt,) = turnto.check(book)
    assert (doubt.code, doubt.paragraph, doubt.line, doubt.column) == (
        "doubtful-reading",
        "7",
        8,
        28,
    )


def test_a_hyperlink_wins_and_a_wrong_printed_number_is_reported():
    blocks = [
        Block([Run("1")], 1),
        Block([Run("Turn to "), Run("3", anchor="b"), Run(", or "), Run("hide", anchor="c")], 2),
        Block([Run("2")], 3, anchors=("b",)),
        Block([Run("Two.")], 4),
        Block([Run("3")], 5),
        Block([Run("Three.")], 6, anchors=("c",)),
    ]
    script = write_manuscript(Manuscript(blocks), "tale")
    assert "Turn to [[2]], or [[hide -> 3]]" in script.lines
    [(_, doubt)] = script.doubts
    assert doubt.code == "link-mismatch"
    assert "printed as 3, but its hyperlink leads to paragraph 2" in doubt.message.render("en")


def test_a_story_saved_as_text_is_still_a_story(tmp_path):
    (tmp_path / "story.txt").write_text("== gate\n! end\n")
    assert list(turnto.load(tmp_path / "story.txt").paragraphs) == ["gate"]


def test_any_text_in_any_style_is_read_back_as_it_was():
    pieces = [*"*\\[]{}()!?=->/ _.,", "[[", "]]", "![", "->", "//", "==", "word", "слово", " ", " "]
    dice = random.Random(0)
    for _ in range(3000):
        runs = [
            Run("".join(dice.choices(pieces, k=3)), dice.random() < 0.3, dice.random() < 0.3)
            for _ in range(4)
        ]
        runs.insert(2, Run("1"))
        text = "".join(each.text for each in runs)
        if text != text.strip():
            continue
        at = len(runs[0].text + runs[1].text)
        line = prose_line(runs, [Mark(at, at + 1, "[[1]]")]).text
        assert prose(turnto.load_text(f"== 1\n{line}\n").paragraphs["1"]) == [text], line


def test_emphasis_is_kept_by_whole_words():
    runs = [Run("A "), Run("very, very ", em=True), Run("bad", True, True), Run(" idea.")]
    line = prose_line(runs).text
    (statement,) = turnto.load_text(f"== 1\n{line}").paragraphs["1"].body
    styled = [each for each in inlines(statement.parts) if isinstance(each, ast.Words) and each.em]
    assert [(each.text, each.strong) for each in styled] == [("very, very", False), ("bad", True)]
