"""A story file as a tree. A bad line becomes a finding and a `Broken` node; the rest is read."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, pairwise

from turnto.diagnostics import Chunk, Finding
from turnto.limits import DEEPEST_BLOCK
from turnto.messages import Message
from turnto.names import fold
from turnto.syntax import ast, commands, heroes
from turnto.syntax.chunks import layout_of
from turnto.syntax.gc import collector_paused
from turnto.syntax.grammar import ParseError, command_word, example, is_reserved
from turnto.syntax.keywords import pattern
from turnto.syntax.lines import Line, read_lines, unescape
from turnto.syntax.prose import read_prose
from turnto.syntax.recovery import broken_line, first_word, guess_declarations, guess_heading
from turnto.syntax.rule_commands import read_entry, read_rule_command
from turnto.syntax.rules import tree
from turnto.syntax.sentences import split_sentence
from turnto.syntax.tables import TableReader
from turnto.syntax.traversal import blocks

_PROSE = (ast.Prose, ast.Picture, ast.SceneBreak)
_HOLD_ANYTHING = {ast.Paragraph, ast.Choice, ast.Conditional, ast.Branch, ast.Outcome}
_LINES_BACK_TO_ROLL = 5
"""How far above an outcome that was not indented its roll may be."""


Commands = Callable[[str], tree.Routine | None]
"""Gives the command that the rules files add under a folded name."""


@collector_paused()
def parse_story(path: str, text: str) -> ast.StoryFile:
    """By itself, with no rules. `text` has plain line feeds."""
    layout = layout_of(path, text)
    trees = [parse_chunk(each) for each in layout.chunks]
    return ast.StoryFile(layout, trees, [each for own in trees for each in own.declarations])


def parse_chunk(chunk: Chunk, command: Commands = lambda _: None) -> ast.ChunkTree:
    builder = _TreeBuilder(ast.ChunkTree(chunk), command)
    for line, following in pairwise(chain(read_lines(chunk), [None])):
        assert line is not None
        builder.add(line, following if following and following.indent > line.indent else None)
    builder.close_blocks(-1)
    return builder.tree


def syntax_findings(trees: Iterable[ast.ChunkTree]) -> Iterator[Finding]:
    """Each chunk above a file's first heading may miss that heading, but it is one mistake."""
    headless: dict[str, Finding] = {}
    for each in (each for own in trees for each in own.findings):
        if (
            each.message.key != "syntax.no-heading"
            or headless.setdefault(each.span.file, each) is each
        ):
            yield each


def settings_in(chunk: Chunk, name: str) -> list[ast.Setting]:
    """Those of that name. A chunk that cannot have one is not parsed."""
    if not _beginning_of(name).search("\n".join(chunk.lines)):
        return []
    return [each for each in parse_chunk(chunk).settings if each.name == name]


@cache
def _beginning_of(keyword: str) -> re.Pattern[str]:
    return re.compile(rf"!\s*+(?i:{pattern(keyword)})")


@dataclass(slots=True)
class _OpenBlock:
    """A line that deeper lines belong to."""

    indent: int
    owner: ast.Node | None
    body: ast.Block
    last: ast.Block = field(default_factory=list)
    """The line's own `-> target`, which comes after the block."""
    childless: bool = False
    """It takes no block, and `body` is that of the block around it."""
    faulted: bool = False

    @property
    def is_on_screen(self) -> bool:
        return isinstance(self.owner, ast.Medium) and self.owner.medium == "screen"


