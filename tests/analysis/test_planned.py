"""Nothing is called impossible, or fatal, that a planned book may yet make otherwise."""

import re

import pytest

import turnto
from analysis.small_books import AMPLE, brute_force, listable

RULES = """\
stat POWER
stat PRIDE
on change POWER
    gain 1 PRIDE
rule train
    paper "Train."
    gain 1 POWER
rule grant (prize: name)
    paper "Take it."
    gain 1 prize
"""


def series(folder, written, planned):
    (folder / "series.toml").write_text('books = ["a", "b"]')
    (folder / "own.rules").write_text(RULES)
    for name, text in (("a", f"! open\n{written}"), ("b", planned)):
        (folder / name).mkdir(exist_ok=True)
        (folder / name / "story.turn").write_text(text)
    return turnto.load(folder)


def prove(folder, written, planned, **options):
    proof = turnto.prove(series(folder, written, f"! planned\n{planned}"), seconds=AMPLE, **options)
    assert proof.was_searched, proof.diagnostics
    return proof


def impossible(proof):
    codes = ("impossible-condition", "unreachable-in-play", "unwinnable")
    return [each.code for each in proof.diagnostics if each.code in codes]


def gate(names, guard):
    return f"{names}\n== 1\n* Sail -> b/1\n* ({guard}) Enter -> 2\n== 2\n! end victory"


@pytest.mark.parametrize(
    ("names", "guard", "planned"),
    [
        ("", "if has pearl", "! item pearl"),
        ("", "pay 3 pearl", "! item pearl"),
        ("", "if has knight", "! flag knight"),
        ("", "if fame > 7", "! counter fame"),
        ("", "if luck < -1", "! stat luck = 2, min = -5"),
        ("! item pearl", "if has pearl", "! item pearl"),
        ("! stat gold", "pay 50 gold", "== 1\n! gain 1 gold\n! end"),
        ("! stat gold = 3", "if gold = 0", "== 1\n* (pay 3 gold) Buy\n! end"),
        ("! stat cap = 3\n! stat gold = 3, max = cap", "if gold = 0", "== 1\n! lose 3 cap\n! end"),
        ("! use own", "if POWER > 1", "== 1\n! train\n! end"),
        ("! use own\n! item pearl", "if has pearl", "== 1\n! grant pearl\n! end"),
        ("! use own", "if PRIDE > 1", "== 1\n! gain 1 POWER\n! end"),
    ],
)
def test_what_it_declares_or_changes_is_left_open(tmp_path, names, guard, planned):
    proof = prove(tmp_path, gate(names, guard), planned)
    assert (proof.verdict, impossible(proof)) == ("unknown", [])
    assert (proof.awaits_a_book, proof.undecided) == (True, [])


@pytest.mark.parametrize(
    ("names", "guard", "planned"),
    [
        ("! stat gold", "pay 50 gold", "! item pearl"),
        ("! stat gold", "pay 50 gold", "== 1\n! if gold > 3\n    Rich.\n! end"),
        ("", "if luck > 5", "! stat luck, max = 5"),
    ],
)
def test_the_rest_is_still_ruled_out(tmp_path, names, guard, planned):
    proof = prove(tmp_path, gate(names, guard), planned)
    assert impossible(proof) == ["impossible-condition", "unreachable-in-play", "unwinnable"]


@pytest.mark.parametrize(
    ("written", "planned"),
    [
        ("== 1\n-> b/1\n== 2\n! end victory", "== 1\n-> a/2"),
        ("== 1\n! detour b/1\n-> 2\n== 2\n! end victory", ""),
        ("== 1\n-> b/1\n== 2\n! detour 3\n! end victory\n== 3\n! return", "== 1\n-> a/2"),
        ("== 1\n-> b/1", "== 1\n! end victory"),
    ],
)
def test_a_reader_may_come_back_from_it_or_win_there(tmp_path, written, planned):
    proof = prove(tmp_path, written, planned)
    assert (proof.verdict, impossible(proof), proof.awaits_a_book) == ("unknown", [], True)


def test_its_item_is_not_called_unobtainable(tmp_path):
    proof = prove(tmp_path, "== 1\n-> b/1", "! item pearl", obtain="pearl")
    assert proof.answers[0].answer == "unknown"


@pytest.mark.parametrize(
    "counted", ["", "* (repeat) Work\n    ! gain 1 gold\n* (pay 9 gold) Eat\n"]
)
def test_going_there_is_no_fatal_choice(tmp_path, counted):
    written = f"! stat gold\n== 1\n{counted}* Sail -> b/1\n* Win -> 3\n* Jump\n    ! end death\n"
    written += "* Bargain -> 2\n== 2\n* (pay pearl) Pay -> 3\n* Run\n    ! end death\n"
    proof = prove(tmp_path, f"{written}== 3\n! end victory", "! item pearl")
    found = [(each.choice, each.always) for each in proof.fatal_choices]
    assert (found, proof.exhaustive) == ([("Jump", True), ("Bargain", False)], not counted)


@pytest.mark.search
@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_ruled_out_that_happens_once_it_is_written(tmp_path, seed):
    text = listable(tmp_path, seed, has_rules=False, most_states=300)[0]
    (tmp_path / "story.turn").unlink()
    text = text.replace("== p1\n", "== p1\n* Sail -> b/1\n")
    draft = "== 1\n! gain A, 3 gold\n! lose B\n-> a/p2"
    truth = brute_force(turnto.compile(series(tmp_path, text, draft)), 20_000)
    proof = prove(tmp_path, text, draft)
    lines = f"! open\n{text}".split("\n")
    for each in proof.diagnostics:
        if each.code == "unreachable-in-play":
            assert each.paragraph not in truth.entered
        # A guard in a sentence leaves no mark by which to tell that it held.
        elif each.code == "impossible-condition" and "Say" not in lines[each.line - 1]:
            mark = re.search(r"(?:Pick|Held) (\d+)", " ".join(lines[each.line - 1 :]))
            assert int(mark[1]) not in truth.held
    assert proof.verdict != "unwinnable" or not truth.winning()
