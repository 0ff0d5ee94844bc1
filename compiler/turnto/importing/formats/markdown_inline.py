"""What stands within Markdown's lines: emphasis, links, pictures and a little HTML."""

import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from turnto.importing.formats.block_builder import BlockBuilder
from turnto.importing.formats.picture_files import PictureFiles
from turnto.importing.manuscript import Grid, Run, Shift
from turnto.importing.output import is_wording

_MARKUP = re.compile(r"[*_\[<&\\`{~^]")
_LINE_MARK = re.compile("\x01([0-9]+)\x02")
"""Carries a line's number through the parser. Tidied text never has these characters."""
_PIECE = re.compile(r".{1,5000}(?: |$)|[^ ]+ ?")
"""The parser's time is quadratic in the length of what it is given."""
_ID = re.compile(r"\{:? ?#([^\s{}]+)[^{}]{0,80}\}|\{\.[a-z][^{}]{0,80}\}|\{width=[^{}]{0,80}\}")
_WIKI_LINK = re.compile(r"\[\[#([^\[\]|<>]+)(?:\|([^\[\]]+))?\]\]")
_SPAN = re.compile(r"\[([^\[\]]*)\](?=\{[#.])")
_SHIFTED = re.compile(r"(?<=[^\s~^\\\[])([~^])([-+−]?[0-9]{1,4}[-+]?)\1(?![~^])")
"""As Pandoc writes them: `m^2^` and `H~2~O`."""
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)")
_ATTRIBUTE = re.compile(r"""\s([-\w]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_BREAKING = re.compile(r"p|div|center|h[1-6]|br|hr|li|[uod]l|d[td]|blockquote|t[rdh]|table|pre")
_IGNORED = re.compile(
    r"a|img|span|font|u|ins|small|big|code|kbd|mark|t(?:head|body|foot)"
    r"|section|details|summary|figure|figcaption|html|body"
)


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """No browser will see it, and escaping it is slow."""
        return url


class Inline:
    def __init__(self, builder: BlockBuilder, pictures: PictureFiles, own_name: str) -> None:
        self._grid = Grid()
        self._builder = builder
        self._pictures = pictures
        self._own_name = own_name
        self._parser = _Parser("commonmark").enable("strikethrough")
        self._references: dict[str, object] = {}
        self._em = self._strong = self._struck = 0
        self._shift: Shift = ""
        self._anchor: str | None = None

    def define(self, line: str) -> bool:
        """Takes in a reference such as `[cave]: #45`, if the line is one."""
        return not self._parser.parse(line, self._references)

    def read(self, texts: list[tuple[int, str]]) -> None:
        """Lines with their numbers. Emphasis or a link may run from one to the next."""
        self._em = self._strong = self._struck = 0
        self._anchor, self._shift = None, ""
        source = " ".join(f"\x01{number}\x02 {text}" for number, text in texts)
        if _MARKUP.search(source):
            source = _WIKI_LINK.sub(lambda it: f"[{it[2] or it[1]}](<#{slug_of(it[1])}>)", source)
            source = _SHIFTED.sub(_as_html, source)
            for token in self._tokens(_SPAN.sub(r"\1", source)):
                self._take(token)
        else:
            self._write(source)
        self._builder.end_line()

    def _tokens(self, source: str) -> Iterator[Token]:
        for piece in _PIECE.findall(source):
            yield from self._parser.parseInline(piece, self._references)[0].children or ()

    def _take(self, token: Token) -> None:
        kind = token.type.partition("_")[0]
        if kind == "em":
            self._em += token.nesting
        elif kind == "strong":
            self._strong += token.nesting
        elif kind == "s":
            self._struck += token.nesting
        elif kind == "link":
            is_bare_address = token.markup == "autolink"
            self._link("" if is_bare_address else str(token.attrs.get("href", "")))
        elif kind == "image":
            caption = "".join(each.content for each in token.children or ())
            title = str(token.attrs.get("title", ""))
            self._picture(str(token.attrs["src"]), caption if is_wording(caption) else title)
        elif kind == "html":
            self._tag(token.content)
        else:
            self._write(token.content)

    def _write(self, source: str) -> None:
        for index, text in enumerate(_LINE_MARK.split(source)):
            if index % 2:
                self._builder.end_line()
                self._builder.line = int(text)
                continue
            if "{" in text:
                for name in _ID.findall(text):
                    self._builder.mark(name)
                text = _ID.sub("", text)
            run = Run(text, self._em > 0, self._strong > 0, self._anchor)
            self._builder.write(run._replace(struck=self._struck > 0, shift=self._shift))

    def _link(self, address: str) -> None:
        self._anchor = self._builder.anchor_of(address, self._own_name) if address else None

    def _picture(self, address: str, caption: str, description: str = "") -> None:
        caption = _LINE_MARK.sub("", caption)
        if picture := self._pictures.find(address):
            self._builder.add_picture(picture, caption, description)
        else:
            self._builder.lose("picture-file", name=address)
            self._builder.add_comment(caption or description)

    def _tag(self, source: str) -> None:
        """What is not HTML, such as `<your name>`, is the author's text."""
        found = _TAG.match(source)
        name, opens = (found[2].lower(), not found[1]) if found else ("", False)
        values = {
            key.lower(): html.unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(source)
        }
        step = 1 if opens else -1
        if name in ("em", "i"):
            self._em = max(self._em + step, 0)
        elif name in ("strong", "b"):
            self._strong = max(self._strong + step, 0)
        elif name in ("s", "del", "strike"):
            self._struck = max(self._struck + step, 0)
        elif name in ("sup", "sub"):
            self._shift = "" if not opens else "raised" if name == "sup" else "lowered"
        elif _BREAKING.fullmatch(name):
            self._builder.end_line()
            self._restyle(name, opens, "center" in source.lower(), values)
        elif not _IGNORED.fullmatch(name) or (opens and not values and " " in source.strip("</ >")):
            self._write(source)
            return
        self._builder.mark(values.get("id") or values.get("name"))
        if name == "a":
            self._link(values.get("href", ""))
        elif name == "img":
            self._picture(values.get("src", ""), "", values.get("alt", ""))

    def _restyle(self, name: str, opens: bool, centres: bool, values: dict[str, str]) -> None:
        form = self._builder.form
        if name[1:].isdigit():
            form = form._replace(heading=int(name[1]) if opens else 0)
        elif name in ("td", "th") and opens:
            form = form._replace(cell=self._grid.html_cell(values, name == "th"))
        elif name == "tr" and opens:
            self._grid.begin_row(is_head=True)
        elif name in ("table", "tr"):
            form, self._grid = form._replace(cell=None), self._grid if name == "tr" else Grid()
        if centres or (not opens and name != "br"):
            form = form._replace(centred=opens)
        self._builder.form = form


def _as_html(shifted: re.Match[str]) -> str:
    tag = "sup" if shifted[1] == "^" else "sub"
    return f"<{tag}>{shifted[2]}</{tag}>"


def slug_of(heading: str) -> str:
    """As GitHub and most editors make it."""
    return re.sub(r"[^-\w ]", "", heading.lower()).replace(" ", "-")
