"""`prove` on random books, against trying every choice and die in the reference interpreter."""

import os
import random
import re
from collections import defaultdict
from functools import cache
from itertools import count
from types import SimpleNamespace

import pytest

import turnto
from analysis.small_books import AMPLE, listable, state_of
from random_books import random_book
from turnto.analysis.engine import runner as fast_runner
from turnto.analysis.engine.effects import Effects
from turnto.analysis.engine.runner import Runner
from turnto.analysis.proof import goals
from turnto.analysis.proof.exhaustive import Exhaustive
from turnto.analysis.proof.flow_builder import make_flow
from turnto.analysis.proof.goals import VICTORY, Deadline, Goal
from turnto.analysis.proof.prover import Prover
from turnto.analysis.proof.refinement import Abstraction
from turnto.api import make_move
from turnto.runtime.state import Story
from turnto.walks.runner import run_walk_file

pytestmark = pytest.mark.search

BOOKS = int(os.environ.get("TURNTO_RANDOM_BOOKS", "30"))
LEAST_SHARES = {
    **dict.fromkeys(("winnable", "obtainable", "all entered"), 1),
    **dict.fromkeys(("unwinnable", "unobtainable", "never entered"), 2 / 3),
}
"""Of the true answers of each kind, those that the abstractions must give by themselves.

Whatever can happen must be shown by a play. But an abstraction allows more than the book does, so
it cannot rule out all that cannot happen.
"""


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    """Each book is listed once, for all the tests."""
    return cache(lambda *which, **how: listable(tmp_path_factory.mktemp("book"), *which, **how))


def replayed(bundle, walkthrough):
    play = walkthrough.to_json()
    game = turnto.play(bundle, choose=play["choose"], dice=play["dice"])
    assert (game.unused_dice, game.save()["drawn"]) == ([], 0)
    return game


def found(proof, code, field):
    return {getattr(each, field) for each in proof.diagnostics if each.code == code}


def assert_never_lies(proof, bundle, truth):
    winning = truth.winning()
    assert proof.verdict in ("unknown", "winnable" if winning else "unwinnable")
    if proof.verdict == "winnable":
        assert replayed(bundle, proof.walkthrough).ending == "victory"
    assert found(proof, "unreachable-in-play", "paragraph").isdisjoint(truth.entered)
    assert found(proof, "impossible-condition", "line").isdisjoint(truth.held)
    for finding, play in proof.examples.items():
        if finding.code == "fault-in-play":
            with pytest.raises(turnto.PlayError):
                turnto.play(bundle, choose=play.choose, dice=play.dice)
            continue
        game = replayed(bundle, play)
        assert (finding.code, game.stuck, game.paragraph) == ("stuck", True, finding.paragraph)
    for each in proof.answers:
        assert each.answer in ("unknown", "yes" if each.name.lower() in truth.gained else "no")
    for each in proof.fatal_choices:
        *before, last = each.walkthrough.steps
        dice = [die for step in before for die in step.dice]
        game = turnto.play(bundle, choose=each.walkthrough.choose[:-1], dice=dice)
        game.real_dice = True
        try:
            make_move(game, last.move)
        except turnto.PlayError:
            continue
        assert state_of(game) in truth.graph
        assert state_of(game) not in winning
        if each.always and each.choice.startswith("Pick"):
            assert not [
                after
                for _, words, after in truth.picks
                if words == each.choice and after in winning
            ]


def assert_tells_all(proof, text, bundle, truth):
    assert (proof.verdict != "unknown", proof.undecided) == (True, [])
    assert found(proof, "stuck", "paragraph") == truth.stuck
    causes = [each.error.message.values["cause"] for each in proof.examples.values() if each.error]
    # A limit is reported only if few moves lead to it.
    limits = {"too-many-detours"}
    assert {each.key.split(".")[1] for each in causes} - limits == truth.faults - limits
    unreached = found(proof, "unreachable-in-play", "paragraph") | found(
        proof, "unreachable-paragraph", "paragraph"
    )
    assert unreached == {each["id"] for each in bundle["paragraphs"]} - truth.entered
    # One within another, or in a paragraph that nobody enters, goes without saying.
    paragraph, expected = None, set()
    for number, line in enumerate(text.split("\n"), 1):
        paragraph = line[3:] if line.startswith("== ") else paragraph
        if (
            re.match(r"! if|\* \((if|pay).* Pick", line)
            and paragraph in truth.entered
            and number not in truth.held
        ):
            expected.add(number)
    assert found(proof, "impossible-condition", "line") >= expected


