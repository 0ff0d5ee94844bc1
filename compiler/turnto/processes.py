"""Worker processes that never outlive the work that they were started for.

The standard pools will not do: one hangs if a worker is killed, and the other cannot be stopped.
"""

import math
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

MOST_JOBS = 60
"""Windows cannot wait for more pipes at once."""
LOST = (EOFError, ConnectionError)
"""What a pipe raises when the process at its other end is gone."""

_GROUPS = Path("/sys/fs/cgroup")
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])


def cores() -> int:
    """Those that this process may use, which in a container may be far fewer than it sees."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    for names in _QUOTA_FILES:
        # No quota is written as `max`, or as -1.
        with suppress(OSError, ValueError):
            written = " ".join((_GROUPS / name).read_text() for name in names)
            quota, period = map(int, written.split())
            if quota > 0:
                return min(count or 1, math.ceil(quota / period))
    return count or 1


def start_method() -> str:
    return get_context().get_start_method()


@contextmanager
def workers(
    count: int, work: Callable[[Connection, Any], None], given: Any, method: str | None = None
) -> Iterator[list[Connection]]:
    """A pipe to each of so many processes that run `work(pipe, given)`. Leaving kills them."""
    context: Any = get_context(method)
    is_forked = context.get_start_method() == "fork"
    started: dict[Connection, Any] = {}
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            # `start` would block for ever on a large argument if the worker died as it loaded.
            arguments = (work, theirs, [given] if is_forked else [])
            worker = context.Process(target=_serve, args=arguments, daemon=True)
            with _deaf_to_interrupts():
                worker.start()
                started[ours] = worker
            theirs.close()
        for pipe in () if is_forked else started:
            pipe.send(given)
        yield list(started)
    finally:
        for worker in started.values():
            worker.kill()
        for pipe, worker in started.items():
            worker.join()
            pipe.close()


def _serve(work: Callable[[Connection, Any], None], pipe: Connection, inherited: list[Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(*LOST):
        work(pipe, inherited[0] if inherited else pipe.recv())


def _end_with_parent() -> None:
    """One that is killed cannot stop its workers, and they may not look at their pipes for long."""
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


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
