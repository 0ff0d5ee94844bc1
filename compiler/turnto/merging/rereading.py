"""After a revision's words have landed, brings the commands into line with them."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from turnto.diagnostics import Span
from turnto.merging.mending import Mend, bared, command_mends, ending_mends, story_lines
from turnto.merging.plan import Change, tag
from turnto.merging.reloading import REMOVED, Reloader, Texts
from turnto.messages import Message
from turnto.model.book import Book
from turnto.recognition.book import proposals_of
from turnto.recognition.dismissals import printed_words
from turnto.recognition.proposals import Patch, Proposal
from turnto.syntax import ast


class Reread(NamedTuple):
    texts: dict[str, str]
    changes: list[Change]
    matters: list[Change]
    faulty: set[str | None]
    """The paragraphs that have gained an error."""


class Rereader:
    def __init__(self, book: Book, language: str) -> None:
        self._book, self._language, self._reloader = book, language, Reloader(book)

    def reread(self, texts: Texts, only: Collection[str | None] = ()) -> Reread:
        """`texts` have the new words, and the commands as they were. `only` names paragraphs."""
        reloader, old, language = self._reloader, self._book.paragraphs, self._book.language
        merged = reloader.load(texts)
        changed = {
            key: each
            for key, each in merged.paragraphs.items()
            if key in old and story_lines(each) != story_lines(old[key])
            if each.name.full in only or not only
        }
        coded = [key for key, each in changed.items() if bared(each, language)]
        mends = {key: [*ending_mends(old[key], each, language)] for key, each in changed.items()}
        before, after = (self._readings(x, coded) for x in ({}, self._written(merged, mends)))
        for key, each in changed.items():
            readings = (before[key], after[key]) if key in coded else (old[key], each)
            mends[key][:0] = command_mends(old[key], each, *readings)
        known = reloader.errors({})
        faulty = reloader.errors(self._written(merged, mends)) - known
        for key in (key for key, each in changed.items() if each.name.full in faulty):
            mends[key] = [each._replace(patch=None) for each in mends[key]]
        told = [(each, self._change(merged, key, each)) for key in mends for each in mends[key]]
        changes = [change for mend, change in told if mend.patch or not mend.is_urgent]
        matters = [change for mend, change in told if mend.is_urgent and not mend.patch]
        return Reread(self._written(merged, mends), changes, matters, {*faulty})

    def new_mechanics(
        self, texts: Texts, enforces: bool
    ) -> tuple[Texts, list[Change], list[Proposal]]:
        """The text, the commands that it has gained, and what is left. Only new words are read."""
        reloader = self._reloader

        def identity(each: Proposal) -> tuple[object, ...]:
            heading = each.span.chunk.lines[0]
            return heading, each.kind, printed_words(each.span), each.doubt is None

        known = {*map(identity, proposals_of(reloader.load({}), reloader.cache))}
        old = {"\n".join(each.lines) for file in self._book.files for each in file.layout.chunks}

        def is_new(each: Proposal) -> bool:
            return identity(each) not in known and "\n".join(each.span.chunk.lines) not in old

        merged = reloader.load(texts)
        book = reloader.load(texts := reloader.enforced(texts, is_new) if enforces else texts)
        left = [*filter(is_new, proposals_of(book, reloader.cache))]
        return texts, [*self._gains(merged, book)], left

    def _gains(self, before: Book, after: Book) -> Iterator[Change]:
        told = Message("revising.enforced").render(self._language)
        for key, each in after.paragraphs.items():
            old, new = story_lines(before.paragraphs.get(key, each)), story_lines(each)
            if old != new:
                gone = " ¶ ".join(line for line in old if line not in new)
                come = " ¶ ".join(line for line in new if line not in old)
                place = each.span.file, before.line(before.paragraphs[key].span), each.name.full
                yield Change(_id_of(key, each.span), "command", *place, gone, come, message=told)

    def _readings(self, texts: Texts, keys: Collection[str]) -> Mapping[str, ast.Paragraph]:
        """Those paragraphs with the commands that an import would give them."""
        if not keys:
            return {}
        reloader = self._reloader
        book = reloader.load(texts)
        patches = {
            x.span.chunk: bared(x, book.language) for x in map(book.paragraphs.__getitem__, keys)
        }
        headings = {each.lines[0] for each in patches}
        bare = reloader.patched(book, patches)
        read = reloader.enforced(bare, lambda each: each.span.chunk.lines[0] in headings)
        return reloader.load(read).paragraphs

    def _written(self, merged: Book, mends: Mapping[str, list[Mend]]) -> dict[str, str]:
        patches = defaultdict(list)
        for key, mend in ((key, each) for key, own in mends.items() for each in own):
            line, language = mend.span.source_line, self._book.language
            doubt = f"{tag(_id_of(key, mend.span))} {mend.doubt.render(language)}"
            note = Message("importing.settle", doubt=doubt).render(language)
            indent = line[: len(line) - len(line.lstrip())]
            above = Patch(mend.span.row, 0, 0, f"{indent}// {note}\n")
            patches[mend.span.chunk].append(mend.patch or above)
        return self._reloader.patched(merged, patches)

    def _change(self, merged: Book, key: str, mend: Mend) -> Change:
        span, name = mend.span, merged.paragraphs[key].name.full
        place = span.file, merged.line(span), name
        if mend.patch:
            old = span.source_line[mend.patch.start : mend.patch.end]
            new = mend.patch.text.strip(f"\n{REMOVED}")
            told = Message("revising.command").render(self._language)
            return Change(_id_of(key, mend.span), "command", *place, old, new, message=told)
        doubt = mend.doubt.render(self._language)
        if mend.is_urgent:
            return Change(
                _id_of(key, mend.span), "number", *place, "", "", span.text, message=doubt
            )
        return Change(_id_of(key, mend.span), "comment", *place, span.text, doubt, author="Turnto")


def _id_of(key: str, span: Span) -> str:
    return hashlib.sha256(f"{key} {span.column} {span.text}".encode()).hexdigest()[:6]
