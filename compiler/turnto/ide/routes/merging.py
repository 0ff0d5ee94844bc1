"""The Merge button. The book is read from the disk, so the window saves its text first."""

from typing import get_args

from turnto.errors import FileError
from turnto.files.faults import Faults
from turnto.files.guard import Folder
from turnto.files.history import id_of
from turnto.files.loading import load_book
from turnto.ide.query import BadQuery, Query, Route
from turnto.ide.routes.documents import change
from turnto.ide.routes.importing import uploaded
from turnto.merging.outcome import Outcome, digest_of
from turnto.merging.plan import Change, Kind
from turnto.merging.saving import save
from turnto.merging.sources import work_out
from turnto.messages import Message
from turnto.model.book import Book


def _preview(query: Query) -> object:
    book = _book(query)
    outcome = _outcome(query, book, [], [])
    return {
        "state": digest_of(book),
        "changes": [_shown(query, each) for each in (*outcome.alarms, *outcome.changes)],
        "matters": [_shown(query, each, outcome.lacks_sent) for each in outcome.matters],
        "remarks": outcome.remarks,
        "lacksSent": outcome.lacks_sent,
    }


def _apply(query: Query) -> object:
    """If the book is not as the author saw it, the answer is a new preview."""
    book, history = _book(query), query.app_state.files.autosave.history
    if digest_of(book) != query.text("state"):
        return _preview(query)
    outcome = _outcome(query, book, _answers(query, "take"), _answers(query, "keep"))
    recoded, notes = change(query, lambda _: save(book, outcome))
    left = len(outcome.matters) + len(outcome.alarms)
    told = [Message("ide-merge.counts", changes=len(outcome.changes), left=left), *recoded]
    told += [Message("ide-merge.find-left")] * bool(left)
    told += [Message("ide-merge.kept", files=", ".join(outcome.texts))] * bool(outcome.texts)
    before = {
        name: [each for each in history.versions(name) if each.reason == "replace"][-1]
        for name in outcome.texts
    }
    return {
        "summary": [*map(query.tell, told), *outcome.remarks * (not outcome.lacks_sent)],
        "versions": {name: id_of(each) for name, each in before.items()},
        "notes": notes,
    }


def _book(query: Query) -> Book:
    return load_book(query.app_state.files.home, Faults(are_fatal=False))


def _answers(query: Query, name: str) -> list[str]:
    answers = query.field(name, list, [])
    if not all(isinstance(each, str) for each in answers):
        raise BadQuery(name)
    return answers


def _outcome(query: Query, book: Book, take: list[str], keep: list[str]) -> Outcome:
    with uploaded(query, "ide-merge.failed") as file:
        sent = None
        if fields := query.field("sent", dict, {}):
            earlier = Query(query.app_state, fields)
            sent = Folder(file.parent).resolve(f"earlier/{earlier.text('name')}")
            sent.parent.mkdir()
            sent.write_bytes(earlier.upload())
        try:
            return work_out(book, file, sent, take, keep, query.language)
        except FileError as error:
            if error.message.key != "merging.untraced":
                raise
            asked = query.tell(Message("ide-merge.untraced"))
            return Outcome({}, [], [], [], 0, remarks=[asked], lacks_sent=True)


def _shown(query: Query, change: Change, lacks_sent: bool = False) -> dict[str, object]:
    label = [Message("ide-merge.paragraph", name=change.paragraph)] * bool(change.paragraph)
    label += [Message("ide-merge.place", path=change.file, line=change.line)]
    sent, message = change.sent, change.message or ""
    if change.kind == "comment":
        phrase, author = "comment-on" if sent else "comment", change.author
        told = Message(
            f"ide-merge.{phrase}", author=author or Message("merging.editor"), about=sent
        )
        sent, message = change.returned, query.tell(told)
    if not change.can_take and change.kind in get_args(Kind):
        message += " " + query.tell(Message("merging.by-hand"))
    return {
        "id": change.id,
        "kind": change.kind,
        "label": " · ".join(map(query.tell, label)),
        "message": message,
        "sent": sent,
        "returned": change.returned,
        "now": change.now or ("" if change.kind == "collision" and not lacks_sent else sent),
        "canTake": change.can_take,
    }


ROUTES: dict[str, Route] = {"merge": _preview, "apply-merge": _apply}
