"""How the classes of the trees are made. There are a hundred, so each must be quick to define."""

from dataclasses import dataclass, field, fields
from reprlib import recursive_repr
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class", bound=type)


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def node_class(cls: _Class) -> _Class:
    """A dataclass with slots that compares by identity."""
    # Left to itself, `dataclass` would spend most of its time on making these two.
    cls.__doc__ = cls.__doc__ or cls.__name__
    cls.__repr__ = _described  # type: ignore[method-assign, assignment]
    return dataclass(slots=True, eq=False, repr=False)(cls)  # type: ignore[return-value]


@recursive_repr()
def _described(node: Any) -> str:
    parts = (f"{each.name}={getattr(node, each.name)!r}" for each in fields(node) if each.repr)
    return f"{type(node).__name__}({', '.join(parts)})"
