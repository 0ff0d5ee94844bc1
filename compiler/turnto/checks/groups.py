"""Groups that a line names and the book does not have, or uses in a way that they do not allow."""

from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.lookalikes import did_you_mean
from turnto.checks.lookups import BookLookups
from turnto.checks.suggestions import Speller
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.traversal import nodes


def misused_groups(section: Summary, book: BookLookups) -> Iterator[Finding]:
    for role, call in section.groups:
        if call.group is None:
            yield from _unknown(call, book)
        elif role == "gain" and (own := call.group.routine) and own.changes.keys() == {"lose"}:
            yield _finding("wrong-kind", call.name, "cannot-gain", None)
    for node in nodes(section.tree.body):
        if isinstance(node, ast.Choice | ast.Link) and len(node.guards.payments) > 1:
            yield from _paid_twice(node.guards.payments)


def _unknown(call: ast.Call, book: BookLookups) -> Iterator[Finding]:
    name = call.name
    declared, meaning = book.meaning(name.key)
    if declared and meaning == "declared":
        kind = Message(f"findings.kind-{declared.kind}")
        hint = Message("groups.not-a-group-hint", name=name.text)
        yield _finding("wrong-kind", name, "not-a-group", hint, kind=kind)
    elif not declared:
        meant = Speller(book.group_spellings()).meant(name.key)
        declare = Message("groups.declare", name=name.text)
        hint = did_you_mean(name.text, meant) if meant else declare
        yield _finding("undefined-name", name, "unknown", hint)


def _paid_twice(payments: list[ast.Amount]) -> Iterator[Finding]:
    """One thing in hand would seem to meet both parts of the price."""
    seen: dict[str, ast.Amount] = {}
    for payment in payments:
        for key in payment.keys:
            first = seen.setdefault(key, payment)
            if first is not payment and (first.group or payment.group):
                hint = Message("groups.paid-twice-hint")
                yield _finding(
                    "wrong-kind", payment.name, "paid-twice", hint, other=first.name.text
                )
                return


def _finding(
    code: str, name: ast.Name, phrase: str, hint: Message | None, **values: object
) -> Finding:
    message = Message(f"groups.{phrase}", name=name.text, **values)
    return Finding(code, name.span, message, hint, name=name.text)


def unused_groups(book: Book) -> Iterator[Finding]:
    """One that is exclusive does its work without being named."""
    listed = [each for each in book.declarations.readable if each.kind == "group"]
    if not listed or any(volume.planned for volume in book.volumes):
        return
    used = {each.key for each in book.groups_used if each.source == "listed"}
    used.update(member.name.key for each in listed for member in each.members)
    unread = (line for each in book.index.holding(ast.Broken) for line in each.broken)
    used.update(fold(word) for line in unread for word in line.words)
    for each in listed:
        if each.name.key not in used and "exclusive" not in each.picking:
            yield about("unused-declaration", each.name, "unused", say("use-or-remove"))
