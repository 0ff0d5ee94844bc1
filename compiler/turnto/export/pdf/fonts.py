"""The typefaces: those installed with Turnto, and an author's own."""

from importlib.resources import files
from typing import NamedTuple

from turnto.export.pdf.kerning import without_kerned_spaces
from turnto.model.design import Design

SCHEME = "turnto-font:"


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
        return without_kerned_spaces(self.read(name)) if is_kerned else self.read(name)

    def read(self, name: str) -> bytes:
        if name in self._own:
            return self._own[name]
        (family,) = {face.family for face in _BUNDLED if face.name == name}
        return files(_PACKAGES[family]).joinpath(f"files/{name}").read_bytes()
