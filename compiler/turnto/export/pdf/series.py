"""Sets the volumes of a series at the same time, and reports as if they were set in turn."""

import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple

from turnto import processes
from turnto.errors import SetupError
from turnto.export.pdf.render import Printed, render_pdf
from turnto.messages import Message
from turnto.model.design import Design
from turnto.paper.document import Document

Progress = Callable[[str, int], None]
_News = int | Printed | Exception
"""The pages of a volume that are set so far, and last its PDF or why it has none."""


class Copy(NamedTuple):
    """What one PDF is made from."""

    name: str
    document: Document
    design: Design


def render_pdfs(
    copies: Sequence[Copy], jobs: int | None, progress: Progress | None
) -> list[Printed]:
    """`jobs=None` is one for each core."""
    jobs = min(jobs or processes.cores(), processes.MOST_JOBS, len(copies))
    if jobs < 2:
        return [_render(each, progress) for each in copies]
    printed: list[Printed] = []
    try:
        with (
            # A worker that is killed cannot clear away its own files.
            tempfile.TemporaryDirectory(prefix="turnto-", ignore_cleanup_errors=True) as scratch,
            processes.workers(jobs, _work, (copies, scratch)) as pipes,
        ):
            for news in _in_order(pipes, len(copies)):
                if isinstance(news, Exception):
                    raise news
                if isinstance(news, Printed):
                    printed.append(news)
                elif progress:
                    progress(copies[len(printed)].name, news)
    except processes.LOST:
        raise SetupError(Message("printing.worker-lost")) from None
    return printed


def _render(copy: Copy, progress: Progress | None) -> Printed:
    count = (lambda pages: progress(copy.name, pages)) if progress else None
    return render_pdf(copy.document, copy.design, count)


def _in_order(pipes: list[Connection], count: int) -> Iterator[_News]:
    """Deals out the volumes. News of each is held back until those before it are done."""
    undealt = iter(range(count))
    busy: dict[Any, int] = {}
    held = [deque[_News]() for _ in range(count)]

    def deal(pipe: Any) -> None:
        if (index := next(undealt, None)) is not None:
            busy[pipe] = index
            pipe.send(index)

    def listen() -> None:
        ready: list[Any] = wait(list(busy))
        for pipe in ready:
            held[busy[pipe]].append(news := pipe.recv())
            if not isinstance(news, int):
                del busy[pipe]
                deal(pipe)

    for pipe in pipes:
        deal(pipe)
    for waiting in held:
        news: _News = 0
        while isinstance(news, int):
            while not waiting:
                listen()
            yield (news := waiting.popleft())


def _work(pipe: Connection, given: tuple[Sequence[Copy], str]) -> None:
    copies, tempfile.tempdir = given
    while True:
        copy = copies[pipe.recv()]
        try:
            pipe.send(_render(copy, lambda _, pages: pipe.send(pages)))
        except Exception as error:
            pipe.send(error)
