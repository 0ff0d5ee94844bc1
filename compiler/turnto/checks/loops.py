"""Loops that offer choices, or that nothing can end."""

from collections.abc import Iterator

from turnto.checks.lookups import BookLookups
from turnto.diagnostics import Finding
from turnto.messages import with_hint
from turnto.model.flow import forced, may_leave, offered_by
from turnto.model.operands import changed_by
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.traversal import names_in, nodes, statements


def faulty_loops(section: Summary, book: BookLookups) -> Iterator[Finding]:
    for loop in (each for each in section.each(ast.Conditional) if each.is_loop):
        (branch,) = loop.branches
        offers = (each for each in statements(branch.body) if offered_by(each) and not forced(each))
        if offer := next(offers, None):
            yield _finding("syntax", offer, "choice-in-loop")
        elif branch.body and not _may_end(loop, book):
            yield _finding("endless-loop", branch, "endless-loop")


def _may_end(loop: ast.Conditional, book: BookLookups) -> bool:
    (branch,) = loop.branches
    unforeseen = ast.RuleCall | ast.Broken
    if may_leave(branch.body) or any(
        isinstance(each, unforeseen) for each in statements(branch.body)
    ):
        return True
    tested, changed = {each.key for each in names_in(branch.condition)}, changed_by(loop)
    calls = any(isinstance(each, ast.Call) and each.routine for each in nodes(branch.condition))
    is_indirect = calls or not tested.isdisjoint(book.dependent_stats())
    return not tested.isdisjoint(changed) or (is_indirect and any(map(book.declaration, changed)))


def _finding(code: str, node: ast.Node, phrase: str) -> Finding:
    return Finding(code, node.span, *with_hint(f"values.{phrase}"))
