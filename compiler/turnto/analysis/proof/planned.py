"""What the planned books of a series may do once they are written, as far as their files tell."""

from collections.abc import Iterator
from typing import NamedTuple

from turnto.analysis.engine.closure import closure
from turnto.analysis.engine.effects import Effects
from turnto.bundle.format import Paragraph
from turnto.bundle.operations import Code, Operation
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.runtime.state import Story
from turnto.syntax import ast

_CHANGING = ("gain", "lose", "pay", "set", "visit", "passed")
_PERHAPS = ["=", ["dice", 1, 2], 1]


class Plans(NamedTuple):
    effects: Effects
    """Of the series with places in planned books that may do anything that the drafts do."""
    places: frozenset[str]
    """Those that the written books lead to."""
    free: frozenset[str]
    """The variables that may have any value."""


def plans_of(book: Book, story: Story) -> Plans | None:
    volumes = [each for each in book.volumes if each.unwritten]
    if not volumes:
        return None
    drafts = [each for each in book.summaries if each.key and book.is_unwritten(each.key)]
    ways = [*_ways_out(drafts, story)]
    paragraphs: list[Paragraph] = [
        {**each, "code": _any_of(ways)} if key in book.stubs else each
        for key, each in story.paragraphs.items()
    ]
    effects = Effects(Story({**story.bundle, "paragraphs": paragraphs}))
    changed = {key for volume in volumes for key in book.declared_in(volume)}
    for draft in drafts:
        changed.update(name.key for role, name, _ in draft.operands if name and role in _CHANGING)
        for group in (call.group for role, call in draft.groups if call.group and role != "has"):
            changed.update(group.keys, group.within)
        if draft.each(ast.RuleCall):
            changed.update(key for key, each in book.names.items() if each.origin)
    return Plans(effects, frozenset(book.stubs), _with_consequences(changed, effects))


def _ways_out(drafts: list[Summary], story: Story) -> Iterator[Operation]:
    references = (each for draft in drafts for each in draft.references if each.kind != "printed")
    for key, kind in sorted({(each.target.key, each.kind) for each in references}):
        if key in story.paragraphs:
            detour: Operation = {"op": "detour", "key": key, "to": key}
            yield detour if kind == "detour" else {"op": "goto", "to": key}
    if any(each.ending == "victory" for draft in drafts for each in draft.each(ast.End)):
        yield {"op": "end", "ending": "victory"}
    # A detour into a planned book is meant to come back.
    yield {"op": "return"}


def _any_of(ways: Code) -> Code:
    code: Code = []
    for way in ways:
        code += [{"op": "if", "condition": _PERHAPS, "else": len(code) + 2}, way]
    return [*code, {"op": "skip", "next": 0}]


def _with_consequences(changed: set[str], effects: Effects) -> frozenset[str]:
    """A change moves the limits that depend on it, and sets off the rules' reactions."""

    def consequences(name: str) -> set[str]:
        reactions = effects.of_reactions(name, None)
        moved = {each["id"] for each in effects.limits.moved_by(name)}
        return moved | reactions.raises | reactions.lowers

    return frozenset(closure(changed & {each["id"] for each in effects.story.stored}, consequences))
