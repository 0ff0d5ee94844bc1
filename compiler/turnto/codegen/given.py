"""The chapters' data as the routines behind `given(…)`."""

from collections.abc import Iterator

from turnto.bundle import format as bundle
from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression
from turnto.codegen.expressions import Compile, call_arguments
from turnto.codegen.rules.terms import given_routine
from turnto.model.book import Book, Chapter
from turnto.model.integer_sets import IntegerSet, listed_scores
from turnto.syntax import ast
from turnto.syntax.rules import tree


def given_routines(
    book: Book, chapters: list[Chapter], worked_out: Compile
) -> Iterator[bundle.Routine]:
    """`worked_out` compiles numbers and conditions: as code for play, or as words for paper."""
    written = [(chapter.key, lines) for chapter in chapters if (lines := chapter.data)]
    for data in (each for each in book.rules.each(tree.Routine) if each.kind == "data"):
        code: ops.Code = []
        for key, lines in written:
            records = [
                _record(book, each, worked_out) for each in lines if each.call.routine is data
            ]
            if records:
                is_here = ["=", ["chapter"], ["text", key]]
                code.append({"op": "if", "condition": is_here, "else": len(code) + 2})
                code.append(
                    {"op": "leave", "value": records[0] if data.once else ["list", *records]}
                )
        code.append({"op": "leave", "value": None if data.once else ["list"]})
        yield bundle.bare_routine(given_routine(data), code)


def _record(book: Book, line: ast.DataLine, worked_out: Compile) -> Expression:
    data = line.call.routine
    assert data is not None
    names = (each.spellings for each in data.parameters)
    fields = book.rules.fields(zip(names, call_arguments(line.call, book, worked_out), strict=True))
    if data.table:
        fields["rows"] = ["list", *_rows(line, data.table.dice)]
    return ["record", *(part for field in fields.items() for part in field)]


def _rows(line: ast.DataLine, dice: ast.Dice) -> Iterator[Expression]:
    """In the order of their scores, each a plain range that the dice can give."""
    left = IntegerSet.between(dice.count, dice.count * dice.sides)
    rows = []
    for entry in line.outcomes:
        assert isinstance(entry, ast.Entry)
        scores = left & (IntegerSet.of(entry.scores) if entry.scores else ~listed_scores(line))
        rows += [(low, high, entry.meaning) for low, high in scores.runs]
        left -= scores
    for low, high, word in sorted(rows):
        yield ["record", "low", low, "high", high, "entry", ["text", word]]
