"""Wording that depends on the paragraphs' numbers, which renumbering would make wrong."""

import re
from collections.abc import Iterator

from turnto.checks.lookups import BookLookups
from turnto.diagnostics import Finding, Span
from turnto.messages import Message
from turnto.model.summary import Summary
from turnto.syntax import ast

_SUM = (
    r"(?:add|adding|subtract\w*|deduct\w*|take\s+away|multipl\w+|double|halve|plus|minus"
    r"|прибав\w*|добав(?:ь|ля|ив|ит)\w*|отним\w*|отня\w*|вычт\w*|вычес\w*|вычит\w*|умнож\w*|удво\w*"
    r"|сложи\w*|плюс|минус)"
)
_PLACE = r"(?:section|paragraph|entry|reference|page|(?:параграф|пункт|страниц|секци|эпизод)\w*)"
_OFFSET = r"\(\s*[-+‐‑‒–—−]\s*[0-9]{2,4}\s*\)"
# These are slow to compile and most books need none, so they are left as text.
_HINT = rf"(?i){_PLACE}|number|номер|{_OFFSET}"
_HIDDEN = rf"""(?ix)
    \b{_SUM}\b [^.!?]{{0,80}}? \b(?:
        {_PLACE}(?:['’]s)?\s+number | number\s+of\s+(?:\w+\s+){{1,3}}{_PLACE}
        | (?:to|from)\s+(?:the|this|that|your)\s+(?:current\s+)?
          (?:section|paragraph|entry|reference)
        | номер\w*\s+(?:\w+\s+){{0,3}}{_PLACE} | (?:к|от|из)\s+(?:\w+\s+){{0,2}}параграф\w*
        | текущ\w+\s+номер\w* )\b
    | \b(?:turn|go|return)\w*\s+(?:\w+\s+)?to\s+(?:
        (?:that|this|the\s+(?:same|resulting|new|matching|corresponding|noted))
        \s+(?:{_PLACE}|number)
        | the\s+(?:{_PLACE}|number)
        \s+(?:number|with|whose|of|that|which|you|equal|matching|on|given|bearing) )\b
    | \b{_PLACE},?\s+(?:
        (?:с|под)\s+(?:\w+\s+){{1,2}}номером | номер\s+которого | чей\s+номер | равн\w+
        | соответствующ\w+
        | (?:с|из|на)\s+котор\w+\s+(?:\w+\s+)?(?:пришл|приш[её]л|попал|перешл)\w* )\b
    | \b(?:получивш|полученн|соответствующ|запомненн|записанн)\w+\s+{_PLACE}
    | {_OFFSET}
"""
_MENTION = r"(?i)(?:\b(?:section|paragraph|параграф\w*)\s+|§\s*)[0-9]+\b"


def hidden_link_in(text: str) -> re.Match[str] | None:
    """Where the reader is told to work a number out. An item's `(+40)` is such a sum."""
    return re.search(_HIDDEN, text) if re.search(_HINT, text) else None


def hidden_links(section: Summary, book: BookLookups) -> Iterator[Finding]:
    """A `secret` moves with its target, so its paragraph is passed over."""
    prose = () if ast.Secret in section.kinds else section.each(ast.Prose)
    for line in (each.line for each in prose if not each.said):
        if found := hidden_link_in(line.text) or re.search(_MENTION, line.text):
            message = Message("importing.doubt-hidden", text=found[0])
            hint = Message("importing.settle-hidden")
            yield Finding("hidden-link", line.span(*found.span()), message, hint)
    for row, text in enumerate(section.chunk.lines, 1):
        number = re.search("[0-9]+", text) if text.startswith("// ") else None
        if number and text.rstrip().replace(number[0], "0") in _unsettled(book.language()):
            yield Finding(
                "doubtful-reading",
                Span(section.chunk, row, number.start() + 1, len(number[0])),
                Message("importing.unsettled", number=number[0]),
                Message("importing.settle-unsettled", number=number[0]),
                name=number[0],
            )


def _unsettled(language: str) -> set[str]:
    """The comments that an import leaves about a number, here 0, until the author removes them."""
    doubts = [
        Message("importing.settle", doubt=Message(f"importing.doubt-{phrase}", text=0, number=0))
        for phrase in ("unlinked", "linked", "page")
    ]
    return {f"// {each.render(language)}" for each in doubts}
