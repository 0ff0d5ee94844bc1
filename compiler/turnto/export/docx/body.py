"""The Word file's text in order, from the title page to the lists of codewords."""

from turnto.export.docx.blocks import Blocks, Room
from turnto.export.docx.markup import Element, bookmark_name, element, paragraph, parted, run
from turnto.export.docx.sheet import write_sheet, write_words
from turnto.paper.document import Document, Section
from turnto.paper.typography import typeset_string
from turnto.wording.phrases import Run, joined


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
    if document.sections[0].number is not None:
        # Or the navigation pane would file the story under the rules.
        written.append(paragraph("heading 1", document.title))
    for section in document.sections:
        written += _heading(section) + blocks.write(section.blocks, room)
    return parted(written + write_sheet(document, room) + write_words(document, room))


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
