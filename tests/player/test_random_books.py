"""Random readers of random books see the same in both interpreters."""

import random
from typing import Any

import pytest

import turnto
from player.interpreters import (
    Move,
    Play,
    PythonPlayer,
    Report,
    assert_same,
    compiled,
    in_both,
    in_javascript,
    in_python,
)
from random_books import random_book
from turnto.bundle.validation import schema

BATCHES, BOOKS, MOVES = 8, 15, 60
RULE_OPERATIONS = {
    *("row", "set-named", "goto-named", "call", "leave", "ask", "ask-number", "pause"),
    *("map", "cue", "reject", "set-start"),
}


def random_move(chance: random.Random, play: Play, report: Report) -> Move:
    numbers = {paragraph["id"]: paragraph["number"] for paragraph in play.bundle["paragraphs"]}
    offer = report["offer"]
    picks = [str(number + 1) for number in range(len(offer["choices"]))]
    secrets = [f"@{numbers[target]}" for target in offer["secrets"]]
    if (picks or secrets) and not report["error"] and chance.random() < 0.8:
        return chance.choice(picks + secrets)
    return chance.choice(["undo", "undo", "undo", "reload", "begin", "0", "9", "@40"])


def random_play(seed: int) -> tuple[Play, list[Report]]:
    chance = random.Random(seed)
    # The three start values are d6s. Later, a 5 or a 6 may be asked of a d4.
    given = [chance.randint(1, 6) for _ in range(chance.choice([0, 0, 3, 12]))]
    play = Play(compiled(random_book(seed), seed), seed=chance.getrandbits(32), dice=given)
    player = PythonPlayer(play)
    reports = [player.move("begin")]
    while len(play.moves) < MOVES and "offer" in reports[-1]:
        play.moves.append(random_move(chance, play, reports[-1]))
        reports.append(player.move(play.moves[-1]))
    return play, reports


def seeds(batch: int) -> range:
    return range(batch * BOOKS, (batch + 1) * BOOKS)


def distinct(items: list[Any]) -> list[Any]:
    return [item for at, item in enumerate(items) if item not in items[:at]]


def loads(reports: list[Report]) -> list[Move]:
    return [{"load": report["save"]} for report in reports if "save" in report]


@pytest.mark.search
@pytest.mark.parametrize("batch", range(BATCHES))
def test_plays_agree_and_each_loads_the_others_saves(batch: int) -> None:
    for seed in seeds(batch):
        play, python = random_play(seed)
        (javascript,) = in_javascript([play])
        assert_same(play, javascript, python)

        # An undo or a refused move leaves a save that has been seen before.
        saved = distinct([(each["save"], essence(each)) for each in python if "save" in each])
        reshuffled = compiled(random_book(seed), seed + 1)
        (there,) = in_javascript([Play(reshuffled, distinct(loads(python)))])
        back = in_python(Play(reshuffled, distinct(loads(javascript))))
        for reports in (there, back):
            assert [essence(report) for report in reports[1:]] == [each for _, each in saved]


def essence(report: Report) -> list[Any]:
    """What a save must bring back, whatever the paragraphs' numbers now are."""
    keys = [choice["key"] for choice in report["offer"]["choices"]]
    return [keys, *(report[key] for key in ("path", "values", "ending", "stuck", "notices"))]


@pytest.mark.search
@pytest.mark.parametrize("batch", range(2))
def test_saves_fare_alike_in_a_rewritten_book(batch: int) -> None:
    """Random books share their names, so each is a drastic edit of any other."""
    for seed in seeds(batch):
        play, reports = random_play(seed)
        rewritten = compiled(random_book(seed + 1000)) | {"id": play.bundle["id"]}
        if not in_python(Play(rewritten))[0]["error"]:
            in_both(Play(rewritten, [step for load in loads(reports[::4]) for step in (load, "1")]))


@pytest.mark.search
def test_the_books_have_no_errors() -> None:
    for seed in range(2000, 2100):
        findings = turnto.check(turnto.load_text(random_book(seed)))
        assert [each for each in findings if each.severity == "error"] == [], seed


def test_the_books_use_every_operation() -> None:
    bundles = [compiled(random_book(seed)) for seed in seeds(0)]
    used = {each["op"] for b in bundles for p in b["paragraphs"] for each in p["code"]}
    known = schema("bundle")["definitions"]["operation"]["properties"]["op"]["enum"]
    # A picture needs a file, which a book made of one string cannot have.
    assert used - RULE_OPERATIONS == set(known) - RULE_OPERATIONS - {"picture"}
