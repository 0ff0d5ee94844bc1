"""The only way to the terminal, which nothing in a stranger's book or bundle may steer."""

import re
from typing import NamedTuple

import click

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Styled(NamedTuple):
    text: str
    colour: str | None = None
    bold: bool = False


def visible(text: str) -> str:
    """Control characters are spelt as in JSON, so a JSON document keeps its meaning."""
    return CONTROL.sub(lambda sign: f"\\u{ord(sign[0]):04x}", text)


def show(*parts: str | Styled, err: bool = False) -> None:
    """The parts in a row, and then the end of the line."""
    click.echo("".join(map(_coded, parts)), err=err)


def _coded(part: str | Styled) -> str:
    if isinstance(part, str):
        return visible(part)
    return click.style(visible(part.text), fg=part.colour, bold=part.bold)
