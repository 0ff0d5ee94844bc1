"""The author's files: their text, their names and their earlier versions."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from starlette.responses import Response

from turnto.errors import FileError
from turnto.files.encodings import noting_encodings
from turnto.files.history import REASONS, id_of
from turnto.files.pictures import media_type_of
from turnto.files.text import read_bytes
from turnto.ide.query import BadQuery, Query, Route
from turnto.ide.storage.autosave import Splice
from turnto.ide.storage.file_names import PICTURES, TEXTS, is_of
from turnto.ide.storage.files import BookFiles
from turnto.messages import Message

_Done = TypeVar("_Done")
# An SVG picture can hold a script, which must not run beside the token.
_PICTURE_POLICY = {
    "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'"
}


def _name(query: Query, suffixes: tuple[str, ...] = TEXTS) -> str:
    name = query.folder.relative(query.path())
    if not is_of(name, suffixes):
        raise FileError(Message("ide-documents.not-of-book", path=name))
    return name


def _files(query: Query) -> object:
    files = query.app_state.files
    return {"files": files.names(), "deleted": files.deleted(), "isLone": files.is_lone}


def _read(query: Query) -> object:
    """What is on disk, and whether the save that `writer` numbered `serial` ever got there."""
    autosave = query.app_state.files.autosave
    with autosave.lock:
        found = _on_disk(query, _name(query))
        writer, serial = query.text("writer", ""), query.number("serial", 0)
        return found | {
            "hasLanded": bool(writer) and autosave.history.receipts().get(writer) == serial
        }


def _on_disk(query: Query, name: str) -> dict[str, object]:
    autosave, known, version = query.app_state.files.autosave, query.text("version", ""), None
    try:
        if (seen := autosave.look(name)) is None:
            new_name = autosave.moves.get(name)
            return {"state": "moved", "to": new_name} if new_name else {"state": "missing"}
        if (version := autosave.version(name, seen.data)) == known:
            return {"state": "same"}
        if known:
            query.app_state.disk_changed()
        with noting_encodings() as notes:
            text = autosave.decoded(name, seen.data)
        found: dict[str, object] = {"text": text, "version": version, "isOurs": seen.is_ours}
        for note in notes.values():
            found["encodingNote"] = query.tell(note.message())
        return {"state": "text", **found}
    except FileError as error:
        return {"state": "unreadable", "cause": query.tell(error.message), "version": version}


def _save(query: Query) -> object:
    """Takes only what has changed, which is small enough for a tab to send as it closes."""
    autosave, name = query.app_state.files.autosave, _name(query)
    splice = Splice(query.number("from"), query.number("to"), query.text("insert"))
    if not 0 <= splice.start <= splice.end:
        raise BadQuery("from")
    version, writer = query.text("version"), query.text("writer", "")
    serial = query.number("serial", 0)
    with autosave.lock:
        if (saved := autosave.save(name, version, splice)) is None:
            return {"state": "stale"}
        if writer:
            with suppress(FileError):  # Without it, the worst is a needless question.
                autosave.history.add_receipt(writer, serial)
    query.app_state.disk_changed(saved=name)
    query.app_state.events.send("documents", versions={name: saved.version}, isSave=True)
    if not is_of(name, (".turn", ".rules", ".walk")):
        # Stylesheets, and much that settings lead to, are read from the disk alone.
        query.app_state.events.send("disk")
    return {
        "state": "saved",
        "version": saved.version,
        "text": saved.text,
        "abandonedEncoding": saved.abandoned_encoding,
        "historyFailure": saved.history_failure and query.tell(saved.history_failure),
    }


def _keep(query: Query) -> object:
    autosave, name = query.app_state.files.autosave, _name(query)
    reason = query.one_of("reason", REASONS)
    with autosave.lock:
        autosave.history.keep(name, autosave.encoded(name, query.text("text")), reason)
    return {}


def _versions(query: Query) -> object:
    versions = query.app_state.files.autosave.history.versions(_name(query, TEXTS + PICTURES))
    return [
        {"id": id_of(each), "time": each.time.isoformat(), "reason": each.reason}
        for each in reversed(versions)
    ]


def _version(query: Query) -> object:
    autosave, name = query.app_state.files.autosave, _name(query)
    return {"text": autosave.decoded(name, autosave.history.read(name, query.text("id")))}


def change(query: Query, act: Callable[[BookFiles], _Done]) -> tuple[_Done, list[str]]:
    """Of which files there are, or what they hold. Gives also what else had to be done."""
    book_files = query.app_state.files
    notes: list[Message] = []
    try:
        with book_files.autosave.lock:
            book_files.notes = notes
            with book_files.starts.kept(notes):
                done = act(book_files)
    finally:
        query.app_state.disk_changed()
        query.app_state.events.send("disk")
    return done, [query.tell(each) for each in notes]


def changing(act: Callable[[Query, BookFiles], str]) -> Route:
    """A route that makes such a change, and answers with the file's path."""

    def route(query: Query) -> object:
        name, notes = change(query, partial(act, query))
        return {"path": name, "notes": notes} if notes else {"path": name}

    return route


def _create(query: Query, book_files: BookFiles) -> str:
    name = query.text("path")
    return book_files.create(name, book_files.autosave.encoded(name, query.text("text", "")))


def _put_back(query: Query, book_files: BookFiles) -> str:
    """A tab's text, for a file that is gone, or that is no text at the version `over`."""
    name = _name(query)
    seen = book_files.autosave.look(name)
    if seen is None:
        book_files.put(name, book_files.autosave.encoded(name, query.text("text")))
        book_files.starts.restored(name)
    elif book_files.autosave.version(name, seen.data) == query.text("over", ""):
        book_files.autosave.replace_unreadable(name, seen, query.text("text"))
    else:
        raise FileError(Message("ide-documents.changed-again", path=name))
    return name


def _rename(query: Query, book_files: BookFiles) -> str:
    suffixes = ("",) if query.path().is_dir() else TEXTS + PICTURES
    return book_files.rename(_name(query, suffixes), query.text("to"))


def _delete(query: Query, book_files: BookFiles) -> str:
    book_files.delete(name := _name(query, TEXTS + PICTURES))
    return name


def _undelete(query: Query, book_files: BookFiles) -> str:
    name, history = _name(query, TEXTS + PICTURES), book_files.autosave.history
    newest = "".join(map(id_of, history.versions(name)[-1:]))
    book_files.put(name, history.read(name, query.text("id", newest)))
    book_files.starts.restored(name)
    return name


def _add_picture(query: Query, book_files: BookFiles) -> str:
    return book_files.add_picture(query.text("name"), query.upload())


def _picture(query: Query) -> object:
    name, path = _name(query, PICTURES), query.path()
    data = read_bytes(path)
    if (media_type := media_type_of(data, path.suffix.lower())) is None:
        raise FileError(Message("files.picture-damaged", path=name))
    return Response(data, media_type=media_type, headers=_PICTURE_POLICY)


ROUTES: dict[str, Route] = {
    "files": _files,
    "read": _read,
    "save": _save,
    "keep": _keep,
    "versions": _versions,
    "version": _version,
    "create-file": changing(_create),
    "put-back": changing(_put_back),
    "rename-file": changing(_rename),
    "delete-file": changing(_delete),
    "undelete-file": changing(_undelete),
    "add-picture": changing(_add_picture),
}
PAGES: dict[str, Route] = {"files/picture": _picture}
