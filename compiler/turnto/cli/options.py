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


def _set_rules(context: click.Context, _: click.Parameter, names: tuple[str, ...]) -> None:
    context.ensure_object(Console).rules = names


def _set_labels(context: click.Context, _: click.Parameter, pairs: tuple[str, ...]) -> None:
    for pair in pairs:
        name, is_pair, label = pair.partition("=")
        if not is_pair:
            raise click.BadParameter(f"{pair!r} is not written like SKILL=Agility.")
        context.ensure_object(Console).labels[name.strip()] = label.strip()


def rules(function: Callable[..., Any]) -> Callable[..., Any]:
    """The `Console` keeps them."""
    with_labels = click.option(
        "--label",
        multiple=True,
        callback=_set_labels,
        expose_value=False,
        metavar="STAT=WORDS",
        help="What the manuscript calls that stat, or its money. May be repeated.",
    )(function)
    return click.option(
        "--rules",
        multiple=True,
        callback=_set_rules,
        expose_value=False,
        metavar="NAME",
        help="Enforce a manuscript's mechanics by this system or rules file. May be repeated.",
    )(with_labels)


def book(function: Callable[..., Any]) -> Callable[..., Any]:
    """The path of a book or a manuscript, for `Console.load`."""
    return path(rules(function))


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
