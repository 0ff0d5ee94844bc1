"""`new`, `check`, `build`, `graph`, `freeze` and `import`."""

import shlex
from collections import Counter
from pathlib import Path

import click
from click.core import ParameterSource

import turnto
from turnto.api import refuse_errors, spoilt_by_renumbering
from turnto.cache import Cache
from turnto.cli import options
from turnto.cli.console import Console
from turnto.cli.output import Styled, show
from turnto.cli.progress import page_count
from turnto.diagnostics import Diagnostic, stopping, without_consequences
from turnto.export.formats import (
    DEFAULT_FOLDER,
    DEFAULT_FORMATS,
    FORMATS,
    BuildOptions,
    PrintWarning,
    write_book,
)
from turnto.files.encodings import notes_json
from turnto.files.starter import system_names, write_starter
from turnto.messages import Message
from turnto.model.design import THEMES
from turnto.resources import LANGUAGES


@click.command()
@click.argument("folder", metavar="DIR", type=options.ANY_PATH)
@click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    show_default=True,
    help="The book's language.",
)
@click.option(
    "--rules",
    type=click.Choice(system_names(), case_sensitive=False),
    help="A built-in rule system for it to use.",
)
@click.pass_obj
def new(console: Console, folder: Path, language: str, rules: str | None) -> None:
    """Make a starter book in a new folder."""
    console.chosen_language = language
    story, *_ = (each for each in write_starter(folder, language, rules) if each.suffix == ".turn")
    name = str(folder)
    console.say("made", story=story, folder=shlex.quote(name) if " " in name else name)


@options.command()
@options.book
@options.strict
def check(console: Console, path: Path, strict: bool, output: str) -> int:
    """Report everything that is wrong with a book."""
    book = console.load(path)
    diagnostics = turnto.check(book, language=console.language)
    tally = _tally(book, diagnostics) if book.review_levels else {}
    if output == "json":
        listed = [each.to_json() for each in diagnostics]
        counts = {"mechanics": tally} if book.review_levels else {}
        console.json({"diagnostics": listed, **counts, **notes_json(console.encodings.values())})
        return 1 if stopping(diagnostics, strict) else 0
    # There may be hundreds of questions, so all else comes after them, where it stays in view.
    console.diagnostics(sorted(diagnostics, key=lambda each: not each.kind))
    if tally:
        done = sum(each["enforced"] for each in tally.values())
        total = done + sum(each["open"] for each in tally.values())
        left = sum(bool(each.kind) for each in diagnostics)
        console.say("enforced", enforced=done, total=total, share=100 * done // total, open=left)
    if diagnostics:
        shown = Counter(each.severity for each in without_consequences(diagnostics))
        console.say("found", errors=shown["error"], warnings=shown["warning"])
    else:
        console.say("clean", paragraphs=len(book.paragraphs))
    return 1 if stopping(diagnostics, strict) else 0


def _tally(book: "turnto.Book", diagnostics: list[Diagnostic]) -> dict[str, dict[str, int]]:
    from turnto.recognition.review.tally import COMMENT, tally_of

    kinds = (each.kind for each in diagnostics if each.kind != COMMENT)
    return {kind: each._asdict() for kind, each in tally_of(book, Cache(), kinds).items()}


def _formats(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> list[str] | None:
    if not values:
        return None
    names = [name.lower() for name in options.split_list(values)]
    if not names or not FORMATS.keys() >= set(names):
        raise click.BadParameter(f"{','.join(values)!r} is not a list of {', '.join(FORMATS)}.")
    return names


@options.command()
@options.book
@click.option(
    "--to",
    "formats",
    multiple=True,
    callback=_formats,
    metavar="FORMATS",
    help=f"What to write, of {', '.join(FORMATS)}.  [default: {','.join(DEFAULT_FORMATS)}]",
)
@click.option(
    "--out",
    type=Path,  # Click's own type would look at where the default leads.
    metavar="PATH",
    default=str(DEFAULT_FOLDER),
    show_default=True,
    help="Where to write it.",
)
@click.option(
    "--theme",
    type=click.Choice(THEMES, case_sensitive=False),
    help="The look of the pages, in place of that in book.toml.",
)
@click.option("--proof", is_flag=True, help="Write a proof copy in place of the PDF.")
@options.shuffle
@options.renumber
@options.strict
def build(
    console: Console,
    path: Path,
    formats: list[str] | None,
    out: Path,
    theme: str | None,
    proof: bool,
    seed: int,
    renumber: bool,
    strict: bool,
    output: str,
) -> None:
    """Write a PDF to print, a web page to play and a JSON bundle."""
    book = console.load(path)
    book = book.unpinned() if renumber else book
    diagnostics = turnto.check(book, language=console.language, review=False)
    refuse_errors(diagnostics, strict)
    if output == "text":
        console.diagnostics(diagnostics, err=True)
    if spoilt := len(spoilt_by_renumbering(diagnostics)) * renumber:
        warning = Message("importing.renumbered-unsafely", count=spoilt).render(console.language)
        show(Styled(f"{console.words('warning')}: {warning}", "yellow"), err=True)
    warnings: list[PrintWarning] = []
    is_named = click.get_current_context().get_parameter_source("out") != ParameterSource.DEFAULT
    with page_count(console.language) as progress:
        wanted = BuildOptions(
            seed, theme, proof, diagnostics, console.language, warnings.append, progress, jobs=None
        )
        written = write_book(book, formats, out if is_named else None, wanted)
    if output == "json":
        listed = [each.to_json() for each in diagnostics]
        of_pages = {"print_warnings": [each.to_json() for each in warnings]} if warnings else {}
        console.json({"files": list(map(str, written)), "diagnostics": listed, **of_pages})
        return
    level = Styled(console.words("warning"), "yellow", bold=True)
    for each in warnings:
        show(f"{out / each.file}: ", level, f": {each.message} [{each.code}]", err=True)
    for file in written:
        console.say("wrote", path=file)


@options.command(formats=("dot", "svg"))
@options.book
@options.shuffle
@options.renumber
def graph(console: Console, path: Path, seed: int, renumber: bool, output: str) -> None:
    """Print the map of a book, even one with errors."""
    book = console.load(path)
    book_map = turnto.graph(book.unpinned() if renumber else book, seed=seed)
    if output == "json":
        console.json(book_map.to_json())
    elif output == "svg":
        from turnto.graphs.drawing import render_svg

        show(render_svg(book_map))
    else:
        show(book_map.to_dot() if output == "dot" else book_map.to_text())


@options.command()
@options.book
@options.shuffle
def freeze(console: Console, path: Path, seed: int, output: str) -> None:
    """Record today's numbers, so that later edits keep them."""
    files = turnto.freeze(console.load(path), seed=seed)
    if output == "json":
        console.json({"files": [str(each) for each in files]})
    else:
        for each in files:
            console.say("wrote", path=each)


@options.command("import")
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
@options.rules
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
        file,
        out=out,
        story=story,
        language=console.chosen_language,
        encoding=encoding,
        rules=console.rules,
        labels=console.labels,
    )
    console.book_language = made.language
    if output == "json":
        console.json(made.to_json())
        return
    console.diagnostics(made.diagnostics)
    show("\n".join(made.summary(console.language)))
    if made.likely_rules:
        show(Message("importing.add-rules", name=made.likely_rules).render(console.language))
    console.say("wrote", path=made.files[0])
    if made.diagnostics:
        show(Message("importing.to-settle").render(console.language))
