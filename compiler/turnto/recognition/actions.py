"""What the readers of each kind of mechanic find, before the words around it are weighed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from turnto.messages import Message
from turnto.recognition.proposals import Declaration, Kind
from turnto.recognition.words.text import Stretch

Outcome = str | int
"""A rule's, as the book's language spells it, or a score of the dice."""


class Command(NamedTuple):
    word: str
    """A keyword in English, or the key of a rule's first name."""
    arguments: str = ""
    subject: str = ""
    """The key of the name that it changes, or which ending it is."""
    block: tuple[str, ...] = ()
    """The lines to go under it, which must print nothing."""


class Outcomes(NamedTuple):
    needed: tuple[Outcome, ...]
    """Those that can happen whether or not the paragraph names them."""
    named_by: Callable[[Stretch, bool], frozenset[Outcome]]
    """Those that some words are the condition for. It is told whether an "if" comes before them."""
    is_open: bool = False
    """The lowest and the highest score stand for all beyond them too."""
    test_in: "Callable[[Stretch], Test | None] | None" = None
    """What else the words that name an outcome ask, as in "if you win within three rounds"."""


@dataclass(frozen=True, eq=False)
class Action:
    """Words that tell the reader to do something."""

    words: Stretch
    kind: Kind
    commands: tuple[Command, ...]
    """With none, the words only look like a mechanic, and `doubt` says so."""
    declarations: tuple[Declaration, ...] = ()
    doubt: Message | None = None
    outcomes: Outcomes | None = None
    price: str = ""
    """Its loss as a guard would `pay` it, for where it is the cost of a choice."""
    is_offered: bool = False
    """The reader may decline it, whatever the words around it say."""
    stands_alone: bool = False
    """No word around it makes it repeated, later or somebody else's, as with an enemy's scores."""
    covers: tuple[Stretch, ...] = ()
    """Other words that it accounts for, which no later reader may take."""
    place: Stretch | None = None
    """The opening words of the sentence that it is played before, if not where it is stated."""
    is_unavoidable: bool = False
    """Every way on below depends on it, so no "if" before it can spare one who reads on."""
    alternatives: Mapping[str, tuple[Command, ...]] | None = None
    """All that it may mean, the best first, each by the key of its answer."""
    opposite: tuple[Command, ...] = ()
    """A gain for its loss, or the reverse, where the words do not say which it is."""
    cost: str = ""
    """What the reader must `pay` for it, as with a thing that is bought."""
    reads: frozenset[str] = frozenset()
    """The keys of the names on which its commands depend, as with a bonus for having a rope."""

    @property
    def gives(self) -> list[str]:
        """As keys. A gain of one of several has them all as its subject."""
        return [x for each in self.commands if each.word == "gain" for x in each.subject.split()]


@dataclass(frozen=True)
class Test:
    """What the condition of an "if" asks about."""

    kind: Kind
    condition: str = ""
    """As a guard would write it. With neither this nor a price, it only looks like a mechanic."""
    price: str = ""
    subjects: frozenset[str] = frozenset()
    """The keys of the names that it reads."""
    declarations: tuple[Declaration, ...] = ()
    doubt: Message | None = None
    is_enough: bool = True
    """Nothing else decides, such as the reader's wish or words that were not understood."""
    is_binding: bool = False
    """A reader of whom it is true has no other way on, as with a codeword."""
    is_attainable: bool = True
    """The book gives all that it asks about."""
