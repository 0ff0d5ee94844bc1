"""A prover's knowledge as findings. Every play is replayed in the reference interpreter first."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from turnto.analysis.proof.evidence import Trace
from turnto.analysis.proof.goals import VICTORY, Goal
from turnto.analysis.proof.prover import Prover
from turnto.analysis.proof.result import FatalChoice, OpenQuestion
from turnto.analysis.proof.routes import route_of
from turnto.analysis.walkthroughs import Walkthrough, replay
from turnto.bundle.operations import targets
from turnto.diagnostics import Finding, Span
from turnto.messages import Message
from turnto.model.book import Book
from turnto.runtime.state import Story
from turnto.syntax import ast
from turnto.syntax.traversal import nodes

_ENDLESS = ("endless", "runaway")
_AT_A_LIMIT = ("too-many-detours", "number-too-large", "value-too-long", "value-too-large")
_MOST_MOVES_TO_A_LIMIT = 30
"""A reader who must go round a loop for longer than this to meet a limit is not to be feared."""


class Findings:
    def __init__(
        self, book: Book, story: Story, prover: Prover, conditions: Mapping[Goal, list[ast.Node]]
    ) -> None:
        self._book = book
        self._story = story
        self._prover = prover
        self._conditions = conditions

    def walkthrough(self, goal: Goal) -> Walkthrough | None:
        trace = self._prover.evidence.traces.get(goal)
        play = trace and self._replayed(trace, goal)
        return play if play and _shows(play, goal, self._story) else None

    def shown_by_plays(self) -> Iterator[tuple[Finding, Walkthrough]]:
        loops = [goal for goal in self._prover.evidence.traces if goal.detail in _ENDLESS]
        # One loop is met from many paragraphs, and each replay of it is slow.
        for goal in (each for each in self._prover.evidence.traces if each not in loops[1:]):
            if goal.kind not in ("stuck", "fault") or not (play := self.walkthrough(goal)):
                continue
            heading = self._book.paragraphs[goal.key].name
            if play.error is None:
                yield (
                    Finding(
                        "stuck", heading.span, _say("stuck"), _say("stuck-hint"), name=heading.text
                    ),
                    play,
                )
            elif goal.detail not in _AT_A_LIMIT or len(play.choose) <= _MOST_MOVES_TO_A_LIMIT:
                yield (
                    Finding("fault-in-play", heading.span, play.error.message, name=heading.text),
                    play,
                )

    def impossible(self, unlinked: set[str | None]) -> Iterator[Finding]:
        """`unlinked` has the names of the paragraphs that `check` has found no way to."""
        is_possible = self._prover.is_possible
        for key, paragraph in self._book.paragraphs.items():
            name = paragraph.name
            if (
                key in self._story.paragraphs
                and name.full not in unlinked
                and is_possible(Goal("paragraph", key)) is False
            ):
                yield Finding(
                    "unreachable-in-play",
                    name.span,
                    _say("unreachable", name=name.text),
                    _say("unreachable-hint"),
                    name=name.text,
                )
        within: tuple[str, int] = ("", 0)
        for goal, parts in self._conditions.items():
            assert isinstance(goal.detail, int)
            is_moot = goal.key == within[0] and goal.detail < within[1]
            if (
                is_moot
                or is_possible(goal) is not False
                or is_possible(Goal("paragraph", goal.key)) is False
            ):
                continue
            operation = self._story.paragraphs[goal.key]["code"][goal.detail]
            within = goal.key, targets(operation)[0]
            names = {each.key: each.text for each in nodes(parts) if isinstance(each, ast.Name)}
            about = next(iter(names.values())) if len(names) == 1 else None
            phrase = "never-true" if operation["op"] == "if" else "never-open"
            yield Finding(
                "impossible-condition",
                _covering(parts),
                _say(phrase),
                _say("impossible-hint"),
                name=about,
            )

    def unwinnable(self) -> Finding:
        written = nodes([each.body for each in self._book.paragraphs.values()])
        victories = (
            each.span for each in written if isinstance(each, ast.End) and each.ending == "victory"
        )
        assert self._book.start is not None
        return Finding(
            "unwinnable",
            next(victories, self._book.start.name.span),
            _say("no-victory"),
            _say("no-victory-hint"),
        )

    def fatal_choices(self) -> list[FatalChoice]:
        found = []
        order = {key: place for place, key in enumerate(self._story.paragraphs)}
        for pick, always, trace in sorted(
            self._prover.fatal, key=lambda each: (order[each[0].paragraph], each[0].position)
        ):
            play, paragraph = self._replayed(trace), self._story.paragraphs[pick.paragraph]
            code = paragraph["code"][pick.position :]
            line = next((each["line"] for each in code if "line" in each), paragraph["line"])
            words = play.steps[-1].words or play.choose[-1].removeprefix("@")
            found.append(
                FatalChoice(
                    paragraph["name"], words, self._file(paragraph["file"]), line, always, play
                )
            )
        return found

    def undecided(self) -> list[OpenQuestion]:
        found = []
        for goal in (
            each for each in self._prover.undecided if not self._prover.awaits_a_book(each)
        ):
            if goal.kind == "paragraph" or goal.kind == "condition" or goal.kind == "stuck":
                paragraph = self._story.paragraphs[goal.key]
                line = (
                    self._book.line(self._conditions[goal][0].span)
                    if goal in self._conditions
                    else paragraph["line"]
                )
                found.append(
                    OpenQuestion(goal.kind, paragraph["name"], self._file(paragraph["file"]), line)
                )
        return sorted(found, key=lambda each: (each.file, each.line))

    def _file(self, path: str) -> str:
        return str(Path(self._book.folder, path))

    def _replayed(self, trace: Trace, goal: Goal | None = None) -> Walkthrough:
        route = route_of(self._prover.evidence.runner, trace, goal)
        return replay(self._story.bundle, route.moves, route.dice, route.book["id"])


def _shows(play: Walkthrough, goal: Goal, story: Story) -> bool:
    game = play.game
    if goal.kind == "fault" or play.error or game is None:
        return goal.kind == "fault" and play.error is not None
    if goal == VICTORY:
        return game.ending == "victory"
    if goal.kind == "obtain":
        changes = (
            each for step in play.steps for each in step.events if each.get("variable") == goal.key
        )
        return game.machine.state.values[goal.key] > 0 or any(
            max(each.get("from", 0), each.get("to", 0)) > 0 for each in changes
        )
    name = story.paragraphs[goal.key]["name"]
    return name in game.path if goal.kind == "paragraph" else game.stuck and game.paragraph == name


def _say(phrase: str, **values: object) -> Message:
    return Message(f"proof.{phrase}", **values)


def _covering(parts: list[ast.Node]) -> Span:
    first = min(each.span for each in parts)
    end = max(each.span.column + each.span.length for each in parts if each.span.row == first.row)
    return first._replace(length=end - first.column)
