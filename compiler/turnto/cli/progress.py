"""How far the typesetting or the readers have come, on a terminal's standard error."""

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


@contextmanager
def progress_bar(language: str) -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console as Terminal

    bar = progress.Progress(
        progress.TextColumn(Message("playtest.progress").render(language)),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Terminal(stderr=True),
        transient=True,
        # Its own thread would make it unsafe to fork the workers.
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task("", visible=False)
    with bar:
        yield lambda done, runs: bar.update(
            task, completed=done, total=runs, visible=True, refresh=True
        )
