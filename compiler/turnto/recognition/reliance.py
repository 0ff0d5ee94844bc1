"""A guard on what the reader cannot yet get would shut a way that the printed book leaves open."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.names import fold
from turnto.recognition.proposals import Proposal
from turnto.recognition.words.vocabulary import Vocabulary


def relying_on_gains(
    book: Book, vocabulary: Vocabulary, proposals: list[Proposal], waiting: Iterable[str]
) -> list[Proposal]:
    """Doubts each that asks for money or a thing until every gain of that is enforced.

    `waiting` has the keys of the gains that will be proposed once something else is settled.
    """
    pending = Counter([*waiting, *(key for each in proposals for key in each.gives)])
    money, routes = vocabulary.money.key, _Routes(book)
    at_start = {key for own in book.summaries if not own.heading for key in own.changed}
    at_start |= {each.name.key for each in book.declarations.written if each.start}

    def doubt_on(key: str, proposal: Proposal) -> Message | None:
        declared = book.names.get(key)
        name = ((declared and declared.label) or key.replace("_", " ")).split("|")[0]
        if key == money and key not in at_start:
            return Message("recognition.unknown-money")
        if key != money and key in vocabulary.stats:
            return None
        if pending[key] > (key in proposal.gives):
            return Message("recognition.gains-first", name=name)
        if key in at_start or key in _given_to_hero(proposal):
            return None
        if key not in routes.givers:
            return Message("recognition.never-gained", name=name)
        is_late = routes.is_given_too_late(key, book.summary_at(proposal.span))
        return Message("recognition.gained-later", name=name) if is_late else None

    def judged(proposal: Proposal) -> Proposal:
        doubts = (doubt_on(key, proposal) for key in sorted(proposal.needs))
        doubt = None if proposal.doubt else next(filter(None, doubts), None)
        if not doubt:
            return proposal
        return proposal._replace(doubt=doubt, likeness=proposal.likeness + doubt.key)

    return [judged(each) if each.needs else each for each in proposals]


class _Routes:
    def __init__(self, book: Book) -> None:
        self._targets = {each.key: each.targets for each in book.summaries if each.key}
        self._start = book.start.name.key if book.start else ""
        self._after: dict[frozenset[str], set[str]] = {}
        self.givers: dict[str, set[str]] = defaultdict(set)
        """The paragraphs that give each name, all by their keys."""
        for section in book.summaries:
            keys = [x.name.key for x in section.uses if x.role in ("gain", "set", "passed")]
            groups = (call.group for role, call in section.groups if role == "gain")
            for key in (*keys, *(x for each in groups if each for x in each.keys)):
                self.givers[key].add(section.key or "")

    def is_given_too_late(self, key: str, section: Summary | None) -> bool:
        """Links do not tell of a paragraph that only a riddle or a sum leads to."""
        givers, here = frozenset(self.givers[key]), section.key if section else None
        is_linked = {*givers, here} <= self._reached(frozenset([self._start]))
        return is_linked and here not in self._reached(givers)

    def _reached(self, starts: frozenset[str]) -> set[str]:
        if starts not in self._after:
            self._after[starts], new = set(), set(starts)
            while new:
                self._after[starts] |= new
                new = {x for each in new for x in self._targets.get(each, ())} - self._after[starts]
        return self._after[starts]


def _given_to_hero(proposal: Proposal) -> set[str]:
    """An answer that declares the hero declares with him all that he may start with."""
    declared = dict(x for each in proposal.answers[:1] for x in each.declarations)
    return (
        set(re.findall(r"\w+", fold(" ".join(declared.values())))) if "hero" in declared else set()
    )
