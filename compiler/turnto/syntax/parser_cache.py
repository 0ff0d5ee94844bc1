"""Lark's parsers, saved between runs: analysing a grammar takes longer than checking a book.

A saved parser is a pickle, so it lies beside this module's bytecode, where whoever can write it
could already change the program. Lark's `cache=` is not used because it writes in place, and two
processes that start together could leave a mixture of their files.
"""

from contextlib import suppress
from importlib.util import cache_from_source
from os import getpid
from pathlib import Path
from threading import get_ident

import lark

from turnto.syntax.parse_tree import Tree


def load_parser(name: str, source: str, starts: list[str]) -> lark.Lark:
    path = Path(cache_from_source(__file__)).with_suffix(f".{name}")
    origin = f"{lark.__version__} {Path(__file__).stat().st_mtime_ns} {starts} {source}\0".encode()
    # Unpickling a damaged file may raise anything.
    with suppress(Exception), path.open("rb") as file:
        if file.read(len(origin)) == origin:
            return lark.Lark.load(file)
    parser = lark.Lark(source, parser="lalr", start=starts, tree_class=Tree)
    _save(parser, origin, path)
    return parser


def _save(parser: lark.Lark, origin: bytes, path: Path) -> None:
    """Whole or not at all. Where Turnto is installed read-only, every run analyses afresh."""
    draft = path.with_name(f"{path.name}.{getpid()}.{get_ident()}")
    with suppress(OSError):
        path.parent.mkdir(0o755, parents=True, exist_ok=True)
        draft.touch(0o644)
        try:
            with draft.open("wb") as file:
                file.write(origin)
                parser.save(file)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
