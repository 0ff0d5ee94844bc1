"""A theme's typeface, cut down to the letters that an e-book uses."""

import io
from typing import NamedTuple

from turnto.export.pdf.fonts import Fonts
from turnto.model.design import Design

_FAMILIES = {"modern": "Source Sans", "antique": "EB Garamond"}
"""The default theme leaves the typeface to the reader."""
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
        Typeface(face.family, weight, "italic" if face.is_italic else "normal", face.name)
        for face in Fonts(design).faces
        if face.family == _FAMILIES.get(design.theme)
        for weight in ((400,) if face.is_italic else (400, 700))
    ]


def font_file(typeface: Typeface, design: Design, letters: set[str]) -> bytes:
    """Of one weight, since few e-readers know variable fonts."""
    from fontTools import subset
    from fontTools.ttLib import TTFont
    from fontTools.varLib.instancer import instantiateVariableFont

    font = TTFont(io.BytesIO(Fonts(design).read(typeface.source)), recalcTimestamp=False)
    # Its names hold its licence.
    cutter = subset.Subsetter(subset.Options(layout_features=_FEATURES, name_IDs=["*"]))
    cutter.populate(text="".join(letters) + "\N{HYPHEN}-")
    cutter.subset(font)
    instantiateVariableFont(font, {"wght": typeface.weight}, inplace=True)
    saved = io.BytesIO()
    font.save(saved)
    return saved.getvalue()
