"""Turns the conditions that enclose an element into the guards of one mechanic.

The XML judges an <if> once, for all that it holds. Turnto judges each mechanic's guard when it
comes to it. The two agree unless the condition has changed in between, so `then` is used where it
can be, and otherwise the answer is kept in a `let`. The need for a `let` shows only after its
place has gone by: it is noted in `kept`, and the section is translated again.
"""

from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from benchmarks.fabled_lands.logic import all_of, negate
from benchmarks.fabled_lands.nodes import Unsupported
from benchmarks.fabled_lands.state import changed_by, read_by


class Test(NamedTuple):
    """An <if>. `since` is how many changes had been made when it was judged."""

    name: str
    condition: str | bool
    since: int
    holds: bool = True


@dataclass(eq=False)
class Roll:
    """A roll, a check or a fight, or several of which only one is made."""

    name: str
    scored: bool
    path: tuple
    is_first: bool
    since: int = 0
    is_fight: bool = False
    is_adjusted: bool = False
    words: str = ""
    outcomes: set = field(default_factory=set)
    named: set = field(default_factory=set)
    left_by: set = field(default_factory=set)


class Outcome(NamedTuple):
    """`condition` says the same of the `let` that has the roll's name."""

    roll: Roll
    words: str
    condition: str | None
    is_guard: bool = True

    @property
    def names(self):
        return set(self.words.split(" or ")) if self.roll.is_fight else {self.words}


class Unless(NamedTuple):
    """None of what follows a forced link happens, if that link is open."""

    path: tuple


class Guards:
    def __init__(self, names, kept):
        self.names, self.kept = names, kept
        self.enclosing, self.standing = (), ()
        self.latest = {}
        self.changes = []
        self._last = ()
        self._chain = []  # what an `else` would look back on: each path, and whether it surely ran

    @property
    def path(self):
        standing = [each for each in self.standing if not self._is_overruled(each)]
        return tuple(each for each in (*standing, *self.enclosing) if not _always(each))

    @property
    def is_closed(self):
        tests = [each for each in self.path if isinstance(each, Test)]
        return any(isinstance(test.condition, bool) for test in tests)

    def _is_overruled(self, clause):
        if isinstance(clause, Unless):
            return are_exclusive(clause.path, self.enclosing)
        roll = clause.roll
        is_all_that_is_left = (
            roll.outcomes <= roll.named and roll.outcomes - roll.left_by <= clause.names
        )
        return is_all_that_is_left or any(
            getattr(each, "roll", 0) is roll for each in self.enclosing
        )

    @contextmanager
    def under(self, *clauses):
        before = self.enclosing
        self.enclosing += clauses
        try:
            yield
        finally:
            self.enclosing = before

    @contextmanager
    def apart(self):
        """For a block that a rule runs."""
        before = (self.enclosing, self.standing, self.latest)
        self.enclosing, self.standing, self.latest = (), (), {}
        self.break_chain()
        try:
            yield
        finally:
            self.enclosing, self.standing, self.latest = before
            self.break_chain()

    def break_chain(self):
        self._last = ()
        self._chain.append(((), False))

    def spell(self, needs=True, *, certain=True, stops=False):
        """The guards of the next mechanic. It is `certain` to run if the path holds."""
        path = rest = self.path
        guards = []
        outcome = next((each for each in reversed(path) if self._is_current(each)), None)
        if self._last and set(self._last) <= set(path) and outcome in (None, *self._last):
            guards.append("then")
            rest = [each for each in path if each not in self._last]
        elif passed := self._passed_over(path):
            guards.append("else")
            rest = path[passed:]
        elif outcome:
            guards.append(f"? {outcome.words}")
            outcome.roll.named.update(outcome.names)
            self.kept.add(("outcomes", outcome.roll.name))
            implied = outcome.roll.path if outcome.roll.is_first else ()
            whole = rest if outcome.roll.is_first else (*outcome.roll.path, *rest)
            rest = [each for each in whole if each != outcome and each not in implied]
        condition = all_of(*map(self.condition, rest), needs)
        if condition is not True:
            guards.append(f"if {condition}")
        if guards == ["else"]:
            self._chain = []
        elif guards not in ([], ["then"]) and not stops:
            self._chain.append((path, certain and needs is True))
        elif not certain:
            self._chain.append(((), False))
        if guards or not certain:
            self._last = path if certain and needs is True else ()
        return guards

    def _passed_over(self, path):
        """How many branches of one <if> the path begins by passing, if `else` says just that."""
        passed = list(takewhile(lambda each: isinstance(each, Test) and not each.holds, path))
        branches = [(*passed[:n], test._replace(holds=True)) for n, test in enumerate(passed)]
        are_all_there = all((branch, True) in self._chain for branch in branches)
        is_nothing_else = all(
            any(earlier[: len(branch)] == branch for branch in branches)
            for earlier, _ in self._chain
        )
        is_plain = not any(isinstance(each, Outcome) for each in path)
        return len(passed) if are_all_there and is_nothing_else and is_plain else 0

    def condition(self, clause):
        if isinstance(clause, Unless):
            return negate(all_of(*map(self.condition, clause.path)))
        if isinstance(clause, Outcome):
            if clause.condition is None:
                raise Unsupported("the outcome of a fight, after another roll")
            if not clause.roll.is_fight:
                self.kept.add(clause.roll.name)
            return clause.condition
        condition = clause.condition
        if self.has_changed(condition, clause.since):
            self.kept.add(clause.name)
        return condition if clause.holds else negate(condition)

    def has_changed(self, expression, since):
        read = read_by(str(expression), self.names)
        return any(read & changed for changed in self.changes[since:])

    def note(self, commands):
        self.changes += [changed_by(command, self.names) for command in commands]

    def _is_current(self, clause):
        is_guard = isinstance(clause, Outcome) and clause.is_guard
        return is_guard and self.latest.get(clause.roll.scored) is clause.roll


def are_exclusive(path, other):
    return any(_contradict(one, another) for one in path for another in other)


def _contradict(one, other):
    if isinstance(one, Test) and isinstance(other, Test):
        return one.name == other.name and one.holds != other.holds
    if isinstance(one, Outcome) and isinstance(other, Outcome):
        return one.roll is other.roll and one.words != other.words
    return False


def _always(clause):
    return isinstance(clause, Test) and clause.condition is clause.holds
