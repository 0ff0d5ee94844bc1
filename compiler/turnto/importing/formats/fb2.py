"""FictionBook 2."""

import re
from itertools import count
from pathlib import Path
from xml.etree.ElementTree import Element

from turnto.importing.formats.block_builder import (
    NUMBER_ALONE,
    BlockBuilder,
    BlockStyle,
    anchor_name,
    note_mark,
    one_line,
)
from turnto.importing.formats.picture_files import from_base64, picture_of
from turnto.importing.formats.xml import IllFormed, check_size, parse_xml
from turnto.importing.formats.xml_repair import decoded, repaired
from turnto.importing.manuscript import Grid, Manuscript, Picture, Run, refusal

_PARAGRAPHS = {"p", "v", "subtitle", "text-author", "date", "td", "th"}
_CONTAINERS = {"body", "section", "title", "annotation", "epigraph", "cite", "poem", "stanza"}
_BLOCKS = _PARAGRAPHS | _CONTAINERS | {"table", "tr", "empty-line", "br", "div"}
_EMPHATIC = ("emphasis", "em", "i", "epigraph")
_STRONG = ("strong", "b", "th")
_STRUCK = ("strikethrough", "strike", "s", "del")
_NOTES = re.compile(r"(?i)note|comment|примеч|сноск|коммент")
_NUMBERED = re.compile(r"\W{0,3}(?:[^\W\d]{1,9}\.? ?)?[0-9]+(?:[.:)]|\W*$)")


def read_fb2(data: bytes, path: Path) -> Manuscript:
    root = _parsed(data, path)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    if root.tag != "fictionbook" or root.find(".//body") is None:
        raise refusal("not-fb2", path)
    return _Reader(root).read()


def _parsed(data: bytes, path: Path) -> Element:
    check_size(data, path)
    text = re.sub(r"<\?xml[^<>]*>", "", decoded(data, path), count=1).removeprefix("\ufeff")
    try:
        return parse_xml(text.encode(errors="replace"), path)
    except IllFormed:
        if "<!ENTITY" in text:
            raise refusal("xml-entities", path) from None
    return parse_xml(repaired(text).encode(), path)


class _Reader:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._builder = BlockBuilder()
        self._numbers = count(1)
        self._grid = Grid()
        self._binaries = {_id_of(each): each.text or "" for each in root.iter("binary")}
        self._pictures: dict[str, Picture | None] = {}
        self._notes: dict[str, Element] = {}
        self._called: list[Element] = []
        self._shown: set[Element] = set()
        self._labels: dict[Element, str] = {}

    def read(self) -> Manuscript:
        about = next(self._root.iter("title-info"), Element("title-info"))
        story, notes = _divided(list(self._root.iter("body")))
        self._notes = {_id_of(each): each for body in notes for each in body.iter("section")}
        self._notes.pop("", None)
        self._labels = _unprinted_numbers(story)
        # The annotation belongs under the book's title, which opens the first body.
        place = sum(each.tag == "title" and not _text_of(each).isdigit() for each in story[0][:1])
        story[0][place:place] = about.findall("coverpage") + about.findall("annotation")
        for body in story:
            self._visit(body, Run(""), 1)
        self._builder.form = BlockStyle(is_aside=True)
        for body in notes:
            for title in body.findall("title"):
                self._builder.add_comment(_text_of(title))
                self._shown.add(title)
            self._visit(body, Run(""), 1)
        authors = filter(None, map(_name_of, about.findall("author")))
        return self._builder.manuscript(_text_of(about.find("book-title")), ", ".join(authors))

    def _visit(self, element: Element, look: Run, level: int) -> None:
        tag, builder = element.tag, self._builder
        if element in self._shown or tag == "binary":
            return
        if tag in ("image", "img"):
            self._picture(element)
            return
        outer = builder.form
        if tag in _BLOCKS:
            builder.end_line()
            builder.form = self._form(element, level)
            builder.after_gap |= tag in ("empty-line", "section", "stanza")
        if tag in _PARAGRAPHS:
            builder.line = next(self._numbers)
        builder.mark(element.get("id") or (element.get("name") if tag == "a" else None))
        if element in self._labels:
            self._label(self._labels[element], level)
        if tag in _EMPHATIC:
            look = look._replace(em=True)
        elif tag in _STRONG:
            look = look._replace(strong=True)
        elif tag in _STRUCK:
            look = look._replace(struck=True)
        elif tag in ("sup", "sub"):
            look = look._replace(shift="raised" if tag == "sup" else "lowered")
        elif tag == "a":
            if self._call_note(element, look):
                return
            look = look._replace(anchor=self._anchor_of(element))
        self._contents(element, look, 0 if tag in ("poem", "cite") else level)
        if tag in _BLOCKS:
            builder.end_line()
            builder.form = outer
        if tag in _PARAGRAPHS and outer == BlockStyle() and self._called:
            self._show_notes()

    def _contents(self, element: Element, look: Run, level: int) -> None:
        """`level` is that of a title here, and 0 where a title is no heading."""
        if element.text:
            self._builder.write(Run(element.text, *look[1:]))
        for child in element:
            if child.tag != "body":
                self._visit(child, look, level + (child.tag == "section"))
            if child.tail:
                self._builder.write(Run(child.tail, *look[1:]))

    def _form(self, element: Element, level: int) -> BlockStyle:
        form = self._builder.form
        if element.tag == "table":
            self._grid = Grid()
        elif element.tag == "tr":
            self._grid.begin_row(is_head=True)
        elif element.tag in ("td", "th"):
            return form._replace(cell=self._grid.html_cell(element.attrib, element.tag == "th"))
        if form.is_aside or element.tag not in ("title", "subtitle"):
            return form
        is_ornament = not any(map(str.isalnum, _text_of(element)))
        if is_ornament or not level:
            return form._replace(centred=True)
        return form._replace(heading=min(level + (element.tag == "subtitle"), 6))

    def _label(self, number: str, level: int) -> None:
        self._builder.form = BlockStyle(heading=min(level, 6))
        self._builder.write(Run(number))
        self._builder.end_line()
        self._builder.form = BlockStyle()

    def _anchor_of(self, link: Element) -> str | None:
        """Some converters leave out the `#`."""
        address = _address_of(link)
        is_outside = re.search(r"[#:/]|\.[a-z]", address)
        return self._builder.anchor_of(address if is_outside else f"#{address}")

    def _call_note(self, link: Element, look: Run) -> bool:
        note = self._notes.get(_target_of(link))
        if note is None:
            return False
        text = "".join(link.itertext())
        self._builder.write(look._replace(text=note_mark(text)))
        self._called.append(note)
        return True

    def _show_notes(self) -> None:
        """Each follows the paragraph that first calls it, since paragraphs are read apart."""
        self._builder.form = BlockStyle(is_aside=True)
        for note in self._called:
            if note not in self._shown:
                for title in note.findall("title"):
                    self._builder.write(Run(note_mark(_text_of(title)) + " "))
                    self._shown.add(title)
                    self._join_first_paragraph(note)
                self._contents(note, Run(""), 0)
                self._builder.end_line()
                self._shown.add(note)
        self._called = []
        self._builder.form = BlockStyle()

    def _join_first_paragraph(self, note: Element) -> None:
        if len(note) > 1 and note[1].tag == "p":
            self._contents(note[1], Run(""), 0)
            self._shown.add(note[1])

    def _picture(self, image: Element) -> None:
        name, caption = _target_of(image), image.get("title", "")
        if name not in self._pictures:
            self._pictures[name] = picture_of(from_base64(self._binaries.get(name, "")))
        self._builder.mark(image.get("id"))
        if picture := self._pictures[name]:
            self._builder.add_picture(picture, caption, image.get("alt", ""))
        else:
            self._builder.lose("picture", name=_address_of(image).removeprefix("#"))
            self._builder.add_comment(caption or image.get("alt", ""))


