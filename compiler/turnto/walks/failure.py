"""A step that does not hold."""

from collections.abc import Iterable

from turnto.messages import Message

_MOST_LISTED = 20


class Failed(Exception):
    """Named by its phrase in `walks.toml`. The runner adds the place."""

    def __init__(self, phrase: str, /, **values: object) -> None:
        self.message = Message(f"walks.{phrase}", **values)


def listing(found: Iterable[str]) -> Message | str:
    """What there was instead. A map may offer hundreds of choices, so a long list is cut."""
    entries = list(found)
    shown = " | ".join(entries[:_MOST_LISTED]) or "—"
    more = len(entries) - _MOST_LISTED
    return Message("walks.and-more", shown=shown, more=more) if more > 0 else shown
