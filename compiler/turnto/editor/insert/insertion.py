"""All the edits that one form calls for: its own lines, new paragraphs and declarations."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from turnto.diagnostics import Chunk, Diagnostic
from turnto.editor.completion import rules_called_above
from turnto.editor.insert.answers import Answers, CannotInsert, Fields
from turnto.editor.insert.forms import FORMS, Piece, guards_of, routine_of
from turnto.editor.insert.mechanic import read_mechanic, write_mechanic
from turnto.editor.insert.options import advice
from turnto.editor.insert.placement import Nature, Sheet, section_to_follow
from turnto.editor.insert.preamble import group_lines, hero_lines
from turnto.editor.insert.reading import read_guards
from turnto.editor.insert.source_text import Writer
from turnto.editor.stretches import joined, mechanic_at
from turnto.files.starter import system_names
from turnto.files.text import tidy
from turnto.names import fold
from turnto.resources import catalogue
from turnto.syntax import ast
from turnto.syntax.brackets import LINK, WITH_LISTS, Brackets, brackets_in
from turnto.syntax.lines import Line, read_lines
from turnto.syntax.prose import scan
from turnto.syntax.rules import tree
from turnto.syntax.traversal import statements
from turnto.workspace.buffer import Edit, Range
from turnto.workspace.snapshot import Snapshot

_WHOLE = re.compile(
    rf"(?P<mark>\\\W|{LINK}|{WITH_LISTS}|"
    r"!\[[^\]]*\]\((?:[^()]|\([^()]*\))*\)|\{[^{}]*\})|[\w\u0300-\u036f]+"
)


@dataclass
class Insertion:
    edits: list[Edit] = field(default_factory=list)
    """No two are at one place. The first is what was asked for, and the rest what that needs."""
    caret: int = 0
    """Where writing goes on, as a count of characters into the first edit's text."""
    scores: tuple[str, ...] = ()

    def add(self, edit: Edit) -> None:
        for index, (place, text) in enumerate(self.edits):
            if place[:2] == edit.place[:2] and place.end == edit.place.start:
                self.edits[index] = Edit(place._replace(end=edit.place.end), text + edit.text)
                return
        self.edits.append(edit)


def insert(snapshot: Snapshot, selection: Range, form: str, fields: object) -> Insertion:
    return _Inserter(snapshot, selection).insert(form, Answers(fields))


def first_answers(
    snapshot: Snapshot, selection: Range, form: str = "mechanic"
) -> tuple[Fields, bool]:
    """For a command in a sentence or a link's guards, and whether that is already written."""
    inserter = _Inserter(snapshot, selection)
    return (inserter.link_guards(), True) if form == "guards" else inserter.first_answers()


def new_findings(snapshot: Snapshot, edits: list[Edit]) -> list[Diagnostic]:
    """What `check` would say after the edits, and does not say now."""
    known = Counter((each.code, each.paragraph, each.name) for each in snapshot.diagnostics)
    found = []
    for each in snapshot.edited(edits).diagnostics:
        known[each.code, each.paragraph, each.name] -= 1
        found += [each] if known[each.code, each.paragraph, each.name] < 0 else []
    return found


def _can_be_linked(line: str, place: Range) -> bool:
    """A link must not cut a word or a pair of stars in two, or swallow another mark."""
    for each in _WHOLE.finditer(line):
        is_touched = each.start() < place.end and place.start < each.end()
        is_cut = each.start() < place.start or place.end < each.end()
        if is_touched and (is_cut or each["mark"]):
            return False
    words = line[place.start : place.end]
    return _loose_stars(words) <= _loose_stars(line)


def _loose_stars(text: str) -> int:
    # Brackets may be faulty, and their stars pair only with one another.
    text = re.sub(f"{LINK}|{WITH_LISTS}", "…", text)
    parts = scan(Line(Chunk("", [text]), "prose", 0, text, 0, 1, 1), 0, len(text), lambda *_: None)
    return sum(each.text.count("*") for each in parts if isinstance(each, ast.Words))


