"""The typefaces: those installed with Turnto, and an author's own."""

from importlib.resources import files
from typing import NamedTuple

from turnto.model.design import Design

SCHEME = "turnto-font:"


class FontFace(NamedTuple):
    family: str
    name: str
    weight: int
    is_italic: bool

    @property
    def rule(self) -> str:
        return (
            f'@font-face {{ font-family: "{self.family}"; src: url("{SCHEME}{self.name}"); '
            f"font-weight: {self.weight}; font-style: {'italic' if self.is_italic else 'normal'} }}"
        )


def _variable(family: str, stem: str) -> list[FontFace]:
    return [
        FontFace(family, f"{stem}{'-Italic' * is_italic}[wght].ttf", weight, is_italic)
        for weight in (400, 700)
        for is_italic in (False, True)
    ]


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
    *_variable("Source Sans", "SourceSans3"),
    *_variable("EB Garamond", "EBGaramond"),
]


class Fonts:
    def __init__(self, design: Design) -> None:
        self.faces = list(_BUNDLED)
        self._own: dict[str, bytes] = {}
        for family, faces in (("Book Text", design.fonts), ("Book Heading", design.heading_fonts)):
            for face in faces:
                name = f"own-{len(self._own)}"
                self._own[name] = face.data
                self.faces += [
                    FontFace(family, name, each, face.is_italic) for each in face.weights
                ]

    @property
    def css(self) -> str:
        return "\n".join(face.rule for face in self.faces)

    def read(self, name: str) -> bytes:
        if name in self._own:
            return self._own[name]
        (family,) = {face.family for face in _BUNDLED if face.name == name}
        return files(_PACKAGES[family]).joinpath(f"files/{name}").read_bytes()
