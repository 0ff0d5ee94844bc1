"""Runs `turnto` in a copy of a process that has loaded it, which saves half a second each time."""

import multiprocessing
import os
import sys

from turnto.cli.main import main

_CONTEXT = multiprocessing.get_context("forkserver")
# The server loads most of these only when it first needs them.
_CONTEXT.set_forkserver_preload(
    [
        *("turnto.cli.main", "turnto.ide.server", "chardet", "jinja2", "networkx"),
        *("uvicorn.protocols.http.auto", "uvicorn.protocols.websockets.auto"),
    ]
)


class Forked:
    """As much of a `Popen` with piped output as `Served` uses."""

    def __init__(self, arguments):
        ours, theirs = _CONTEXT.Pipe(duplex=False)
        self._process = _CONTEXT.Process(target=_run, args=[[*map(str, arguments)], theirs])
        with ours, theirs:
            self._process.start()
            self.stdout = os.fdopen(os.dup(ours.fileno()), encoding="utf-8")
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert not self._process.is_alive(), "It did not stop."


def _run(arguments, output):
    sys.stdout = os.fdopen(output.fileno(), "w", closefd=False)
    sys.argv = ["turnto", *arguments]
    main()
