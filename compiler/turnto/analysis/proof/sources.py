"""Ties goals to what the author wrote."""

import difflib
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping

from turnto.analysis.proof.goals import Goal
from turnto.bundle.format import Paragraph, Variable
from turnto.errors import MoveError
from turnto.messages import Message
from turnto.names import fold, paragraph_key
from turnto.runtime.state import Story
from turnto.syntax import ast
from turnto.syntax.traversal import nodes


def conditions(
    paragraph: ast.Paragraph, compiled: Paragraph
) -> Iterator[tuple[Goal, list[ast.Node]]]:
    """Each `if` and each guarded choice, with its conditions and payments."""
    written: dict[tuple[str, int], deque[list[ast.Node]]] = defaultdict(deque)
    above = compiled["line"] - paragraph.span.row
    for node in nodes(paragraph.body):
        if isinstance(node, ast.Branch) and node.condition:
            written["if", above + node.span.row].append([node.condition])
        elif isinstance(node, ast.Choice | ast.Link):
            guards = node.guards
            written["choice", above + node.span.row].append([*guards.conditions, *guards.payments])
    for position, operation in enumerate(compiled["code"]):
        is_the_rules_own = "key" in operation and operation["key"].startswith("+ ")
        waiting = not is_the_rules_own and written.get((operation["op"], operation.get("line", 0)))
        if waiting and (parts := waiting.popleft()):
            yield Goal("condition", compiled["id"], position), parts


def paragraph_named(story: Story, name: str) -> str:
    """Its id. In a series the folder may be left out, if one book alone has the name."""
    folder, _, bare = name.strip().rpartition("/")
    key = f"{fold(folder)}/{paragraph_key(bare)}" if folder else paragraph_key(bare)
    found = [each for each in story.paragraphs if key in (each, each.rpartition("/")[2])]
    names = [story.paragraphs[each]["name"] for each in found]
    if len(found) > 1:
        raise MoveError(Message("proof.several-paragraphs", name=name, names=", ".join(names)))
    if not found:
        raise _unknown("paragraph", name, story.paragraphs)
    return found[0]


def variable_named(story: Story, name: str) -> str:
    held = {each["id"]: each for each in story.stored if not each.get("hidden")}
    if (key := fold(name.strip())) in held:
        return key
    for each in held.values():
        if key in each.get("aliases", ()):
            return each["id"]
    raise _unknown("name", name, held)


def _unknown(what: str, name: str, known: Mapping[str, Paragraph | Variable]) -> MoveError:
    close = difflib.get_close_matches(fold(name), known, 1)
    hint = Message("findings.did-you-mean", name=known[close[0]]["name"]) if close else ""
    return MoveError(Message(f"proof.unknown-{what}", name=name, hint=hint))
