"""A manuscript cut into its front matter, numbered paragraphs and chapter pages."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from turnto.importing.manuscript import Block, Manuscript
from turnto.importing.structure.candidates import Candidate
from turnto.importing.structure.cues import DANGLING, cues
from turnto.importing.structure.headings import NumberedLines, find_numbered_lines
from turnto.importing.structure.pagination import running_heads
from turnto.importing.structure.passages import LineJoiner, Passage
from turnto.importing.structure.words import THE_END

_LONGEST_TITLE = 70
_DIGIT = re.compile("[0-9]")


@dataclass(eq=False)
class Section:
    heading: Block | None
    """None for what comes before any heading."""
    number: int | None = None
    """None for a page."""
    title: str = ""
    passages: list[Passage] = field(default_factory=list)
    is_out_of_order: bool = False

    @cached_property
    def lines(self) -> list[Passage]:
        """The passages with words for the reader."""
        return [each for each in self.passages if each.text and not each.first.is_comment]


@dataclass
class Outline:
    sections: list[Section]
    targets: dict[str, int]
    """The paragraph that each bookmark stands in."""
    doubtful_pages: set[Block]
    page_marks: set[Block]
    """Page numbers and running heads."""
    title: str
    """The book's, if its file gives one."""

    @cached_property
    def out_of_order_count(self) -> int:
        return sum(each.is_out_of_order for each in self.sections)


def outline_of(manuscript: Manuscript) -> Outline:
    blocks = manuscript.blocks
    anchored = {
        run.anchor for block in blocks if not block.is_aside for run in block.runs if run.anchor
    }
    numbered = find_numbered_lines(blocks, _seemingly_linked(blocks), anchored)
    pages = {each.index for each in numbered.pages}
    page_marks = pages | running_heads(blocks, pages)
    for index in page_marks:
        blocks[index].is_comment = True
    joiner = LineJoiner(manuscript, {index + 1 for index in page_marks})
    first = numbered.headings[0].index if numbered.headings else len(blocks)
    sections = _pages(joiner.passages((each, 0) for each in blocks[:first]), is_front=True)
    targets: dict[str, int] = {}
    for heading, following in zip_longest(numbered.headings, numbered.headings[1:]):
        own = blocks[heading.index : following.index if following else None]
        targets |= {anchor: heading.number for each in own for anchor in each.anchors}
        sections += _paragraph(heading, own, joiner, numbered)
    doubtful = {blocks[each.index] for each in numbered.doubtful_pages}
    return Outline(
        sections, targets, doubtful, {blocks[index] for index in page_marks}, manuscript.title
    )


def _seemingly_linked(blocks: list[Block]) -> set[int]:
    """Before anything is known, so a line is read with the end of the one before it."""
    found = set()
    before = ""
    for block in blocks:
        text = block.text.strip()
        is_alone = text.isdigit() and not DANGLING.search(before[-40:])
        if _DIGIT.search(text) and not block.is_aside and not is_alone:
            lead = f"{before[-40:]} " if text[0].isdigit() or len(text) < 12 else ""
            lead = f"{before[-40:]} " if text[0].islower() else lead
            found |= {
                each.number
                for each in cues(lead + text)
                if each.is_firm and each.start >= len(lead)
                if each.form != "place" or each.start > len(lead) + 12
            }
        before = text
    return found


def _paragraph(
    heading: Candidate, blocks: list[Block], joiner: LineJoiner, numbered: NumberedLines
) -> list[Section]:
    """With any pages that follow it."""
    block, *body = blocks
    section = Section(block, heading.number, is_out_of_order=heading in numbered.out_of_order)
    pieces = [(each, 0) for each in body]
    if heading.rest is not None:
        rest = block.text[heading.rest :].strip()
        is_set_apart = block.heading or block.centred or all(run.strong for run in block.runs)
        if is_set_apart and body and len(rest) <= _LONGEST_TITLE and not _has_link(rest):
            section.title = rest
        else:
            pieces.insert(0, (block, heading.rest))
    passages = joiner.passages(pieces)
    end = len(passages)
    # A heading begins a page only if the paragraph is over: there is text above, and no link below.
    for index in range(len(passages) - 1, 0, -1):
        passage = passages[index]
        if _has_link(passage.text) or any(run.anchor for run in passage.runs):
            break
        is_higher = 0 < passage.first.heading <= (block.heading or passage.first.heading)
        if is_higher and not THE_END.match(passage.text):
            end = index
    section.passages = passages[:end]
    return [section, *_pages(passages[end:], is_front=False)]


def _has_link(text: str) -> bool:
    return any(each.is_firm for each in cues(text))


def _pages(passages: list[Passage], is_front: bool) -> list[Section]:
    has_styles = any(each.first.heading for each in passages)
    pages: list[Section] = []
    for passage, following in zip_longest(passages, passages[1:]):
        if passage.first.heading or (is_front and not has_styles and _is_title(passage, following)):
            pages.append(Section(passage.first, title=passage.text))
        else:
            pages += [] if pages else [Section(None)]
            pages[-1].passages.append(passage)
    return pages


def _is_title(passage: Passage, following: Passage | None) -> bool:
    """Where there are no styles to go by: a short line that stands out, above prose."""
    text, block = passage.text, passage.first
    if not text or block.is_comment or block.is_aside or block.row is not None:
        return False
    stands_out = text.isupper() or block.centred or all(run.strong for run in passage.runs)
    is_above_prose = following is not None and len(following.text) > _LONGEST_TITLE / 2
    is_short = len(text) <= _LONGEST_TITLE and text[-1].isalpha() and not _DIGIT.search(text)
    return stands_out and is_short and is_above_prose
