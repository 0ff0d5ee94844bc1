"""What the commands print, in the right language and as text or JSON."""

import json
import os
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import turnto
from turnto.cli.output import Styled, show, visible
from turnto.diagnostics import Diagnostic, ReadyFix, without_consequences
from turnto.files.encodings import Notes
from turnto.messages import Message

_WIDEST_EXCERPT = 100
_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}


def system_language() -> str:
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return "ru" if setting.startswith("ru") else "en"


class Console:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.chosen_language: str | None = None
        self.book_language: str | None = None
        self.book_phrases: dict[str, str] = {}
        """Those of the bundle that is being played."""
        self.encodings: Notes = {}
        self.rules: tuple[str, ...] = ()
        self.labels: dict[str, str] = {}
        """Both are for reading a manuscript."""
        self._told: set[Path] = set()

    @property
    def language(self) -> str:
        return self.chosen_language or self.book_language or system_language()

    def load(self, path: Path) -> "turnto.Book":
        book = turnto.load(path, rules=self.rules, labels=self.labels)
        self.book_language = book.language
        self.tell_encodings()
        for each in book.origin.assumed if book.origin else ():
            self._note(each)
        return book

    def tell_encodings(self) -> None:
        """These are no findings, and so never stop `--strict`."""
        for path, note in self.encodings.items():
            if path not in self._told:
                self._told.add(path)
                self._note(note.message())

    def _note(self, message: Message) -> None:
        show(Styled(self.words("note"), bold=True), f": {message.render(self.language)}", err=True)

    def render(self, message: Message) -> str:
        is_books = self.language == self.book_language
        return message.render(self.language, self.book_phrases if is_books else None)

    def words(self, phrase: str, /, **values: object) -> str:
        return self.render(Message(f"commands.{phrase}", **values))

    def say(self, phrase: str, /, err: bool = False, **values: object) -> None:
        show(self.words(phrase, **values), err=err)

    def json(self, document: object) -> None:
        show(json.dumps(document, ensure_ascii=False, indent=2))

    def failure(self, message: Message, diagnostics: Sequence[Diagnostic] = ()) -> None:
        text = self.render(message)
        if self.as_json:
            listed = {"diagnostics": [each.to_json() for each in diagnostics]}
            self.json({"error": text, **(listed if diagnostics else {})})
        else:
            self.diagnostics(diagnostics, err=True)
            show(Styled(text, "red"), err=True)

    def diagnostics(self, diagnostics: Sequence[Diagnostic], err: bool = False) -> None:
        for each in without_consequences(diagnostics):
            show(*self._rendered(each), err=err)

    def _rendered(self, diagnostic: Diagnostic) -> list[str | Styled]:
        colour = _COLOURS[diagnostic.severity]
        before, marked, after = _excerpt(diagnostic)
        number = str(diagnostic.line)
        return [
            f"{diagnostic.file}:{diagnostic.line}:{diagnostic.column}: ",
            Styled(self.words(diagnostic.severity), colour, bold=True),
            ": ",
            Styled(diagnostic.summary, bold=True),
            f" [{diagnostic.code}]\n",
            f"  {number} | {before}{marked}{after}\n",
            f"  {' ' * len(number)} | {' ' * _width(before)}",
            Styled("^" * max(_width(marked), 1), colour, bold=True),
            f"\n  {diagnostic.hint}\n" if diagnostic.hint else "\n",
            *(self._fix(each) for each in diagnostic.fixes if each.source),
        ]

    def _fix(self, fix: ReadyFix) -> str:
        lines = [f"{self.words('fix', title=fix.title)} {fix.does}".rstrip(), *fix.source]
        return "  " + "\n      ".join(x for each in lines for x in each.split("\n")) + "\n"


def _excerpt(diagnostic: Diagnostic) -> tuple[str, str, str]:
    """The line around the place, cut so that the terminal does not wrap it from its underline."""
    line, start = diagnostic.source_line, diagnostic.column - 1
    end = start + diagnostic.length
    before, marked, after = (
        visible(part).replace("\t", "    ")
        for part in (line[:start], line[start:end], line[end:].rstrip())
    )
    if len(before + marked + after) <= _WIDEST_EXCERPT:
        return before, marked, after
    third = _WIDEST_EXCERPT // 3
    if len(before) > third:
        before = "…" + before[-third:]
    room = _WIDEST_EXCERPT - len(before)
    marked, after = marked[:room], (marked[room:] + after)
    room -= len(marked)
    return before, marked, after[:room] + ("…" if len(after) > room else "")


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))
