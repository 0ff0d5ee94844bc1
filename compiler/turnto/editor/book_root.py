"""Where a story's book is, when no opened folder says so."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from turnto.errors import FileError
from turnto.files.sources import Sources
from turnto.names import fold, paragraph_key
from turnto.syntax import ast
from turnto.syntax.story import parse_story
from turnto.syntax.traversal import nodes

_MOST_LEVELS = 4
_MOST_FOLDERS = 200
"""With more it is somebody's documents, and must not be searched through."""


@dataclass
class _Contents:
    titles: int = 0
    defined: set[tuple[str, str]] = field(default_factory=set)
    named: set[tuple[str, str]] = field(default_factory=set)

    def belongs_with(self, other: "_Contents") -> bool:
        """One has what the other lacks, more often than both have the same."""
        supplied = (self.named - self.defined) & other.defined
        supplied |= (other.named - other.defined) & self.defined
        return self.titles + other.titles < 2 and len(supplied) > len(self.defined & other.defined)


def _contents(stories: Iterable[Path], sources: Sources) -> _Contents:
    found = _Contents()
    for path in stories:
        with suppress(FileError):
            story = parse_story("", sources.read(path))
            for node in nodes([story.settings, story.declarations, story.sections]):
                match node:
                    case ast.Setting(name="title"):
                        found.titles += 1
                    case ast.Setting(name="start"):
                        found.named.add(("paragraph", paragraph_key(node.value)))
                    case ast.Paragraph():
                        found.defined.add(("paragraph", node.name.key))
                    case ast.Declaration():
                        found.defined.add(("name", node.name.key))
                    case ast.Target():
                        found.named.add(("paragraph", node.key))
                    case ast.Name():
                        found.named.add(("name", fold(node.text)))
    return found


def widest_home(path: Path, home: Path, sources: Sources) -> Path:
    """From `home`, which is the file or its folder, up through folders whose stories link to it."""
    with suppress(FileError):
        known = sources.stories_below(home) if home != path else [path]
        for folder in islice(path.parents, _MOST_LEVELS):
            if not _is_small(folder):
                break
            stories = sources.stories_below(folder)
            if others := [each for each in stories if each not in known]:
                if not _contents(known, sources).belongs_with(_contents(others, sources)):
                    break
                home, known = folder, stories
    return home


def _is_small(folder: Path) -> bool:
    for count, (_, folders, _) in enumerate(os.walk(folder)):
        folders[:] = [name for name in folders if not name.startswith(".")]
        if count > _MOST_FOLDERS:
            return False
    return True
