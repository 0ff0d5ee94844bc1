"""The places where a book rolls, tied to what the author wrote there."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from turnto.analysis.engine.closure import closure
from turnto.analysis.engine.effects import reachable
from turnto.analysis.engine.slots import Place
from turnto.bundle import operations as ops
from turnto.bundle.expressions import has_dice
from turnto.bundle.format import Paragraph
from turnto.bundle.operations import next_positions, traits, used
from turnto.model.book import Book
from turnto.model.rules.system import find_named
from turnto.runtime.state import Story
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.sentences import typed_in_sentence
from turnto.syntax.traversal import statements

_JUMP = re.compile(r"\s*(?:[-–—−]+>|→).*")
_LOSE = "lose"


@dataclass(eq=False)
class Site:
    """A `! roll`, or any call of a rule."""

    paragraph: Paragraph
    position: int
    operation: ops.Roll | ops.Call
    file: str
    line: int
    command: str
    can_roll: bool = True
    names: dict[object, str] = field(default_factory=dict)
    """The outcomes' names: for a roll by the position of each block, and for a rule by its key."""
    listed: list[str] = field(default_factory=list)
    """The names to report even if they cannot happen."""
    rule: tree.Routine | None = None
    dying: str = "death"
    """The name for dying within it."""
    is_a_game: bool = False
    """The rule asks and asks, and never returns. It plays on from wherever the book has got to."""

    @property
    def place(self) -> Place:
        return self.paragraph["id"], self.position

    @property
    def ends(self) -> list[Place]:
        """Where play is when it is over."""
        after = next_positions(self.operation, self.position)
        return [(self.paragraph["id"], each) for each in after]


def find_sites(book: Book, story: Story, rolling: set[str]) -> Iterator[Site]:
    games = {key for key in rolling if _never_returns(story, key) and _asks(story, key)}
    for key, paragraph in story.paragraphs.items():
        body = book.paragraphs[key].body if key in book.paragraphs else []
        # A sentence may hold several, whose operations come in the same order.
        written: dict[tuple[int, str], list[ast.Branching]] = defaultdict(list)
        for each in statements(body):
            if isinstance(each, ast.Roll):
                written[book.line(each.span), "roll"].append(each)
            elif isinstance(each, ast.RuleCall) and each.call.routine and each.call.routine.body:
                written[book.line(each.span), "call"].append(each)
        for position, operation in enumerate(paragraph["code"] if written else ()):
            if operation["op"] != "roll" and operation["op"] != "call":
                continue
            waiting = written.get((operation.get("line", 0), operation["op"]))
            # A rule's choices are called too, by names that no rule can have.
            if not waiting or (operation["op"] == "call" and "#" in operation["routine"]):
                continue
            statement = waiting.pop(0)
            place = book.place(statement.span.file, book.line(statement.span))
            site = Site(paragraph, position, operation, *place, _command(statement))
            if operation["op"] == "roll":
                assert isinstance(statement, ast.Roll)
                _name_scores(site, operation, statement)
            else:
                assert isinstance(statement, ast.RuleCall)
                _name_results(site, statement)
                is_given_dice = bool(site.listed) and has_dice(*used(operation))
                site.can_roll = operation["routine"] in rolling or is_given_dice
                site.is_a_game = operation["routine"] in games
            yield site


def _never_returns(story: Story, routine: str) -> bool:
    return all(each["op"] != "leave" for each in reachable(story.routines[routine]))


def _asks(story: Story, routine: str) -> bool:
    def called(name: str) -> list[str]:
        return [each["routine"] for each in story.routines[name]["code"] if each["op"] == "call"]

    code = (each for name in closure([routine], called) for each in story.routines[name]["code"])
    return any("asks" in traits(each) for each in code)


def _command(statement: ast.Branching) -> str:
    return typed_in_sentence(statement) or _typed(statement)


def _as_guard(outcome: ast.Outcome) -> str:
    """Its line is a sentence, and there may be several."""
    scores = []
    for low, high in outcome.scores or ():
        if low is None or high is None:
            scores.append(f"{high} or less" if low is None else f"{low}+")
        else:
            scores.append(str(low) if low == high else f"{low}-{high}")
    return ", ".join(scores) or "else"


def _typed(node: ast.Node) -> str:
    """Its line, and those joined to it, without the first mark."""
    lines, at = node.span.chunk.lines, node.span.row
    text = lines[at - 1].strip()
    while text.endswith("\\") and at < len(lines):
        text, at = f"{text[:-1]} {lines[at].strip()}", at + 1
    return " ".join(text[1:].split())


def _name_scores(site: Site, operation: ops.Roll, roll: ast.Roll) -> None:
    blocks = iter(operation["outcomes"])
    for outcome in roll.outcomes:
        position = operation["else"] if outcome.scores is None else next(blocks)["next"]
        site.names[position] = _as_guard(outcome) if roll.asked else _JUMP.sub("", _typed(outcome))
    site.listed = [*site.names.values()]


def _name_results(site: Site, call: ast.RuleCall) -> None:
    rule = site.rule = call.call.routine
    assert rule is not None
    handled = [find_named(rule.results, each.name) for each in call.outcomes if each.name]
    for result in rule.results:
        name = site.names[result.name.key] = result.spelling("en")
        # A fight that lists no `? lose` is lost all the same when the hero dies.
        is_dying = name.lower() == _LOSE and result.optional and result not in handled
        if is_dying:
            site.dying = name
        if is_dying or result in handled or not (result.optional or result.needed_with):
            site.listed.append(name)
