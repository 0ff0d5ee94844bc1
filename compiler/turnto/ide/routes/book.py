"""The book at a glance, and the starter book for an empty folder."""

from turnto.diagnostics import without_consequences
from turnto.editor.overview import Entry, entries
from turnto.editor.project import Buffers, Problems
from turnto.files.rules import built_in_names
from turnto.files.starter import add_starter
from turnto.ide.question import BadQuestion, Question, Route
from turnto.ide.routes.map import chart
from turnto.ide.typed import Splice
from turnto.resources import LANGUAGES


def _overview(question: Question) -> object:
    project = question.project
    book = project.book
    problems = [] if project.failure else _listed(question, project.problems, project.buffer)
    question.desk.follow_last_project()
    found = [] if project.failure else entries(project)
    places = {each.key: place for place, each in enumerate(found)}
    failure = project.failure and project.failure.message
    return {
        "title": "" if failure else book.title,
        "language": book.language,
        "failure": failure and question.desk.folder.tell(failure, question.language),
        "isEmpty": bool(failure and failure.key == "files.no-sources"),
        "stories": [
            question.desk.folder.relative(path)
            for path in project.files
            if path.suffix.lower() == ".turn"
        ],
        "themes": {file.path: each.design.theme for each in book.volumes for file in each.files},
        "paragraphs": [_paragraph(question, each) for each in found],
        "links": [[places[each.key], places[to]] for each in found for to in each.leads_to],
        "chart": chart(question),
        "problems": problems,
    }


def _problems(question: Question) -> object:
    """Those of the overview, sooner, or else None if they have to wait for it."""
    desk, problems = question.desk, None
    base, version = question.text("base", ""), question.text("version", "")
    splices = question.field("splices", dict, {})
    changes = {desk.folder.resolve(path): _splice(each) for path, each in splices.items()}
    with desk.typing_lock:
        drafts = desk.typed.drafts_after(base, version, changes)
        project = desk.followed(question.language)
        if project and drafts is not None and (found := project.problems_after(drafts)):
            problems = _listed(question, found, project.later_buffer)
    return {"isKnown": drafts is not None, "problems": problems}


def _splice(value: object) -> Splice:
    match value:
        case [int(start), int(end), list(lines)] if all(type(each) is str for each in lines):
            return start, end, lines
    raise BadQuestion("splices")


def _listed(question: Question, found: Problems, buffer_of: Buffers) -> list[object]:
    causes = set(without_consequences(each for own in found.values() for _, each in own))
    return [
        {
            "place": question.place(place, buffer_of),
            "severity": each.severity,
            "code": each.code,
            "summary": each.summary,
            "hint": each.hint,
            "paragraph": each.paragraph,
        }
        for path, problems in found.items()
        if question.is_own(path)
        for place, each in problems
        if each in causes
    ]


def _paragraph(question: Question, entry: Entry) -> dict[str, object]:
    return {
        "key": entry.key,
        "name": entry.name,
        "number": entry.number,
        "title": entry.title,
        "opening": entry.opening,
        "place": question.place(entry.place),
        "lastLine": entry.last_line,
        "words": entry.words,
        "ending": entry.ending,
        "isStart": entry.is_start,
        "unreachable": entry.is_unreachable,
        "part": entry.part,
    }


def _starter(question: Question) -> object:
    language, rules = question.text("bookLanguage"), question.text("rules", "")
    if language not in LANGUAGES:
        raise BadQuestion("bookLanguage")
    if rules and rules not in built_in_names():
        raise BadQuestion("rules")
    desk = question.desk
    title, is_blank = question.text("title", ""), question.field("isBlank", bool, False)
    written = add_starter(desk.folder.root, language, rules or None, title, is_blank)
    desk.disk_changed()
    return [desk.folder.relative(each) for each in written]


ROUTES: dict[str, Route] = {"overview": _overview, "problems": _problems, "starter": _starter}
