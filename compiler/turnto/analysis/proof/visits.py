"""What a flow must know of one paragraph: its menus, and the variables that last for one visit."""

from functools import partial

from turnto.analysis.proof.menus import Menus
from turnto.analysis.proof.terms import Term, all_of, as_test
from turnto.analysis.proof.variables import Variables
from turnto.bundle.expressions import HAVING, Expression, locals_in
from turnto.bundle.format import Paragraph
from turnto.bundle.operations import targets, used
from turnto.runtime.state import Frame

AMOUNT, OUTCOME = "#amount", "#outcome"
"""The compiler's own locals, each read only straight after it is written."""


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
