"""Runs a server of `turnto` in a copy of a process that has loaded it, which saves a second."""

import multiprocessing
import os
import sys

from turnto.cli.main import main

_CONTEXT = multiprocessing.get_context("forkserver")
# The servers load most of these only when they first need them.
_CONTEXT.set_forkserver_preload(
    [
        *("turnto.cli.main", "turnto.ide.server", "turnto.lsp.features"),
        *("chardet", "jinja2", "networkx"),
        *("uvicorn.protocols.http.auto", "uvicorn.protocols.websockets.auto"),
    ]
)


class Forked:
    """As much of a `Popen` with piped input and output as the tests use."""

    def __init__(self, arguments):
        its_input, to_it = _CONTEXT.Pipe(duplex=False)
        from_it, its_output = _CONTEXT.Pipe(duplex=False)
        given = [[*map(str, arguments)], its_input, its_output]
        self._process = _CONTEXT.Process(target=_run, args=given)
        with its_input, to_it, from_it, its_output:
            self._process.start()
            self.stdin, self.stdout = _as_file(to_it, "wb"), _as_file(from_it, "rb")
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert not self._process.is_alive(), "It did not stop."


def _as_file(pipe, mode):
    return os.fdopen(os.dup(pipe.fileno()), mode)


def _run(arguments, its_input, its_output):
    sys.stdin, sys.stdout = _as_file(its_input, "r"), _as_file(its_output, "w")
    sys.argv = ["turnto", *arguments]
    main()
