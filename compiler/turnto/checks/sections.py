"""The checks that read one chunk, or the declarations, and so can be cached."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnto.checks import commands, exits, likely_mistakes, links, names, rolls, series, values
from turnto.checks.groups import misused_groups
from turnto.checks.heroes import hero_steps
from turnto.checks.hidden_links import hidden_links
from turnto.checks.inserts import wrong_inserts
from turnto.checks.levels import bad_allowances
from turnto.checks.lookalikes import mixed_alphabets
from turnto.checks.lookups import BookLookups
from turnto.checks.loops import faulty_loops
from turnto.checks.mechanics import commands_as_prose, mismatched_words
from turnto.checks.mentions import Mention, mentions_in, mentions_in_declarations
from turnto.checks.offsets import offsets_in
from turnto.checks.rule_calls import wrong_outcomes
from turnto.checks.rules_files import rules_files
from turnto.checks.silent_changes import silent_changes
from turnto.checks.typed_numbers import typed_numbers
from turnto.checks.usage import Usage, usage_in
from turnto.diagnostics import SILENCEABLE, Finding
from turnto.model.declarations import Declarations
from turnto.model.summary import Summary
from turnto.syntax import ast

_PLAIN_LINES = frozenset({*ast.Prose.__mro__, *ast.Choice.__mro__, *ast.Jump.__mro__})


class Checked(NamedTuple):
    findings: Sequence[Finding]
    flow: Sequence[Finding]
    """These count only if the paragraph has no error, which the rest of the book may give it."""
    usage: Usage | None


def check_section(section: Summary, book: BookLookups) -> Checked:
    mentions = [*mentions_in(section, book)] if section.uses else []
    findings = [*_of_lines(section, mentions, book)]
    errors = (*section.tree.findings, *section.bindings.findings, *findings)
    flow: list[Finding] = []
    if section.paragraph and (not errors or all(each.code in SILENCEABLE for each in errors)):
        flow += exits.dead_ends(section, section.paragraph, book)
        flow += exits.lines_after_exits(section.paragraph.body)
        flow += likely_mistakes.empty_blocks(section) if ast.Conditional in section.kinds else ()
        flow = [] if flow and book.is_planned(section.chunk.home) else flow
    is_named = mentions or section.groups or section.broken or section.bindings.refused
    usage = usage_in(mentions, section.broken, section.bindings, book) if is_named else None
    for role, call in section.groups:
        if usage and call.group and role in ("gain", "passed"):
            usage.roles.update((key, "gain") for key in (*call.group.keys, *call.group.within))
    return Checked(findings or (), flow or (), usage)


def _of_lines(section: Summary, mentions: list[Mention], book: BookLookups) -> Iterator[Finding]:
    """Most paragraphs have no command, and many no name, so they are spared those checks."""
    if not section.kinds <= _PLAIN_LINES:
        yield from wrong_outcomes(section, book)
        yield from wrong_inserts(section)
        yield from commands.unknown_commands(section, book)
        yield from commands.named_outcomes(section)
        yield from commands.bad_pictures(section, book)
        yield from rolls.faulty_tables(section, book)
        yield from faulty_loops(section, book)
        yield from bad_allowances(section)
        yield from hero_steps(section, book)
        yield from offsets_in(section, book)
        yield from mismatched_words(section, book)
        yield from series.rival_secrets(section, book)
    if section.operands:
        yield from names.misused_names(mentions, section.bindings, book)
        yield from values.impossible_arithmetic(each.expression for each in section.operands)
        yield from misused_groups(section, book) if section.groups else ()
        yield from values.negative_amounts(mentions)
        yield from likely_mistakes.stale_conditions(section)
        yield from silent_changes(section, book)
    if section.paragraph and not (
        section.paragraph.unreadable or section.paragraph.name.text.isascii()
    ):
        yield from mixed_alphabets([section.paragraph.name])
    yield from links.guards_on_printed_links(section)
    yield from typed_numbers(section, book)
    yield from commands_as_prose(section, book)
    yield from hidden_links(section, book) if book.is_renumbered() else ()
    yield from likely_mistakes.choices_as_prose(section, book)


def check_declarations(declared: Declarations, book: BookLookups) -> Checked:
    mentions, readable = [*mentions_in_declarations(declared, book)], declared.readable
    findings = [
        *rules_files(declared),
        *names.misused_names(mentions, declared.bindings, book),
        *names.repeated_attributes(readable),
        *commands.unknown_rules(declared.rules),
        *values.impossible_declarations(readable),
        *mixed_alphabets(each.name for each in readable),
        *names.same_labels(declared),
        *series.codeword_letters(declared, book.folders()),
    ]
    return Checked(findings, (), usage_in(mentions, (), declared.bindings, book))
