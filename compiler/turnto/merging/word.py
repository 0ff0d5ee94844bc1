"""A Word file that was built from a book and has come back, and the copy of its text within it."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from turnto.errors import FileError
from turnto.export.docx.sent_copy import NAMES, TAG, VERSION
from turnto.files.text import read_bytes
from turnto.importing.formats.picture_files import from_base64
from turnto.importing.manuscript import Block, Manuscript, Picture, Run
from turnto.importing.office.docx import read_docx
from turnto.importing.office.word_package import Package
from turnto.importing.reader import read_manuscript
from turnto.merging.parts import Part
from turnto.messages import Message
from turnto.names import is_number

_MOST_DIGITS = 9


class _File(NamedTuple):
    text: Manuscript
    margins: set[str]
    """The words of its headers and footers."""
    names: Mapping[str, str] = {}


def read_returned(
    path: Path, sent: Path | None, language: str = "en"
) -> tuple[list[Part], list[Part]] | None:
    """As sent and as returned. None if the file holds no copy of its text, and none is given."""
    returned = _read(path)
    original = (_copy_in(sent) or _read(sent)) if sent else _copy_in(path)
    if original is None:
        return None
    prose = {each.text for each in original.text.blocks if not each.heading}
    before = _parts([*_blocks(original.text, language)], prose, original.names)
    after = _parts([*_blocks(returned.text, language)], prose, {})
    margins = sorted(returned.margins - original.margins)
    after[0].blocks[:0] = (Block([Run(each)], 0, is_aside=True) for each in margins)
    return before, after


def package_of(path: Path) -> Package | None:
    return Package(path) if read_bytes(path).startswith(b"PK") else None


def copies_in(package: Package) -> list[Element]:
    return [x for x in package.trees(r"customxml/item\d*\.xml") if x.tag == f"x-{TAG}"]


def _read(path: Path) -> _File:
    text = read_manuscript(path)
    return _File(text, _margins(package) if (package := package_of(path)) else set())


def _copy_in(path: Path) -> _File | None:
    package = package_of(path)
    for item in copies_in(package) if package else ():
        if item.get("version") != str(VERSION):
            raise FileError(Message("merging.newer", path=path))
        try:
            copy = Package(path, from_base64(item.text or ""))
            names = {key: str(each) for key, each in dict(json.loads(copy.data(NAMES))).items()}
            return _File(read_docx(path, copy), _margins(copy), names)
        except (FileError, ValueError, TypeError):
            raise FileError(Message("merging.damaged-copy", path=path)) from None
    return None


def _margins(package: Package) -> set[str]:
    parts = package.trees(r"word/(?:header|footer)\d*\.xml")
    texts = ("".join(each.text or "" for each in part.iter("t")) for part in parts)
    return {" ".join(re.sub(r"\d+\s*$", "", each).split()) for each in texts} - {""}


def _blocks(text: Manuscript, language: str) -> Iterator[Block]:
    """With what the reader could not take in, and without the stars that it gives to footnotes."""
    blocks = text.blocks.copy()
    for line, message in text.losses:
        at = next((at for at, each in enumerate(blocks) if each.line > line), len(blocks))
        if message.key == "office.lost-picture":  # The copy has none of their data.
            blocks.insert(at, Block([], line, picture=Picture("", b"")))
        elif message.key != "manuscripts.lost-struck":  # Those words have become a comment.
            blocks.insert(at, Block([Run(message.render(language))], line, is_aside=True))
    stars: Counter[int] = Counter()
    for each in (each for each in blocks if each.is_aside):
        stars[each.line] += len(each.text) - len(each.text.lstrip("*"))
    for block in blocks:
        runs = block.runs.copy()
        for at in reversed(range(len(runs) if stars[block.line] and not block.is_aside else 0)):
            pieces = runs[at].text.rsplit("*", stars[block.line])
            stars[block.line] -= len(pieces) - 1
            runs[at] = runs[at]._replace(text="".join(pieces))
        yield block if runs == block.runs else replace(block, runs=runs)


def _parts(blocks: list[Block], prose: Collection[str], names: Mapping[str, str]) -> list[Part]:
    """An editor may type a new paragraph's number without giving it the style of a heading."""
    parts = [Part(None, [])]
    for block in blocks:
        number = block.text.removesuffix(".")
        is_text = not (block.is_comment or block.is_aside or block.cell)
        is_numeral = is_number(number) and len(number) <= _MOST_DIGITS
        if is_text and is_numeral and (block.heading or block.text not in prose):
            parts.append(Part(int(number), [], names.get(number)))
        elif is_text and (block.heading == 1 or block.style.lower() == "heading 2"):
            parts.append(Part(None, [block]))
        else:
            parts[-1].blocks.append(block)
    return parts
