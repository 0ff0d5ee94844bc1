"""Results that are kept from one version of a book to the next, while what they rest on holds.

Nobody lists what a result depends on. A cached function is given nothing but its arguments, or its
input and a `Context` that records every question put to it.
"""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from itertools import filterfalse
from typing import Any, Concatenate, ParamSpec, TypeVar, TypeVarTuple

_Arguments = TypeVarTuple("_Arguments")
_Context = TypeVar("_Context", bound="Context")
_Input = TypeVar("_Input", bound=Hashable)
_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

_Answers = dict[tuple[Callable[..., object], tuple[object, ...]], object]
_SPARE_RESULTS = 64


class OutOfTime(Exception):
    """The cache's deadline has passed. What was done is kept, so the next try goes on from it."""


class Context:
    """What a cached function may ask of one version of the book, through `@lookup` methods."""

    def __init__(self) -> None:
        self.answers: _Answers = {}


def lookup(
    method: Callable[Concatenate[_Context, _Parameters], _Result],
) -> Callable[Concatenate[_Context, _Parameters], _Result]:
    """It is asked again of each later version, so it must be quick, and answer for a lost name."""

    @wraps(method)
    def recorded(
        self: _Context, /, *asked: _Parameters.args, **named: _Parameters.kwargs
    ) -> _Result:
        assert not named
        self.answers[method, asked] = answer = method(self, *asked, **named)
        return answer

    return recorded


@dataclass
class _Table:
    results: dict[Any, Any] = field(default_factory=dict)
    asked: dict[Any, _Answers] = field(default_factory=dict)
    """By input, where its result rests on any answers."""
    answers: _Answers = field(default_factory=dict)
    most_inputs: int = 0

    def drop_outdated(self, context: Context) -> None:
        changed = {
            (method, asked)
            for (method, asked), old in self.answers.items()
            if method(context, *asked) != old
        }
        if changed:
            for each in [each for each, own in self.asked.items() if own.keys() & changed]:
                del self.results[each], self.asked[each]
            for question in changed:
                del self.answers[question]

    def trim(self, inputs: Sequence[Hashable]) -> None:
        """Old results are worth keeping for a while, since an edit is often undone."""
        self.most_inputs = max(self.most_inputs, len(inputs))
        if len(self.results) > 2 * self.most_inputs + _SPARE_RESULTS:
            self.results = {each: self.results[each] for each in inputs}
            self.asked = {each: self.asked[each] for each in inputs if each in self.asked}
            self.answers = dict(pair for own in self.asked.values() for pair in own.items())


class Cache:
    """Its results are shared between versions of the book, and so must never be changed."""

    def __init__(self) -> None:
        self.deadline: float | None = None
        """By `time.monotonic`."""
        self._tables: dict[object, _Table] = {}
        self._last: dict[object, tuple[object, Any]] = {}

    def last(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """`function(*arguments)`, which is not called if they equal those of the last time."""
        if function not in self._last or self._last[function][0] != arguments:
            self._last[function] = arguments, function(*arguments)
        result: _Result = self._last[function][1]
        return result

    def first_with(self, key: object, value: _Result) -> _Result:
        """The value of that class that was given last time, if it came with an equal key."""
        if type(value) not in self._last or self._last[type(value)][0] != key:
            self._last[type(value)] = key, value
        result: _Result = self._last[type(value)][1]
        return result

    def each(
        self, function: Callable[[_Input], _Result], inputs: Sequence[_Input]
    ) -> list[_Result]:
        """`function(input)` for each input, called only for the new ones."""
        return self._results(function, inputs, Context(), ())

    def each_in(
        self,
        context: _Context,
        function: Callable[[_Input, _Context], _Result],
        inputs: Sequence[_Input],
    ) -> list[_Result]:
        """`function(input, context)`, called also where the context's answers have changed."""
        return self._results(function, inputs, context, (context,))

    def _results(
        self,
        function: Callable[..., _Result],
        inputs: Sequence[Hashable],
        context: Context,
        more: tuple[Context, ...],
    ) -> list[_Result]:
        table = self._tables.setdefault(function, _Table())
        table.drop_outdated(context)
        for each in filterfalse(table.results.__contains__, inputs):
            context.answers = {}
            table.results[each] = function(each, *more)
            if answers := context.answers:
                table.asked[each], context.answers = answers, {}
                table.answers.update(answers)
            if self.deadline is not None and time.monotonic() > self.deadline:
                raise OutOfTime
        table.trim(inputs)
        return [*map(table.results.__getitem__, inputs)]
