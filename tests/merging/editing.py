"""A book that is sent out as a Word file, and an editor who works on that file."""

import copy
from itertools import pairwise
from textwrap import dedent

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph
from docx.text.run import Run

import turnto

_BUILT = {}


class Editor:
    """Finds words as a person would, whatever the runs and the no-break spaces."""

    def __init__(self, path):
        self.file = docx.Document(path)

    @property
    def lines(self):
        return [Paragraph(each, self.file) for each in self.file.element.body.iter(qn("w:p"))]

    def line(self, words):
        found = [each for each in self.lines if words in text_of(each)]
        exact = [each for each in found if words == text_of(each)]
        assert len(exact or found) == 1, (words, [text_of(each) for each in found])
        return (exact or found)[0]

    def runs(self, words, within=None):
        """Cut so that they hold just those words."""
        line = self.line(within or words)
        start = text_of(line).index(within or words) + (within or words).index(words)
        return cut(line, start, start + len(words))

    def replace(self, old, new, within=None, tracked=False):
        first, *_ = runs = self.runs(old, within)
        added = copy.deepcopy(first)
        added.text = new
        first.addprevious(added)
        for each in runs:
            _tracked(each, "del") if tracked else each.getparent().remove(each)
        if tracked:
            _tracked(added, "ins")
        return self

    def restyle(self, words, within=None, **looks):
        for each in self.runs(words, within):
            for name, value in looks.items():
                setattr(Run(each, self.file).font, name, value)
        return self

    def add(self, below, words, style=None):
        above = self.line(below)
        added = above.insert_paragraph_before(words, style or above.style)
        above._p.addnext(added._p)
        return self

    def delete(self, *lines):
        for each in [self.line(words)._p for words in lines]:
            each.getparent().remove(each)
        return self

    def move(self, words, below):
        self.line(below)._p.addnext(self.line(words)._p)
        return self

    def split(self, before):
        line = self.line(before)
        first = self.runs(before)[0]
        first = first if first.getparent() is line._p else first.getparent()
        upper = line.insert_paragraph_before(style=line.style)
        upper._p.extend([*first.itersiblings(preceding=True)][-2::-1])
        return self

    def join(self, words):
        """With the line below, by a tracked deletion of the mark between them."""
        line = self.line(words)
        line.add_run(" ")
        mark = OxmlElement("w:rPr")
        mark.append(_change("del"))
        line._p.get_or_add_pPr().append(mark)
        return self

    def comment(self, words, text, author="Ed"):
        runs = [Run(each, self.file) for each in self.runs(words)]
        self.file.add_comment(runs, text, author)
        return self


def text_of(line):
    return "".join(each.text or "" for each in line._p.iter(qn("w:t"))).replace("\xa0", " ")


def cut(line, start, end):
    found, offset = [], 0
    for run in [each for each in line._p.iter(qn("w:r")) if each.find(qn("w:t")) is not None]:
        text = run.text
        edges = sorted({0, len(text), *(min(max(x - offset, 0), len(text)) for x in (start, end))})
        for left, right in pairwise(edges):
            piece = copy.deepcopy(run)
            piece.text = text[left:right]
            run.addprevious(piece)
            found += [piece] * (start <= offset + left < end)
        run.getparent().remove(run)
        offset += len(text)
    return found


def _change(kind):
    return OxmlElement(f"w:{kind}", {qn("w:id"): "900", qn("w:author"): "Ed"})


def _tracked(run, kind):
    run.addprevious(change := _change(kind))
    change.append(run)
    for each in run.iter(qn("w:t")) if kind == "del" else ():
        each.tag = qn("w:delText")


class Trip:
    """A story in `folder/book`, which has been built and is with its editor."""

    def __init__(self, folder, source):
        self.book, self.returned = folder / "book", folder / "returned.docx"
        self.story = self.book / "story.turn"
        self.book.mkdir(parents=True, exist_ok=True)
        self.source = dedent(source).lstrip("\n")
        self.write(self.source)
        self.sent = folder / "sent.docx"
        if self.source not in _BUILT:
            (built,) = turnto.build(self.book, to="docx", out=folder / "dist")
            _BUILT[self.source] = built.read_bytes()
        self.sent.write_bytes(_BUILT[self.source])
        self.editor = Editor(self.sent)

    def write(self, text):
        self.story.write_bytes(text.encode())

    def rewrite(self, *pairs):
        """As the author."""
        self.write(changed(self.text, *pairs))

    @property
    def text(self):
        return self.story.read_text(encoding="utf-8")

    def merge(self, **options):
        self.editor.file.save(self.returned)
        return turnto.merge(self.book, self.returned, **options)

    def settled(self, **options):
        """The story after a merge that leaves nothing to settle, and nothing for a second."""
        assert self.merge(**options).matters == []
        assert self.merge(**options).files == []
        return self.text


def changed(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text
