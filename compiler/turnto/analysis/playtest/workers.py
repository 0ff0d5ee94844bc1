"""Shares runs among processes."""

from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection, wait
from typing import Any

from turnto import processes
from turnto.analysis.playtest.reader import Reader, Tally
from turnto.errors import SetupError
from turnto.messages import Message


def seconds_to_start() -> float:
    """Roughly. A worker that is not forked must load Turnto and translate the book again."""
    return 0.05 if processes.start_method() == "fork" else 1.0


def share(
    reader: Reader,
    batches: Iterator[range],
    jobs: int,
    tally: Tally,
    played: Callable[[int], None],
    start_method: str | None = None,
) -> None:
    """Plays the batches into `tally`, telling `played` the size of each as it is done."""
    try:
        with processes.workers(jobs, _work, reader, start_method) as pipes:
            _distribute(pipes, batches, tally, played)
    except processes.LOST:
        raise SetupError(Message("playtest.worker-lost")) from None


def _distribute(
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


def _work(pipe: Connection, reader: Reader) -> None:
    tally = Tally()
    pipe.send(0)
    while batch := pipe.recv():
        try:
            reader.play(batch, tally)
        except Exception as error:
            pipe.send(error)
        else:
            pipe.send(len(batch))
    pipe.send(tally)
