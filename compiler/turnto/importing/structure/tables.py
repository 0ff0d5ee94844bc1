"""Which lines make a table for the reader. One that only lays out the page stays prose."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from turnto.importing.manuscript import MOST_COLUMNS, Block, Cell, Grid, Manuscript, Run
from turnto.importing.structure.passages import Passage, slice_runs
from turnto.importing.structure.sections import Outline

_LONGEST_CELL = 300
_LONGEST_IN_PIECES = 120
"""Of a cell that has several paragraphs, no row beside its own, or only tabs to mark it."""
_BULLET = re.compile(r"[^\w?]|\(?\w{1,2}[.)]")


class Piece(NamedTuple):
    """A stretch of a passage that stands in one cell."""

    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def runs(self) -> list[Run]:
        return list(slice_runs(self.passage.runs, self.start, self.end))


Row = list[list[Piece]]


class Table(NamedTuple):
    passages: list[Passage]
    rows: list[Row]
    """All of one width. A merged cell's words are in the first of the cells that it takes."""
    heads: int
    """How many of the rows are its header."""


class Tables:
    def __init__(self, manuscript: Manuscript, outline: Outline) -> None:
        self._layouts = _layouts(manuscript.blocks, {each.heading for each in outline.sections})

    def among(self, passages: list[Passage]) -> Iterator[Passage | Table]:
        """A table's notes and comments follow it."""
        for grid, group in groupby(_with_grids(passages, self._layouts), lambda each: each[1]):
            own = [passage for passage, _ in group]
            if grid is None:
                yield from _among_tabbed(own)
                continue
            lines = [each for each in own if _is_text(each.first)]
            if table := _table(lines, [each for line in lines for each in _in_cells(line)], grid):
                yield table
            yield from (each for each in own if not (table and _is_text(each.first)))


def _is_text(block: Block) -> bool:
    return bool(block.runs) and not block.is_comment and not block.is_aside


def _layouts(blocks: list[Block], headings: set[Block | None]) -> set[Grid]:
    """Those that hold a heading, a picture or another table."""
    cells = [(each, each.cell.grid) for each in blocks if each.cell]
    found = {grid for block, grid in cells if block.picture or block in headings}
    seen: set[Grid] = set()
    for grid, _ in groupby(grid for _, grid in cells):
        (found if grid in seen else seen).add(grid)
    return found


def _with_grids(
    passages: list[Passage], layouts: set[Grid]
) -> Iterator[tuple[Passage, Grid | None]]:
    grid = None
    for passage in passages:
        if cell := passage.first.cell:
            grid = None if cell.grid in layouts else cell.grid
        elif not passage.first.is_comment and not passage.first.is_aside:
            grid = None
        yield passage, grid


def _in_cells(passage: Passage) -> Iterator[tuple[Cell, Piece]]:
    for start, block, skipped in passage.pieces:
        if block.cell:
            yield block.cell, Piece(passage, start, start + len(block.text.rstrip()) - skipped)


def _among_tabbed(passages: list[Passage]) -> Iterator[Passage | Table]:
    """Lines that have as many tabs between their words. A header may lack its first cell."""
    for has_tabs, group in groupby(passages, _has_tabs):
        lines = list(group)
        table = _tabbed(lines, "\t") or _tabbed(lines, "\t+") if has_tabs and lines[1:] else None
        yield from [table] if table else lines


def _has_tabs(passage: Passage) -> bool:
    first, tab, _ = passage.text.partition("\t")
    return bool(tab) and _is_text(passage.first) and not _BULLET.fullmatch(first.strip())


def _tabbed(lines: list[Passage], tabs: str) -> Table | None:
    rows = [list(_split(each, tabs)) for each in lines]
    if lines[0].first.text.startswith("\t") and len(rows[0]) == len(rows[1]) - 1:
        rows[0].insert(0, Piece(lines[0], 0, 0))
    longest = max(len(each.text) for row in rows for each in row)
    if len({len(row) for row in rows}) > 1 or longest > _LONGEST_IN_PIECES:
        return None
    grid = Grid()
    cells = [(Cell(grid, y, x), each) for y, row in enumerate(rows) for x, each in enumerate(row)]
    return _table(lines, [(cell, piece) for cell, piece in cells if piece.text], grid)


def _split(passage: Passage, tabs: str) -> Iterator[Piece]:
    start = 0
    for index, part in enumerate(re.split(f"({tabs})", passage.text)):
        if index % 2 == 0:
            first = start + len(part) - len(part.lstrip())
            yield Piece(passage, first, first + len(part.strip()))
        start += len(part)


def _table(lines: list[Passage], pieces: list[tuple[Cell, Piece]], grid: Grid) -> Table | None:
    """Without its empty rows and columns. None if its cells hold prose that was set in columns."""
    cells: dict[tuple[int, int], list[Piece]] = defaultdict(list)
    for cell, piece in pieces:
        cells[cell.row, cell.column].append(piece)
    numbers, columns = sorted({row for row, _ in cells}), sorted({column for _, column in cells})
    if not 1 < len(columns) <= MOST_COLUMNS:
        return None
    for own in () if grid.heads and numbers[1:] else cells.values():
        longest = _LONGEST_IN_PIECES if own[1:] or not numbers[1:] else _LONGEST_CELL
        if sum(len(each.text) for each in own) > longest:
            return None
    rows = [[cells[row, column] for column in columns] for row in numbers]
    heads = next((at for at, row in enumerate(numbers) if row not in grid.heads), 0)
    return Table(lines, rows, heads or int(len(rows) > 1 and _looks_like_head(rows)))


def _looks_like_head(rows: list[Row]) -> bool:
    """The first row alone is bold, or it has only words, above a column of numbers."""
    if _is_bold(rows[0]) and not _is_bold(rows[1]):
        return True
    first, *others = ([_has_digit(cell) for cell in row] for row in rows)
    columns = zip(rows[0], *others, strict=True)
    return not any(first) and any(name and all(below) for name, *below in columns)


def _is_bold(row: Row) -> bool:
    runs = (run for cell in row for piece in cell for run in piece.runs)
    return all(run.strong for run in runs if run.text.strip())


def _has_digit(cell: list[Piece]) -> bool:
    return any(letter.isdigit() for piece in cell for letter in piece.text)
