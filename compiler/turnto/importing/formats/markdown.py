"""Markdown, line by line.

CommonMark's blocks would renumber `12.`, drop the dash of a wrapped `- 211` and take indented prose
for code, so only what is within the lines is left to the library.
"""

import re
from collections import Counter
from pathlib import Path

from turnto.files.text import tidy
from turnto.importing.formats.block_builder import NUMBER_ALONE, BlockBuilder, BlockStyle, note_mark
from turnto.importing.formats.markdown_inline import Inline, slug_of
from turnto.importing.formats.picture_files import PictureFiles
from turnto.importing.formats.plain import lines_of
from turnto.importing.manuscript import Block, Grid, Manuscript, Run

_SETTING = re.compile(r"([^\W\d][-\w]*)\s*[:=](?:\s+(.*))?")
_KEYS = {
    "title": "title",
    "название": "title",
    "author": "author",
    "authors": "author",
    "автор": "author",
}
_QUOTE = re.compile(r"^(?:>\s*)+")
_HEADING = re.compile(r"(#{1,6})(?:\s+|$|(?<=##)(?!#)|(?=[A-ZА-ЯЁ§]))(.*)")
_TIGHT_NUMBER = re.compile(r"(#)([0-9]+\.?(?:\s+\{#.*|\s+#+)?)")
_UNDERLINE = re.compile(r"={2,}|-{2,}")
_RULE = re.compile(r"([-*_]) *\1 *\1(?:\1| )*")
_FENCE = re.compile(r"(`{3,}|~{3,})\s*[-\w]*")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:| \t]+")
_DEFINITION = re.compile(r"\[[^\^\]][^\]]*\]:\s*(?:<|\S*[#/]|\S+\.\w)")
_REMARK = re.compile(r"\[(?://|comment)\]:\s*(?:#|<>)\s*[(\"'](.*)[)\"']")
_FOOTNOTE = re.compile(r"\[\^([^\]\s]{1,40})\](:?)")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_SCENE_BREAK = "* * *"
_LONGEST_TITLE = 80


def read_markdown(data: bytes, path: Path, pictures: PictureFiles) -> Manuscript:
    return _Reader(lines_of(data, path), pictures, path.name).read()


