"""Findings, hover, completion, outline, colours and quick fixes, as plain data."""

import random

import pytest

import turnto
from random_books import random_book
from turnto.editor.completion import completions
from turnto.editor.fixes import fixes
from turnto.editor.highlighting import colours
from turnto.editor.hover import hover
from turnto.editor.outline import folds, outline

STORY = """\
! use fabled_lands
! codeword Anchor
! counter Quay

= The Coast
// A note.
== 7 "The quay"
Rain falls on the *quay*. See [[cliff]].
! gain Anchor
* (if has Anchor) Climb -> cliff

== cliff
! visit Quay
! check AGILITY, difficulty = 9
    ? success
        ! end victory
    ? failure -> 7
"""


@pytest.fixture
def story(desk):
    return desk.write({"a.turn": STORY})


def test_findings_are_those_of_check_for_the_unsaved_text(desk):
    desk.write({"a.turn": "== a\n-> b", "b.turn": "== b\n! end"})
    desk.workspace.change(desk.folder / "b.turn", "== c\n! end")
    snapshot, path = desk.file("b.turn")
    unsaved = snapshot.diagnostics
    path.write_text("== c\n! end")
    assert unsaved == turnto.check(desk.folder) != []


def test_a_file_that_was_never_saved_joins_its_book(desk):
    desk.write({"a.turn": "== a\n-> b"}).workspace.change(desk.folder / "b.turn", "== b\n! end")
    assert desk.file("a.turn")[0].diagnostics == []


def test_two_titles_in_one_folder_are_two_books(desk):
    desk.write({name: f'! title "{name}"\n== a\n! end' for name in ("a.turn", "b.turn")})
    assert desk.file("a.turn")[0].diagnostics == []


def test_rules_that_no_story_uses_are_checked(desk):
    snapshot, path = desk.write({"own.rules": "function half (x)\n    return y / 2"}).file(
        "own.rules"
    )
    ((place, finding),) = snapshot.problems[path]
    assert (finding.code, desk.text(snapshot, place)) == ("undefined-name", "y")


def test_a_book_that_cannot_be_read_says_why(desk):
    desk.write({"b.rules": "%PDF"})
    desk.workspace.change(desk.folder / "a.turn", "! use b\n== a\n! end")
    snapshot, path = desk.file("a.turn")
    assert "not plain text" in snapshot.problems[path][0][1].message


def test_a_place_is_right_after_what_the_compiler_tidies_away(desk):
    snapshot, path = desk.write(
        {"a.turn": "== a\u2028Вот.\r\n* и\u0306\u200b 🔔 -> ло\u0301г"}
    ).file("a.turn")
    ((place, _),) = snapshot.problems[path]
    assert (place.line, desk.text(snapshot, place)) == (1, "ло\u0301г")


@pytest.mark.parametrize(
    ("cursor", "words"),
    [
        (
            "failure -> |7",
            "**7** · 7 · The quay\n\nRain falls on the quay. See .\n\nLinks from: cliff",
        ),
        ("has An|chor", "**Anchor** · codeword\n\nGained in: 7\n\nTested in: 7"),
        ("! ch|eck", "check ability, difficulty, bonus?, tools?\n    ? success\n    ? failure"),
        # AGILITY 4 against Difficulty 9 is 26 chances in 36.
        ("! ch|eck", "- success: 72.2%\n- failure: 27.8%"),
    ],
)
def test_hover(story, cursor, words):
    assert words in hover(*story.at("a.turn", cursor))


def test_prose_has_no_hover(story):
    assert hover(*story.at("a.turn", "the *qu|ay*")) is None


@pytest.mark.parametrize(
    ("line", "replaced", "offered", "not_offered"),
    [
        ("* Go -> cl", "cl", {"7", "cliff"}, {"Anchor"}),
        ("See [[", "", {"cliff"}, {"Anchor"}),
        ("! detour ", "", {"cliff"}, {"Anchor"}),
        ("! ga", "ga", {"gain", "fight"}, {"получить", "Anchor"}),
        ("! if has A", "A", {"Anchor", "AGILITY"}, {"cliff"}),
        ("! visit ", "", {"Quay"}, {"Anchor"}),
        ("* (if has ", "", {"Anchor", "pay"}, {"cliff"}),
        ('! fight "Rat", ', "", {"combat = "}, {"cliff"}),
        ("! check COMBAT\n    ? s", "s", {"success", "failure"}, {"win"}),
        ("Just some pro", "pro", set(), {"cliff", "Anchor", "gain"}),
    ],
)
def test_completion(desk, line, replaced, offered, not_offered):
    snapshot, path = desk.write({"a.turn": STORY + line}).file("a.turn")
    lines = (STORY + line).split("\n")
    place, found = completions(snapshot, path, len(lines) - 1, len(lines[-1]))
    texts = {each.text for each in found}
    assert (desk.text(snapshot, place), offered - texts, not_offered & texts) == (
        replaced,
        set(),
        set(),
    )


