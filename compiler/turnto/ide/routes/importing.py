"""The Import button."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from turnto.errors import FileError
from turnto.files.guard import Folder
from turnto.files.series import series_file
from turnto.files.text import tidy
from turnto.ide.keeping.naming import is_of
from turnto.ide.keeping.shelf import Shelf
from turnto.ide.question import BadQuestion, Question, Route
from turnto.ide.routes.documents import change
from turnto.importing.converting import convert
from turnto.importing.result import Imported
from turnto.importing.saving import add_pictures, add_script
from turnto.importing.script import Script
from turnto.importing.updating import earlier_import, fit_settings
from turnto.messages import Message


def _import(question: Question) -> object:
    """If the book seems to have it already, the author must first choose `over` or `isNew`."""
    desk, root = question.desk, question.desk.folder.root
    if desk.home != root or series_file(root):
        raise FileError(Message("ide-import.needs-folder"))
    desk.folder.resolve("pictures")
    with _uploaded(question) as original:
        script = convert(original)
        answer, notes = change(question, lambda shelf: _bring_in(question, shelf, script, original))
    return {**answer, "notes": notes}


@contextmanager
def _uploaded(question: Question) -> Iterator[Path]:
    """The file comes from the browser's own dialog, so the server reads nothing outside."""
    with TemporaryDirectory() as name:
        scratch = Folder(Path(name))
        original = scratch.resolve(question.text("name"))
        original.write_bytes(question.upload())
        try:
            yield original
        except FileError as error:
            cause = scratch.tell(error.message, question.language)
            raise FileError(Message("ide-import.failed", cause=cause)) from None


def _bring_in(
    question: Question, shelf: Shelf, script: Script, original: Path
) -> dict[str, object]:
    folder, language = question.desk.folder, question.language
    names, stories = [name for name in shelf.names() if is_of(name, (".turn",))], {}
    for name in names:
        with suppress(FileError):
            stories[name] = tidy(shelf.keeper.text(name))
    if over := question.text("over", ""):
        if over not in stories:
            raise BadQuestion("over")
        kept = fit_settings(script, stories, over, is_main=shelf.starts.holds_one(over))
        shelf.keeper.writable(over)
        made = add_pictures(script, original, folder.root, language)
        shelf.keeper.rewrite({over: "\n".join([*kept, script.text])})
        shelf.starts.replaced(over)
        return _report(question, made, over, len(kept)) | {"isUpdate": True}
    if not question.field("isNew", bool, False) and (found := earlier_import(script, stories)):
        return {"offer": dict(zip(("path", "shared", "count"), found, strict=True))}
    made = add_script(script, original, folder.root, language, joins_book=bool(names))
    return _report(question, made, folder.relative(made.files[0]), 0)


def _report(question: Question, made: Imported, path: str, lines_above: int) -> dict[str, object]:
    start = {"path": path, "start": 0, "end": 0}
    return {
        "path": path,
        "summary": made.summary(question.language),
        "doubts": [
            {"text": text, "place": start | {"line": lines_above + line - 1}}
            for line, text in made.doubts
        ],
    }


ROUTES: dict[str, Route] = {"import": _import}
