"""The Import button."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from turnto.errors import FileError
from turnto.files.encodings import NAMES, EncodingNote, noting_encodings
from turnto.files.guard import Folder
from turnto.files.rules import built_in_names
from turnto.files.series import series_file
from turnto.files.starter import system_names
from turnto.files.text import tidy
from turnto.ide.query import BadQuery, Query, Route
from turnto.ide.routes.documents import change
from turnto.ide.storage.file_names import is_of
from turnto.ide.storage.files import BookFiles
from turnto.importing.output import Output
from turnto.importing.reimport import earlier_import, fit_settings
from turnto.importing.saving import Imported, add_beside, add_story
from turnto.importing.source import source_of
from turnto.importing.systems import Rules, rules_named
from turnto.messages import Message


def _import(query: Query) -> object:
    """If the book seems to have it already, the author must first choose `over` or `isNew`."""
    if query.app_state.files.is_lone or series_file(query.folder.root):
        raise FileError(Message("ide-import.needs-folder"))
    query.folder.resolve("pictures")
    with uploaded(query, "ide-import.failed") as original:
        with noting_encodings(query.text("encoding", "") or None) as encodings:
            script = source_of(original, _rules(query))
        answer, notes = change(query, lambda files: _bring_in(query, files, script, original))
    for note in encodings.values():
        answer["encoding"] = _encoding(query, note)
    return {**answer, "notes": notes}


def _rules(query: Query) -> Rules | None:
    names, labels = query.field("rules", list, []), query.field("labels", dict, {})
    known = (*built_in_names(), *_own_rules(query))
    if not all(each in known for each in names):
        raise BadQuery("rules")
    if not all(isinstance(each, str) for each in labels.values()):
        raise BadQuery("labels")
    return rules_named(names, labels, query.folder.root)


def _own_rules(query: Query) -> list[str]:
    names = (each for each in query.app_state.files.names() if "/" not in each)
    return [each.removesuffix(".rules") for each in names if each.endswith(".rules")]


def _rules_offer(query: Query, made: Imported) -> dict[str, object]:
    systems = system_names()
    return {
        "systems": systems,
        "own": [each for each in _own_rules(query) if each not in built_in_names()],
        "additions": [each for each in built_in_names() if each not in systems],
        "likely": made.likely_rules,
        "stats": made.enforcement.labels if made.enforcement else {},
    }


def _encoding(query: Query, note: EncodingNote) -> dict[str, object]:
    message = note._replace(path=Path(note.path.name)).message("choose-encoding")
    names = [name for codec, name in NAMES.items() if codec != "utf-8"]
    return {"text": message.render(query.language), "taken": NAMES[note.taken], "names": names}


@contextmanager
def uploaded(query: Query, failure: str) -> Iterator[Path]:
    """The file comes from the browser's own dialog, so the server reads nothing outside."""
    with TemporaryDirectory() as name:
        scratch = Folder(Path(name))
        original = scratch.resolve(query.text("name"))
        original.write_bytes(query.upload())
        try:
            yield original
        except FileError as error:
            cause = scratch.tell(error.message, query.language)
            raise FileError(Message(failure, cause=cause)) from None


def _bring_in(
    query: Query, book_files: BookFiles, script: Output, original: Path
) -> dict[str, object]:
    folder, language = query.folder, query.language
    names, stories = [name for name in book_files.names() if is_of(name, (".turn",))], {}
    for name in names:
        with suppress(FileError):
            stories[name] = tidy(book_files.autosave.text(name))
    over = query.text("over", "")
    # Another story may have rules or names of its own. The Review pane reads a whole book.
    takes_rules = script.is_manuscript and {*names} <= {over}
    if script.enforcement and not takes_rules:
        raise BadQuery("rules")
    if over:
        if over not in stories:
            raise BadQuery("over")
        kept = fit_settings(script, stories, over, is_main=book_files.starts.holds_one(over))
        book_files.autosave.writable(over)
        made = add_beside(script, original, folder.root, over, language)
        book_files.autosave.rewrite({over: "\n".join([*kept, script.text])})
        book_files.starts.replaced(over)
        return _report(query, made, over, len(kept), takes_rules) | {"isUpdate": True}
    if not query.field("isNew", bool, False) and (found := earlier_import(script, stories)):
        return {"offer": dict(zip(("path", "shared", "count"), found, strict=True))}
    made = add_story(script, original, folder.root, language, joins_book=bool(names))
    return _report(query, made, folder.relative(made.files[0]), 0, takes_rules)


def _report(
    query: Query, made: Imported, path: str, lines_above: int, takes_rules: bool
) -> dict[str, object]:
    start = {"path": path, "start": 0, "end": 0}
    return {
        "path": path,
        **({"rules": _rules_offer(query, made)} if takes_rules else {}),
        "summary": made.summary(query.language),
        "doubts": [
            {"text": text, "place": start | {"line": lines_above + line - 1}}
            for line, text in made.doubts
        ],
    }


ROUTES: dict[str, Route] = {"import": _import}