def test_outline_and_folds(story):
    found = outline(*story.file("a.turn"))
    assert [(each.name, [child.name for child in each.children]) for each in found] == [
        ("Anchor", []),
        ("Quay", []),
        ("The Coast", ["7", "cliff"]),
    ]
    assert folds(*story.file("a.turn")) == [(4, 16), (6, 9), (11, 16), (13, 16), (14, 15)]


def test_colours_leave_prose_plain(story):
    snapshot, path = story.file("a.turn")
    found = [
        (place.line, story.text(snapshot, place), colour)
        for place, colour in colours(snapshot, path)
    ]
    assert [each[1:] for each in found if each[0] in (5, 7, 9)] == [
        ("// A note.", "comment"),
        *[("[[", "operator"), ("cliff", "paragraph"), ("]]", "operator")],
        *[("*", "operator"), ("if", "keyword"), ("has", "keyword"), ("Anchor", "name")],
        *[("->", "operator"), ("cliff", "paragraph")],
    ]


@pytest.mark.parametrize(
    ("text", "title", "mended"),
    [
        ("== harbour\n* Go -> harbuor\n", "Change to “harbour”", "== harbour\n* Go -> harbour\n"),
        ("== a\n-> cave", "Create the paragraph “cave”", "== a\n-> cave\n\n== cave\n! end\n"),
        (
            "== a\r\n-> c\r\n\r\n== b\r\n-> a",
            "Create the paragraph “c”",
            "== a\r\n-> c\r\n\r\n== c\r\n! end\r\n\r\n== b\r\n-> a",
        ),
        (
            "! язык ru\n\n== а\n! получить Якорь\n! конец",
            "Объявить слово «Якорь»",
            "! язык ru\n! слово Якорь\n\n== а\n! получить Якорь\n! конец",
        ),
        (
            "== a\n! set gold = 1\n! end",
            "Declare the stat “gold”",
            "! stat gold = 0\n== a\n! set gold = 1\n! end",
        ),
        (
            "! codeword Key\n== a\n! gian Key\n! end",
            "Change to “gain”",
            "! codeword Key\n== a\n! gain Key\n! end",
        ),
    ],
)
def test_quick_fixes(desk, text, title, mended):
    desk.workspace.change(desk.folder / "a.turn", text)
    snapshot, path = desk.file("a.turn")
    found = {
        fix.title: fix.edits[0]
        for each in snapshot.problems[path]
        for fix in fixes(snapshot, *each)
    }
    assert snapshot.buffer(path).edited([found[title]]) == mended


@pytest.mark.parametrize("seed", range(25))
def test_half_typed_text_breaks_nothing(desk, seed):
    chance, text = random.Random(seed), random_book(seed)
    for _ in range(12):
        at = chance.randrange(len(text))
        text = (
            text[:at]
            + chance.choice(["", "[[", '"', "->", "\n!", "\n== ", "(", "\\\n"])
            + text[at + chance.randrange(6) :]
        )
    desk.workspace.change(desk.folder / "a.turn", text)
    snapshot, path = desk.file("a.turn")
    for each in snapshot.occurrences_in(path):
        assert desk.text(snapshot, snapshot.range_of(each.span)) == each.text
    lines = text.split("\n")
    assert all(place.end <= len(lines[place.line]) for place, _ in colours(snapshot, path))
    assert all(first < last < len(lines) for first, last in folds(snapshot, path))
    assert all(fix.title for each in snapshot.problems[path] for fix in fixes(snapshot, *each))
    for line in chance.sample(range(len(lines)), 20):
        column = chance.randint(0, len(lines[line]))
        hover(snapshot, path, line, column)
        assert completions(snapshot, path, line, column)[0].end == column


def test_a_built_in_rule_is_found_and_read_as_part_of_the_book(desk):
    desk.workspace.change(desk.folder / "a.turn", "! use dark_sphere\n== a\n! morale 1\n! end")
    snapshot, path = desk.file("a.turn")
    uses = snapshot.index.of(snapshot.occurrence_at(path, 2, 3).symbol)
    place = next(snapshot.range_of(each.span) for each in uses if each.use == "defined")
    assert (place.path.name, desk.text(snapshot, place)) == ("commands.rules", "morale")
    assert desk.workspace.snapshot_of(place.path) is snapshot
