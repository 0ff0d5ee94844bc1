"""`NAME.prose.toml`, which says what the mechanics of `NAME.rules` look like in prose."""

import difflib
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar, get_args

from turnto.errors import FileError
from turnto.files.faults import Faults
from turnto.files.guard import Folder
from turnto.files.rules import built_in_file
from turnto.files.settings import SettingsFile
from turnto.files.sources import Sources
from turnto.files.text import read_text
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.rules.system import RuleSystem
from turnto.names import fold
from turnto.recognition.proposals import Kind
from turnto.resources import LANGUAGES
from turnto.syntax.rules import tree

SUFFIX = ".prose.toml"

Keys = tuple[str, ...]
Entries = dict[Keys, list[str]]
"""Lists of phrases, by the keys that lead to each below the language's table."""

_OWN_KEYS = {
    "words": "any",
    "money": "stat",
    "supplies": "stat",
    "start": "by stat",
    "signs": "phrases",
    "no-results": "text",
    "spell-kind": "command",
    "spell-traits": "any",
    "usual-spells": "number",
    "skill-rule": "command",
    "usual-skills": "number",
}
"""Those of a language's table besides its rules, as in the next."""
_RULE_KEYS = {
    "kind": "kind",
    "says": "phrases",
    "hints": "phrases",
    "outcomes": "by outcome",
    "with": "by parameter",
    "adds": "parameter",
    "subtracts": "parameter",
    "gives": "stat",
    "scores": "range",
    **dict.fromkeys(("enemy", "without", "limits", "before"), "by parameter"),
    **dict.fromkeys(("count", "others"), "parameter"),
    "foe": "function",
    "clock": "block",
    "next": "command",
    "losses": "by block",
    "usual": "phrases",
}
"""What each holds: phrases, phrases under a further key, or one value."""
_SLOTS = ("number", "stat", "any")
FIGHT_SLOTS = ("amount", "minus", "extra", "under", "beyond")
"""In a fight's table, they give the parameter that the phrase is listed under."""
_Named = TypeVar("_Named", bound=tree.Named)
_KINDS: tuple[Kind, ...] = get_args(Kind)


class Phrasebook(NamedTuple):
    path: Path
    text: str
    is_built_in: bool


class Entry(NamedTuple):
    keys: Keys
    """A rule, an outcome or a parameter is there as the key of its first name."""
    phrases: list[str]
    file: SettingsFile
    written: Keys

    def refuse(self, cause: Message) -> None:
        _refuse(self.file, self.written, cause)


class SaidRule(NamedTuple):
    """What the phrasebooks say of one rule."""

    rule: tree.Routine
    entries: Entries

    def phrases(self, *keys: str) -> list[str]:
        return self.entries.get((self.rule.name.key, *keys), [])

    def value(self, key: str) -> str:
        return next(iter(self.phrases(key)), "")

    @property
    def kind(self) -> Kind:
        return next((each for each in _KINDS if each == self.value("kind")), "test")


def phrasebooks_of(book: Book) -> list[Phrasebook]:
    """Each after those of the files that its rules use."""
    found = []
    for file in book.rules.files:
        name = file.path.removesuffix(".rules") + SUFFIX
        path = built_in_file(name) or Folder(Path(book.folder)).follow(Path(book.folder, name))
        if path.is_file():
            found.append(Phrasebook(path, read_text(path), bool(file.built_in)))
    return found


def slots_in(phrases: Sequence[str]) -> list[str]:
    return [*dict.fromkeys(x for each in phrases for x in re.findall(r"\{(\w+)\}", each))]


def named(candidates: Sequence[_Named], spelling: str) -> _Named | None:
    key = fold(spelling.strip())
    return next((each for each in candidates if any(x.key == key for x in each.spellings)), None)


def entries_of(phrasebook: Phrasebook, language: str, rules: RuleSystem) -> list[Entry]:
    """The tables of other languages are checked too."""
    path = phrasebook.path
    file = SettingsFile(path, Faults()).read(Sources({path: phrasebook.text}))
    found = []
    for written, value in _flat(file.values, ()):
        try:
            entry = _entry(file, written, value, rules, phrasebook.is_built_in)
        except _Wrong as wrong:
            _refuse(file, written[: wrong.depth], wrong.message)
        else:
            found += [entry] if entry and written[0] == language else []
    for each in found:
        if each.keys[1:] == ("gives",) and (each.keys[0], "scores") not in (x.keys for x in found):
            each.refuse(Message("phrasebooks.no-scores"))
    if language not in file.values:
        _refuse(file, (), Message("phrasebooks.no-language", language=language))
    return found


class _Wrong(Exception):
    def __init__(self, phrase: str, depth: int | None = None, **values: object) -> None:
        """The first `depth` keys lead to the line that is to blame."""
        self.message, self.depth = Message(f"phrasebooks.{phrase}", **values), depth


def _refuse(file: SettingsFile, keys: Keys, cause: Message) -> None:
    with file.reading(*keys):
        raise FileError(Message("phrasebooks.fault", path=file.path, cause=cause))


