"""What the editor asks about the text at the cursor, and the forms of its Insert menu."""

from turnto.editor.completion import completions
from turnto.editor.fixes import fixes
from turnto.editor.hover import hover, section_at
from turnto.editor.insert.answers import CannotInsert
from turnto.editor.insert.insertion import Insertion, first_answers, insert, new_findings
from turnto.editor.insert.options import outcomes_above, stock
from turnto.editor.rename import rename, renameable
from turnto.ide.query import Query, Route
from turnto.syntax.grammar import STARTS, keywords
from turnto.workspace.buffer import Range

_LETTERS_AROUND_A_USE = 60
_TRUE_OF_ANYTHING_NEW = (
    *("codeword-never-gained", "codeword-never-tested", "never-gained"),
    *("unused-declaration", "unreachable-paragraph"),
)


def _keywords(_: Query) -> object:
    return {grammar: sorted(keywords(grammar)) for grammar in STARTS}


def _completions(query: Query) -> object:
    place, found = completions(query.snapshot, *query.cursor())
    return {"place": query.place(place), "options": [each._asdict() for each in found]}


def _hover(query: Query) -> object:
    return hover(query.snapshot, *query.cursor())


def _uses(query: Query) -> object:
    snapshot = query.snapshot
    found = snapshot.occurrence_at(*query.cursor())
    if found is None:
        return None
    uses = []
    for each in snapshot.index.of(found.symbol):
        place = snapshot.range_of(each.span)
        if query.is_own(place.path):
            line = snapshot.buffer(place.path).lines[place.line]
            first = max(place.start - _LETTERS_AROUND_A_USE, 0)
            uses.append(
                {
                    "place": query.place(place),
                    "use": each.use,
                    "section": section_at(snapshot, each.span),
                    "before": "…" * bool(first) + line[first : place.start].lstrip(),
                    "name": line[place.start : place.end],
                    "after": line[place.end :][:_LETTERS_AROUND_A_USE],
                }
            )
    return {"name": found.text, "uses": uses}


def _renameable(query: Query) -> object:
    return renameable(query.snapshot, *query.cursor()).text


def _rename(query: Query) -> object:
    return query.edits(rename(query.snapshot, *query.cursor(), query.text("name")))


def _fixes(query: Query) -> object:
    """Nothing, if the problem is no longer in that place."""
    snapshot, (path, line, column) = query.snapshot, query.cursor()
    found = query.in_time(lambda: snapshot.problems_and_notes) or snapshot.problems
    return [
        {"title": fix.title, "edits": query.edits(fix.edits)}
        for place, each in found.get(path, ())
        if (place.line, place.start, each.code) == (line, column, query.text("code"))
        for fix in fixes(snapshot, place, each)
    ]


def _selection(query: Query) -> Range:
    path, line, column = query.cursor()
    return Range(path, line, column, column + len(query.text("selected", "")))


def _stock(query: Query) -> object:
    snapshot = query.snapshot
    outcomes = outcomes_above(snapshot, *query.cursor()) if "line" in query.fields else []
    found = {**stock(snapshot, query.path()), "outcomes": outcomes}
    if (form := query.text("form", "")) in ("mechanic", "guards"):
        found["first"], found["isEdited"] = first_answers(snapshot, _selection(query), form)
    return found


def _insertion_asked(query: Query) -> Insertion:
    fields = query.field("answers", dict)
    return insert(query.snapshot, _selection(query), query.text("form"), fields)


def _insertion(query: Query) -> object:
    """A form is asked about as it is filled in, so an unfinished one is no failure."""
    try:
        found = _insertion_asked(query)
    except CannotInsert as error:
        return {"wanted": error.message.render(query.language), "edits": [], "scores": []}
    edits = query.edits(found.edits)
    before_caret = found.edits[0].text[: found.caret].replace("\r\n", "\n").replace("\r", "\n")
    return {"wanted": None, "edits": edits, "beforeCaret": before_caret, "scores": found.scores}


def _insertion_findings(query: Query) -> object:
    found = new_findings(query.snapshot, _insertion_asked(query).edits)
    return [
        {"severity": each.severity, "message": each.message}
        for each in found
        if each.code not in _TRUE_OF_ANYTHING_NEW and not each.kind
    ]


ROUTES: dict[str, Route] = {
    "keywords": _keywords,
    "completions": _completions,
    "hover": _hover,
    "uses": _uses,
    "renameable": _renameable,
    "rename-name": _rename,
    "fixes": _fixes,
    "insertion-stock": _stock,
    "insertion": _insertion,
    "insertion-findings": _insertion_findings,
}
