"""The book at a glance: its paragraphs, problems and names, or a starter for an empty folder."""

from turnto.diagnostics import without_consequences
from turnto.editor.name_table import register
from turnto.editor.overview import Entry, entries
from turnto.files.starter import add_starter, system_names
from turnto.ide.query import Query, Route
from turnto.ide.routes.map import chart
from turnto.resources import LANGUAGES


def _overview(query: Query) -> object:
    snapshot = query.snapshot
    book = snapshot.book
    problems = {"problems": []} if snapshot.failure else _listed(query)
    found = [] if snapshot.failure else entries(snapshot)
    places = {each.key: place for place, each in enumerate(found)}
    failure = snapshot.failure and snapshot.failure.message
    return {
        "title": "" if failure else book.title,
        "language": book.language,
        "failure": failure and query.tell(failure),
        "isEmpty": bool(failure and failure.key == "files.no-sources"),
        "stories": [
            query.folder.relative(path) for path in snapshot.files if path.suffix.lower() == ".turn"
        ],
        "themes": {file.path: each.design.theme for each in book.volumes for file in each.files},
        "paragraphs": [_paragraph(query, each) for each in found],
        "links": [[places[each.key], places[to]] for each in found for to in each.leads_to],
        "chart": chart(query),
        **problems,
    }


def _problems(query: Query) -> object:
    """Those of the overview, without waiting for the rest of it."""
    return {"isKnown": True, **({"problems": None} if query.snapshot.failure else _listed(query))}


def _listed(query: Query) -> dict[str, object]:
    """While the notes of a review are still being looked for, the window is to ask again."""
    found = query.snapshot.problems
    whole = query.in_time(lambda: query.snapshot.problems_and_notes)
    found = whole or found
    causes = set(without_consequences(each for own in found.values() for _, each in own))
    listed = [
        {
            "place": query.place(place),
            "severity": each.severity,
            "code": each.code,
            "summary": each.summary,
            "hint": each.hint,
            "paragraph": each.paragraph,
            **({"kind": each.kind} if each.kind else {}),
        }
        for path, problems in found.items()
        if query.is_own(path)
        for place, each in problems
        if each in causes
    ]
    return {"problems": listed, **({"isPartial": True} if whole is None else {})}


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
    language = query.one_of("bookLanguage", LANGUAGES)
    rules = query.one_of("rules", ("", *system_names()), "")
    title, is_blank = query.text("title", ""), query.field("isBlank", bool, False)
    written = add_starter(query.folder.root, language, rules or None, title, is_blank)
    query.app_state.disk_changed()
    return [query.folder.relative(each) for each in written]


def _names(query: Query) -> object:
    return [
        {
            "key": entry.key,
            "name": entry.name,
            "kind": entry.kind,
            "ownKind": entry.own_kind,
            "label": entry.label,
            "builtIn": entry.built_in,
            "doubt": entry.doubt,
            "lines": [
                {"use": use, "place": query.place(place), "text": text, "paragraph": paragraph}
                for use, place, text, paragraph in entry.lines
                if query.is_own(place.path)
            ],
        }
        for entry in register(query.snapshot)
    ]


ROUTES: dict[str, Route] = {
    "overview": _overview,
    "problems": _problems,
    "names": _names,
    "starter": _starter,
}
