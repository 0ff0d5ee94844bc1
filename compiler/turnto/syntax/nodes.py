"""The nodes that stories and rules files share. Nodes compare by identity, so they can be keys."""

from dataclasses import dataclass, field, fields
from reprlib import recursive_repr
from typing import Any, Generic, Literal, TypeVar, dataclass_transform

from turnto.diagnostics import Span
from turnto.names import fold

_Class = TypeVar("_Class", bound=type)
_Value = TypeVar("_Value")


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def node_class(cls: _Class) -> _Class:
    """A dataclass with slots that compares by identity."""
    # There are a hundred, and `dataclass` would spend most of its time on making these two.
    cls.__doc__ = cls.__doc__ or cls.__name__
    cls.__repr__ = _described  # type: ignore[method-assign, assignment]
    return dataclass(slots=True, eq=False, repr=False)(cls)  # type: ignore[return-value]


@recursive_repr()
def _described(node: Any) -> str:
    parts = (f"{each.name}={getattr(node, each.name)!r}" for each in fields(node) if each.repr)
    return f"{type(node).__name__}({', '.join(parts)})"


@node_class
class Node:
    span: Span


@node_class
class Name(Node):
    text: str
    bound: str | None = None
    """The key of what it means, where it is one of a rules file's several names for that."""
    modifies: tuple[str, ...] = ()
    """Where it names a flag: the keys of the stats that count otherwise while that is held."""

    @property
    def key(self) -> str:
        return self.bound or fold(self.text)


@node_class
class Number(Node):
    value: int


@node_class
class Dice(Node):
    count: int
    sides: int


@node_class
class Argument(Node, Generic[_Value]):
    name: Name | None
    value: _Value
    source: str
    """The value as typed, since `old-harbour` is a paragraph or a subtraction as the rule says."""


@node_class
class Styled(Node):
    em: bool = field(default=False, kw_only=True)
    strong: bool = field(default=False, kw_only=True)


@node_class
class Words(Styled):
    text: str


@node_class
class Setting(Node):
    name: Literal[
        "title", "author", "language", "use", "start", "open", "planned", "review", "forms"
    ]
    value: str
    """The span is the value's."""


@node_class
class WordForms(Setting):
    """A Russian word in six cases or in twelve, or a word alone, which then does not decline."""

    forms: tuple[str, ...]
    model: str
    """A word that it declines like, if it is given alone."""
