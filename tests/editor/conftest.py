from textwrap import dedent

import pytest

from turnto.editor.open_books import OpenBooks


class Desk:
    """A folder that is open in an editor."""

    def __init__(self, folder):
        self.folder = folder
        self.workspace = OpenBooks()
        self.workspace.roots = [folder]

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(dedent(text).encode())
        self.workspace.refresh()
        return self

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def file(self, name):
        return self.workspace.snapshot_of(self.folder / name), self.folder / name

    def at(self, name, marked):
        """The first place with those words, where | marks the cursor."""
        before = self.read(name).partition(marked.replace("|", ""))[0] + marked.partition("|")[0]
        assert marked.replace("|", "") in self.read(name)
        return *self.file(name), before.count("\n"), len(before.rpartition("\n")[2])

    def text(self, snapshot, place):
        return snapshot.buffer(place.path).lines[place.line][place.start : place.end]

    def apply(self, snapshot, edits):
        for path in {each.place.path for each in edits}:
            path.write_bytes(snapshot.buffer(path).edited(edits).encode())
        self.workspace.refresh()


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
