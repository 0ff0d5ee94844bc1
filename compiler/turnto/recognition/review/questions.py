"""What is left to settle in a book that asks: its findings, and the answers to them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from turnto.cache import Cache
from turnto.checks.levels import Levels
from turnto.diagnostics import Diagnostic, Finding, ReadyFix, Replacement, Span
from turnto.errors import FileError
from turnto.messages import Message
from turnto.model.book import Book
from turnto.recognition.book import proposals_of
from turnto.recognition.dismissals import dismissal, printed_words
from turnto.recognition.proposals import Answer, Proposal
from turnto.recognition.prose import ProseLookups
from turnto.recognition.review.comments import doubts_in
from turnto.recognition.review.tally import COMMENT
from turnto.recognition.review.trials import Change, Trial, edits_of, try_changes

_OF_A_MERGE = re.compile(r"\[#[0-9a-f]{6}\]")


class Question(NamedTuple):
    finding: Finding
    likeness: str
    about: Span
    """The words to look at, which for a comment are not its own."""
    answers: tuple[Answer, ...]


class Option(NamedTuple):
    """An answer that has been tried. It is ready unless its trial has errors."""

    key: str
    title: Message
    change: Change
    trial: Trial


def findings_in(book: Book, cache: Cache, with_mechanics: bool) -> list[Finding]:
    questions = questions_of(book, cache) if with_mechanics else _comments(book, cache)
    found = [each.finding for each in questions]
    try:
        ProseLookups(book, cache)
    except FileError as error:
        use = next(each.span for each in book.settings if each.name == "use")
        found += [Finding("syntax", use, error.message)] if with_mechanics else []
    return found


def questions_of(book: Book, cache: Cache) -> list[Question]:
    """In the book's order, without those that are dismissed or silenced."""
    return cache.last(_questions, book, cache)


def _questions(book: Book, cache: Cache) -> list[Question]:
    found, levels = _comments(book, cache), Levels(book)
    with suppress(FileError):  # A faulty phrasebook is a finding of its own.
        found += cache.column(_question, proposals_of(book, cache)) if book.review_levels else ()
    return sorted(
        (each for each in found if levels.of(each.finding) != "off"),
        key=lambda each: (book.place_of(each.finding.span.chunk), *each.finding.span[1:3]),
    )


def _comments(book: Book, cache: Cache) -> list[Question]:
    """A merge's are told in any book. A manuscript's doubts are findings already."""
    found = []
    for each in chain.from_iterable(cache.each(doubts_in, book.summaries)):
        code = "unmerged" if _OF_A_MERGE.match(each.span.text) else "unsettled"
        if code == "unmerged" or (book.review_levels and not book.origin):
            finding = Finding(code, each.span, each.message, each.hint, kind=COMMENT)
            found.append(Question(finding, each.likeness, each.about, each.answers))
    return found


def _question(proposal: Proposal) -> Question:
    span, kind = proposal.span, proposal.kind
    like = Message(f"review.like-{kind}")
    message = Message("review.unenforced", words=printed_words(span), kind=like)
    finding = Finding("unenforced", span, message, proposal.doubt, kind=kind)
    return Question(finding, f"{kind} {proposal.likeness}", span, proposal.answers)


def answers_to(question: Question, language: str) -> dict[str, tuple[Message, Change]]:
    """By key, with its dismissal last. A comment needs none, since every answer removes it."""
    span, answers = question.finding.span, [*question.answers]
    if question.finding.kind != COMMENT:
        answers.append(Answer("dismiss", Message("review.dismiss"), (dismissal(span, language),)))
    return {x.key: (x.title, Change(span.chunk, x.patches, x.declarations)) for x in answers}


def options_for(book: Book, cache: Cache, questions: Sequence[Question]) -> list[list[Option]]:
    answers = [answers_to(each, book.language) for each in questions]
    trials = iter(try_changes(book, cache, [x for own in answers for _, x in own.values()]))
    return [[Option(key, *own[key], next(trials)) for key in own] for own in answers]


def with_fixes(
    book: Book, cache: Cache, diagnostics: list[Diagnostic], language: str
) -> list[Diagnostic]:
    """A manuscript gets none, since it has no source to put them in."""
    questions = [] if book.origin else questions_of(book, cache)
    fixes = {
        (_file_of(book, span), book.line(span), span.column, question.finding.kind): tuple(
            _ready_fix(book, each, language) for each in options if not each.trial.errors
        )
        for question, options in zip(questions, options_for(book, cache, questions), strict=True)
        for span in [question.finding.span]
    }
    return [
        replace(each, fixes=fixes.get((each.file, each.line, each.column, each.kind), ()))
        for each in diagnostics
    ]


def _ready_fix(book: Book, option: Option, language: str) -> ReadyFix:
    edits = (
        Replacement(_file_of(book, span), book.line(span), span.column, span.length, text)
        for span, text in edits_of(book, [option.change])
    )
    does = " ".join(each.does for each in option.trial.effects if each.does)
    written = [each.source for each in option.trial.effects]
    is_new = option.key not in ("dismiss", "keep")
    written = written or [x.text.strip() for x in option.change.patches if x.text and is_new]
    written += (each.line for each in option.change.declarations)
    return ReadyFix(option.title.render(language), does, tuple(written), tuple(edits))


def _file_of(book: Book, span: Span) -> str:
    return str(Path(book.folder, span.file))
