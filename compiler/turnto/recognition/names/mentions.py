"""What one paragraph says of things, before the rest of the book tells which things they are."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from turnto.recognition.names.nouns import Listing, Noun, Passage
from turnto.recognition.words.text import Stretch, Text

Verb = Literal["gain", "lose"]
Manner = Literal["found", "handled", "taken", "given", "offered", "ordered"]
"""From the least telling. What is `handled` is taken only to be used. What is `ordered` has an
instruction to change the sheet, or as good as one."""


class Asking(NamedTuple):
    """As in "you have a rope", or a spell's name before a link."""

    words: Stretch
    listing: Listing
    is_denied: bool = False
    without: Listing | None = None
    """As in "the codeword Ash but not Bell"."""
    is_bare: bool = False
    """Only its place in a list of ways on suggests that it is asked for."""

    @property
    def things(self) -> list[Noun]:
        listings = filter(None, (self.listing, self.without))
        return [each for own in listings for each in own.nouns if each.is_thing]


class Transfer(NamedTuple):
    """Words by which a thing may come to the reader, or leave."""

    words: Stretch
    verb: Verb
    nouns: tuple[Noun, ...]
    """Of several, the reader takes one. With none, it is not clear what is meant."""
    manner: Manner
    is_optional: bool = False
    is_guess: bool = False
    """The noun is only the likeliest that a pronoun stands for."""
    is_way: bool = False
    """It is what one of the paragraph's links offers, and may happen only where that leads."""
    price: str = ""
    covers: tuple[Stretch, ...] = ()


@dataclass(eq=False)
class Mentions:
    text: Text
    passage: Passage
    words: frozenset[str]
    """All that it has, folded."""
    names_spells: bool
    askings: list[Asking] = field(default_factory=list)
    ways: dict[int, Asking] = field(default_factory=dict)
    """By its place, what a link calls for without an "if"."""
    transfers: list[Transfer] = field(default_factory=list)

    @property
    def asked(self) -> list[Noun]:
        own = (*self.askings, *self.ways.values())
        return [x for each in own for x in each.things]

    def moved(self, verb: Verb) -> list[Noun]:
        return [x for each in self.transfers if each.verb == verb for x in each.nouns]
