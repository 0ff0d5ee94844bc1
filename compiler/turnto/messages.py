"""Text for people, kept as a key and its values until the language is known."""

from turnto.resources import catalogue


class Message:
    """`Message("errors.no-file", path=…)` is the phrase `no-file` in each language's `errors.toml`.

    A value may itself be a message.
    """

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def render(self, language: str) -> str:
        name, phrase = self.key.split(".", 1)
        values = {
            field: value.render(language) if isinstance(value, Message) else value
            for field, value in self.values.items()
        }
        return str(catalogue(language, name)[phrase]).format_map(values)

    def __repr__(self) -> str:
        return f"Message({self.key!r}, {self.values!r})"


def with_hint(key: str, /, **values: object) -> tuple[Message, Message]:
    """A message, and the hint whose key is its own with `-hint` added."""
    return Message(key, **values), Message(f"{key}-hint", **values)
