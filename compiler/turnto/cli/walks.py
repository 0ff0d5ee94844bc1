"""`test`."""

from pathlib import Path

import click

from turnto.cli import options
from turnto.cli.console import Console
from turnto.cli.play import compile_source
from turnto.diagnostics import Diagnostic
from turnto.files.text import read_bytes
from turnto.walks.discovery import find_walks
from turnto.walks.runner import WalkResult, run_walk_file


@options.command()
@options.path
@click.argument("walks", nargs=-1, type=options.ANY_PATH)
@options.rules
@click.option("--strict", is_flag=True, help="Fail on warnings, and if there are no walks.")
def test(console: Console, path: Path, walks: tuple[Path, ...], strict: bool, output: str) -> int:
    """Play the book's .walk files, or just WALKS."""
    bundle = compile_source(console, path, strict)
    for walk in walks:
        read_bytes(walk)  # One that was asked for by name and is missing is wrong usage.
    results = [run_walk_file(bundle, walk) for walk in walks or find_walks(path)]
    failures = [_diagnostic(result, console.language) for result in results]
    failed = sum(failure is not None for failure in failures)
    if output == "json":
        listed = [
            {"file": str(result.path), "failure": failure and failure.to_json()}
            for result, failure in zip(results, failures, strict=True)
        ]
        console.json({"walks": listed, "passed": len(results) - failed, "failed": failed})
    elif results:
        console.diagnostics([failure for failure in failures if failure])
        console.say("walked", passed=len(results) - failed, failed=failed)
    else:
        console.say("no-walks", path=path)
    return 1 if failed or (strict and not results) else 0


def _diagnostic(result: WalkResult, language: str) -> Diagnostic | None:
    failure = result.failure
    if failure is None:
        return None
    return Diagnostic.of(failure, "error", language, str(result.path))
