"""Making a paragraph the start of its book."""

from collections.abc import Callable
from pathlib import Path

from turnto.editor.insert.placement import Sheet
from turnto.messages import Message
from turnto.model.book import Book, Volume
from turnto.syntax import ast
from turnto.workspace.buffer import Buffer, Edit


def start_settings(volume: Volume) -> list[ast.Setting]:
    return [each for file in volume.files for each in file.settings if each.name == "start"]


def start_at(
    book: Book, paragraph: ast.Paragraph, buffer_of: Callable[[Path], Buffer]
) -> list[Edit]:
    """`! start` goes into the paragraph's own file, so that the two stay together."""
    volume, edits = book.volume_at(paragraph.span), []
    code = Message("importing.code-start", name=paragraph.name.text).render(book.language)
    for file in volume.files:
        sheet = Sheet(file, buffer_of(Path(book.folder, file.path)))
        lines = [sheet.line_of(each) for each in file.settings if each.name == "start"]
        if file.path == paragraph.span.file and lines:
            edits.append(Edit(sheet.whole(lines.pop(0)), code))
        elif file.path == paragraph.span.file:
            line = sheet.after_section(-1)
            edits.append(sheet.buffer.insertion(line, [code] if line else [code, ""]))
        edits += (Edit(sheet.whole(line), "") for line in lines)
    return edits
