"""A manuscript, once read, as the source of a book."""

import re
from collections import deque
from itertools import takewhile

from turnto.importing.manuscript import Block, Manuscript
from turnto.importing.output import Mark, Origin, Output, escaped, language_of
from turnto.importing.prose import prose_line
from turnto.importing.rows import INDENT, table_row
from turnto.importing.structure.links import (
    Doubt,
    Link,
    LostLink,
    LostLinks,
    read_links,
)
from turnto.importing.structure.passages import Passage
from turnto.importing.structure.sections import Outline, Section, outline_of
from turnto.importing.structure.tables import Table, Tables
from turnto.messages import Message
from turnto.syntax.lines import quoted

_CODES = {"hidden": "hidden-link", "mismatch": "link-mismatch"}
_SCENE_BREAK = re.compile(r"(?:\*\s*){3,}")
_LONGEST_TITLE = 80
_BY_LINE = re.compile(r"(?:by|автор:?)\s+(.{3,60})", re.IGNORECASE)


def write_manuscript(manuscript: Manuscript, name: str) -> Output | None:
    """None if it has no numbered paragraphs. `name` serves if it has no title."""
    outline = outline_of(manuscript)
    if not any(each.number for each in outline.sections):
        return None
    return _Writer(manuscript, outline).write(name)


