"""`phrases`."""

import json
import re
from pathlib import Path

import click

from turnto.cli import options
from turnto.cli.console import Console
from turnto.cli.output import show
from turnto.files.faults import Faults
from turnto.files.loading import load_book
from turnto.importing.file_types import is_importable
from turnto.model.style.house import Phrase
from turnto.names import fold


@options.command()
@options.path
@click.argument("words", nargs=-1)
@options.rules
def phrases(console: Console, path: Path, words: tuple[str, ...], output: str) -> None:
    """List the phrases that book.toml can replace, or those with these words."""
    # A mistake in book.toml is the likeliest reason to ask, and so must not stop the answer.
    is_usual = is_importable(path) or console.rules or console.labels
    book = console.load(path) if is_usual else load_book(path, Faults(are_fatal=False))
    console.book_language = book.language
    wanted = fold(" ".join(words)).split()
    found = {
        key: phrase
        for key, phrase in book.style.replaceable().items()
        if all(each in fold(_line(key, phrase)) for each in wanted)
    }
    if output == "json":
        console.json({"phrases": found})
    elif found:
        show("\n".join(["[phrases]", *(_line(*each) for each in found.items())]))
    else:
        console.say("no-phrases", words=" ".join(words))


def _line(key: str, phrase: Phrase) -> str:
    """As it would stand in `book.toml`."""
    name = key if re.fullmatch(r"[-.\w]+", key) else json.dumps(key)
    value = json.dumps(phrase, ensure_ascii=False).replace("\N{NO-BREAK SPACE}", r"\u00a0")
    return f"{name} = {value}"
