"""Every play, shortest first. If the plays run out, what they have not done cannot be done."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator

from turnto.analysis.engine.closure import closure
from turnto.analysis.engine.runner import READ_ON
from turnto.analysis.proof.evidence import Evidence, Seen, Trace, site_of
from turnto.analysis.proof.goals import Deadline, Goal, Pick
from turnto.bundle.format import Volume

_MOST_OPTIONS = 500
_MOST_BYTES = 300 * 2**20
_BYTES_FOR_A_POINT = 1_500
_SAME_FOR_EQUAL_KEYS = frozenset(
    (
        *("division-by-zero", "number-too-large", "impossible-dice", "no-such-position"),
        *("endless", "runaway", "return-without-detour", "too-many-detours"),
    )
)
"""Any other fault may come of a value that the keys forget, and hide a play that goes on."""


def pick_of(seen: Seen, option: int) -> Pick:
    paragraph, position = site_of(seen.point)
    return Pick(paragraph, position - 1 if option == READ_ON else option)


class Exhaustive:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._numbers: dict[bytes, int] = {}
        self._waiting: deque[tuple[int, Seen]] = deque()
        self._sources: list[list[int]] = []
        self._ends: dict[tuple[str, str | None], int] = {}
        """By status, and by the fault's phrase or the last paragraph."""
        self._throws: dict[int, tuple[str, Trace]] = {}
        """The points that wait for dice and have been followed, each with its paragraph."""
        self._picks: list[tuple[int, Pick, int, Trace]] = []
        self._is_thorough = True
        self._room = _MOST_BYTES

    @property
    def is_complete(self) -> bool:
        return self._is_thorough and not self._waiting

    @property
    def can_go_on(self) -> bool:
        return bool(self._waiting) and self._room > 0

    def add(self, book: Volume) -> None:
        self._number(self._evidence.begin(book))

    def go_on(self, steps: int, deadline: Deadline) -> None:
        while self.can_go_on and steps > 0 and deadline.left:
            number, seen = self._waiting.popleft()
            options = seen.point.options
            if seen.point.status == "dice":
                self._throws[number] = site_of(seen.point)[0], seen.trace
            if len(options) > _MOST_OPTIONS:
                self._is_thorough = False
                options = [*options[:: len(options) // 20], options[-1]]
            for option in options:
                after = self._evidence.step(seen, option)
                self._sources[target := self._number(after)].append(number)
                if seen.point.status == "choice":
                    self._picks.append((number, pick_of(seen, option), target, after.trace))
                steps -= 1 + self._evidence.runner.steps // 100

    def note_endless_loops(self) -> None:
        """Dice that can only lead to more dice never let the move end, which is a fault."""
        others = (each for each in range(len(self._sources)) if each not in self._throws)
        if caught := self._throws.keys() - closure(others, self._sources.__getitem__):
            paragraph, trace = self._throws[min(caught)]
            self._evidence.traces.setdefault(Goal("fault", paragraph, "endless"), trace)

    def fatal_picks(self, planned: Collection[str]) -> Iterator[tuple[Pick, bool, Trace]]:
        """Each that can throw victory away, whether it always does, and a play that shows it."""
        # The limits are the screen's, and no choice is to be called fatal because of them.
        overflow = self._ends.get(("fault", "number-too-large"))
        goals = (
            number
            for (status, detail), number in self._ends.items()
            if status == "victory" or detail in planned or detail == "too-many-detours"
        )
        winning = closure(goals, self._sources.__getitem__)
        losses: dict[Pick, Trace] = {}
        is_ever_safe: dict[Pick, bool] = defaultdict(bool)
        for source, pick, target, trace in self._picks:
            is_ever_safe[pick] |= target in winning
            if source in winning and target not in winning and target != overflow:
                losses.setdefault(pick, trace)
        return ((pick, not is_ever_safe[pick], trace) for pick, trace in losses.items())

    def _number(self, seen: Seen) -> int:
        point = seen.point
        end = point.status, site_of(point)[0] if point.status == "end" else point.detail
        key = self._evidence.keys.of(point) if point.options else repr(end).encode()
        if point.status == "fault":
            self._is_thorough &= point.detail in _SAME_FOR_EQUAL_KEYS
        if key not in self._numbers:
            number = self._numbers[key] = len(self._numbers)
            self._sources.append([])
            self._room -= _BYTES_FOR_A_POINT + len(key) + 20 * len(point.state.values)
            self._evidence.keep(seen)
            if point.options:
                self._waiting.append((number, seen))
            else:
                self._ends[end] = number
        return self._numbers[key]
