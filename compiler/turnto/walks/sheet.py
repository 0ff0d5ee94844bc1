"""`expect sheet`: what the rules' own parts of the sheet show."""

import re
from collections.abc import Iterator

from turnto.bundle.format import plain_text
from turnto.names import fold
from turnto.runtime.processor import Event
from turnto.syntax.walk import Step
from turnto.walks.failure import Failed, listing
from turnto.walks.matching import best_matches, has_words, loosely

Parts = list[tuple[str, list[Event]]]


def lines_of(events: list[Event]) -> Iterator[str]:
    """Each block of text, and each row."""
    for event in events:
        if event["type"] == "text":
            yield plain_text(event["text"])
        elif event["type"] == "row":
            yield ", ".join(map(plain_text, event["cells"]))


def expect_line(parts: Parts, step: Step) -> None:
    lines = [line for _, events in parts for line in lines_of(events)]
    found = [line for line in lines if has_words(line, step.words)]
    if found and step.negated:
        raise Failed("on-sheet", line=found[0])
    if not found and not step.negated:
        raise Failed("not-on-sheet", words=step.words, lines=listing(lines))


def expect_entry(parts: Parts, step: Step) -> None:
    row, column, wanted = step.entry
    rows = list(_rows(parts))
    names = best_matches((cells[0] for _, cells in rows), row)
    if not names:
        raise Failed("no-row", row=row, rows=listing(cells[0] for _, cells in rows))
    entries = [
        (cells[0], head, value)
        for heads, cells in rows
        if cells[0] in names
        for head, value in zip(heads, cells, strict=False)
    ]
    columns = best_matches((head for _, head, _ in entries), column)
    found = [entry for entry in entries if entry[1] in columns]
    if not found:
        known = dict.fromkeys(head for _, head, _ in entries)
        raise Failed("no-column", row=row, column=column, columns=listing(known))
    shown = listing(f"{name}, {head} = {value}" for name, head, value in found)
    if len(found) > 1:
        raise Failed("several-entries", entries=shown)
    if _is_value(found[0][2], wanted) == step.negated:
        raise Failed("on-sheet", line=shown)


def _rows(parts: Parts) -> Iterator[tuple[list[str], list[str]]]:
    """The cells of each row, with those of the header above it in its table."""
    for _, events in parts:
        heads: list[str] = []
        for event in events:
            cells = [plain_text(cell) for cell in event.get("cells", ())]
            if event["type"] != "row" or event["head"]:
                heads = cells
            elif cells:
                yield heads, cells


def _is_value(shown: str, wanted: str) -> bool:
    """Signs count in a number, and “6/8” is also 6."""
    if not re.search("[0-9]", wanted) and loosely(shown) == loosely(wanted):
        return True
    shown, wanted = (
        re.sub("[‐‑–—−]", "-", re.sub(r'[\s"«»“”]', "", fold(each))) for each in (shown, wanted)
    )
    return wanted in (shown, shown.partition("/")[0])
