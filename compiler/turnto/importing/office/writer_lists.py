"""Writer's automatic numbering, of lists and of headings."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from turnto.importing.office.numerals import BULLET, in_writer
from turnto.importing.office.trees import NOTHING, whole

_DEEPEST = 10
_LONGEST_PATTERN = 255

Levels = dict[int, Element]


@dataclass
class Count:
    """How far a list has come, together with the lists that continue it."""

    reached: dict[int, int] = field(default_factory=dict)

    def next_label(self, levels: Levels, depth: int, start: str | None) -> str:
        depth = min(max(depth, 1), _DEEPEST)
        level = levels.get(depth, NOTHING)
        following = self.reached.get(depth, _start(level) - 1) + 1
        self.reached = {
            at: self.reached.get(at, _start(levels.get(at, NOTHING))) for at in range(1, depth)
        }
        self.reached[depth] = whole(start, following)
        if level.tag in ("text-list-level-style-bullet", "text-list-level-style-image"):
            return BULLET

        def shown(found: re.Match[str]) -> str:
            at = int(found[1])
            own = levels.get(at, NOTHING)
            repeats = own.get("style-num-letter-sync") == "true"
            form = own.get("style-num-format", "") if at in self.reached else ""
            return in_writer(self.reached.get(at, 0), form, repeats)

        return re.sub("%([0-9]{1,2})%", shown, _pattern(levels, depth)[:_LONGEST_PATTERN]).strip()


def _start(level: Element) -> int:
    return whole(level.get("text-start-value"), 1)


def _pattern(levels: Levels, depth: int) -> str:
    level = levels.get(depth, NOTHING)
    if pattern := level.get("loext-num-list-format"):
        return pattern
    first = max(depth - whole(level.get("text-display-levels"), 1) + 1, 1)
    shown = (
        at for at in range(first, depth + 1) if levels.get(at, NOTHING).get("style-num-format")
    )
    numbers = ".".join(f"%{at}%" for at in shown)
    return level.get("style-num-prefix", "") + numbers + level.get("style-num-suffix", "")


class Lists:
    def __init__(self, styles: list[Element]) -> None:
        self._levels: dict[str, Levels] = {}
        self.outline_name = "Outline"
        for each in styles:
            if each.tag in ("text-list-style", "text-outline-style"):
                name = each.get("style-name", self.outline_name)
                self._levels[name] = {whole(level.get("text-level"), 1): level for level in each}
                if each.tag == "text-outline-style":
                    self.outline_name = name
        self.outline = Count()
        self._by_id: dict[str, Count] = {}
        self._by_style: dict[str, Count] = {}

    def levels(self, style: str) -> Levels:
        return self._levels.get(style, {})

    def count_of(self, element: Element, style: str) -> Count:
        """For a list that is not within another, or for a numbered paragraph."""
        earlier = element.get("text-continue-list") or element.get("text-list-id")
        if earlier:
            count = self._by_id.setdefault(earlier, Count())
        elif style == self.outline_name:
            count = self.outline
        elif element.get("text-continue-numbering") == "true":
            count = self._by_style.get(style, Count())
        else:
            count = Count()
        self._by_style[style] = self._by_id[element.get("xml-id", "")] = count
        return count
