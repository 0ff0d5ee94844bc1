"""An OpenDocument text, such as LibreOffice Writer saves, as a manuscript."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from turnto.importing.manuscript import Grid, Manuscript, Run
from turnto.importing.office import names
from turnto.importing.office.builder import ManuscriptBuilder
from turnto.importing.office.numerals import in_writer
from turnto.importing.office.paragraphs import (
    Break,
    Paragraph,
    Place,
    Reference,
    TextStyle,
    one_line,
)
from turnto.importing.office.trees import NOTHING, child, whole
from turnto.importing.office.writer_lists import Count, Lists
from turnto.importing.office.writer_package import Package
from turnto.importing.office.writer_styles import Style, Styles

_PARAGRAPHS = ("text-p", "text-h")
_UNSEEN = {
    *("text-tracked-changes", "text-number", "text-ruby-text", "text-script", "office-forms"),
    *("office-binary-data", "office-event-listeners", "svg-title", "svg-desc"),
}
_INDEXES = {"text-table-of-content", "text-alphabetical-index", "text-illustration-index"}
_REFERENCES = {"text-bookmark-ref", "text-reference-ref", "text-sequence-ref"}
_MARKS = re.compile("text-(?:bookmark|reference-mark)(-start|-end)?")
_OBJECTS = {"draw-object", "draw-object-ole", "draw-plugin", "draw-applet"}
_SPACE = re.compile("[ \t\r\n]+")


def read_odt(path: Path) -> Manuscript:
    return _Reader(path).read()


@dataclass
class _Item:
    """An item of a list. Its number goes to its first paragraph."""

    count: Count
    style: str
    depth: int
    start: str | None
    is_due: bool


class _Reader:
    def __init__(self, path: Path) -> None:
        self._package = package = Package(path)
        self._styles = Styles(package.common_styles, package.automatic_styles)
        self._lists = Lists(package.common_styles + package.automatic_styles)
        self._builder = ManuscriptBuilder(path)
        self._grid = Grid()
        self._sequences: Counter[str] = Counter()
        self._waiting: list[str] = []
        """The names by which links know the sections and tables that have just begun."""
        self._targets = {
            unquote(link.get("xlink-href", "")).partition("#")[2]
            for link in package.text.iter("text-a")
        }
        self._deletions = {
            region.get("text-id") or region.get("xml-id")
            for region in package.text.iter("text-changed-region")
            if region.find("text-deletion") is not None
        }
        self._deleting: set[str | None] = set()
        """Deleted text is usually kept apart, but may stand in its place between two marks."""

    def read(self) -> Manuscript:
        meta = self._package.meta
        author = meta.findtext("meta-initial-creator") or meta.findtext("dc-creator", "")
        paragraphs = self._story(self._package.text, Place())
        return self._builder.manuscript(paragraphs, meta.findtext("dc-title", ""), author)

    def _story(self, parent: Element, place: Place) -> list[Paragraph]:
        paragraphs: list[Paragraph] = []
        self._blocks(parent, place, None, paragraphs)
        return paragraphs

    def _blocks(
        self, parent: Element, place: Place, item: _Item | None, out: list[Paragraph]
    ) -> None:
        for each in parent:
            match each.tag:
                case "text-p" | "text-h":
                    out.append(self._paragraph(each, place, item))
                case "text-list":
                    self._list(each, place, item, out)
                case "text-numbered-paragraph":
                    style, depth = _list_style(each), whole(each.get("text-level"), 1)
                    count = self._lists.count_of(each, style)
                    own = _Item(count, style, depth, each.get("text-start-value"), True)
                    self._blocks(each, place, own, out)
                case "table-table-row":
                    self._grid.begin_row(parent.tag == "table-table-header-rows")
                    self._blocks(each, place, None, out)
                case "table-table-cell" | "table-covered-table-cell":
                    cell = self._grid.cell(whole(each.get("table-number-columns-repeated"), 1))
                    self._blocks(each, place._replace(cell=cell), None, out)
                case "text-section" | "table-table":
                    kind = "region" if each.tag == "text-section" else "table"
                    self._waiting.append(
                        f"{each.get('text-name') or each.get('table-name')}|{kind}"
                    )
                    is_hidden = place.is_comment or each.get("text-display") == "none"
                    outer, self._grid = self._grid, Grid() if kind == "table" else self._grid
                    self._blocks(each, place._replace(is_comment=is_hidden), None, out)
                    self._grid = outer
                case "text-change-start" | "text-change-end":
                    self._change(each)
                case tag if tag in _INDEXES:
                    body = child(each, "text-index-body")
                    self._blocks(body, place._replace(is_aside=True), None, out)
                case tag if tag.startswith("draw-"):
                    line = place.line or max(self._builder.line, 1)
                    out.append(Paragraph(line, place._replace(line=line)))
                    self._drawing(each, out[-1])
                case tag if tag not in _UNSEEN:
                    self._blocks(each, place, item, out)

    def _list(
        self, element: Element, place: Place, outer: _Item | None, out: list[Paragraph]
    ) -> None:
        style = _list_style(element) or (outer.style if outer else "")
        if not style:
            first = next((each for each in element.iter() if each.tag in _PARAGRAPHS), NOTHING)
            style = self._style(first).settings.get("style-list-style-name", "")
        count = outer.count if outer else self._lists.count_of(element, style)
        for each in element:
            own = _Item(
                count,
                each.get("text-style-override", style),
                outer.depth + 1 if outer else 1,
                each.get("text-start-value"),
                is_due=each.tag == "text-list-item",
            )
            self._blocks(each, place, own, out)
        if outer:
            outer.is_due = False

    def _style(self, element: Element) -> Style:
        return self._styles.named("paragraph", element.get("text-style-name", ""))

    def _paragraph(self, element: Element, place: Place, item: _Item | None) -> Paragraph:
        style = self._style(element)
        look = style.over(TextStyle())
        if names.is_contents(style.name):
            place = place._replace(is_aside=True)
        paragraph = self._builder.paragraph(place)
        level = whole(style.settings.get("style-default-outline-level"), 0)
        paragraph.heading = level or names.heading_level(style.name)
        if element.tag == "text-h":
            paragraph.heading = whole(element.get("text-outline-level"), paragraph.heading or 1)
        paragraph.centred = style.settings.get("fo-text-align") == "center"
        paragraph.is_title = names.is_title(style.name)
        label = "" if self._deleting else self._label(element, style, paragraph.heading, item)
        if label and not look.hidden:
            paragraph.label = Run(label, look.em, look.strong)
        if element.tag == "text-h":
            # A link to a heading gives its text, after the numbers of its place in the outline.
            text = "".join(element.itertext())
            reached = (item.count if item else self._lists.outline).reached.values()
            numbers = "".join(f"{number}." for number in reached)
            self._waiting += [f"{each}{text}|outline" for each in ("", numbers, label)]
        targets = [name for name in dict.fromkeys(self._waiting) if name in self._targets]
        self._waiting = []
        for name in targets:
            self._builder.open_bookmark(paragraph, name)
        self._inline(element, paragraph, look, None)
        return paragraph

    def _label(self, element: Element, style: Style, level: int, item: _Item | None) -> str:
        lists = self._lists
        if item:
            is_due, item.is_due = item.is_due, False
            levels = lists.levels(item.style)
            return item.count.next_label(levels, item.depth, item.start) if is_due else ""
        is_outlined = style.settings.get("style-list-style-name") in (None, lists.outline_name)
        if (
            element.tag != "text-h"
            or not is_outlined
            or element.get("text-is-list-header") == "true"
        ):
            return ""
        start = element.get("text-start-value")
        if element.get("text-restart-numbering") == "true":
            lists.outline.reached.pop(level, None)
        return lists.outline.next_label(lists.levels(lists.outline_name), level, start)

    def _inline(
        self, parent: Element, paragraph: Paragraph, look: TextStyle, anchor: str | None
    ) -> None:
        self._write(paragraph, parent.text, look, anchor)
        for each in parent:
            if each.tag in ("text-change-start", "text-change-end"):
                self._change(each)
            elif not self._deleting or each.tag == "text-span":
                self._piece(each, paragraph, look, anchor)
            self._write(paragraph, each.tail, look, anchor)

    def _change(self, mark: Element) -> None:
        key = mark.get("text-change-id")
        if mark.tag == "text-change-end":
            self._deleting.discard(key)
        elif key in self._deletions:
            self._deleting.add(key)

    def _write(
        self, paragraph: Paragraph, text: str | None, look: TextStyle, anchor: str | None
    ) -> None:
        if text and not self._deleting:
            self._builder.write(paragraph, _SPACE.sub(" ", text), look, anchor)

    def _piece(
        self, each: Element, paragraph: Paragraph, look: TextStyle, anchor: str | None
    ) -> None:
        match each.tag:
            case "text-span":
                style = self._styles.named("text", each.get("text-style-name", ""))
                self._inline(each, paragraph, style.over(look), anchor)
            case "text-a":
                anchor = self._builder.anchor_of(paragraph, each.get("xlink-href", ""))
                self._inline(each, paragraph, look, anchor)
            case "text-line-break" if not look.hidden:
                paragraph.pieces.append(Break.LINE)
            case "text-s" | "text-tab" | "text-line-break":
                self._write(paragraph, " ", look, anchor)
            case "text-sequence":
                self._sequence(each, paragraph, look, anchor)
            case "text-note":
                place = paragraph.tied(is_aside=True, is_comment=look.hidden)
                paragraph.add_note(self._story(child(each, "text-note-body"), place))
            case "text-note-ref":
                self._inline(each, paragraph, look._replace(shift="raised"), None)
            case "office-annotation":
                author = one_line(each.findtext("dc-creator", ""))
                place = paragraph.tied(is_comment=True)._replace(author=author)
                paragraph.after += self._story(each, place)
            case "text-hidden-text" if each.get("text-is-hidden") != "false":
                paragraph.hidden.append(each.get("text-string-value") or each.text or "")
            case tag if tag in _REFERENCES:
                name = each.get("text-ref-name", "")
                self._builder.references.add(name)
                if each.text or len(each) or look.hidden:
                    self._inline(each, paragraph, look, anchor or name)
                else:
                    wants_number = each.get("text-reference-format", "text") != "text"
                    paragraph.pieces.append(Reference(name, look, wants_number))
            case tag if mark := _MARKS.fullmatch(tag):
                if mark[1] == "-end":
                    self._builder.close_bookmark(each.get("text-name", ""))
                else:
                    self._builder.open_bookmark(paragraph, each.get("text-name", ""))
            case tag if tag.startswith("draw-"):
                self._drawing(each, paragraph)
            case tag if tag not in _UNSEEN and each.get("text-display") != "none":
                self._inline(each, paragraph, look, anchor)

    def _sequence(
        self, field: Element, paragraph: Paragraph, look: TextStyle, anchor: str | None
    ) -> None:
        name, target = field.get("text-name", ""), field.get("text-ref-name")
        given = whole(field.get("text-formula", "").rpartition(":")[2], self._sequences[name] + 1)
        number = self._sequences[name] = whole(field.text, given)
        if target:
            self._builder.open_bookmark(paragraph, target)
        text = field.text or in_writer(number, field.get("style-num-format", "1"))
        self._write(paragraph, text, look, anchor)
        if target:
            self._builder.close_bookmark(target)

    def _drawing(self, shape: Element, paragraph: Paragraph) -> None:
        if any(each.tag in _OBJECTS for each in shape):
            self._builder.lose(paragraph, "object")
        elif images := shape.findall("draw-image"):
            versions = [
                data for each in images if (data := self._package.picture(each)) is not None
            ]
            if versions:
                description = shape.findtext("svg-desc") or shape.findtext("svg-title", "")
                self._builder.add_picture(paragraph, versions, description)
            else:
                address = images[0].get("xlink-href", "")
                self._builder.lose(paragraph, "linked-picture", address=address)
        else:
            paragraph.add_box(self._story(shape, paragraph.tied()))


def _list_style(element: Element) -> str:
    return element.get("text-style-name", "")
