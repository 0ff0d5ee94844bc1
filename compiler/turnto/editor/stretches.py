"""Which stretches of a line are code, and which are words. The line need not parse."""

import re
from collections.abc import Iterator

from turnto.syntax.brackets import Brackets, Stretch, arrows_in, brackets_in, guards_at
from turnto.syntax.keywords import pattern
from turnto.syntax.lines import ARROW
from turnto.workspace.buffer import Buffer

CHOICE = re.compile(r"\s*\*\s+")
CODE_LINE = re.compile(rf"\s*(?:!\s*\w|\?\s|==|{ARROW})")
_CHAPTER = re.compile(rf"(?:{pattern('change')}\s+)?{pattern('chapter')}", re.IGNORECASE)
_HERO = re.compile(rf"!\s*{pattern('hero')}", re.IGNORECASE)
_SPEND = re.compile(rf"\s*!\s*{pattern('spend')}", re.IGNORECASE)
_BEFORE_A_LIST = re.compile(r"\s*[*?]\s(?:\\.|[^\\:])*:")
_JOIN = re.compile(r"(?<!\\)(?:\\\\)*(\\)\s*$")


def mechanic_at(text: str, start: int, end: int) -> Brackets | None:
    """The command in a sentence that holds that selection, or that cursor."""
    found = (each for each in brackets_in(text) if each.commands)
    return next((each for each in found if each.whole[0] <= start <= end <= each.whole[1]), None)


def joined(lines: list[str], number: int) -> tuple[int, str]:
    """That line with those that backslashes join to it, and where in the text it begins."""
    first = last = number
    while first and _JOIN.search(lines[first - 1]):
        first -= 1
    while last + 1 < len(lines) and _JOIN.search(lines[last]):
        last += 1
    offset = sum(len(each) + 1 for each in lines[first:number])
    return offset, " ".join(map(_without_join, lines[first : last + 1]))


def list_start(lines: list[str], number: int) -> int | None:
    """In the making of a hero: where the line begins to list what he has, or what he may buy."""
    owners = [*_owners(lines, number)]
    if not (owners and _HERO.match(owners[-1])):
        return None
    if _SPEND.match(owners[0]):
        return 0
    found = _BEFORE_A_LIST.match(lines[number])
    return found.end() if found else None


def _owners(lines: list[str], number: int) -> Iterator[str]:
    """The lines that it is indented under, the nearest first."""

    def depth(text: str) -> int:
        return len(text[: len(text) - len(text.lstrip())].expandtabs(4))

    least = depth(lines[number])
    for text in (lines[each] for each in reversed(range(number if least else 0))):
        if text.strip() and not text.lstrip().startswith("//") and depth(text) < least:
            yield text
            if not (least := depth(text)):
                return


def code_by_line(buffer: Buffer) -> Iterator[list[Stretch]]:
    """Code has words for the reader only in quotes. A comment has no code."""
    is_rules = buffer.path.suffix.lower() == ".rules"
    lines, is_in_chapter, is_in_hero = buffer.lines, False, False
    offset, code, is_joined = 0, list[Stretch](), False
    for number, line in enumerate(lines):
        if is_rules and line[:1].strip():
            is_in_chapter = bool(_CHAPTER.match(line))
        if not is_joined and line.lstrip().startswith("//"):
            yield []
            continue
        if is_rules:
            yield [] if is_in_chapter and line[:1].isspace() else [(0, len(line))]
            continue
        goes_on = "\\" in line and bool(_JOIN.search(line))
        if not is_joined:
            text = joined(lines[number:], 0)[1] if goes_on else line
            offset, code = 0, _code_in(text)
            is_in_hero = bool(_HERO.match(line)) if line[:1].strip() else is_in_hero
            if is_in_hero and (start := list_start(lines, number)) is not None:
                code = [*(each for each in code if each[0] < start), (start, len(text))]
        own = ((max(start - offset, 0), min(end - offset, len(line))) for start, end in code)
        yield [(start, end) for start, end in own if start < end]
        offset, is_joined = offset + len(line) + 1, goes_on


def _without_join(line: str) -> str:
    found = _JOIN.search(line)
    return line[: found.start(1)].ljust(len(line)) if found else line


def _code_in(text: str) -> list[Stretch]:
    if CODE_LINE.match(text):
        return [(0, len(text))]
    code: list[Stretch] = []
    begin, end = 0, len(text)
    if mark := CHOICE.match(text):
        begin = (guards_at(text, mark.end(), end) or mark.span())[1]
        code += [(0, begin), *((each.start(), end) for each in arrows_in(text, begin, end)[-1:])]
    for whole, _, words, _ in brackets_in(text) if "[[" in text else ():
        code += [(whole[0], words[0]), (words[1], whole[1])] if whole[0] >= begin else []
    return sorted(code)
