"""Turns a trace into the moves and dice of a play, with its needless loops cut out."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from turnto.analysis.engine.runner import READ_ON, Runner, Throw, faces
from turnto.analysis.engine.slots import Place
from turnto.analysis.proof.evidence import Trace
from turnto.analysis.proof.goals import Goal
from turnto.bundle.expressions import forms
from turnto.bundle.format import Volume
from turnto.bundle.operations import Code, targets
from turnto.runtime.values import Value

_STEPS_FOR_A_MOVE = 10
_VISITS_COMPARED = 40
_STEPS_FOR_SHORTENING = 900_000
"""Operations that may be replayed for the route to a victory. Other routes get a tenth."""


class _Leg(NamedTuple):
    site: Place | None
    option: Value
    throws: list[Throw]


class Route(NamedTuple):
    book: Volume
    moves: list[str]
    dice: list[int]


class _WrongDice(Exception):
    """The play wants other dice than the route has."""


def route_of(runner: Runner, trace: Trace, goal: Goal | None = None) -> Route:
    """It is shortened only if it has a goal to keep to."""
    steps = []
    before: Trace | Volume = trace
    while isinstance(before, Trace):
        steps.append(before)
        before = before.before
    legs = [_Leg(None, None, [])]
    for step in reversed(steps):
        if step.site:
            legs.append(_Leg(step.site, step.option, []))
        legs[-1].throws.extend(step.throws)
    player = _Player(runner, before)
    route = player.play(_shortened(player, legs, goal) if goal else legs)
    assert route is not None
    return route


class _Player:
    def __init__(self, runner: Runner, book: Volume) -> None:
        self.runner = runner
        self.steps = 0
        self._book = book

    def play(self, legs: list[_Leg], on_move: Callable[[], None] | None = None) -> Route | None:
        """None if the moves no longer fit. A last move that lacks dice is given fair ones."""
        runner, route = self.runner, Route(self._book, [], [])
        throws: deque[Throw] = deque()

        def throw(count: int, sides: int) -> int:
            if throws and throws[0][:2] == (count, sides):
                return throws.popleft()[2]
            if throws or len(route.moves) < len(legs) - 1:
                raise _WrongDice
            return sum(runner.dice.generate(sides) for _ in range(count))

        runner.throw, runner.dice.drawn = throw, 0
        try:
            for site, option, thrown in legs:
                throws = deque(thrown)
                if site is None:
                    runner.begin(self._book)
                elif (
                    site == (runner.frame.paragraph["id"], runner.frame.position)
                    and option in runner.options
                ):
                    route.moves.append(runner.move_for(runner.options.index(option)))
                    runner.forget()
                    runner.take(option)
                else:
                    return None
                self.steps += _STEPS_FOR_A_MOVE + runner.steps
                route.dice.extend(faces(runner.rolled))
                if on_move:
                    on_move()
        except _WrongDice:
            return None
        return route

    def reaches(self, legs: list[_Leg], goal: Goal) -> bool:
        runner = self.runner
        if not self.play(legs):
            return False
        if goal.kind == "paragraph":
            return goal.key in runner.entered
        if goal.kind == "obtain":
            values = [value for name, *both in runner.changes if name == goal.key for value in both]
            return max([runner.state.values[goal.key], *values]) > 0
        is_here = not goal.key or runner.frame.paragraph["id"] == goal.key
        return runner.status == goal.kind and is_here and runner.detail == (goal.detail or None)


def _shortened(player: _Player, legs: list[_Leg], goal: Goal) -> list[_Leg]:
    most = _STEPS_FOR_SHORTENING // (10 if goal.kind in ("stuck", "fault") else 1)
    legs = next(
        (each for each in _without_idle_loops(player, legs) if player.reaches(each, goal)), legs
    )
    first = 1
    while first < len(legs) and player.steps < most:
        for last in range(len(legs) - 1, first, -1):
            if legs[last].site == legs[first].site and player.steps < most:
                shorter = [*legs[:first], *legs[last:]]
                if player.reaches(shorter, goal):
                    legs = shorter
                    break
        first += 1
    return legs


def _without_idle_loops(player: _Player, legs: list[_Leg]) -> Iterator[list[_Leg]]:
    """Guesses, boldest first, that leave out each loop which gains nothing that is tested later."""
    runner, story = player.runner, player.runner.story
    values: list[dict[str, Value]] = [{}]
    """Before each leg, and after the last."""
    entered: list[list[str]] = []
    were_choices = [False]
    """For each leg, whether it is a choice and not the answer to a rule's question."""

    def note() -> None:
        values.append(runner.state.values.copy())
        entered.append(runner.entered)
        were_choices.append(runner.status == "choice")

    player.play(legs, note)
    visits: dict[Place | None, list[int]] = defaultdict(list)
    for index, leg in enumerate(legs):
        visits[leg.site].append(index)

    numbers = {each["id"] for each in story.stored if each["kind"] != "memory"}

    def tested_in(index: int) -> set[str]:
        site, option, _ = legs[index]
        passed = (each for key in entered[index] for each in story.paragraphs[key]["code"])
        code: Code = [each for each in passed if each["op"] == "if"]
        if site and were_choices[index]:
            here = story.paragraphs[site[0]]["code"]
            if option == READ_ON:
                code += here[site[1] :]
            else:
                code += here[option : max(targets(here[option]), default=option)]
        parts = forms(*(each["condition"] for each in code if "condition" in each))
        return {form[1] for form in parts if form[0] == "get" and form[1] in numbers}

    stats = {each["id"] for each in story.stored if each["kind"] == "stat"}
    for minded, always in ((set(), set()), (stats, set()), (stats, stats)):
        kept, needed, index = [], set[str](always), len(legs) - 1
        while index > 0:
            kept.append(legs[index])
            needed |= tested_in(index) - (stats - minded)
            now = values[index]
            needed = {name for name in needed if now[name] > 0 or name in always}
            is_as_good = (
                each
                for each in (*visits[legs[index].site][:_VISITS_COMPARED], index)
                if all(values[each][name] >= now[name] for name in needed)
            )
            index = next(is_as_good) - 1
        yield [legs[0], *reversed(kept)]
