"""From the text as sent, as returned and as it is now, to what lands and what must be settled."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from turnto.diagnostics import Chunk, Span
from turnto.errors import FileError
from turnto.merging.alignment import Differ, Matches
from turnto.merging.cells import Cells, markup
from turnto.merging.edits import Revision, revisions
from turnto.merging.notes import comment_note, matter_note, offer_fix
from turnto.merging.parts import Part, Remark, Version, read_parts
from turnto.merging.patching import Held, Patcher, Placed
from turnto.merging.plan import Change, Kind, Plan, Step, unfit
from turnto.merging.printed import Printed, printed
from turnto.merging.rewriting import Note, Patch, rewritten, with_notes
from turnto.merging.tokens import Passage, Token, lines, phrases_of, spelt, starred
from turnto.merging.tracking import Fate, Tracker
from turnto.messages import Message
from turnto.model.book import Book
from turnto.names import is_number, paragraph_key
from turnto.syntax import ast

_Spot = tuple[Cells, float]
_FEWEST_MOVED = 4
"""Pairs of words. Fewer may be alike by chance."""


def plan_merge(
    book: Book,
    sent: list[Part],
    returned: list[Part],
    path: Path,
    language: str | None = None,
    now: Printed | None = None,
    is_blind: bool = False,
) -> Plan:
    """`path` is the returned file's. Messages are in `language`, and notes in the book's own.

    `is_blind` says that `sent` is only the book's own text, so that every difference is in doubt.
    """
    before, after = read_parts(sent), read_parts(returned)
    tracker = Tracker(before, after, now or printed(book))
    if not tracker.is_of_this_book():
        raise FileError(Message("merging.other-book", path=path, title=book.title))
    if not tracker.came_of_what_was_sent():
        raise FileError(Message("merging.other-text", path=path))
    return _Planner(book, tracker, before, after, language or book.language).plan(is_blind)


class _Planner:
    def __init__(
        self, book: Book, tracker: Tracker, sent: Version, returned: Version, language: str
    ) -> None:
        self._book, self._tracker, self._language = book, tracker, language
        self._sent, self._returned, self._now = sent, returned, tracker.now
        self._originals = {new: old for old, new in tracker.versions.items()}
        self._names = self._named()
        self._patcher = Patcher(book, self._now.tokens, self._names)
        self._differ = Differ(sent.tokens, returned.tokens, lambda each: each.text)
        self._landing: list[Step] = []
        self._held: list[Step] = []
        self._already = 0
        self._revisions: dict[Step, tuple[Passage, Revision]] = {}
        self._unmade: tuple[set[tuple[str, str]], set[tuple[str, str]]] = (set(), set())
        """The phrases that were to go, and those that were to come, of all that does not land."""
        self._new_places: dict[int, _Spot] = {}
        """Where the returned tokens go that the book does not have yet."""
        self._back: Matches = {}
        """From returned tokens to those that were sent."""

    def plan(self, is_blind: bool) -> Plan:
        sent, returned = self._sent.tokens, self._returned.tokens
        revised: list[tuple[Passage, Revision]] = []
        for new in self._returned.passages:
            if (old := self._originals.get(new)) is None:
                self._added(new)
                continue
            if old.number != new.number:
                numbers = str(old.number or ""), str(new.number or "")
                self._hold("generated", old, self._heading(old), *numbers, why="renumbered")
            matches = self._differ.matches(old.places, new.places)
            self._back |= {other: at for at, other in matches.items()}
            revised += (
                (old, x) for x in revisions(sent, returned, old.places, new.places, matches)
            )
        fates = self._tracker.fates([each for _, each in revised])
        for (old, revision), own in zip(revised, fates, strict=True):
            self._revise(old, revision, own)
        for old in (each for each in self._sent.passages if each not in self._tracker.versions):
            self._deleted(old)
        for step in unfit(self._landing):
            self._hold_back(step, "markup")
        for step in [each for each in self._landing if each.patches and is_blind]:
            self._hold_back(step, "collision", why="unknown-side")
        self._hold_back_moves()
        for step in self._held:
            offer_fix(step, self._landing, self._book.language)
        known = Counter(each.block.text for each in self._sent.remarks)
        for remark in self._returned.remarks:
            known[remark.block.text] -= 1
            if known[remark.block.text] < 0:
                self._remark(remark)
        for steps in (self._landing, self._held):
            steps.sort(key=lambda each: (each.change.file, each.change.line))
        return Plan(self._book, self._landing, self._held, self._already)

    def _named(self) -> dict[str, str]:
        """What a link to each of the returned file's numbers is written as."""
        names, book = {}, self._book
        owners = {passage: key for key, passage in self._now.paragraphs.items()}
        is_numbered = all(is_number(each.name.local) for each in book.paragraphs.values())
        for new in (each for each in self._returned.passages if each.number is not None):
            home = self._tracker.homes.get(self._originals.get(new, new))
            if home in owners:
                names[str(new.number)] = book.paragraphs[owners[home]].name.full
            elif source := self._returned.parts[new].source:
                names[str(new.number)] = source[0].removeprefix("==").split()[0]
            elif new not in self._originals:
                free = chain(
                    [str(new.number)] * is_numbered, (f"new-{x}" for x in count(new.number or 0))
                )
                used = {paragraph_key(x.name.local) for x in book.paragraphs.values()}
                names[str(new.number)] = next(x for x in free if x not in {*used, *names.values()})
        return names

    # Sentences

    def _revise(self, passage: Passage, revision: Revision, found: list[Fate]) -> None:
        placed = [each for each in found if isinstance(each, Placed)]
        if "collision" in found or ("gone" in found and self._is_front_or_back(passage)):
            self._collide(passage, revision)
            return
        landing: list[Placed] = []
        held: list[tuple[Placed, Held]] = []
        for each in placed:
            try:
                landing += [each] * bool(self._patcher.patches(each, is_forced=False)[1])
            except Held as reason:
                held.append((each, reason))
        if reasons := [reason for _, reason in held]:
            is_apart = all(each.is_apart for each in reasons)
            waiting = [each for each, _ in held] if is_apart else placed
            kind = min(reasons, key=lambda each: each.is_apart).kind
            self._hold_revision(kind, passage, revision, self._taken(waiting))
            landing *= is_apart
        if landing and (taken := self._taken(landing)):
            self._land(passage, revision, *taken)
        elif "gone" in found and (rival := self._tracker.rival(revision)):
            spot, quoted = self._spot(passage, revision.old), self._quoted(revision)
            change = self._change(passage, spot, *quoted, self._shown(rival))
            message = Message("merging.gone").render(self._language)
            self._landing.append(Step(replace(change, kind="gone", message=message), spot[0], []))
        elif not held:
            self._already += 1

    def _taken(self, edits: Sequence[Placed]) -> tuple[Cells, list[Patch]] | None:
        try:
            made = [self._patcher.patches(each, is_forced=True) for each in edits]
        except Held:
            return None
        if len({source for source, _ in made}) != 1:
            return None
        return made[0][0], [patch for _, own in made for patch in own]

    def _land(
        self, passage: Passage, revision: Revision, source: Cells, patches: list[Patch]
    ) -> None:
        spot = source, min(each.start for each in patches)
        change = self._change(passage, spot, *self._quoted(revision), nth=revision.old.start)
        # The same words may be printed twice, as the book's title is.
        twins = (
            x
            for x, (own, _) in self._revisions.items()
            if x.source is source and own is not passage
        )
        if not any(each.patches == patches for each in twins):
            self._landing.append(step := Step(change, source, patches))
            self._revisions[step] = passage, revision
        if not revision.old:
            self._new_places |= dict.fromkeys(revision.new, (source, spot[1] - 0.5))

    def _collide(self, passage: Passage, revision: Revision) -> None:
        rival = self._tracker.rival(revision)
        if self._is_front_or_back(passage) and not rival:
            self._hold_revision("generated", passage, revision, None)
            return
        taken = None if rival is None else self._taken(self._tracker.overruling(revision, rival))
        why = "" if rival else "removed"
        self._hold_revision("collision", passage, revision, taken, rival, why)

    def _hold_revision(
        self,
        kind: Kind,
        passage: Passage,
        revision: Revision,
        taken: tuple[Cells, list[Patch]] | None,
        rival: range | None = None,
        why: str = "",
    ) -> None:
        spots = filter(None, (self._patcher.spot(self._now.tokens[at]) for at in rival or ()))
        spot: _Spot = next(spots, None) or self._spot(passage, revision.old)
        patches = taken[1] if taken and taken[0] is spot[0] else []
        sent, returned = self._quoted(revision)
        now = self._shown(rival or range(0))
        self._hold(kind, passage, spot, sent, returned, now, patches, why, revision.old.start)
        for phrases, own in zip(self._unmade, self._phrases(revision), strict=True):
            phrases.update(own)

    def _hold_back(self, step: Step, kind: Kind, why: str = "") -> None:
        self._landing.remove(step)
        self._hold_revision(kind, *self._revisions[step], (step.source, step.patches), why=why)

    def _hold_back_moves(self) -> None:
        """Half of a move would lose the words, or have them twice."""
        unmade = [each.copy() for each in self._unmade]
        for step in [each for each in self._landing if each.patches]:
            old, new = self._phrases(self._revisions[step][1])
            for own, others in ((old - new, unmade[1]), (new - old, unmade[0])):
                if len(own) >= _FEWEST_MOVED and 3 * len(own & others) >= 2 * len(own):
                    self._hold_back(step, "moved")
                    break

    def _phrases(self, revision: Revision) -> list[set[tuple[str, str]]]:
        """Those that it takes away, and those that it brings."""
        old, new = (
            phrases_of(text.tokens[at] for at in own)
            for text, own in ((self._sent, revision.old), (self._returned, revision.new))
        )
        return [old - new, new - old]

    # Paragraphs and pages

    def _added(self, new: Passage) -> None:
        words = _quoted(self._returned.tokens, new.places)
        words = words if new.number is None else f"{new.number} ¶ {words}"
        if self._tracker.has_written(new.places):
            self._already += 1
            return
        earlier = self._returned.passages[: self._returned.passages.index(new)]
        homes = (self._home(self._originals.get(each, each)) for each in reversed(earlier))
        above = next((x for x in homes if isinstance(x, ast.Paragraph | ast.Page)), None)
        source = self._patcher.cells((above or self._book.sections[-1]).span.chunk)
        step = self._hold("added", new, (source, len(source.text)), "", words, why="new-part")
        step.sequel = self._written(new, source.chunk)
        step.change = replace(step.change, can_take=bool(step.sequel))
        self._unmade[1].update(phrases_of(new.own))

    def _written(self, new: Passage, above: Chunk) -> str:
        if source := self._returned.parts[new].source:
            return "".join(f"{each}\n" for each in ("", *source))
        tokens, blank = (
            self._returned.tokens,
            self._patcher.cells(Chunk(above.file, [""], above.home)),
        )
        is_page = new.number is None
        cells = markup("= " if is_page else f"== {self._names[str(new.number)]}\n")
        try:
            for nth, line in enumerate(lines(tokens, new.places[1:])):
                restyled = tokens[line.start].style * (is_page and not nth)
                cells += self._patcher.new_cells(tokens, line, restyled, above.home)
        except Held:
            return ""
        return with_notes(rewritten(blank, [Patch(1, 1, tuple(cells))]) or [], ())

    def _deleted(self, old: Passage) -> None:
        words, home = _quoted(self._sent.tokens, old.places), self._home(old)
        if home is None and old.number is not None:
            self._already += 1
            return
        source, _ = spot = self._heading(old)
        is_whole = (
            isinstance(home, ast.Page)
            or self._tracker.homes.get(old) in self._now.paragraphs.values()
        )
        patches = [Patch(0, len(source.text))] * is_whole
        kind: Kind = "deleted" if home else "generated"
        self._hold(kind, old, spot, words, "", patches=patches, why="lost-part" if home else kind)
        self._unmade[0].update(phrases_of(old.own))

    # Comments and footnotes

    def _remark(self, remark: Remark) -> None:
        block, passage = remark.block, self._originals.get(remark.passage, remark.passage)
        source, at = spot = self._spot_of_remark(remark, passage)
        if not block.is_comment:
            self._hold("other", passage, spot, "", block.text, nth=remark.line.start)
            return
        change = self._change(passage, spot, block.about, block.text)
        words = comment_note(block, self._book.language)
        # Above a story's first heading, a note belongs to the chunk before its line's.
        story = (x for file in self._book.files if file.path == change.file for x in file.lines)
        if f"// {words}" in map(str.strip, source.chunk.lines if change.paragraph else story):
            self._already += 1
        else:
            change = replace(change, kind="comment", author=block.author)
            self._landing.append(Step(change, source, [], Note(at, words)))

    def _spot_of_remark(self, remark: Remark, passage: Passage) -> _Spot:
        """Several lines of the source may be printed as one."""
        tokens, line, about = self._returned.tokens, remark.line, remark.block.about
        starts = (at for at in line if about and spelt(tokens[at : line.stop]).startswith(about))
        first = next(starts, line.start)
        for at in (*range(first, line.stop), *reversed(range(line.start, first))):
            if at in self._new_places:
                return self._new_places[at]
            there = self._tracker.from_returned.get(at)
            there = self._tracker.from_sent.get(self._back.get(at, -1), there)
            if there and (spot := self._patcher.spot(self._now.tokens[there])):
                return spot
        sent = [self._back[at] for at in line if at in self._back]
        return self._spot(passage, range(sent[0], sent[-1])) if sent else self._heading(passage)

    # What is reported, and where

    def _home(self, passage: Passage) -> ast.Node | None:
        home = self._tracker.homes.get(passage)
        return self._now.homes[home] if home else None

    def _is_front_or_back(self, passage: Passage) -> bool:
        """Such as the rules or the sheet, whose words were never the author's."""
        return passage.number is None and not isinstance(self._home(passage), ast.Page | ast.Hero)

    def _heading(self, passage: Passage) -> _Spot:
        """What has no place in the source goes to the top of its book's first story."""
        if home := self._home(passage):
            return self._patcher.cells(home.span.chunk), 0
        homes = (self._now.homes[each].span for each in self._tracker.homes.values())
        volume, _ = Counter(map(self._book.volume_at, homes)).most_common(1)[0]
        return self._patcher.cells(volume.files[0].layout.chunks[0]), 0

    def _spot(self, passage: Passage, places: range) -> _Spot:
        """Of the first of those sent tokens that the book still has, or of the nearest."""
        found, own = self._tracker.from_sent, passage.places
        for at in chain(range(places.start, own.stop), reversed(range(own.start, places.start))):
            if at in found and (spot := self._patcher.spot(self._now.tokens[found[at]])):
                return spot
        return self._heading(passage)

    def _quoted(self, revision: Revision) -> tuple[str, str]:
        old, new = revision.old, revision.new
        texts = self._sent.tokens, self._returned.tokens
        if not (spelt(texts[0][at] for at in old) or spelt(texts[1][at] for at in new)):
            old, new = (range(max(each.start - 3, 0), each.stop + 3) for each in (old, new))
        spell = starred if any(each.is_restyling for each in revision.edits) else spelt
        return _quoted(texts[0], old, spell), _quoted(texts[1], new, spell)

    def _shown(self, places: range) -> str:
        return _quoted(self._now.tokens, places)

    def _change(
        self, passage: Passage, spot: _Spot, sent: str, returned: str, now: str = "", nth: int = 0
    ) -> Change:
        source, at = spot
        row = source.text[:-1].count("\n", 0, int(at + 0.5)) + 1
        span = Span(source.chunk, row, 1, 1)
        summary = self._book.summary_at(span)
        paragraph = summary.paragraph.name.full if summary and summary.paragraph else None
        place = span.file, self._book.line(span), paragraph
        return Change(_id_of(passage, sent, returned, nth), "text", *place, sent, returned, now)

    def _hold(
        self,
        kind: Kind,
        passage: Passage,
        spot: _Spot,
        sent: str,
        returned: str,
        now: str = "",
        patches: Sequence[Patch] = (),
        why: str = "",
        nth: int = 0,
    ) -> Step:
        change = self._change(passage, spot, sent, returned, now, nth)
        message = Message(f"merging.{why or kind}")
        can_take = bool(patches) and rewritten(spot[0], patches) is not None
        change = replace(
            change, kind=kind, can_take=can_take, message=message.render(self._language)
        )
        note = Note(spot[1], matter_note(change, message, self._book.language))
        self._held.append(Step(change, spot[0], [*patches] * can_take, note))
        return self._held[-1]


def _quoted(tokens: list[Token], places: range, spell: Callable[[list[Token]], str] = spelt) -> str:
    return spell(tokens[places.start : places.stop]).replace("\n", " ¶ ")


def _id_of(passage: Passage, sent: str, returned: str, nth: int) -> str:
    """It depends on the file alone, so it is the same whenever that is merged."""
    place = max(nth - passage.places.start, 0)
    return hashlib.sha256(repr((passage.number, place, sent, returned)).encode()).hexdigest()[:6]
