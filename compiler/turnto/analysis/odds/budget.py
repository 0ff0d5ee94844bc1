"""Work is counted and not timed, so that a book gets the same answer on every computer."""

SECOND = 1_000_000
"""The unit of work is about a microsecond."""


class OverBudget(Exception):
    """The answer needs more work than is allowed."""


class Budget:
    def __init__(self, limit: float) -> None:
        self.spent = 0.0
        self.limit = limit

    @property
    def left(self) -> float:
        return max(self.limit - self.spent, 0)

    def allow(self, work: float) -> None:
        """That much from now on, in place of what was left."""
        self.limit = self.spent + work

    def need(self, work: float) -> None:
        """Refuses work that cannot be finished, before any is spent on it."""
        if self.spent + work > self.limit:
            raise OverBudget

    def spend(self, work: float) -> None:
        self.spent += work
        if self.spent > self.limit:
            raise OverBudget
