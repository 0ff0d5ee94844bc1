"""What the names and keys in a save have become in the present edition of the book."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from turnto.bundle.format import Paragraph
from turnto.runtime.places import digest
from turnto.runtime.state import Story
from turnto.runtime.values import NAME, PARAGRAPH, Value, tagged

_MARKS = ("words", "boxes")


def keys_of(paragraph: Paragraph, op: str) -> list[str]:
    return [each["key"] for each in paragraph["code"] if "key" in each and each["op"] == op]


def paired(old: list[str], new: list[str]) -> dict[str, str]:
    """A key stands for itself. Reworded ones are paired in order, if as many came as went."""
    # Those with the same words are numbered, so rewording one of them moves the others' keys.
    before, after = (Counter(map(_unnumbered, keys)) for keys in (old, new))
    gone, fresh = (
        [key for key in keys if before[_unnumbered(key)] != after[_unnumbered(key)]]
        for keys in (old, new)
    )
    reworded = zip(gone, fresh, strict=True) if len(gone) == len(fresh) else ()
    return {key: key for key in old if key in new} | dict(reworded)


def _unnumbered(key: str) -> str:
    return key.partition(" #")[0]


def in_doubt(used: list[str], old: list[str], new: list[str]) -> bool:
    """Whether what the reader has used up might now be had again under another key."""
    pairs = paired(old, new)
    if set(new) <= set(old) or set(old) <= set(new):
        return False
    found = {pairs.get(key) for key in used}
    if len(old) != len(new):
        return None in found
    # Two edits can leave one of them with the key that the other had.
    return found != {after for before, after in zip(old, new, strict=True) if before in used}


def mentioned(value: Value, tag: str) -> Iterator[str]:
    """The ids of the names, or of the paragraphs, within a value."""
    if (found := tagged(value, tag)) is not None:
        yield found
    elif isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            if isinstance(part, list | dict):
                yield from mentioned(part, tag)


def _words(paragraph: Paragraph) -> list[str]:
    """Its prose and choices, less the printed numbers and the names that they lead to."""
    prose = [
        run
        for operation in paragraph["code"]
        if operation["op"] == "text" and operation.get("style", "prose") == "prose"
        for run in operation["text"]
        if isinstance(run, str)
    ]
    return prose + [key for key in keys_of(paragraph, "choice") if key.startswith("* ")]


class Marks:
    """What tells each paragraph from all the others, whatever it is called."""

    def __init__(self, story: Story) -> None:
        bearers: dict[tuple[str, int], list[str]] = defaultdict(list)
        for name, paragraph in story.paragraphs.items():
            for mark, lines in ("words", _words(paragraph)), ("boxes", paragraph.get("boxes")):
                if lines:
                    bearers[mark, digest(lines)].append(name)
        self.bearer = {mark: names[0] for mark, names in bearers.items() if len(names) == 1}
        self.of: dict[str, dict[str, int]] = defaultdict(dict)
        for (mark, value), name in self.bearer.items():
            self.of[name][mark] = value


class Renames:
    """Each method gives None for what the book no longer has."""

    def __init__(self, story: Story, marks: Marks, save: dict[str, Any]) -> None:
        self._story = story
        self._marks = marks
        self._paragraphs: dict[str, Any] = save.get("paragraphs", {})
        labels = save.get("labels", {})
        gone = {name: label for name, label in labels.items() if name not in story.variables}
        fresh = [each for each in story.stored if each["id"] not in save["values"]]
        self._variables: dict[str, str] = {}
        for name, label in gone.items():
            candidates = [each["id"] for each in fresh if each["label"] == label]
            if len(candidates) == 1 == list(gone.values()).count(label):
                self._variables[name] = candidates[0]

    def variable(self, name: str) -> str | None:
        return name if name in self._story.variables else self._variables.get(name)

    def paragraph(self, name: str) -> str | None:
        saved = self._paragraphs.get(name, {})
        by_words, by_boxes = (self._marks.bearer.get((mark, saved.get(mark))) for mark in _MARKS)
        if name not in self._story.paragraphs:
            return by_words or by_boxes
        # The old name may have passed to another paragraph.
        return name if by_boxes == name else by_words or name

    def value(self, value: Value) -> Value:
        """With the new ids of the names and paragraphs within it."""
        if isinstance(value, list):
            return [self.value(part) for part in value]
        if not isinstance(value, dict):
            return value
        for tag, rename in (NAME, self.variable), (PARAGRAPH, self.paragraph):
            if (name := tagged(value, tag)) is not None:
                return {**value, tag: rename(name) or name}
        return self.table(value)

    def table(self, values: dict[str, Value]) -> dict[str, Value]:
        return {key: self.value(value) for key, value in values.items()}
