"""Word's automatic numbering, which a document describes but does not spell out."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from turnto.importing.office.numerals import BULLET, in_word
from turnto.importing.office.trees import NOTHING, child, whole
from turnto.importing.office.word_styles import Settings, Style, Styles, is_on, settings_of

_LEVELS = range(9)
_LONGEST_PATTERN = 255


class _Level(NamedTuple):
    start: int
    form: str
    pattern: str
    restarts_after: int
    """How many of the levels above it make it start again."""
    is_legal: bool
    style: str
    run: Settings


class _List(NamedTuple):
    levels: dict[int, _Level]
    counts: dict[int, int]
    """Shared by all the lists of one definition, which therefore continue each other."""
    restarts: dict[int, int]
    """Each is used up by the list's first paragraph at that level."""


class Lists:
    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._definitions = {
            each.get("abstractNumId", ""): each for each in root.findall("abstractNum")
        }
        self._elements = {each.get("numId", ""): each for each in root.findall("num")}
        self._counts: dict[Element, dict[int, int]] = {}
        self._lists: dict[str, _List] = {}

    def next_label(self, style: Style, settings: Settings) -> tuple[str, Settings]:
        """Counts the paragraph. Gives its number, if it has one, and how that looks."""
        key = settings.get("numId", "0")
        if key == "0" or key not in self._elements:
            return "", {}
        if key not in self._lists:
            self._lists[key] = self._list(self._elements[key])
        levels, counts, restarts = self._lists[key]
        linked = (at for name in style.lineage for at in levels if levels[at].style == name)
        depth = whole(settings.get("ilvl"), next(linked, 0))
        if depth not in levels:
            return "", {}
        level = levels[depth]
        for at, other in levels.items():
            if at < depth and at not in counts:
                counts[at] = restarts.pop(at, other.start)
            elif at > depth and depth < other.restarts_after:
                counts.pop(at, None)
        counts[depth] = restarts.pop(depth, counts.get(depth, level.start - 1) + 1)
        if level.form == "bullet":
            return BULLET, {}

        def shown(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            if at > depth or at not in levels or levels[at].form == "bullet":
                return ""
            return in_word(counts[at], "decimal" if level.is_legal else levels[at].form)

        return re.sub("%([1-9])", shown, level.pattern).strip(), level.run

    def _list(self, element: Element) -> _List:
        definition = self._definition(element)
        if link := child(definition, "numStyleLink").get("val"):
            key = self._styles.named(link).paragraph.get("numId", "")
            definition = self._definition(self._elements.get(key, element))
        levels = {whole(each.get("ilvl"), 0): _level(each) for each in definition.findall("lvl")}
        restarts = {}
        for override in element.findall("lvlOverride"):
            at = whole(override.get("ilvl"), 0)
            if (own := child(override, "lvl")) is not NOTHING:
                levels[at] = _level(own)
            if at in levels and (start := child(override, "startOverride").get("val")):
                restarts[at] = whole(start, 1)
                levels[at] = levels[at]._replace(start=restarts[at])
        levels = {at: levels[at] for at in _LEVELS if at in levels}
        return _List(levels, self._counts.setdefault(definition, {}), restarts)

    def _definition(self, element: Element) -> Element:
        return self._definitions.get(child(element, "abstractNumId").get("val", ""), NOTHING)


def _level(element: Element) -> _Level:
    values = {each.tag: each.get("val", "1") for each in element}
    # A newer format, such as 001, is wrapped together with its fallback.
    form = next(element.iter("numFmt"), NOTHING)
    return _Level(
        start=whole(values.get("start"), 0),
        form=form.get("format") or form.get("val", "decimal"),
        pattern=child(element, "lvlText").get("val", "")[:_LONGEST_PATTERN],
        restarts_after=whole(values.get("lvlRestart"), len(_LEVELS)),
        is_legal=is_on(values, "isLgl"),
        style=values.get("pStyle", ""),
        run=settings_of(child(element, "rPr")),
    )
