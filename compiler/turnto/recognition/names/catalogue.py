"""The things of a whole book: which words mean the same one, and what each is to be called."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from turnto.messages import Message
from turnto.model.summary import Summary
from turnto.recognition.names.mentions import Mentions
from turnto.recognition.names.nouns import Key, Noun, Sort
from turnto.recognition.proposals import Declaration, Kind

_KINDS: dict[Sort, Kind] = {"codeword": "codeword", "spell": "spell", "skill": "spell"}


class Thing(NamedTuple):
    key: Key
    name: str
    label: str
    declarations: tuple[Declaration, ...] = ()
    """There are none if the book has declared it."""
    is_wanted: bool = False
    """Some paragraph asks for it."""
    is_automatic: bool = False
    """The rules offer it by themselves."""
    is_found: bool = False
    """Some words plainly give it."""
    doubt: Message | None = None
    """Why the book may be wrong about whether the reader has it."""

    @property
    def kind(self) -> Kind:
        return _KINDS.get(self.key.sort, "item")


class Place(NamedTuple):
    """What the rest of the book tells about one paragraph."""

    settled: frozenset[Key] = frozenset()
    """What is asked for in it or on the way to it, and so is used there rather than found."""
    ahead: frozenset[Key] = frozenset()
    """What the paragraphs that it leads to give."""
    forms: frozenset[str] = frozenset()
    """Those of its words that may name a wanted item or codeword."""


class Catalogue:
    """It is empty until the whole book has been surveyed."""

    def __init__(self) -> None:
        self.mentions: dict[Summary, Mentions] = {}
        self.things: dict[Key, Thing] = {}
        self.by_head: dict[tuple[Sort, str], list[Key]] = defaultdict(list)
        self.aliases: dict[Key, Key] = {}
        self.places: dict[Summary, Place] = {}

    def add(self, thing: Thing) -> None:
        self.things[thing.key] = thing
        self.by_head[thing.key[:2]].append(thing.key)

    def exactly(self, key: Key) -> Thing | None:
        """A spell or a skill is often named with no word to say that it is one."""
        others: tuple[Sort, ...] = () if key.sort == "codeword" else ("skill", "spell")
        keys = (key, self.aliases.get(key), *(Key(each, "", key.words) for each in others))
        return next((self.things[each] for each in keys if each in self.things), None)

    def given(self, key: Key) -> Thing | None:
        """What the reader gets by that name: "a small brass key" is the brass key."""
        if thing := self.exactly(key):
            return thing
        near = [x for x in self.by_head.get(key[:2], ()) if x.covers(key) and len(x.words) > 1]
        wanted = [each for each in near if self.things[each].is_wanted and each.sort == "item"]
        return (
            self.things[max(wanted, key=lambda x: (len(x.words), sorted(x.words)))]
            if wanted
            else None
        )

    def meant(self, key: Key) -> tuple[Thing, ...]:
        """All that would do for one who is asked for that: any key is "a key"."""
        exact = self.exactly(key)
        if key.sort != "item" or (exact and exact.key.sort != "item"):
            return (exact,) if exact else ()
        found = [self.things[x] for x in self.by_head.get(key[:2], ()) if key.covers(x)]
        return tuple(found or filter(None, [self.given(key)]))


def best_label(nouns: Iterable[Noun]) -> str:
    """The singular, the shortest and the one in small letters come first."""
    return min(
        nouns, key=lambda x: (x.is_plural, len(x.label.split()), x.label[0].isupper(), x.label)
    ).label
