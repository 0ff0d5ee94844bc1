"""Expressions and conditions, apart from the way any language spells them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
ARITHMETIC = ("+", "-", "*", "/")


class Untranslatable(Exception):
    """The code does something that a book cannot."""


@dataclass(frozen=True, slots=True)
class Term:
    kind: str
    """An operator, or `number`, `truth`, `text`, `name`, `has`, `die`, `either` or `once`."""
    parts: tuple["Term", ...] = ()
    number: int = 0
    text: str = ""

    def walk(self) -> Iterator["Term"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def holds(self, kind: str) -> bool:
        return any(each.kind == kind for each in self.walk())

    @property
    def names(self) -> set[str]:
        return {each.text for each in self.walk() if each.kind in ("name", "has")}


TRUE, FALSE = Term("truth", number=1), Term("truth")
ONCE = Term("once")
UNKNOWN = Term("unknown")


def number(value: int) -> Term:
    return Term("number", number=value)


def name(text: str) -> Term:
    return Term("name", text=text)


def equals(variable: str, value: int) -> Term:
    return Term("=", (name(variable), number(value)))


def between(low: int, high: int) -> Term:
    if low == high:
        return number(low)
    die = Term("die", number=high - low + 1)
    return die if low == 1 else Term("+" if low > 1 else "-", (die, number(abs(low - 1))))


def negated(term: Term) -> Term:
    if term.kind == "truth":
        return FALSE if term.number else TRUE
    if term.kind in OPPOSITES:
        return Term(OPPOSITES[term.kind], term.parts)
    return term.parts[0] if term.kind == "not" else Term("not", (term,))


def joined(kind: str, terms: Iterable[Term]) -> Term:
    """`and` or `or`, without the parts that make no difference."""
    neutral = TRUE if kind == "and" else FALSE
    flat = (part for each in terms for part in (each.parts if each.kind == kind else (each,)))
    parts = dict.fromkeys(each for each in flat if each != neutral)
    if negated(neutral) in parts or any(negated(each) in parts for each in parts):
        return negated(neutral)
    return Term(kind, tuple(parts)) if len(parts) > 1 else next(iter(parts), neutral)
