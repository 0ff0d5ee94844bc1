"""The printed document as a Word file."""

from turnto.model.design import Design
from turnto.paper.document import Document


def render_docx(document: Document, design: Design) -> bytes:
    """Of a document that has been through `typeset`."""
    # python-docx is slow to load.
    from turnto.export.docx.package import write_package

    return write_package(document, design)