def _flat(values: dict[str, object], keys: Keys) -> Iterator[tuple[Keys, object]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _flat(value, (*keys, key))
        else:
            yield (*keys, key), value


def _entry(
    file: SettingsFile, written: Keys, value: object, rules: RuleSystem, is_built_in: bool
) -> Entry | None:
    """None for a rule that the book's own rules have hidden, or that cannot be read just now."""
    language, *keys = written
    if language not in LANGUAGES or not keys:
        raise _Wrong("not-a-language", 1, key=language)
    phrases = [value] if isinstance(value, str) else value
    if not isinstance(phrases, list) or not all(isinstance(x, str) and x.strip() for x in phrases):
        raise _Wrong("not-phrases", key=keys[-1])
    if keys[0] in _OWN_KEYS:
        if is_built_in:  # The book may have taken its names for other things.
            return Entry(tuple(keys), phrases, file, written)
        rest = _checked(_OWN_KEYS[keys[0]], keys, phrases, rules, None)
        return Entry(rest, phrases, file, written)
    rule = rules.commands.get(fold(keys[0]))
    if is_built_in and not (rule and rules.is_built_in(rule)):
        return None
    if (rule.broken if rule else rules.is_unclear(keys[0])) or rules.missing:
        return None
    if not rule:
        known = [*_OWN_KEYS, *(each.spelling(language) for each in rules.rules.values())]
        raise _Wrong("no-rule", 2, name=keys[0], meant=_meant(keys[0], known))
    if not keys[1:]:
        raise _Wrong("not-a-table", table=".".join(written))
    if keys[1] not in _RULE_KEYS:
        raise _Wrong("no-key", 3, name=keys[1], meant=_meant(keys[1], _RULE_KEYS))
    rest = _checked(_RULE_KEYS[keys[1]], keys[1:], phrases, rules, rule)
    return Entry((rule.name.key, *rest), phrases, file, written)


def _checked(
    holds: str, keys: list[str], phrases: list[str], rules: RuleSystem, rule: tree.Routine | None
) -> Keys:
    """The keys as an `Entry` has them."""
    has_second = holds == "any" or holds.startswith("by ")
    if len(keys) != 1 + has_second:
        raise _Wrong("second-key" if has_second else "not-phrases", key=keys[0])
    if not (has_second or holds == "phrases"):
        if len(phrases) != 1:
            raise _Wrong("not-one", key=keys[0])
        _check_value(holds, phrases[0], rules, rule)
    if rule and holds in ("phrases", "by parameter"):
        for slot in slots_in(phrases):
            if slot not in FIGHT_SLOTS or keys[0] in ("says", "hints"):
                _part("parameter", slot, rule)
            parameter = named(rule.parameters, slot)
            if parameter and not (parameter.kind in _SLOTS or rules.word_set(parameter.own_kind)):
                raise _Wrong("bad-slot", name=slot)
    if holds == "by block":
        if any("{stat}" not in each and "<" not in each for each in phrases):
            raise _Wrong("no-stat-slot", key=keys[1])
        return keys[0], _routine("block", keys[1], rules).name.key
    if holds == "by stat":
        _check_value("stat", keys[1], rules, rule)
    if rule and holds.startswith("by "):
        return keys[0], _part(holds.removeprefix("by "), keys[1], rule).name.key
    return tuple(keys)


def _check_value(holds: str, value: str, rules: RuleSystem, rule: tree.Routine | None) -> None:
    if holds == "parameter" and rule:
        _part(holds, value, rule)
    elif holds in ("function", "block"):
        _routine(holds, value, rules)
    elif holds == "kind" and value not in _KINDS:
        raise _Wrong("no-kind", name=value, meant=_meant(value, _KINDS))
    elif holds == "stat" and not (fold(value) in rules.variables or rules.is_unclear(value)):
        known = [each.name.text for each in rules.variables.values()]
        raise _Wrong("no-stat", name=value, meant=_meant(value, known))
    elif holds == "command" and not (fold(value) in rules.commands or rules.is_unclear(value)):
        raise _Wrong("no-rule", name=value, meant=_meant(value, rules.commands))
    elif holds == "number" and not re.fullmatch("[1-9][0-9]?", value):
        raise _Wrong("not-a-number", value=value)
    elif holds == "range" and not scores_in(value):
        raise _Wrong("not-a-range", value=value)


def _routine(kind: str, spelling: str, rules: RuleSystem) -> tree.Routine:
    own = [each for each in rules.routines.values() if each.kind == kind]
    if found := named(own, spelling):
        return found
    meant = _meant(spelling, [each.name.text for each in own if not rules.is_built_in(each)])
    raise _Wrong("no-routine", name=spelling, kind=kind, meant=meant)


def scores_in(value: str) -> range:
    """Empty unless it is written as `0-9`."""
    ends = re.fullmatch(r" *([0-9]{1,3}) *[-–—] *([0-9]{1,3}) *", value)
    return range(int(ends[1]), int(ends[2]) + 1) if ends else range(0)


def _part(sort: str, spelling: str, rule: tree.Routine) -> tree.Named:
    parts: Sequence[tree.Named] = rule.results if sort == "outcome" else rule.parameters
    if found := named(parts, spelling):
        return found
    known = [x.text for each in parts for x in each.spellings]
    raise _Wrong(f"no-{sort}", name=spelling, rule=rule.name.text, meant=_meant(spelling, known))


def _meant(name: str, known: Collection[str]) -> Message | str:
    spellings = {fold(each): each for each in known}
    if close := difflib.get_close_matches(fold(name), spellings, 1):
        return Message("findings.did-you-mean", name=spellings[close[0]])
    return Message("rules.there-are", names=", ".join(spellings.values())) if known else ""
