"""What the editor asks about the text at the cursor, and the forms of its Insert menu."""

from turnto.editor.completion import completions
from turnto.editor.fixing import fixes
from turnto.editor.hovering import hover, section_at
from turnto.editor.inserting.answers import CannotInsert
from turnto.editor.inserting.insertion import Insertion, insert, new_findings
from turnto.editor.inserting.stock import stock
from turnto.editor.places import Stretch
from turnto.editor.renaming import rename, renameable
from turnto.ide.question import Question, Route
from turnto.syntax.grammar import STARTS, keywords

_MOST_PARAGRAPHS_TO_RECHECK = 600
"""A longer book takes so long to check that a form would seem to hang."""
_LETTERS_AROUND_A_USE = 60
_TRUE_OF_ANYTHING_NEW = (
    *("codeword-never-gained", "codeword-never-tested", "never-gained"),
    *("unused-declaration", "unreachable-paragraph"),
)


def _keywords(_: Question) -> object:
    return {grammar: sorted(keywords(grammar)) for grammar in STARTS}


def _completions(question: Question) -> object:
    place, found = completions(question.project, *question.cursor())
    return {"place": question.place(place), "options": [each._asdict() for each in found]}


def _hover(question: Question) -> object:
    return hover(question.project, *question.cursor())


def _uses(question: Question) -> object:
    project = question.project
    found = project.occurrence_at(*question.cursor())
    if found is None:
        return None
    uses = []
    for each in project.occurrences[found.symbol]:
        place = project.stretch(each.span)
        if question.is_own(place.path):
            line = project.buffer(place.path).lines[place.line]
            first = max(place.start - _LETTERS_AROUND_A_USE, 0)
            uses.append(
                {
                    "place": question.place(place),
                    "use": each.use,
                    "section": section_at(project, each.span),
                    "before": "…" * bool(first) + line[first : place.start].lstrip(),
                    "name": line[place.start : place.end],
                    "after": line[place.end :][:_LETTERS_AROUND_A_USE],
                }
            )
    return {"name": found.text, "uses": uses}


def _renameable(question: Question) -> object:
    return renameable(question.project, *question.cursor()).text


def _rename(question: Question) -> object:
    return question.edits(rename(question.project, *question.cursor(), question.text("name")))


def _fixes(question: Question) -> object:
    """Nothing, if the problem is no longer in that place."""
    project, (path, line, column) = question.project, question.cursor()
    return [
        {"title": fix.title, "edits": question.edits([fix.edit])}
        for place, each in project.problems.get(path, ())
        if (place.line, place.start, each.code) == (line, column, question.text("code"))
        for fix in fixes(project, place, each)
    ]


def _stock(question: Question) -> object:
    return stock(question.project, question.path())


def _insertion_asked(question: Question) -> Insertion:
    path, line, column = question.cursor()
    selection = Stretch(path, line, column, column + len(question.text("selected", "")))
    fields = question.field("answers", dict)
    return insert(question.project, selection, question.text("form"), fields)


def _insertion(question: Question) -> object:
    """A form is asked about as it is filled in, so an unfinished one is no failure."""
    try:
        found = _insertion_asked(question)
    except CannotInsert as error:
        return {"wanted": error.message.render(question.language), "edits": [], "scores": []}
    edits = question.edits(found.edits)
    before_caret = found.edits[0].text[: found.caret].replace("\r\n", "\n").replace("\r", "\n")
    return {"wanted": None, "edits": edits, "beforeCaret": before_caret, "scores": found.scores}


def _insertion_findings(question: Question) -> object:
    if len(question.project.book.paragraphs) > _MOST_PARAGRAPHS_TO_RECHECK:
        return []
    found = new_findings(question.project, _insertion_asked(question).edits)
    return [
        {"severity": each.severity, "message": each.message}
        for each in found
        if each.code not in _TRUE_OF_ANYTHING_NEW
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
