"""Runs a bundle's code from one move of the reader to the next. It keeps no history."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple

from turnto.bundle.format import Expression, Operation, Text, Variable, Volume, plain_text
from turnto.errors import PlayError
from turnto.limits import MOST_DETOURS, MOST_STEPS
from turnto.messages import Message
from turnto.runtime.dice import Dice
from turnto.runtime.expressions import Fault, evaluate
from turnto.runtime.state import Frame, Menu, State, Story

Event = dict[str, Any]
"""Something for the reader to see. `docs/bundle.md` lists the types."""

READ_ON = "read on"
"""The key of the choice that drops the others."""


class Choice(NamedTuple):
    key: str
    text: str
    note: str
    """Its guards in words, or nothing."""
    inline: bool
    position: int


class Offer(NamedTuple):
    choices: tuple[Choice, ...] = ()
    closed: tuple[Choice, ...] = ()
    secrets: tuple[str, ...] = ()
    """The paragraphs whose numbers may be typed."""


class Machine:
    def __init__(self, story: Story, state: State, dice: Dice) -> None:
        self.story = story
        self.state = state
        self.dice = dice
        self.events: list[Event] = []
        self.offer = Offer()
        self.on_arrival: Callable[[], None] = lambda: None
        """Called when a paragraph is entered or returned to, before any of its code runs."""
        self._running = False

    @property
    def frame(self) -> Frame:
        return self.state.frames[-1]

    def roll_start_values(self) -> None:
        values = self.state.values
        for name, variable in self.story.variables.items():
            with self._faults("errors.fault-at-start", name=variable["name"]):
                value = self._value(variable["start"], variable=name)
            low, high = variable["min"], variable.get("max")
            value = min(value, high) if isinstance(high, int) else value
            values[name] = max(value, low) if isinstance(low, int) else value
        self.state.starts = values.copy()
        self.settle()

    def settle(self) -> None:
        """Bring every value within its limits."""
        for variable in self._until_settled(self.story.bundle["variables"]):
            with self._faults("errors.fault-at-start", name=variable["name"]):
                self._store(variable, self.state.values[variable["id"]])

    def begin(self, book: Volume) -> None:
        start = self.story.paragraphs[book["start"]]
        self.state.frames = [Frame(start)]
        with self._faults():
            self._open_chapter(book.get("front"))
        self.resume()

    def resume(self) -> None:
        """Play on from the top of the current paragraph, or from the detour that it made."""
        with self._faults():
            self._arrive()
            self._run()

    def pick(self, choice: Choice) -> None:
        frame = self.frame
        self.events.append({"type": "picked", "text": choice.text})
        if choice.key == READ_ON:
            frame.waiting = ()
        else:
            others = frame.waiting
            if not frame.paragraph["code"][choice.position].get("repeat"):
                others = tuple(position for position in others if position != choice.position)
                frame.spent += (choice.position,)
            frame.menus += (Menu(frame.position - 1, others),)
            frame.waiting = ()
            frame.position = choice.position + 1
        with self._faults():
            self._run()

    def follow_secret(self, target: str) -> None:
        paragraph = self.story.paragraphs[target]
        self.events.append({"type": "picked", "text": str(paragraph["number"])})
        self.state.frames[-1] = Frame(paragraph)
        self.resume()

    def value(self, expression: Expression) -> int:
        with self._faults():
            return self._value(expression)

    @contextmanager
    def _faults(self, phrase: str = "errors.fault", **place: object) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            cause = Message(f"errors.{fault}")
            raise PlayError(Message(phrase, cause=cause, **(place or self._place()))) from None

    def _place(self) -> dict[str, object]:
        paragraph = self.frame.paragraph
        operation = paragraph["code"][max(self.frame.position - 1, 0)]
        line = operation.get("line", paragraph["line"])
        return {"file": paragraph["file"], "line": line, "paragraph": paragraph["name"]}

    def _run(self) -> None:
        self.offer = Offer()
        self._running = True
        steps = 0
        while self._running:
            frame = self.state.frames[-1]
            operation = frame.paragraph["code"][frame.position]
            frame.position += 1
            steps += 1
            if steps > MOST_STEPS:
                raise Fault("endless")
            self._OPERATIONS[operation["op"]](self, operation)

    def _value(self, expression: Expression, **about: str) -> int:
        thrown: list[dict[str, int]] = []

        def roll(sides: int) -> int:
            thrown.append({"sides": sides, "value": self.dice.roll(sides)})
            return thrown[-1]["value"]

        total = evaluate(expression, self.state, roll)
        if thrown:
            self.events.append({"type": "roll", "dice": thrown, "total": total, **about})
        return total

    def _shown(self, text: Text) -> Text:
        shown: Text = []
        for run in text:
            if not isinstance(run, str) and "value" in run:
                run = run.copy()
                run["text"] = str(self._value(run.pop("value")))
            shown.append(run)
        return shown

    def _store(self, variable: Variable, value: int) -> None:
        if "max" in variable:
            value = min(value, self._value(variable["max"]))
        value = max(value, self._value(variable["min"]))
        name = variable["id"]
        old = self.state.values[name]
        if value != old:
            self.state.values[name] = value
            self.events.append({"type": "change", "variable": name, "from": old, "to": value})

    def _until_settled(self, variables: list[Variable]) -> Iterator[Variable]:
        """Round after round while values change, since a limit may name a later variable."""
        for _ in variables:
            seen = len(self.events)
            yield from variables
            if len(self.events) == seen:
                return

    def _open_chapter(self, chapter: str | None) -> None:
        if chapter is None or chapter in self.state.chapters:
            return
        self.state.chapters += (chapter,)
        for page in self.story.chapters[chapter]["pages"]:
            self.events.append({"type": "page", "title": page["title"]})
            for operation in page["code"]:
                self._OPERATIONS[operation["op"]](self, operation)

    def _arrive(self) -> None:
        frame = self.frame
        self._open_chapter(frame.paragraph.get("chapter"))
        self.events.append(
            {"type": "enter", "paragraph": frame.paragraph["id"], "returning": frame.position > 0}
        )
        self.on_arrival()

    def _text(self, operation: Operation) -> None:
        style = operation.get("style", "prose")
        self.events.append({"type": "text", "style": style, "text": self._shown(operation["text"])})

    def _picture(self, operation: Operation) -> None:
        self.events.append(
            {"type": "picture", "picture": operation["picture"], "caption": operation["caption"]}
        )

    def _break(self, _: Operation) -> None:
        self.events.append({"type": "break"})

    def _set(self, operation: Operation) -> None:
        self._store(self.story.variables[operation["variable"]], self._value(operation["value"]))
        for variable in self._until_settled(self.story.moving_limits):
            self._store(variable, self.state.values[variable["id"]])

    def _let(self, operation: Operation) -> None:
        self.frame.locals[operation["local"]] = self._value(operation["value"])

    def _tick(self, operation: Operation) -> None:
        self.state.ticks |= {(self.frame.paragraph["id"], operation["box"])}

    def _if(self, operation: Operation) -> None:
        if not self._value(operation["condition"]):
            self.frame.position = operation["else"]

    def _skip(self, operation: Operation) -> None:
        self.frame.position = operation["next"]

    def _roll(self, operation: Operation) -> None:
        score = self._value(operation["value"])
        for outcome in operation["outcomes"]:
            for low, high in outcome["scores"]:
                if (low is None or low <= score) and (high is None or score <= high):
                    self.frame.position = outcome["next"]
                    return
        self.frame.position = operation["else"]

    def _collect(self, operation: Operation) -> None:
        frame = self.frame
        if frame.position - 1 not in frame.spent:
            frame.waiting += (frame.position - 1,)
        frame.position = operation.get("next", frame.position)

    def _offer(self, operation: Operation) -> None:
        frame = self.frame
        after = frame.position
        choices: list[Choice] = []
        closed: list[Choice] = []
        secrets: list[str] = []
        for position in frame.waiting:
            # A fault in a guard belongs to the guard's own line.
            frame.position = position + 1
            waiting = frame.paragraph["code"][position]
            if waiting["op"] == "secret":
                secrets.append(waiting["to"])
                continue
            text = plain_text(self._shown(waiting["text"]))
            note = plain_text(waiting.get("note", []))
            choice = Choice(waiting["key"], text, note, waiting.get("inline", False), position)
            (choices if self._value(waiting.get("condition", 1)) else closed).append(choice)
        frame.position = after
        if "readOn" in operation:
            if not choices and not secrets:
                frame.waiting = ()
                return
            choices.append(Choice(READ_ON, operation["readOn"], "", False, after - 1))
        self.offer = Offer(tuple(choices), tuple(closed), tuple(secrets))
        self._running = False

    def _again(self, _: Operation) -> None:
        frame = self.frame
        if not frame.menus:
            raise Fault("broken-code")
        frame.position, outer = frame.menus[-1]
        frame.menus = frame.menus[:-1]
        frame.waiting = tuple(sorted({*outer, *frame.waiting}))

    def _goto(self, operation: Operation) -> None:
        self.state.frames[-1] = Frame(self.story.paragraphs[operation["to"]])
        self._arrive()

    def _detour(self, operation: Operation) -> None:
        if len(self.state.frames) > MOST_DETOURS:
            raise Fault("too-many-detours")
        self.state.frames.append(Frame(self.story.paragraphs[operation["to"]]))
        self._arrive()

    def _return(self, _: Operation) -> None:
        if len(self.state.frames) == 1:
            raise Fault("return-without-detour")
        self.state.frames.pop()
        self._arrive()

    def _end(self, operation: Operation) -> None:
        self.state.ending = operation["ending"]
        self.events.append({"type": "end", "ending": operation["ending"]})
        self._running = False

    _OPERATIONS: ClassVar[dict[str, Callable[["Machine", Operation], None]]] = {
        "text": _text,
        "picture": _picture,
        "break": _break,
        "set": _set,
        "let": _let,
        "tick": _tick,
        "if": _if,
        "skip": _skip,
        "roll": _roll,
        "choice": _collect,
        "secret": _collect,
        "offer": _offer,
        "again": _again,
        "goto": _goto,
        "detour": _detour,
        "return": _return,
        "end": _end,
    }
