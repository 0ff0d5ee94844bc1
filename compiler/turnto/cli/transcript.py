"""A play as text in the terminal."""

import re

import rich.console
from rich.text import Text

from turnto.bundle import format as bundle
from turnto.cli.console import Console
from turnto.resources import catalogue
from turnto.runtime.game import Game
from turnto.runtime.processor import Event

_WIDEST = 88
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class Transcript:
    def __init__(self, console: Console, book: bundle.Bundle) -> None:
        self.words = console.words
        self.phrases = catalogue(console.language, "player")
        self.book = book
        self.variables = {variable["id"]: variable for variable in book["variables"]}
        self.paragraphs = {paragraph["id"]: paragraph for paragraph in book["paragraphs"]}
        self.screen = rich.console.Console(markup=False, emoji=False, highlight=False)
        self.screen.width = min(self.screen.width, _WIDEST)

    def title(self) -> None:
        self._print(self.book["title"], "bold")
        if "author" in self.book:
            self._print(self.book["author"], "italic")

    def aside(self, text: str) -> None:
        self._print(text, "dim")

    def problem(self, text: str) -> None:
        self._print(text, "red")

    def events(self, game: Game) -> None:
        for event in game.events:
            self._event(event)
        back = self.book["books"][0].get("back")
        for chapter in self.book["chapters"] if game.ending else ():
            for page in chapter["pages"] if chapter["id"] == back else ():
                self._event({"type": "page", "title": page["title"]})
                for operation in page["code"]:
                    self._event({**operation, "type": operation["op"]})

    def choices(self, game: Game) -> None:
        self._print("")
        numbers = {choice: index for index, choice in enumerate(game.choices, 1)}
        closed = [choice for choice in game.closed_choices if not choice.inline]
        for choice in (*game.choices, *closed):
            label = f"{choice.text} ({choice.note})" if choice.note else choice.text
            if choice in numbers:
                self._print(f"{numbers[choice]:>3}. {label}", "bold")
            else:
                self._print(f"  -  {label}", "dim")
        if game.stuck:
            self.problem(self.phrases["stuck"])

    def sheet(self, game: Game) -> None:
        self._print(self.phrases["sheet"], "bold")
        for variable, value in game.sheet("stat"):
            self._print(f"  {variable['label']}: {value}")
        lists: dict[str, list[bundle.Kind]] = {
            "items": ["item"],
            "flags": ["flag"],
            "codewords": ["codeword", "counter"],
        }
        for heading, kinds in lists.items():
            declared = [pair for kind in kinds for pair in game.sheet(kind)]
            held = ", ".join(_held(variable, value) for variable, value in declared if value)
            if declared:
                self._print(f"  {self.phrases[heading]}: {held or '—'}")

    def _event(self, event: Event) -> None:
        match event["type"]:
            case "page":
                self._print(f"\n{event['title']}", "bold underline")
            case "enter":
                paragraph = self.paragraphs[event["paragraph"]]
                self._print(f"\n── {paragraph['number']} ── {paragraph.get('title', '')}", "bold")
            case "text":
                self._print(
                    _styled(event["text"]), "cyan" if event.get("style") == "instruction" else ""
                )
            case "picture" if event["caption"]:
                self.aside(f"[{event['caption']}]")
            case "break":
                self._print("* * *")
            case "picked":
                self.aside(f"→ {event['text']}")
            case "roll":
                faces = " ".join(f"[{die['value']}]" for die in event["dice"])
                variable = self.variables.get(event.get("variable", ""))
                lead = variable["label"] if variable else self.words("dice")
                self._print(f"{lead}: {faces} → {event['total']}", "magenta")
            case "change" if self.variables[event["variable"]]["kind"] in ("stat", "counter"):
                label = self.variables[event["variable"]]["label"]
                self.aside(f"{label}: {event['from']} → {event['to']}")
            case "end":
                self._print("\n" + self.phrases[event["ending"]], "bold")

    def _print(self, text: str | Text, style: str = "") -> None:
        text = Text(text) if isinstance(text, str) else text
        # A bundle may come from anyone, and must not be able to steer the terminal.
        text.plain = _CONTROL.sub(" ", text.plain)
        self.screen.print(text, style=style, soft_wrap=not self.screen.is_terminal)


def _styled(text: bundle.Text) -> Text:
    styled = Text()
    for run in text:
        if isinstance(run, str):
            styled.append(run)
        else:
            styles = ("italic" if run.get("em") else "", "bold" if run.get("strong") else "")
            styled.append(run.get("text", ""), " ".join(styles).strip())
    return styled


def _held(variable: bundle.Variable, value: int) -> str:
    if variable["kind"] == "counter":
        return f"{variable['label']} ({value})"
    return variable["label"] + (f" ×{value}" if value > 1 else "")
