"""A Word document as a manuscript."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from turnto.errors import FileError
from turnto.importing.manuscript import Grid, Manuscript, Run
from turnto.importing.office import names
from turnto.importing.office.builder import ManuscriptBuilder
from turnto.importing.office.paragraphs import Break, Paragraph, Place, TextStyle, one_line
from turnto.importing.office.symbols import UNKNOWN, deciphered, symbol
from turnto.importing.office.trees import NOTHING, child, whole
from turnto.importing.office.word_fields import Fields
from turnto.importing.office.word_lists import Lists
from turnto.importing.office.word_package import Package
from turnto.importing.office.word_styles import Style, Styles, heading_of, is_on, settings_of
from turnto.messages import Message

_DELETED = ("del", "moveFrom")
_UNSEEN = {"pPr", "rPr", "sdtPr", "sdtEndPr", "sectPr", "tblPr", "trPr", "tcPr", "rt"}
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_NOTES = {
    "footnoteReference": "footnotes",
    "endnoteReference": "endnotes",
    "commentReference": "comments",
}
_OBJECTS = {"x-chart", "x-relIds", "x-OLEObject", "x-contentPart"}


def read_docx(path: Path, package: Package | None = None) -> Manuscript:
    return _Reader(path, package or Package(path)).read()


def _children(element: Element) -> Iterator[Element]:
    """Without what is deleted, and with one version of what is given in several."""
    for each in element:
        if each.tag == "x-AlternateContent":
            # A fallback is the plainer version, unless the first holds a text box or a picture.
            is_rich = any(inner.tag in ("txbxContent", "x-blip") for inner in each.iter())
            yield from _children(each[0 if is_rich else -1]) if len(each) else ()
        elif each.tag in _DELETED:
            # A comment often says why its words were deleted.
            yield from each.iter("commentReference")
        elif each.tag not in _UNSEEN:
            yield each


def _unclosed_fields(root: Element) -> set[Element]:
    """A field that never ends would swallow the rest of the book."""
    beginnings = []
    for each in root.iter("fldChar"):
        if each.get("fldCharType") == "begin":
            beginnings.append(each)
        elif each.get("fldCharType") == "end" and beginnings:
            beginnings.pop()
    return set(beginnings)


def _is_deleted(properties: Element) -> bool:
    return any(each.tag in _DELETED for each in properties)


class _Reader:
    def __init__(self, path: Path, package: Package) -> None:
        self._package = package
        self._part = main = package.part(package.top, "officeDocument", "word/document.xml")
        if child(main.root, "body") is NOTHING:
            raise FileError(Message("office.not-word", path=path))
        self._styles = Styles(package.part(main, "styles", "word/styles.xml").root)
        numbering = package.part(main, "numbering", "word/numbering.xml")
        self._lists = Lists(numbering.root, self._styles)
        self._notes = {
            (tag, note.get("id")): (part, note)
            for tag, kind in _NOTES.items()
            for part in [package.part(main, kind, f"word/{kind}.xml")]
            for note in part.root
        }
        core = package.part(package.top, "core-properties", "docProps/core.xml").root
        self._title, self._author = core.findtext("x-title", ""), core.findtext("x-creator", "")
        self._builder = ManuscriptBuilder(path)
        bookmarks = {each.get("name", "") for each in main.root.iter("bookmarkStart")}
        facts = {"TITLE": self._title, "AUTHOR": self._author}
        self._fields = Fields(self._builder, bookmarks, facts)
        self._unclosed = _unclosed_fields(main.root)
        self._bookmarks: dict[str | None, str] = {}
        self._waiting: list[Element] = []
        """Bookmarks that stand between paragraphs."""
        self._unfinished: Paragraph | None = None
        self._grid = Grid()
        self._commented: dict[str | None, list[int]] = defaultdict(list)
        """By a comment's id, the positions at which its words begin and end."""
        self._hosts: dict[str | None, Paragraph] = {}

    def read(self) -> Manuscript:
        comments = [key for tag, key in self._notes if tag == "commentReference"]
        paragraphs = self._story(child(self._part.root, "body"), Place())
        # A reply may have no mark of its own in the text. It follows what it answers.
        host = paragraphs[0] if paragraphs else None
        for key in comments:
            if host := self._hosts.get(key, host):
                self._note(Element("commentReference", id=key or ""), host, TextStyle())
        return self._builder.manuscript(paragraphs, self._title, self._author)

    def _story(self, element: Element, place: Place) -> list[Paragraph]:
        """The body, a note or a text box. No field or paragraph runs from one into another."""
        outer = self._fields.open, self._unfinished
        self._fields.open, self._unfinished = [], None
        paragraphs: list[Paragraph] = []
        self._blocks(element, place, paragraphs)
        self._fields.open, self._unfinished = outer
        return paragraphs

    def _blocks(self, parent: Element, place: Place, paragraphs: list[Paragraph]) -> None:
        for each in _children(parent):
            match each.tag:
                case "p":
                    self._paragraph(each, place, paragraphs)
                case "bookmarkStart" | "bookmarkEnd":
                    if each.tag == "bookmarkEnd" and each.get("id") in self._bookmarks:
                        self._builder.close_bookmark(self._bookmarks[each.get("id")])
                    else:
                        self._waiting.append(each)
                case "tbl":
                    outer, self._grid = self._grid, Grid()
                    self._blocks(each, place, paragraphs)
                    self._grid = outer
                case "tr":
                    if not _is_deleted(row := child(each, "trPr")):
                        own = {setting.tag: setting.get("val", "1") for setting in row}
                        self._grid.begin_row(is_on(own, "tblHeader"))
                        self._grid.cell(whole(own.get("gridBefore"), 0))
                        self._blocks(each, place, paragraphs)
                case "tc":
                    cell = self._grid.cell(whole(child(each, "tcPr", "gridSpan").get("val"), 1))
                    self._unfinished = None
                    self._blocks(each, place._replace(cell=cell), paragraphs)
                    self._unfinished = None
                case "sdt":
                    kind = child(each, "sdtPr", "docPartObj", "docPartGallery").get("val")
                    is_aside = place.is_aside or kind == "Table of Contents"
                    self._blocks(each, place._replace(is_aside=is_aside), paragraphs)
                case "altChunk":
                    self._builder.lose(self._builder.paragraph(place), "insertion")
                case _:
                    self._blocks(each, place, paragraphs)

    def _paragraph(self, element: Element, place: Place, paragraphs: list[Paragraph]) -> None:
        properties = child(element, "pPr")
        style, settings = self._styles.of_paragraph(properties)
        paragraph = self._builder.paragraph(place)
        if self._unfinished:
            self._unfinished.line = paragraph.line
            paragraph = self._unfinished
        else:
            paragraphs.append(paragraph)
        # The mark at a paragraph's end holds its settings. Without one, it runs into the next.
        mark = child(properties, "rPr")
        is_drop_cap = child(properties, "framePr").get("dropCap", "none") != "none"
        is_hidden = self._styles.look(style, settings_of(mark)).hidden
        runs_on = is_drop_cap or _is_deleted(mark)
        if not runs_on and not (is_hidden and self._is_all_hidden(element, style)):
            label, own = self._lists.next_label(style, settings)
            if label and not is_on(own, "vanish"):
                look = self._styles.look(style, settings_of(mark) | own)
                paragraph.label = Run(deciphered(label, own.get("font", "")), look.em, look.strong)
        paragraph.heading = heading_of(settings)
        paragraph.centred = settings.get("jc") == "center"
        paragraph.style = style.name
        paragraph.is_title = names.is_title(style.name)
        was_in_contents = self._fields.in_contents
        for bookmark in self._waiting:
            self._bookmark(bookmark, paragraph)
        self._waiting = []
        self._inline(element, paragraph, style, None)
        # A table of contents may end at the very start of the paragraph after it.
        ends_contents = was_in_contents and _ends_after_text(element)
        if ends_contents or self._fields.in_contents or names.is_contents(style.name):
            paragraph.place = place._replace(is_aside=True)
        if is_drop_cap and "".join(element.itertext()).strip(" .").isdecimal():
            paragraph.pieces.append(Run(" "))
        self._unfinished = paragraph if runs_on else None

    def _is_all_hidden(self, element: Element, style: Style) -> bool:
        looks = (self._styles.look(style, settings_of(child(r, "rPr"))) for r in element.iter("r"))
        return all(look.hidden for look in looks)

    def _inline(
        self, parent: Element, paragraph: Paragraph, style: Style, anchor: str | None
    ) -> None:
        for each in _children(parent):
            match each.tag:
                case "r":
                    self._run(each, paragraph, style, anchor)
                case "bookmarkStart" | "bookmarkEnd":
                    self._bookmark(each, paragraph)
                case "commentRangeStart" | "commentRangeEnd":
                    self._commented[each.get("id")].append(self._builder.position)
                case "commentReference":
                    self._note(each, paragraph, TextStyle())
                case "hyperlink":
                    relation = self._part.relations.get(each.get("r-id", ""))
                    address = relation.target if relation else ""
                    name = self._builder.anchor_of(paragraph, address, each.get("anchor", ""))
                    self._inline(each, paragraph, style, self._fields.bookmark(name))
                case "fldSimple":
                    self._fields.begin(self._styles.look(style, {}), each.get("instr", ""))
                    self._fields.separate(paragraph)
                    self._inline(each, paragraph, style, anchor)
                    self._fields.end(paragraph, anchor)
                case "m-oMath":
                    text = " ".join(sign.text or "" for sign in each.iter("m-t"))
                    self._builder.write(paragraph, text, TextStyle(), anchor)
                    self._builder.lose(paragraph, "formula")
                case _:
                    self._inline(each, paragraph, style, anchor)

    def _bookmark(self, element: Element, paragraph: Paragraph) -> None:
        name = element.get("name")
        if name and name != "_GoBack":
            self._bookmarks[element.get("id")] = name
            self._builder.open_bookmark(paragraph, name)
        elif not name and element.get("id") in self._bookmarks:
            self._builder.close_bookmark(self._bookmarks[element.get("id")])

    def _run(self, run: Element, paragraph: Paragraph, style: Style, anchor: str | None) -> None:
        look = self._styles.look(style, settings_of(child(run, "rPr")))
        for each in _children(run):
            match each.tag:
                case "t":
                    self._fields.write(paragraph, each.text or "", look, anchor)
                case "instrText":
                    self._fields.add_code(each.text or "")
                case "fldChar" if each not in self._unclosed:
                    if (kind := each.get("fldCharType")) == "begin":
                        self._fields.begin(look)
                    elif kind == "separate":
                        self._fields.separate(paragraph)
                    else:
                        self._fields.end(paragraph, anchor)
                case "br" | "cr" if look.hidden:
                    paragraph.hidden.append(" ")
                case "br" | "cr":
                    paragraph.pieces.append(
                        Break.PAGE if each.get("type") == "page" else Break.LINE
                    )
                case "sym":
                    sign = self._symbol(each, paragraph)
                    self._fields.write(paragraph, sign, look._replace(font=""), anchor)
                case "drawing" | "pict" | "object" if not look.hidden:
                    self._drawing(each, paragraph, "")
                case "ruby":
                    self._inline(each, paragraph, style, anchor)
                case tag if tag in _CHARACTERS:
                    self._fields.write(paragraph, _CHARACTERS[tag], look._replace(font=""), anchor)
                case tag if tag in _NOTES:
                    self._note(each, paragraph, look)
                    if is_on(each.attrib, "customMarkFollows"):
                        break

    def _symbol(self, element: Element, paragraph: Paragraph) -> str:
        code, font = element.get("char", ""), element.get("font", "")
        sign = symbol(int(code, 16), font) if re.fullmatch("[0-9a-fA-F]{1,4}", code) else None
        if sign is None:
            self._builder.lose(paragraph, "symbol", font=font, sign=UNKNOWN)
        return sign or UNKNOWN

    def _note(self, reference: Element, paragraph: Paragraph, look: TextStyle) -> None:
        # A note is read once, and only from the body, so that notes cannot lead to each other.
        key = reference.tag, reference.get("id")
        if key not in self._notes or self._part.root.tag != "document":
            return
        is_comment = reference.tag == "commentReference" or look.hidden
        outer, (self._part, element) = self._part, self._notes.pop(key)
        place = paragraph.tied(is_aside=not is_comment, is_comment=is_comment)
        if reference.tag == "commentReference":
            self._hosts[key[1]], edges = paragraph, self._commented[key[1]] or [0]
            about = one_line(self._builder.quoted(edges[0], edges[-1]))
            place = place._replace(author=one_line(element.get("author", "")), about=about)
        note = self._story(element, place)
        self._part = outer
        if is_comment:
            paragraph.after += note
        else:
            paragraph.add_note(note)

    def _drawing(self, parent: Element, paragraph: Paragraph, description: str) -> None:
        for each in _children(parent):
            description = each.get("descr") or each.get("alt") or description
            if each.tag == "x-docPr":
                description = description or each.get("title", "")
            elif each.tag == "txbxContent":
                paragraph.add_box(self._story(each, paragraph.tied()))
            elif each.tag in ("x-blip", "x-imagedata"):
                self._picture(each, paragraph, description or each.get("x-title", ""))
            elif each.tag == "x-textpath" and each.get("string"):
                paragraph.pieces.append(Run(each.get("string", "")))
            elif each.tag in _OBJECTS:
                self._builder.lose(paragraph, "object")
            else:
                self._drawing(each, paragraph, description)

    def _picture(self, element: Element, paragraph: Paragraph, description: str) -> None:
        key = element.get("r-embed") or element.get("r-id") or element.get("r-link")
        relation = self._part.relations.get(key or "")
        if relation and relation.is_outside:
            self._builder.lose(paragraph, "linked-picture", address=relation.target)
        elif key:
            versions = [self._package.data(relation.target)] if relation else []
            self._builder.add_picture(paragraph, versions, description)


def _ends_after_text(paragraph: Element) -> bool:
    """Whether any text comes before the first end of a field."""
    for each in paragraph.iter():
        if each.tag == "t" or each.get("fldCharType") == "end":
            return each.tag == "t"
    return False
