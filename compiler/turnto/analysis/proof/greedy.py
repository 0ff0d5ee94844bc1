"""Plays like a reader who picks up everything: always on to the nearest thing not yet had."""

import heapq
from collections import Counter

from turnto.analysis.proof.evidence import Evidence, Seen, site_of
from turnto.analysis.proof.flow import Flow
from turnto.analysis.proof.goals import Deadline
from turnto.analysis.proof.search import onward
from turnto.analysis.proof.terms import comparisons, leaves, names
from turnto.bundle.format import Volume

_MOST_COUNTED = 50
_MOST_WAITING = 20_000
_ROOM_AT_A_PLACE = 2
_ROOM_IN_A_RULE = 8


def _tested_amounts(flow: Flow) -> dict[str, int]:
    """For each variable that is tested, enough of it to pass any number that it is tested with."""
    amounts: dict[str, int] = {}
    for test in {each for edge in flow.edges for each in comparisons(edge.test)}:
        enough = 1 + max((abs(each) for each in leaves(test) if isinstance(each, int)), default=0)
        amounts.update({name: max(amounts.get(name, 0), enough) for name in names(test)})
    return amounts


class GreedySearch:
    def __init__(self, evidence: Evidence, flow: Flow) -> None:
        self._evidence = evidence
        variables = evidence.runner.story.variables
        tested = _tested_amounts(flow)
        self._stats = [
            key for key, each in variables.items() if each["kind"] == "stat" and key in flow.ranges
        ]
        self._things: list[tuple[str, int, int]] = []
        """Each with the most of it that counts, and its first bit."""
        self._lasting = 0
        """The bits of all but items, whose buying and selling would tell too many plays apart."""
        width = 0
        for key, each in variables.items():
            if key in tested and each["kind"] != "stat":
                most = min(tested[key], _MOST_COUNTED)
                self._things.append((key, most, width))
                self._lasting |= 0 if each["kind"] == "item" else ((1 << most) - 1) << width
                width += most
        self._waiting: list[tuple[int, int, int, int, Seen]] = []
        self._crowding: Counter[object] = Counter()
        self._count = 0

    def add(self, book: Volume) -> None:
        self._admit(self._evidence.begin(book), 0)

    def go_on(self, steps: int, deadline: Deadline) -> None:
        while self._waiting and steps > 0 and deadline.left:
            *_, ever_held, parent = heapq.heappop(self._waiting)
            found = []
            for seen in onward(self._evidence, parent):
                steps -= 1 + self._evidence.runner.steps // 100
                found += [seen] if seen.point.options else []
            # Of those that come to one place, the healthiest and richest take the room.
            for seen in sorted(found, key=self._wealth, reverse=True):
                self._admit(seen, ever_held)
            if len(self._waiting) > _MOST_WAITING:
                self._waiting = heapq.nsmallest(_MOST_WAITING // 2, self._waiting)

    def _wealth(self, seen: Seen) -> int:
        return sum(seen.point.state.values[name] for name in self._stats)

    def _admit(self, seen: Seen, ever_held: int) -> None:
        point, held = seen.point, 0
        for name, most, first in self._things:
            if (count := point.state.values[name]) > 0:
                held |= ((1 << min(count, most)) - 1) << first
        ever_held |= held
        place = site_of(point), point.status, held & self._lasting, ever_held
        room = _ROOM_IN_A_RULE if point.state.calls else _ROOM_AT_A_PLACE
        tier = self._crowding[place] // room
        self._crowding[place] += 1
        self._count += 1
        self._evidence.keep(seen)
        heapq.heappush(self._waiting, (tier, -ever_held.bit_count(), self._count, ever_held, seen))
