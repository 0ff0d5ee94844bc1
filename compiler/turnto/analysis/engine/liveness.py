"""Which locals of a routine can still matter at each of its positions."""

from turnto.analysis.engine.risks import Risks
from turnto.bundle.expressions import Expression, locals_in
from turnto.bundle.format import Routine
from turnto.bundle.operations import Operation, next_positions, used, written_local
from turnto.runtime.state import Story


class LiveLocals:
    """One that is only shown, such as the number of a round in a log, does not matter."""

    def __init__(self, story: Story, risks: Risks) -> None:
        self._story = story
        self._risks = risks
        self._known: dict[str, list[tuple[str, ...]] | None] = {}

    def of(self, routine: Routine) -> list[tuple[str, ...]]:
        """By position, before the operation there."""
        if not routine["id"]:
            return [()] * (len(routine["code"]) + 1)
        known = self._known.get(routine["id"])
        if known is None:
            self._known[routine["id"]] = None
            known = self._known[routine["id"]] = self._work_out(routine)
        return known

    def _work_out(self, routine: Routine) -> list[tuple[str, ...]]:
        code = routine["code"]
        risky = [locals_in(*self._risks.of(each, routine)) for each in code]
        live: list[set[str]] = [set() for _ in range(len(code) + 1)]
        has_grown = True
        while has_grown:
            has_grown = False
            for position, operation in reversed(list(enumerate(code))):
                after = set().union(*(live[each] for each in next_positions(operation, position)))
                before = self._before(operation, after) | risky[position]
                has_grown |= before != live[position]
                live[position] = before
        return [tuple(sorted(each)) for each in live]

    def _before(self, operation: Operation, after: set[str]) -> set[str]:
        written, needed = written_local(operation), used(operation)
        if operation["op"] == "let" and written not in after:
            needed = []
        elif operation["op"] == "call":
            needed = self._needed_arguments(self._story.routines[operation["routine"]], needed)
        return (after - {written}) | locals_in(*needed)

    def _needed_arguments(self, callee: Routine, arguments: list[Expression]) -> list[Expression]:
        is_being_worked_out = self._known.get(callee["id"], ()) is None
        if is_being_worked_out:
            return arguments
        live = self.of(callee)[0]
        return [
            given
            for name, given in zip(callee["parameters"], arguments, strict=False)
            if name in live
        ]
