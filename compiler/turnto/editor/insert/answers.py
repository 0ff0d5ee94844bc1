"""What a writer has put in a form."""

from turnto.errors import TurntoError
from turnto.files.text import tidy
from turnto.messages import Message

Fields = dict[str, object]
"""Answers as they are sent to a form."""


class CannotInsert(TurntoError):
    """The form is unfinished, or what it asks for has no place at the cursor."""

    def __init__(self, phrase: str, **values: object) -> None:
        super().__init__(Message(f"ide-editor.{phrase}", **values))


class Answers:
    """A JSON object, in which any field may be left out."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise CannotInsert("bad-answer", field=repr(fields))
        self._fields = fields

    def text(self, field: str) -> str:
        """On one line, however it was typed."""
        value = self._fields.get(field, "")
        if not isinstance(value, str):
            raise CannotInsert("bad-answer", field=field)
        return " ".join(tidy(value).split())

    def needed(self, field: str, complaint: str) -> str:
        if text := self.text(field):
            return text
        raise CannotInsert(complaint)

    def one_of(self, field: str, *options: str) -> str:
        """The first, if it is left out."""
        if (text := self.text(field) or options[0]) in options:
            return text
        raise CannotInsert("bad-answer", field=field)

    def is_on(self, field: str) -> bool:
        return self._fields.get(field) is True

    def part(self, field: str) -> "Answers":
        return Answers(self._fields.get(field) or {})

    def parts(self, field: str) -> list["Answers"]:
        value = self._fields.get(field) or []
        if not isinstance(value, list):
            raise CannotInsert("bad-answer", field=field)
        return [Answers(each) for each in value]
