"""All that can be seen of a play without making a move."""

from typing import Any

from turnto.bundle.format import Kind, Variable, Volume
from turnto.bundle.operations import Ending
from turnto.errors import PlayError
from turnto.limits import MOST_ITEMS_LISTED
from turnto.messages import Message
from turnto.runtime.machine import Machine
from turnto.runtime.offers import Choice, DiceWanted
from turnto.runtime.processor import Event


class View:
    def __init__(self, machine: Machine) -> None:
        self.bundle = machine.story.bundle
        self._story = machine.story
        self.machine = machine
        """For tools within Turnto; it is no part of the public API."""
        self._path: list[str] = []

    @property
    def book(self) -> Volume:
        """The book of a series that the reader is in."""
        return self._story.books[self.machine.frame.paragraph["book"]]

    @property
    def paragraph(self) -> str:
        return self.machine.frame.paragraph["name"]

    @property
    def number(self) -> int:
        return self.machine.frame.paragraph["number"]

    @property
    def path(self) -> list[str]:
        """Every paragraph entered or returned to."""
        return [self._story.paragraphs[paragraph]["name"] for paragraph in self._path]

    @property
    def ending(self) -> Ending | None:
        return self.machine.state.ending

    @property
    def choices(self) -> list[Choice]:
        """The open choices; `choose(1)` picks the first."""
        return list(self.machine.offer.choices)

    def choices_on(self, x: int, y: int) -> list[Choice]:
        """The open choices that stand on the cell in that column and row."""
        return [choice for choice in self.choices if choice.cell == {"x": x, "y": y}]

    @property
    def closed_choices(self) -> list[Choice]:
        return list(self.machine.offer.closed)

    @property
    def stuck(self) -> bool:
        return not self.ending and self.machine.offer.is_empty

    @property
    def dice_wanted(self) -> DiceWanted | None:
        return self.machine.offer.dice

    @property
    def number_wanted(self) -> tuple[int, int] | None:
        """The least and the most that `turn_to` takes in answer to a rule's question."""
        return self.machine.offer.number

    @property
    def events(self) -> list[Event]:
        """What the reader has been shown since the last move."""
        return self.machine.events

    @property
    def unused_dice(self) -> list[int]:
        return self.machine.dice.given.copy()

    @property
    def codewords(self) -> list[str]:
        return [variable["name"] for variable, value in self.sheet("codeword") if value]

    @property
    def flags(self) -> list[str]:
        return [variable["name"] for variable, value in self.sheet("flag") if value]

    @property
    def items(self) -> dict[str, int]:
        return {variable["name"]: value for variable, value in self.sheet("item") if value}

    @property
    def stats(self) -> dict[str, int]:
        return {variable["name"]: value for variable, value in self.sheet("stat")}

    @property
    def counters(self) -> dict[str, int]:
        return {variable["name"]: value for variable, value in self.sheet("counter")}

    @property
    def kinds(self) -> dict[str, dict[str, int]]:
        """What the reader holds of each of the rules' own kinds, such as spells."""
        kinds: dict[str, dict[str, int]] = {}
        for each in self.bundle["variables"]:
            if "group" in each and not each.get("hidden"):
                held = kinds.setdefault(each["group"], {})
                if count := self._value(each):
                    held[each["name"]] = count
        return kinds

    def sheet(self, kind: Kind) -> list[tuple[Variable, int]]:
        """Those of one kind, with their values. A derived stat is 0 until the start is rolled."""
        return [
            (each, self._value(each))
            for each in self.bundle["variables"]
            if each["kind"] == kind and not (each.get("hidden") or "group" in each)
        ]

    def headings(self) -> dict[str, list[tuple[Variable, int]]]:
        """The variables that the sheet lists under a `section` of their own, by its title."""
        headings: dict[str, list[tuple[Variable, int]]] = {}
        for each in self.bundle["variables"]:
            if "section" in each and each["kind"] != "memory" and not each.get("hidden"):
                headings.setdefault(each["section"], []).append((each, self._value(each)))
        return headings

    def sections(self) -> list[tuple[str, list[Event]]]:
        """The rules' own parts of the sheet: each title, with its `text` and `row` events."""
        machine = self.machine
        return [
            (section["title"], machine.run_routine(self._story.routines[section["routine"]], []))
            for section in (self.bundle.get("sheet", []) if self._has_start_values else [])
        ]

    def board(self) -> list[Event]:
        """The live picture of the game: the `map`, `text` and `row` events of the rules' board."""
        if "board" not in self.bundle or not self._has_start_values:
            return []
        events = self.machine.run_routine(self._story.routines[self.bundle["board"]], [])
        return [event for event in events if event["type"] in ("map", "text", "row")]

    def to_json(self) -> dict[str, Any]:
        """The play as `turnto play --format json` prints it."""
        if sum(self.items.values()) > MOST_ITEMS_LISTED:
            raise PlayError(Message("errors.too-many-items"))
        cells = [
            {"choice": number, **choice.cell, "mark": choice.mark}
            for number, choice in enumerate(self.choices, 1)
            if choice.cell
        ]
        return {
            "paragraph": self.paragraph,
            "path": self.path,
            "ending": self.ending,
            "choices": [choice.text for choice in self.choices],
            "codewords": self.codewords,
            "flags": self.flags,
            "items": [name for name, count in self.items.items() for _ in range(count)],
            "stats": self.stats,
            "counters": self.counters,
            **({"kinds": self.kinds} if self.kinds else {}),
            **({"cells": cells} if cells else {}),
            **({"board": self.board()} if "board" in self.bundle else {}),
            **({"number_wanted": list(self.number_wanted)} if self.number_wanted else {}),
        }

    @property
    def _has_start_values(self) -> bool:
        return bool(self.machine.state.starts) or not self._story.stored

    def _value(self, variable: Variable) -> Any:
        if "formula" in variable and self._has_start_values:
            return self.machine.value(["get", variable["id"]])
        return self.machine.state.values.get(variable["id"], 0)
