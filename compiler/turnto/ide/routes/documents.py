"""The author's files: their text, their names and their earlier versions."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar, cast, get_args

from starlette.responses import Response

from turnto.errors import FileError
from turnto.files.pictures import media_type_of
from turnto.files.text import read_bytes
from turnto.ide.keeping.forms import text_of, version_of
from turnto.ide.keeping.history import id_of
from turnto.ide.keeping.keeper import Keeper, Splice
from turnto.ide.keeping.naming import PICTURES, TEXTS, is_of
from turnto.ide.keeping.shelf import Shelf, shelf_of
from turnto.ide.keeping.thinning import Reason
from turnto.ide.question import BadQuestion, Question, Route
from turnto.messages import Message

_Done = TypeVar("_Done")
# An SVG picture can hold a script, which must not run beside the token.
_PICTURE_POLICY = {
    "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'"
}


def _keeper(question: Question) -> Keeper:
    return shelf_of(question.desk).keeper


def _name(question: Question, suffixes: tuple[str, ...] = TEXTS) -> str:
    name = question.desk.folder.relative(question.path())
    if not is_of(name, suffixes):
        raise FileError(Message("ide-documents.not-of-book", path=name))
    return name


def _worded(question: Question, message: Message) -> str:
    return question.desk.folder.tell(message, question.language)


def _files(question: Question) -> object:
    shelf = shelf_of(question.desk)
    return {"files": shelf.names(), "deleted": shelf.deleted(), "isLone": shelf.is_lone}


def _read(question: Question) -> object:
    """What is on disk, and whether the save that `writer` numbered `serial` ever got there."""
    keeper = _keeper(question)
    with keeper.lock:
        sight = _sight(question, _name(question))
        writer, serial = question.text("writer", ""), question.number("serial", 0)
        return sight | {
            "hasLanded": bool(writer) and keeper.history.receipts().get(writer) == serial
        }


def _sight(question: Question, name: str) -> dict[str, object]:
    keeper, known, version = _keeper(question), question.text("version", ""), None
    try:
        if (seen := keeper.look(name)) is None:
            new_name = keeper.moves.get(name)
            return {"state": "moved", "to": new_name} if new_name else {"state": "missing"}
        if (version := version_of(seen.data)) == known:
            return {"state": "same"}
        if known:
            question.desk.disk_changed()
        text = text_of(seen.data, Path(name))
        return {"state": "text", "text": text, "version": version, "isOurs": seen.is_ours}
    except FileError as error:
        return {
            "state": "unreadable",
            "cause": _worded(question, error.message),
            "version": version,
        }


def _save(question: Question) -> object:
    """Takes only what has changed, which is small enough for a tab to send as it closes."""
    keeper, name = _keeper(question), _name(question)
    splice = Splice(question.number("from"), question.number("to"), question.text("insert"))
    if not 0 <= splice.start <= splice.end:
        raise BadQuestion("from")
    version, writer = question.text("version"), question.text("writer", "")
    serial = question.number("serial", 0)
    with keeper.lock:
        if (saved := keeper.save(name, version, splice)) is None:
            return {"state": "stale"}
        if writer:
            with suppress(FileError):  # Without it, the worst is a needless question.
                keeper.history.add_receipt(writer, serial)
    question.desk.disk_changed(saved=name)
    question.desk.events.send("documents", versions={name: saved.version}, isSave=True)
    if not is_of(name, (".turn", ".rules", ".walk")):
        # Stylesheets, and much that settings lead to, are read from the disk alone.
        question.desk.events.send("disk")
    return {
        "state": "saved",
        "version": saved.version,
        "text": saved.text,
        "abandonedEncoding": saved.abandoned_encoding,
        "historyFailure": saved.history_failure and _worded(question, saved.history_failure),
    }


def _keep(question: Question) -> object:
    keeper, name = _keeper(question), _name(question)
    if (reason := question.text("reason")) not in get_args(Reason):
        raise BadQuestion("reason")
    with keeper.lock:
        keeper.history.keep(name, keeper.encoded(name, question.text("text")), cast(Reason, reason))
    return {}


def _versions(question: Question) -> object:
    versions = _keeper(question).history.versions(_name(question, TEXTS + PICTURES))
    return [
        {"id": id_of(each), "time": each.time.isoformat(), "reason": each.reason}
        for each in reversed(versions)
    ]


def _version(question: Question) -> object:
    name = _name(question)
    return {"text": text_of(_keeper(question).history.read(name, question.text("id")), Path(name))}


def change(question: Question, act: Callable[[Shelf], _Done]) -> tuple[_Done, list[str]]:
    """Of which files there are, or what they hold. Gives also what else had to be done."""
    shelf = shelf_of(question.desk)
    notes: list[Message] = []
    try:
        with shelf.keeper.lock:
            shelf.notes = notes
            with shelf.starts.kept(notes):
                done = act(shelf)
    finally:
        question.desk.disk_changed()
        question.desk.events.send("disk")
    return done, [_worded(question, each) for each in notes]


def changing(act: Callable[[Question, Shelf], str]) -> Route:
    """A route that makes such a change, and answers with the file's path."""

    def route(question: Question) -> object:
        name, notes = change(question, partial(act, question))
        return {"path": name, "notes": notes} if notes else {"path": name}

    return route


def _create(question: Question, shelf: Shelf) -> str:
    name = question.text("path")
    return shelf.create(name, shelf.keeper.encoded(name, question.text("text", "")))


def _put_back(question: Question, shelf: Shelf) -> str:
    """A tab's text, for a file that is gone, or that is no text at the version `over`."""
    name = _name(question)
    seen = shelf.keeper.look(name)
    if seen is None:
        shelf.put(name, shelf.keeper.encoded(name, question.text("text")))
        shelf.starts.restored(name)
    elif version_of(seen.data) == question.text("over", ""):
        shelf.keeper.replace_unreadable(name, seen, question.text("text"))
    else:
        raise FileError(Message("ide-documents.changed-again", path=name))
    return name


def _rename(question: Question, shelf: Shelf) -> str:
    suffixes = ("",) if question.path().is_dir() else TEXTS + PICTURES
    return shelf.rename(_name(question, suffixes), question.text("to"))


def _delete(question: Question, shelf: Shelf) -> str:
    shelf.delete(name := _name(question, TEXTS + PICTURES))
    return name


def _undelete(question: Question, shelf: Shelf) -> str:
    name, history = _name(question, TEXTS + PICTURES), shelf.keeper.history
    newest = "".join(map(id_of, history.versions(name)[-1:]))
    shelf.put(name, history.read(name, question.text("id", newest)))
    shelf.starts.restored(name)
    return name


def _add_picture(question: Question, shelf: Shelf) -> str:
    return shelf.add_picture(question.text("name"), question.upload())


def _picture(question: Question) -> object:
    name, path = _name(question, PICTURES), question.path()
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
