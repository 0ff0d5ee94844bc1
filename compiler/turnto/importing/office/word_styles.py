"""Word's styles, with what each inherits."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from turnto.importing.manuscript import Shift
from turnto.importing.office import names
from turnto.importing.office.paragraphs import TextStyle
from turnto.importing.office.trees import NOTHING, child, whole

Settings = dict[str, str]

_OFF = ("0", "false", "off")
_DEEPEST = 50
_BODY_TEXT = 9
_KEPT = {
    *("b", "i", "strike", "dstrike", "vanish", "vertAlign"),
    *("rStyle", "jc", "outlineLvl", "numId", "ilvl"),
}
_SHIFTS: dict[str, Shift] = {"superscript": "raised", "subscript": "lowered"}


class Style(NamedTuple):
    name: str
    lineage: tuple[str, ...]
    """Its own id, and then its ancestors'."""
    paragraph: Settings
    run: Settings


def settings_of(properties: Element) -> Settings:
    settings = {}
    for each in properties:
        if each.tag in _KEPT:
            settings[each.tag] = each.get("val", "1")
        elif each.tag == "numPr":
            settings |= settings_of(each)
        elif each.tag == "rFonts" and (font := each.get("ascii") or each.get("hAnsi")):
            settings["font"] = font
    return settings


def is_on(settings: Settings, name: str) -> bool:
    return settings.get(name, "0") not in _OFF


def heading_of(settings: Settings) -> int:
    level = whole(settings.get("outlineLvl"), _BODY_TEXT)
    return level + 1 if 0 <= level < _BODY_TEXT else 0


class Styles:
    def __init__(self, root: Element) -> None:
        self._elements = {each.get("styleId", ""): each for each in root.findall("style")}
        self._known: dict[str, Style] = {}
        self._looks: dict[tuple[object, ...], TextStyle] = {}
        self._run = settings_of(child(root, "docDefaults", "rPrDefault", "rPr"))
        self._paragraph = settings_of(child(root, "docDefaults", "pPrDefault", "pPr"))
        self._usual = ""
        for key, each in self._elements.items():
            if each.get("type") == "paragraph" and is_on(each.attrib, "default"):
                self._usual = key

    def of_paragraph(self, properties: Element) -> tuple[Style, Settings]:
        style = self.named(child(properties, "pStyle").get("val", self._usual))
        return style, self._paragraph | style.paragraph | settings_of(properties)

    def look(self, paragraph: Style, direct: Settings) -> TextStyle:
        key = (paragraph.lineage, *direct.items())
        if key not in self._looks:
            self._looks[key] = self._combined(paragraph, direct)
        return self._looks[key]

    def _combined(self, paragraph: Style, direct: Settings) -> TextStyle:
        character = self.named(direct.get("rStyle", "")).run

        def toggled(name: str) -> bool:
            """An italic character style within an italic paragraph style is upright."""
            if name in direct:
                return is_on(direct, name)
            if name not in paragraph.run and name not in character:
                return is_on(self._run, name)
            return is_on(paragraph.run, name) != is_on(character, name)

        rest = paragraph.run | character | direct
        return TextStyle(
            em=toggled("i"),
            strong=toggled("b"),
            hidden=toggled("vanish"),
            shift=_SHIFTS.get(rest.get("vertAlign", ""), ""),
            font=rest.get("font", ""),
            struck=toggled("strike") or is_on(rest, "dstrike"),
        )

    def named(self, key: str) -> Style:
        if key not in self._known:
            self._known[key] = self._inherited(key)
        return self._known[key]

    def _inherited(self, key: str) -> Style:
        lineage: list[str] = []
        while key and key not in lineage and len(lineage) < _DEEPEST:
            lineage.append(key)
            key = child(self._elements.get(key, NOTHING), "basedOn").get("val", "")
        name, paragraph, run = "", Settings(), Settings()
        for key in reversed(lineage):
            element = self._elements.get(key, NOTHING)
            name = child(element, "name").get("val", key)
            paragraph |= settings_of(child(element, "pPr"))
            run |= settings_of(child(element, "rPr"))
            if level := names.heading_level(name):
                paragraph["outlineLvl"] = str(level - 1)
        return Style(name, tuple(lineage), paragraph, run)
