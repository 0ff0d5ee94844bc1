"""Search and replace, across the book."""

from dataclasses import replace

from turnto.editor.search import Search, matches, replacement
from turnto.editor.walk_quotes import edits_to_walks
from turnto.ide.query import Place, Query, Route
from turnto.workspace.buffer import Range

_MOST_LISTED = 500
_BEFORE, _AFTER = 24, 80


def _search_in(query: Query) -> Search:
    return Search(
        query.text("words"),
        match_case=query.field("matchCase", bool, False),
        whole_words=query.field("wholeWords", bool, False),
        prose_only=query.field("proseOnly", bool, True),
        word_starts=query.field("wordStarts", bool, True),
    )


def _search(query: Query) -> object:
    snapshot, search = query.snapshot, _search_in(query)
    found = list(matches(snapshot, search))
    anywhere = matches(snapshot, replace(search, prose_only=False, word_starts=False))
    return {
        "count": len(found),
        "leftOut": max(sum(1 for _ in anywhere) - len(found), 0),
        "matches": [_in_context(query, each) for each in found[:_MOST_LISTED]],
    }


def _in_context(query: Query, place: Range) -> object:
    line = query.snapshot.buffer(place.path).lines[place.line]
    before = line[: place.start].lstrip()
    return {
        "place": query.place(place),
        "before": before if len(before) <= _BEFORE else "…" + before[-_BEFORE:].split(" ", 1)[-1],
        "text": line[place.start : place.end],
        "after": line[place.end : place.end + _AFTER],
    }


def _replace(query: Query) -> object:
    """The edits for every match, those in `path`, or the one at `only`. The page makes them."""
    snapshot, search, words = query.snapshot, _search_in(query), query.text("with")
    only = query.field("only", dict, {})
    path = query.text("path", "") and query.path()
    found = list(matches(snapshot, search))
    edits = [
        replacement(snapshot, search, each, words)
        for each in found
        if (not path or each.path == path) and (not only or _is_at(query.place(each), only))
    ]
    is_everywhere = len(edits) == len(found)
    return query.edits([*edits, *edits_to_walks(snapshot, edits, search, words, is_everywhere)])


def _is_at(place: Place, other: Place) -> bool:
    return all(place[part] == other.get(part) for part in ("path", "line", "start", "end"))


ROUTES: dict[str, Route] = {"search": _search, "replace": _replace}
