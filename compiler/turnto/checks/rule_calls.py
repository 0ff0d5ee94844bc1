"""The outcomes under a rule call: unknown, repeated, missing or impossible."""

from collections.abc import Iterator

from turnto.checks.lookups import BookLookups
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.rules.arguments import nearest, problem
from turnto.model.rules.blocks import offered_blocks
from turnto.model.rules.system import find_named
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.rules import tree


def wrong_outcomes(section: Summary, book: BookLookups) -> Iterator[Finding]:
    for each in section.each(ast.RuleCall):
        rule = each.call.routine
        if rule and rule.kind == "rule" and not rule.broken:
            unsound = (own.span.row for own in section.tree.findings + section.bindings.findings)
            yield from _of_call(each, rule, book, each.incomplete or each.span.row in unsound)


def _of_call(
    call: ast.RuleCall, rule: tree.Routine, book: BookLookups, has_error: bool
) -> Iterator[Finding]:
    language = book.language()
    listed: set[tree.Result | None] = set()
    for outcome in call.outcomes:
        name = outcome.name
        result = find_named(rule.results, name) if name else None
        if outcome.scores or (name and result is None) or not rule.results:
            has_error = True
            known = [*rule.results, *offered_blocks(book.rules(), rule)]
            hint = nearest(name or ast.Name(outcome.span, ""), known, language)
            phrase = "no-outcome" if name else "outcomes-by-name" if rule.results else "no-outcomes"
            yield problem("undefined-name", name or outcome, phrase, hint, call=call.call.name.text)
        elif result in listed:
            yield problem(
                "duplicate-name", name or outcome, "outcome-twice", Message("findings.keep-one")
            )
        elif name and result and not has_error and not _can_happen(result, call.call, rule):
            needed = (find_named(rule.parameters, each) for each in result.needed_with)
            names = ", ".join(each.spelling(language) for each in needed if each)
            yield problem("bad-argument", name, "outcome-needs", names=names)
        listed.add(result)
    required = [
        each for each in rule.results if not each.optional and _can_happen(each, call.call, rule)
    ]
    otherwise = next((each for each in call.outcomes if not (each.name or each.scores)), None)
    if otherwise and not (has_error or call.asked) and listed.issuperset(required):
        names = ", ".join(each.spelling(language) for each in rule.results if each.optional)
        hint = Message("rules.name-optional", names=names) if names else None
        yield problem("bad-argument", otherwise, "idle-else", hint)
    # With one way to go on, a call needs no outcomes: play goes on at the next line.
    if has_error or None in listed or (not call.outcomes and len(required) < 2):
        return
    if missing := [each.spelling(language) for each in required if each not in listed]:
        hint = Message(
            "rules.add-guard" if call.said or call.asked else "rules.add-outcome", name=missing[0]
        )
        yield problem(
            "missing-outcome", call.call.name, "outcomes-missing", hint, names=", ".join(missing)
        )


def _can_happen(result: tree.Result, call: ast.Call, rule: tree.Routine) -> bool:
    given = (
        call.passed.get(each)
        for name in result.needed_with
        if (each := find_named(rule.parameters, name))
    )
    return not result.needed_with or any(
        value is not None and not (isinstance(value, ast.Number) and value.value == 0)
        for value in given
    )
