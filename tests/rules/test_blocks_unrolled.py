"""A random passage that a rule runs twice does just what it does when it is written out twice."""

import random

import pytest

import turnto
from rules.reading import played

RULES = """\
stat LIFE = 4
on change LIFE
    if LIFE = 0
        end death
block turn (n: number)
    label "Each time"
procedure once_more (count: number)
    turn(count)
rule twice
    paper "Do this twice."
    once_more(1)
    once_more(2)
rule dare
    outcomes won, lost
    paper "Dare."
    if 1d2 = 1
        outcome won
    outcome lost
"""
HEAD = """\
! use own
! stat gold = 2, max = 6
! flag A
== a
! let kept = 1d2
"""
TAIL = """\
! gain kept gold
! if gold > 4 or has A
    ! end victory
! end
== away
! lose 1d2 LIFE
! end victory
"""


def passage(chance, depth=0):
    def number():
        return chance.choice(["n", "kept", "own", "gold", "1"])

    def test():
        return chance.choice([f"{number()} > {number()}", "has A", "not has A"])

    def inner():
        return [f"    {line}" for line in passage(chance, depth + 1)]

    simple = [
        lambda: [f"! lose {number()} {chance.choice(['gold', 'LIFE'])}"],
        lambda: [f"! let {chance.choice(['kept', 'own'])} = {number()} + 1d2"],
        lambda: [f"! gain {number()} kept"],
        lambda: [f"! if {test()} -> away"],
        lambda: [f"[[(if {test()}) Take it ! gain A]] or [[(else) pay ! lose gold]]."],
        lambda: ["[[Dare ! dare]]: [[(? won) gain ! gain gold]], [[(? lost) lose ! lose A]]."],
    ]
    nested = [
        lambda: [f"! if {test()}", *inner(), "! else", *inner()],
        lambda: ["! dare", "    ? won", *(f"    {line}" for line in inner()), "    ? lost"],
    ]
    kinds = simple + nested * (depth == 0)
    return [line for _ in range(chance.randint(1, 3)) for line in chance.choice(kinds)()]


def told(book, seed):
    (report,) = played(book, seed=seed)
    return report["path"], report["stats"], report["ending"], report["save"]["drawn"]


@pytest.mark.parametrize("seed", range(25))
def test_a_passage_plays_as_if_it_were_written_out(seed, load):
    # `own` is first given a value within the passage, and must last until the second time.
    lines = ["! if n = 1", "    ! let own = 1d2", *passage(random.Random(seed))]
    inside = "".join(f"        {line}\n" for line in lines)
    within = load(f"{HEAD}! twice\n    ? turn\n{inside}{TAIL}", RULES)
    twice = "".join(f"{line}\n" for n in (1, 2) for line in (f"! let n = {n}", *lines))
    written_out = load(HEAD + twice + TAIL, RULES)
    for dice in range(3):
        assert told(within, dice) == told(written_out, dice)
    assert turnto.odds(within).endings == pytest.approx(turnto.odds(written_out).endings)
    assert turnto.prove(within).verdict == turnto.prove(written_out).verdict
