"""Joins the lines that a margin, a page or a table broke apart."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from turnto.importing.manuscript import Block, Manuscript, Run
from turnto.importing.output import Origin
from turnto.importing.structure.cues import AWAITED, DANGLING
from turnto.importing.structure.words import DASH

_WIDEST_MARGIN = 135
_LONGEST_CELL = 60
_CLOSED = re.compile(r"[.!?…:;][\"'”’»)\]]*$")
_ITEM = re.compile(rf"(?:{DASH}{{1,2}}|[•*·▪●○]|\(?(?:[0-9]{{1,2}}|[a-zа-я])[.)])\s+\D")
_ORPHANED_LINK = re.compile(rf"(?:{DASH}{{1,2}}\s*[0-9]+|\([0-9]+\))(?:[.,;]|$)")
_BROKEN_WORD = re.compile(r"(\w+)[-‐\u00ad]$")
_HYPHENED = re.compile(r"(?:кое|по|из|во|в)-.*|.*-(?:то|либо|нибудь|ка|таки|за|под)")
_Key = TypeVar("_Key")


@dataclass(eq=False)
class Passage:
    """What will be one line of the book's source."""

    first: Block
    runs: list[Run] = field(default_factory=list)
    pieces: list[tuple[int, Block, int]] = field(default_factory=list)
    """Where each block begins in the text, and from where in the block."""
    length: int = 0

    @cached_property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    def add(self, block: Block, start: int = 0, separator: str = "") -> None:
        """Without the space at its ends."""
        start = len(block.text) - len(block.text[start:].lstrip())
        runs = list(slice_runs(block.runs, start, len(block.text.rstrip())))
        if separator and self.runs and runs:
            last, following = self.runs[-1], runs[0]
            runs_on = last.anchor == following.anchor and block.cell == self.pieces[-1][1].cell
            anchor = last.anchor if runs_on else None
            self.runs.append(Run(separator, anchor=anchor))
            self.length += len(separator)
        self.pieces.append((self.length, block, start))
        self.runs += runs
        self.length += sum(len(run.text) for run in runs)

    def stretches(self, key: Callable[[Run], _Key]) -> Iterator[tuple[_Key, int, str]]:
        """Neighbouring runs that are alike: what they share, where they start, and their text."""
        start = 0
        for shared, runs in groupby(self.runs, key):
            yield shared, start, (text := "".join(run.text for run in runs))
            start += len(text)

    def drop_last_letter(self) -> None:
        self.runs[-1] = self.runs[-1]._replace(text=self.runs[-1].text[:-1])
        self.length -= 1

    def is_joined_at(self, start: int) -> bool:
        return self._piece_at(start)[0] == start

    def origin(self, start: int = 0, end: int = 0) -> Origin:
        offset, block, skipped = self._piece_at(start)
        column = start - offset + skipped
        length = max(min(end - start, len(block.text) - column), 0)
        return Origin(block.line, block.text, column + 1, length)

    def _piece_at(self, start: int) -> tuple[int, Block, int]:
        return self.pieces[bisect_right(self.pieces, start, key=itemgetter(0)) - 1]


def slice_runs(runs: Iterable[Run], start: int, end: int) -> Iterator[Run]:
    offset = 0
    for run in runs:
        if text := run.text[max(start - offset, 0) : max(end - offset, 0)]:
            yield run if text == run.text else run._replace(text=text)
        offset += len(run.text)


