"""The server's side of the jobs: the latest of each kind, and its process while it runs."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from turnto.errors import FileError, TurntoError
from turnto.files.guard import Folder
from turnto.files.output import write_files
from turnto.ide.events import Events
from turnto.ide.jobs.protocol import Data, JobOrder, Outcome, Progress
from turnto.messages import Message

# Without -P, a Python file in the book's folder could stand in for a module.
_COMMAND = (sys.executable, "-P", "-m", "turnto.ide.jobs.child")


class Job:
    def __init__(
        self, order: JobOrder, folder: Folder, events: Events, disk_changed: Callable[[], None]
    ) -> None:
        self.order = order
        self._folder, self._events, self._disk_changed = folder, events, disk_changed
        self._state: Data = {"status": "running"}
        self._lock = threading.Lock()
        """Held while the job ends, so that it either writes all its files or is cancelled."""
        self._process = subprocess.Popen(
            _COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def state(self) -> Data:
        return {"kind": self.order.kind, "options": self.order.options, **self._state}

    def cancel(self) -> None:
        with self._lock:
            if self._state["status"] != "running":
                return
            self._state = {"status": "cancelled"}
            self._kill()
        self._events.send("jobs-changed")

    def _watch(self) -> None:
        outcome = self._read_outcome()
        with self._lock:
            if self._state["status"] == "running":
                self._kill()
                self._state = {**self._finished(outcome), "fingerprint": outcome.fingerprint}
        with suppress(OSError), self._process:
            pass  # This closes its pipes and waits for it.
        self._events.send("jobs-changed")

    def _read_outcome(self) -> Outcome:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None
        assert stdout is not None
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            pickle.dump(self.order, stdin)
            stdin.flush()
            while isinstance(answer := pickle.load(stdout), Progress):
                with self._lock:
                    if self._state["status"] == "running":
                        self._state = {"status": "running", "progress": answer._asdict()}
                self._events.send("job-progress", kind=self.order.kind, **answer._asdict())
            assert isinstance(answer, Outcome)
            return answer
        return Outcome(failure=self.order.failure(Message("ide-tools.lost")))

    def _kill(self) -> None:
        """It has not been waited for yet, so its number cannot have passed to another process."""
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()  # Its workers end when their pipes close.
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def _finished(self, outcome: Outcome) -> Data:
        if outcome.failure:
            return {"status": "failed", **outcome.failure}
        try:
            write_files({self._folder.resolve(name): data for name, data in outcome.files.items()})
        except TurntoError as error:
            return {"status": "failed", **self.order.failure(error.message)}
        if self.order.kind == "freeze":
            self._disk_changed()
        return {
            "status": "done",
            "result": outcome.result,
            "files": [{"path": name, "size": len(data)} for name, data in outcome.files.items()],
        }


class Jobs:
    def __init__(self, folder: Folder, events: Events, disk_changed: Callable[[], None]) -> None:
        self._folder, self._events, self._disk_changed = folder, events, disk_changed
        self._latest: dict[str, Job] = {}
        self._lock = threading.Lock()

    @property
    def latest(self) -> list[Job]:
        with self._lock:
            return list(self._latest.values())

    def start(self, order: JobOrder) -> None:
        """In place of any earlier one of its kind."""
        with self._lock:
            if earlier := self._latest.get(order.kind):
                earlier.cancel()
            try:
                self._latest[order.kind] = Job(
                    order, self._folder, self._events, self._disk_changed
                )
            except OSError as error:
                cause = Message("commands.system-error", path="", cause=error.strerror)
                raise FileError(cause) from None
        self._events.send("jobs-changed")

    def cancel(self, kind: str | None = None) -> None:
        """By default, all of them."""
        for job in self.latest:
            if kind in (None, job.order.kind):
                job.cancel()
