"""Turnto: write a gamebook once; check it, print it and play it.

What is listed in `__all__` is the public API. The modules beneath it may change.
"""

from turnto.analysis.odds.result import Odds
from turnto.analysis.playtest.result import Playtest
from turnto.analysis.proof.result import Proof
from turnto.analysis.walkthroughs import Walkthrough
from turnto.api import (
    build,
    check,
    compile,
    freeze,
    graph,
    import_book,
    load,
    load_bundle,
    load_text,
    odds,
    play,
    playtest,
    prove,
)
from turnto.bundle.format import Bundle
from turnto.diagnostics import Diagnostic
from turnto.errors import (
    BookError,
    FileError,
    MoveError,
    PlayError,
    SaveError,
    SetupError,
    TurntoError,
)
from turnto.export.graph import Graph
from turnto.export.print_warnings import PrintWarning
from turnto.importing.result import Imported
from turnto.model.book import Book
from turnto.runtime.game import Game

__all__ = [
    "Book",
    "BookError",
    "Bundle",
    "Diagnostic",
    "FileError",
    "Game",
    "Graph",
    "Imported",
    "MoveError",
    "Odds",
    "PlayError",
    "Playtest",
    "PrintWarning",
    "Proof",
    "SaveError",
    "SetupError",
    "TurntoError",
    "Walkthrough",
    "build",
    "check",
    "compile",
    "freeze",
    "graph",
    "import_book",
    "load",
    "load_bundle",
    "load_text",
    "odds",
    "play",
    "playtest",
    "prove",
]
