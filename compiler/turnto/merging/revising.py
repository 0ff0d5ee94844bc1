"""Merges a revised manuscript into the book that was imported from it."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from turnto.errors import FileError
from turnto.files.guard import Folder
from turnto.importing.convert import book_name, convert
from turnto.importing.enforcement import listed
from turnto.importing.kept import Kept, kept_path, read_kept
from turnto.importing.saving import place_pictures
from turnto.merging.manuscripts import Versions, as_printed
from turnto.merging.outcome import Outcome, digest_of, outcome_of
from turnto.merging.plan import Change
from turnto.merging.planning import plan_merge
from turnto.merging.printed import printed
from turnto.merging.rereading import Reread, Rereader
from turnto.messages import Message
from turnto.model.book import Book
from turnto.names import is_number
from turnto.syntax.lines import quoted

_LEAST_SHARED = 0.25


class Revising:
    def __init__(self, book: Book, file: Path, sent: Path | None, language: str) -> None:
        self._book, self._language = book, language
        self._revised = revised = convert(file)
        found = _kept_for(book, revised.as_read)
        self._kept = found[1] if found else None
        self._earlier = convert(sent).as_read if sent else self._kept_text()
        numbered = sum(is_number(each.name.local) for each in book.paragraphs.values())
        if not (self._earlier or self._kept or 2 * numbered > len(book.paragraphs)):
            raise FileError(Message("merging.untraced", path=file))
        self._path = found[0] if found else kept_path(Path(book.folder), f"{book_name(file)}.turn")
        self._folder = self._path.parent.parent
        Folder(self._folder).resolve("pictures")
        place_pictures(revised, self._folder)
        now, earlier = printed(book), as_printed(self._earlier) if self._earlier else None
        self._versions = Versions(now, earlier, revised)
        # A manuscript with no title is given its file's name, which is no correction.
        has_title = revised.say("importing.code-title", title=quoted(book_name(file)))
        parts = self._versions.parts(with_title=has_title not in revised.lines)
        try:
            self._plan = plan_merge(book, *parts, file, language, now, is_blind=earlier is None)
        except FileError:
            raise FileError(Message("merging.other-book", path=file, title=book.title)) from None

    def _kept_text(self) -> str:
        """The text before the last merge counts while that merge is unfinished, or is undone."""
        if not (kept := self._kept):
            return ""
        is_resumed = kept.text == self._revised.as_read and not kept.is_settled
        return (
            kept.earlier if is_resumed or kept.book_before == digest_of(self._book) else kept.text
        )

    def outcome(self, take: Collection[str], keep: Collection[str]) -> Outcome:
        """Links and amounts land unasked, wherever the paragraph's commands can follow them."""
        rereader, unasked = Rereader(self._book, self._language), [*self._routine(take, keep)]
        while True:
            outcome = outcome_of(self._plan, [*take, *(each.id for each in unasked)], keep)
            reread = rereader.reread(outcome.texts)
            if (sound := [each for each in unasked if _is_sound(each, reread)]) == unasked:
                break
            unasked = sound
        outcome.texts, outcome.alarms = reread.texts, reread.matters
        landed = [replace(x, message=None) if x in unasked else x for x in outcome.changes]
        outcome.changes = reread.changes
        if faulty := sorted(filter(None, reread.faulty)):
            told = Message("revising.errors", names=", ".join(faulty))
            outcome.remarks.append(told.render(self._language))
        self._read_new_mechanics(rereader, outcome)
        # A command is listed after its paragraph's words, at their place before the merge.
        lines = {each.paragraph: each.line for each in sorted(landed, key=lambda x: x.line)}
        landed += (replace(x, line=lines.get(x.paragraph, x.line)) for x in outcome.changes)
        outcome.changes = sorted(landed, key=lambda each: (each.file, each.line))
        outcome.remarks[:0] = (each.render(self._language) for each in self._remarks())
        outcome.files, outcome.lacks_sent = dict(self._files(outcome)), not self._earlier
        return outcome

    def _routine(self, take: Collection[str], keep: Collection[str]) -> Iterator[Change]:
        """A link to a new paragraph waits for that paragraph."""
        taken, _, _ = self._plan.answers(take, keep)
        waiting = [each for each in self._plan.matters if each not in taken]
        absent = {each.returned.partition(" ¶")[0] for each in waiting if each.kind == "added"}
        for each in waiting if self._earlier else ():
            is_routine = each.kind in ("link", "number") and {each.id, each.kind}.isdisjoint(keep)
            new = {*re.findall("[0-9]+", each.returned)} - {*re.findall("[0-9]+", each.sent)}
            if is_routine and each.can_take and absent.isdisjoint(new):
                yield each

    def _read_new_mechanics(self, rereader: Rereader, outcome: Outcome) -> None:
        enforces = bool(self._book.review_levels or (self._kept and self._kept.has_rules))
        if outcome.texts and (enforces or self._book.rules.files):
            outcome.texts, gains, left = rereader.new_mechanics(outcome.texts, enforces)
            outcome.changes += gains
            kinds = listed(Counter(each.kind for each in left), self._language)
            told = Message("revising.unenforced", kinds=kinds).render(self._language)
            outcome.remarks += [told] * bool(left)

    def _remarks(self) -> Iterator[Message]:
        if not self._earlier:
            yield Message("revising.no-kept-text")
        if count := self._versions.renumbered:
            yield Message("revising.renumbered", count=count)
        if not self._revised.is_manuscript:
            yield Message("revising.twine")

    def _files(self, outcome: Outcome) -> Iterable[tuple[Path, bytes]]:
        """The pictures that the new text shows or offers, and the text for the next revision."""
        for name, data in self._revised.pictures.items():
            is_used = any(f"]({name})" in each for each in outcome.texts.values())
            if is_used and not os.path.lexists(self._folder / name):
                yield self._folder / name, data
        old, text = self._kept or Kept("", has_rules=False), self._revised.as_read
        before = digest_of(self._book) if outcome.texts else ""
        before = old.book_before if text == old.text else before
        if text != old.text or text != self._earlier:
            kept = Kept(text, old.has_rules, self._earlier, before, not outcome.matters)
            yield self._path, kept.encoded()


def _is_sound(change: Change, reread: Reread) -> bool:
    """It brings no error, and if it is of an amount, then some command has followed it."""
    own = [x.kind for x in (*reread.changes, *reread.matters) if x.paragraph == change.paragraph]
    is_followed = change.kind == "link" or {*own} == {"command"}
    return is_followed and "number" not in own and change.paragraph not in reread.faulty


def _kept_for(book: Book, revised: str) -> tuple[Path, Kept] | None:
    """A book may have been made of several manuscripts."""

    def phrases(text: str) -> set[tuple[str, str]]:
        return set(pairwise(re.findall(r"[^\W\d]+", text)))

    def shared(path: Path) -> float:
        others = phrases(found[path].text)
        return len(own & others) / max(min(len(own), len(others)), 1)

    folders = [Path(book.folder), *(each.path for each in book.volumes if each.path)]
    found, own = (
        {path: x for each in folders for path, x in read_kept(each).items()},
        phrases(revised),
    )
    best = max(found, key=shared, default=None)
    return (best, found[best]) if best and shared(best) >= _LEAST_SHARED else None
