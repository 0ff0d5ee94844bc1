"""The words by which a book speaks of its rules, and those in which its commands are written."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from turnto.messages import Message
from turnto.model.declarations import Declarations
from turnto.model.rules.system import RuleSystem
from turnto.names import fold
from turnto.recognition.proposals import Declaration, Kind
from turnto.recognition.words.patterns import BadPattern, Pattern
from turnto.recognition.words.phrasebooks import Entries, Entry, Phrasebook, SaidRule, entries_of
from turnto.recognition.words.text import Stretch, Text
from turnto.resources import catalogue
from turnto.syntax import keywords
from turnto.wording.russian.words import every_form

_CUES = ("cues", "cues-guessing", "cues-fights", "cues-import", "cues-things", "cues-rolls")


class Stat(NamedTuple):
    key: str
    name: str
    """As a command in the book's language spells it."""
    labels: tuple[str, ...]
    """What the book itself calls it."""
    spellings: tuple[str, ...]
    declarations: tuple[Declaration, ...] = ()
    is_capped: bool = False
    is_derived: bool = False


_NO_MONEY = Stat("", "", (), ())


def stats_in(declared: Declarations) -> list[Stat]:
    """Those on the sheet."""
    found = []
    for key, each in declared.names.items():
        origin, language = each.origin, declared.language
        if each.kind == "stat" and (not origin or origin.kind != "setting"):
            is_own = not origin or each is not origin.declaration
            name = origin.spelling(language) if origin and not is_own else each.name.text
            labels = (each.label or name).split("|") if is_own else ()
            usual = [own.text for own in origin.spellings] if origin else [name]
            usual += origin.label.plain(language).split("|") if origin and origin.label else ()
            is_derived = bool(origin and origin.kind == "derived")
            limits = each.maximum is not None, is_derived
            found.append(Stat(key, name, tuple(labels), tuple(usual), (), *limits))
    return found


