"""What a line that cannot be read probably meant, so that its mistake is reported only once."""

import re
from typing import Any

from turnto.syntax import ast
from turnto.syntax.grammar import command_word, nearest_command
from turnto.syntax.lines import ARROW, Line

_WORD = re.compile(r"\w+")
_PARAGRAPH = re.compile(r"\w[-\w]*")
_IN_ANOTHER_BOOK = re.compile(r"(?<![-\w])\w[-\w]*+/\w[-\w]*+")
_DESTINATION = re.compile(rf"(?:{ARROW}|\[\[|\))([-\w\s]*+)(?!>)|{ARROW}\W*+(\w[-\w]*+)?")
_LABEL = re.compile(r'["«“][^"»”]*["»”]?')
DECLARING = ("codeword", "flag", "counter", "item", "stat", "setting", "group")


def first_word(line: Line) -> str:
    match = _WORD.search(line.text, line.content)
    return match.group() if match else ""


def first_name(line: Line) -> ast.Name:
    word = first_word(line)
    return ast.Name(line.span(line.content, line.content + len(word)), word)


def probable_names(text: str) -> list[str]:
    """The paragraphs that `old harbour` may stand for: either word, or both joined."""
    words = _PARAGRAPH.findall(text)
    return [*words, *(glue.join(words) for glue in ("-", "_", "") if len(words) > 1)]


def broken_line(line: Line) -> ast.Broken:
    pieces = [piece for pair in _DESTINATION.findall(line.text) for piece in pair]
    if line.kind not in ("prose", "choice"):
        pieces.append(line.text[line.content :])
    targets = [name for piece in pieces for name in probable_names(piece)]
    targets += _IN_ANOTHER_BOOK.findall(line.text)
    spelling = nearest_command(first_word(line)) if line.kind == "command" else None
    keyword = command_word(spelling) if spelling else None
    return ast.Broken(line.span(), _WORD.findall(line.text), targets, keyword=keyword)


def guess_heading(line: Line) -> ast.Paragraph:
    guess = _PARAGRAPH.findall(line.text)[0]
    name = ast.Target(line.span(line.content, line.content + len(guess)), guess, line.chunk.home)
    return ast.Paragraph(line.span(), name, None, unreadable=True)


def guess_declarations(line: Line, keyword: Any) -> list[ast.Declaration]:
    """Declare what a bad declaration seems to name, so that its uses raise nothing."""
    if keyword not in DECLARING:
        return []
    if keyword == "setting":
        keyword = "stat"
    names = _LABEL.sub(" ", line.text).partition("=")[0]
    last = 2 if keyword == "group" else None
    return [
        ast.Declaration(line.span(), keyword, ast.Name(line.span(), word), guessed=True)
        for word in re.findall(r"\b[^\W\d]\w*", names)[1:last]
    ]
