"""What a whole process costs, and the tables that the benchmarks print."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from books import ROOT

TURNTO = Path(sys.executable).with_name("turnto")
INK = ROOT / "node_modules" / "inkjs"


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def cost(*command, cores=None, statuses=(0,)):
    """Through a small go-between, as a child's peak memory begins at that of its parent."""
    pin = (lambda: os.sched_setaffinity(0, cores)) if cores else None
    done = subprocess.run(
        [sys.executable, "-S", "-c", _GO_BETWEEN, *map(str, command)],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=pin,
    )
    output, _, figures = done.stdout.rpartition("\n")
    status, seconds, kilobytes = map(float, figures.split())
    assert status in statuses, f"{command} failed: {output[:500]}"
    return Cost(seconds, kilobytes / 1024, output)


_GO_BETWEEN = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds = time.perf_counter() - began
print(f"\\n{os.waitstatus_to_exitcode(status)} {seconds} {usage.ru_maxrss}", end="")
"""


def in_turn(*commands, times):
    """The best cost of each. They take turns, so that a busy moment falls on all alike."""
    rounds = [[cost(*command) for command in commands] for _ in range(times)]
    return [min(costs) for costs in zip(*rounds, strict=True)]


def head(*titles):
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
