"""What the window sets for the whole book: its start and its theme."""

import tomlkit
from tomlkit.exceptions import TOMLKitError

from turnto.editor.inserting.placing import Sheet
from turnto.editor.starting import start_at
from turnto.errors import FileError, TurntoError
from turnto.files.series import series_file
from turnto.files.settings import SETTINGS_FILE
from turnto.files.toml import statements
from turnto.ide.keeping.shelf import Shelf
from turnto.ide.question import BadQuestion, Question, Route
from turnto.ide.routes.documents import changing
from turnto.ide.routes.jobs import theme_of
from turnto.messages import Message
from turnto.syntax import ast

_THEME = ("print", "theme")


def _start_here(question: Question) -> object:
    project, (path, line, _) = question.project, question.cursor()
    file, section = project.files.get(path), None
    if isinstance(file, ast.StoryFile):
        section = Sheet(file, project.buffer(path)).section_at(line)
    if not isinstance(section, ast.Paragraph):
        raise TurntoError(Message("ide-documents.start-needs-paragraph"))
    edits = start_at(project.book, section, project.buffer)
    return {"name": section.name.full, "edits": question.edits(edits)}


def _set_theme(question: Question, shelf: Shelf) -> str:
    """In a series, it is for all the books, unless the one that holds `path` has its own."""
    if (theme := theme_of(question)) is None:
        raise BadQuestion("theme")
    names, name = shelf.names(), SETTINGS_FILE
    if series_file(question.desk.folder.root):
        own = f"{question.text('path', '').partition('/')[0]}/{SETTINGS_FILE}"
        if own in names and any(_THEME in s.values for s in statements(shelf.keeper.text(own))):
            name = own
    if name in names:
        shelf.keeper.rewrite({name: _with_theme(name, shelf.keeper.text(name), theme)})
    else:
        shelf.create(name, _with_theme(name, "", theme).encode())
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
