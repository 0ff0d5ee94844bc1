"""A prover's knowledge as findings. Every play is replayed in the reference interpreter first."""

from collections.abc import Iterator, Mapping
from itertools import filterfalse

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
            span, name = heading.span, heading.text
            if play.error is None:
                yield Finding("stuck", span, _say("stuck"), _say("stuck-hint"), name=name), play
            elif goal.detail not in _AT_A_LIMIT or len(play.choose) <= _MOST_MOVES_TO_A_LIMIT:
                yield Finding("fault-in-play", span, play.error.message, name=name), play

    def unreachable(self, unlinked: set[str | None]) -> Iterator[Finding]:
        """`unlinked` has the names of the paragraphs that `check` has found no way to."""
        for key, paragraph in self._book.paragraphs.items():
            name = paragraph.name
            is_linked = key in self._story.paragraphs and name.full not in unlinked
            if is_linked and self._is_ruled_out(key):
                words = _say("unreachable", name=name.text), _say("unreachable-hint")
                yield Finding("unreachable-in-play", name.span, *words, name=name.text)

    def impossible_conditions(self) -> Iterator[Finding]:
        is_possible, within = self._prover.is_possible, ("", 0)
        for goal, parts in self._conditions.items():
            assert isinstance(goal.detail, int)
            is_moot = goal.key == within[0] and goal.detail < within[1]
            if is_moot or self._is_ruled_out(goal.key) or is_possible(goal) is not False:
                continue
            operation = self._story.paragraphs[goal.key]["code"][goal.detail]
            within = goal.key, targets(operation)[0]
            names = {each.key: each.text for each in nodes(parts) if isinstance(each, ast.Name)}
            about = next(iter(names.values())) if len(names) == 1 else None
            phrase = "never-true" if operation["op"] == "if" else "never-open"
            words = _say(phrase), _say("impossible-hint")
            yield Finding("impossible-condition", _covering(parts), *words, name=about)

    def _is_ruled_out(self, paragraph: str) -> bool:
        return self._prover.is_possible(Goal("paragraph", paragraph)) is False

    def unwinnable(self) -> Finding:
        written = nodes([each.body for each in self._book.paragraphs.values()])
        victories = (
            each.span for each in written if isinstance(each, ast.End) and each.ending == "victory"
        )
        assert self._book.start is not None
        span = next(victories, self._book.start.name.span)
        return Finding("unwinnable", span, _say("no-victory"), _say("no-victory-hint"))

    def fatal_choices(self) -> Iterator[FatalChoice]:
        order = {key: place for place, key in enumerate(self._story.paragraphs)}
        fatal = sorted(self._prover.fatal, key=lambda x: (order[x[0].paragraph], x[0].position))
        for pick, always, trace in fatal:
            play, paragraph = self._replayed(trace), self._story.paragraphs[pick.paragraph]
            code = paragraph["code"][pick.position :]
            line = next((each["line"] for each in code if "line" in each), paragraph["line"])
            words = play.steps[-1].words or play.choose[-1].removeprefix("@")
            place = self._book.place(paragraph["file"], line)
            yield FatalChoice(paragraph["name"], words, *place, always, play)

    def undecided(self) -> Iterator[OpenQuestion]:
        for goal in filterfalse(self._prover.awaits_a_book, self._prover.undecided):
            if goal.kind in ("paragraph", "condition", "stuck"):
                paragraph, parts = self._story.paragraphs[goal.key], self._conditions.get(goal)
                line = self._book.line(parts[0].span) if parts else paragraph["line"]
                place = self._book.place(paragraph["file"], line)
                yield OpenQuestion(goal.kind, paragraph["name"], *place)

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
        events = (each for step in play.steps for each in step.events if each["type"] == "change")
        held = [max(each["from"], each["to"]) for each in events if each["variable"] == goal.key]
        return bool(max([game.machine.state.values[goal.key], *held]) > 0)
    name = story.paragraphs[goal.key]["name"]
    return name in game.path if goal.kind == "paragraph" else game.stuck and game.paragraph == name


def _say(phrase: str, **values: object) -> Message:
    return Message(f"proof.{phrase}", **values)


def _covering(parts: list[ast.Node]) -> Span:
    first = min(each.span for each in parts)
    end = max(each.span.column + each.span.length for each in parts if each.span.row == first.row)
    return first._replace(length=end - first.column)