class _Reader:
    def __init__(self, source: list[str], pictures: PictureFiles, name: str) -> None:
        self._texts = [tidy(line.replace("\v", " ")).strip() for line in source]
        self._form_feeds = {index for index, line in enumerate(source) if line.startswith("\f")}
        self._builder = BlockBuilder()
        self._inline = Inline(self._builder, pictures, name)
        self._waiting: list[tuple[int, str]] = []
        self._comments: dict[int, str] = {}
        self._fence = ""
        self._grid: Grid | None = None

    def read(self) -> Manuscript:
        settings = self._front_matter()
        self._lift_comments()
        self._lift_definitions()
        for index, text in enumerate(self._texts):
            if index in self._form_feeds:
                self._flush()
                self._builder.after_form_feed = True
            if text or index not in self._comments:
                self._take(index, text)
            if index in self._comments:
                self._flush()
                self._builder.line = index + 1
                self._builder.add_comment(self._comments[index])
        self._flush()
        self._builder.blocks = _without_needless_rules(self._builder.blocks)
        _add_slugs(self._builder.blocks)
        manuscript = self._builder.manuscript(
            *(", ".join(settings[key]) for key in ("title", "author"))
        )
        manuscript.may_be_wrapped = True
        return manuscript

    def _front_matter(self) -> dict[str, list[str]]:
        """Settings other than the title and the author become comments."""
        settings: dict[str, list[str]] = {"title": [], "author": []}
        texts = self._texts
        for index, key in enumerate(settings):
            if index >= len(texts) or not texts[index].startswith("% "):
                break
            settings[key], texts[index] = [texts[index][2:]], ""
        start = next((index for index, text in enumerate(texts) if text), 0)
        if texts[start] not in ("---", "+++"):
            return settings
        ends = (i for i in range(start + 1, len(texts)) if texts[i] in (texts[start], "..."))
        end = next(ends, start)
        if not _SETTING.fullmatch(next(filter(None, texts[start + 1 : end]), "")):
            return settings
        key = ""
        for index in range(start + 1, end):
            value = texts[index].removeprefix("- ").removeprefix("name: ")
            if setting := _SETTING.fullmatch(value):
                key, value = _KEYS.get(setting[1].lower(), ""), setting[2] or ""
            if not key:
                self._comments[index] = texts[index]
            elif value.strip("|>-"):
                settings[key] += _values(value)
        settings["title"] = [" ".join(settings["title"])]
        texts[start : end + 1] = [""] * (end + 1 - start)
        return settings

    def _lift_comments(self) -> None:
        """One that is never closed is text."""
        last = max((index for index, text in enumerate(self._texts) if "-->" in text), default=-1)
        is_open = False
        for index, text in enumerate(self._texts[: last + 1]):
            if not is_open and "<!--" not in text:
                continue
            parts: dict[bool, list[str]] = {False: [], True: []}
            for piece in re.split("(<!--|-->)", text):
                if piece == ("-->" if is_open else "<!--"):
                    is_open = not is_open
                else:
                    parts[is_open].append(piece)
            self._texts[index] = "".join(parts[False]).strip()
            self._comments[index] = " ".join(parts[True])

    def _lift_definitions(self) -> None:
        for index, text in enumerate(self._texts):
            if remark := _REMARK.fullmatch(text):
                self._texts[index], self._comments[index] = "", remark[1]
            elif _DEFINITION.match(text) and self._inline.define(text):
                self._texts[index] = ""

    def _take(self, index: int, text: str) -> None:
        if self._take_fenced(index, text):
            return
        text = _QUOTE.sub("", text)
        if text.endswith("\\") and not text.endswith("\\\\"):
            text = text[:-1]
        if "[^" in text:
            is_note = bool((note := _FOOTNOTE.match(text)) and note[2])
            text = _FOOTNOTE.sub(lambda it: note_mark(f"({it[1]})") + it[2] * (not is_note), text)
            if is_note:
                self._alone(index, text, BlockStyle(is_aside=True))
                return
        following = _QUOTE.sub("", "".join(self._texts[index + 1 : index + 2]))
        is_row = "|" in text and bool(
            self._grid or _TABLE_RULE.fullmatch(following) or text[0] == text[-1] == "|"
        )
        self._grid = (self._grid or Grid()) if is_row else None
        if not text:
            self._flush()
            self._builder.after_gap = True
        elif heading := _HEADING.fullmatch(text) or self._tight_heading(text):
            title = re.sub(r"(?:^|\s)#+$", "", heading[2])
            self._alone(index, title, BlockStyle(heading=len(heading[1])))
        elif self._grid:
            self._grid.begin_row(is_head=bool(_TABLE_RULE.fullmatch(following)))
            for cell in () if _TABLE_RULE.fullmatch(text) else _CELL_EDGE.split(text.lstrip("|")):
                self._alone(index, cell, BlockStyle(cell=self._grid.cell()))
        elif _UNDERLINE.fullmatch(text) and self._may_be_underlined(text):
            number, title = self._waiting.pop()
            self._alone(number - 1, title, BlockStyle(heading=1 if "=" in text else 2))
        elif _RULE.fullmatch(text):
            self._literal(index, _SCENE_BREAK)
        else:
            self._waiting.append((index + 1, "•" + text[1:] if text.startswith("* ") else text))

    def _take_fenced(self, index: int, text: str) -> bool:
        """A fence that is never closed is more likely an ornament."""
        fence = _FENCE.fullmatch(text)
        if self._fence and text == self._fence:
            self._fence = ""
        elif self._fence:
            self._literal(index, text)
        elif fence and fence[1][0] == "`" and fence[1] in self._texts[index + 1 : index + 200]:
            self._fence = fence[1]
        elif fence and fence[1][0] == "~":
            self._literal(index, "" if text.strip("~") else _SCENE_BREAK)
        else:
            return False
        return True

    def _tight_heading(self, text: str) -> re.Match[str] | None:
        """After `turn to` at the end of a line, `#12` may as well be a link."""
        is_awaited = self._waiting and self._waiting[-1][1][-1].isalpha()
        return None if is_awaited else _TIGHT_NUMBER.fullmatch(text)

    def _may_be_underlined(self, rule: str) -> bool:
        """Authors also put `---` straight under a paragraph's last sentence."""
        if not self._waiting:
            return False
        title = self._waiting[-1][1]
        is_alone = len(self._waiting) == 1
        if NUMBER_ALONE.fullmatch(title):
            return is_alone or not self._waiting[-2][1][-1].isalpha()
        is_sentence = len(title.split()) > 2 and re.search(r"[.!?)\d*]$", title)
        return is_alone and len(title) <= _LONGEST_TITLE and ("=" in rule or not is_sentence)

    def _alone(self, index: int, text: str, form: BlockStyle) -> None:
        self._flush()
        self._builder.form = form
        self._inline.read([(index + 1, text)])
        self._builder.form = BlockStyle()

    def _literal(self, index: int, text: str) -> None:
        self._flush()
        self._builder.line = index + 1
        self._builder.write(Run(text))
        self._builder.end_line()

    def _flush(self) -> None:
        if self._waiting:
            self._inline.read(self._waiting)
            self._waiting = []


def _values(written: str) -> list[str]:
    """Of a setting: one, or a list in brackets, each perhaps in quotes."""
    is_list = written[0] + written[-1] == "[]"
    values = [each.strip() for each in written[1:-1].split(",")] if is_list else [written]
    return [
        each[1:-1].replace('\\"', '"').replace("''", "'")
        if each[0] + each[-1] in ('""', "''")
        else each
        for each in values
        if each
    ]


def _without_needless_rules(blocks: list[Block]) -> list[Block]:
    """A rule before a heading only parts two paragraphs of the book."""
    kept: list[Block] = []
    for block in blocks:
        is_heading = block.heading or NUMBER_ALONE.fullmatch(block.text)
        if is_heading and kept and kept[-1].text == _SCENE_BREAK:
            block.anchors += kept.pop().anchors
            block.after_gap = True
        kept.append(block)
    return kept


def _add_slugs(blocks: list[Block]) -> None:
    """An anchor that the author made comes before one that a heading happens to have."""
    taken = {anchor for block in blocks for anchor in block.anchors}
    seen: Counter[str] = Counter()
    for block in blocks:
        if block.heading:
            slug = slug_of(block.text)
            exact = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
            for name in (exact, re.sub("-+", "-", exact).strip("-")):
                if name and name not in taken:
                    taken.add(name)
                    block.anchors += (name,)
