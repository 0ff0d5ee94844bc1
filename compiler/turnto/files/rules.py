"""Finding the rules files that a book uses: beside it, or built in."""

import difflib
from pathlib import Path, PurePosixPath

from turnto.errors import FileError
from turnto.files.folders import files_below
from turnto.files.guard import Folder, LinkOutError
from turnto.files.sources import Sources
from turnto.files.text import tidy
from turnto.model.rules.amendments import amend
from turnto.model.rules.system import RuleSystem
from turnto.names import fold
from turnto.resources import built_in_rules
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.rules.saved_trees import rules_tree
from turnto.syntax.rules.tree import BUILT_IN

_SUFFIX = ".rules"


def built_in_names() -> list[str]:
    names = (each.name for each in built_in_rules().iterdir())
    return sorted(name.removesuffix(_SUFFIX) for name in names if name.endswith(_SUFFIX))


def built_in_file(span_file: str) -> Path | None:
    """Where a built-in rules file is installed. None for any other file."""
    is_built_in = span_file.startswith(BUILT_IN)
    return Path(str(built_in_rules()), span_file.removeprefix(BUILT_IN)) if is_built_in else None


def built_in_system(span_file: str) -> str | None:
    """The name of the system that a built-in rules file is, or is a part of."""
    own = span_file.removeprefix(BUILT_IN)
    return Path(own.partition("/")[0]).stem if own != span_file else None


def load_rules(uses: list[ast.Setting], folder: Path | None, sources: Sources) -> RuleSystem:
    loader = _Loader(folder, sources)
    for use in uses:
        loader.use(use)
    available = loader.available() if loader.missing else []
    return amend(RuleSystem(loader.files, missing=loader.missing, available=available))


def find_rules(root: Path, name: str, user: str) -> Path | None:
    """In the folder of the file `user` or one above it, but never outside the book's."""
    folder = Folder(root)
    for parent in () if user.startswith(BUILT_IN) else PurePosixPath(user).parents:
        try:
            path = folder.find(f"./{name}{_SUFFIX}", str(parent))
            # A file that uses its own name builds on the built-in one.
            if path.is_file() and tidy(folder.relative(path)) != user:
                return path
        except LinkOutError:
            raise  # Or a built-in system of that name would be played in its place, unnoticed.
        except (FileError, OSError):
            continue
    return None


class _Loader:
    def __init__(self, folder: Path | None, sources: Sources) -> None:
        self._sources = sources
        self.root = folder.resolve() if folder else None
        self.files: list[tree.RulesFile] = []
        self.missing: list[tuple[ast.Setting, str | None]] = []
        self._begun: set[str] = set()

    def use(self, setting: ast.Setting) -> str | None:
        """Gives the path of the file, if there is one."""
        name = setting.value.replace("\\", "/").removesuffix(_SUFFIX)
        if not (path := self._load(name, setting.span.file)):
            # The file that was probably meant is used, so that the slip gives one finding.
            stems = {fold(each.rpartition("/")[2]): each for each in reversed(self.available())}
            close = difflib.get_close_matches(fold(name.rpartition("/")[2]), stems, 3, cutoff=0.7)
            loaded = (stems[each] for each in close if self._load(stems[each], setting.span.file))
            self.missing.append((setting, next(loaded, None)))
        return path

    def available(self) -> list[str]:
        root = self.root
        own = [path.relative_to(root) for path in files_below(root, _SUFFIX)] if root else []
        names = (tidy(path.with_suffix("").as_posix()) for path in own)
        return list(dict.fromkeys([*names, *built_in_names()]))

    def _load(self, name: str, user: str) -> str | None:
        found = self._beside(name, user) or self._built_in(name)
        if found is None:
            return None
        path, text = found
        if path not in self._begun:
            self._begun.add(path)
            file = rules_tree(path, text)
            file.used_paths = [*filter(None, map(self.use, file.uses))]
            self.files.append(file)
        return path

    def _beside(self, name: str, user: str) -> tuple[str, str] | None:
        if self.root and (path := find_rules(self.root, name, user)):
            return tidy(path.relative_to(self.root).as_posix()), self._sources.read(path)
        return None

    def _built_in(self, name: str) -> tuple[str, str] | None:
        """A system may keep its parts in a folder of its own name."""
        system, _, part = fold(name).partition("/")
        if system not in built_in_names() or (part and not part.isidentifier()):
            return None
        path = fold(name) + _SUFFIX
        file = built_in_rules().joinpath(*path.split("/"))
        return (BUILT_IN + path, file.read_text(encoding="utf-8")) if file.is_file() else None
