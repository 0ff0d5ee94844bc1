"""Everything that changes in play, and a bundle indexed for playing."""

from dataclasses import dataclass, field
from typing import NamedTuple

from turnto.bundle.format import Bundle, Ending, Paragraph


class Story:
    """A bundle with its parts looked up by id."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self.paragraphs = {paragraph["id"]: paragraph for paragraph in bundle["paragraphs"]}
        self.variables = {variable["id"]: variable for variable in bundle["variables"]}
        self.chapters = {chapter["id"]: chapter for chapter in bundle["chapters"]}
        self.moving_limits = [
            variable
            for variable in bundle["variables"]
            if isinstance(variable["min"], list) or isinstance(variable.get("max"), list)
        ]


class Menu(NamedTuple):
    """An offer that is set aside while the block of a picked choice runs."""

    offer: int
    waiting: tuple[int, ...]


@dataclass
class Frame:
    """One visit to a paragraph. Choices and secrets are held as positions in its code."""

    paragraph: Paragraph
    position: int = 0
    locals: dict[str, int] = field(default_factory=dict)
    waiting: tuple[int, ...] = ()
    spent: tuple[int, ...] = ()
    menus: tuple[Menu, ...] = ()

    def copy(self) -> "Frame":
        return Frame(
            self.paragraph, self.position, self.locals.copy(), self.waiting, self.spent, self.menus
        )


@dataclass
class State:
    values: dict[str, int] = field(default_factory=dict)
    starts: dict[str, int] = field(default_factory=dict)
    ticks: frozenset[tuple[str, str]] = frozenset()
    """The ticked boxes, each as its paragraph's id and its key."""
    chapters: tuple[str, ...] = ()
    """The chapters whose pages have been shown."""
    frames: list[Frame] = field(default_factory=list)
    """The paragraphs waiting for a detour to return, and last the current one."""
    ending: Ending | None = None

    def copy(self) -> "State":
        frames = [frame.copy() for frame in self.frames]
        return State(
            self.values.copy(), self.starts, self.ticks, self.chapters, frames, self.ending
        )
