"""A rule's wording for paper, found by running its `paper` block in the reference interpreter.

An argument that only play can know, such as `RANK + 3`, is passed as its words.
"""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from turnto.bundle import format as bundle
from turnto.bundle.format import Expression
from turnto.export.expressions import call_arguments, listed_outcomes
from turnto.export.rules.program import Program
from turnto.export.variables import compile_variables
from turnto.export.wording.phrases import Run, Text, plain
from turnto.model.book import Book
from turnto.model.rules.starts import Starts
from turnto.model.values import constant
from turnto.runtime.dice import Dice
from turnto.runtime.machine import Machine
from turnto.runtime.state import Frame, State, Story
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import statements, within

if TYPE_CHECKING:
    from turnto.export.wording.voice import Voice


class Said(NamedTuple):
    kind: str
    """`instruction`, `prose`, `head` or `row`."""
    cells: list[Text]
    """A line of text is one cell."""


class Recital:
    def __init__(self, book: Book, voice: "Voice") -> None:
        self.book = book
        self.voice = voice
        self.program = Program(book)
        self._papers: dict[tree.Routine, bundle.Routine] = {}

    def of_call(self, call: ast.Call, outcomes: list[ast.Outcome] | None = None) -> list[Said]:
        routine = call.routine
        assert routine is not None
        if routine not in self._papers:
            self._papers[routine] = self.program.compile(routine, routine.paper, routine)
        arguments = call_arguments(call, self.book, self._argument)
        if routine.kind == "rule":
            arguments.append(listed_outcomes(routine, outcomes or []))
        targets = {each.key: each for each in within(call) if isinstance(each, ast.Target)}
        values = [self._machine.value(each) for each in arguments]
        return self._recite(self._papers[routine], values, targets)

    def start(self) -> None:
        """Work out the start values, which every wording may need."""
        self._machine.value(0)

    def of_function(self, call: ast.Call) -> Text:
        cells = (cell for said in self.of_call(call) for cell in said.cells)
        return [run for cell in cells for run in (Run(" "), *cell)][1:]

    def of_text(self, text: tree.Text) -> Text:
        (said,) = self._recite(
            self.program.compile(text, [tree.Show(text.span, "say", [text])]), [], {}
        )
        return said.cells[0]

    def of_chapter(self, chapter: tree.Chapter) -> list[Said]:
        return self._recite(self.program.compile(chapter, chapter.body), [], {})

    @cached_property
    def chapters(self) -> list[tree.Chapter]:
        """Those in the book's language (or else in whatever there is) about rules that it calls."""
        book = self.book
        everything = (each for part in book.paragraphs.values() for each in statements(part.body))
        called = {each.call.routine for each in everything if isinstance(each, ast.RuleCall)}
        chapters: list[tree.Chapter] = []
        for file in book.rules.files:
            own = [each for each in file.declarations if isinstance(each, tree.Chapter)]
            chapters += [
                each for each in own if each.title.versions.keys() & {book.language, ""}
            ] or own
        return [
            each
            for each in chapters
            if not each.needs or any(book.rules.routines[name.key] in called for name in each.needs)
        ]

    @cached_property
    def _machine(self) -> Machine:
        book = self.book
        paragraphs: list[bundle.Paragraph] = [
            {
                "id": key,
                "name": key,
                "number": 0,
                "book": "",
                "file": "",
                "line": 1,
                "code": [{"op": "end"}],
            }
            for key in (*book.paragraphs, *book.stubs)
        ]
        rules_alone = bundle.blank_bundle(book.name, book.title, book.language)
        rules_alone["variables"] = compile_variables(book, self.voice.quantities, self.program)
        rules_alone["startOrder"] = Starts(book).order
        rules_alone["routines"] = self.program.routines
        rules_alone["paragraphs"] = paragraphs
        machine = Machine(Story(rules_alone), State(frames=[Frame(paragraphs[0])]), Dice())
        machine.roll_start_values()
        return machine

    def _argument(self, value: ast.Passed) -> Expression:
        """For what `call_arguments` does not pass as it stands."""
        if isinstance(value, ast.Condition):
            return ["text", plain(self.voice.conditions.clause(value))]
        assert isinstance(value, ast.Expression)
        if isinstance(value, ast.Call) and value.routine and not value.routine.paper:
            return [
                "call",
                value.routine.name.key,
                *call_arguments(value, self.book, self._argument),
            ]
        known = constant(value)
        return ["text", plain(self.voice.quantities.value(value))] if known is None else known

    def _recite(
        self, routine: bundle.Routine, values: list[object], targets: dict[str, ast.Target]
    ) -> list[Said]:
        def text(runs: bundle.Text) -> Text:
            words: Text = []
            for run in runs:
                if isinstance(run, str):
                    words.append(Run(run))
                elif "paragraph" in run and run["paragraph"] in targets:
                    words += self.voice.number(targets[run["paragraph"]])
                else:
                    words.append(Run(run["text"], run.get("em", False), run.get("strong", False)))
            return words

        return [
            Said("head" if event["head"] else "row", [*map(text, event["cells"])])
            if event["type"] == "row"
            else Said(
                "prose" if event["style"] == "prose" else "instruction", [text(event["text"])]
            )
            for event in self._machine.recite(routine, values)
        ]
