"""A story file as a tree. A bad line becomes a finding and a `Broken` node; the rest is read."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from turnto.limits import DEEPEST_BLOCK
from turnto.messages import Message
from turnto.syntax import ast, commands
from turnto.syntax.grammar import Unreadable, command_word, example
from turnto.syntax.lines import Line, read_lines
from turnto.syntax.prose import read_prose, unescape

_PROSE = (ast.Prose, ast.Picture, ast.SceneBreak)
_DECLARING = ("codeword", "flag", "counter", "item", "stat")


def parse_story(path: str, text: str) -> ast.StoryFile:
    """`text` has plain line feeds, and `path` is what its spans will say."""
    story = ast.StoryFile(path, text.split("\n"))
    builder = _TreeBuilder(story)
    for line in read_lines(path, story.lines):
        builder.add(line)
    builder.close_blocks(-1)
    return story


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


class _TreeBuilder:
    def __init__(self, story: ast.StoryFile) -> None:
        self.story = story
        self.section: ast.Paragraph | ast.Page | None = None
        self.stack = [_OpenBlock(-1, None, story.preamble)]

    def add(self, line: Line) -> None:
        if line.kind in ("heading", "page"):
            self._begin_section(line)
            return
        self.close_blocks(line.indent)
        block = self.stack[-1]
        if block.childless:
            self._fault_once(block, Unreadable(line.span(), "no-block", Message("syntax.unindent")))
            block = next(block for block in reversed(self.stack) if not block.childless)
        try:
            if len(self.stack) > DEEPEST_BLOCK:
                too_deep = Unreadable(line.span(), "too-deep", limit=DEEPEST_BLOCK)
                self._fault_once(block, too_deep)
                block.body.append(commands.salvage(line))
            else:
                self._add(line, block)
        except Unreadable as error:
            self._fault(error)
            self._add_broken(line, block)

    def close_blocks(self, indent: int) -> None:
        while len(self.stack) > 1 and self.stack[-1].indent >= indent:
            block = self.stack.pop()
            block.body.extend(block.last)

    def _begin_section(self, line: Line) -> None:
        self.close_blocks(-1)
        if line.kind == "page":
            self.section = ast.Page(line.span(), unescape(line.text[line.content :]))
        else:
            try:
                self.section = commands.read_heading(line)
            except Unreadable as error:
                guess = re.findall(r"\w[-\w]*", line.text)[0]
                name = ast.Target(line.span(line.content, line.content + len(guess)), guess)
                self.section = ast.Paragraph(line.span(), name, None, unreadable=True)
                self._fault(error)
        self.story.sections.append(self.section)
        self.stack = [_OpenBlock(-1, self.section, self.section.body)]

    def _add(self, line: Line, block: _OpenBlock) -> None:
        match line.kind:
            case "prose":
                on_screen = isinstance(block.owner, ast.Medium) and block.owner.medium == "screen"
                for statement in read_prose(line, on_screen):
                    self._place(statement, block)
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

    def _add_command(self, line: Line, block: _OpenBlock) -> None:
        command = commands.read_command(line)
        if isinstance(command, commands.Else):
            self._add_else(line, command.branch, block)
            return
        if isinstance(command, ast.Statement):
            self._place(command, block)
        else:
            if isinstance(command, ast.Setting):
                self.story.settings.append(command)
            else:
                self.story.declarations += command
            if self.section is not None:
                hint = Message("syntax.move-to-top")
                self._fault(Unreadable(line.span(), "late-declaration", hint))
        if isinstance(command, ast.Conditional):
            self._open(line, command, command.branches[0].body)
        elif isinstance(command, ast.Medium | ast.Broken):
            self._open(line, command, command.body)
        elif isinstance(command, ast.Roll):
            # Lines that have no place among the outcomes are kept beside the roll.
            self.stack.append(_OpenBlock(line.indent, command, block.body))
        else:
            self._open_childless(line, block)

    def _add_else(self, line: Line, branch: ast.Branch, block: _OpenBlock) -> None:
        above = block.body[-1] if block.body else None
        if isinstance(above, ast.Conditional) and above.branches[-1].kind != "else":
            above.branches.append(branch)
        elif isinstance(above, ast.Broken):
            above.body.append(ast.Conditional(branch.span, [branch]))
        else:
            raise Unreadable(line.span(), "lone-else", Message("syntax.else-goes"))
        self._open(line, branch, branch.body)

    def _add_outcome(self, line: Line, block: _OpenBlock) -> None:
        owner = block.owner
        if isinstance(owner, ast.Roll):
            outcome = commands.read_outcome(line)
            owner.outcomes.append(outcome)
            self._open(line, outcome, outcome.body)
            return
        above = block.body[-1] if block.body else None
        if not isinstance(owner, ast.Broken) and not isinstance(above, ast.Broken):
            raise Unreadable(line.span(), "lone-outcome", Message("syntax.outcome-goes"))
        self._add_broken(line, block)

    def _add_broken(self, line: Line, block: _OpenBlock) -> None:
        broken = commands.salvage(line)
        keyword = command_word(commands.first_word(line)) if line.kind == "command" else None
        if keyword in _DECLARING:
            self._salvage_names(line, keyword)
        block.body.append(broken)
        if line.kind != "prose":
            self._open(line, broken, broken.body)

    def _salvage_names(self, line: Line, kind: Any) -> None:
        """Declare what a bad declaration seems to name, so that its uses raise nothing."""
        unlabelled = re.sub(r'["«“][^"»”]*["»”]?', "", line.text)
        words = re.findall(r"[^\W\d]\w*", unlabelled)[1:]
        for word in words[:1] if kind in ("item", "stat") else words:
            name = ast.Name(line.span(), word)
            self.story.declarations.append(ast.Declaration(name.span, kind, name, guessed=True))

    def _place(self, statement: ast.Statement, block: _OpenBlock) -> None:
        """Add a statement where it may stand; elsewhere add it too, and say so."""
        owner, span = block.owner, statement.span
        if isinstance(statement, ast.Broken) or isinstance(owner, ast.Broken):
            pass
        elif isinstance(owner, ast.Roll):
            self._fault_once(block, Unreadable(span, "not-an-outcome", example("outcome")))
        elif isinstance(owner, ast.Medium):
            links = statement.parts if isinstance(statement, ast.Prose) else []
            if not isinstance(statement, _PROSE) or any(type(p) is ast.Link for p in links):
                self._fault(Unreadable(span, "prose-only", Message("syntax.same-on-both")))
        elif self.section is None and not isinstance(statement, ast.Allow):
            self._fault_once(self.stack[0], Unreadable(span, "no-heading", example("heading")))
        elif isinstance(owner, ast.Page) and not isinstance(
            statement, (*_PROSE, ast.Medium, ast.Allow)
        ):
            self._fault(Unreadable(span, "command-on-page", Message("syntax.page-or-paragraph")))
        block.body.append(statement)

    def _open(self, line: Line, owner: ast.Node, body: ast.Block) -> None:
        self.stack.append(_OpenBlock(line.indent, owner, body, body.copy()))
        body.clear()

    def _open_childless(self, line: Line, block: _OpenBlock) -> None:
        if not self.stack[-1].childless:
            self.stack.append(_OpenBlock(line.indent, None, block.body, childless=True))

    def _fault_once(self, block: _OpenBlock, error: Unreadable) -> None:
        if not block.faulted:
            block.faulted = True
            self._fault(error)

    def _fault(self, error: Unreadable) -> None:
        paragraph = self.section.name.text if isinstance(self.section, ast.Paragraph) else None
        self.story.findings.append(replace(error.finding, paragraph=paragraph))
