"""Reads each paragraph of a book with every reader of mechanics."""

from collections.abc import Callable, Iterable
from functools import partial

from turnto.cache import Cache
from turnto.diagnostics import Span
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.recognition import changes, endings
from turnto.recognition.actions import Action
from turnto.recognition.dismissals import undismissed
from turnto.recognition.fights.reader import fights_in
from turnto.recognition.guards.branches import branches_in
from turnto.recognition.guards.cases import extend_cases
from turnto.recognition.guards.conditions import TestReader
from turnto.recognition.guards.decisions import Decisions
from turnto.recognition.guards.scopes import Scope, scopes_of
from turnto.recognition.offsets import offset_proposals
from turnto.recognition.proposals import Proposal
from turnto.recognition.prose import Prose, ProseLookups
from turnto.recognition.reliance import relying_on_gains
from turnto.recognition.rolls import calls, dice
from turnto.recognition.things.changes import things_in
from turnto.recognition.things.guards import add_way_tests, thing_test
from turnto.recognition.things.survey import survey
from turnto.recognition.words.text import Stretch, Text

_TEST_READERS: tuple[TestReader, ...] = (
    changes.stat_test,
    thing_test,
)
_ACTION_READERS: tuple[Callable[[Prose], Iterable[Action]], ...] = (
    partial(fights_in, readers=_TEST_READERS),
    partial(calls.calls_in, readers=_TEST_READERS),
    partial(dice.rolls_in, readers=_TEST_READERS),
    things_in,
    changes.changes_in,
    endings.endings_in,
    calls.unread_calls_in,
    dice.unread_rolls_in,
    changes.unread_changes_in,
)
"""Where two want the same words, the earlier has them."""


def proposals_of(book: Book, cache: Cache) -> list[Proposal]:
    """In the book's order. Their first answers never overlap, so all can be taken at once."""
    survey(book, lookups := ProseLookups(book, cache), cache, book.summaries)
    read = cache.each_in(lookups, _proposals_in, book.summaries)
    offsets = offset_proposals(book, lookups, cache)
    found = undismissed(
        each
        for section, (own, _) in zip(book.summaries, read, strict=True)
        for each in (*own, *offsets.get(section, ()))
    )
    waiting = (key for _, keys in read for key in keys)
    return relying_on_gains(book, lookups.vocabulary(), found, waiting)


def _proposals_in(section: Summary, book: ProseLookups) -> tuple[list[Proposal], list[str]]:
    """With the keys of the gains that must wait for them."""
    if not section.paragraph or section.broken:
        return [], []
    prose, scopes = _read(section, book)
    decisions = Decisions(prose, scopes)
    return [*decisions.proposals(), *endings.last_line_of(prose)], decisions.waiting_gains()


def read_alone(book: Book, cache: Cache, place: Span) -> tuple[Prose, list[Scope]]:
    """The paragraph at that place, without the time that the rest of the book would take."""
    section = book.summary_at(place)
    assert section
    survey(book, lookups := ProseLookups(book, cache), Cache(), [section])
    return _read(section, lookups)


def _read(section: Summary, book: ProseLookups) -> tuple[Prose, list[Scope]]:
    prose = Prose(Text(section), book.vocabulary(), book)
    branches = branches_in(prose, _actions_in(prose))
    scopes = scopes_of(prose, branches, _TEST_READERS)
    extend_cases(prose, scopes)
    endings.weigh_endings(prose, scopes)
    add_way_tests(prose, scopes)
    return prose, scopes


def _actions_in(prose: Prose) -> list[Action]:
    taken: list[Stretch] = [*prose.text.dismissed]
    actions = []
    for action in (each for read in _ACTION_READERS for each in read(prose)):
        if not any(map(action.words.overlaps, taken)):
            actions.append(action)
            taken += (action.words, *action.covers)
    return sorted(actions, key=lambda each: each.words)
