"""The printed text for a browser, which needs some things done for it that WeasyPrint does."""

import html
import posixpath
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from turnto.errors import FileError
from turnto.export.pdf.assets import ASSET_SCHEME, address_of, file_asset
from turnto.export.pdf.assets import Asset as Asset
from turnto.export.pdf.fonts import Fonts
from turnto.export.pdf.markup import Markup
from turnto.files.own_style import find_inside
from turnto.files.text import read_text
from turnto.model.design import Design
from turnto.paper.document import Document

_ADDRESS = r"""(?:"([^"]*)"|'([^']*)'|([^\s"')]+))"""
_IMPORT = re.compile(rf"@import\s*(?:url\(\s*)?{_ADDRESS}[^;]*;", re.IGNORECASE)
_URL = re.compile(rf"url\(\s*{_ADDRESS}\s*\)", re.IGNORECASE)
_SOURCE = re.compile(r'(<img\b[^>]*?\ssrc=")([^"]*)')
_MEDIUM = re.compile(r"(@media\s+(?:only\s+)?)(print|screen)\b", re.IGNORECASE)
_STYLE_OR_TAG = re.compile(r"<style.*?</style>|<[^>]*>", re.DOTALL)
_WORD = re.compile(r"[^\W\d_]+(?:’[^\W\d_]+)*")


class ScreenPage(Markup):
    """`source` and `styles` name each of `assets` as `turnto-asset:NAME`."""

    def __init__(self, document: Document, design: Design) -> None:
        self.assets: dict[str, Asset] = {}
        super().__init__(document, design, [], self.assets)
        text = self._render("print/book.html", is_on_screen=True)
        self.source = _SOURCE.sub(self._template_picture, text)
        self.styles = [self._font_rules()]
        self.styles += (self._own_css(each.folder, each.name, set()) for each in design.css)
        self.hyphens = _hyphens(html.unescape(_STYLE_OR_TAG.sub(" ", text)), document.language)
        """Where each word may be broken. Browsers have other dictionaries than the PDF, or none."""

    def _template_picture(self, source: re.Match[str]) -> str:
        folder, name = self._design.folder, html.unescape(source[2])
        if folder is None or name.startswith((ASSET_SCHEME, "data:")):
            return source[0]
        return source[1] + self._own_file(folder, name)

    def _own_file(self, folder: Path, name: str) -> str:
        with suppress(FileError):
            return address_of(file_asset(find_inside(folder, unquote(name))), self.assets)
        return "data:,"

    def _font_rules(self) -> str:
        fonts = Fonts(self._design)
        return "\n".join(
            f'@font-face {{ font-family: "{face.family}"; '
            f'src: url("{address_of(Asset("font/ttf", fonts.read(face.name)), self.assets)}"); '
            f"font-style: {'italic' if face.is_italic else 'normal'}; "
            f"font-weight: {face.weight or '1 1000'}; }}"
            for face in fonts.faces
        )

    def _own_css(self, folder: Path, name: str, seen: set[Path]) -> str:
        """With its imports put in. What cannot be had is left out, as it is of the PDF."""

        def beside(found: re.Match[str]) -> str:
            written = found[1] or found[2] or found[3] or ""
            return posixpath.join(posixpath.dirname(name), written)

        def address(found: re.Match[str]) -> str:
            is_inline = "data:" in found[0][:16].lower()
            return found[0] if is_inline else f'url("{self._own_file(folder, beside(found))}")'

        try:
            path = find_inside(folder, name)
            css = "" if path in seen else read_text(path)
        except FileError:
            return ""
        imported = [
            self._own_css(folder, unquote(beside(each)), seen | {path})
            for each in _IMPORT.finditer(css)
        ]
        css = _MEDIUM.sub(_other_medium, _URL.sub(address, _IMPORT.sub("", css)))
        return "\n".join([*imported, css])


def _other_medium(rule: re.Match[str]) -> str:
    return rule[1] + ("screen" if rule[2].lower() == "print" else "print")


def _hyphens(text: str, language: str) -> dict[str, list[int]]:
    found = ((word, _dictionary(language).positions(word)) for word in set(_WORD.findall(text)))
    return {word: [int(each) for each in places] for word, places in found if places}


@cache
def _dictionary(language: str) -> Any:
    import pyphen

    return pyphen.Pyphen(lang=language, left=1, right=1)
