"""What rules compute with: integers, texts, lists, records and none. None of them ever changes.

A declared name or a paragraph is a record with the one key `@name` or `@paragraph`.
"""

from typing import Any

from turnto.limits import LONGEST_VALUE

Value = Any

NAME = "@name"
PARAGRAPH = "@paragraph"


class Fault(Exception):
    """Something impossible, named by its phrase in `errors.toml`. The machine adds the place."""


class Rejection(Fault):
    """The rules refuse the move, in words of their own."""

    def __init__(self, text: str) -> None:
        super().__init__("rejected")
        self.text = text


def tagged(value: Value, tag: str) -> str | None:
    """The id that the value stands for, if it is a name or a paragraph as `tag` asks."""
    found = value.get(tag) if isinstance(value, dict) else None
    return found if isinstance(found, str) else None


def is_true(value: Value) -> bool:
    return isinstance(value, dict) or bool(value)


def as_list(value: Value) -> list[Value]:
    if not isinstance(value, list):
        raise Fault("not-a-list")
    return value


def checked_length(length: int) -> int:
    if length > LONGEST_VALUE:
        raise Fault("value-too-long")
    return max(length, 0)


def list_index(items: list[Value], position: int) -> int:
    if not 1 <= position <= len(items):
        raise Fault("no-such-position")
    return position - 1


def record_key(key: Value) -> str:
    found = key if isinstance(key, str) else tagged(key, NAME)
    if found is None:
        raise Fault("not-a-key")
    return found
