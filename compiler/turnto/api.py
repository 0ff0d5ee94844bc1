"""The public functions. Each imports what it alone needs, which keeps the start quick."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from turnto.cache import Cache
from turnto.diagnostics import Diagnostic, stopping
from turnto.errors import BookError, FileError, MoveError
from turnto.files.guard import Folder
from turnto.files.loading import book_from_text, load_book
from turnto.files.text import read_json
from turnto.importing.file_types import is_importable
from turnto.importing.systems import rules_named
from turnto.limits import MAX_CHOICES
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.resources import LANGUAGES
from turnto.walks.discovery import find_walks

if TYPE_CHECKING:
    from turnto.analysis.odds.result import Odds
    from turnto.analysis.playtest.result import Playtest
    from turnto.analysis.proof.result import Proof
    from turnto.bundle.format import Bundle
    from turnto.export.formats import PrintWarning
    from turnto.graphs.graph import Graph
    from turnto.importing.saving import Imported
    from turnto.merging.saving import Merged
    from turnto.runtime.game import Game

AnyPath = str | PathLike[str]
CELL = re.compile(r"([0-9]{1,9})(?:\s*[:,]\s*|\s+)([0-9]{1,9})")


class _Default(str):
    """Unlike the same name given by the caller, it may not be a link out of the book's folder."""


_DIST = _Default("dist")


def load(
    path: AnyPath,
    *,
    rules: AnyPath | Iterable[AnyPath] = (),
    labels: Mapping[str, str] | None = None,
) -> Book:
    """Read a `.turn` file, a folder of them, a series or a manuscript. Mistakes are for `check`.

    `rules` and `labels` are for a manuscript, as in `import_book`.
    """
    if is_importable(Path(path)):
        from turnto.importing.loading import load_import
        from turnto.importing.source import source_of

        output = source_of(Path(path), rules_named(rules, labels, Path(path).parent))
        return load_import(output, Path(path))
    book = load_book(Path(path))
    if rules or labels:
        raise FileError(Message("importing.rules-for-book", path=path))
    return book


def load_text(text: str, *, name: str = "book") -> Book:
    """Read a book from a string."""
    return book_from_text(text, name)


def load_bundle(path: AnyPath) -> Bundle:
    """Read a compiled `.json` bundle, and refuse a damaged one."""
    from turnto.bundle.validation import check_bundle

    data = read_json(Path(path))
    try:
        return check_bundle(data)
    except FileError as error:
        raise FileError(Message("files.in-file", path=path, cause=error.message)) from None


def import_book(
    file: AnyPath,
    *,
    out: AnyPath | None = None,
    story: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
    rules: AnyPath | Iterable[AnyPath] = (),
    labels: Mapping[str, str] | None = None,
) -> Imported:
    """Make a book's folder of a manuscript or a Twine story. `story` picks one of an archive's.

    `encoding` is that of an original that is not in Unicode. By default it is detected.
    `rules` names the built-in systems or rules files by which a manuscript's mechanics are read,
    and `labels` says what it calls their stats, as in `{"SKILL": "Agility"}`.
    """
    from turnto.importing import convert, saving

    folder = Path(convert.book_name(Path(file)) if out is None else out)
    if out is None:
        Folder(Path(file) if Path(file).is_dir() else Path(file).parent).refuse_leaving(folder)
    named = rules_named(rules, labels, Path(file).parent)
    return saving.import_book(Path(file), folder, language, story, encoding, named)


def merge(
    book: Book | AnyPath,
    file: AnyPath,
    *,
    sent: AnyPath | None = None,
    dry_run: bool = False,
    take: Iterable[str] = (),
    keep: Iterable[str] = (),
    language: str | None = None,
) -> Merged:
    """Bring the corrections and comments in a returned Word file into the book's stories.

    `take` and `keep` settle matters, by id, by kind or `"all"`, for the editor and for the author.
    `sent` is the file as it was sent, for one that holds no copy of that text.
    """
    from turnto.merging.saving import merge_file

    _refuse_unknown(language)
    taken, kept = ([each] if isinstance(each, str) else [*each] for each in (take, keep))
    original = None if sent is None else Path(sent)
    return merge_file(_loaded(book), Path(file), original, taken, kept, language, dry_run)


