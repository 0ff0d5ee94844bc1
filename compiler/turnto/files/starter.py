"""A new book to begin from."""

import os
import re
from pathlib import Path

from turnto.errors import FileError
from turnto.files.output import write_files
from turnto.files.rules import built_in_names
from turnto.files.text import tidy
from turnto.messages import Message
from turnto.resources import template_file
from turnto.syntax.keywords import pattern
from turnto.syntax.lines import quoted

_STORY = "story.turn"
_TITLE = re.compile(f"^(! {pattern('title')}) .*", re.MULTILINE)


def system_names() -> list[str]:
    """The built-in files that a book can begin from. The others only change one of these."""
    return [name for name in built_in_names() if template_file(f"starter/{name}-en").is_dir()]


def write_starter(folder: Path, language: str, rules: str | None = None) -> list[Path]:
    """Only into a new or empty folder, so that nobody's work is touched."""
    if os.path.lexists(folder) and not _is_empty_folder(folder):
        raise FileError(Message("commands.not-empty", path=folder))
    return add_starter(folder, language, rules)


def add_starter(
    folder: Path, language: str, rules: str | None = None, title: str = "", is_blank: bool = False
) -> list[Path]:
    """Beside whatever is there, and never in its place."""
    texts = _blank(language, rules) if is_blank else _sample(language, rules)
    if title.strip():
        texts[_STORY] = _TITLE.sub(lambda line: f"{line[1]} {quoted(title)}", texts[_STORY])
    contents = {folder / name: tidy(text).encode(errors="replace") for name, text in texts.items()}
    if any(map(os.path.lexists, contents)):
        raise FileError(Message("commands.not-empty", path=folder))
    write_files(contents)
    return list(contents)


def _sample(language: str, rules: str | None) -> dict[str, str]:
    name = f"{rules}-{language}" if rules else language
    sources = sorted(template_file(f"starter/{name}").iterdir(), key=lambda each: each.name)
    return {each.name: each.read_text(encoding="utf-8") for each in sources}


def _blank(language: str, rules: str | None) -> dict[str, str]:
    text = template_file(f"starter/blank-{language}.turn").read_text(encoding="utf-8")
    return {_STORY: text.replace("RULES", rules) if rules else re.sub(".*RULES\n", "", text)}


def _is_empty_folder(folder: Path) -> bool:
    try:
        return all(entry.name.startswith(".") for entry in folder.iterdir())
    except OSError:
        return False
