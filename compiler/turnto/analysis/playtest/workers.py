"""Shares runs among processes.

The standard pools will not do: one hangs if a worker is killed, and the other cannot be stopped.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from typing import Any

from turnto.analysis.playtest.reader import Reader
from turnto.analysis.playtest.tally import Tally
from turnto.errors import SetupError
from turnto.messages import Message

MOST_JOBS = 60
"""Windows cannot wait for more pipes at once."""


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def seconds_to_start() -> float:
    """Roughly. A worker that is not forked must load Turnto and translate the book again."""
    return 0.05 if get_context().get_start_method() == "fork" else 1.0


def share(
    reader: Reader,
    batches: Iterator[range],
    jobs: int,
    tally: Tally,
    played: Callable[[int], None],
    start_method: str | None = None,
) -> None:
    """Plays the batches into `tally`, telling `played` the size of each as it is done."""
    context: Any = get_context(start_method)
    is_forked = context.get_start_method() == "fork"
    workers: dict[Connection, Any] = {}
    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            arguments = (theirs, ours, reader if is_forked else None)
            worker = context.Process(target=_work, args=arguments, daemon=True)
            with _deaf_to_interrupts():
                worker.start()
                workers[ours] = worker
            theirs.close()
        try:
            for pipe in () if is_forked else workers:
                pipe.send(reader)
            _deal(list(workers), batches, tally, played)
        except (EOFError, ConnectionError):
            raise SetupError(Message("playtest.worker-lost")) from None
    finally:
        for worker in workers.values():
            worker.kill()
        for pipe, worker in workers.items():
            worker.join()
            pipe.close()


def _deal(
    busy: list[Any], batches: Iterator[range], tally: Tally, played: Callable[[int], None]
) -> None:
    while busy:
        ready: list[Any] = wait(busy)
        for pipe in ready:
            answer = pipe.recv()
            if isinstance(answer, Exception):
                raise answer
            if isinstance(answer, Tally):
                tally.add(answer)
                busy.remove(pipe)
            else:
                pipe.send(next(batches, None))
                played(answer)


def _work(pipe: Connection, other_end: Connection, inherited: Reader | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With this open, the worker would never learn that its parent had been killed.
    other_end.close()
    with suppress(EOFError, ConnectionError):
        reader, tally = inherited or pipe.recv(), Tally()
        pipe.send(0)
        while batch := pipe.recv():
            try:
                reader.play(batch, tally)
            except Exception as error:
                pipe.send(error)
            else:
                pipe.send(len(batch))
        pipe.send(tally)


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A worker inherits this, so Ctrl-C brings no traceback from one that is still loading."""
    is_main = threading.current_thread() is threading.main_thread()
    handler = signal.getsignal(signal.SIGINT) if is_main else None
    if handler is not None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        if handler is not None:
            signal.signal(signal.SIGINT, handler)
