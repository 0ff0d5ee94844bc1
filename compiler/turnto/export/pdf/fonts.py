"""The typefaces: those installed with Turnto, and an author's own."""

import io
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from turnto.model.design import Design

SCHEME = "turnto-font:"
_PAIR_POSITIONING = 2


class FontFace(NamedTuple):
    family: str
    name: str
    weight: int | None
    """A variable font must be given none, or it is measured in one weight and drawn in another."""
    is_italic: bool

    @property
    def rule(self) -> str:
        weight = f"font-weight: {self.weight};" if self.weight else ""
        return (
            f'@font-face {{ font-family: "{self.family}"; src: url("{SCHEME}{self.name}"); '
            f"font-style: {'italic' if self.is_italic else 'normal'}; {weight} }}"
        )


_PACKAGES = {
    "PT Serif": "fontpkg_pt_serif",
    "Source Sans": "fontpkg_source_sans_3",
    "EB Garamond": "fontpkg_eb_garamond",
}
# Source Sans also has the signs, such as arrows and circles, that the others lack.
_BUNDLED = [
    FontFace("PT Serif", "PT_Serif-Web-Regular.ttf", 400, False),
    FontFace("PT Serif", "PT_Serif-Web-Italic.ttf", 400, True),
    FontFace("PT Serif", "PT_Serif-Web-Bold.ttf", 700, False),
    FontFace("PT Serif", "PT_Serif-Web-BoldItalic.ttf", 700, True),
    FontFace("Source Sans", "SourceSans3[wght].ttf", None, False),
    FontFace("Source Sans", "SourceSans3-Italic[wght].ttf", None, True),
    FontFace("EB Garamond", "EBGaramond[wght].ttf", None, False),
    FontFace("EB Garamond", "EBGaramond-Italic[wght].ttf", None, True),
]


def font_licence(family: str) -> bytes:
    return files(_PACKAGES[family]).joinpath("LICENSE").read_bytes()


class Fonts:
    def __init__(self, design: Design) -> None:
        self.faces = list(_BUNDLED)
        self._own: dict[str, bytes] = {}
        for family, faces in (("Book Text", design.fonts), ("Book Heading", design.heading_fonts)):
            for face in faces:
                name = f"own-{len(self._own)}"
                self._own[name] = face.data
                self.faces.append(FontFace(family, name, face.weight, face.is_italic))

    @property
    def css(self) -> str:
        return "\n".join(face.rule for face in self.faces)

    def read_for_setting(self, name: str) -> bytes:
        """Of the bundled families, only PT Serif kerns its spaces."""
        is_kerned = any(face.name == name and face.family == "PT Serif" for face in _BUNDLED)
        return _without_kerned_spaces(self.read(name)) if is_kerned else self.read(name)

    def read(self, name: str) -> bytes:
        if name in self._own:
            return self._own[name]
        (family,) = {face.family for face in _BUNDLED if face.name == name}
        return files(_PACKAGES[family]).joinpath(f"files/{name}").read_bytes()


@cache
def _without_kerned_spaces(data: bytes) -> bytes:
    """WeasyPrint measures a justified line with its spaces kerned, but draws it without, so that
    words run together. Word spacing in the CSS turns that kerning off for both, but makes Pango
    shape each word by itself. A font that kerns no spaces costs nothing more to set.
    """
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
    glyphs = font.getBestCmap()
    spaces = {glyphs.get(ord(each)) for each in " \N{NO-BREAK SPACE}"}
    for lookup in font["GPOS"].table.LookupList.Lookup:
        for pairs in lookup.SubTable if lookup.LookupType == _PAIR_POSITIONING else ():
            (_drop_pairs if pairs.Format == 1 else _drop_from_classes)(pairs, spaces)
    written = io.BytesIO()
    font.save(written, reorderTables=False)
    return written.getvalue()


def _drop_pairs(pairs: Any, spaces: set[str]) -> None:
    for first, its in zip(pairs.Coverage.glyphs, pairs.PairSet, strict=True):
        records = () if first in spaces else its.PairValueRecord
        its.PairValueRecord = [each for each in records if each.SecondGlyph not in spaces]


def _drop_from_classes(pairs: Any, spaces: set[str]) -> None:
    pairs.Coverage.glyphs = [each for each in pairs.Coverage.glyphs if each not in spaces]
    for space in spaces:
        pairs.ClassDef2.classDefs.pop(space, None)
