"""Conditions in words that a reader with a pencil can take in only one way.

Every "not" is moved inward to a single fact, so none has a scope to misjudge. Where "and" and
"or" meet, the parts are lettered.
"""

from collections.abc import Callable
from dataclasses import dataclass

from turnto.model.ticks import row_size
from turnto.model.values import COMPARISONS, MIRRORED, OPPOSITES, constant
from turnto.syntax import ast
from turnto.wording.groups import GroupWording
from turnto.wording.phrases import Run, Text, joined, plain
from turnto.wording.quantities import Quantities


@dataclass
class _Fact:
    test: ast.Has | ast.Comparison | ast.Holds
    holds: bool


@dataclass
class _Group:
    operator: str
    parts: list["_Fact | _Group"]


def _normalised(condition: ast.Condition, holds: bool = True) -> _Fact | _Group:
    if isinstance(condition, ast.Not):
        return _normalised(condition.condition, not holds)
    if not isinstance(condition, ast.Logic):
        return _Fact(condition, holds)
    group = _Group("and" if (condition.operator == "and") == holds else "or", [])
    for inner in condition.conditions:
        part = _normalised(inner, holds)
        is_same = isinstance(part, _Group) and part.operator == group.operator
        group.parts += part.parts if isinstance(part, _Group) and is_same else [part]
    return group.parts[0] if len(group.parts) == 1 else group


