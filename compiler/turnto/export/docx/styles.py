"""The named styles, which hold all of the file's formatting. Lengths are in twips."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from turnto.export.docx.markup import Element, element, style_id

INDENT = 284
"""Of a list, and of each ruled passage within another."""

LOCALES = {"en": "en-GB", "ru": "ru-RU"}
_BULLETS = 1
_WORDS_OWN = {
    *("Normal", "Title", "Subtitle", "heading 1", "heading 2", "caption", "footer"),
    *("Body Text", "Body Text First Indent", "List Bullet"),
    *("Emphasis", "Strong", "Intense Emphasis", "Hyperlink", "Normal Table", "Table Grid"),
}


@dataclass(frozen=True)
class _Style:
    """What is None or False comes from the base."""

    base: str | None = "Normal"
    size: float | None = None
    bold: bool = False
    italic: bool = False
    small_capitals: bool = False
    font: str | None = None
    rules: tuple[tuple[str, str, int], ...] = ()
    """The side, the kind of line, and its width in eighths of a point."""
    align: str | None = None
    space: tuple[int, int] | None = None
    """Before and after."""
    first_line: int | None = None
    keeps_with_next: bool = False
    starts_page: bool = False
    outline: int | None = None
    is_bulleted: bool = False
    depth: int = 0
    """How many ruled passages it is in."""


_HEADING = _Style(align="center", keeps_with_next=True)
_PARAGRAPHS = {
    "Normal": _Style(None),
    "Cover": _Style(align="center"),
    "Title": _Style(size=26, align="center", space=(2200, 360)),
    "Subtitle": _Style(size=13, align="center", space=(0, 80)),
    "Author": _Style("Subtitle", italic=True, space=(480, 1600)),
    "Imprint": _Style(size=8.5, align="center"),
    "heading 1": replace(_HEADING, size=17, space=(480, 280), starts_page=True, outline=0),
    "heading 2": replace(_HEADING, size=13, bold=True, space=(280, 0), outline=1),
    "Subheading": _Style(bold=True, space=(200, 40), keeps_with_next=True, outline=1),
    "Paragraph Title": replace(_HEADING, italic=True),
    "Paragraph Boxes": _HEADING,
    "Body Text": _Style(align="both", space=(80, 0)),
    "Body Text First Indent": _Style("Body Text", space=(0, 0), first_line=INDENT),
    "Instruction": _Style(space=(80, 0)),
    "Condition": _Style("Instruction"),
    "Lead-in": _Style("Instruction", keeps_with_next=True),
    "List Bullet": _Style(space=(60, 0), is_bulleted=True),
    "Choice Lead-in": _Style("List Bullet", keeps_with_next=True, is_bulleted=True),
    "Ending": _Style(italic=True, align="center", space=(140, 0)),
    "Scene Break": replace(_HEADING, space=(120, 40)),
    "Picture": _Style(align="center", space=(160, 80)),
    "Captioned Picture": _Style("Picture", keeps_with_next=True),
    "Full-page Picture": _Style("Picture", starts_page=True),
    "caption": _Style(size=9.5, italic=True, align="center", space=(0, 160)),
    "Score": _Style("Instruction"),
    "Table Text": _Style(size=10, space=(30, 30)),
    "Table Label": _Style("Table Text", keeps_with_next=True),
    "Table Number": _Style("Table Text", align="center"),
    "Table Heading": _Style("Table Number", size=8.5, keeps_with_next=True),
    "Table Side Heading": _Style("Table Heading", align="left"),
    "Table Gap": _Style(size=6, keeps_with_next=True),
    "Map Square": replace(_HEADING, size=7),
    "Small Print": _Style(size=8.5, space=(0, 30)),
    "Sheet Note": _Style("Small Print", keeps_with_next=True),
    "footer": _Style(size=8.5, italic=True, align="center"),
}


class _Theme(NamedTuple):
    """Its font is the nearest that comes with Word, so that the file can be edited anywhere."""

    font: str
    size: float
    changes: dict[str, dict[str, Any]]


_LEFT, _SMALL_CAPITALS = {"align": "left"}, {"small_capitals": True, "italic": False}
_STRONG = {"align": "left", "bold": True, "italic": False}
_DOUBLE_RULES = (("top", "double", 6), ("bottom", "double", 6))
_THEMES = {
    "classic": _Theme("Times New Roman", 11, {}),
    "modern": _Theme(
        "Arial",
        10,
        {
            "Title": _STRONG | {"size": 30, "rules": (("top", "single", 48),)},
            "heading 1": _STRONG | {"rules": (("top", "single", 24),)},
            "heading 2": _STRONG | {"size": 12, "rules": (("top", "single", 6),)},
            "Body Text First Indent": {"space": (80, 0), "first_line": None},
            **dict.fromkeys(("Paragraph Title", "Ending"), _STRONG),
            **dict.fromkeys(("Subtitle", "Body Text", "Paragraph Boxes", "Scene Break"), _LEFT),
        },
    ),
    "antique": _Theme(
        "Garamond",
        12,
        {
            "Title": _SMALL_CAPITALS | {"rules": _DOUBLE_RULES},
            "heading 1": _SMALL_CAPITALS | {"rules": _DOUBLE_RULES[1:]},
            "heading 2": {"size": 14, "space": (280, 60), "rules": (("bottom", "single", 2),)},
            **dict.fromkeys(("Subheading", "Paragraph Title", "Ending"), _SMALL_CAPITALS),
        },
    ),
}
_CHARACTERS = {
    "Emphasis": _Style(None, italic=True),
    "Strong": _Style(None, bold=True),
    "Intense Emphasis": _Style(None, bold=True, italic=True),
    "Hyperlink": _Style(None, bold=True),
    "Tick Box": _Style(None, font="Segoe UI Symbol"),
}
_ALL_LINES = ("top", "left", "bottom", "right", "insideH", "insideV")
_TABLES = {
    # The lines that each draws, and its cells' margins at the sides and below.
    "Normal Table": ((), 108, 0),
    "Table Grid": (_ALL_LINES, 70, 0),
    "Dice Table": (("top", "bottom", "insideH"), 70, 70),
    "Rules Table": (("top", "bottom"), 50, 0),
    "Ruled Lines": (("bottom", "insideH"), 70, 0),
    "Word List": ((), 50, 0),
    "Map": (_ALL_LINES, 0, 0),
}


class Styles:
    """Those for ruled passages are added as they are used, since passages nest to any depth."""

    def __init__(self, theme: str) -> None:
        self._theme = _THEMES[theme]
        self._paragraphs = {
            name: replace(style, **self._theme.changes.get(name, {}))
            for name, style in _PARAGRAPHS.items()
        }

    def at_depth(self, name: str, depth: int) -> str:
        if not depth:
            return name
        base = self._paragraphs[name]
        nested = f"{name} in Passage {depth}"
        self._paragraphs[nested] = _Style(
            name, first_line=base.first_line, is_bulleted=base.is_bulleted, depth=depth
        )
        return nested

    def elements(self, language: str) -> Iterable[Element]:
        letters = _letters(_Style(size=self._theme.size, font=self._theme.font))
        letters.append(element("lang", val=LOCALES[language]))
        lines = element("pPr", element("widowControl"))
        yield element("docDefaults", element("rPrDefault", letters), element("pPrDefault", lines))
        for name, style in self._paragraphs.items():
            after = [element("next", val=style_id("Body Text"))] * (style.outline is not None)
            shown = [element("qFormat")] * (not style.depth)
            looks = (_lines(style), _letters(style))
            yield _style("paragraph", name, style.base, *after, *shown, *looks)
        for name, style in _CHARACTERS.items():
            yield _style("character", name, None, element("qFormat"), _letters(style))
        for name, (sides, margin, below) in _TABLES.items():
            base = None if name == "Normal Table" else "Normal Table"
            yield _style("table", name, base, _table(sides, margin, below))


def numbering() -> list[Element]:
    level = element(
        "lvl",
        element("start", val=1),
        element("numFmt", val="bullet"),
        element("pStyle", val=style_id("List Bullet")),
        element("lvlText", val="•"),
        element("lvlJc", val="left"),
        element("pPr", element("ind", left=INDENT, hanging=INDENT)),
        ilvl=0,
    )
    return [
        element("abstractNum", level, abstractNumId=0),
        element("num", element("abstractNumId", val=0), numId=_BULLETS),
    ]


def _style(kind: str, name: str, base: str | None, *rest: Element) -> Element:
    marks = {"default": 1} if name in ("Normal", "Normal Table") else {}
    marks |= {} if name in _WORDS_OWN else {"customStyle": 1}
    based = [element("basedOn", val=style_id(base))] if base else []
    named = element("name", val=name)
    return element("style", named, *based, *rest, type=kind, styleId=style_id(name), **marks)


def _lines(style: _Style) -> Element:
    """In the schema's order, on which Word insists."""
    made = element("pPr")
    if style.keeps_with_next:
        made.append(element("keepNext"))
    if style.starts_page:
        made.append(element("pageBreakBefore"))
    if style.is_bulleted:
        made.append(element("numPr", element("numId", val=_BULLETS)))
    if rules := (("left", "single", 4),) if style.depth else style.rules:
        lines = (
            element(side, val=kind, sz=width, space=8 if style.depth else 4, color="auto")
            for side, kind, width in rules
        )
        made.append(element("pBdr", *lines))
    if style.space:
        made.append(element("spacing", before=style.space[0], after=style.space[1]))
    left = style.depth * INDENT
    if style.is_bulleted:
        made.append(element("ind", left=left + INDENT, hanging=INDENT))
    elif left or style.first_line:
        made.append(element("ind", left=left, firstLine=style.first_line or 0))
    if style.align:
        made.append(element("jc", val=style.align))
    if style.outline is not None:
        made.append(element("outlineLvl", val=style.outline))
    return made


def _letters(style: _Style) -> Element:
    made = element("rPr")
    if font := style.font:
        made.append(element("rFonts", ascii=font, hAnsi=font, eastAsia=font, cs=font))
    if style.bold:
        made.append(element("b"))
    if style.italic:
        made.append(element("i"))
    if style.small_capitals:
        made.append(element("smallCaps"))
    if style.size:
        made.append(element("sz", val=round(style.size * 2)))
    return made


def _table(sides: Iterable[str], margin: int, below: int) -> Element:
    lines = (element(side, val="single", sz=4, space=0, color="777777") for side in sides)
    margins = {"top": 0, "left": margin, "bottom": below, "right": margin}
    return element(
        "tblPr",
        element("tblBorders", *lines),
        element("tblCellMar", *(element(side, w=w, type="dxa") for side, w in margins.items())),
    )
