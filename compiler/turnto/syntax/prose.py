"""The marks within a line of prose. Every pattern stops at the next opener, so time is linear."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from turnto.messages import Message
from turnto.syntax import ast
from turnto.syntax.expressions import Fragment
from turnto.syntax.grammar import Unreadable, example, parse
from turnto.syntax.lines import ARROW, ESCAPE, Line, unescape

_LINK = r"\[\[(?P<link>(?:[^\[\]\\]|\\.)*+)\]\]"
_MARKS = re.compile(
    rf"(?=[\\\[!{{*])(?:{ESCAPE}|{_LINK}"
    r"|!\[(?P<caption>[^\[\]]*+)\]\((?P<picture>(?:[^()]|\([^()]*+\))++)\)"
    r"|(?<!\{)\{(?P<value>[^{}]++)\}|(?P<stars>\*++))"
)
_ARROWS = re.compile(rf"{ESCAPE}|{_LINK}|(?P<arrow>{ARROW})")
_BRACKETS = re.compile(r"[()]")
_STARS = {"em": 1, "strong": 2}


@dataclass(slots=True)
class _Stars:
    """A run of stars, waiting for its partner."""

    words: ast.Words
    index: int


def read_prose(line: Line, on_screen: bool) -> list[ast.Statement]:
    """A line of prose; more than one statement where pictures break it up."""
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


def read_text(line: Line, begin: int, end: int) -> list[ast.Inline]:
    """Prose within a choice, a link or quotes, where a picture has no room."""
    parts = []
    for part in scan(line, begin, end, partial(_value, on_screen=False)):
        if isinstance(part, ast.Picture):
            raise Unreadable(part.span, "no-picture-here")
        parts.append(part)
    return parts


def read_offer(
    line: Line, begin: int, end: int, is_link: bool
) -> tuple[ast.Guards, list[ast.Inline], ast.Target | None]:
    """`(guards) words -> target`: a choice, or the inside of a link."""
    usage = example("link" if is_link else "choice")
    begin, end = _trim(line.text, begin, end)
    guards = ast.Guards()
    if line.text.startswith("(", begin, end):
        close = _closing_bracket(line.text, begin, end)
        tree = parse(line, begin, close, "guards", Message("syntax.guards-are"))
        guards = Fragment(line, begin).guards(tree)
        begin = close
    arrows = [match for match in _ARROWS.finditer(line.text, begin, end) if match["arrow"]]
    if not arrows and not is_link:
        return guards, read_text(line, *_trim(line.text, begin, end)), None
    words_end, target_begin = arrows[-1].span() if arrows else (begin, begin)
    target = Fragment(line, target_begin).target(parse(line, target_begin, end, "target", usage))
    return guards, read_text(line, *_trim(line.text, begin, words_end)), target


def _trim(text: str, begin: int, end: int) -> tuple[int, int]:
    piece = text[begin:end]
    begin += len(piece) - len(piece.lstrip())
    return begin, begin + len(piece.strip())


def _closing_bracket(text: str, begin: int, end: int) -> int:
    depth = 0
    for bracket in _BRACKETS.finditer(text, begin, end):
        depth += 1 if bracket.group() == "(" else -1
        if depth == 0:
            return bracket.end()
    return end


def scan(
    line: Line,
    begin: int,
    end: int,
    read_braces: Callable[[Line, re.Match[str]], ast.Inline | None],
) -> list[ast.Inline | ast.Picture]:
    text = line.text
    parts: list[ast.Inline | ast.Picture] = []
    opened: dict[str, _Stars] = {}
    position = begin
    while match := _MARKS.search(text, position, end):
        if match.start() > position:
            plain = text[position : match.start()]
            parts.append(ast.Words(line.span(position, match.start()), plain))
        position = match.end()
        span = line.span(*match.span())
        if match["escaped"]:
            # `\[[` is meant to spare the whole mark, not half of it.
            position += match["escaped"] == "[" and text.startswith("[", position, end)
            parts.append(ast.Words(span, text[match.start() + 1 : position]))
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
    parts: list[ast.Inline | ast.Picture],
) -> None:
    """Close the styles that these stars can close, and open those that they can open."""
    styles = {1: ["em"], 2: ["strong"], 3: ["em", "strong"]}.get(len(stars.words.text), [])
    for style in styles:
        if style in opened and not before.isspace() and not after.isalnum():
            opener = opened.pop(style)
            for end in (opener, stars):
                end.words.text = end.words.text[_STARS[style] :]
            for part in parts[opener.index + 1 :]:
                if isinstance(part, ast.Inline):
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
        expression = Fragment(line, begin).expression(tree.children[0], dice=False)  # type: ignore[arg-type]
    except Unreadable:
        return None
    return ast.Value(line.span(*match.span()), expression, match.group(), on_screen)
