"""A book with other text in its stories, so that edits can be tried before any is written."""

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

from turnto.cache import Cache
from turnto.diagnostics import Chunk
from turnto.files.faults import Faults
from turnto.files.loading import BookFiles
from turnto.files.sources import Sources
from turnto.importing.applying import Applier
from turnto.model.book import Book
from turnto.recognition.proposals import Patch, Proposal, patched
from turnto.syntax import ast
from turnto.syntax.chunks import split_story
from turnto.workspace.findings import findings_of

Texts = Mapping[str, str]
"""The stories that differ from the book's, by their paths from its folder."""
_Patches = Mapping[Chunk, list[Patch]]
REMOVED = "\0"
"""What a patch makes of a line to be rid of it. No source has this character."""


class Reloader:
    def __init__(self, book: Book) -> None:
        folder, self.cache = Path(book.folder), Cache()
        home = (
            folder / book.files[0].path if len(book.files) == 1 and not book.is_series else folder
        )
        self._files = BookFiles(home, Sources(), Faults(are_fatal=False))
        self._own = {each.path: "\n".join(each.lines) for each in book.files}

    def load(self, texts: Texts) -> Book:
        by_path = {self._files.folder / name: x for name, x in {**self._own, **texts}.items()}
        return self._files.book(lambda path: split_story(by_path.get(path, "")), self.cache)

    def errors(self, texts: Texts) -> Counter[str | None]:
        """How many each paragraph has."""
        found = findings_of(self.load(texts), None, self.cache, review=False)
        return Counter(each.paragraph for each in found if each.severity == "error")

    def patched(self, book: Book, patches: _Patches) -> dict[str, str]:
        def text(file: ast.StoryFile) -> str:
            own = (patched(each.lines, patches.get(each, ())) for each in file.layout.chunks)
            return "\n".join(line for lines in own for line in lines if line != REMOVED)

        return {x.path: new for x in book.files if (new := text(x)) != self._own.get(x.path)}

    def enforced(self, texts: Texts, is_wanted: Callable[[Proposal], bool]) -> dict[str, str]:
        """With the sure proposals taken as an import takes them."""
        made = dict(texts)
        for name in texts:

            def load(lines: list[str], _: Cache, name: str = name) -> Book:
                return self.load(made | {name: "\n".join(lines)})

            applier = Applier(name, made[name].split("\n"), load, self.cache)
            applier.take_sure(is_wanted)
            made[name] = "\n".join(applier.lines)
        return made
