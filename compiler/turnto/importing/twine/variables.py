"""Twine's variables as a book's: numbers are stats, and truths and texts are codewords."""

import re
from collections import defaultdict
from typing import Literal

from turnto.importing.twine import nodes, terms
from turnto.importing.twine.code_parser import VISITS
from turnto.importing.twine.history import CAME_FROM
from turnto.importing.twine.names import VariableNames
from turnto.importing.twine.nodes import Node, names_read, terms_read, walk
from turnto.importing.twine.terms import ARITHMETIC, FALSE, OPPOSITES, Term, Untranslatable
from turnto.messages import Message

Kind = Literal["truth", "number", "text"]
_IN_SCRIPT = re.compile(r"(?:\$|variables\.)(\w+)")
_MOST_TEXTS = 16
_RANKS: list[Kind] = ["truth", "number", "text"]
_TESTS = ("truth", "not", "and", "or", *OPPOSITES)


class Variables:
    def __init__(self, body: list[Node], scripts: str, language: str) -> None:
        self._language = language
        self._names = VariableNames()
        self._kinds: dict[str, Kind] = {}
        self.texts: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.codewords: dict[str, None] = {}
        self.stats: dict[str, None] = {}
        sets = [node for node in walk(body) if isinstance(node, nodes.Set)]
        # A second round settles those that are copied from others.
        for node in sets * 2:
            for value in node.value.parts if node.value.kind == "either" else [node.value]:
                self._learn(node.name, value)
        kept = [node.source for node in walk(body) if isinstance(node, nodes.Untranslated)]
        named = {f"${each}" for each in _IN_SCRIPT.findall(" ".join([scripts, *kept]))}
        sourced = named | {n.name for n in sets if n.value.kind != "name"}
        for node in sets:
            if node.value.kind == "name" and node.value.text not in sourced:
                self._kinds.setdefault(node.name, "truth")
        # These may be given values that the book never sees.
        self._set_elsewhere = named | {
            node.name for node in sets if node.value.kind not in ("text", "either", "truth")
        }
        self._set_elsewhere |= {node.name for node in sets} - self._kinds.keys()
        self._tested = {
            each
            for node in walk(body)
            if isinstance(node, nodes.Branch) and node.test
            for each in node.test.names
        }
        self._compared = {
            part.text
            for whole in terms_read(body)
            for term in whole.walk()
            if term.kind in (*OPPOSITES, *ARITHMETIC)
            and not any(part.kind in ("truth", "text") for part in term.parts)
            for part in term.parts
        }

    def _learn(self, variable: str, value: Term) -> None:
        kind: Kind | None = None
        if value.kind == "text":
            kind = "text"
            self.texts[variable][value.text] = None
        elif value.kind == "name":
            kind = self._kinds.get(value.text)
        elif value.kind in _TESTS:
            kind = "truth"
        elif not any(each.kind in ("unknown", "text", "fraction") for each in value.walk()):
            kind = "number"
        if kind:
            self._kinds[variable] = max(kind, self._kinds.get(variable, kind), key=_RANKS.index)

    def kind(self, variable: str) -> Kind:
        if variable.startswith((VISITS, CAME_FROM)):
            return "number"
        if len(self.texts.get(variable, ())) > _MOST_TEXTS or not variable:
            raise Untranslatable
        if variable in self._kinds:
            return self._kinds[variable]
        if {variable, variable.partition(".")[0]} & self._set_elsewhere:
            raise Untranslatable
        return "number" if variable in self._compared else "truth"

    def is_constant(self, variable: str) -> bool:
        """It holds one text, which is only ever printed."""
        return len(self.texts[variable]) == 1 and variable not in self._tested

    def stat(self, variable: str) -> str:
        if phrase := {VISITS: "name-visits", CAME_FROM: "name-came-from"}.get(variable[0]):
            variable = Message(f"twine.{phrase}", name=variable[1:]).render(self._language)
        self.stats[name := self._names[variable]] = None
        return name

    def codeword(self, variable: str, text: str | None = None) -> str:
        name = self._names[variable if text is None else f"{variable}={text}"]
        self.codewords[name] = None
        return name

    def let_name(self, phrase: str, index: int) -> str:
        """A name for a `let`, which every paragraph may use again."""
        return self._names[Message(f"twine.name-{phrase}", number=index).render(self._language)]

    def kind_of(self, term: Term) -> Kind:
        if term.kind == "name":
            return self.kind(term.text)
        if term.kind == "either":
            return self.kind_of(term.parts[0])
        return "text" if term.kind == "text" else "truth" if term.kind in _TESTS else "number"

    def number(self, term: Term) -> Term:
        if term.kind in ("number", "die"):
            return term
        if term.kind == "truth":
            return terms.number(term.number)
        if term.kind == "name" and self.kind(term.text) == "number":
            return terms.name(self.stat(term.text))
        if term.kind in ARITHMETIC:
            return Term(term.kind, tuple(map(self.number, term.parts)))
        if term.kind == "either" and all(each.kind in ("number", "truth") for each in term.parts):
            values = sorted(each.number for each in term.parts)
            if all(value == values[0] + at for at, value in enumerate(values)):
                return terms.between(values[0], values[-1])
        raise Untranslatable

    def condition(self, term: Term) -> Term:
        if term.kind in ("truth", "once"):
            return term
        if term.kind == "not":
            return terms.negated(self.condition(term.parts[0]))
        if term.kind in ("and", "or"):
            return terms.joined(term.kind, [self.condition(each) for each in term.parts])
        if term.kind in OPPOSITES:
            return self._comparison(term)
        if term.kind == "name" and self.kind(term.text) == "truth":
            return Term("has", text=self.codeword(term.text))
        if term.kind == "name" and self.kind(term.text) == "text":
            held = [self.holds(term.text, each) for each in self.texts[term.text] if each]
            return terms.joined("or", held)
        return Term("!=", (self.number(term), terms.number(0)))

    def holds(self, variable: str, text: str) -> Term:
        if text not in self.texts[variable]:
            if variable in self._set_elsewhere:
                raise Untranslatable
            return terms.FALSE
        return Term("has", text=self.codeword(variable, text))

    def _comparison(self, term: Term) -> Term:
        kinds = {self.kind_of(each) for each in term.parts}
        left, right = sorted(term.parts, key=lambda each: each.kind != "name")
        if kinds == {"number"} or term.kind not in ("=", "!="):
            return Term(term.kind, tuple(map(self.number, term.parts)))
        if left.kind == "name" and right.kind == "text":
            same = self.holds(left.text, right.text)
        elif "text" in kinds or term.holds("die") or right.kind == "either":
            raise Untranslatable
        elif right.kind == "number" and right.number not in (0, 1):
            same = terms.FALSE
        else:
            one = self.condition(left)
            other = Term("truth", number=right.number) if right.kind == "number" else right
            other = self.condition(other)
            both = terms.joined("and", (one, other))
            neither = terms.joined("and", map(terms.negated, (one, other)))
            same = terms.joined("or", (both, neither))
        return same if term.kind == "=" else terms.negated(same)


def start_values(startup: list[Node]) -> tuple[dict[str, Term], list[Node]]:
    """The values that can be declared, and the rest of the code that runs before the story."""
    starts: dict[str, Term] = {}
    rest: list[Node] = []
    used: set[str] = set()
    for node in startup:
        if isinstance(node, nodes.Set) and node.name not in used:
            if node.value == FALSE:
                continue
            if node.value.kind != "truth" and not node.value.names:
                starts[node.name] = node.value
                continue
        rest.append(node)
        used |= {each.name for each in walk([node]) if isinstance(each, nodes.Set)}
        used |= names_read([node])
    return starts, rest


def signed_stats(body: list[Node]) -> set[str]:
    return {
        node.name
        for node in walk(body)
        if isinstance(node, nodes.Set)
        and (
            node.value.names - {node.name}
            or any(each.kind == "-" or each.number < 0 for each in node.value.walk())
        )
    }
