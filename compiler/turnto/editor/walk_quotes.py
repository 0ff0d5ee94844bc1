"""Walks quote the book's words, and must follow when those are replaced."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from turnto.bundle.format import Bundle
from turnto.editor.draft import make_draft
from turnto.editor.search import Search, replaced
from turnto.files.text import tidy
from turnto.names import is_number
from turnto.syntax.walk import Step, parse_walk
from turnto.walks.discovery import find_walks
from turnto.walks.matching import loosely
from turnto.walks.runner import WalkResult, run_walk
from turnto.workspace.buffer import Edit
from turnto.workspace.snapshot import Snapshot

_QUOTING = ("choose", "choice", "text", "area", "sheet", "entry")


def edits_to_walks(
    snapshot: Snapshot, edits: list[Edit], search: Search, words: str, is_everywhere: bool
) -> list[Edit]:
    """The same words may be replaced in one choice and not in another, so the walks are played."""
    follower = _Follower(snapshot, edits, search, words, is_everywhere)
    return [each for path in find_walks(snapshot.home) if edits for each in follower.follow(path)]


class _Follower:
    def __init__(
        self, snapshot: Snapshot, edits: list[Edit], search: Search, words: str, is_everywhere: bool
    ) -> None:
        self.snapshot, self.edits = snapshot, edits
        self.search, self.words, self.is_everywhere = search, words, is_everywhere

    @cached_property
    def _bundles(self) -> tuple[Bundle | None, Bundle | None]:
        """Before the edits and after them."""
        return make_draft(self.snapshot).bundle, make_draft(self.snapshot.edited(self.edits)).bundle

    def follow(self, path: Path) -> list[Edit]:
        buffer = self.snapshot.buffer(path)
        steps = parse_walk(str(path), tidy(buffer.text)).steps
        quotes = {each.span.row: found for each in steps if (found := self._quote(path, each))}
        ways = {line: self._ways(quote.text) for line, quote in quotes.items()}
        chosen = {line: ways[line][0] for line in quotes}

        def edits() -> list[Edit]:
            return [
                Edit(place, chosen[line])
                for line, (place, text) in quotes.items()
                if chosen[line] != text
            ]

        is_touched = any(self._may_change(each.text) for each in quotes.values())
        old, new = self._bundles if is_touched else (None, None)
        if not old or not new:
            return edits()
        before, tried = run_walk(old, path, tidy(buffer.text)), set()
        while failure := (after := run_walk(new, path, tidy(buffer.edited(edits())))).failure:
            line = failure.span.row
            if line not in quotes or (before.failure and before.failure.span.row <= line):
                break
            tried.add((line, chosen[line]))
            others = [*ways[line], *_choice_meant(before, after), *self._widened(quotes[line].text)]
            untried = [each for each in others if (line, each) not in tried]
            chosen[line] = (untried or others)[0]
            if not untried:
                break
        return edits()

    def _quote(self, path: Path, step: Step) -> Edit | None:
        """The words that end its line."""
        if step.kind not in _QUOTING or not step.words or is_number(step.words):
            return None
        buffer, start = self.snapshot.buffer(path), step.span.length - len(step.words)
        span = step.span._replace(column=step.span.column + start, length=len(step.words))
        place = buffer.range_at(*span[1:])
        text = buffer.lines[place.line][place.start : place.end]
        return Edit(place, text) if start > 0 and tidy(text) == step.words else None

    def _ways(self, quote: str) -> list[str]:
        """How it may have to be written now, the likeliest first."""
        whole = replaced(quote, self.search, self.words)
        # A walk has no need of punctuation, and may quote only a part of what was sought.
        old, new = re.findall(r"\w+", self.search.words), re.findall(r"\w+", self.words)
        for end in (0, -1):
            while old and new and old[end] == new[end]:
                del old[end], new[end]
        core = replaced(quote, Search(" ".join(old), word_starts=True), " ".join(new))
        ways = [whole, quote, core] if self.is_everywhere else [quote, whole, core]
        return [each for each in ways if each.strip()]

    def _widened(self, quote: str) -> Iterator[str]:
        """A quote may begin or end within a word, so try the whole words of the edited lines."""
        pieces = r"\W+".join(map(re.escape, loosely(quote).split())).replace("е", "[её]")
        found = re.findall(rf"\b\w*{pieces}\w*", self._lines, re.IGNORECASE)
        for words in dict.fromkeys(found):
            yield from self._ways(" ".join(re.findall(r"\w+", words)))

    @cached_property
    def _lines(self) -> str:
        """Those that are edited, as they were."""
        places = dict.fromkeys((place.path, place.line) for place, _ in self.edits)
        return " ".join(self.snapshot.buffer(path).lines[line] for path, line in places)

    def _may_change(self, quote: str) -> bool:
        if any(self._widened(quote)):
            return True
        changed = loosely(f"{self.search.words} {self.words}").split()
        return any(
            one in other or other in one for one in loosely(quote).split() for other in changed
        )


def _choice_meant(before: WalkResult, after: WalkResult) -> Iterator[str]:
    """All the words of the choice that the walk used to take where it now stops."""
    move = "".join(before.moves[len(after.moves) :][:1])
    if is_number(move):
        for text in after.choices[int(move) - 1 :][:1]:
            yield " ".join(text.replace("\\", " ").split())
