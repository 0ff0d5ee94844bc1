"""A story's passages within a rule, as routines.

A call that has any gets its own copy of the rule, and of each procedure that leads to them. So the
analyses see just what that call can do, and no other call pays for it.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from turnto.bundle import format as bundle
from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression, forms
from turnto.codegen.rules.program import Program
from turnto.model.operands import changed_by, names_used
from turnto.model.rules.blocks import leading_to
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import clauses, statements


class Copy(NamedTuple):
    """How one call of a rule differs from a call that fills no blocks."""

    suffix: str = ""
    """Of the id of each routine that it calls."""
    arguments: tuple[Expression, ...] = ()
    after: tuple[ops.Let, ...] = ()
    """What takes back the results that its passages may have changed."""


@dataclass
class Inserts:
    """Those of one paragraph."""

    routines: list[bundle.Routine] = field(default_factory=list)
    memories: set[str] = field(default_factory=set)
    """A routine cannot see a paragraph's locals, so these stand in for them during the call."""

    def add(
        self,
        call: ast.RuleCall,
        codes: list[ops.Code],
        paragraph: ast.Paragraph,
        program: Program,
    ) -> Copy:
        """`codes` has that of each passage, written as if it were part of the paragraph."""
        book, rule = program.book, call.call.routine
        assert rule is not None
        suffix = f"@{paragraph.name.key}@{len(self.routines) + 1}"
        lasting = {key for each in call.inserts for key in _lasting(each, paragraph)}
        shared = {key: f"#let {key}" for key in sorted(lasting - book.names.keys())}
        self.memories.update(shared.values())
        blocks = [each.routine for each in call.inserts]
        passed = leading_to(book.rules, rule, blocks)
        copies = {each: each.name.key + suffix for each in (*blocks, *passed)}
        for insert, code in zip(call.inserts, codes, strict=True):
            self.routines.append(
                {
                    "id": copies[insert.routine],
                    "file": insert.span.file,
                    "line": book.line(insert.span),
                    "parameters": [*map(parameter_local, insert.routine.parameters)],
                    "code": [_in_a_routine(each, shared) for each in code],
                }
            )
        self.routines += program.copies(rule, passed, copies, suffix, [*shared.values()])
        changed = changed_by(call)
        after: list[ops.Let] = [
            {"op": "let", "local": key, "value": ["get", memory]}
            for key, memory in shared.items()
            if key in changed
        ]
        return Copy(suffix, tuple(["local", key] for key in shared), tuple(after))


def parameter_local(parameter: tree.Parameter) -> str:
    return f"#{parameter.name.key}"


def told_values(insert: ast.Insert) -> ops.Code:
    """The screen says what a value is, if an instruction is about to name it."""
    worded = (x for x in statements(insert.body) if x.wording is None and not x.said)
    named = names_used(each for each in worded if not isinstance(each, ast.Prose | ast.Guarded))
    return [
        {
            "op": "text",
            "text": [{"text": name.text, "em": True}, " = ", {"value": ["local", name.key]}],
            "style": "instruction",
        }
        for name in insert.handed
        if name.key in named
    ]


def _lasting(insert: ast.Insert, paragraph: ast.Paragraph) -> set[str]:
    """The names in it whose values may matter outside it, or the next time that it runs."""
    inside = [insert, *clauses(insert.body)]
    fresh = {name.key for name in insert.handed}
    met: set[str] = set()
    for statement in insert.body:
        if isinstance(statement, ast.Let):
            met |= names_used([ast.Roll(statement.span, statement.value)])
            fresh |= {statement.name.key} - met
        met |= names_used(clauses([statement]))
    outside = names_used(each for each in clauses(paragraph.body) if each not in inside)
    return names_used(inside) - (fresh - outside)


def _in_a_routine(operation: ops.Operation, memories: dict[str, str]) -> ops.Operation:
    for form in [*forms(*ops.used(operation), *ops.shown(operation))]:
        if form[0] == "local" and form[1] in memories:
            form[:] = ["get", memories[form[1]]]
    if operation["op"] != "let" or operation["local"] not in memories:
        return operation
    memory = memories[operation["local"]]
    return {"op": "set", "variable": memory, "value": operation["value"], "line": operation["line"]}
