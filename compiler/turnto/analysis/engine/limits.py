"""Which variables' limits move when another variable changes."""

from graphlib import CycleError, TopologicalSorter

from turnto.analysis.engine.closure import closure
from turnto.bundle.expressions import HAVING, forms
from turnto.bundle.format import Variable
from turnto.runtime.state import Story


class Limits:
    def __init__(self, story: Story) -> None:
        self._moving = story.moving_limits
        self._inputs: dict[str, set[str]] = {}
        self.is_tangled = False
        """The limits call a function or chase one another, so any change may move any of them."""
        for variable in self._moving:
            parts = [*forms(variable["min"], variable.get("max"))]
            inputs = self._inputs[variable["id"]] = {form[1] for form in parts if form[0] == "get"}
            is_plain = not any(form[0] in HAVING["indirect"] for form in parts)
            self.is_tangled |= not is_plain or not inputs.isdisjoint(story.formulas)
        try:
            TopologicalSorter(self._inputs).prepare()
        except CycleError:
            self.is_tangled = True
        self._known: dict[str, list[Variable]] = {}

    def moved_by(self, name: str) -> list[Variable]:
        """In the order in which they are settled."""
        if self.is_tangled:
            return self._moving
        if name not in self._known:
            inputs = self._inputs.items()
            moved = closure([name], lambda each: (key for key, its in inputs if each in its))
            self._known[name] = [each for each in self._moving if each["id"] in moved - {name}]
        return self._known[name]
