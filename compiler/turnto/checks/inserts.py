"""What cannot stand in a passage that a rule runs in the middle of its own steps."""

from collections.abc import Iterator

from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.flow import added_choices
from turnto.model.operands import names_used
from turnto.model.rules.arguments import problem
from turnto.model.summary import Summary
from turnto.model.ticks import row_size
from turnto.syntax import ast
from turnto.syntax.traversal import Clause, links, statements

_MOVE_OUT = Message("rules.jump-out")


def wrong_inserts(section: Summary) -> Iterator[Finding]:
    for call in section.each(ast.RuleCall):
        filled = set()
        for insert in call.inserts:
            assert insert.name is not None
            if insert.routine in filled:
                yield problem(
                    "duplicate-name", insert.name, "block-twice", Message("findings.keep-one")
                )
            filled.add(insert.routine)
            for statement in statements(insert.body):
                if phrase := _misfit(statement, call):
                    hint = Message("rules.must-link") if phrase == "link" else _MOVE_OUT
                    yield problem(
                        "syntax", statement, f"block-{phrase}", hint, name=insert.name.text
                    )


def _misfit(statement: ast.Statement, call: ast.RuleCall) -> str | None:
    if isinstance(statement, ast.Choice):
        return "choice"
    if any(not each.guards.must for each in links(statement)):
        return "link"
    if _has_box(statement):
        return "box"
    if isinstance(statement, ast.Detour | ast.Return | ast.Secret):
        return "errand"
    if not isinstance(statement, ast.RuleCall):
        return None
    if added_choices(statement):
        return "choice"
    return "nested" if statement.inserts or statement.call.routine is call.call.routine else None


def _has_box(statement: ast.Statement) -> bool:
    guarded = [statement] if isinstance(statement, ast.Guarded) else links(statement)
    return (
        any(each.guards.once for each in guarded)
        or (isinstance(statement, ast.Conditional) and statement.branches[0].kind == "once")
        or any(map(row_size, names_used(_own_lines(statement))))
    )


def _own_lines(statement: ast.Statement) -> list[Clause]:
    return [*statement.branches] if isinstance(statement, ast.Conditional) else [statement]
