"""What the window sets for the whole book: its start and its theme."""

import tomlkit
from tomlkit.exceptions import TOMLKitError

from turnto.editor.insert.placement import Sheet
from turnto.editor.start_paragraph import start_at
from turnto.errors import FileError, TurntoError
from turnto.files.series import series_file
from turnto.files.toml import SETTINGS_FILE, statements
from turnto.ide.query import Query, Route
from turnto.ide.routes.documents import changing
from turnto.ide.storage.files import BookFiles
from turnto.messages import Message
from turnto.model.design import THEMES
from turnto.syntax import ast

_THEME = ("print", "theme")


def _start_here(query: Query) -> object:
    snapshot, (path, line, _) = query.snapshot, query.cursor()
    file, section = snapshot.files.get(path), None
    if isinstance(file, ast.StoryFile):
        section = Sheet(file, snapshot.buffer(path)).section_at(line)
    if not isinstance(section, ast.Paragraph):
        raise TurntoError(Message("ide-documents.start-needs-paragraph"))
    edits = start_at(snapshot.book, section, snapshot.buffer)
    return {"name": section.name.full, "edits": query.edits(edits)}


def _set_theme(query: Query, book_files: BookFiles) -> str:
    """In a series, it is for all the books, unless the one that holds `path` has its own."""
    theme, autosave = query.one_of("theme", THEMES), book_files.autosave
    names, name = book_files.names(), SETTINGS_FILE
    if series_file(query.folder.root):
        own = f"{query.text('path', '').partition('/')[0]}/{SETTINGS_FILE}"
        if own in names and any(_THEME in s.values for s in statements(autosave.text(own))):
            name = own
    if name in names:
        autosave.rewrite({name: _with_theme(name, autosave.text(name), theme)})
    else:
        book_files.create(name, _with_theme(name, "", theme).encode())
    return name


def _with_theme(name: str, text: str, theme: str) -> str:
    lines = text.split("\n")
    for each in statements(text):
        lines[each.lines.start : each.lines.stop] = each.text.split("\n")
    try:
        document = tomlkit.parse("\n".join(lines).replace("\N{NO-BREAK SPACE}", " "))
        document.setdefault("print", tomlkit.table())["theme"] = theme
    except (TOMLKitError, TypeError):
        raise FileError(Message("ide-tools.mend-settings", path=name)) from None
    return tomlkit.dumps(document)


ROUTES: dict[str, Route] = {"start-here": _start_here, "set-theme": changing(_set_theme)}
