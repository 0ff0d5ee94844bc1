"""Whoever adds to one of the player's unions is shown by tsc every place that must handle it."""

import re
import shutil
import subprocess

import pytest

from books import ROOT

pytestmark = pytest.mark.toolchain

_DECLARATION = re.compile(
    r"(?:export )?(?:function|const|type) (\w+)|  (?:private |protected )?(\w+)\(.*\{$"
)


class Copy:
    def __init__(self, folder):
        self.folder = shutil.copytree(ROOT / "web" / "player", folder / "player")

    def insert(self, file, after, text):
        source = (self.folder / file).read_text(encoding="utf-8")
        assert source.count(after) == 1
        (self.folder / file).write_text(source.replace(after, after + text), encoding="utf-8")

    def places_named(self):
        """Each error, as its file and the function or table that it stands in."""
        tsc = [ROOT / "node_modules" / ".bin" / "tsc", "--pretty", "false"]
        output = subprocess.run(tsc, cwd=self.folder, capture_output=True, encoding="utf-8").stdout
        places = set()
        for file, line in re.findall(r"^(\S+)\((\d+),\d+\): error", output, re.MULTILINE):
            above = (self.folder / file).read_text(encoding="utf-8").split("\n")[: int(line)]
            found = next(filter(None, map(_DECLARATION.match, reversed(above))))
            places.add(f"{file} {found[1] or found[2]}")
        return places


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


def test_a_new_operation_expression_event_or_offer_must_be_handled(copy):
    """All at once, since each run of tsc takes seconds."""
    copy.insert("runtime/format.ts", "  | ChoiceOperation\n", '  | { op: "scratch" }\n')
    copy.insert("runtime/format.ts", "export type Expression =\n", '  | ["scratch", string]\n')
    copy.insert("runtime/format.ts", "export type FunctionName =\n", '  | "scratched"\n')
    copy.insert("runtime/format.ts", "export type GameEvent =\n", '  | { type: "scratch" }\n')
    copy.insert("runtime/offers.ts", "export type Offer =\n", '  | { kind: "scratch" }\n')
    assert copy.places_named() == {
        "runtime/traits.ts TRAITS",
        "runtime/operations.ts OPERATIONS",
        "runtime/expressions.ts evaluate",
        "runtime/expressions.ts FUNCTIONS",
        "runtime/work.ts workOf",
        "page/event-renderer.ts render",
        "page/event-renderer.ts inWords",
        "runtime/saves.ts waitsFor",
        "runtime/view.ts isStuck",
        "page/prompt.ts situation",
    }


def test_an_operations_traits_lead_to_the_other_places(copy):
    copy.insert("runtime/format.ts", "export type PageOperation =\n", '  | { op: "scratch" }\n')
    copy.insert("runtime/operations.ts", "OPERATIONS: Table = {\n", "  scratch: show,\n")
    traits = '  scratch: ["shows", "jumps", "repeatable", "option", "keyed"],\n'
    copy.insert("runtime/traits.ts", "TRAITS = {\n", traits)
    assert copy.places_named() == {
        "runtime/processor.ts eventOf",  # What it shows.
        "runtime/places.ts jumps",  # Where it jumps.
        "runtime/rewind.ts expressionsOf",  # What it works out, when it is repeated.
        "runtime/operations.ts offer",  # How it is offered.
        "runtime/renames.ts keysOf",  # It has no key,
        "runtime/restorer.ts positions",  # to be saved or found again by.
    }