class _Inserter:
    def __init__(self, snapshot: Snapshot, selection: Range) -> None:
        self.snapshot = snapshot
        self.sheet = self._sheet(selection.path)
        self.selection = selection
        if selection.line >= len(self.sheet.lines):
            raise CannotInsert("bad-answer", field="line")
        self.section = self.sheet.section_at(selection.line)
        volume = next(each for each in snapshot.book.volumes if self.sheet.file in each.files)
        self.writer = Writer(snapshot.book, volume)
        self.result = Insertion()

    def _sheet(self, path: Path) -> Sheet:
        file = self.snapshot.files.get(path)
        if not isinstance(file, ast.StoryFile):
            raise CannotInsert("not-a-story")
        return Sheet(file, self.snapshot.buffer(path))

    def _sheet_of(self, node: ast.Node) -> Sheet:
        return self._sheet(self.snapshot.path_of(node.span.file))

    def insert(self, form: str, answers: Answers) -> Insertion:
        writer, result = self.writer, self.result
        if form in FORMS:
            self._within_section(form, answers)
        elif form == "mechanic":
            self._mechanic(answers)
        elif form == "guards":
            self._guards(answers)
        elif form == "paragraph":
            self._paragraph(answers)
        elif form == "page":
            self._below_section(["", f"= {answers.needed('title', 'need-title')}", ""])
        elif form == "declaration":
            if writer.declared(answers.text("name").replace(" ", "_")):
                raise CannotInsert("name-taken", name=answers.text("name"))
            writer.name(answers)
        elif form in ("group", "hero"):
            lines = (group_lines if form == "group" else hero_lines)(writer, answers)
            # After the new names that it uses, where a reader of the file would look for it.
            writer.declarations.update({f"{form} {at}": each for at, each in enumerate(lines)})
        elif form == "rules":
            self._use(answers.one_of("system", *system_names()))
        else:
            raise CannotInsert("bad-answer", field="form")
        if result.edits and not result.caret:
            result.caret = len(result.edits[0].text)
        for name in writer.paragraphs.values():
            self._below_section(writer.new_paragraph(name), self._line_to_follow())
        if writer.declarations:
            self._declare(list(writer.declarations.values()))
        return result

    def first_answers(self) -> tuple[Fields, bool]:
        (path, line, start, end), text = self.selection, self.sheet.lines[self.selection.line]
        if old := self._mechanic_at_cursor():
            return read_mechanic(self.writer, text, old), True
        self._place_in_line()
        from turnto.editor.insert.guessing import guess  # The reader of prose is slow to import.

        words = text[start:end].strip()
        place = self.sheet.buffer.source_line(line), len(tidy(text[:start])) + 1, len(tidy(words))
        called = rules_called_above(self.snapshot, path, line, start)
        selected = self.sheet.file.layout.span_at(*place)
        return {"words": words, **guess(self.writer, self.snapshot.cache, selected, called)}, False

    def _mechanic_at_cursor(self) -> Brackets | None:
        """Refuses a place where there can be none."""
        _, line, start, end = self.selection
        offset, whole = joined(self.sheet.lines, line)
        first = next(read_lines(Chunk("", [whole])), None)
        if not isinstance(self.section, ast.Paragraph):
            raise CannotInsert("need-paragraph")
        is_row = isinstance(self._prose_at_cursor(self.section), ast.Row)
        if is_row or (whole.strip() and (first is None or first.kind != "prose")):
            raise CannotInsert("need-prose")
        old = mechanic_at(self.sheet.lines[line], start, end)
        if not old and mechanic_at(whole, offset + start, offset + end):
            raise CannotInsert("on-two-lines")
        return old

    def _mechanic(self, answers: Answers) -> None:
        old, text = self._mechanic_at_cursor(), self.sheet.lines[self.selection.line]
        written = write_mechanic(self.writer, answers, text, old)
        if old:
            self.result.add(Edit(Range(*self.selection[:2], *old.whole), written))
        else:
            self._write_in_line(written)

    def _link_at_cursor(self) -> tuple[str, Brackets]:
        _, line, start, _ = self.selection
        for each in brackets_in(text := self.sheet.lines[line]):
            if not each.commands and each.whole[0] <= start <= each.whole[1]:
                return text, each
        raise CannotInsert("bad-answer", field="column")

    def link_guards(self) -> Fields:
        text, link = self._link_at_cursor()
        return read_guards(self.writer, text[slice(*link.guards)]) if link.guards else {}

    def _guards(self, answers: Answers) -> None:
        text, link = self._link_at_cursor()
        rest = text[link.words[0] : link.whole[1]].lstrip()
        written = f"[[{guards_of(self.writer, answers)}{rest}"
        self.result.add(Edit(Range(*self.selection[:2], *link.whole), written))

    def _paragraph(self, answers: Answers) -> None:
        name = self.writer.target(answers.needed("name", "need-name"))
        if not self.writer.paragraphs:
            raise CannotInsert("name-taken", name=name)
        self.writer.paragraphs.clear()
        lines = self.writer.new_paragraph(name, answers.text("title"))
        self._below_section(lines)
        text = self.result.edits[0].text
        self.result.caret = text.rindex(self.sheet.buffer.line_end + lines[-1])

    def _use(self, system: str) -> None:
        """Some systems cannot be played until the first chapter's page has told them something."""
        self._declare([self.writer.command("use", system)])
        lines = str(catalogue(self.snapshot.book.language, "ide-editor").get(f"{system}-page", ""))
        chapter = next((each for each in self.writer.volume.chapters if each.paragraphs), None)
        if lines and chapter:
            heading, *data = lines.split("\n")
            if chapter.pages:
                self._on_chapter_page(chapter.paragraphs[0], Piece(data, Nature()))
            else:
                sheet = self._sheet_of(chapter.paragraphs[0])
                self.result.add(sheet.after(sheet.after_section(-1) - 1, ["", heading, *data, ""]))

    def _line_to_follow(self) -> int:
        if self.section is None or not self.result.edits:
            return self.selection.line
        line = self.result.edits[0].place.line + 1
        return self.sheet.line_of(section_to_follow(self.sheet.file, self.section, line))

    def _below_section(self, lines: list[str], holding: int | None = None) -> None:
        end = self.sheet.after_section(self.selection.line if holding is None else holding)
        self.result.add(self.sheet.after(end - 1, lines if end else lines[1:]))

    def _declare(self, lines: list[str]) -> None:
        """Beside the others, in whichever file has the most, and above the making of the hero."""
        files = self.writer.volume.files
        file = max(files, key=lambda each: len(each.declarations) + len(each.settings))
        sheet = self._sheet(self.snapshot.path_of(file.path))
        end = sheet.after_section(-1)
        heroes = (each for own in file.trees for each in own.body if isinstance(each, ast.Hero))
        if hero := next(heroes, None):
            end = sheet.after_words_above(sheet.line_of(hero))
        self.result.add(sheet.after(end - 1, lines if end else [*lines, ""]))

    def _within_section(self, form: str, answers: Answers) -> None:
        routine = routine_of(self.writer, answers) if form == "command" else None
        is_data = routine is not None and routine.kind == "data"
        fits_page = is_data or form in ("link", "picture", "table")
        if self.section is None or (isinstance(self.section, ast.Page) and not fits_page):
            raise CannotInsert("need-page" if is_data else "need-paragraph")
        piece = FORMS[form](self.writer, answers)
        self.result.scores = piece.scores
        if is_data and isinstance(self.section, ast.Paragraph):
            self._on_chapter_page(self.section, piece)
        elif form == "link" and (prose := self._prose_at_cursor(self.section)):
            self._write_in_line(piece.lines[0])
            if prose in self.section.body and (stopgap := self.sheet.stopgap(self.section)):
                self.result.add(Edit(self.sheet.whole(stopgap), ""))
        else:
            lines = [*self._prepare_for(routine), *piece.lines] if routine else piece.lines
            spot = self.sheet.spot(self.section, self.selection.line, piece.nature)
            others, self.result.edits = self.result.edits, [self.sheet.write(spot, lines)]
            self.result.edits += others

    def _on_chapter_page(self, paragraph: ast.Paragraph, piece: Piece) -> None:
        chapters = self.writer.volume.chapters
        pages = next((each.pages for each in chapters if paragraph in each.paragraphs), [])
        if not pages:
            raise CannotInsert("need-page")
        sheet = self._sheet_of(pages[-1])
        self.result.add(sheet.after(sheet.after_section(sheet.line_of(pages[-1])) - 1, piece.lines))

    def _prose_at_cursor(self, section: ast.Paragraph | ast.Page) -> ast.Prose | None:
        prose = (each for each in statements(section.body) if isinstance(each, ast.Prose))
        line = self.selection.line
        return next((each for each in prose if self.snapshot.line_of(each) == line), None)

    def _place_in_line(self) -> Range:
        """The selected words, or else the nearest place that is within no word or mark."""
        place, text = self.selection, self.sheet.lines[self.selection.line]
        margin = len(text) - len(text.lstrip())
        place = place._replace(start=max(place.start, margin), end=max(place.end, margin))
        if place.start == place.end:
            around = (
                each for each in _WHOLE.finditer(text) if each.start() < place.end < each.end()
            )
            end = next((each.end() for each in around), place.end)
            place = place._replace(start=end, end=end)
        elif not _can_be_linked(text, place):
            raise CannotInsert("need-plain-words")
        return place

    def _write_in_line(self, brackets: str) -> None:
        place, text = self._place_in_line(), self.sheet.lines[self.selection.line]
        before, after = text[: place.start][-1:], text[place.end :][:1]
        is_glued = before.isalnum() or before in tuple(".,;:!?…])}")
        self.result.add(Edit(place, " " * is_glued + brackets + " " * after.isalnum()))

    def _prepare_for(self, routine: tree.Routine) -> list[str]:
        """A rule may need another to have run, which every play must then pass at its start.

        Gives the lines, if this is the first paragraph, and otherwise adds them there.
        """
        book = self.snapshot.book
        needed, start = book.rules.commands.get(fold(advice(book, routine, "needs"))), book.start
        if needed is None or start is None or needed in book.called:
            return []
        examples = {
            each.name.text: {"text": advice(book, needed, each.name.text)}
            for each in needed.parameters
        }
        answers = Answers({"command": needed.name.text, "arguments": examples})
        lines = FORMS["command"](self.writer, answers).lines
        if start is self.section:
            return lines
        sheet = self._sheet_of(start)
        code = (each for each in start.body if not isinstance(each, ast.Prose | ast.Picture))
        last = sheet.after_section(sheet.line_of(start))
        cursor = next(map(sheet.line_of, code), last) - 1
        self.result.add(sheet.write(sheet.spot(start, cursor, Nature(interrupts=True)), lines))
        return []
