"""The book at a glance, and the starter book for an empty folder."""

from turnto.diagnostics import without_consequences
from turnto.editor.overview import Entry, entries
from turnto.editor.project import Buffers, Problems
from turnto.files.rules import built_in_names
from turnto.files.starter import add_starter
from turnto.ide.query import BadQuery, Query, Route
from turnto.ide.routes.map import chart
from turnto.ide.typed import Splice
from turnto.resources import LANGUAGES


def _overview(query: Query) -> object:
    project = query.project
    book = project.book
    problems = [] if project.failure else _listed(query, project.problems, project.buffer)
    query.app_state.follow_last_project()
    found = [] if project.failure else entries(project)
    places = {each.key: place for place, each in enumerate(found)}
    failure = project.failure and project.failure.message
    return {
        "title": "" if failure else book.title,
        "language": book.language,
        "failure": failure and query.app_state.folder.tell(failure, query.language),
        "isEmpty": bool(failure and failure.key == "files.no-sources"),
        "stories": [
            query.app_state.folder.relative(path)
            for path in project.files
            if path.suffix.lower() == ".turn"
        ],
        "themes": {file.path: each.design.theme for each in book.volumes for file in each.files},
        "paragraphs": [_paragraph(query, each) for each in found],
        "links": [[places[each.key], places[to]] for each in found for to in each.leads_to],
        "chart": chart(query),
        "problems": problems,
    }


def _problems(query: Query) -> object:
    """Those of the overview, sooner, or else None if they have to wait for it."""
    app_state, problems = query.app_state, None
    base, version = query.text("base", ""), query.text("version", "")
    splices = query.field("splices", dict, {})
    changes = {app_state.folder.resolve(path): _splice(each) for path, each in splices.items()}
    with app_state.typing_lock:
        drafts = app_state.typed.drafts_after(base, version, changes)
        project = app_state.followed(query.language)
        if project and drafts is not None and (found := project.problems_after(drafts)):
            problems = _listed(query, found, project.later_buffer)
    return {"isKnown": drafts is not None, "problems": problems}


def _splice(value: object) -> Splice:
    match value:
        case [int(start), int(end), list(lines)] if all(type(each) is str for each in lines):
            return start, end, lines
    raise BadQuery("splices")


def _listed(query: Query, found: Problems, buffer_of: Buffers) -> list[object]:
    causes = set(without_consequences(each for own in found.values() for _, each in own))
    return [
        {
            "place": query.place(place, buffer_of),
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
