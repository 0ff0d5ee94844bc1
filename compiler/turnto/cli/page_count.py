"""How far the typesetting has come, on a terminal's standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from turnto.cli.output import visible
from turnto.messages import Message


@contextmanager
def page_count(language: str) -> Iterator[Callable[[str, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console as Terminal

    # There is no bar, because nobody knows how many pages there will be.
    line = progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.TimeElapsedColumn(),
        console=Terminal(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = line.add_task("", total=None, visible=False)

    def show(file: str, pages: int) -> None:
        message = Message("printing.progress" if pages else "printing.begun", file=file, page=pages)
        words = visible(message.render(language))
        line.update(task, description=words, visible=True, refresh=not pages)

    with line:
        yield show
