"""Patched cells as source text, which is read again to be sure that it says just what was meant."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from turnto.diagnostics import Chunk
from turnto.merging.cells import Cell, Cells

_RISKY = frozenset('[]()!?|"«»“”=/>→-‐‑–—−')
"""What is markup only in some places, and so is escaped only where it has to be."""
_MOST_SPARED = 40


class Patch(NamedTuple):
    start: int
    end: int
    cells: tuple[Cell, ...] = ()


class Note(NamedTuple):
    """A comment, for above the line that has that offset."""

    at: float
    words: str


def rewritten(source: Cells, patches: Iterable[Patch]) -> list[list[Cell]] | None:
    """Its lines. None if patches overlap, or no way of typing them leaves the markup as it is."""
    cells = _patched(source, sorted(patches, key=lambda each: each[:2]))
    if cells is None:
        return None
    cells = _restyled([each for line in _without_emptied(_lines(_spaced(cells))) for each in line])
    if not _reads_back(source, cells):
        risky = [at for at, x in enumerate(cells) if x.is_touched and _is_risky(x)]
        plain = cells.copy()
        for at in risky:
            cells[at] = cells[at]._replace(source=f"\\{cells[at].sign}")
        if not _reads_back(source, cells):
            return None
        for at in reversed(risky[:_MOST_SPARED]):
            trial = [*cells[:at], plain[at], *cells[at + 1 :]]
            cells = trial if _reads_back(source, trial) else cells
    return _lines(cells)


def with_notes(lines: list[list[Cell]], notes: Iterable[Note]) -> str:
    """A note on a heading goes below it, to stay in its paragraph."""
    waiting, written = [*notes], list[str]()
    for line in lines:
        text = _typed(line)
        if text.strip() and not text.lstrip().startswith(("//", "==", "= ")):
            indent = text[: len(text) - len(text.lstrip())]
            written += (f"{indent}// {each.words}\n" for each in waiting if each.at <= line[-1].at)
            waiting = [each for each in waiting if each.at > line[-1].at]
        written.append(text)
    end = max((at for at, each in enumerate(written, 1) if each.strip()), default=0)
    written[end:end] = (f"// {each.words}\n" for each in waiting)
    return "".join(written)


def _is_risky(cell: Cell) -> bool:
    return cell.kind == "t" and cell.source in _RISKY


def _patched(source: Cells, patches: Sequence[Patch]) -> list[Cell] | None:
    old, done = source.cells.copy(), 0
    # Two edits may share the space between them. It then goes, if either takes it away.
    spaces = {x.start: x for x in patches if x.end == x.start + 1 and old[x.start].kind == "s"}
    spaces |= {x.start: x for x in patches if x.start in spaces and not x.cells}
    patches = [x for x in patches if x.end != x.start + 1 or spaces.get(x.start, x) is x]
    for start, end, new in patches:
        if start < done:
            return None
        done = end
        if not (new and new[-1].kind == "n" and old[start - 1].kind == "n"):
            _touch(old, range(start - 1, -1, -1), may_end_line=False)
            _touch(old, range(end, len(old)), may_end_line=old[end - 1].kind != "n")
    for start, end, new in reversed(patches):
        old[start:end] = (each._replace(at=start - 0.5, is_touched=True) for each in new)
    return [each for each in old if each.kind]


def _touch(cells: list[Cell], outwards: range, may_end_line: bool) -> None:
    for at in outwards:
        if may_end_line or cells[at].kind != "n":
            cells[at] = cells[at]._replace(is_touched=True)
        if cells[at].kind not in ("", "s"):
            break


def _spaced(cells: list[Cell]) -> list[Cell]:
    """Brackets hug their words, and a change leaves no space at a line's end, nor two in a row."""

    def found(pattern: str) -> Iterator[re.Match[str]]:
        every = re.finditer(pattern, "".join(each.kind for each in cells))
        return reversed([x for x in every if any(y.is_touched for y in cells[slice(*x.span())])])

    for each in found(r"\(+(s+)"):
        start, middle, end = each.start(), each.start(1), each.end()
        cells[start:end] = cells[middle:end] + cells[start:middle]
    for each in found(r"s+(\)+)"):
        start, middle, end = each.start(), each.start(1), each.end()
        cells[start:end] = cells[middle:end] + cells[start:middle]
    for each in found(r"(?<![t)s])s+|s+(?![t(s])"):
        del cells[slice(*each.span())]
    for each in found(r"ss+"):
        # One of them may hold the backslash that joins two lines.
        spaces = cells[slice(*each.span())]
        cells[slice(*each.span())] = [max(spaces, key=lambda cell: len(cell.source))]
    return cells


