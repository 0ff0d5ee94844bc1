"""Where new lines belong: near the cursor, but never where they would break what is there."""

from dataclasses import dataclass
from typing import NamedTuple

from turnto.model.flow import added_choices, always_leaves, offered_by, statement_leaves
from turnto.syntax import ast
from turnto.syntax.traversal import targets
from turnto.workspace.buffer import Buffer, Edit, Range

INDENT = "    "


@dataclass(frozen=True)
class Nature:
    """What the new lines do to the flow of a paragraph."""

    offers: bool = False
    """They are a choice."""
    interrupts: bool = False
    """Choices above them would be offered early, and dropped."""
    leaves: bool = False
    leads_on: bool = False
    """The paragraph needs no other exit."""


class Spot(NamedTuple):
    line: int
    indent: str
    replaces: bool = False
    """The new lines take the place of that one, and do not go before it."""


class Sheet:
    """A story file's tree beside its text."""

    def __init__(self, file: ast.StoryFile, buffer: Buffer) -> None:
        self.file = file
        self.buffer = buffer
        self.lines = buffer.lines

    def line_of(self, node: ast.Node) -> int:
        """Where its statement begins: the first of joined lines, and for a row its `! table`."""
        line = self.buffer.line_of(self.file.line(node.span))
        if isinstance(node, ast.Row):
            above = (x for x in reversed(range(line)) if self._depth(x) < self._depth(line))
            return next(x for x in above if self.lines[x].lstrip().startswith("!"))
        is_part = isinstance(node, ast.StatementBase) and node.said
        while is_part and line and self._after_line(line - 1) > line:
            line -= 1
        return line

    def section_at(self, line: int) -> ast.Paragraph | ast.Page | None:
        above = (each for each in reversed(self.file.sections) if self.line_of(each) <= line)
        return next(above, None)

    def after_section(self, line: int) -> int:
        """The line after the last words of the section, or the preamble, that holds this one."""
        below = (self.line_of(each) for each in self.file.sections if self.line_of(each) > line)
        return self.after_words_above(next(below, None))

    def after_words_above(self, line: int | None) -> int:
        """None stands for the end of the file. A line's own comments count as part of it."""
        end = len(self.lines) if line is None else self._with_its_comments(line)
        while end and not self.lines[end - 1].strip():
            end -= 1
        return end

    def write(self, spot: Spot, lines: list[str]) -> Edit:
        unit = "\t" if "\t" in spot.indent else INDENT
        indented = [spot.indent + each.replace(INDENT, unit) for each in lines]
        if spot.replaces:
            return Edit(self.whole(spot.line), self.buffer.line_end.join(indented))
        return self.after(spot.line - 1, indented)

    def after(self, line: int, lines: list[str]) -> Edit:
        """It hangs on the end of that line, so several can follow one another there."""
        if line < 0:
            return self.buffer.insertion(0, lines)
        text = "".join(self.buffer.line_end + each for each in lines)
        end = len(self.lines[line])
        return Edit(Range(self.buffer.path, line, end, end), text)

    def whole(self, line: int) -> Range:
        return Range(self.buffer.path, line, 0, len(self.lines[line]))

    def stopgap(self, section: ast.Paragraph | ast.Page) -> int | None:
        """The line of the plain ending that a new paragraph has until it leads somewhere."""
        last = section.body[-1] if section.body else None
        is_plain = isinstance(last, ast.End) and last.ending == "end" and last.wording is None
        return self.line_of(last) if last and is_plain and not last.said else None

    def spot(self, section: ast.Paragraph | ast.Page, cursor: int, nature: Nature) -> Spot:
        block, opener = section.body, self.line_of(section)
        while inner := self._inner_block(block, opener, cursor, nature):
            block, opener = inner
        is_outermost = block is section.body
        if is_outermost and nature.leads_on and (stopgap := self.stopgap(section)):
            return Spot(stopgap, self._indent(stopgap), replaces=True)
        written = self._written(block, opener)
        at_cursor = [each for each in written if self.line_of(each) <= cursor]
        # Anything left below an exit would never be read.
        above = written if nature.leaves else at_cursor
        if barrier := next((each for each in above if _bars(each, block, nature)), None):
            line = self.line_of(barrier)
            return Spot(self._with_its_comments(line), self._indent(line))
        # Prose may be indented for its looks, and must not become the block of the new lines.
        if neighbours := written[len(above) :][:1] or written:
            indent = self._indent(min(map(self.line_of, neighbours), key=self._depth))
        else:
            outer = self._indent(opener)
            indent = "" if is_outermost else outer + ("\t" if "\t" in outer else INDENT)
        line = self._after_statement(above[-1]) if above else self._after_line(opener)
        if cursor < line or above != at_cursor or cursor >= self.after_section(cursor):
            return Spot(line, indent)
        is_blank = not self.lines[cursor].strip()
        return Spot(cursor, indent, replaces=True) if is_blank else Spot(cursor + 1, indent)

    def _written(self, block: ast.Block, opener: int) -> ast.Block:
        """Without the jump that an arrow on the opening line adds."""
        return [each for each in block if self.line_of(each) >= self._after_line(opener)]

    def _inner_block(
        self, block: ast.Block, opener: int, cursor: int, nature: Nature
    ) -> tuple[ast.Block, int] | None:
        above = [each for each in self._written(block, opener) if self.line_of(each) <= cursor]
        clauses = _clauses(above[-1]) if above else []
        clause = next((each for each in reversed(clauses) if self.line_of(each) <= cursor), None)
        if clause is None or isinstance(clause, ast.Entry):
            return None
        line = self.line_of(clause)
        if cursor < self._after_line(line):
            is_sibling = nature.offers and isinstance(clause, ast.Choice)
            is_inside = not is_sibling and not (nature.leaves and always_leaves(clause.body))
        else:
            is_inside = cursor < self._after_block(line) or self._depth(cursor) > self._depth(line)
        return (clause.body, line) if is_inside else None

    def _indent(self, line: int) -> str:
        text = self.lines[line]
        return text[: len(text) - len(text.lstrip())]

    def _depth(self, line: int) -> int:
        return len(self._indent(line).replace("\t", INDENT))

    def _after_line(self, line: int) -> int:
        while line + 1 < len(self.lines) and self.lines[line].rstrip().endswith("\\"):
            line += 1
        return line + 1

    def _after_block(self, opener: int) -> int:
        end = self._after_line(opener)
        for line in range(end, len(self.lines)):
            text = self.lines[line].strip()
            if line >= end and text and not text.startswith("//"):
                if self._depth(line) <= self._depth(opener):
                    break
                end = self._after_line(line)
        return end

    def _after_statement(self, statement: ast.Statement) -> int:
        is_sentence = statement.said and not _clauses(statement)
        is_line = isinstance(statement, ast.Prose | ast.Picture) or is_sentence
        if is_line and not isinstance(statement, ast.Row):
            return self._after_line(self.line_of(statement))
        last = statement.branches[-1] if isinstance(statement, ast.Conditional) else statement
        return self._after_block(self.line_of(last))

    def _with_its_comments(self, line: int) -> int:
        while line and self.lines[line - 1].lstrip().startswith("//"):
            line -= 1
        return line


