"""Writer's styles, with what each inherits."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from turnto.importing.office.paragraphs import TextStyle
from turnto.importing.office.trees import whole

_DEEPEST = 50
_BOLD = 600


class Style(NamedTuple):
    name: str
    """As the author sees it. Direct formatting has the name of the style beneath it."""
    settings: dict[str, str]

    def over(self, look: TextStyle) -> TextStyle:
        """How text in this style looks, within text that looks like `look`."""
        settings = self.settings
        if slant := settings.get("fo-font-style"):
            look = look._replace(em=slant != "normal")
        if weight := settings.get("fo-font-weight"):
            look = look._replace(strong=weight == "bold" or whole(weight, 0) >= _BOLD)
        if display := settings.get("text-display"):
            look = look._replace(hidden=display == "none")
        if position := settings.get("style-text-position"):
            height = whole(position.partition("%")[0], 0)
            is_raised = position.startswith("super") or height > 0
            is_lowered = position.startswith(("sub", "-"))
            look = look._replace(shift="raised" if is_raised else "lowered" if is_lowered else "")
        if line := settings.get("style-text-line-through-style"):
            look = look._replace(struck=line != "none")
        if font := settings.get("style-font-name"):
            look = look._replace(font=font.rstrip("0123456789"))
        return look


class Styles:
    def __init__(self, common: list[Element], automatic: list[Element]) -> None:
        self._automatic = set(automatic)
        self._elements = {
            (each.get("style-family"), each.get("style-name")): each
            for each in common + automatic
            if each.tag in ("style-style", "style-default-style")
        }
        self._known: dict[tuple[str, str], Style] = {}

    def named(self, family: str, name: str) -> Style:
        if (family, name) not in self._known:
            self._known[family, name] = self._inherited(family, name)
        return self._known[family, name]

    def _inherited(self, family: str, name: str) -> Style:
        lineage: list[Element] = []
        shown = ""
        while len(lineage) < _DEEPEST and (own := self._elements.get((family, name))) is not None:
            lineage.append(own)
            if not shown and own not in self._automatic:
                shown = own.get("style-display-name", name)
            name = own.get("style-parent-style-name", "")
        if (usual := self._elements.get((family, None))) is not None:
            lineage.append(usual)
        settings: dict[str, str] = {}
        for element in reversed(lineage):
            for each in (element, *element):
                settings |= each.attrib
        return Style((shown or name).replace("_20_", " "), settings)