@pytest.mark.parametrize("has_rules", [False, True])
@pytest.mark.parametrize("seed", range(BOOKS))
def test_a_small_book_is_decided_in_full(listed, tmp_path, seed, has_rules):
    text, book, bundle, truth = listed(seed, has_rules)
    proof = turnto.prove(book, seconds=AMPLE, obtain=["A", "B"])
    assert_never_lies(proof, bundle, truth)
    assert_tells_all(proof, text, bundle, truth)
    # No choice is called fatal for a limit of the screen's.
    winning = truth.winning("fault too-many-detours")
    fatal = {
        words
        for before, words, after in truth.picks
        if before in winning and after not in winning and after != "fault number-too-large"
    }
    assert (proof.exhaustive, {each.choice for each in proof.fatal_choices}) == (True, fatal)
    if proof.walkthrough:
        (tmp_path / "won.walk").write_text(proof.walkthrough.as_walk("en"))
        assert run_walk_file(bundle, tmp_path / "won.walk").failure is None


@pytest.fixture
def abstractions_alone(monkeypatch):
    """Plays are never listed. A "second" is one look at the clock, whatever the machine's speed."""
    monkeypatch.setattr(Exhaustive, "go_on", lambda *_: None)
    monkeypatch.setattr(Exhaustive, "is_complete", False)
    monkeypatch.setattr(goals, "time", SimpleNamespace(monotonic=count().__next__))
    monkeypatch.setattr(fast_runner, "MOST_STEPS", 500)


def definite_answers(proof, bundle, truth):
    """For each question that brute force has settled: its kind, and whether it was answered."""
    yield "winnable" if truth.winning() else "unwinnable", proof.verdict != "unknown"
    for each in proof.answers:
        if each.name.lower() not in truth.gained:
            yield "unobtainable", each.answer != "unknown"
        elif not truth.faults:  # No play can show what is gained only in a move that fails.
            yield "obtainable", each.answer != "unknown"
    yield "all entered", proof.reached == len(truth.entered)
    # `check` finds those that no link leads to.
    linked = {each["id"] for each in bundle["paragraphs"]}
    linked -= found(proof, "unreachable-paragraph", "paragraph")
    for paragraph in linked - truth.entered:
        yield "never entered", paragraph in found(proof, "unreachable-in-play", "paragraph")


def shortfalls(books):
    """The kinds of question of which too few are answered, with their shares. None is a lie."""
    answers = defaultdict(list)
    for _, book, bundle, truth in books:
        proof = turnto.prove(book, seconds=8000, obtain=["A", "B"])
        assert_never_lies(proof, bundle, truth)
        for kind, is_definite in definite_answers(proof, bundle, truth):
            answers[kind].append(is_definite)
    assert answers.keys() == LEAST_SHARES.keys(), "The books must raise every kind of question."
    shares = {kind: sum(each) / len(each) for kind, each in answers.items()}
    return {kind: share for kind, share in shares.items() if share < LEAST_SHARES[kind]}


@pytest.mark.parametrize("has_rules", [False, True])
def test_the_abstractions_alone_never_lie(abstractions_alone, listed, has_rules):
    assert shortfalls(listed(seed, has_rules, is_plain=True) for seed in range(BOOKS)) == {}
    # The shares are those of one sample, and must not move whenever the language grows.
    for _, book, bundle, truth in (listed(seed, has_rules) for seed in range(BOOKS)):
        assert_never_lies(turnto.prove(book, seconds=8000, obtain=["A", "B"]), bundle, truth)


def test_a_prover_that_always_says_unknown_falls_short(abstractions_alone, listed, monkeypatch):
    monkeypatch.setattr(Prover, "run", lambda *_: None)
    monkeypatch.setattr(Prover, "is_possible", lambda *_: None)
    books = (listed(seed, False, is_plain=True) for seed in range(BOOKS))
    assert shortfalls(books) == dict.fromkeys(LEAST_SHARES, 0)


@pytest.mark.parametrize("seed", range(BOOKS))
def test_no_detail_rules_out_what_a_reader_of_an_endless_book_does(seed):
    story = Story(bundle := turnto.compile(turnto.load_text(random_book(seed))))
    chance, runner, done = random.Random(seed), Runner(story, is_tracing=True), set()
    runner.throw = lambda dice, sides: sum(chance.randint(1, sides) for _ in range(dice))
    for _ in range(100):
        runner.begin(bundle["books"][0])
        for _ in range(60):
            if runner.options:
                runner.take(chance.choice(runner.options))
        done |= {Goal("paragraph", key) for key in runner.entered}
        done |= {Goal("condition", *place) for place in runner.held}
        done |= {VICTORY} if runner.status == "victory" else set()
        done |= {Goal("stuck", runner.frame.paragraph["id"])} if runner.status == "stuck" else set()
    flow = make_flow(Effects(story), bundle["books"])
    for detail in (0, 5):
        abstraction = Abstraction(flow, detail, Deadline(AMPLE))
        for goal in list(flow.goals):
            if flow.allows(goal):
                abstraction.decide(goal, flow.ways_in, lambda *_: False, Deadline(0.01))
        assert [goal for goal in done if not flow.allows(goal)] == []
