"""A job as its own process sees it: the book, and the ways of pointing into it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from turnto.analysis.figures import Figures
from turnto.analysis.walkthroughs import Walkthrough, worded_steps
from turnto.diagnostics import Diagnostic
from turnto.errors import FileError
from turnto.ide.jobs.protocol import OUTPUT_FOLDER, Data, JobOrder, Progress
from turnto.messages import Message
from turnto.workspace.workspace import Workspace

_POLL_SECONDS = 0.2


class Task:
    def __init__(self, order: JobOrder, tell: Callable[[Progress], None]) -> None:
        self.order = order
        self.figures = Figures(order.language)
        self.files: dict[str, bytes] = {}
        self._tell = tell
        self.progress(Message("ide-tools.stage-reading"))
        self.snapshot = Workspace(order.home).snapshot(language=order.language)
        self.book = self.snapshot.book

    def say(self, key: str, /, **values: object) -> str:
        return Message(key, **values).render(self.order.language)

    def progress(self, stage: Message, share: float | None = None) -> None:
        self._tell(Progress(stage.render(self.order.language), share))

    @contextmanager
    def polling(self, stage: Message, share: Callable[[], float]) -> Iterator[None]:
        """For work that tells nobody how far it has come, but can be asked."""
        finished = threading.Event()

        def poll() -> None:
            while not finished.wait(_POLL_SECONDS):
                self.progress(stage, min(share(), 1))

        self.progress(stage, 0)
        poller = threading.Thread(target=poll, daemon=True)
        poller.start()
        try:
            yield
        finally:
            finished.set()
            poller.join()

    def add_file(self, name: str, data: bytes) -> None:
        self.files[f"{OUTPUT_FOLDER}/{name}"] = data

    def relative(self, path: Path) -> str:
        return path.relative_to(self.order.root).as_posix()

    def paragraph(self, name: str) -> Data:
        return {"name": name, "key": self._keys.get(name)}

    def spot(self, file: str | Path, line: int) -> Data | None:
        """A line, and how far it is below a paragraph's heading, which finds it after edits."""
        path = Path(self.book.folder, file)
        if not path.is_relative_to(self.order.root):
            return None
        try:
            line_of = self.snapshot.buffer(path).line_of
        except FileError:
            return {"path": self.relative(path), "line": 0}
        spot: Data = {"path": self.relative(path), "line": line_of(line)}
        found = self.snapshot.summary_at(path, line_of(line))
        if section := found and found.paragraph:
            below = line_of(line) - self.snapshot.line_of(section)
            spot |= {"key": section.name.key, "name": section.name.full, "below": below}
        return spot

    def finding(self, found: Diagnostic, play: Walkthrough | None = None) -> Data:
        return {
            "text": found.summary,
            "hint": found.hint,
            "severity": found.severity,
            "spot": self.spot(found.file, found.line),
            "walkthrough": self.walkthrough(play),
        }

    def walkthrough(self, play: Walkthrough | None, with_steps: bool = False) -> Data | None:
        if play is None:
            return None
        steps = [
            {"move": move, "entered": list(map(self.paragraph, entered)), "notes": notes}
            for move, entered, notes in (
                worded_steps(play, self.order.language) if with_steps else ()
            )
        ]
        return {**play.to_json(), "steps": steps}

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {each.name.full: key for key, each in self.book.paragraphs.items()}