class _TreeBuilder:
    def __init__(self, built: ast.ChunkTree, command: Commands) -> None:
        self.tree = built
        self.command = command
        self.section: ast.Paragraph | ast.Page | None = None
        self.stack = [_OpenBlock(-1, None, built.body)]
        self._has_block = self._has_outcomes = self._has_hero = False

    def add(self, line: Line, deeper: Line | None) -> None:
        """`deeper` is the next line if it is indented further. If not, nothing need be opened."""
        self._has_block = deeper is not None
        self._has_outcomes = deeper is not None and deeper.kind == "outcome"
        if line.kind in ("heading", "page"):
            self._begin_section(line)
            return
        block = self.stack[-1]
        if block.indent >= line.indent:
            self.close_blocks(line.indent)
            block = self.stack[-1]
        if block.childless:
            self._fault_once(block, ParseError(line.span(), "no-block", Message("syntax.unindent")))
            block = next(block for block in reversed(self.stack) if not block.childless)
            if self.section is None or isinstance(block.owner, ast.DataLine):
                # That it has no heading above it either, or is no row, is the same mistake.
                (block if self.section else self.stack[0]).faulted = True
        try:
            if len(self.stack) > DEEPEST_BLOCK:
                too_deep = ParseError(line.span(), "too-deep", limit=DEEPEST_BLOCK)
                self._fault_once(block, too_deep)
                block.body.append(broken_line(line))
            else:
                self._add(line, block)
        except ParseError as error:
            self._fault(error)
            self._add_broken(line, block)
        self.tree.has_calls |= line.has_calls
        self.tree.has_ties |= line.has_ties

    def close_blocks(self, indent: int) -> None:
        while len(self.stack) > 1 and self.stack[-1].indent >= indent:
            block = self.stack.pop()
            block.body.extend(block.last)

    def _begin_section(self, line: Line) -> None:
        if line.kind == "page":
            self.section = ast.Page(line.span(), unescape(line.text[line.content :]))
        else:
            try:
                self.section = commands.read_heading(line)
            except ParseError as error:
                self.section = guess_heading(line)
                self._fault(error)
        self.tree.heading, self.tree.body = self.section, self.section.body
        self.stack = [_OpenBlock(-1, self.section, self.section.body)]

    def _add(self, line: Line, block: _OpenBlock) -> None:
        match line.kind:
            case _ if isinstance(block.owner, TableReader):
                if row := block.owner.read(line):
                    self._place(row, self.stack[-2])
            case _ if isinstance(block.owner, ast.Spend):
                block.owner.wares += heroes.read_wares(line)
            case "choice" if self._is_in_hero and not isinstance(block.owner, ast.ReadyHero):
                self._add_ready_hero(line, block)
            case "prose":
                self._add_prose(line, block)
            case "break":
                self._place(ast.SceneBreak(line.span()), block)
            case "choice":
                choice = commands.read_choice(line)
                self._place(choice, block)
                self._open(line, choice, choice.body)
            case "outcome":
                self._add_outcome(line, block)
            case "jump":
                self._place(commands.read_jump(line), block)
                self._open_childless(line, block)
            case _:
                self._add_command(line, block)

    @property
    def _is_in_hero(self) -> bool:
        return self._has_hero and any(type(each.owner) is ast.Hero for each in self.stack)

    def _add_ready_hero(self, line: Line, block: _OpenBlock) -> None:
        hero = heroes.read_ready_hero(line)
        choice = block.body[-1] if block.body else None
        if not isinstance(choice, ast.HeroChoice):
            self._place(choice := ast.HeroChoice(hero.span), block)
        choice.body.append(hero)
        self.stack.append(_OpenBlock(line.indent, hero, hero.body))

    def _add_table(self, line: Line, block: _OpenBlock) -> None:
        commands.CommandReader(line).parse("command", "table")
        if not self._has_block:
            raise ParseError(line.span(), "empty-table", example("table"))
        table = TableReader(line.span(), block.is_on_screen)
        self.stack.append(_OpenBlock(line.indent, table, block.body))

    def _add_spend(self, line: Line, block: _OpenBlock) -> None:
        if not self._is_in_hero:
            raise ParseError(line.span(), "spend-off-hero", Message("syntax.spend-goes"))
        self._place(spend := heroes.read_spend(line), block)
        self.stack.append(_OpenBlock(line.indent, spend, spend.body))

    def _add_prose(self, line: Line, block: _OpenBlock) -> None:
        read = read_prose(line, block.is_on_screen)
        if "[[" in line.text:
            read = [each for own in read for each in split_sentence(own, self._read_command)]
        for statement in read:
            self._place(statement, block)
        if self._has_outcomes and read and isinstance(read[-1], ast.Branching):
            self.stack.append(_OpenBlock(line.indent, read[-1], block.body))

    def _read_command(self, line: Line) -> commands.Command:
        routine = self._routine(line)
        return read_rule_command(line, routine) if routine else commands.read_command(line)

    def _add_command(self, line: Line, block: _OpenBlock) -> None:
        keyword = command_word(first_word(line))
        if keyword in ("table", "spend") and not self._routine(line):
            (self._add_table if keyword == "table" else self._add_spend)(line, block)
            return
        command = self._read_command(line)
        self._has_hero |= isinstance(command, ast.Hero)
        if isinstance(command, commands.Else):
            self._add_else(line, command.branch, block)
            return
        if isinstance(command, ast.UnknownCommand):
            # Before the first heading, a command like no other is most likely a declaration.
            keyword = command.keyword or ("stat" if self.section is None else None)
            self.tree.declarations += guess_declarations(line, keyword)
        if isinstance(command, ast.Statement):
            self._place(command, block)
        else:
            if isinstance(command, ast.Setting):
                self.tree.settings.append(command)
            else:
                self.tree.declarations += command
            if self.section is not None:
                hint = Message("syntax.move-to-top")
                self._fault(ParseError(line.span(), "late-declaration", hint))
        if isinstance(command, ast.Branching):
            # Lines that have no place among the outcomes are kept beside the roll.
            self.stack.append(_OpenBlock(line.indent, command, block.body))
        elif isinstance(command, ast.Statement) and (bodies := blocks(command)):
            self._open(line, command, bodies[0])
        else:
            self._open_childless(line, block)

    def _routine(self, line: Line) -> tree.Routine | None:
        word = first_word(line) if line.kind == "command" else ""
        return self.command(fold(word)) if word and not is_reserved(word) else None

    def _add_else(self, line: Line, branch: ast.Branch, block: _OpenBlock) -> None:
        above = block.body[-1] if block.body else None
        if isinstance(above, ast.Conditional) and above.branches[-1].kind in ("if", "once"):
            above.branches.append(branch)
        elif isinstance(above, ast.Broken):
            above.body.append(ast.Conditional(branch.span, [branch]))
        else:
            raise ParseError(line.span(), "lone-else", Message("syntax.else-goes"))
        self._open(line, branch, branch.body)

    def _add_outcome(self, line: Line, block: _OpenBlock) -> None:
        owner = block.owner
        if isinstance(owner, ast.DataLine):
            owner.outcomes.append(read_entry(line))
            self._open_childless(line, block)
            return
        if isinstance(owner, ast.Roll) and self._is_in_hero and ":" in line.text:
            owner.outcomes.append(heroes.read_rolled_hero(line))
            self._open_childless(line, block)
            return
        if isinstance(owner, ast.Branching):
            outcome = commands.read_outcome(line)
            owner.outcomes.append(outcome)
            self._open(line, outcome, outcome.body)
            return
        above = block.body[-1] if block.body else None
        if not isinstance(owner, ast.Broken) and not isinstance(above, ast.Broken):
            for roll in block.body[-_LINES_BACK_TO_ROLL:]:
                if isinstance(roll, ast.Branching):
                    roll.incomplete = True
            if any(isinstance(each, ast.DataLine) for each in block.body):
                raise ParseError(line.span(), "lone-row", Message("syntax.row-goes"))
            raise ParseError(line.span(), "lone-outcome", Message("syntax.outcome-goes"))
        self._add_broken(line, block)

    def _add_broken(self, line: Line, block: _OpenBlock) -> None:
        broken = broken_line(line)
        if routine := self._routine(line):
            broken.keyword = routine.like if routine.kind == "kind" else routine.kind
        self.tree.declarations += guess_declarations(line, broken.keyword)
        if isinstance(block.owner, ast.Branching):
            block.owner.incomplete = True
        block.body.append(broken)
        if line.kind != "prose" and not isinstance(block.owner, TableReader):
            self._open(line, broken, broken.body)

    def _place(self, statement: ast.Statement, block: _OpenBlock) -> None:
        """Add a statement where it may stand; elsewhere add it too, and say so."""
        is_anywhere = type(block.owner) in _HOLD_ANYTHING and self.section is not None
        if not is_anywhere or isinstance(statement, (ast.DataLine, ast.Prelude)):
            self._judge_place(statement, block)
        block.body.append(statement)

    def _judge_place(self, statement: ast.Statement, block: _OpenBlock) -> None:
        owner, span = block.owner, statement.span
        if isinstance(owner, ast.Branching):
            owner.incomplete = True
        if isinstance(statement, ast.Broken) or isinstance(owner, ast.Broken):
            pass
        elif isinstance(owner, ast.DataLine):
            error = ParseError(span, "no-block", Message("syntax.unindent"))
            if (data := self.command(owner.call.name.key)) and data.table:
                error = ParseError(span, "not-a-row", example("entry"))
            self._fault_once(block, error)
        elif isinstance(owner, ast.Branching):
            self._fault_once(block, ParseError(span, "not-an-outcome", example("outcome")))
        elif isinstance(owner, ast.Medium):
            links = statement.parts if isinstance(statement, ast.Prose) else []
            if not isinstance(statement, _PROSE) or any(type(p) is ast.Link for p in links):
                self._fault(ParseError(span, "prose-only", Message("syntax.same-on-both")))
        elif isinstance(statement, ast.DataLine):
            if not isinstance(owner, ast.Page):
                hint = Message("syntax.data-goes")
                self._fault(ParseError(span, "data-off-page", hint, found=statement.call.name.text))
        elif isinstance(owner, ast.ReadyHero):
            if type(statement) is not ast.Prose:
                self._fault_once(block, ParseError(span, "under-hero", example("ready-hero")))
        elif self._is_in_hero:
            pass
        elif self.section is not None and isinstance(statement, ast.Prelude):
            self._fault(ParseError(span, "late-declaration", Message("syntax.move-to-top")))
        elif self.section is None and not isinstance(statement, ast.Allow | ast.Prelude):
            self._fault_once(self.stack[0], ParseError(span, "no-heading", example("heading")))
        elif isinstance(owner, ast.Page) and not isinstance(
            statement, (*_PROSE, ast.Medium, ast.Allow)
        ):
            hint = Message("syntax.page-or-paragraph")
            self._fault_once(block, ParseError(span, "command-on-page", hint))

    def _open(self, line: Line, owner: ast.Node, body: ast.Block) -> None:
        if self._has_block:
            self.stack.append(_OpenBlock(line.indent, owner, body, body.copy()))
            body.clear()

    def _open_childless(self, line: Line, block: _OpenBlock) -> None:
        if self._has_block and not self.stack[-1].childless:
            self.stack.append(_OpenBlock(line.indent, None, block.body, childless=True))

    def _fault_once(self, block: _OpenBlock, error: ParseError) -> None:
        if not block.faulted:
            block.faulted = True
            self._fault(error)

    def _fault(self, error: ParseError) -> None:
        self.tree.findings.append(error.finding)
