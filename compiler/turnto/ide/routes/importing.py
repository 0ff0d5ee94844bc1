"""The Import button."""

from pathlib import Path
from tempfile import TemporaryDirectory

from turnto.errors import FileError
from turnto.files.folders import files_below
from turnto.files.series import series_file
from turnto.ide.folder import Folder
from turnto.ide.question import Question, Route
from turnto.importing.saving import import_beside
from turnto.messages import Message


def _import(question: Question) -> object:
    """The file comes from the browser's own dialog, so the server reads nothing outside."""
    desk, root = question.desk, question.desk.folder.root
    if desk.home != root or series_file(root):
        raise FileError(Message("ide-import.needs-folder"))
    desk.folder.resolve("pictures")
    with TemporaryDirectory() as name:
        scratch = Folder(Path(name))
        original = scratch.resolve(question.text("name"))
        original.write_bytes(question.upload())
        try:
            joins_book = bool(files_below(root, ".turn"))
            made = import_beside(original, root, question.language, joins_book)
        except FileError as error:
            cause = scratch.tell(error.message, question.language)
            raise FileError(Message("ide-import.failed", cause=cause)) from None
    desk.disk_changed()
    path = desk.folder.relative(made.files[0])
    return {
        "path": path,
        "summary": made.summary(question.language),
        "doubts": [
            {"text": text, "place": {"path": path, "line": line - 1, "start": 0, "end": 0}}
            for line, text in made.doubts
        ],
    }


ROUTES: dict[str, Route] = {"import": _import}