class _Writer:
    def __init__(self, manuscript: Manuscript, outline: Outline) -> None:
        self._manuscript, self._outline = manuscript, outline
        self._readings = read_links(outline)
        self._tables = Tables(manuscript, outline)
        lost = LostLinks(manuscript)
        self._lost = {
            passage: lost.take_from(passage, self._readings[passage], bool(section.number))
            for section in outline.sections
            for passage in section.passages
        }
        self._losses = deque(sorted(manuscript.losses, key=lambda each: each.line))
        self._texts = {each.line: each.text for each in reversed(manuscript.blocks) if each.runs}
        self._output = Output(language_of(each.text for each in manuscript.blocks))
        self._output.is_manuscript = True

    def write(self, name: str) -> Output:
        output, sections = self._output, self._outline.sections
        title, author = self._take_title()
        output.code("title", title=quoted(title or name))
        if author:
            output.code("author", author=quoted(author))
        output.code("language")
        self._start()
        for section in sections:
            self._section(section)
        self._tell_losses(None)
        output.counts["importing.count-pages"] = sum(
            each.text.strip()[-1:].isdigit() for each in self._outline.page_marks
        )
        return output

    def _start(self) -> None:
        """Paragraph 1, or else where the front matter sends the reader, or else the first."""
        sections = self._outline.sections
        numbers = [each.number for each in sections if each.number]
        front = takewhile(lambda each: not each.number, sections)
        lines = [line for each in front for line in each.lines]
        last = list(takewhile(lambda each: self._links_in([each]), reversed(lines)))
        targets = {link.target for each in last for link in self._readings[each].links}
        start = 1 if 1 in numbers else min(targets) if len(targets) == 1 else numbers[0]
        if start != numbers[0]:
            self._output.code("start", name=start)
        if targets - {start} and (start not in targets or start != 1):
            self._doubt("doubtful-reading", last[-1].origin(), "opening", start=start)

    def _take_title(self) -> tuple[str, str]:
        """The first line is the title if it looks like one, and is then not printed twice."""
        manuscript, sections = self._manuscript, self._outline.sections
        title, author, front = manuscript.title, manuscript.author, sections[0]
        if front.number:
            return title, author
        lines = list(front.lines)
        first = front.title or (lines[0].text if lines else "")
        is_title = len(first) <= _LONGEST_TITLE and not re.search(r"[.:,;]$", first)
        is_title &= not _is_a_front_page(first) and (
            bool(front.title) or not self._links_in(lines[:1])
        )
        if first and (first.casefold() == title.casefold() or (is_title and not title)):
            title = first
            if front.title:
                front.title = ""
            else:
                front.passages.remove(lines.pop(0))
            by_line = _BY_LINE.fullmatch(lines[0].text) if lines else None
            author = author or (by_line[1] if by_line else "")
        return title, author

    def _links_in(self, passages: list[Passage]) -> bool:
        return any(self._readings[each].links or self._lost[each] for each in passages)

    def _section(self, section: Section) -> None:
        output = self._output
        origin = _origin_of(section.heading) if section.heading else None
        output.gap()
        if section.number:
            title = f" {quoted(section.title)}" if section.title else ""
            output.add(f"== {section.number}{title}", origin)
        elif section.title or any(not each.first.is_comment for each in section.passages):
            title = section.title or output.say("importing.front-page")
            output.add(f"= {title}".rstrip("\\"), origin)
        if section.is_out_of_order and origin and self._is_mostly_in_order:
            self._doubt("doubtful-reading", origin, "out-of-order", number=section.number)
        for each in self._tables.among(section.passages):
            if isinstance(each, Table):
                self._table(each)
            else:
                self._tell_losses(each.first.line)
                self._passage(each)
        if section.number and not self._links_in(section.passages):
            output.code("end", origin)

    @property
    def _is_mostly_in_order(self) -> bool:
        return self._outline.out_of_order_count * 10 <= max(len(self._outline.sections), 20)

    def _passage(self, passage: Passage) -> None:
        output, block = self._output, passage.first
        if block.picture:
            output.picture(block.picture, Origin(block.line))
        elif block in self._outline.doubtful_pages:
            self._doubt("doubtful-reading", _origin_of(block), "page", number=passage.text)
        elif block in self._outline.page_marks:
            output.comment(output.say("importing.of-the-page", text=passage.text), passage.origin())
        elif block.is_comment:
            output.comment(passage.text, passage.origin())
            output.remarks[" ".join(passage.text.split())] = block
        elif _SCENE_BREAK.fullmatch(passage.text):
            output.add("* * *", passage.origin())
        elif passage.text:
            runs = [run._replace(strong=True) if block.heading else run for run in passage.runs]
            line = prose_line(runs, self._marks(passage))
            output.add(line.text, passage.origin(), lambda *at: passage.origin(*line.before(*at)))

    def _marks(self, passage: Passage) -> list[Mark]:
        """Its links. What is doubtful about them is written first."""
        reading = self._readings[passage]
        for doubt in reading.doubts:
            self._doubt_link(passage, doubt)
        marks = [_mark(passage, each, each.target) for each in reading.links]
        return marks + [mark for each in self._lost[passage] for mark in self._lose(passage, each)]

    def _table(self, table: Table) -> None:
        self._tell_losses(table.passages[-1].first.line)
        marks = {each: self._marks(each) for each in table.passages}
        self._output.code("table", table.passages[0].origin())
        for index, row in enumerate(table.rows, 1):
            self._output.add(*table_row(row, marks, is_head=index <= table.heads))
            if index == table.heads:
                self._output.add(INDENT + " | ".join(["---"] * len(row)))

    def _lose(self, passage: Passage, lost: LostLink) -> list[Mark]:
        """A dead link stays one in the book, so that it is an error until it is mended."""
        output, origin = self._output, passage.origin(lost.start, lost.end)
        text = passage.text[lost.start : lost.end]
        message = Message(f"manuscripts.link-{lost.kind}", text=text)
        if lost.kind == "dead":
            output.comment(output.say("importing.settle", doubt=message), origin)
            name = output.say("manuscripts.name-nowhere")
            told = Message("manuscripts.dead-link"), Message("manuscripts.mend-dead-link")
            output.dead_links[name] = told
            return [_mark(passage, lost, name)]
        code = "link-mismatch" if lost.kind == "numbered" else "not-imported"
        output.doubt(code, origin, message)
        return []

    def _doubt_link(self, passage: Passage, doubt: Doubt) -> None:
        phrase, start, end, target = doubt
        code = _CODES.get(phrase, "doubtful-reading")
        self._doubt(
            code, passage.origin(start, end), phrase, text=passage.text[start:end], number=target
        )

    def _doubt(self, code: str, origin: Origin, phrase: str, **values: object) -> None:
        message = Message(f"importing.doubt-{phrase}", **values)
        name = values.get("number")
        hint = Message(f"importing.settle-{phrase}", **values)
        self._output.doubt(code, origin, message, hint, str(name) if name else None)

    def _tell_losses(self, before_line: int | None) -> None:
        while self._losses and (before_line is None or self._losses[0].line <= before_line):
            line, message = self._losses.popleft()
            self._output.doubt("not-imported", Origin(line, self._texts.get(line, "")), message)


def _origin_of(block: Block) -> Origin:
    text = block.text.strip()
    return Origin(
        block.line, block.text, block.text.find(text) + 1, len(text.split()[0]) if text else 0
    )


def _is_a_front_page(title: str) -> bool:
    names = "introduction|rules|prologue|background|how to|contents"
    names += "|вступление|введение|правила|пролог|предисловие|как играть"
    return bool(re.match(rf"(?:the\s+)?(?:{names})\b", title, re.IGNORECASE))


def _mark(passage: Passage, link: Link | LostLink, target: int | str) -> Mark:
    if not link.has_words:
        return Mark(link.start, link.end, f"[[{target}]]")
    words = re.sub(r"^\(|(?<!\\)[\[\]]", r"\\\g<0>", escaped(passage.text[link.start : link.end]))
    return Mark(link.start, link.end, f"[[{words} -> {target}]]")
