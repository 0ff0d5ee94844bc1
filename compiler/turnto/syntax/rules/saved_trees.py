"""The trees of built-in rules files, kept between runs, since loading is far faster than parsing.

They are pickles, so they lie with our bytecode, and no author's file is ever kept.
"""

import hashlib
import os
import pickle
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path

from turnto.syntax.gc import collector_paused
from turnto.syntax.grammar import source_of
from turnto.syntax.rules import tree
from turnto.syntax.rules.reader import parse_rules

_SYNTAX = Path(__file__).parents[1]


@collector_paused()
def rules_tree(path: str, text: str) -> tree.RulesFile:
    """A new one each time, since binding writes into it."""
    if not path.startswith(tree.BUILT_IN):
        return parse_rules(path, text)
    saved = _saved_at(path)
    digest = hashlib.sha256(f"{_parser_version()}\n{path}\n{text}".encode()).digest()
    with suppress(OSError):
        held = saved.read_bytes()
        # The second digest is of the pickle itself, which may have been cut short.
        if held[:64] == digest + hashlib.sha256(held[64:]).digest():
            file: tree.RulesFile = pickle.loads(held[64:])
            return file
    file = parse_rules(path, text)
    pickled, draft = pickle.dumps(file), saved.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        saved.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(digest + hashlib.sha256(pickled).digest() + pickled)
        draft.replace(saved)
    with suppress(OSError):
        draft.unlink()
    return file


def _saved_at(path: str) -> Path:
    name = path.removeprefix(tree.BUILT_IN).replace("/", "-")
    return Path(cache_from_source(__file__)).with_name(name)


@cache
def _parser_version() -> str:
    """It changes with the grammar, and with any module that a tree's classes may be in."""
    modules = sorted([*_SYNTAX.rglob("*.py"), *_SYNTAX.parent.glob("*.py")])
    stamps = [(each.name, each.stat().st_mtime_ns) for each in modules]
    return hashlib.sha256(f"{stamps}\n{source_of('rules')}".encode()).hexdigest()
