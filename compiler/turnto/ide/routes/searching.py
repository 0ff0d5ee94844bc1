"""Search and replace, across the book."""

from dataclasses import replace

from turnto.editor.places import Stretch
from turnto.editor.quoting import edits_to_walks
from turnto.editor.searching import Search, matches, replacement
from turnto.ide.question import Place, Question, Route

_MOST_LISTED = 500
_BEFORE, _AFTER = 24, 80


def _search_in(question: Question) -> Search:
    return Search(
        question.text("words"),
        match_case=question.field("matchCase", bool, False),
        whole_words=question.field("wholeWords", bool, False),
        prose_only=question.field("proseOnly", bool, True),
        word_starts=question.field("wordStarts", bool, True),
    )


def _search(question: Question) -> object:
    project, search = question.project, _search_in(question)
    found = list(matches(project, search))
    anywhere = matches(project, replace(search, prose_only=False, word_starts=False))
    return {
        "count": len(found),
        "leftOut": max(sum(1 for _ in anywhere) - len(found), 0),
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
    """The edits for every match, those in `path`, or the one at `only`. The page makes them."""
    project, search, words = question.project, _search_in(question), question.text("with")
    only = question.field("only", dict, {})
    path = question.text("path", "") and question.path()
    found = list(matches(project, search))
    edits = [
        replacement(project, search, each, words)
        for each in found
        if (not path or each.path == path) and (not only or _is_at(question.place(each), only))
    ]
    is_everywhere = len(edits) == len(found)
    return question.edits([*edits, *edits_to_walks(project, edits, search, words, is_everywhere)])


def _is_at(place: Place, other: Place) -> bool:
    return all(place[part] == other.get(part) for part in ("path", "line", "start", "end"))


ROUTES: dict[str, Route] = {"search": _search, "replace": _replace}
