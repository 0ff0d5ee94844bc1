"""Results that are kept from one version of a book to the next, while what they rest on holds.

Nobody lists what a result depends on. A cached function is given nothing but its arguments, or its
input and a `Context` that records every question put to it.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from itertools import compress, filterfalse
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, TypeVarTuple

_Arguments = TypeVarTuple("_Arguments")
_Context = TypeVar("_Context", bound="Context")
_Input = TypeVar("_Input")
_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

_Answers = dict[tuple[Callable[..., object], tuple[object, ...]], object]
_SPARE_RESULTS = 64
_SLICE = 256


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

    def drop_outdated(self, context: Context) -> bool:
        """Whether there was anything to drop."""
        changed = {
            (method, asked)
            for (method, asked), old in self.answers.items()
            if (new := method(context, *asked)) is not old and new != old
        }
        if changed:
            for each in [each for each, own in self.asked.items() if own.keys() & changed]:
                del self.results[each], self.asked[each]
            for question in changed:
                del self.answers[question]
        return bool(changed)

    def trim(self, inputs: list[Any]) -> None:
        """Old results are worth keeping for a while, since an edit is often undone."""
        self.most_inputs = max(self.most_inputs, len(inputs))
        if len(self.results) > 2 * self.most_inputs + _SPARE_RESULTS:
            self.results = {each: self.results[each] for each in inputs}
            self.asked = {each: self.asked[each] for each in inputs if each in self.asked}
            self.answers = dict(pair for own in self.asked.values() for pair in own.items())


class _Column(NamedTuple):
    inputs: list[Any]
    arguments: object
    results: list[Any]


class _Ends(NamedTuple):
    """How many items two lists have in common at the start, and then at the end."""

    head: int
    tail: int


class Cache:
    """What goes in and what comes out are shared between versions, and must never be changed."""

    def __init__(self) -> None:
        self.deadline: float | None = None
        """By `time.monotonic`."""
        self._tables: dict[object, _Table] = {}
        self._last: dict[object, tuple[object, Any]] = {}
        self._columns: dict[object, _Column] = {}
        self._compared: tuple[object, object, _Ends] = None, None, _Ends(0, 0)

    def last(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """`function(*arguments)`, which is not called if they equal those of the last time."""
        kept = self._last.get(function)
        result: _Result = kept[1] if kept and kept[0] == arguments else function(*arguments)
        # The newer of two equal arguments is the likelier to be the very same object next time.
        self._last[function] = arguments, result
        return result

    def first_with(self, key: object, value: _Result) -> _Result:
        """The value of that class that was given last time, if it came with an equal key."""
        if type(value) not in self._last or self._last[type(value)][0] != key:
            self._last[type(value)] = key, value
        result: _Result = self._last[type(value)][1]
        return result

    def column(
        self,
        function: Callable[[_Input, *_Arguments], _Result],
        inputs: list[_Input],
        *arguments: *_Arguments,
    ) -> list[_Result]:
        """A quick function of each input, called only between the first change and the last."""
        return self._spliced(
            function, inputs, arguments, lambda new: [function(each, *arguments) for each in new]
        )

    def where(
        self,
        test: Callable[[_Input, *_Arguments], bool],
        inputs: list[_Input],
        *arguments: *_Arguments,
    ) -> list[_Input]:
        return [*compress(inputs, self.column(test, inputs, *arguments))]

    def each(self, function: Callable[[_Input], _Result], inputs: list[_Input]) -> list[_Result]:
        """A slow function of each input, called only for those that are new."""
        return self._each(function, inputs, Context(), ())

    def each_in(
        self,
        context: _Context,
        function: Callable[[_Input, _Context], _Result],
        inputs: list[_Input],
    ) -> list[_Result]:
        """Like `each`, and called also where the context's answers have changed."""
        return self._each(function, inputs, context, (context,))

    def _each(
        self,
        function: Callable[..., _Result],
        inputs: list[_Input],
        context: Context,
        more: tuple[Context, ...],
    ) -> list[_Result]:
        table = self._tables.setdefault(function, _Table())
        if table.drop_outdated(context):
            self._columns.pop(function, None)

        def results_of(new: list[_Input]) -> list[_Result]:
            for each in filterfalse(table.results.__contains__, new):
                context.answers = {}
                table.results[each] = function(each, *more)
                if answers := context.answers:
                    table.asked[each], context.answers = answers, {}
                    table.answers.update(answers)
                if self.deadline is not None and time.monotonic() > self.deadline:
                    raise OutOfTime
            return [*map(table.results.__getitem__, new)]

        results = self._spliced(function, inputs, (), results_of)
        table.trim(inputs)
        return results

    def _spliced(
        self,
        key: object,
        inputs: list[_Input],
        arguments: object,
        results_of: Callable[[list[_Input]], list[_Result]],
    ) -> list[_Result]:
        """Copying a slice of the last results is ten times quicker than a look at each input."""
        old = self._columns.get(key)
        if old is None or old.arguments != arguments:
            results = results_of(inputs)
        else:
            if self._compared[0] is not old.inputs or self._compared[1] is not inputs:
                self._compared = old.inputs, inputs, _common_ends(old.inputs, inputs)
            head, tail = self._compared[2]
            results = old.results.copy()
            results[head : len(results) - tail] = results_of(inputs[head : len(inputs) - tail])
        self._columns[key] = _Column(inputs, arguments, results)
        return results


def _common_ends(old: list[Any], new: list[Any]) -> _Ends:
    head = _common_start(old, new)
    return _Ends(head, _common_start(old[head:][::-1], new[head:][::-1]))


def _common_start(old: list[Any], new: list[Any]) -> int:
    same, step, most = 0, _SLICE, min(len(old), len(new))
    while step:
        if same + step <= most and old[same : same + step] == new[same : same + step]:
            same += step
        else:
            step //= 2
    return same
