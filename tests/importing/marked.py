"""Model-labelled manuscripts: ⟦12⟧ is a heading, ⟨45⟩ a link and ⟪7⟫ a page number."""

import re
from collections import Counter
from pathlib import Path
from textwrap import dedent

import turnto
from turnto.syntax import ast
from turnto.syntax.traversal import inlines, links, statements

SAMPLES = sorted((Path(__file__).parent / "manuscripts").glob("*.txt"))


def plain(marked):
    return re.sub("[⟦⟧⟨⟩⟪⟫]", "", marked).replace("␌", "\f")


def expected(marked):
    """The headings, and how many times each links to each."""
    headings, found = [], Counter()
    for mark, number in re.findall(r"([⟦⟨])([0-9]+)", marked):
        if mark == "⟦":
            headings.append(int(number))
        elif headings:
            found[headings[-1], int(number)] += 1
    return headings, found


def load(marked, folder, name="tale.txt"):
    (folder / name).write_text(plain(dedent(marked)), encoding="utf-8")
    return turnto.load(folder / name)


def read(book):
    paragraphs = [each for each in book.sections if isinstance(each, ast.Paragraph)]
    found = Counter(
        (int(paragraph.name.text), int(link.target.text))
        for paragraph in paragraphs
        for statement in statements(paragraph.body)
        for link in links(statement)
    )
    return [int(each.name.text) for each in paragraphs], found


def prose(section):
    """Its lines, with each link as its number."""
    return [
        "".join(
            part.text if isinstance(part, ast.Words) else part.target.text
            for part in inlines(statement.parts)
        )
        for statement in statements(section.body)
        if isinstance(statement, ast.Prose)
    ]
