"""The patches that put commands around a paragraph's words, and guards on its links."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from turnto.recognition.actions import Command, Outcome, Outcomes
from turnto.recognition.proposals import Patch
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import LINK, Link, Stretch, Text
from turnto.syntax import ast
from turnto.syntax.brackets import BANG, brackets_in
from turnto.syntax.lines import ARROW

_NOT_IN_BRACKETS = re.compile(rf"[\[\]\n]|{BANG}|{ARROW}")
_STARS = re.compile(r"(?<![\\*])\*+")


def in_sentence(
    prose: Prose, words: Stretch, commands: Sequence[Command], guards: Sequence[str] = ()
) -> list[Patch] | None:
    """None where that cannot be written. A table's command stands under it, and prints nothing."""
    text = prose.text
    statement = text.lines[text.index_at(words.start)]
    if isinstance(statement, ast.Row) and not guards:
        return under_table(prose, words, commands)
    if any(each.block for each in commands):
        line = text.line_at(words.start)
        if guards or LINK in text.plain[words.start : line.end]:
            return None
        lines = _silent(prose, commands, " " * statement.line.indent)
        return [_insertion(text, line.end, "".join(f"\n{each}" for each in lines))]
    if type(statement) is not ast.Prose or not (inside := _bracketable(text, words)):
        return None
    written = "".join(f" {_written(prose, each)}" for each in commands) or " !"
    opening = f"[[({', '.join(guards)}) " if guards else "[["
    return [_insertion(text, inside.start, opening), _insertion(text, inside.end, f"{written}]]")]


def under_table(
    prose: Prose,
    within: Stretch,
    commands: Sequence[Command],
    cases: Iterable[tuple[str, Sequence[Command]]] = (),
) -> list[Patch]:
    """On lines that print nothing. The `cases` are the last command's outcomes, with their own."""
    text = prose.text
    first, *_ = rows = [*next(groupby(text.lines[text.index_at(within.start) :], key=type))[1]]
    end = text.line_at(text.starts[text.lines.index(rows[-1])]).end
    lines = _silent(prose, commands, indent := _indent_of_table(first))
    for outcomes, own in cases:
        lines.append(f'{indent}    {outcomes} {prose.vocabulary.keyword("as")} ""')
        lines += _silent(prose, own, indent + " " * 8)
    return [_insertion(text, end, "".join(f"\n{each}" for each in lines))]


def before_links(prose: Prose, commands: Sequence[Command]) -> list[Patch] | None:
    """On lines that print nothing, for words that come too late to be played where they stand."""
    text = prose.text
    first = text.lines[text.index_at(text.links[0].at)]
    if isinstance(first, ast.Row):
        return None
    lines = _silent(prose, commands, " " * first.line.indent)
    return [Patch(first.line.number, 0, 0, "".join(f"{each}\n" for each in lines))]


def on_link(prose: Prose, link: Link, guards: Sequence[str]) -> list[Patch]:
    text = prose.text
    statement = text.lines[text.index_at(link.at)]
    if isinstance(statement, ast.Row):
        guards = [each for each in guards if each != prose.vocabulary.keyword("must")]
    if isinstance(statement, ast.Choice):
        # A choice prints its guards, but its own words have said them.
        guards = [f'{each} {prose.vocabulary.keyword("as")} ""' for each in guards]
    if not guards:
        return []
    if link.guards is ast.NO_GUARDS:
        return [_insertion(text, link.opening, f"({', '.join(guards)}) ")]
    return [_insertion(text, text.source.index("(", link.opening) + 1, f"{', '.join(guards)}, ")]


def outcome_guards(prose: Prose, outcomes: Iterable[Outcome], possible: Outcomes) -> str:
    order = possible.needed
    listed = sorted(outcomes, key=lambda x: (order.index(x) if x in order else len(order), str(x)))
    if scores := sorted(each for each in listed if isinstance(each, int)):
        return "? " + ", ".join(_ranges(prose, scores, order if possible.is_open else ()))
    return "? " + f" {prose.vocabulary.keyword('or')} ".join(map(str, listed))


def _ranges(prose: Prose, scores: list[int], open_ended: Sequence[Outcome]) -> Iterator[str]:
    for _, run in groupby(enumerate(scores), key=lambda each: each[1] - each[0]):
        low, *rest = (score for _, score in run)
        high, or_less = max([low, *rest]), prose.vocabulary.keyword("or less")
        is_lowest, is_highest = low in open_ended[:1], high in open_ended[-1:]
        if is_lowest:
            yield f"{high} {or_less}" + f", {high + 1}+" * is_highest
        else:
            yield f"{low}+" if is_highest else f"{low}-{high}" if rest else str(low)


def _written(prose: Prose, command: Command) -> str:
    return f"! {prose.vocabulary.keyword(command.word)} {command.arguments}".rstrip()


def _silent(prose: Prose, commands: Sequence[Command], indent: str) -> list[str]:
    silence = prose.vocabulary.keyword("as")
    lines = (
        (f'{_written(prose, x)} {silence} ""', *(f"    {y}" for y in x.block)) for x in commands
    )
    return [indent + each for own in lines for each in own]


def _indent_of_table(row: ast.Prose | ast.Choice) -> str:
    above = reversed(row.span.chunk.lines[: row.line.number])
    heading = next(each for each in above if each.lstrip().startswith("!"))
    return heading[: len(heading) - len(heading.lstrip())]


def _insertion(text: Text, position: int, markup: str) -> Patch:
    _, row, column, _ = text.span(Stretch(position, position))
    return Patch(row, column - 1, column - 1, markup)


def _bracketable(text: Text, words: Stretch) -> Stretch | None:
    """The longest part of them that brackets can hold without changing how it prints."""
    barred = {*(each.start() for each in _NOT_IN_BRACKETS.finditer(text.source, *words))}
    barred |= {at for each in brackets_in(text.source) for at in range(*each.whole)}
    free = groupby(range(*words), key=lambda at: at not in barred and text.plain[at] != LINK)
    runs = ([*run] for is_free, run in free if is_free)
    pieces = [x for run in runs for x in _balanced(text, Stretch(run[0], run[-1] + 1))]
    return max((x for x in pieces if x.end > x.start), key=lambda x: x.end - x.start, default=None)


def _balanced(text: Text, words: Stretch) -> list[Stretch]:
    """Emphasis must both begin and end on one side of a bracket."""
    start, end = text.trimmed(words)
    for opening, closing in ("()", "«»", "“”", '""'):
        inside = text.source[start:end]
        excess = inside.count(opening) - inside.count(closing) * (opening != closing)
        end += excess % 2 == 1 and text.source.startswith(closing, end)
    before = len(text.source[:start]) - len(text.source[:start].rstrip("*"))
    after = len(text.source[end:]) - len(text.source[end:].lstrip("*"))
    for left, right in ((0, 0), (before, 0), (0, after), (before, after)):
        inside = text.source[start - left : end + right]
        stars = [*_STARS.finditer(inside)]
        opens = not stars or not inside[: stars[0].start()][-1:].strip(' («“"')
        if len(stars) % 2 == 0 and opens:
            return [Stretch(start - left, end + right)]
    edges = [
        start,
        *(x for each in _STARS.finditer(text.source, start, end) for x in each.span()),
        end,
    ]
    return [text.trimmed(Stretch(*each)) for each in zip(edges[::2], edges[1::2], strict=True)]
