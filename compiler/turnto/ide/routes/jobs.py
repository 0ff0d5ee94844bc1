"""The Tools pane: starting and cancelling jobs, and the files that they make."""

import threading
from pathlib import PurePosixPath
from urllib.parse import quote

from starlette.responses import Response

from turnto.errors import FileError, TurntoError
from turnto.files.text import read_bytes
from turnto.ide.desk import Desk
from turnto.ide.jobs.fingerprint import fingerprints
from turnto.ide.jobs.orders import KINDS, OUTPUT_FOLDER, JobOrder
from turnto.ide.jobs.running import Jobs
from turnto.ide.question import BadQuestion, Question, Route
from turnto.messages import Message
from turnto.model.design import THEMES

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

_all_jobs: dict[Desk, Jobs] = {}
_making_jobs = threading.Lock()


def _jobs(question: Question) -> Jobs:
    with _making_jobs:
        if question.desk not in _all_jobs:
            _all_jobs[question.desk] = Jobs(question.desk)
        return _all_jobs[question.desk]


def _states(question: Question) -> object:
    return {job.order.kind: job.state for job in _jobs(question).latest}


def _start(question: Question) -> object:
    desk, starts = question.desk, question.field("starts", dict, {})
    if any(type(value) is not int for value in starts.values()):
        raise BadQuestion("starts")
    order = JobOrder(
        _kind(question),
        desk.home,
        desk.folder.root,
        question.language,
        seconds=_amount(question, "seconds"),
        first_book=question.text("book", "") or None,
        reach=_names(question, "reach"),
        obtain=_names(question, "obtain"),
        starts=starts,
        runs=_amount(question, "runs"),
        report=question.field("report", bool, False),
        theme=theme_of(question),
    )
    desk.folder.refuse_links_out()
    _jobs(question).start(order)
    return _states(question)


def _cancel(question: Question) -> object:
    _jobs(question).cancel(_kind(question))
    return _states(question)


def _kind(question: Question) -> str:
    if (kind := question.text("kind")) not in KINDS:
        raise BadQuestion("kind")
    return kind


def theme_of(question: Question) -> str | None:
    if (theme := question.text("theme", "")) not in ("", *THEMES):
        raise BadQuestion("theme")
    return theme or None


def _amount(question: Question, name: str) -> int | None:
    if question.fields.get(name) is None:
        return None
    if not 1 <= (amount := question.number(name)) <= _MOST[name]:
        label = Message(f"ide-tools.{name}")
        raise TurntoError(Message("ide-tools.out-of-range", name=label, most=_MOST[name]))
    return amount


def _names(question: Question, field: str) -> tuple[str, ...]:
    return tuple(filter(None, (each.strip() for each in question.text(field, "").split(","))))


def _choices(question: Question) -> object:
    """What the pane's fields can offer, and what tells it that a result is stale."""
    project = question.project
    book = project.book
    names = [each for each in book.names.values() if not each.guessed]
    return {
        "fingerprints": fingerprints(project),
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


def _output(question: Question) -> Response:
    """Only what a job has made. A page that came with the folder could read its own address."""
    name = question.text("path")
    made = (each["path"] for job in _jobs(question).latest for each in job.state.get("files", ()))
    file = PurePosixPath(name)
    if name not in made or file.parts[0] != OUTPUT_FOLDER or file.suffix not in _MEDIA_TYPES:
        raise FileError(Message("ide-tools.no-output", path=name))
    manner = "attachment" if question.text("download", "") else "inline"
    headers = {
        "content-disposition": f"{manner}; filename*=utf-8''{quote(file.name)}",
        "content-security-policy": _FOR_PDF if file.suffix == ".pdf" else _SANDBOX,
    }
    return Response(read_bytes(question.path()), 200, headers, _MEDIA_TYPES[file.suffix])


ROUTES: dict[str, Route] = {
    "jobs": _states,
    "start-job": _start,
    "cancel-job": _cancel,
    "job-choices": _choices,
}
PAGES: dict[str, Route] = {"output": _output}
