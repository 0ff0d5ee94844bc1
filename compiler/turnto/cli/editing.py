"""`lsp`."""

import click

from turnto.cli import options
from turnto.cli.console import Console


@click.command()
@click.option(
    "--stdio", is_flag=True, expose_value=False, help="Changes nothing: some editors add it."
)
@options.language
@click.pass_obj
def lsp(console: Console) -> int:
    """Serve an editor: the language server, on standard input and output."""
    from turnto.lsp.features import make_server

    make_server(console.chosen_language).start_io()
    return 0
