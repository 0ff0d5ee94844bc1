"""Where a book's files name one another, and how those names follow when files move.

Files are named by their paths from the book's folder.
"""

import json
import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote

from turnto.errors import FileError
from turnto.files.design import FILE_KEYS
from turnto.files.guard import Folder
from turnto.files.series import series_file
from turnto.files.toml import SETTINGS_FILE, STRING, statements
from turnto.messages import Message
from turnto.names import fold
from turnto.syntax import keywords
from turnto.syntax.lines import quoted

_Kind = Literal["picture", "rules", "address", "setting"]
_Look = Callable[[str], str | None]

_PICTURE = re.compile(r"(?<!\\)!\[[^\[\]]*+\]\([ \t]*((?:[^()\n]|\([^()\n]*+\))+?)[ \t]*\)")
_USE = keywords.pattern("use") + r'[^\S\n]*("[^"\n]+"|\w[-\w\u0300-\u036f]*)'
_PATTERNS: dict[str, dict[_Kind, re.Pattern[str]]] = {
    ".turn": {"picture": _PICTURE, "rules": re.compile(rf"(?im)^[^\S\n]*![^\S\n]*{_USE}")},
    ".rules": {"rules": re.compile(rf"(?im)^[^\S\n]*{_USE}")},
    ".css": {
        "address": re.compile(
            r"""(?i)(?:url\(\s*|@import\s*(?=["']))("[^"\n]+"|'[^'\n]+'|[^\s"')]+)"""
        )
    },
}


class Mention(NamedTuple):
    start: int
    end: int
    """With its quotes."""
    kind: _Kind
    path: str


def may_mention(name: str) -> bool:
    path = PurePosixPath(name.lower())
    return path.suffix in _PATTERNS or path.name == SETTINGS_FILE


def _mentions(name: str, text: str) -> Iterator[Mention]:
    for kind, pattern in _PATTERNS.get(PurePosixPath(name).suffix.lower(), {}).items():
        for found in pattern.finditer(text):
            path = found[1] if kind == "picture" else found[1].strip("\"'")
            path = path.removesuffix(".rules") + ".rules" if kind == "rules" else path
            yield Mention(*found.span(1), kind, path)
    if name.lower().endswith(SETTINGS_FILE):
        lines = [f"{line}\n" for line in text.split("\n")]
        for each in statements(text):
            if any(keys[0] == "print" and keys[-1] in FILE_KEYS for keys in each.values):
                ends = (len("".join(lines[:line])) for line in (each.lines.start, each.lines.stop))
                for found in STRING.finditer(text, *ends):
                    if path := found["plain"] or found["literal"] or found["curly"]:
                        yield Mention(*found.span(), "setting", path.strip())


class Mentions:
    def __init__(self, root: Path) -> None:
        self._folder = Folder(root)
        self._is_series = series_file(root) is not None

    def files_in(self, name: str, text: str) -> set[str]:
        found = (self._find(name, each, self._on_disk) for each in _mentions(name, text))
        return {each[1] for each in found if each}

    def followed(self, name: str, text: str, moves: dict[str, str]) -> str:
        """The text that will mean the same once those files, and perhaps this one, have moved."""
        arrivals = {fold(each): each for each in moves.values()}

        def afterwards(path: str) -> str | None:
            there = self._on_disk(path)
            return arrivals.get(fold(path)) or (None if there in moves else there)

        user = moves.get(name, name)

        def means(mention: Mention, target: str) -> bool:
            found = self._find(user, mention, afterwards)
            return found is not None and found[1] == target

        for mention in sorted(_mentions(name, text), reverse=True):
            if (found := self._find(name, mention, self._on_disk)) is None:
                continue
            base, target = found[0], moves.get(found[1], found[1])
            if means(mention, target):
                continue
            paths = self._paths_to(target, user, mention.kind, base)
            path = next((each for each in paths if means(mention._replace(path=each), target)), "")
            if not path:
                raise FileError(Message("ide-documents.out-of-reach", path=name, target=target))
            text = text[: mention.start] + _written(mention.kind, path) + text[mention.end :]
        return text

    def _paths_to(self, target: str, user: str, kind: _Kind, old_base: str) -> list[str]:
        """The plainest first, and then those that start from the same folder as before."""
        bases = sorted(self._bases(user, kind), key=lambda each: each != old_base)
        paths = [posixpath.relpath(f"/{target}", f"/{base}") for base in bases]
        climbing = [each for each in paths if each.startswith("../")]
        return [each for each in paths if each not in climbing] + climbing * (kind != "setting")

    def _bases(self, user: str, kind: _Kind) -> list[str]:
        """The folders from which such a path is tried, in the compiler's order."""
        above = [str(each) for each in PurePosixPath(user).parents]
        if kind == "picture":
            return [above[0], *above[-2 if self._is_series else -1 :]]
        return above if kind == "rules" else above[:1]

    def _find(self, user: str, mention: Mention, look: _Look) -> tuple[str, str] | None:
        """The folder that it starts from, and the file."""
        written = mention.path.replace("\\", "/")
        for path in dict.fromkeys((written, unquote(written))):
            for base in self._bases(user, mention.kind):
                whole = posixpath.normpath(posixpath.join(base, path))
                # A rules file that uses its own name means the built-in one.
                if (found := look(whole)) and found not in (user, "."):
                    return base, found
        return None

    def _on_disk(self, name: str) -> str | None:
        with suppress(FileError, OSError, ValueError):
            if (path := self._folder.find(name)).exists():
                return self._folder.relative(path)
        return None


def _written(kind: _Kind, path: str) -> str:
    if kind == "rules":
        name = path[: -len(".rules")]
        return name if re.fullmatch(r"\w[-\w]*", name) else quoted(name)
    if kind == "setting":
        return json.dumps(path, ensure_ascii=False)
    if kind == "address":
        return '"{}"'.format(re.sub("[%#]", lambda sign: quote(sign[0]), path))
    is_safe = _PICTURE.fullmatch(f"![]({path})")
    return path if is_safe else re.sub("[%()]", lambda sign: quote(sign[0]), path)
