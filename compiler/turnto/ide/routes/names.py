"""The table of codewords, items and the other names."""

from turnto.editor.name_table import register
from turnto.ide.query import Query, Route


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


ROUTES: dict[str, Route] = {"names": _names}
