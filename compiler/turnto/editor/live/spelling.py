"""A speller that outlives one check, and still answers as a new one would."""

from collections.abc import Callable, Container

from turnto.checks.suggestions import Speller
from turnto.checks.survey import Survey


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


class Linked:
    """The names in a volume that something leads to. Only a misspelling needs to know."""

    def __init__(self, survey: Survey, key_of: Callable[[str], str]) -> None:
        self._survey, self._key_of = survey, key_of
        self._keys: set[str] | None = None

    def __contains__(self, name: object) -> bool:
        if self._keys is None:
            sections, volumes = self._survey.sections, self._survey.book.volumes
            self._keys = {each.target.key for section in sections for each in section.references}
            self._keys.update(each.start.name.key for each in volumes if each.start)
        return self._key_of(str(name)) in self._keys