def check(
    book: Book | AnyPath, *, language: str | None = None, review: bool = True
) -> list[Diagnostic]:
    """Every finding, in the book's language unless `language` is `"en"` or `"ru"`.

    Without `review`, the notes that `! review` asks for are left out, which is quicker.
    """
    from turnto.workspace.findings import findings_of

    _refuse_unknown(language)
    loaded, cache = _loaded(book), Cache()
    found = findings_of(loaded, language, cache, review)
    if not (review and any(each.kind for each in found)):
        return found
    from turnto.recognition.review.questions import with_fixes

    return with_fixes(loaded, cache, found, language or loaded.language)


def compile(book: Book | AnyPath, *, seed: int = 0) -> Bundle:
    """The bundle, numbered by the shuffle `seed`. Raises `BookError` if the book has errors."""
    from turnto.codegen.bundle import make_bundle, with_pictures

    sound = _sound(book)
    return with_pictures(make_bundle(sound, number_paragraphs(sound, seed)), sound)


def build(
    book: Book | AnyPath,
    *,
    to: str | Iterable[str] | None = None,
    out: AnyPath = _DIST,
    seed: int = 0,
    theme: str | None = None,
    proof: bool = False,
    renumber: bool = False,
    warn: Callable[[PrintWarning], None] | None = None,
    progress: Callable[[str, int], None] | None = None,
) -> list[Path]:
    """Write the book in each format and return the paths. On any failure nothing is written.

    `to` is by default `pdf,html,json`, or with `proof` the proof copy alone. `warn` is given each
    warning about the printed pages, and `progress` the name of a PDF and how many pages are set.
    With `renumber`, wording that depends on the old numbers is told through `warnings.warn`.
    """
    from turnto.export.formats import BuildOptions, write_book

    loaded = _loaded(book).unpinned() if renumber else _loaded(book)
    diagnostics = check(loaded, review=False)
    refuse_errors(diagnostics)
    for each in spoilt_by_renumbering(diagnostics) if renumber else ():
        warnings.warn(f"{each.file}:{each.line}: {each.message}", stacklevel=2)
    wanted = BuildOptions(seed, theme, proof, diagnostics, warn=warn, progress=progress)
    folder = None if out is _DIST else Path(out)
    return write_book(loaded, to.split(",") if isinstance(to, str) else to, folder, wanted)


def freeze(book: Book | AnyPath, *, seed: int = 0) -> list[Path]:
    """Record the numbers beside the book, and return the paths. Those frozen before are kept."""
    from turnto.files.freeze import freeze_book

    return freeze_book(_sound(book), seed)


def graph(book: Book | AnyPath, *, seed: int = 0) -> Graph:
    """The map, even of a book with errors."""
    from turnto.graphs.graph import make_graph
    from turnto.model.links import written_links

    loaded = _loaded(book)
    return make_graph(loaded, number_paragraphs(loaded, seed), written_links(loaded))


def play(
    source: Book | Bundle | AnyPath,
    *,
    choose: Iterable[int | str] = (),
    dice: Iterable[int] = (),
    seed: int = 0,
    save: object | None = None,
    book: str | None = None,
) -> Game:
    """Begin a game, or resume `save`, and make the moves in `choose`: `2`, `"@137"`, `"3:4"`.

    In a series, `book` is the folder of the book to begin in.
    """
    from turnto.runtime.game import Game

    if isinstance(source, dict):
        bundle = source
    elif isinstance(source, Book) or not is_bundle_path(Path(source)):
        bundle = compile(source)
    else:
        bundle = load_bundle(source)
    game = Game(bundle, seed=seed, dice=dice, save=save, book=book, real_dice=False)
    for move in filter(None, choose.split(",")) if isinstance(choose, str) else choose:
        make_move(game, str(move))
    return game


