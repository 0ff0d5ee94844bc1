"""The table of codewords, items and the other names."""

from turnto.editor.register import register
from turnto.ide.question import Question, Route


def _names(question: Question) -> object:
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
                {"use": use, "place": question.place(place), "text": text, "paragraph": paragraph}
                for use, place, text, paragraph in entry.lines
                if question.is_own(place.path)
            ],
        }
        for entry in register(question.project)
    ]


ROUTES: dict[str, Route] = {"names": _names}
