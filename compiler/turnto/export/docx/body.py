"""The Word file's text in order, from the title page to the lists of codewords."""

from turnto.export.docx.blocks import Blocks, Room
from turnto.export.docx.markup import Element, bookmark_name, element, paragraph, parted, run, table
from turnto.paper.document import Document, Section, SheetPart, SheetStat
from turnto.paper.typography import typeset_string
from turnto.wording.phrases import Run, Text, joined, plain

_LINE = 370
_WORDS_ACROSS = 3


def write_body(document: Document, imprint: str, blocks: Blocks, room: Room) -> list[Element]:
    written = [paragraph("Title", document.title)]
    written += [paragraph("Subtitle", each) for each in (document.series, document.place) if each]
    if document.author:
        written.append(paragraph("Author", document.author))
    lines = filter(str.strip, imprint.splitlines())
    written += [paragraph("Imprint", typeset_string(line, document.language)) for line in lines]
    written.append(paragraph("heading 1", document.words["how"]))
    written += [paragraph("Body Text", text) for text in document.how_to_play]
    if document.rules:
        written.append(paragraph("heading 1", document.words["rules"]))
    for part in document.rules:
        written += [paragraph("Subheading", part.title or ""), *blocks.write(part.blocks, room)]
    for above, section in zip([None, *document.sections], document.sections, strict=False):
        if section.number is not None and (above is None or above.makes_hero):
            # Or the navigation pane would file the story under the rules, or the hero's page.
            written.append(paragraph("heading 1", document.title))
        written += _heading(section) + blocks.write(section.blocks, room)
    return parted(written + _sheet(document, room) + _word_lists(document, room))


def _heading(section: Section) -> list[Element]:
    """A paragraph's holds its number and nothing else, so that a program can read it back."""
    number = section.number
    if number is None:
        return [paragraph("heading 1", section.title or "")]
    heading = paragraph("heading 2")
    heading.append(element("bookmarkStart", id=number, name=bookmark_name(number)))
    heading.append(run(str(number)))
    heading.append(element("bookmarkEnd", id=number))
    written = [heading]
    if section.title:
        written.append(paragraph("Paragraph Title", section.title))
    if section.boxes:
        labels = (label and f"{label}\N{NO-BREAK SPACE}" for label in section.boxes)
        boxes = joined(([Run(label), Run("", box=True)] for label in labels), "\N{EN SPACE}")
        written.append(paragraph("Paragraph Boxes", boxes))
    return written


def _sheet(document: Document, room: Room) -> list[Element]:
    sheet, words = document.sheet, document.words
    written = []
    if sheet.stats:
        head = [[paragraph("Table Heading", each)] for each in ("", words["start"], words["now"])]
        rows = [head, *(_stat(stat, stat.start) for stat in sheet.stats)]
        written.append(table("Table Grid", room.shared([5, 2, 3]), rows, heads=1, height=_LINE))
    parts = [
        *(each for each in sheet.sections if each.stats),
        *[SheetPart(words["items"], 6)] * sheet.has_items,
        *[SheetPart(words["flags"], 2)] * sheet.has_flags,
        *(each for each in sheet.sections if not each.stats),
        *[SheetPart(words["detours"], 1)] * sheet.has_detours,
    ]
    if not (written or parts):
        return []
    if len(sheet.stats) < 4:
        parts.append(SheetPart(words["notes"], 2))
    for part in parts:
        written += _part(part, room)
    return [paragraph("heading 1", words["sheet"]), *written]


def _stat(stat: SheetStat, start: str) -> list[list[Element]]:
    label = [paragraph("Table Text", [Run(stat.label, strong=True)])]
    note = [paragraph("Small Print", stat.note)] if stat.note else []
    return [label + note, [paragraph("Table Number", start)]]


def _part(part: SheetPart, room: Room) -> list[Element]:
    written = [paragraph("Subheading", part.title)]
    written += [paragraph("Sheet Note", note) for note in part.notes]
    if part.stats:
        rows = [_stat(stat, "" if stat.start == "0" else stat.start) for stat in part.stats]
        written.append(table("Table Grid", room.shared([1, 1]), rows, height=_LINE))
    styles = ["Table Label"] * (part.lines - 1) + ["Table Text"]
    blank = [[[paragraph(style)]] for style in styles[: part.lines]]
    if part.columns:
        head = [[paragraph("Table Heading", column)] for column in part.columns]
        lengths = [len(plain(column)) + 3 for column in part.columns]
        # The first column is for a name.
        lengths[0] = max(lengths[0], sum(lengths) // 4)
        widths = room.shared(lengths)
        written.append(table("Table Grid", widths, [head, *blank], heads=1, height=_LINE))
    elif blank:
        written.append(table("Ruled Lines", [room.measure], blank, height=_LINE))
    return written


def _word_lists(document: Document, room: Room) -> list[Element]:
    sheet, words = document.sheet, document.words

    def ticked(names: list[str]) -> list[Text]:
        box = [Run("", box=True), Run("\N{NO-BREAK SPACE}")]
        return [[*box, Run(name, em=True)] for name in names]

    def listed(texts: list[Text]) -> list[Element]:
        cells = [[paragraph("Table Text", text)] for text in texts]
        down = -(-len(cells) // _WORDS_ACROSS)
        rows = [cells[start::down] for start in range(down)]
        return [table("Word List", room.shared([1] * _WORDS_ACROSS), rows)] if rows else []

    written = []
    if sheet.codewords or sheet.other_codewords:
        written += [paragraph("heading 1", words["codewords"]), *listed(ticked(sheet.codewords))]
    if sheet.other_codewords:
        written.append(paragraph("Subheading", words["other-codewords"]))
        written += listed(ticked(sheet.other_codewords))
    if sheet.counters:
        written.append(paragraph("Subheading" if written else "heading 1", words["counters"]))
        written += listed([[Run(name, em=True), Run(" ____")] for name in sheet.counters])
    return written
