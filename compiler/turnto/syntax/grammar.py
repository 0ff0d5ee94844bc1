"""The parser, behind a cache, with its errors put in a writer's words."""

import difflib
import re
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import cache_from_source
from pathlib import Path

from lark import Lark, UnexpectedInput, UnexpectedToken

from turnto.diagnostics import Finding, Span
from turnto.limits import DEEPEST_BRACKET, MOST_CODE_TOKENS
from turnto.messages import Message
from turnto.names import fold, skeleton
from turnto.resources import grammar_text
from turnto.syntax.keywords import COMMANDS, TABLE, by_spelling, pattern, spellings, terminals
from turnto.syntax.lines import QUOTED, Line
from turnto.syntax.parse_tree import Tree

STARTS = {
    "story": [
        *("heading", "command", "outcome", "jump", "target", "guards", "shown"),
        *("passed", "given", "detailed", "entry", "gifts", "rolled"),
    ],
    "rules": ["declaration", "statement", "slot"],
    "walk": ["step"],
}

_COMMANDS = by_spelling(COMMANDS)
_SKELETONS = {skeleton(fold(word)): word for each in COMMANDS for word in spellings(each)}

_QUOTES = '"«»“”„'
_QUOTED = re.compile(QUOTED)
_SIGN = re.compile(r"\w+|[^\w\s]")
_WORD_OR_SIGNS = re.compile(r"\w+|[^\w\s]+")
_IF_OR_CLOSE = re.compile(rf"(?i){pattern('if')}|\)")
_HAS_IF = re.compile(rf"(?i)[\w)]\s+{pattern('if')}")
_HAS_ELSE = re.compile(rf"(?i)\b{pattern('else')}")
_FOREIGN_SIGNS = ("//", "==", "&&", "||", "<>", "=>", "=<")


class ParseError(Exception):
    """Stops the reading of one line."""

    def __init__(self, span: Span, phrase: str, hint: Message | None = None, **values: object):
        self.finding = Finding("syntax", span, Message(f"syntax.{phrase}", **values), hint)


def command_word(word: str) -> str | None:
    """The English keyword, if the word is a command in either language."""
    return _COMMANDS.get(fold(word))


def is_reserved(word: str) -> bool:
    """Whether the word is a command that no rules file can give another meaning."""
    return command_word(word) in TABLE["commands"]


def is_step_word(word: str) -> bool:
    """Whether a line of a rules file that begins with it is anything but a call."""
    try:
        return _tree("rules", "statement", f"{word}()").data != "call"
    except UnexpectedInput:
        return True


@lru_cache(maxsize=1 << 10)
def nearest_command(word: str) -> str | None:
    """The spelling of the command that this word is, or is a slip for."""
    close = difflib.get_close_matches(skeleton(fold(word)), _SKELETONS, 1, cutoff=0.7)
    return _SKELETONS[close[0]] if close else None


@cache
def example(name: str) -> Message:
    return Message("syntax.write-it-so", example=Message(f"syntax.example-{name}"))


@cache
def keywords(grammar: str) -> frozenset[str]:
    """Every word that is a keyword somewhere in it, folded."""
    patterns = " ".join(re.findall(r"/(\S+)\\b/i", source_of(grammar))).replace("[её]", "е")
    found = re.findall(r"(?<!\\)[^\W\d]{2,}|(?<=\|)и", patterns)
    # The parser reads these as names.
    return frozenset([*found, *(by_spelling(("any", "of", "ticks")) if grammar == "story" else ())])


def source_of(grammar: str) -> str:
    source = "".join(grammar_text(f"{name}.lark") for name in ("expressions", "shared", grammar))
    return source + terminals(source, grammar)


@cache
def _parser(grammar: str) -> Lark:
    """Lark's cache is a pickle, so it lies with our bytecode and not in the shared `/tmp`."""
    saved = Path(cache_from_source(__file__)).with_suffix(f".{grammar}")
    with suppress(OSError):
        saved.parent.mkdir(parents=True, exist_ok=True)
    source, starts = source_of(grammar), STARTS[grammar]
    return Lark(source, parser="lalr", start=starts, tree_class=Tree, cache=str(saved))


@lru_cache(maxsize=1 << 14)
def _tree(grammar: str, start: str, code: str) -> Tree:
    tree: object = _parser(grammar).parse(code, start)
    assert isinstance(tree, Tree)
    return tree


def parse(
    line: Line, begin: int, end: int, start: str, hint: Message, grammar: str = "story"
) -> Tree:
    """Read `line.text[begin:end]`. Token positions count from `begin`."""
    code = line.text[begin:end]
    if len(code) > DEEPEST_BRACKET:
        _refuse_huge(code, line.span(begin, end))
    try:
        return _tree(grammar, start, code)
    except UnexpectedInput as error:
        # Lark places the end of the code at its last token.
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        position = len(code) if at_end else error.pos_in_stream or 0
        raise _explain(line, begin, code, position, hint) from None


def _refuse_huge(code: str, span: Span) -> None:
    signs = _SIGN.findall(_QUOTED.sub("", code))
    # A list of codewords may be as long as it likes: commas add no depth.
    if len(signs) - 2 * signs.count(",") > MOST_CODE_TOKENS:
        raise ParseError(span, "too-long", limit=MOST_CODE_TOKENS)
    depth = 0
    for sign in signs:
        depth += (sign in "([{") - (sign in ")]}")
        if depth > DEEPEST_BRACKET:
            raise ParseError(span, "too-many-brackets", limit=DEEPEST_BRACKET)


def _explain(line: Line, begin: int, code: str, position: int, hint: Message) -> ParseError:
    unexpected = _WORD_OR_SIGNS.search(code, position)
    if unexpected is None:
        span = line.span(min(begin, len(line.text) - 1), begin + len(code))
        phrase = "open-bracket" if code.count("(") > code.count(")") else "stops-short"
        return ParseError(span, phrase, hint)
    found = unexpected.group()
    span = line.span(begin + unexpected.start(), begin + unexpected.end())
    if _IF_OR_CLOSE.fullmatch(found) and _HAS_IF.search(code, 1, unexpected.end()):
        hint = example("if-else") if found != ")" or not _HAS_ELSE.search(code) else hint
    around = code[max(position - 1, 0) : position + 2]
    for sign in _FOREIGN_SIGNS:
        if sign in around:
            advice = Message("syntax.comment-alone" if sign == "//" else "syntax.our-signs")
            return ParseError(span, "unexpected", advice, found=sign)
    if found[0] in _QUOTES and sum(map(code.count, _QUOTES)) % 2:
        return ParseError(span, "open-quote", hint)
    if re.fullmatch(r"[dкд][0-9]+", found, re.IGNORECASE):
        return ParseError(span, "dice-not-name", hint, found=found)
    return ParseError(span, "unexpected", hint, found=found)