class Conditions:
    def __init__(self, quantities: Quantities, groups: GroupWording) -> None:
        self.groups = groups
        self.quantities = quantities
        self.phrases = quantities.phrases
        self.word_denial: Callable[[ast.Call], Text] = lambda _: []
        quantities.word_condition = lambda condition: self._clause(_normalised(condition), 1)

    def clause(self, condition: ast.Condition) -> Text:
        """What follows "if"."""
        return self._clause(_normalised(condition), 0)

    def is_denial(self, condition: ast.Condition | None) -> bool:
        """Whether it is worded as "it is not true that …", after which "if not" would mislead."""
        node = _normalised(condition) if condition else None
        return isinstance(node, _Fact) and isinstance(node.test, ast.Holds) and not node.holds

    def _is_simple(self, node: _Fact | _Group) -> bool:
        """Whether its words can stand beside an "and" or an "or", and keep their scope."""
        if not isinstance(node, _Fact) or not isinstance(node.test, ast.Holds):
            return isinstance(node, _Fact)
        joiners = (self.phrases.raw(f"condition.{each}") for each in ("and", "or"))
        has_own_words = node.holds or bool(self.word_denial(node.test.call))
        return has_own_words and not any(each in plain(self._fact(node)) for each in joiners)

    def _clause(self, node: _Fact | _Group, depth: int) -> Text:
        if isinstance(node, _Fact):
            return self._fact(node)
        if all(map(self._is_simple, node.parts)):
            return self._codewords(node) or self._flat(node)
        letters = self.phrases.raw("condition.letters")
        parts = []
        for index, part in enumerate(node.parts):
            lettered = depth % 2 == 0 and index < len(letters)
            mark = letters[index] if lettered else str(index + 1)
            clause = self._clause(part, depth + 1)
            parts.append(self.phrases.say("condition.part", mark=mark, clause=clause))
        size = "two" if len(parts) == 2 else "many"
        lead = self.phrases.say(f"condition.{node.operator}-{size}")
        listing = joined(parts, "; ")
        key = "condition.inner-list" if depth else "condition.list"
        return self.phrases.say(key, lead=lead, parts=listing)

    def _flat(self, group: _Group) -> Text:
        clauses = [self._clause(part, 0) for part in group.parts]
        # A comma alone would leave "and" or "or" in doubt until the last clause.
        comma = "," if len(clauses) > 2 else ""
        return joined(clauses, comma + self.phrases.raw(f"condition.{group.operator}"))

    def _codewords(self, group: _Group) -> Text | None:
        """Like facts about codewords share a clause: "you have the codewords A and B"."""
        facts = [part for part in group.parts if isinstance(part, _Fact)]
        names = [fact.test.name for fact in facts if isinstance(fact.test, ast.Has)]
        nouns = [self.quantities.noun(name) for name in names]
        if len(nouns) < len(facts) or any(noun.kind != "codeword" for noun in nouns):
            return None
        if len({fact.holds for fact in facts}) > 1:
            return None
        key = f"has.codewords-{group.operator}" + ("" if facts[0].holds else "-not")
        if len(facts) == 2 and f"{key}-two" in self.phrases:
            key += "-two"
        if key not in self.phrases:
            return None
        words = [[Run(noun.label, em=True)] for noun in nouns]
        return self.phrases.say(key, all=self.phrases.listed(words))

    def _fact(self, fact: _Fact) -> Text:
        test = fact.test
        if isinstance(test, ast.Has):
            return self._has(test.name, fact.holds)
        if isinstance(test, ast.Holds):
            words = self.quantities.word_function(test.call)
            denied = self.phrases.say("condition.not", clause=words)
            return words if fact.holds else self.word_denial(test.call) or denied
        operator = test.operator if fact.holds else OPPOSITES[test.operator]
        left, right = test.left, test.right
        if constant(left) is not None and constant(right) is None:
            left, right, operator = right, left, MIRRORED[operator]
        number = constant(right)
        if number is None:
            values = {"left": self.quantities.value(left), "right": self.quantities.value(right)}
            return self.phrases.say(f"compare.{operator}", **values)
        if isinstance(left, ast.Name) and (boxes := self._boxes(left, operator, number)):
            return boxes
        if isinstance(left, ast.Call) and left.group:
            if said := self.groups.compared(left, operator, number):
                return said
        elif isinstance(left, ast.Name) and self.quantities.is_owned(left):
            noun = self.quantities.noun(left)
            if (operator, number) == ("=", 0):
                return self.phrases.say("has.counted-not", many=noun.many)
            key = "own.<-stuff" if operator == "<" and len(noun.forms) == 1 else f"own.{operator}"
            if key in self.phrases and number >= 0:
                return self.phrases.say(key, count=self.quantities.count(noun, number))
        return self.phrases.say(
            f"number.{operator}", left=self.quantities.value(left), right=number
        )

    def _boxes(self, name: ast.Name, operator: str, number: int) -> Text:
        """A test of `ticks`, where there are plainer words for it than a comparison."""
        if not (size := row_size(name.key)):
            return []
        counts = [*range(size + 1)]
        met = [each for each in counts if COMPARISONS[operator](each, number)]
        phrases = {"none": [0], "all": [size], "some": counts[1:], "not-all": counts[:-1]}
        if phrase := next((key for key, each in phrases.items() if each == met), None):
            return self.phrases.say(f"row.{phrase}" + "-one" * (size == 1))
        if len(met) != 1:
            return []
        forms = self.phrases.raw("row.exactly")
        return self.phrases.fill(self.phrases.plural(forms, met[0]), number=met[0])

    def _has(self, name: ast.Name, holds: bool) -> Text:
        if boxes := self._boxes(name, ">" if holds else "=", 0):
            return boxes
        if own := self.quantities.word_kind(name, "has" if holds else "lacks", None):
            return own
        noun = self.quantities.noun(name)
        suffix = "" if holds else "-not"
        is_counted = noun.counted and not self.quantities.may_be_negative(name)
        if is_counted and (len(noun.forms) > 1 or not holds):
            return self.phrases.say(f"has.counted{suffix}", one=noun.label, many=noun.many)
        if noun.kind in ("codeword", "flag", "item"):
            thing = self.quantities.thing(noun)
            return self.phrases.say(f"has.{noun.kind}{suffix}", label=noun.label, thing=thing)
        operator = ">" if holds else "<="
        return self.phrases.say(f"number.{operator}", left=self.quantities.subject(noun), right=0)
