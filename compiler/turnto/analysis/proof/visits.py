"""What a flow must know of one paragraph: its menus, and the variables that last for one visit."""

from collections.abc import Iterator
from functools import partial

from turnto.analysis.proof.terms import Term, all_of, as_test
from turnto.analysis.proof.variables import Variables
from turnto.bundle.expressions import HAVING, Expression, locals_in
from turnto.bundle.format import Paragraph
from turnto.bundle.operations import Code, next_positions, targets, traits, used
from turnto.runtime.state import Frame

AMOUNT, OUTCOME = "#amount", "#outcome"
"""The compiler's own locals, each read only straight after it is written."""

_Waiting = tuple[frozenset[int], frozenset[int]]
"""Those that may be waiting, and those that must be."""
_NOTHING: _Waiting = (frozenset(), frozenset())


class Visit:
    def __init__(self, paragraph: Paragraph, variables: Variables) -> None:
        self.paragraph = paragraph
        self.key = paragraph["id"]
        self.code = code = paragraph["code"]
        self.menus = Menus(code)
        self._variables = variables
        self.detours = [each["to"] for each in code if each["op"] == "detour"]
        slot = partial(variables.of_visit, self.key if self.detours else None)
        read = locals_in(*(each for operation in code for each in used(operation)))
        read -= {
            each["local"]
            for each in code
            if each["op"] == "let" and not self._is_number(each["value"])
        }
        self.locals = {
            name: slot(f"let {name}", None, partial(_local, name))
            for name in sorted(read - {AMOUNT, OUTCOME})
        }
        self.flags = {
            choice: slot(f"waits {choice}", (0, 1), partial(_is_waiting, choice))
            for choice in self.menus.flagged
        }
        self.variables = [*self.locals.values(), *self.flags.values()]
        self._known: dict[str, Term] = {name: ("var", each) for name, each in self.locals.items()}

    def _is_number(self, value: Expression) -> bool:
        if not isinstance(value, list) or value[0] in HAVING["integer"]:
            return True
        return value[0] == "get" and value[1] in self._variables.numbers

    def term(self, expression: Expression, amount: Term | None = None) -> Term:
        known = self._known if amount is None else {**self._known, AMOUNT: amount}
        return self._variables.term(expression, self.paragraph, known)

    def is_open(self, choice: int, offer: int) -> Term:
        waits: Term = ("var", self.flags[choice]) if choice in self.flags else ("any", 0, 1)
        waits = 1 if self.menus.is_certain(choice, offer) else waits
        return as_test(all_of(waits, *map(self.term, used(self.code[choice]))))

    def after_outcome(self, position: int, outcome: str | None) -> int:
        """Where the rule that was called just before that position leads, with that outcome."""
        while (test := self.code[position])["op"] == "if":
            match used(test):
                case [["=", ["local", "#outcome"], ["text", came]]] if came == outcome:
                    return position + 1
                case [["=", ["local", "#outcome"], ["text", _]]]:
                    (position,) = targets(test)
                case _:
                    break
        return position


def _local(name: str, frame: Frame) -> object:
    return frame.locals.get(name, 0)


def _is_waiting(choice: int, frame: Frame) -> int:
    return int(choice in frame.waiting or any(choice in waiting for _, waiting in frame.menus))


class Menus:
    """Which choices and secrets may be waiting at each offer of a paragraph."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._owners: dict[int, int] = {}
        """For each position in a choice's block, the innermost such choice."""
        self._recurring: set[int] = set()
        """Those within a choice that can be repeated, which may be spent when they are met."""
        for position, operation in enumerate(code):
            if operation["op"] == "choice":
                block = range(position + 1, operation["next"])
                self._owners.update(dict.fromkeys(block, position))
                self._recurring.update(block if operation.get("repeat") else ())
        self._at: dict[int, _Waiting] = {0: _NOTHING}
        self.offers: dict[int, list[int]] = {}
        """By the position of an offer: those that may be waiting there."""
        self._spread()
        uncertain = {each for at in self.offers for each in self._at[at][0] - self._at[at][1]}
        self.flagged = sorted(uncertain - self._recurring)
        """Whether one of these is waiting takes a variable to tell."""

    def is_certain(self, choice: int, offer: int) -> bool:
        return choice in self._at[offer][1]

    def returns_from(self, again: int) -> list[int]:
        """The offers that the block which ends there may go back to."""
        return [at for at, waiting in self.offers.items() if self._owners.get(again) in waiting]

    def _spread(self) -> None:
        has_changed = True
        while has_changed:
            has_changed = False
            for position in range(len(self._code)):
                for target, (may, must) in self._after(position) if position in self._at else ():
                    old = self._at.get(target)
                    self._at[target] = (old[0] | may, old[1] & must) if old else (may, must)
                    has_changed |= target <= position and self._at[target] != old

    def _after(self, position: int) -> Iterator[tuple[int, _Waiting]]:
        operation = self._code[position]
        may, must = self._at[position]
        if operation["op"] == "again":
            owner = self._owners[position]
            spent = set() if self._code[owner].get("repeat") else {owner}
            for offer in self.returns_from(position):
                outer_may, outer_must = self._at[offer]
                yield offer, (outer_may | may, (outer_must - spent) | must)
            return
        if "option" in traits(operation):
            may, must = may | {position}, must | ({position} - self._recurring)
        elif operation["op"] == "offer":
            self.offers[position] = sorted(may)
            yield from ((each + 1, _NOTHING) for each in may if self._code[each]["op"] == "choice")
            may, must = _NOTHING
        yield from ((target, (may, must)) for target in next_positions(operation, position))
