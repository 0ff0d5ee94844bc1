"""The marks within a line of prose. Every pattern stops at the next opener, so time is linear."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import TypeVar

from turnto.messages import Message
from turnto.syntax import ast
from turnto.syntax.brackets import LINK, WITH_LISTS, arrows_in, command_starts, trim
from turnto.syntax.expressions import ExpressionReader
from turnto.syntax.grammar import ParseError, example, parse
from turnto.syntax.guards import read_guards
from turnto.syntax.lines import ESCAPE, PLAIN_NAME, Line, unescape
from turnto.syntax.nodes import Styled

_Braces = TypeVar("_Braces", bound=Styled)
_Part = ast.Words | ast.Link | ast.Mechanic | ast.Picture

_MARKS = re.compile(
    rf"(?=[\\\[!{{*])(?:{ESCAPE}|{LINK}|{WITH_LISTS}"
    r"|!\[(?P<caption>[^\[\]]*+)\]\((?P<picture>(?:[^()]|\([^()]*+\))++)\)"
    r"|(?<!\{)\{(?P<value>[^{}]++)\}|(?P<stars>\*++))"
)
_OPENER = re.compile(r"[\\\[!{*]")
_PLAIN_OFFER = re.compile(rf"\s*+([^\\\[{{*]*[^\\\[{{*\s])\s++->\s*+({PLAIN_NAME})\s*+")
_STARS = {"em": 1, "strong": 2}


@dataclass(slots=True)
class _Stars:
    """A run of stars, waiting for its partner."""

    words: ast.Words
    index: int


def read_prose(line: Line, on_screen: bool) -> list[ast.Statement]:
    """A line of prose; more than one statement where pictures break it up."""
    if _is_plain(line.text):
        span = line.span()
        return [ast.Prose(span, [ast.Words(span, line.text)], line)]
    return _marked_prose(line, on_screen)


def _is_plain(text: str) -> bool:
    has_marks = "[" in text or "*" in text or "{" in text or "\\" in text
    return not has_marks and bool(text.strip())


def _marked_prose(line: Line, on_screen: bool) -> list[ast.Statement]:
    statements: list[ast.Statement] = []
    parts: list[ast.Inline] = []

    def finish_text() -> None:
        if any(not isinstance(part, ast.Words) or part.text.strip() for part in parts):
            statements.append(ast.Prose(line.span(), parts.copy(), line))
        parts.clear()

    for part in scan(line, 0, len(line.text), partial(_value, on_screen=on_screen)):
        if isinstance(part, ast.Picture):
            finish_text()
            statements.append(part)
        else:
            parts.append(part)
    finish_text()
    return statements


def read_text(line: Line, begin: int, end: int, on_screen: bool = False) -> list[ast.Inline]:
    """Prose within a choice, a link, a cell or quotes, where a picture has no room."""
    parts: list[ast.Inline] = []
    for part in scan(line, begin, end, partial(_value, on_screen=on_screen)):
        if isinstance(part, ast.Picture):
            raise ParseError(part.span, "no-picture-here")
        if isinstance(part, ast.Mechanic):
            raise ParseError(part.span, "no-command-here", Message("syntax.command-goes"))
        parts.append(part)
    return parts


def read_offer(
    line: Line, begin: int, end: int, is_link: bool
) -> tuple[ast.Guards, list[ast.Inline], ast.Target | None]:
    """`(guards) words -> target`: a choice, or the inside of a link."""
    guards, begin = read_guards(line, begin, end, read_text)
    if plain := _PLAIN_OFFER.fullmatch(line.text, begin, end):
        _, (start, stop), (name_start, name_stop) = plain.regs
        target = ast.Target(line.span(name_start, name_stop), plain[2], line.chunk.home)
        return guards, [ast.Words(line.span(start, stop), plain[1])], target
    usage = example(
        "choice" if not is_link else "mechanic" if "!" in line.text[begin:end] else "link"
    )
    if guards is ast.NO_GUARDS:
        begin, end = trim(line.text, begin, end)
    end = begin + len(line.text[begin:end].rstrip())
    arrows = arrows_in(line.text, begin, end)
    if not arrows and not is_link:
        return guards, read_text(line, *trim(line.text, begin, end)), None
    words_end, target_begin = arrows[-1].span() if arrows else (begin, begin)
    target = ExpressionReader(line, target_begin).target(
        parse(line, target_begin, end, "target", usage)
    )
    return guards, read_text(line, *trim(line.text, begin, words_end)), target


def _mechanic(line: Line, match: re.Match[str]) -> ast.Mechanic | None:
    """`[[(guards) words ! command ! command]]`. With an arrow or no command, it is not one."""
    span, begin, end = line.span(*match.span()), match.start() + 2, match.end() - 2
    if "!" not in match.group():
        return None
    guards, begin = read_guards(line, begin, end, read_text)
    if not (starts := command_starts(line.text, begin, end)):
        return None
    lines = [line.command(*ends) for ends in pairwise([*starts, end])]
    words = read_text(line, *trim(line.text, begin, starts[0]))
    if guards is not ast.NO_GUARDS and words and [each.text for each in lines] == ["!"]:
        lines = []
    for each in (each for each in lines if not each.text[each.content :][:1].isalpha()):
        raise ParseError(each.span(), "no-command", example("mechanic"))
    if guards.must:
        raise ParseError(span, "must-on-command", Message("syntax.must-goes"))
    line.has_ties |= guards is not ast.NO_GUARDS
    return ast.Mechanic(span, words, ast.Effect(guards, lines))


def scan(
    line: Line,
    begin: int,
    end: int,
    read_braces: Callable[[Line, re.Match[str]], _Braces | None],
) -> list[_Part | _Braces]:
    text = line.text
    parts: list[_Part | _Braces] = []
    opened: dict[str, _Stars] = {}
    position = begin
    while (opener := _OPENER.search(text, position, end)) and (
        match := _MARKS.search(text, opener.start(), end)
    ):
        if match.start() > position:
            plain = text[position : match.start()]
            parts.append(ast.Words(line.span(position, match.start()), plain))
        position = match.end()
        span = line.span(*match.span())
        if match["escaped"]:
            # `\[[` is meant to spare the whole mark, not half of it.
            position += match["escaped"] == "[" and text.startswith("[", position, end)
            parts.append(ast.Words(span, text[match.start() + 1 : position]))
        elif (match["link"] or match["lists"]) and (mechanic := _mechanic(line, match)):
            parts.append(mechanic)
        elif match["lists"]:
            parts.append(ast.Words(span, "["))
            position = match.start() + 1
        elif match["link"] is not None:
            guards, words, target = read_offer(line, *match.span("link"), is_link=True)
            assert target is not None
            parts.append(ast.Link(span, target, words, guards))
        elif match["picture"]:
            parts.append(ast.Picture(span, match["picture"].strip(), unescape(match["caption"])))
        elif match["value"]:
            value = read_braces(line, match)
            parts.append(value or ast.Words(span, "{"))
            position = position if value else match.start() + 1
        else:
            stars = ast.Words(span, match["stars"])
            before = text[match.start() - 1] if match.start() > begin else " "
            after = text[position] if position < end else " "
            _pair_stars(_Stars(stars, len(parts)), before, after, opened, parts)
            parts.append(stars)
    if position < end:
        parts.append(ast.Words(line.span(position, end), text[position:end]))
    return [part for part in parts if not isinstance(part, ast.Words) or part.text]


def _pair_stars(
    stars: _Stars,
    before: str,
    after: str,
    opened: dict[str, _Stars],
    parts: Sequence[ast.Node],
) -> None:
    """Close the styles that these stars can close, and open those that they can open."""
    styles = {1: ["em"], 2: ["strong"], 3: ["em", "strong"]}.get(len(stars.words.text), [])
    for style in styles:
        if style in opened and not before.isspace() and not after.isalnum():
            opener = opened.pop(style)
            for end in (opener, stars):
                end.words.text = end.words.text[_STARS[style] :]
            for part in parts[opener.index + 1 :]:
                if isinstance(part, Styled):
                    setattr(part, style, True)
        elif not before.isalnum() and not after.isspace():
            opened[style] = stars


def _value(line: Line, match: re.Match[str], on_screen: bool) -> ast.Value | None:
    """None where the braces hold no value, and so are text."""
    if not on_screen and not match["value"].strip().isidentifier():
        return None
    begin, end = match.span("value")
    try:
        tree = parse(line, begin, end, "shown", example("value"))
        expression = ExpressionReader(line, begin).expression(tree.children[0], dice=False)
    except ParseError:
        return None
    return ast.Value(line.span(*match.span()), expression, match.group(), on_screen)
