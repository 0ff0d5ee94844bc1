"""A guard on what the reader cannot yet get would shut a way that the printed book leaves open."""

import re
from collections import Counter
from collections.abc import Iterable

from turnto.messages import Message
from turnto.model.book import Book
from turnto.names import fold
from turnto.recognition.proposals import Proposal
from turnto.recognition.vocabulary import Vocabulary


def relying_on_gains(
    book: Book, vocabulary: Vocabulary, proposals: list[Proposal], waiting: Iterable[str]
) -> list[Proposal]:
    """Doubts each that asks for money or a thing until every gain of that is enforced.

    `waiting` has the keys of the gains that will be proposed once something else is settled.
    """
    pending = Counter([*waiting, *(key for each in proposals for key in each.gives)])
    money, uses = vocabulary.money.key, (x for own in book.summaries for x in own.uses)
    given = {x.name.key for x in uses if x.role in ("gain", "set", "passed")}
    groups = (call.group for own in book.summaries for role, call in own.groups if role == "gain")
    given.update(key for each in groups if each for key in each.keys)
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
        is_given = key in given or key in at_start or key in _given_to_hero(proposal)
        return None if is_given else Message("recognition.never-gained", name=name)

    def judged(proposal: Proposal) -> Proposal:
        doubts = (doubt_on(key, proposal) for key in sorted(proposal.needs))
        doubt = None if proposal.doubt else next(filter(None, doubts), None)
        if not doubt:
            return proposal
        return proposal._replace(doubt=doubt, likeness=proposal.likeness + doubt.key)

    return [judged(each) if each.needs else each for each in proposals]


def _given_to_hero(proposal: Proposal) -> set[str]:
    """An answer that declares the hero declares with him all that he may start with."""
    declared = dict(x for each in proposal.answers[:1] for x in each.declarations)
    return (
        set(re.findall(r"\w+", fold(" ".join(declared.values())))) if "hero" in declared else set()
    )
