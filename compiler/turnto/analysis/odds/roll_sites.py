"""The places where a book rolls, tied to what the author wrote there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from turnto.analysis.engine.code_queries import Place, has_dice, used
from turnto.analysis.engine.effects import reachable
from turnto.bundle.format import Operation, Paragraph
from turnto.model.book import Book
from turnto.model.rules.system import find_named
from turnto.runtime.state import Story
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import statements

_JUMP = re.compile(r"\s*(?:[-–—−]+>|→).*")
_LOSE = "lose"


@dataclass(eq=False)
class Site:
    """A `! roll`, or any call of a rule."""

    paragraph: Paragraph
    position: int
    file: str
    command: str
    can_roll: bool
    names: dict[object, str]
    """The outcomes' names: for a roll by the position of each block, and for a rule by its key."""
    listed: list[str]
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
    def operation(self) -> Operation:
        return self.paragraph["code"][self.position]

    @property
    def ends(self) -> list[Place]:
        """Where play is when it is over."""
        after = [self.position + 1] if self.rule else [*self.names, self.operation["else"]]
        return [(self.paragraph["id"], each) for each in after if isinstance(each, int)]


def find_sites(book: Book, story: Story, rolling: set[str]) -> Iterator[Site]:
    games = {key for key in rolling if _never_returns(story, key) and _asks(story, key)}
    sources = {file.path: file.lines for file in book.files}
    for key, paragraph in story.paragraphs.items():
        body = book.paragraphs[key].body if key in book.paragraphs else []
        written = {
            each.span.line: each
            for each in statements(body)
            if isinstance(each, ast.Roll | ast.RuleCall)
        }
        for position, operation in enumerate(paragraph["code"] if written else ()):
            statement = written.get(operation.get("line", 0))
            if statement is None or not _is_site(operation):
                continue
            lines = sources[statement.span.file]
            file = str(Path(book.folder, statement.span.file))
            site = Site(paragraph, position, file, _typed(lines, statement), True, {}, [])
            if isinstance(statement, ast.Roll):
                _name_scores(site, statement, lines)
            else:
                _name_results(site, statement)
                is_given_dice = bool(site.listed) and any(map(has_dice, used(operation)))
                site.can_roll = operation["routine"] in rolling or is_given_dice
                site.is_a_game = operation["routine"] in games
            yield site


def _never_returns(story: Story, routine: str) -> bool:
    return all(each["op"] != "leave" for each in reachable(story.routines[routine]))


def _asks(story: Story, routine: str) -> bool:
    seen, waiting = {routine}, [routine]
    while waiting:
        code = story.routines[waiting.pop()]["code"]
        if any(each["op"] in ("ask", "ask-number") for each in code):
            return True
        called = {each["routine"] for each in code if each["op"] == "call"}
        waiting += called - seen
        seen |= called
    return False


def _is_site(operation: Operation) -> bool:
    """A rule's choices are called too, by names that no rule can have."""
    return operation["op"] == "roll" or "#" not in operation.get("routine", "#")


def _typed(lines: list[str], node: ast.Node) -> str:
    """Its line, and those joined to it, without the first mark."""
    at = node.span.line
    text = lines[at - 1].strip()
    while text.endswith("\\") and at < len(lines):
        text, at = f"{text[:-1]} {lines[at].strip()}", at + 1
    return " ".join(text[1:].split())


def _name_scores(site: Site, roll: ast.Roll, lines: list[str]) -> None:
    blocks = iter(site.operation["outcomes"])
    for outcome in roll.outcomes:
        position = site.operation["else"] if outcome.scores is None else next(blocks)["next"]
        site.names[position] = _JUMP.sub("", _typed(lines, outcome))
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
