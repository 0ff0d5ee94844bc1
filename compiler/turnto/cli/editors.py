"""`ide` and `lsp`."""

from pathlib import Path

import click

from turnto.cli import options
from turnto.cli.console import Console
from turnto.cli.output import show


@click.command()
@click.argument("path", type=options.ANY_PATH, default=".")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="The port to listen on; 0 is any free one.  [default: the book's own]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.language
@click.pass_obj
def ide(console: Console, path: Path, port: int | None, no_browser: bool) -> None:
    """Write, see the map and play, in a browser window. A missing folder is made."""
    import threading
    import webbrowser

    from turnto.ide.server import serve

    def announce(address: str) -> None:
        address += f"&language={console.chosen_language}" if console.chosen_language else ""
        show(address)
        console.say("ide-running", err=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(path, port, announce)


@click.command()
@click.option(
    "--stdio", is_flag=True, expose_value=False, help="Changes nothing: some editors add it."
)
@options.language
@click.pass_obj
def lsp(console: Console) -> None:
    """Serve an editor: the language server, on standard input and output."""
    from turnto.lsp.features import make_server

    make_server(console.chosen_language).start_io()
