"""A short way to raise a finding whose words are in `findings.toml`."""

from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.syntax import ast


def say(phrase: str, /, **values: object) -> Message:
    return Message(f"findings.{phrase}", **values)


def about(
    code: str, name: ast.Name | ast.Target, phrase: str, hint: Message | None, **values: object
) -> Finding:
    """A finding that points at a name, and whose phrase may quote it as `{name}`."""
    return Finding(code, name.span, say(phrase, name=name.text, **values), hint, name=name.text)
