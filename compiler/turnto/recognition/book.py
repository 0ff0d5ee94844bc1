"""Reads each paragraph of a book with every reader of mechanics."""

from collections.abc import Callable, Iterable
from functools import partial

from turnto.cache import Cache
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.recognition import calls, changes, dice, endings
from turnto.recognition.actions import Action
from turnto.recognition.branches import branches_in
from turnto.recognition.conditions import TestReader
from turnto.recognition.decisions import Decisions
from turnto.recognition.dismissals import undismissed
from turnto.recognition.offsets import offset_proposals
from turnto.recognition.outcomes import extend_cases
from turnto.recognition.proposals import Proposal
from turnto.recognition.prose import Prose, ProseLookups
from turnto.recognition.scopes import scopes_of
from turnto.recognition.text import Stretch, Text

_TEST_READERS: tuple[TestReader, ...] = (changes.stat_test,)
_ACTION_READERS: tuple[Callable[[Prose], Iterable[Action]], ...] = (
    partial(calls.calls_in, readers=_TEST_READERS),
    partial(dice.rolls_in, readers=_TEST_READERS),
    changes.changes_in,
    endings.endings_in,
    calls.unread_calls_in,
    dice.unread_rolls_in,
)
"""Where two want the same words, the earlier has them."""


def proposals_of(book: Book, cache: Cache) -> list[Proposal]:
    """In the book's order. Their first answers never overlap, so all can be taken at once."""
    read = cache.each_in(lookups := ProseLookups(book, cache), _proposals_in, book.summaries)
    offsets = offset_proposals(book, lookups, cache)
    return undismissed(
        each
        for section, own in zip(book.summaries, read, strict=True)
        for each in (*own, *offsets.get(section, ()))
    )


def _proposals_in(section: Summary, book: ProseLookups) -> list[Proposal]:
    if not section.paragraph or section.broken:
        return []
    prose = Prose(Text(section), book.vocabulary(), book)
    branches = branches_in(prose, _actions_in(prose))
    scopes = scopes_of(prose, branches, _TEST_READERS)
    extend_cases(prose, scopes)
    endings.weigh_endings(prose, scopes)
    return [*Decisions(prose, scopes).proposals(), *endings.last_line_of(prose)]


def _actions_in(prose: Prose) -> list[Action]:
    taken: list[Stretch] = [*prose.text.dismissed]
    actions = []
    for action in (each for read in _ACTION_READERS for each in read(prose)):
        if not any(map(action.words.overlaps, taken)):
            actions.append(action)
            taken += (action.words, *action.covers)
    return sorted(actions, key=lambda each: each.words)
