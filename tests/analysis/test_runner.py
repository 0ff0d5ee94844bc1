"""The fast runner plays as the reference interpreter does."""

import random

import pytest

import turnto
from player.interpreters import compiled
from player.rule_books import BOOKS, bundle_of
from random_books import random_book
from turnto.analysis.engine.runner import Runner, faces
from turnto.api import make_move
from turnto.runtime.state import Story

ENDINGS = ("victory", "death", "end")


def random_play(bundle, seed, most_moves, rests_at_dice):
    """The moves, the dice, and what the runner had at each wait."""
    chance = random.Random(seed)
    runner = Runner(Story(bundle))
    if not rests_at_dice:
        runner.throw = lambda count, sides: sum(chance.randint(1, sides) for _ in range(count))
    runner.begin(bundle["books"][0])
    moves, seen = [], []
    while True:
        if runner.status == "dice":
            runner.take(chance.choice(runner.options))
            continue
        seen.append(
            (runner.status, len(runner.options), dict(runner.state.values), [*runner.entered])
        )
        if not runner.options or len(moves) == most_moves:
            return moves, faces(runner.rolled), seen
        index = chance.randrange(len(runner.options))
        moves.append(runner.move_for(index))
        runner.take(runner.options[index])


def assert_replays(bundle, moves, dice, seen):
    game = None
    for move, (status, count, values, entered) in zip([None, *moves], seen, strict=True):
        if status == "fault":
            with pytest.raises(turnto.PlayError):
                make_move(game, move) if game else turnto.play(bundle, dice=dice)
            return
        make_move(game, move) if game else (game := turnto.play(bundle, dice=dice))
        offer = game.machine.offer
        numbers = offer.number[1] - offer.number[0] + 1 if offer.number else 0
        assert count == len(offer.choices) + len(set(offer.secrets)) + numbers
        assert (game.ending, game.stuck) == (
            status if status in ENDINGS else None,
            status == "stuck",
        )
        assert game.machine.state.values == values
        assert game.save()["path"] == entered[:-1]
    assert (game.unused_dice, game.save()["drawn"]) == ([], 0)


@pytest.mark.search
@pytest.mark.parametrize("seed", range(60))
def test_random_books(seed):
    bundle = compiled(random_book(seed))
    for play in range(4):
        assert_replays(bundle, *random_play(bundle, play, 40, rests_at_dice=play % 2))


@pytest.mark.search
@pytest.mark.parametrize("name", [*BOOKS, "three-shores"])
def test_books_with_rules(name):
    for play in range(4):
        assert_replays(bundle_of(name), *random_play(bundle_of(name), play, 60, play % 2))


@pytest.mark.parametrize(
    "story",
    [
        "== a\n! gain 1 x\n! if x > 0 -> a\n! end",
        "== a\n! set x = 5 / x\n! end",
        "== a\n! screen\n    {1 / x}\n! end",
        "== a\n! set x = x * 1000 + 1\n! if x > 0 -> a\n! end",
        "== a\n! if x = 0\n    ! detour a\n! end",
    ],
)
def test_faults(story):
    bundle = compiled(f"! stat x\n{story}")
    played = random_play(bundle, 0, 1, rests_at_dice=True)
    assert played[2][-1][0] == "fault"
    assert_replays(bundle, *played)


def test_an_expression_deeper_than_python_can_compile():
    bundle = compiled(f"! stat x = 1\n== a\n! set x = {' + '.join(['x'] * 150)}\n! end")
    assert random_play(bundle, 0, 1, rests_at_dice=True)[2][-1][2] == {"x": 150}


def test_two_throws_in_one_command_are_recorded_once_each():
    runner = Runner(Story(bundle := compiled("! stat x\n== a\n! set x = 2d6 * 10 + 1d4\n! end")))
    runner.begin(bundle["books"][0])
    assert runner.options == range(2, 13)
    runner.take(7)
    assert runner.options == range(1, 5)
    runner.take(3)
    assert (runner.state.values, faces(runner.rolled)) == ({"x": 73}, [3, 4, 3])


def test_play_rests_before_each_stop():
    bundle = compiled("! stat x\n== a\n! gain 1d6 x\n! if x < 7 -> a\n! end")
    position = next(
        at for at, each in enumerate(bundle["paragraphs"][0]["code"]) if each["op"] == "let"
    )
    runner, statuses = Runner(Story(bundle), stops=[("a", position)]), []
    runner.begin(bundle["books"][0])
    while runner.options:
        statuses.append(runner.status)
        runner.take(runner.options[-1])
    assert (statuses, runner.state.values) == (["stop", "dice", "stop", "dice"], {"x": 12})