def _divided(bodies: list[Element]) -> tuple[list[Element], list[Element]]:
    """The story and its notes. A gamebook may keep its paragraphs as notes, for their links."""
    story, notes = bodies[:1], []
    has_paragraphs = sum(map(_has_number, bodies[0].iter())) > 1
    for body in bodies[1:]:
        is_named = _NOTES.search(body.get("name", ""))
        if is_named and has_paragraphs and not _leads_onwards(body):
            notes.append(body)
        else:
            story.append(body)
            has_paragraphs = has_paragraphs or sum(map(_has_number, body.iter())) > 1
    return story, notes


def _leads_onwards(body: Element) -> bool:
    sections = {_id_of(each) for each in body.iter("section")} - {""}
    reached = sections & {_target_of(link) for link in body.iter("a")}
    return len(reached) > len(sections) / 3


def _has_number(element: Element) -> bool:
    if element.tag not in ("title", "subtitle", "p"):
        return False
    if element.tag == "title":
        return len(element) == 0 and bool(NUMBER_ALONE.fullmatch(_text_of(element)))
    return bool(_NUMBERED.match("".join(element.itertext()).strip()))


def _unprinted_numbers(bodies: list[Element]) -> dict[Element, str]:
    """Where sections show no number at all, the one in an id such as `p12` is used."""
    sections = [each for body in bodies for each in body.iter("section")]
    numbers = {
        each: found[1]
        for each in sections
        if (found := re.fullmatch(r"\D*([0-9]{1,6})", _id_of(each)))
    }
    if any(re.search("[0-9]", _opening_of(each)) for each in numbers):
        return {}
    if sum(_has_number(each) for body in bodies for each in body.iter()) > len(numbers) / 2:
        return {}
    return numbers if len(set(numbers.values())) == len(numbers) > 1 else {}


def _opening_of(section: Element) -> str:
    title = section.find("title")
    return _text_of(section.find("*"))[:3] if title is None else _text_of(title)


def _name_of(author: Element) -> str:
    parts = [_text_of(author.find(f"{part}-name")) for part in ("first", "middle", "last")]
    return (
        one_line(" ".join(parts))
        or _text_of(author.find("nickname"))
        or one_line(author.text or "")
    )


def _text_of(element: Element | None) -> str:
    return "" if element is None else one_line(" ".join(element.itertext()))


def _id_of(element: Element) -> str:
    return anchor_name(element.get("id", ""))


def _address_of(element: Element) -> str:
    return next((value for key, value in element.items() if key.endswith("href")), "")


def _target_of(element: Element) -> str:
    return anchor_name(_address_of(element)).removeprefix("#")