def prove(
    source: Book | AnyPath,
    *,
    seconds: float | None = None,
    reach: Iterable[str] = (),
    obtain: Iterable[str] = (),
    book: str | None = None,
    walks: Iterable[AnyPath] | None = None,
    language: str | None = None,
) -> Proof:
    """Whether the book can be won, and what no play can do.

    `walks` are plays to learn from. By default they are the book's own, if `source` is a path.
    """
    from turnto.analysis.proof.result import Proof
    from turnto.analysis.proof.run import prove_book

    loaded = _loaded(source)
    checked = check(loaded, language=language, review=False)
    if any(each.severity == "error" for each in checked):
        return Proof("unknown", checked, was_searched=False)
    if walks is None:
        walks = () if isinstance(source, Book) else find_walks(Path(source))
    return prove_book(
        loaded,
        checked,
        language or loaded.language,
        seconds=seconds,
        reach=[reach] if isinstance(reach, str) else reach,
        obtain=[obtain] if isinstance(obtain, str) else obtain,
        first_book=book,
        walks=map(Path, walks),
    )


def odds(
    source: Book | AnyPath,
    *,
    starts: Mapping[str, int] | None = None,
    book: str | None = None,
    seconds: float | None = None,
) -> Odds:
    """The exact chances of every roll and of victory. `starts` replaces start values."""
    from turnto.analysis.odds.compute import book_odds

    return book_odds(_sound(source), starts=starts, first_book=book, seconds=seconds)


def playtest(
    source: Book | AnyPath,
    *,
    runs: int | None = None,
    seed: int = 0,
    max_choices: int = MAX_CHOICES,
    book: str | None = None,
    jobs: int | None = 1,
    language: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Playtest:
    """Random readers. `jobs=None` uses every core, and then a script needs a main guard."""
    from turnto.analysis.playtest.run import playtest_book

    return playtest_book(
        _sound(source),
        runs=runs,
        seed=seed,
        max_choices=max_choices,
        first_book=book,
        jobs=jobs,
        language=language,
        progress=progress,
    )


def make_move(game: Game, move: str) -> None:
    if cell := CELL.fullmatch(move.strip()):
        game.choose_cell(int(cell[1]), int(cell[2]))
        return
    match = re.fullmatch(r"(@?)([0-9]{1,15})", move.strip())
    if match is None:
        raise MoveError(Message("commands.not-a-move", move=move))
    if match[1]:
        game.turn_to(int(match[2]))
    else:
        game.choose(int(match[2]))


def is_bundle_path(path: Path) -> bool:
    return path.suffix.lower() == ".json" and not path.is_dir()


def spoilt_by_renumbering(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    codes = ("hidden-link", "typed-number", "doubtful-reading")
    return [each for each in diagnostics if each.code in codes]


def refuse_errors(diagnostics: list[Diagnostic], strict: bool = False) -> None:
    if found := stopping(diagnostics, strict):
        first = found[0]
        phrase = "commands.has-errors" if first.severity == "error" else "commands.has-warnings"
        message = Message(phrase, count=len(found), file=first.file, line=first.line)
        raise BookError(message, diagnostics)


def _refuse_unknown(language: str | None) -> None:
    if language not in (None, *LANGUAGES):
        raise ValueError(f"language must be one of {', '.join(LANGUAGES)}, not {language!r}")


def _loaded(book: Book | AnyPath) -> Book:
    if isinstance(book, dict):
        raise TypeError("this needs a Book or a path; a bundle can only be played")
    return book if isinstance(book, Book) else load(book)


def _sound(book: Book | AnyPath) -> Book:
    loaded = _loaded(book)
    refuse_errors(check(loaded, review=False))
    return loaded
