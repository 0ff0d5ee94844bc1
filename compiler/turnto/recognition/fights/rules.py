"""What a phrasebook says of a rule that is a fight."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from turnto.names import fold
from turnto.recognition.words.patterns import Found
from turnto.recognition.words.phrasebooks import FIGHT_SLOTS, SaidRule, named, slots_in
from turnto.recognition.words.text import Stretch, Text
from turnto.recognition.words.vocabulary import Vocabulary
from turnto.syntax import ast
from turnto.syntax.rules import tree

_SHIFTS = {"under": -1, "beyond": 1}


class Given(NamedTuple):
    """An argument, with the words that give it."""

    words: Stretch
    parameter: tree.Parameter
    value: int | str


class FightRule:
    def __init__(self, vocabulary: Vocabulary, said: SaidRule) -> None:
        self.vocabulary, self.said, self.rule = vocabulary, said, said.rule
        self.scores = [each for each in self.rule.parameters if self._has("enemy", each)]
        self.needed_scores = [each for each in self.scores if each.default is None]
        self.count, self.others = (
            named(self.rule.parameters, said.value(x)) for x in ("count", "others")
        )
        routines = vocabulary.rules.routines
        self.foe, self.next = (routines.get(fold(said.value(x))) for x in ("foe", "next"))
        self.clock = routines.get(fold(said.value("clock")))
        self.rounds_name = "".join(vocabulary.phrases("rounds-name") or ())
        self.win = next((x for x in self.rule.results if not (x.optional or x.needed_with)), None)
        counting = [each.split("|") for each in vocabulary.phrases("counting") or ()]
        self._numbers = {x: number for number, own in enumerate(counting, 1) for x in own}
        self.spelt = "|".join(sorted(self._numbers, key=len, reverse=True))
        slot = rf"[0-9]{{1,3}}(?:st|nd|rd|th|-[а-я]{{1,2}})?|{self.spelt}"
        own = slots_in([x for phrases in said.entries.values() for x in phrases])
        self._slots = dict.fromkeys([*FIGHT_SLOTS, *own], slot)

    def _has(self, key: str, parameter: tree.Parameter) -> bool:
        return bool(self.said.phrases(key, parameter.name.key))

    @cached_property
    def labels(self) -> re.Pattern[str]:
        """Its groups are `_0`, `_1` and so on, for each of `scores`."""
        lists = (self.said.phrases("enemy", each.name.key) for each in self.scores)
        groups = (f"(?P<_{n}>{self.vocabulary.pattern(x).expression})" for n, x in enumerate(lists))
        return re.compile(rf"\b(?=\w)(?:{'|'.join(groups)})")

    def all(self, phrases: list[str], text: Text, within: Stretch) -> list[Found]:
        slots = {**self._slots, "stat": self.vocabulary.any_stat}
        return [*self.vocabulary.pattern(phrases, slots).all_in(text, within)] if phrases else []

    def number_in(self, text: Text, words: Stretch) -> int:
        word = text.folded[words.start : words.end]
        return self._numbers.get(word) or int(re.sub(r"\D", "", word))

    def numbers_in(self, text: Text, within: Stretch) -> list[tuple[Stretch, int]]:
        found = (each.slots["amount"] for each in self.all(["{amount}"], text, within))
        return [(each, self.number_in(text, each)) for each in found]

    def given(self, key: str, text: Text, within: Stretch) -> Iterator[Given]:
        """By the phrases under that key, which has them by parameter."""
        for parameter in self.rule.parameters:
            for words, slots in self.all(self.said.phrases(key, parameter.name.key), text, within):
                yield Given(words, parameter, self._value(key, parameter, text, slots))

    def _value(
        self, key: str, parameter: tree.Parameter, text: Text, slots: Mapping[str, Stretch]
    ) -> int | str:
        if parameter.kind == "list":
            return "[]"
        if parameter.kind == "condition":
            return self.vocabulary.keyword("no" if key == "without" else "yes")
        return 0 if key == "without" else self.amount_in(text, slots, usual_value(parameter))

    def amount_in(self, text: Text, slots: Mapping[str, Stretch], usual: int = 0) -> int:
        """With no slot, as in "if it wounds you", it is 1."""
        for slot, words in slots.items():
            shift = usual if slot == "extra" else _SHIFTS.get(slot, 0)
            if slot != "stat":
                return self.number_in(text, words) * (-1 if slot == "minus" else 1) + shift
        return 1

    def outcome_at(self, limit: tree.Parameter) -> tree.Result | None:
        """The one that can happen only if that argument is given."""
        own = {each.key for each in limit.spellings}
        return next((x for x in self.rule.results if own & {y.key for y in x.needed_with}), None)


def usual_value(parameter: tree.Parameter) -> int:
    return parameter.default.value if isinstance(parameter.default, ast.Number) else 0


@lru_cache(maxsize=4)
def fight_rules(vocabulary: Vocabulary) -> list[FightRule]:
    own = (FightRule(vocabulary, x) for x in vocabulary.said.values() if x.kind == "enemy")
    return [each for each in own if each.needed_scores]
