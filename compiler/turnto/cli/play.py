"""`play`."""

import secrets
from functools import partial
from pathlib import Path

import click

import turnto
from turnto.api import is_bundle_path, make_move, refuse_errors
from turnto.bundle.format import Bundle
from turnto.cli import options
from turnto.cli.console import Console
from turnto.cli.output import show
from turnto.cli.saved_games import load_game, save_game
from turnto.codegen.bundle import make_bundle
from turnto.errors import FileError
from turnto.limits import MOST_SIDES
from turnto.messages import Message
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.runtime.game import Game


def compile_source(console: Console, path: Path, strict: bool = False) -> Bundle:
    book = console.load(path)
    refuse_errors(turnto.check(book, language=console.language, review=False), strict)
    return make_bundle(book, number_paragraphs(book))


def _dice(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[int]:
    face = click.IntRange(1, MOST_SIDES)
    return [face(entry, option, context) for entry in options.split_list(values)]


@options.command()
@options.book
@click.option(
    "--choose", multiple=True, metavar="2,@137,3:4", help="Make these moves, and then stop."
)
@click.option(
    "--dice", multiple=True, callback=_dice, metavar="4,4,6", help="The first dice, one by one."
)
@click.option(
    "--seed", type=int, help="Decides the other dice.  [default: 0 if scripted, else random]"
)
@click.option(
    "--rolls",
    type=click.Choice(["real", "program"]),
    help="Enter real dice, or let the program roll.",
)
@click.option("--book", metavar="FOLDER", help="In a series, the book to begin in.")
@click.option("--load", type=options.ANY_PATH, help="Go on from this saved game.")
@click.option("--save", type=options.ANY_PATH, help="Save the game here when play stops.")
def play(
    console: Console,
    path: Path,
    choose: tuple[str, ...],
    dice: list[int],
    seed: int | None,
    rolls: str | None,
    book: str | None,
    load: Path | None,
    save: Path | None,
    output: str,
) -> None:
    """Play a book, or its .json bundle, in the terminal."""
    if book is not None and load:
        raise click.UsageError("--book begins a new game, so it cannot go with --load.")
    if is_bundle_path(path) and (console.rules or console.labels):
        raise FileError(Message("importing.rules-for-book", path=path))
    bundle = turnto.load_bundle(path) if is_bundle_path(path) else compile_source(console, path)
    console.book_language, console.book_phrases = bundle["language"], bundle.get("phrases", {})
    is_scripted = bool(choose) or output == "json"
    if is_scripted and rolls == "real":
        raise click.UsageError("--rolls real needs a reader. Give a scripted play --dice instead.")
    real_dice = rolls == "real" if rolls or is_scripted else None
    is_decided = real_dice is not None or seed is not None or bool(dice or load)
    asks = bundle.get("askWhoRolls", False) and not is_decided
    if seed is None:
        seed = 0 if is_scripted or dice else secrets.randbits(32)
    # A shell completes a folder's name with a slash.
    book = book and book.rstrip("/\\")
    begin = partial(Game, bundle, seed=seed, dice=dice, book=book, paced=not is_scripted)
    if load:
        game = load_game(bundle, load, dice, real_dice=real_dice, paced=not is_scripted)
    else:
        game = begin(real_dice=asks or real_dice)
    for notice in game.notices:
        show(console.render(notice), err=True)
    moves = options.split_list(choose)
    if output == "json":
        for move in moves:
            make_move(game, move)
    else:
        from turnto.cli.terminal import Terminal

        terminal = Terminal(console, game)
        game = terminal.follow(moves) if is_scripted else terminal.interact(begin if asks else None)
    if save:
        save_game(game, save)
    if output == "json":
        console.json(game.to_json())
