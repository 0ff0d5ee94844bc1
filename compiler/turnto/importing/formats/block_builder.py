"""Gathers marked-up text into blocks, for the formats that have anchors and hyperlinks."""

import re
from collections import defaultdict
from typing import NamedTuple
from urllib.parse import unquote

from turnto.files.text import tidy
from turnto.importing.formats.typography import flattened, merged, raised
from turnto.importing.manuscript import Block, Cell, Loss, Manuscript, Picture, Run
from turnto.messages import Message

NUMBER_ALONE = re.compile(r"\W{0,4}([0-9]{1,7})\W{0,4}")
_NUMBERED = re.compile(r"\D{0,12}([0-9]{1,7})\b")
_NAMES_A_NUMBER = re.compile(r"(?:p|par|para|paragraph|s|§)?[-_]?([0-9]{1,7})")
_SPACE = re.compile(r" [ \t\n\v]+|[\t\n\v][ \t\n\v]*")
_LONGEST_ADDRESS = 120


class BlockStyle(NamedTuple):
    """What a block owes to the place where it stands."""

    heading: int = 0
    centred: bool = False
    cell: Cell | None = None
    is_aside: bool = False
    is_comment: bool = False


class BlockBuilder:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.line = 1
        self.form = BlockStyle()
        self.after_gap = False
        self.after_form_feed = False
        self._runs: list[Run] = []
        self._anchors: list[str] = []
        self._losses: list[Loss] = []

    def write(self, run: Run) -> None:
        self._runs.append(run)

    def mark(self, anchor: str | None) -> None:
        """It goes to this line, or if that stays empty, to the next."""
        if anchor:
            self._anchors.append(anchor_name(anchor))

    def anchor_of(self, address: str, own_name: str = "") -> str | None:
        """An address outside the file is a loss."""
        file, _, fragment = address.strip().partition("#")
        if unquote(file).removeprefix("./") in ("", own_name):
            name = anchor_name(fragment)
            return None if name in ("", "top") else name
        self.lose("address", address=unquote(address))
        return None

    def end_line(self) -> None:
        if any(run.text.strip() for run in self._runs) and (runs := _spaced(self._runs)):
            self._add(Block(runs, self.line, **self.form._asdict()))
        self._runs = []

    def add_picture(self, picture: Picture, caption: str, description: str = "") -> None:
        self.end_line()
        picture = picture._replace(caption=one_line(caption), description=one_line(description))
        self._add(Block([], self.line, picture=picture, cell=self.form.cell))

    def add_comment(self, text: str) -> None:
        if text := one_line(text):
            self.blocks.append(Block([Run(text)], self.line, is_comment=True))

    def lose(self, what: str, **values: str) -> None:
        shown = {key: one_line(value)[:_LONGEST_ADDRESS] for key, value in values.items()}
        self._losses.append(Loss(self.line, Message(f"manuscripts.lost-{what}", **shown)))

    def manuscript(self, title: str, author: str) -> Manuscript:
        self.end_line()
        self._settle_anchors()
        return flattened(
            Manuscript(self.blocks, one_line(title), one_line(author), losses=self._losses)
        )

    def _add(self, block: Block) -> None:
        block.anchors = tuple(self._anchors)
        block.after_gap, block.after_form_feed = self.after_gap, self.after_form_feed
        self._anchors, self.after_gap, self.after_form_feed = [], False, False
        self.blocks.append(block)
        if "\ufffd" in block.text:
            self.lose("letters")

    def _settle_anchors(self) -> None:
        """Authors write `#45` for paragraph 45 without ever making such an anchor."""
        known = {anchor for block in self.blocks for anchor in block.anchors}
        unknown = {run.anchor for block in self.blocks for run in block.runs if run.anchor} - known
        numbered = self._by_number() if unknown else {}
        for anchor in sorted(unknown):
            named = _NAMES_A_NUMBER.fullmatch(anchor)
            if named and (target := numbered.get(int(named[1]))):
                target.anchors += (anchor,)

    def _by_number(self) -> dict[int, Block]:
        found: dict[int, list[Block]] = defaultdict(list)
        for block in self.blocks:
            match = (_NUMBERED.match if block.heading else NUMBER_ALONE.fullmatch)(block.text)
            if match and block.row is None and not block.is_aside and not block.is_comment:
                found[int(match[1])].append(block)
        best = {key: [b for b in blocks if b.heading] or blocks for key, blocks in found.items()}
        return {number: blocks[0] for number, blocks in best.items() if len(blocks) == 1}


def anchor_name(written: str) -> str:
    return one_line(unquote(written)).lower()


def note_mark(text: str) -> str:
    """Raised, since `[1]` would be read as a link to a paragraph."""
    number = NUMBER_ALONE.fullmatch(text)
    return raised(number[1]) if number else text


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def _spaced(runs: list[Run]) -> list[Run]:
    """As a browser shows them: one space between words, and none at the ends."""
    kept: list[Run] = []
    for run in merged(runs):
        text = _SPACE.sub(" ", tidy(run.text))
        if not kept:
            text = text.lstrip()
        elif kept[-1].text.endswith(" "):
            text = text.removeprefix(" ")
        if text:
            kept.append(Run(text, *run[1:]))
    while kept and kept[-1].text.isspace():
        kept.pop()
    if kept:
        kept[-1] = kept[-1]._replace(text=kept[-1].text.rstrip())
    return kept
