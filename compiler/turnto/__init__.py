"""Turnto: write a gamebook once; check it, print it and play it.

What is listed in `__all__` is the public API. The modules beneath it may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
        merge,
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
    from turnto.export.formats import PrintWarning
    from turnto.graphs.graph import Graph
    from turnto.importing.saving import Imported
    from turnto.merging.plan import Change
    from turnto.merging.saving import Merged
    from turnto.model.book import Book
    from turnto.runtime.game import Game

__all__ = [
    "Book",
    "BookError",
    "Bundle",
    "Change",
    "Diagnostic",
    "FileError",
    "Game",
    "Graph",
    "Imported",
    "Merged",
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
    "merge",
    "odds",
    "play",
    "playtest",
    "prove",
]

_HOMES = {
    "Book": "model.book",
    "Bundle": "bundle.format",
    "Change": "merging.plan",
    "Diagnostic": "diagnostics",
    "Game": "runtime.game",
    "Graph": "graphs.graph",
    "Imported": "importing.saving",
    "Merged": "merging.saving",
    "Odds": "analysis.odds.result",
    "Playtest": "analysis.playtest.result",
    "PrintWarning": "export.formats",
    "Proof": "analysis.proof.result",
    "Walkthrough": "analysis.walkthroughs",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Each is imported when first used, so that a command loads only what it needs."""
        if name not in __all__:
            raise AttributeError(f"module 'turnto' has no attribute {name!r}")
        home = _HOMES.get(name, "errors" if name.endswith("Error") else "api")
        globals()[name] = value = getattr(import_module(f"turnto.{home}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
