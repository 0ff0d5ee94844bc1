"""The Tools pane: starting and cancelling jobs, and the files that they make."""

from pathlib import PurePosixPath
from urllib.parse import quote

from starlette.responses import Response

from turnto.errors import FileError, TurntoError
from turnto.files.text import read_bytes
from turnto.ide.jobs.fingerprint import fingerprints
from turnto.ide.jobs.protocol import KINDS, OUTPUT_FOLDER, JobOrder
from turnto.ide.query import BadQuery, Query, Route
from turnto.messages import Message

_MOST = {"seconds": 3_600, "runs": 100_000_000}
_MEDIA_TYPES = {
    ".pdf": "application/pdf",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".json": "application/json",
    ".epub": "application/epub+zip",
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}
# The sandbox gives a page an origin of its own, which the server refuses.
_SANDBOX = (
    "sandbox allow-scripts allow-forms allow-modals allow-downloads; default-src 'none'; "
    "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
# A browser's viewer of PDFs does not start under a stricter one.
_FOR_PDF = "frame-ancestors 'none'"


def _states(query: Query) -> object:
    return {job.order.kind: job.state for job in query.app_state.jobs.latest}


def _start(query: Query) -> object:
    app_state, starts = query.app_state, query.field("starts", dict, {})
    if any(type(value) is not int for value in starts.values()):
        raise BadQuery("starts")
    order = JobOrder(
        query.one_of("kind", KINDS),
        app_state.home,
        app_state.folder.root,
        query.language,
        seconds=_amount(query, "seconds"),
        first_book=query.text("book", "") or None,
        reach=_names(query, "reach"),
        obtain=_names(query, "obtain"),
        starts=starts,
        runs=_amount(query, "runs"),
        report=query.field("report", bool, False),
        theme=query.theme(),
    )
    app_state.folder.refuse_links_out()
    query.app_state.jobs.start(order)
    return _states(query)


def _cancel(query: Query) -> object:
    query.app_state.jobs.cancel(query.one_of("kind", KINDS))
    return _states(query)


def _amount(query: Query, name: str) -> int | None:
    if query.fields.get(name) is None:
        return None
    if not 1 <= (amount := query.number(name)) <= _MOST[name]:
        label = Message(f"ide-tools.{name}")
        raise TurntoError(Message("ide-tools.out-of-range", name=label, most=_MOST[name]))
    return amount


def _names(query: Query, field: str) -> tuple[str, ...]:
    return tuple(filter(None, (each.strip() for each in query.text(field, "").split(","))))


def _choices(query: Query) -> object:
    """What the pane's fields can offer, and what tells it that a result is stale."""
    snapshot = query.snapshot
    book = snapshot.book
    names = [each for each in book.names.values() if not each.guessed]
    return {
        "fingerprints": fingerprints(snapshot),
        "books": [
            {"folder": each.folder, "title": each.title}
            for each in book.volumes
            if book.is_series and each.entry and not each.unwritten
        ],
        "names": [each.name.text for each in names if each.kind != "stat"],
        "stats": [
            each.name.text
            for each in names
            if each.kind == "stat" and not (each.origin and each.origin.kind != "stat")
        ],
        "most": _MOST,
    }


def _output(query: Query) -> Response:
    """Only what a job has made. A page that came with the folder could read its own address."""
    name = query.text("path")
    made = (
        each["path"] for job in query.app_state.jobs.latest for each in job.state.get("files", ())
    )
    file = PurePosixPath(name)
    if name not in made or file.parts[0] != OUTPUT_FOLDER or file.suffix not in _MEDIA_TYPES:
        raise FileError(Message("ide-tools.no-output", path=name))
    manner = "attachment" if query.text("download", "") else "inline"
    headers = {
        "content-disposition": f"{manner}; filename*=utf-8''{quote(file.name)}",
        "content-security-policy": _FOR_PDF if file.suffix == ".pdf" else _SANDBOX,
    }
    return Response(read_bytes(query.path()), 200, headers, _MEDIA_TYPES[file.suffix])


ROUTES: dict[str, Route] = {
    "jobs": _states,
    "start-job": _start,
    "cancel-job": _cancel,
    "job-choices": _choices,
}
PAGES: dict[str, Route] = {"output": _output}
