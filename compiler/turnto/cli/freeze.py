"""`freeze`."""

from pathlib import Path

import click

import turnto
from turnto.cli import options
from turnto.cli.console import Console


@click.command()
@options.path
@options.shuffle
@options.language
@options.output_format()
@click.pass_obj
def freeze(console: Console, path: Path, seed: int, output: str) -> int:
    """Record today's numbers, so that later edits keep them."""
    files = turnto.freeze(console.load(path), seed=seed)
    if output == "json":
        console.json({"files": [str(each) for each in files]})
    else:
        for each in files:
            console.say("wrote", path=each)
    return 0
