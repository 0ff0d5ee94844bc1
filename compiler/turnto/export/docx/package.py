"""The parts of the Word file around its text: page, footer, styles, settings and properties."""

import copy
import io
import zipfile

import docx
from docx.document import Document as WordFile
from docx.shared import Twips

from turnto.export.archives import edition_date, xml_safe, zipped
from turnto.export.docx.blocks import Blocks, Room
from turnto.export.docx.body import write_body
from turnto.export.docx.markup import element, paragraph, run, twips
from turnto.export.docx.sent_copy import add_sent_copy
from turnto.export.docx.styles import LOCALES, Styles, numbering
from turnto.model.design import Design
from turnto.paper.document import Document

_UNUSED_PARTS = (
    *("thumbnail", "extended-properties", "customXml", "stylesWithEffects"),
    *("theme", "fontTable", "webSettings"),
)
"""Parts of python-docx's blank document that a book does not use, and should not pass on."""
_LONGEST_PROPERTY = 255


def render_docx(document: Document, design: Design) -> bytes:
    """Of a document that has been through `typeset`."""
    labels = document.editions["label"]
    styles = Styles(design.theme)
    file = _blank(styles.theme.bullet)
    room = _set_page(file, design)
    _set_footer(file, f"{document.title} · {labels['page']}\N{NO-BREAK SPACE}")
    _set_properties(file, document, design)
    blocks = Blocks(file.part, styles, labels["picture"])
    body = file.element.body
    content = []
    if design.cover:
        cover = paragraph("Cover")
        cover.append(blocks.picture(design.cover, labels["cover"], room, is_full_page=True))
        # A section of its own, so that the title page is still a first page, with no footer.
        cover[0].append(copy.deepcopy(body.sectPr))
        content.append(cover)
    body[:0] = content + write_body(document, design.imprint, blocks, room)
    file.styles.element[:] = list(styles.elements(document.language, room.width))
    add_sent_copy(file, document)
    saved = io.BytesIO()
    file.save(saved)
    # python-docx stamps each part with the time.
    with zipfile.ZipFile(saved) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()})


def _blank(bullet: str) -> WordFile:
    file = docx.Document()
    for relations in (file.part.package.rels, file.part.rels):
        for key, relation in list(relations.items()):
            if relation.reltype.endswith(_UNUSED_PARTS):
                del relations[key]
    file.part.numbering_part.element[:] = numbering(bullet)
    # Without this Word opens the file in its compatibility mode.
    version = element(
        "compatSetting",
        name="compatibilityMode",
        uri="http://schemas.microsoft.com/office/word",
        val=15,
    )
    hyphens = (element("autoHyphenation"), element("doNotHyphenateCaps"))
    file.settings.element[:] = [*hyphens, element("compat", version)]
    return file


def _set_page(file: WordFile, design: Design) -> Room:
    """It is read on a screen or in loose sheets, so its margins are not mirrored."""
    width, height = twips(design.width), twips(design.height)
    margins = design.margins
    side = twips((margins.inside + margins.outside) / 2)
    end = twips((margins.top + margins.bottom) / 2)
    page = file.sections[0]
    page.page_width, page.page_height = Twips(width), Twips(height)
    page.left_margin = page.right_margin = Twips(side)
    page.top_margin = page.bottom_margin = Twips(end)
    page.header_distance = page.footer_distance = Twips(end // 2)
    return Room(width - 2 * side, height - 2 * end)


def _set_footer(file: WordFile, words: str) -> None:
    """A bare page number would be taken for a paragraph's."""
    page = file.sections[0]
    page.different_first_page_header_footer = True
    (line,) = page.footer.paragraphs
    line.add_run(xml_safe(words))
    page.footer.part.element[0].append(element("fldSimple", run("1"), instr="PAGE"))


def _set_properties(file: WordFile, document: Document, design: Design) -> None:
    def fitted(text: str | None) -> str:
        return xml_safe(text or "")[:_LONGEST_PROPERTY]

    properties = file.core_properties
    properties.title = fitted(document.title)
    properties.author = properties.last_modified_by = fitted(document.author)
    properties.subject = fitted(document.series)
    properties.language = LOCALES[document.language]
    properties.comments = fitted(design.description)
    properties.keywords = fitted(", ".join(design.keywords))
    properties.created = properties.modified = edition_date()
