"""Everything that changes in play, and a bundle indexed for playing."""

from dataclasses import dataclass, field

from turnto.bundle.format import Bundle, Paragraph, Routine
from turnto.bundle.operations import Code, Ending
from turnto.runtime.values import NAME, Sizes, Value


class Story:
    """A bundle with its parts looked up by id."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self.paragraphs = {paragraph["id"]: paragraph for paragraph in bundle["paragraphs"]}
        self.variables = {variable["id"]: variable for variable in bundle["variables"]}
        self.chapters = {chapter["id"]: chapter for chapter in bundle["chapters"]}
        self.books = {book["id"]: book for book in bundle["books"]}
        self.routines = {routine["id"]: routine for routine in bundle.get("routines", [])}
        self.formulas = {v["id"]: v["formula"] for v in bundle["variables"] if "formula" in v}
        self.stored = [v for v in bundle["variables"] if "formula" not in v]
        self.start_order = bundle.get("startOrder", [variable["id"] for variable in self.stored])
        self.moving_limits = [
            variable
            for variable in self.stored
            if isinstance(variable["min"], list) or isinstance(variable.get("max"), list)
        ]
        self.sizes = Sizes()
        self._names: dict[str, list[Value]] = {}
        for variable in bundle["variables"]:
            if not variable.get("hidden"):
                group = variable.get("group", variable["kind"])
                self._names.setdefault(group, []).append({NAME: variable["id"]})

    def names_of(self, kind: str) -> list[Value]:
        return self._names.get(kind, [])


Menu = tuple[int, tuple[int, ...]]
"""An offer and what waits there, set aside while the block of a picked choice runs."""


@dataclass
class Frame:
    """One visit to a paragraph. Choices and secrets are held as positions in its code."""

    paragraph: Paragraph
    position: int = 0
    locals: dict[str, Value] = field(default_factory=dict)
    waiting: tuple[int, ...] = ()
    spent: tuple[int, ...] = ()
    menus: tuple[Menu, ...] = ()

    @property
    def code(self) -> Code:
        return self.paragraph["code"]

    def enter_choice(self, position: int) -> None:
        others = self.waiting
        if not self.paragraph["code"][position].get("repeat"):
            others = tuple([other for other in others if other != position])
            self.spent += (position,)
        self.menus += ((self.position - 1, others),)
        self.waiting, self.position = (), position + 1

    def copy(self) -> "Frame":
        return Frame(
            self.paragraph, self.position, self.locals.copy(), self.waiting, self.spent, self.menus
        )


@dataclass
class Call:
    """A routine that is running."""

    routine: Routine
    locals: dict[str, Value] = field(default_factory=dict)
    into: str | None = None
    """The caller's local that takes the result."""
    position: int = 0

    @property
    def code(self) -> Code:
        return self.routine["code"]

    def copy(self) -> "Call":
        return Call(self.routine, self.locals.copy(), self.into, self.position)


@dataclass
class State:
    values: dict[str, Value] = field(default_factory=dict)
    starts: dict[str, Value] = field(default_factory=dict)
    ticks: frozenset[tuple[str, str]] = frozenset()
    """The ticked boxes, each as its paragraph's id and its key."""
    chapters: tuple[str, ...] = ()
    """The chapters whose pages have been shown."""
    frames: list[Frame] = field(default_factory=list)
    """The paragraphs waiting for a detour to return, and last the current one."""
    ending: Ending | None = None
    calls: list[Call] = field(default_factory=list)
    hurried: bool = False
    """The reader wants the running rule settled at once."""

    @property
    def top(self) -> Frame | Call:
        """Whose code runs next."""
        return self.calls[-1] if self.calls else self.frames[-1]

    @property
    def is_opening(self) -> bool:
        """Whether the routine that begins a game is still running."""
        return bool(self.calls) and not self.calls[0].routine["id"]

    @property
    def awaited_local(self) -> str:
        """The one that takes the answer to the question just asked."""
        question = self.top.code[self.top.position - 1]
        assert "into" in question
        return question["into"]

    def copy(self) -> "State":
        return State(
            self.values.copy(),
            self.starts,
            self.ticks,
            self.chapters,
            [frame.copy() for frame in self.frames],
            self.ending,
            [call.copy() for call in self.calls],
            self.hurried,
        )
