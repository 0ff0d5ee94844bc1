"""`import`."""

from pathlib import Path

import click

import turnto
from turnto.cli import options
from turnto.cli.console import Console
from turnto.cli.output import show
from turnto.messages import Message


@click.command("import")
@click.argument("file", type=options.ANY_PATH)
@click.option(
    "--out",
    type=options.ANY_PATH,
    metavar="DIR",
    help="The new book's folder.  [default: named after the file]",
)
@click.option("--story", metavar="NAME", help="Which story of a Twine archive.")
@click.option(
    "--encoding", metavar="NAME", help="Of a file that is not in Unicode.  [default: detected]"
)
@options.language
@options.output_format()
@click.pass_obj
def import_(
    console: Console,
    file: Path,
    out: Path | None,
    story: str | None,
    encoding: str | None,
    output: str,
) -> None:
    """Make a book of a manuscript (.docx, .odt, .txt, .md, .fb2) or a Twine story."""
    made = turnto.import_book(
        file, out=out, story=story, language=console.chosen_language, encoding=encoding
    )
    console.book_language = made.language
    if output == "json":
        console.json(made.to_json())
        return
    console.diagnostics(made.diagnostics)
    show("\n".join(made.summary(console.language)))
    console.say("wrote", path=made.files[0])
    if made.diagnostics:
        show(Message("importing.to-settle").render(console.language))
