"""A speller that outlives one check, and still answers as a new one would."""

from collections.abc import Container

from turnto.checks.suggestions import Speller


class LastingSpeller(Speller):
    def __init__(self, fresh: Speller) -> None:
        vars(self).update(vars(fresh))
        self._whole_budget = self._budget
        self._searched: dict[str, str | None] = {}
        """The answers that took a wide search."""

    def begin_again(self, in_use: Container[str]) -> None:
        self._in_use, self._answers, self._budget = in_use, {}, self._whole_budget

    def _search(self, shape: str) -> str | None:
        budget = self._budget
        if shape in self._searched and budget >= len(self._keys):
            self._budget -= len(self._keys)
            return self._searched[shape]
        answer = super()._search(shape)
        if self._budget < budget:
            self._searched[shape] = answer
        return answer
