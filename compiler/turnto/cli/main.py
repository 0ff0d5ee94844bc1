"""The `turnto` command, and the one place where a failure becomes a message and an exit status."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import pairwise

import click

from turnto.cli.console import Console
from turnto.cli.output import show
from turnto.errors import BookError, PlayError, TurntoError
from turnto.files.encodings import noting_encodings
from turnto.messages import Message

_MODULES = {
    **dict.fromkeys(("new", "check", "build", "graph", "freeze", "import"), "book_commands"),
    **dict.fromkeys(("ide", "lsp"), "editors"),
    "merge": "merge",
    "odds": "odds",
    "phrases": "phrases",
    "play": "play",
    "playtest": "playtest",
    "prove": "prove",
    "test": "walks",
}
_SELDOM = 1_000_000
"""New objects between searches for cycles. A book is millions of them, and none is garbage."""


class _Commands(click.Group):
    """Loads only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # With all of them loaded, Click can suggest the one that was meant.
        for module in {_MODULES[cmd_name]} if cmd_name in _MODULES else set(_MODULES.values()):
            for each in vars(import_module(f"turnto.cli.{module}")).values():
                if isinstance(each, click.Command):
                    self.add_command(each)
        return self.commands.get(cmd_name)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="turnto", prog_name="turnto")
def cli() -> None:
    """Write a gamebook once; check it, print it and play it.

    PATH is a .turn file, a folder of them, or a manuscript with numbered paragraphs.
    """


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal has its own encoding; a pipe or a file gets UTF-8 on every system.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    if sys.argv[1:2] in (["check"], ["build"], ["graph"], ["import"], ["merge"]):
        gc.disable()  # Each reads one book, keeps all of it, and ends.
    elif sys.argv[1:2] not in (["ide"], ["lsp"]):
        gc.set_threshold(_SELDOM)
    status = run(sys.argv[1:])
    try:
        print(end="", flush=True)
    except (OSError, ValueError):
        # The failure has been told, and Python would try again as it exits.
        with suppress(OSError):
            sys.stdout.close()
    gc.freeze()  # Python would otherwise search the whole book for cycles as it exits.
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    # Known before the arguments are parsed, since wrong usage must be reported as JSON too.
    console = Console("--format=json" in arguments or ("--format", "json") in pairwise(arguments))
    try:
        with noting_encodings() as console.encodings:
            try:
                return cli.main(arguments, "turnto", obj=console, standalone_mode=False) or 0
            finally:
                console.tell_encodings()
    except click.ClickException as error:
        if console.as_json:
            console.json({"error": error.format_message()})
        else:
            usage = io.StringIO()
            error.show(usage)
            show(usage.getvalue().removesuffix("\n"), err=True)
        return 2
    except BookError as error:
        console.failure(error.message, error.diagnostics)
        return 1
    except TurntoError as error:
        console.failure(error.message)
        return 1 if isinstance(error, PlayError) else 2
    except click.Abort:
        return 130
    except OSError as error:
        path = error.filename or ""
        console.failure(Message("commands.system-error", path=path, cause=error.strerror))
        return 2
    except MemoryError as error:
        # The traceback holds on to all that filled the memory.
        error.__traceback__ = error.__context__ = None
        console.failure(Message("files.out-of-memory"))
        return 2
    except Exception as error:
        if os.environ.get("TURNTO_DEBUG"):
            raise
        if isinstance(error, RecursionError):
            console.failure(Message("files.nested-too-deeply"))
            return 2
        import traceback

        cause = traceback.format_exception_only(error)[-1].strip()
        console.failure(Message("commands.our-fault", cause=cause))
        return 2