def _lines(cells: list[Cell]) -> list[list[Cell]]:
    lines: list[list[Cell]] = [[]]
    for cell in cells:
        lines[-1].append(cell)
        if cell.kind == "n" and not _is_continued(lines[-1]):
            lines.append([])
    return lines[:-1]


def _is_continued(line: list[Cell]) -> bool:
    text = "".join(each.sign if each.kind in "mn" else "." for each in line).strip()
    return text.endswith("\\") and not text.startswith("//")


def _without_emptied(lines: list[list[Cell]]) -> Iterator[list[Cell]]:
    """A line that stood between two blank ones takes one of them with it."""
    is_after_blank = is_spare = False
    for line in lines:
        is_blank = all(each.kind in "mn" and not each.sign.strip("| \t\n") for each in line)
        if is_blank and any(each.is_touched for each in line):
            is_spare = is_after_blank
            continue
        if not (is_blank and is_spare and line is not lines[-1]):
            yield line
        is_after_blank, is_spare = is_blank, False


def _restyled(cells: list[Cell]) -> list[Cell]:
    """Stars stand only at the edges of words, so marks and spaces give way to their neighbours."""
    styled = [at for at, each in enumerate(cells) if each.style]
    for at in (each for each in styled if cells[each].kind == "t"):
        for other in (cells[at - 1], cells[at + 1]):
            if other.sign.isalnum() and other.kind == "t" and not cells[at].sign.isalnum():
                cells[at] = cells[at]._replace(style=cells[at].style & other.style)
    spaces = [each for each in styled if cells[each].kind == "s"]
    for at in (*spaces, *reversed(spaces)):
        style = cells[at - 1].style & cells[at].style & cells[at + 1].style
        cells[at] = cells[at]._replace(style=style)
    return cells


def _typed(cells: Iterable[Cell]) -> str:
    pieces, last = [], 0
    for style, alike in groupby(cells, lambda each: each.style):
        pieces += ["*" * (style ^ last), *(each.source for each in alike)]
        last = style
    return "".join(pieces)


def _reads_back(source: Cells, cells: list[Cell]) -> bool:
    if not cells:
        return True
    chunk = Chunk(source.chunk.file, _typed(cells).split("\n")[:-1], source.chunk.home)
    again = Cells(chunk, source.commands)
    is_whole = again.faults <= source.faults and again.worded >= _worded(source, cells)
    return is_whole and _meaning(again.cells) == _meaning(cells)


def _worded(source: Cells, cells: list[Cell]) -> int:
    """Less those whose markup was taken away with their words."""
    left = {each.at for each in cells}
    starts = (*source.brackets, *(source.extent(each)[each.column - 1] for each in source.lines))
    return source.worded - sum(x not in left and source.cells[x].kind in ("(", "m") for x in starts)


def _meaning(cells: list[Cell]) -> list[tuple[str, int | None]]:
    """Each sign, with its style unless it is markup."""
    return [
        (each.sign, each.style if each.kind in "ts" else None)
        for each in cells
        if each.kind and (each.kind in "ts" or not each.sign.isspace())
    ]