class LineJoiner:
    def __init__(self, manuscript: Manuscript, breaks: set[int]) -> None:
        """`breaks` are the blocks that a page number or a running head comes before."""
        self._blocks = manuscript.blocks
        self._is_plain = manuscript.may_be_wrapped
        self._breaks = {self._blocks[each] for each in breaks if each < len(self._blocks)}
        self._margin = _margin_of(self._blocks)
        # Some files have an empty line after every line.
        prose = [each for each in self._blocks if each.text.lstrip()[:1].islower()]
        self._gaps_part = sum(each.after_gap for each in prose) <= len(prose) / 2

    def passages(self, blocks: Iterable[tuple[Block, int]]) -> list[Passage]:
        """Each block comes with where its text begins. A picture waits for the sentence to end."""
        found: list[Passage] = []
        last: Passage | None = None
        for block, start in blocks:
            is_text = bool(block.runs) and not block.is_comment and not block.is_aside
            separator = self._separator(last, block) if last and is_text and not start else None
            if last and separator is not None:
                last.add(block, separator=separator)
                continue
            found.append(Passage(block))
            found[-1].add(block, start)
            last = found[-1] if is_text else last
        return found

    def _separator(self, passage: Passage, block: Block) -> str | None:
        previous = passage.pieces[-1][1]
        end, text = previous.text.rstrip(), block.text.strip()
        if previous.heading or block.heading or previous.row != block.row:
            return None
        if block.row is not None:
            return " | " if max(len(end), len(text)) <= _LONGEST_CELL or text.isdigit() else None
        if "\t" in text and "\t" in end.lstrip():
            return None  # Rows of a table may be as long as the margin allows.
        is_open = not _CLOSED.search(end[-6:])
        if AWAITED.match(text) and DANGLING.search(end[-50:]):
            return "" if end.endswith("(") else " "
        if _ORPHANED_LINK.match(text) and (is_open or end[-1] == "?" or text[0] == "("):
            return " "
        is_cut = block in self._breaks or block.after_form_feed
        is_full = 0 < self._margin * 0.88 < len(end) + 1 + len(text.split(maxsplit=1)[0])
        is_parted = (block.after_gap and self._gaps_part) or not (self._is_plain or self._margin)
        if is_open and text[0].islower() and not _ITEM.match(text):
            is_mid_sentence = end[-1] not in "0123456789)" or end.strip().isdigit()
            is_mid_sentence = is_mid_sentence and not is_parted
            is_joined = is_cut or is_full or is_mid_sentence
            return self._within_sentence(passage, text) if is_joined else None
        if is_cut and is_open and (end[-1].islower() or end[-1] == ",") and not _ITEM.match(text):
            return " " if is_full or not self._margin else None
        if not is_full or (is_parted and not (is_cut and is_open)) or block.centred:
            return None
        if not is_open and len(text) < self._margin / 2 and not _CLOSED.search(text[-6:]):
            return None  # A label, such as begins a table.
        is_indented = _indent(block) > _indent(previous) and len(passage.pieces) > 1
        is_indented |= _indent(block) >= max(_indent(previous), self._indent + 1)
        is_item = _ITEM.match(text) and not (is_open and end[-1].isalpha())
        return None if is_indented or is_item or (block.after_gap and not is_open) else " "

    def _within_sentence(self, passage: Passage, text: str) -> str:
        """A word that the margin broke loses its hyphen, if it is known to have none."""
        last = passage.runs[-1].text[-40:]
        if not (broken := _BROKEN_WORD.search(last)):
            return " "
        head, tail = broken[1].lower(), re.split(r"\W", text, maxsplit=1)[0]
        is_russian = "а" <= head[-1] <= "я" and not _HYPHENED.fullmatch(f"{head}-{tail}")
        is_whole = head + tail in self._words or (
            is_russian and f"{head}-{tail}" not in self._words
        )
        if is_whole or last.endswith("\u00ad"):
            passage.drop_last_letter()
        return ""

    @cached_property
    def _words(self) -> set[str]:
        return {
            word for each in self._blocks for word in re.findall(r"\w[-\w]*", each.text.lower())
        }

    @cached_property
    def _indent(self) -> int:
        """That of a line in the middle of a sentence."""
        indents = sorted(_indent(each) for each in self._blocks if each.text.lstrip()[:1].islower())
        return indents[len(indents) // 2] if indents else 0


def _indent(block: Block) -> int:
    return len(block.text[: len(block.text) - len(block.text.lstrip())].expandtabs(4))


def _margin_of(blocks: list[Block]) -> int:
    """The width at which the text was wrapped, or 0 if it was not."""
    lines = [text for each in blocks if len(text := each.text.rstrip()) > 20 and each.row is None]
    cut = sorted(len(each) for each in lines if each[-1].isalpha() or each[-1] in ",-")
    lengths = sorted(map(len, lines))
    if not cut or len(cut) < len(lines) / 5:
        return 0
    margin = lengths[len(lengths) * 9 // 10]
    return margin if margin <= _WIDEST_MARGIN and cut[len(cut) // 2] >= 0.75 * margin else 0
