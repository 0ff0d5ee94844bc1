"""Lines that can be read, but not as their author most likely meant."""

import re
from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.lookups import BookLookups
from turnto.diagnostics import Finding
from turnto.model.stale_conditions import stale_branches
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.lines import ARROW

_LIST_MARK = re.compile(r"[-–—•*]|[0-9]+[.)]")
_LAST_ARROW = re.compile(rf"(?<!\\){ARROW}\s*+([-\w/]++)$")


def empty_blocks(section: Summary) -> Iterator[Finding]:
    """With the indent forgotten, what was meant for some readers happens to all."""
    for conditional in section.each(ast.Conditional):
        last = conditional.branches[-1]
        if not last.body and last.wording is None:
            yield Finding("empty-block", last.span, say("empty-block"), say("indent-under"))


def choices_as_prose(section: Summary, book: BookLookups) -> Iterator[Finding]:
    for clause in section.clauses if section.paragraph else ():
        if type(clause) is ast.Prose and not clause.said and _LIST_MARK.match(clause.line.text):
            arrow = _LAST_ARROW.search(clause.line.text)
            if arrow and book.has_paragraph(ast.target_key(arrow[1], section.chunk.home)):
                hint = say("star-and-space")
                yield Finding("choice-as-prose", clause.span, say("choice-as-prose"), hint)


def stale_conditions(section: Summary) -> Iterator[Finding]:
    if section.paragraph and ast.Conditional in section.kinds:
        for name, action in stale_branches(section.paragraph.body).values():
            hint = say("guard-instead")
            yield about("stale-condition", name, "stale-condition", hint, line=action.span)
