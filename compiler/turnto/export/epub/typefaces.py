"""A theme's typeface, cut down to the letters that an e-book uses."""

import io
from typing import NamedTuple

from turnto.export.pdf.fonts import Fonts, font_licence
from turnto.model.design import Design

_FAMILIES = {"modern": "Source Sans", "antique": "EB Garamond"}
"""The default theme leaves the typeface to the reader."""
_RENAMED = {"Source Sans": "Book Sans"}
"""Its licence reserves the name "Source" for the unchanged font."""
_NOTICES = [0, 5, 7, 8, 9, 11, 12, 13, 14]
"""The records of a font's `name` table that give its copyright, version, makers and licence."""
_FEATURES = ["ccmp", "kern", "liga", "lnum", "locl", "mark", "smcp"]


class Typeface(NamedTuple):
    family: str
    weight: int
    style: str
    source: str

    @property
    def file(self) -> str:
        return f"fonts/{self.style}-{self.weight}.ttf"


def typefaces(design: Design) -> list[Typeface]:
    return [
        Typeface(
            _RENAMED.get(face.family, face.family),
            weight,
            "italic" if face.is_italic else "normal",
            face.name,
        )
        for face in Fonts(design).faces
        if face.family == _FAMILIES.get(design.theme)
        for weight in ((400,) if face.is_italic else (400, 700))
    ]


def licence_file(design: Design) -> bytes:
    """A reader can take the font files out of an e-book, so their licence must go with them."""
    return font_licence(_FAMILIES[design.theme])


def font_file(typeface: Typeface, design: Design, letters: set[str]) -> bytes:
    """Of one weight, since few e-readers know variable fonts."""
    from fontTools import subset
    from fontTools.ttLib import TTFont
    from fontTools.varLib.instancer import instantiateVariableFont

    font = TTFont(io.BytesIO(Fonts(design).read(typeface.source)), recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=_FEATURES, name_IDs=_NOTICES))
    cutter.populate(text="".join(letters) + "\N{HYPHEN}-")
    cutter.subset(font)
    instantiateVariableFont(font, {"wght": typeface.weight}, inplace=True)
    style = (
        "Italic" if typeface.style == "italic" else {400: "Regular", 700: "Bold"}[typeface.weight]
    )
    compact = f"{typeface.family.replace(' ', '')}-{style}"
    names = {1: typeface.family, 2: style, 3: compact, 4: f"{typeface.family} {style}", 6: compact}
    for record, name in names.items():
        font["name"].setName(name, record, platformID=3, platEncID=1, langID=0x409)
    saved = io.BytesIO()
    font.save(saved)
    return saved.getvalue()
