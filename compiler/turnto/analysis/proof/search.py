"""Looks for real plays: at random, greedily, or led by an abstraction."""

import heapq
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence

from turnto.analysis.proof.evidence import Evidence, Seen, site_of
from turnto.analysis.proof.flow import Flow
from turnto.analysis.proof.goals import Deadline
from turnto.analysis.proof.reachability import BackwardReach
from turnto.analysis.proof.terms import comparisons, leaves, names
from turnto.bundle.format import Volume

_WALK_LENGTHS = (20, 100, 1_000)
_MOST_MOVES_UNDONE = 12
_MOST_OPTIONS = 40
_TRIES_AT_A_RULE = 12
_OFF_COURSE = 1 << 60

_MOST_COUNTED = 50
_MOST_WAITING = 20_000
_ROOM_AT_A_PLACE = 2
_ROOM_IN_A_RULE = 8


class RandomSearch:
    """Plays on from places that plays have come to, and prefers what has been tried least."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._taken: Counter[object] = Counter()

    def explore(self, books: Sequence[Volume], steps: int, deadline: Deadline) -> None:
        evidence, chance, taken = self._evidence, self._evidence.chance, self._taken
        while steps > 0 and deadline.left:
            sites = list(evidence.offers)
            if sites and chance.random() < 0.9:
                site = min(chance.choices(sites, k=4), key=taken.__getitem__)
                seen = chance.choice(evidence.offers[site])
                taken[site] += 1
            else:
                seen = evidence.begin(chance.choice(books))
            steps -= self._random_walk(seen, chance.choice(_WALK_LENGTHS), deadline)

    def _random_walk(self, seen: Seen, length: int, deadline: Deadline) -> int:
        """Like a reader with a finger in the page, it takes back what ends the game."""
        evidence, chance, taken = self._evidence, self._evidence.chance, self._taken
        behind = deque([seen], _MOST_MOVES_UNDONE)
        steps = 1
        evidence.bias_dice()
        while steps < length and behind[0].point.options and deadline.left:
            if not seen.point.options:
                seen = chance.choice([each for each in behind if each.point.options])
                evidence.bias_dice()
            behind.append(seen)
            option = chance.choice(options := seen.point.options)
            if seen.point.status == "choice":
                site = site_of(seen.point)
                option = min(option, chance.choice(options), key=lambda each: taken[site, each])
                taken[site, option] += 1
                taken[site] += 1
            seen = evidence.step(seen, option, throws_dice=True)
            evidence.keep(seen)
            steps += 1 + evidence.runner.steps // 100
        return steps


def follow_ranks(
    evidence: Evidence,
    reach: BackwardReach,
    books: Sequence[Volume],
    is_done: Callable[[Seen], bool],
    steps: int,
    deadline: Deadline,
    patience: int = 1,
) -> bool:
    """Best first. Where the abstraction is exact, the ranks lead straight to its targets."""
    tracking = reach.tracking
    if reach.way_in is None:
        return False
    first = evidence.begin(books[tracking.flow.ways_in.index(reach.way_in)])
    waiting = [(0, 0, 0, first)]
    known: set[bytes] = set()
    crowding: Counter[object] = Counter()
    if is_done(first):
        return True
    while waiting and steps > 0:
        deadline.check()
        _, inherited, _, parent = heapq.heappop(waiting)
        for seen in _onward(evidence, parent):
            steps -= 1 + evidence.runner.steps // 100
            if is_done(seen):
                return True
            point = seen.point
            if not point.options or (key := evidence.keys.of(point)) in known:
                continue
            known.add(key)
            rank, room = inherited, 4 * _MOST_OPTIONS
            if nodes := tracking.flow.nodes_for(point.state, point.status == "choice"):
                bits = tracking.bits_of(point.state)
                ranks = [each for node in nodes if (each := reach.rank(node, bits)) is not None]
                rank, room = min(ranks, default=_OFF_COURSE), 3
            # Endless states of one rank, such as more and more money, must not hold up the rest.
            crowding[place := (site_of(point), point.status, rank)] += 1
            tier = crowding[place] // room + (rank == _OFF_COURSE)
            if tier < patience:
                heapq.heappush(waiting, (tier, rank, len(known), seen))
    return False


def _onward(evidence: Evidence, seen: Seen) -> Iterator[Seen]:
    """The story's own dice are tried one score at a time, and a rule's by a few whole tries."""
    options = seen.point.options
    calls = seen.point.state.calls
    if seen.point.status == "dice" and calls and calls[-1].routine["id"]:
        for _ in range(_TRIES_AT_A_RULE):
            evidence.bias_dice()
            option = evidence.chance.choice(
                (options[0], options[-1], evidence.chance.choice(options))
            )
            yield evidence.step(seen, option, throws_dice=True)
        return
    if len(options) > _MOST_OPTIONS:
        options = [options[0], *evidence.chance.sample(options, _MOST_OPTIONS - 2), options[-1]]
    # The highest dice first: among equal routes, that of the strongest hero is likelier to last.
    for option in reversed(options) if seen.point.status == "dice" else options:
        yield evidence.step(seen, option)


def _tested_amounts(flow: Flow) -> dict[str, int]:
    """For each variable that is tested, enough of it to pass any number that it is tested with."""
    amounts: dict[str, int] = {}
    for test in {each for edge in flow.edges for each in comparisons(edge.test)}:
        enough = 1 + max((abs(each) for each in leaves(test) if isinstance(each, int)), default=0)
        amounts.update({name: max(amounts.get(name, 0), enough) for name in names(test)})
    return amounts


class GreedySearch:
    """A reader who picks up everything: always on to the nearest thing not yet had."""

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
            for seen in _onward(self._evidence, parent):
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
