"""A Twine story as either kind of file gives it."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from turnto.importing.output import Origin


@dataclass(eq=False)
class Passage:
    name: str
    tags: list[str]
    text: str
    heading: Origin
    first_line: int
    """The line of the file on which its text begins."""

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(each.end() for each in re.finditer("\n", self.text))]

    def origin(self, start: int, end: int) -> Origin:
        index = bisect_right(self._starts, start) - 1
        line, column = self.lines[index], start - self._starts[index]
        length = min(end - start, len(line) - column)
        return Origin(self.first_line + index, line, column + 1, length, self.heading.file)


@dataclass
class Story:
    passages: list[Passage] = field(default_factory=list)
    title: str = ""
    format: str = ""
    start: str = ""
    others: list[str] = field(default_factory=list)
    """The names of the stories that share its archive."""
    has_damaged_data: bool = False

    def trim_names(self) -> None:
        """A space at the end of a name cannot be seen, and counts only if it tells two apart."""
        spellings = Counter(name.strip() for name in {each.name for each in self.passages})
        for passage in self.passages:
            if spellings[passage.name.strip()] == 1:
                passage.name = passage.name.strip() or passage.name
        if spellings[self.start.strip()] == 1:
            self.start = self.start.strip()
