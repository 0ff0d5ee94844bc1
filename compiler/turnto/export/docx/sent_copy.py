"""A copy of the Word file's text, kept within it, against which `merge` finds the corrections.

It is a custom XML part, which Word and LibreOffice pass on unread. The part holds a zip, in base64,
of the file's own text and styles, and of `names.json`. So it tells no more than the pages do.
"""

import base64
import hashlib
import json

from docx.document import Document as WordFile
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part

from turnto.export.archives import zipped
from turnto.paper.document import Document

TAG = "turntoSentCopy"
VERSION = 1
NAMES = "names.json"
"""The `name_digest` of each paragraph, by its number."""

_KEPT = ("/word/document.xml", "/word/styles.xml", "/word/numbering.xml", "/word/footer")
_PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_PROPERTIES = (
    '<ds:datastoreItem ds:itemID="{7D1B5C0E-3A54-4B7E-9C21-6F0A8E2D4B93}" '
    'xmlns:ds="http://schemas.openxmlformats.org/officeDocument/2006/customXml"/>'
)


def name_digest(key: str) -> str:
    """A paragraph's name may give away the plot."""
    return hashlib.sha256(key.encode()).hexdigest()[:8]


def add_sent_copy(file: WordFile, document: Document) -> None:
    package = file.part.package
    kept = (each for each in package.iter_parts() if each.partname.startswith(_KEPT))
    parts = {each.partname.membername: each.blob for each in kept}
    names = {each.number: name_digest(each.key) for each in document.sections if each.key}
    packed = base64.b64encode(zipped(parts | {NAMES: json.dumps(names).encode()})).decode()

    def part(name: str, kind: str, xml: str) -> Part:
        return Part(PackURI(f"/customXml/{name}1.xml"), kind, (_PROLOGUE + xml).encode(), package)

    whole = f'<{TAG} xmlns="urn:turnto:sent-copy" version="{VERSION}">{packed}</{TAG}>'
    item = part("item", CONTENT_TYPE.XML, whole)
    properties = part("itemProps", CONTENT_TYPE.OFC_CUSTOM_XML_PROPERTIES, _PROPERTIES)
    item.relate_to(properties, RELATIONSHIP_TYPE.CUSTOM_XML_PROPS)
    file.part.relate_to(item, RELATIONSHIP_TYPE.CUSTOM_XML)
