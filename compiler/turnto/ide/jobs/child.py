"""The process that does one job. It reads its order from standard input, and answers on output."""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable

from turnto.errors import TurntoError
from turnto.ide.jobs import analyses, exports
from turnto.ide.jobs.fingerprint import fingerprints
from turnto.ide.jobs.protocol import EXPORTS, Data, JobOrder, Outcome, Progress
from turnto.ide.jobs.task import Task
from turnto.messages import Message

_WORK: dict[str, Callable[[Task], Data]] = {
    **dict.fromkeys(EXPORTS, exports.edition),
    "map": exports.book_map,
    "freeze": exports.freeze,
    "prove": analyses.prove,
    "odds": analyses.odds,
    "playtest": analyses.playtest,
    "walks": analyses.walks,
}
_NICENESS = 5


def main() -> None:
    # What a library prints must not get among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    order: JobOrder = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_server, args=[sys.stdin.fileno()], daemon=True).start()
    if sys.platform != "win32" and order.kind == "playtest":
        os.nice(_NICENESS)  # It takes every core, and typing comes first.

    def tell(answer: Progress | Outcome) -> None:
        pickle.dump(answer, answers)
        answers.flush()

    tell(_outcome(order, tell))


def _end_with_server(pipe: int) -> None:
    """The server holds the other end of this pipe, and however it ends, that is closed."""
    while os.read(pipe, 1):
        pass
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


def _outcome(order: JobOrder, tell: Callable[[Progress], None]) -> Outcome:
    outcome, errors = Outcome(), []
    try:
        task = Task(order, tell)
        if task.snapshot.failure:
            raise task.snapshot.failure
        outcome.fingerprint = fingerprints(task.snapshot, [order.kind])[order.kind]
        # A map is most wanted while the book is unfinished.
        found = [] if order.kind == "map" else [*task.snapshot.faults, *task.snapshot.diagnostics]
        if errors := [task.finding(each) for each in found if each.severity == "error"]:
            raise TurntoError(Message("ide-tools.has-errors"))
        outcome.result = _WORK[order.kind](task)
        outcome.files = task.files
    except Exception as error:
        outcome.failure = order.failure(_cause(error), errors)
    return outcome


def _cause(error: Exception) -> Message:
    if isinstance(error, TurntoError):
        return error.message
    if isinstance(error, OSError):
        return Message("commands.system-error", path=error.filename or "", cause=error.strerror)
    traceback.print_exception(error)
    return Message("ide-tools.our-fault", cause=traceback.format_exception_only(error)[-1].strip())


if __name__ == "__main__":
    main()
