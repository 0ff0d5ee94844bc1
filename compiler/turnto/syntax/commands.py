"""One line of code as its node: a heading, a declaration, a command, a choice or an outcome."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from lark import Token

from turnto.limits import MOST_BOXES
from turnto.messages import Message
from turnto.syntax import ast
from turnto.syntax.expressions import ExpressionReader
from turnto.syntax.grammar import ParseError, command_word, example, parse
from turnto.syntax.lines import PLAIN_NAME, Line, unescape
from turnto.syntax.parse_tree import Tree
from turnto.syntax.prose import read_offer, read_text
from turnto.syntax.recovery import DECLARING, broken_line, first_name, first_word

_PLAIN_HEADING = re.compile(PLAIN_NAME)
_RUSSIAN_WORD = re.compile(r"[а-яё]+(?:[-'’][а-яё]+)*", re.IGNORECASE)
_SETTINGS = ("title", "author", "language", "use", "start", "open", "planned", "review")


@dataclass(slots=True)
class Else:
    """A branch that belongs to the `if` or `once` above it."""

    branch: ast.Branch


Command = ast.Statement | ast.Setting | list[ast.Declaration] | Else


def read_heading(line: Line) -> ast.Paragraph:
    if plain := _PLAIN_HEADING.fullmatch(line.text, line.content):
        target = ast.Target(line.span(line.content), plain[0], line.chunk.home)
        return ast.Paragraph(line.span(), target, None)
    reader = CommandReader(line)
    name, title = reader.parse("heading", "heading").children
    target = ast.Target(reader.span(name), str(name), line.chunk.home)
    return ast.Paragraph(line.span(), target, unquoted(title))


def read_jump(line: Line) -> ast.Jump:
    reader = CommandReader(line)
    target, wording = reader.parse("jump", "jump").children
    return ast.Jump(line.span(), reader.target(target), wording=reader.wording(wording))


def read_choice(line: Line) -> ast.Choice:
    guards, parts, target = read_offer(line, line.content, len(line.text), is_link=False)
    for part in parts:
        if isinstance(part, ast.Link):
            hint = Message("syntax.end-with-arrow", target=part.target.text)
            raise ParseError(part.span, "link-in-choice", hint)
    if not parts and target is None:
        raise ParseError(line.span(), "empty-choice", example("choice"))
    body: ast.Block = [ast.Jump(target.span, target)] if target else []
    return ast.Choice(line.span(), parts, guards, line, body)


def read_outcome(line: Line) -> ast.Outcome:
    reader = CommandReader(line)
    head, wording, jump = reader.parse("outcome", "outcome").children
    body = reader.arrow(jump)
    if jump:
        body[0].wording = reader.wording(jump.children[1])
    label = unquoted(wording.children[0]) if wording else None
    if isinstance(head, Token):
        return ast.Outcome(line.span(), None, reader.name(head), body, label=label)
    return ast.Outcome(line.span(), reader.scores(head), None, body, label=label)


def read_command(line: Line) -> Command:
    keyword = command_word(first_word(line))
    if keyword is None:
        broken = broken_line(line)
        return ast.UnknownCommand(
            broken.span, broken.words, broken.targets, keyword=broken.keyword, name=first_name(line)
        )
    reader = CommandReader(line)
    tree = reader.parse("command", keyword)
    if tree.data in _SETTINGS:
        return reader.setting(tree)
    if tree.data == "forms":
        return reader.word_forms(tree)
    if tree.data in DECLARING:
        return reader.declarations(tree)
    if tree.data in ("if_", "else_if", "else_", "once"):
        branch = reader.branch(tree)
        return Else(branch) if keyword == "else" else ast.Conditional(line.span(), [branch])
    return reader.statement(tree)


def read_declaration(
    reader: ExpressionReader, declaration: ast.Declaration, parts: list[Any]
) -> ast.Declaration:
    """Fill in the start value, limits, attributes and words that follow a declared name."""
    for part in parts:
        if part is None or isinstance(part, Token):
            continue
        if part.data == "attribute":
            name, _, value = part.children
            declaration.attributes.append((reader.name(name), reader.expression(value, dice=False)))
        elif part.data == "limit":
            which, _, value = part.children
            limit = "start" if isinstance(value, Token) else reader.expression(value, dice=False)
            side = "minimum" if which.type == "MIN" else "maximum"
            if getattr(declaration, side) is not None:
                raise ParseError(reader.span(which), "limit-twice", found=which)
            setattr(declaration, side, limit)
        elif part.data == "held_as":
            declaration.has_words, declaration.lacks_words = map(unquoted, part.children)
        else:
            declaration.start = reader.expression(part)
    return declaration


def ending_of(parts: list[Any]) -> tuple[Literal["victory", "death", "end"], bool]:
    """And whether it is final."""
    words = {each.type for each in parts if isinstance(each, Token)}
    return "victory" if "VICTORY" in words else "death" if words else "end", "FINAL" in words


def unquoted(token: Token | None) -> str | None:
    return None if token is None else unescape(token[1:-1]).strip()


class CommandReader(ExpressionReader):
    def __init__(self, line: Line) -> None:
        self.line, self.offset = line, line.content

    def parse(self, start: str, usage: str) -> Any:
        return parse(self.line, self.offset, len(self.line.text), start, example(usage))

    def wording(self, tree: Any) -> list[ast.Inline] | None:
        if tree is None:
            return None
        quoted = tree.children[0]
        begin, end = self.offset + quoted.start_pos + 1, self.offset + quoted.end_pos - 1
        return read_text(self.line, begin, end) if quoted[1:-1].strip() else []

    def arrow(self, tree: Any) -> ast.Block:
        if tree is None:
            return []
        target = self.target(tree.children[0])
        return [ast.Jump(target.span, target)]

    def scores(self, tree: Any) -> ast.Scores | None:
        """None for `else`."""
        return [*map(self.score, tree.children)] if tree.data == "scores" else None

    def setting(self, tree: Any) -> ast.Setting:
        value: Any = tree.children[0] if tree.children else ""
        if tree.data == "start":
            value = self.target(value).text
        elif value and value.type == "STRING":
            value = unquoted(value)
        return ast.Setting(self.span(tree), tree.data, str(value))

    def word_forms(self, tree: Any) -> ast.WordForms:
        listed, model = (
            (unquoted(each) if each and each.type == "STRING" else each) or ""
            for each in tree.children
        )
        forms, span = tuple(re.findall(r"[^\s,;|]+", listed)), self.span(tree.children[0])
        if wrong := next((each for each in forms if not _RUSSIAN_WORD.fullmatch(each)), None):
            raise ParseError(span, "not-russian", example("forms"), found=wrong)
        if len(forms) not in ((1,) if model else (1, 6, 12)):
            raise ParseError(span, "six-forms", example("forms"), count=len(forms))
        return ast.WordForms(span, "forms", listed, forms, model.strip())

    def declarations(self, tree: Any) -> list[ast.Declaration]:
        """Whatever is not a name belongs to the name before it."""
        if tree.data == "group":
            return [self._group_declaration(tree.children)]
        if tree.data == "setting":
            setting = self._declaration("stat", tree.children[0])
            setting.is_setting = True
            return [read_declaration(self, setting, tree.children[1:])]
        declared: list[ast.Declaration] = []
        for part in tree.children:
            if tree.data == "codeword" or (isinstance(part, Tree) and part.data == "labelled"):
                declared.append(self._declaration(tree.data, part))
            else:
                read_declaration(self, declared[-1], [part])
        return declared

    def _group_declaration(self, parts: list[Any]) -> ast.Declaration:
        group = self._declaration("group", parts[0])
        group.picking = sorted({each.type.lower() for each in parts if isinstance(each, Token)})
        for size, token in (each.children for each in parts[1:] if isinstance(each, Tree)):
            name = self.name(token)
            quantity = ast.Number(name.span, self.integer(size) if size else 1)
            group.members.append(ast.Amount(name.span, name, quantity))
        return group

    def _declaration(self, kind: Any, part: Any) -> ast.Declaration:
        token, label = (part, None) if isinstance(part, Token) else part.children
        name = self.name(token)
        return ast.Declaration(name.span, kind, name, unquoted(label) or None)

    def branch(self, tree: Tree) -> ast.Branch:
        parts = tree.children
        tail = {part.data: part for part in parts[-1].children}
        condition = self.condition(parts[0]) if len(parts) > 1 else None
        kind: Any = {"once": "once", "else_": "else"}.get(tree.data, "if")
        wording = self.wording(tail.get("wording"))
        return ast.Branch(self.line.span(), kind, condition, wording, self.arrow(tail.get("arrow")))

    def _signed(self, tree: Tree) -> int:
        sign, digits = tree.children
        return self.integer(digits) * (-1 if sign and sign.type == "MINUS" else 1)

    def statement(self, tree: Any) -> ast.Statement:
        span, parts = self.line.span(), tree.children
        last = parts[-1] if parts else None
        wording = self.wording(last) if isinstance(last, Tree) and last.data == "wording" else None
        match tree.data:
            case "gain" | "lose":
                amounts = [self.amount(part) for part in parts[:-1]]
                return ast.Change(span, tree.data, amounts, wording=wording)
            case "visit":
                return ast.Visit(span, self.name(parts[0]), wording=wording)
            case "tick":
                size = self.integer(parts[0]) if parts[0] else None
                if size is not None and not 1 <= size <= MOST_BOXES:
                    raise ParseError(self.span(parts[0]), "odd-row", limit=MOST_BOXES)
                self.line.has_calls = True
                return ast.Tick(span, size, ast.Name(span, "ticks"), wording=wording)
            case "while_":
                loop = ast.Branch(span, "while", self.condition(parts[0]), wording)
                return ast.Conditional(span, [loop])
            case "set" | "let":
                node = ast.Set if tree.data == "set" else ast.Let
                return node(span, self.name(parts[0]), self.expression(parts[2]), wording=wording)
            case "roll":
                return ast.Roll(span, self.expression(parts[0]), wording=wording)
            case "detour":
                return ast.Detour(span, self.target(parts[0]), wording=wording)
            case "return_":
                return ast.Return(span, wording=wording)
            case "secret":
                number = self._signed(parts[0]) if parts[0] else None
                is_relative = bool(parts[0] and parts[0].children[0])
                return ast.Secret(span, self.target(parts[1]), number, is_relative, wording=wording)
            case "offset_secret":
                names = [*map(self.name, parts[0].children[::2])]
                return ast.Secret(span, self.target(parts[1]), None, True, names, wording=wording)
            case "offset":
                if not (number := self._signed(parts[1])):
                    raise ParseError(self.span(parts[1]), "no-offset", example("offset"))
                when = unquoted(parts[2])
                return ast.Offset(span, name=self.name(parts[0]), number=number, when=when)
            case "hero":
                return ast.Hero(span, title=unquoted(parts[0]))
            case "spend" | "table":
                # These have lines of their own under them, and the story's reader takes those.
                raise ParseError(
                    span, "not-in-sentence", Message("syntax.own-line"), found=first_word(self.line)
                )
            case "end":
                return ast.End(span, *ending_of(parts), wording=wording)
            case "paper" | "screen":
                return ast.Medium(span, tree.data)
            case "allow":
                return ast.Allow(span, [self.name(code) for code in parts])
        raise tree.unhandled()
