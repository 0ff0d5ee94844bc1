"""The `turnto` command, and the one place where a failure becomes a message and an exit status."""

import io
import os
import sys
import traceback
from collections.abc import Sequence
from itertools import pairwise

import click

from turnto.cli import (
    authoring,
    editing,
    freezing,
    importing,
    odds,
    playing,
    playtesting,
    proving,
    testing,
)
from turnto.cli.console import Console
from turnto.errors import BookError, PlayError, TurntoError
from turnto.messages import Message


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="turnto", prog_name="turnto")
def cli() -> None:
    """Write a gamebook once; check it, print it and play it.

    PATH is a .turn file, a folder of them, or a manuscript with numbered paragraphs.
    """


for _command in (
    authoring.new,
    importing.import_,
    authoring.check,
    authoring.build,
    authoring.graph,
    freezing.freeze,
    playing.play,
    testing.test,
    proving.prove,
    odds.odds,
    playtesting.playtest,
    editing.ide,
    editing.lsp,
):
    cli.add_command(_command)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal has its own encoding; a pipe or a file gets UTF-8 on every system.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    # Known before the arguments are parsed, since wrong usage must be reported as JSON too.
    as_json = "--format=json" in arguments or ("--format", "json") in pairwise(arguments)
    console = Console(as_json)
    try:
        return cli.main(arguments, "turnto", obj=console, standalone_mode=False) or 0
    except click.ClickException as error:
        if as_json:
            console.json({"error": error.format_message()})
        else:
            error.show()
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
    except Exception as error:
        if os.environ.get("TURNTO_DEBUG"):
            raise
        cause = traceback.format_exception_only(error)[-1].strip()
        console.failure(Message("commands.our-fault", cause=cause))
        return 2
