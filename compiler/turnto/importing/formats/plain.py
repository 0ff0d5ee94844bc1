"""Plain text: a block for each line."""

import re
from pathlib import Path

from turnto.files.text import LINE_END, decode, tidy
from turnto.importing.manuscript import Block, Manuscript, Run, refusal
from turnto.limits import LARGEST_MANUSCRIPT_TEXT, MOST_MANUSCRIPT_LINES

_EMPHASIS = re.compile(
    r"""(?<![^\s(\["'“„«‘—–])(\*{1,3}|_{1,2})(?=[\w"“„«‘])([^*_]{1,400})(?<=[^\s(])\1"""
    r"""(?![^\s.,;:!?…)\]"'”“»’—–])"""
)
"""Around whole words, so that `2*3*4`, `* * *`, `____` and a footnote's star are left alone."""
_LEAST_CENTRING = 12
"""Spaces: more than a paragraph's indent."""
_WIDEST_PAGE = 100


def read_plain(data: bytes, path: Path) -> Manuscript:
    lines = lines_of(data, path)
    width = _width_of(lines)
    blocks = []
    after_gap = after_form_feed = False
    for number, line in enumerate(lines, 1):
        for index, piece in enumerate(line.split("\f")):
            after_form_feed |= index > 0
            if text := tidy(piece).replace("\v", " ").rstrip():
                block = Block(_runs_of(text), number, centred=_is_centred(text, width))
                block.after_gap, block.after_form_feed = after_gap, after_form_feed
                blocks.append(block)
                after_gap = after_form_feed = False
        after_gap |= "\f" not in line and not (blocks and blocks[-1].line == number)
    return Manuscript(blocks, may_be_wrapped=True)


def lines_of(data: bytes, path: Path) -> list[str]:
    """Not yet tidied."""
    if len(data) <= LARGEST_MANUSCRIPT_TEXT:
        lines = LINE_END.sub("\n", decode(data, path)).split("\n", MOST_MANUSCRIPT_LINES)
        if len(lines) + data.count(b"\f") <= MOST_MANUSCRIPT_LINES:
            return lines
    raise refusal("too-long", path)


def _runs_of(text: str) -> list[Run]:
    runs, done = [], 0
    if "*" in text or "_" in text:
        for found in _EMPHASIS.finditer(text):
            marks = len(found[1])
            runs += [Run(text[done : found.start()]), Run(found[2], marks != 2, marks > 1)]
            done = found.end()
    return [run for run in (*runs, Run(text[done:])) if run.text]


def _width_of(lines: list[str]) -> int:
    lengths = sorted(length for line in lines if (length := len(line.rstrip())) > 20)
    return min(lengths[len(lengths) * 9 // 10], _WIDEST_PAGE) if lengths else _WIDEST_PAGE


def _is_centred(text: str, width: int) -> bool:
    """Typists centre by eye, so it is enough to be well clear of both margins."""
    if not text[0].isspace():
        return False
    shown = text.expandtabs()
    left = len(shown) - len(shown.lstrip())
    right = max(width, 60) - len(shown)
    return left >= _LEAST_CENTRING and right >= left / 3