class Vocabulary:
    def __init__(
        self, language: str, rules: RuleSystem, stats: list[Stat], phrasebooks: list[Phrasebook]
    ) -> None:
        self.language, self.rules = language, rules
        self.entries: Entries = {}
        """Those of all the phrasebooks together."""
        read = {each: entries_of(each, language, rules) for each in phrasebooks}
        for keys, phrases, *_ in (each for own in read.values() for each in own):
            self.entries[keys] = [*phrases, *self.entries.get(keys, ())]
        self.said = {
            keys[0]: SaidRule(rules.commands[keys[0]], self.entries)
            for keys in self.entries
            if keys[1:] and keys[0] in rules.commands
        }
        """By the key of the rule's first name."""
        self._cues: dict[str, str] = {
            key: phrases for name in _CUES for key, phrases in catalogue(language, name).items()
        }
        self._patterns: dict[object, Pattern] = {}
        self.stats = {each.key: each for each in stats}
        self.money = _NO_MONEY
        for each in (x for book, own in read.items() if not book.is_built_in for x in own):
            self._verify(each)
        self.money = self._money()
        self.stats[self.money.key] = self.money

    def _verify(self, entry: Entry) -> None:
        try:
            Pattern(entry.phrases, self.phrases)
        except BadPattern as error:
            entry.refuse(error.message)
        table, name = entry.keys[0], entry.keys[-1]
        is_known = name in self._cues or fold(name) in {*self.rules.variables, *self.stats}
        is_used = any(f"<{name}>" in x for each in self.entries.values() for x in each)
        if table == "words" and not (is_known or is_used):
            entry.refuse(Message("phrasebooks.unused-list", name=name))

    def kind_of(self, rule: str) -> Kind | None:
        """By the key of its first name."""
        return self.said[rule].kind if rule in self.said else None

    def _money(self) -> Stat:
        """The stat that the rules or its label call money, or else a new one."""
        named = [fold(each) for each in self.entries.get(("money",), ())]
        coins = self.pattern(self.phrases("coins") or ()).expression
        for stat in self.stats.values():
            words = (fold(each) for each in (*stat.labels, *stat.spellings))
            if stat.key in named or any(re.search(coins, each) for each in words):
                return stat
        name = self._cues["money-name"]
        return Stat(fold(name), name, (), (), (Declaration(name, self._cues["money-line"]),))

    def phrases(self, name: str) -> Sequence[str] | None:
        """The list `<name>`: a cue with what the phrasebooks add to it, or a stat's words."""
        added = self.entries.get(("words", name))
        if name in self._cues:
            return [*(added or ()), *re.split(r",\s+", self._cues[name].strip())]
        stat = self.stats.get(self.rules.spellings.get(fold(name), fold(name)))
        return self.words_for(stat) if stat else added

    def words_for(self, stat: Stat) -> list[str]:
        return [*self._own_words(stat), *self._usual_words(stat)]

    def wording(self, name: str) -> str:
        """A cue that is no pattern, but words for a declaration."""
        return self._cues[name]

    def _own_words(self, stat: Stat) -> list[str]:
        return [self.in_any_form(each) for each in stat.labels]

    def _usual_words(self, stat: Stat) -> list[str]:
        listed = (self.entries.get(("words", each), ()) for each in stat.spellings)
        words = [*(x for own in listed for x in own), *map(self.in_any_form, stat.spellings)]
        return [*dict.fromkeys(words), *["<coins>"] * (stat is self.money)]

    def in_any_form(self, label: str) -> str:
        """As a phrase."""

        def forms(word: str) -> list[str]:
            if word.isascii():
                return [word, f"{word}s", word.removesuffix("s")]
            return sorted({word, *every_form(word)}, key=lambda each: (-len(each), each))

        return " ".join(f"({'|'.join(forms(x))})" for x in re.findall(r"[^\W_]+", fold(label)))

    def pattern(self, phrases: Sequence[str], slots: Mapping[str, str] | None = None) -> Pattern:
        key = tuple(phrases), tuple((slots or {}).items())
        if key not in self._patterns:
            self._patterns[key] = Pattern(phrases, self.phrases, slots)
        return self._patterns[key]

    def cue(self, name: str) -> Pattern:
        """Its `{stat}` is any stat, its `{dice}` is as in `2d6`, and `{all}` and `{rolled}` are
        the cues of those names.
        """
        if name not in self._patterns:
            self._patterns[name] = Pattern([f"<{name}>"], self.phrases, self._slots)
        return self._patterns[name]

    @cached_property
    def _slots(self) -> dict[str, str]:
        listed = {each: self.pattern([f"<{each}>"]).expression for each in ("all", "rolled")}
        return {"stat": self.any_stat, "dice": "[0-9]?[dкд][0-9]{1,2}", **listed}

    @cached_property
    def any_stat(self) -> str:
        """For a slot. A name of several words comes before one that it begins with."""
        phrases = {x: None for each in self.stats.values() for x in self.words_for(each)}
        longest = sorted(phrases, key=lambda each: -each.count(" "))
        return r"(?=\w)" + self.pattern(longest).expression

    @cached_property
    def any_stats(self) -> str:
        """For a slot, as in "COMBAT or MAGIC"."""
        joint = self.pattern(["<or-another>"]).expression
        return rf"{self.any_stat}(?:(?:,|{joint}) +{self.any_stat})*"

    def stat_in(self, text: Text, words: Stretch) -> Stat | None:
        """The book's own word for one stat wins over the system's word for another."""
        return next((stat for stat, own in self._stat_patterns if own.whole(text, words)), None)

    @cached_property
    def _stat_patterns(self) -> list[tuple[Stat, Pattern]]:
        lists, stats = (self._own_words, self._usual_words), self.stats.values()
        return [(stat, self.pattern(words(stat))) for words in lists for stat in stats]

    def dice(self, count: int, sides: int = 6) -> str:
        """As a command in the book's language spells them."""
        return f"{count}{'к' if self.language == 'ru' else 'd'}{sides}"

    def keyword(self, word: str) -> str:
        """A keyword or a rule, given in English, in the book's language."""
        if rule := self.rules.commands.get(word):
            return rule.spelling(self.language)
        return keywords.spelling(word, self.language)