def _clauses(statement: ast.Statement) -> list[ast.Branch | ast.Outcome | ast.Choice]:
    if isinstance(statement, ast.Conditional):
        return [*statement.branches]
    if isinstance(statement, ast.Branching):
        inserts = statement.inserts if isinstance(statement, ast.RuleCall) else []
        # Outcomes that guards name have no blocks.
        outcomes = [] if statement.asked else statement.outcomes
        return [*sorted([*inserts, *outcomes], key=lambda each: each.span.row)]
    return [statement] if isinstance(statement, ast.Choice) and not statement.said else []


def _bars(statement: ast.Statement, block: ast.Block, nature: Nature) -> bool:
    """Whether the new lines must go above it."""
    is_offer = offered_by(statement) is not None and not added_choices(statement)
    would_drop = nature.interrupts and not nature.leaves and not always_leaves(block)
    return statement_leaves(statement) or (is_offer and would_drop)


def section_to_follow(
    file: ast.StoryFile, source: ast.Paragraph | ast.Page, line: int
) -> ast.Paragraph | ast.Page:
    """For a new paragraph that `source` leads to from that line: itself, or where its earlier links
    lead, so that paragraphs stand in the order of the links to them.

    It stays within the chapter, and passes only paragraphs that branch from those links.
    """
    earlier = {each.key for each in targets(source.body) if file.line(each.span) <= line}
    branches, last = set(earlier), source
    for each in file.sections[file.sections.index(source) + 1 :]:
        if not isinstance(each, ast.Paragraph) or each.name.key not in branches:
            break
        branches |= {target.key for target in targets(each.body)}
        last = each if each.name.key in earlier else last
    return last
