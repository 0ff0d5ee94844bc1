"""The book at a glance, and the starter book for an empty folder."""

from turnto.diagnostics import without_consequences
from turnto.editor.overview import Entry, entries
from turnto.files.rules import built_in_names
from turnto.files.starter import add_starter
from turnto.ide.query import BadQuery, Query, Route
from turnto.ide.routes.map import chart
from turnto.resources import LANGUAGES


def _overview(query: Query) -> object:
    snapshot = query.snapshot
    book = snapshot.book
    problems = [] if snapshot.failure else _listed(query)
    found = [] if snapshot.failure else entries(snapshot)
    places = {each.key: place for place, each in enumerate(found)}
    failure = snapshot.failure and snapshot.failure.message
    return {
        "title": "" if failure else book.title,
        "language": book.language,
        "failure": failure and query.app_state.folder.tell(failure, query.language),
        "isEmpty": bool(failure and failure.key == "files.no-sources"),
        "stories": [
            query.app_state.folder.relative(path)
            for path in snapshot.files
            if path.suffix.lower() == ".turn"
        ],
        "themes": {file.path: each.design.theme for each in book.volumes for file in each.files},
        "paragraphs": [_paragraph(query, each) for each in found],
        "links": [[places[each.key], places[to]] for each in found for to in each.leads_to],
        "chart": chart(query),
        "problems": problems,
    }


def _problems(query: Query) -> object:
    """Those of the overview, without waiting for the rest of it."""
    return {"isKnown": True, "problems": None if query.snapshot.failure else _listed(query)}


def _listed(query: Query) -> list[object]:
    found = query.snapshot.problems
    causes = set(without_consequences(each for own in found.values() for _, each in own))
    return [
        {
            "place": query.place(place),
            "severity": each.severity,
            "code": each.code,
            "summary": each.summary,
            "hint": each.hint,
            "paragraph": each.paragraph,
        }
        for path, problems in found.items()
        if query.is_own(path)
        for place, each in problems
        if each in causes
    ]


def _paragraph(query: Query, entry: Entry) -> dict[str, object]:
    return {
        "key": entry.key,
        "name": entry.name,
        "number": entry.number,
        "title": entry.title,
        "opening": entry.opening,
        "place": query.place(entry.place),
        "lastLine": entry.last_line,
        "words": entry.words,
        "ending": entry.ending,
        "isStart": entry.is_start,
        "unreachable": entry.is_unreachable,
        "part": entry.part,
    }


def _starter(query: Query) -> object:
    language, rules = query.text("bookLanguage"), query.text("rules", "")
    if language not in LANGUAGES:
        raise BadQuery("bookLanguage")
    if rules and rules not in built_in_names():
        raise BadQuery("rules")
    app_state = query.app_state
    title, is_blank = query.text("title", ""), query.field("isBlank", bool, False)
    written = add_starter(app_state.folder.root, language, rules or None, title, is_blank)
    app_state.disk_changed()
    return [app_state.folder.relative(each) for each in written]


ROUTES: dict[str, Route] = {"overview": _overview, "problems": _problems, "starter": _starter}
