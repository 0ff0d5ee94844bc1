"""Search and replace, across the book."""

from turnto.editor.places import Stretch
from turnto.editor.searching import Search, matches, replacement
from turnto.ide.question import Question, Route

_MOST_LISTED = 500
_BEFORE, _AFTER = 24, 80


def _search_in(question: Question) -> Search:
    return Search(
        question.text("words"),
        match_case=question.field("matchCase", bool, False),
        whole_words=question.field("wholeWords", bool, False),
        prose_only=question.field("proseOnly", bool, False),
    )


def _search(question: Question) -> object:
    found = list(matches(question.project, _search_in(question)))
    return {
        "count": len(found),
        "matches": [_in_context(question, each) for each in found[:_MOST_LISTED]],
    }


def _in_context(question: Question, place: Stretch) -> object:
    line = question.project.buffer(place.path).lines[place.line]
    before = line[: place.start].lstrip()
    return {
        "place": question.place(place),
        "before": before if len(before) <= _BEFORE else "…" + before[-_BEFORE:].split(" ", 1)[-1],
        "text": line[place.start : place.end],
        "after": line[place.end : place.end + _AFTER],
    }


def _replace(question: Question) -> object:
    """The edits for every match, or for the one at the place `only`. The page makes them."""
    project, search, words = question.project, _search_in(question), question.text("with")
    only = question.field("only", dict, {})
    return question.edits(
        replacement(project, search, each, words)
        for each in matches(project, search)
        if not only or question.place(each) == only
    )


ROUTES: dict[str, Route] = {"search": _search, "replace": _replace}
