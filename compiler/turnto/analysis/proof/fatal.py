"""The choices after which the book can no longer be won, where there are too many plays to list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from turnto.analysis.proof.diagrams import States, Tracking
from turnto.analysis.proof.evidence import Evidence, Seen, Trace
from turnto.analysis.proof.exhaustive import pick_of
from turnto.analysis.proof.flow import Edge
from turnto.analysis.proof.goals import Deadline, Goal, Pick
from turnto.analysis.proof.reachability import BackwardReach, forwards
from turnto.analysis.proof.refinement import TOO_HARD, Abstraction
from turnto.analysis.proof.search import RandomSearch, follow_ranks
from turnto.bundle.format import Volume

_STEPS_FOR_ONE = 1_500
_STEPS_AT_RANDOM = 5_000


def fatal_picks(
    abstraction: Abstraction,
    evidence: Evidence,
    books: Sequence[Volume],
    goals: Sequence[Goal],
    deadline: Deadline,
) -> list[tuple[Pick, bool, Trace]]:
    """Some that lose all the `goals`, each with whether it always does, and such a play."""
    encoding = abstraction.encoding
    two_valued = [name for name, codes in encoding.codes.items() if len(codes) <= 2]
    for tracked in (encoding.codes, two_valued, ()):
        try:
            losses = _Losses(Tracking(encoding, tracked), evidence, goals, deadline.share(0.5))
        except TOO_HARD:
            encoding.manager.gc()
        else:
            return list(losses.shown(books, deadline))
    return []


class _Losses:
    def __init__(
        self, tracking: Tracking, evidence: Evidence, goals: Sequence[Goal], deadline: Deadline
    ) -> None:
        self._tracking = tracking
        self._evidence = evidence
        flow, encoding = tracking.flow, tracking.encoding
        targets = {flow.goals[each]: encoding.true for each in goals if flow.allows(each)}
        self._winning = BackwardReach(tracking, targets, deadline)
        reached = dict.fromkeys(flow.order, encoding.true)
        with suppress(*TOO_HARD):
            reached = forwards(tracking, deadline)
        self._safe: dict[Pick, dict[int, States]] = defaultdict(dict)
        """By node: the states from which the pick may still lead to victory."""
        self._fatal: dict[Pick, dict[int, States]] = defaultdict(dict)
        self._ever_safe: set[Pick] = set()
        for edge in flow.edges:
            if edge.pick:
                self._classify(edge, edge.pick, reached.get(edge.source, encoding.false))

    def _classify(self, edge: Edge, pick: Pick, reached: States) -> None:
        tracking = self._tracking
        safe = self._safe[pick][edge.source] = tracking.before(edge, self._winning.at(edge.target))
        if (reached & safe).satisfiable():
            self._ever_safe.add(pick)
        fatal = tracking.before(edge, reached) & self._winning.at(edge.source) & ~safe
        if fatal.satisfiable():
            self._fatal[pick][edge.source] = fatal

    def shown(
        self, books: Sequence[Volume], deadline: Deadline
    ) -> Iterator[tuple[Pick, bool, Trace]]:
        found: dict[Pick, Trace] = {}
        paragraphs = {pick.paragraph for pick in self._fatal}
        for (paragraph, _), kept in self._evidence.offers.items():
            for seen in kept if paragraph in paragraphs else ():
                self._look_at(seen, found)
        self._search_at_random(books, found, deadline.share(0.4))
        # Those that are always fatal matter most.
        missing = sorted(
            self._fatal.keys() - found.keys(), key=lambda pick: (pick in self._ever_safe, pick)
        )
        for pick in missing:
            if pick not in found:
                with suppress(*TOO_HARD):
                    self._search(pick, books, found, deadline.share(0.3))
        return ((pick, pick not in self._ever_safe, trace) for pick, trace in found.items())

    def _search_at_random(
        self, books: Sequence[Volume], found: dict[Pick, Trace], deadline: Deadline
    ) -> None:
        """Most are common enough to be met by chance, which is cheaper than a search for each."""
        evidence, search = self._evidence, RandomSearch(self._evidence)
        ignoring, evidence.on_offer = evidence.on_offer, lambda seen: self._look_at(seen, found)
        count = -1
        while count != (count := len(found)) and count < len(self._fatal):
            search.explore(books, _STEPS_AT_RANDOM, deadline)
        evidence.on_offer = ignoring

    def _search(
        self, pick: Pick, books: Sequence[Volume], found: dict[Pick, Trace], deadline: Deadline
    ) -> None:
        def is_done(seen: Seen) -> bool:
            self._look_at(seen, found)
            return pick in found

        tracking = self._tracking
        reach = BackwardReach(tracking, self._fatal[pick], deadline, tracking.flow.ways_in)
        follow_ranks(self._evidence, reach, books, is_done, _STEPS_FOR_ONE, deadline)

    def _look_at(self, seen: Seen, found: dict[Pick, Trace]) -> None:
        for option in seen.point.options if seen.point.status == "choice" else ():
            pick = pick_of(seen, option)
            if pick in found or pick not in self._fatal:
                continue
            nodes = self._tracking.flow.nodes_for(seen.point.state, is_at_offer=True)
            bits = self._tracking.bits_of(seen.point.state)
            safe = self._safe[pick]
            if any(self._winning.at(node).eval(bits) for node in nodes) and not any(
                node in safe and safe[node].eval(bits) for node in nodes
            ):
                found[pick] = self._evidence.step(seen, option).trace
