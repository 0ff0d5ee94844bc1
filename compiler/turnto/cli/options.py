"""Arguments and options that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from turnto.cli.console import Console
from turnto.resources import LANGUAGES

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

# Click's own checks are off, so that a bad path gets our message in the author's language.
ANY_PATH = click.Path(path_type=Path, readable=False)


def _set_language(context: click.Context, _: click.Parameter, language: str | None) -> None:
    context.ensure_object(Console).chosen_language = language


path: Decorator = click.argument("path", type=ANY_PATH)
language: Decorator = click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    callback=_set_language,
    expose_value=False,
    is_eager=True,
    help="The language of messages.  [default: the book's]",
)
strict: Decorator = click.option("--strict", is_flag=True, help="Fail on warnings too.")
shuffle: Decorator = click.option(
    "--seed", default=0, show_default=True, help="Which shuffle numbers the paragraphs."
)
renumber: Decorator = click.option(
    "--renumber", is_flag=True, help="Shuffle even the paragraphs that are named by numbers."
)
first_book: Decorator = click.option(
    "--book", "first_book", metavar="FOLDER", help="In a series, begin in this book."
)


def seconds(help_: str) -> Decorator:
    return click.option("--seconds", type=click.FloatRange(0, 10**6), help=help_)


def output_file(flag: str, suffixes: tuple[str, ...], help_: str) -> Decorator:
    def check(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in suffixes:
            raise click.BadParameter(f"{str(path)!r} does not end in {suffixes[0]}.")
        return path

    return click.option(
        flag, type=ANY_PATH, callback=check, metavar=f"FILE{suffixes[0]}", help=help_
    )


def command(
    name: str | None = None, formats: tuple[str, ...] = ()
) -> Callable[[Callable[..., int | None]], click.Command]:
    """It is given the `Console`, and its last options are `--language` and `--format`."""

    def make(function: Callable[..., int | None]) -> click.Command:
        made = click.command(name)(click.pass_obj(function))
        language(made)
        choices = click.Choice(["text", "json", *formats])
        click.option("--format", "output", type=choices, default="text", show_default=True)(made)
        return made

    return make


def split_list(values: tuple[str, ...]) -> list[str]:
    """The entries of an option that may be repeated, with commas or spaces between them."""
    return [entry for value in values for entry in re.split(r"[,\s]+", value) if entry]
