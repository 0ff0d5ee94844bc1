"""Paragraph numbers typed as prose, which the shuffle will make wrong."""

import re
from collections.abc import Iterator

from turnto.checks.finding import say
from turnto.checks.lookups import BookLookups
from turnto.diagnostics import Finding
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.lines import ARROW, Line
from turnto.syntax.traversal import Clause

_GAP = r"[\s*]++"
_ADVERB = (
    r"back|on|over|ahead|straight|directly|now|instead|immediately|at\sonce"
    "|сразу|теперь|обратно|назад|прямо|немедленно|тогда|дальше"
)
_VERB = (
    r"turn|go|proceed|continue|skip|flip"
    # "Your Luck will return to 12" is no instruction, so this verb must open its clause.
    r"|(?<!\w\s)return|(?:then|and|or|now)\sreturn"
    r"|(?:перейд|переход|ид|пройд)и(?:те)?|перейти|переходить|ступай(?:те)?"
    r"|(?:отправляй|возвращай|верни|обрати)(?:ся|сь|тесь)"
)
_OPENING_VERB = r"(?:откро|открыва|чита|прочита)й(?:те)?|смотри(?:те)?|см\."
_NOUN = (
    r"(?:paragraph|section|entry|passage|page|number)\b|no\.|[§#№]|п\."
    r"|(?:параграф|пункт|раздел|страниц|глав|номер)[аеуы]?\b"
)
_CARRIES_ON = (
    r"if|unless|when|and|or|but|to|for|now|then|instead|otherwise|immediately|at\sonce|straight"
    r"|если|когда|и|или|либо|а|но|чтобы|иначе|сейчас|немедленно|в\sпротивном"
)
# It is slow to compile, so that is left until a line needs it.
_TYPED = rf"""(?ix)
    \b(?:
        (?:{_VERB}) (?:{_GAP}(?:{_ADVERB})){{0,2}} {_GAP} (?:to|к|ко|на|в)\b
        | {_OPENING_VERB}
        | (?:see|read) (?={_GAP}(?:paragraph|section)\b)
    )
    (?P<noun>(?:[\s*]*+(?:{_NOUN})){{1,2}})? [\s*]*+
    (?P<number>[0-9]{{1,7}}) (?![\w%°]|[.,:/][0-9])
    # With no noun before it, the number must not be counting something: "go to 3 taverns".
    (?(noun)|(?=
        \**+ (?: (?:-[а-я]{{1,3}})? {_GAP} (?:параграф|пункт|раздел|страниц)
        | \s*+ (?: $ | {ARROW} | [^\w\s-] | -\s )
        | {_GAP} (?:{_CARRIES_ON}) \b (?!\s+[0-9]+\s+\w) )
    ))
"""
_NUMBER_BEGINS = re.compile(r"[0-9](?<![A-Za-z0-9>].)(?<![<=>]\s.)")
"""Not within a name, a comparison or the end of a link."""


def typed_numbers(section: Summary, book: BookLookups) -> Iterator[Finding]:
    for line in map(_text_of, section.clauses):
        if line is None or not _may_have_number(line.text):
            continue
        for match in typed_links(line.text):
            number = match["number"]
            # Each number of a manuscript has been judged, and any doubt is told.
            if not book.is_manuscript() and not book.is_pinned(section.chunk.home, int(number)):
                span = line.span(*match.span("number"))
                message = say("typed-number", number=number)
                yield Finding("typed-number", span, message, say("link-instead"), name=number)


def typed_links(text: str) -> Iterator[re.Match[str]]:
    """Each "turn to 57", with a group called `number`."""
    return re.finditer(_TYPED, text)


def _may_have_number(text: str) -> bool:
    """Most lines have no digit, and ten plain searches tell that sooner than one pattern."""
    for digit in "0123456789":
        if digit in text:
            return bool(_NUMBER_BEGINS.search(text))
    return False


def _text_of(clause: Clause) -> Line | None:
    """Its source, if the reader will see words from it."""
    if isinstance(clause, ast.Prose | ast.Choice):
        return None if clause.said else clause.line
    if isinstance(clause, ast.Outcome) or not clause.wording:
        return None
    span = clause.wording[0].span
    return Line(
        span.chunk, "prose", 0, span.source_line[span.column - 1 :], 0, span.row, span.column
    )
