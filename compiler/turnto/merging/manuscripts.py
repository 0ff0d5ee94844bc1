"""Two versions of a manuscript, as import writes them, made ready to be compared."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count

from turnto.files.loading import book_from_text
from turnto.importing.kept import picture_name
from turnto.importing.manuscript import Block, Run
from turnto.importing.output import Output
from turnto.merging.alignment import paired
from turnto.merging.parts import Part
from turnto.merging.printed import Printed, printed
from turnto.merging.tokens import EM, STRONG, Passage, Token, lines
from turnto.names import paragraph_key
from turnto.recognition.proposals import Patch, patched
from turnto.syntax import ast
from turnto.syntax.traversal import nodes


def as_printed(text: str) -> Printed:
    """A number that heads two paragraphs would hide the second, so that gets another name.

    Comments above the first heading go below it, where they have a place in the book.
    """
    seen = Counter[str]()

    def distinct(heading: re.Match[str]) -> str:
        seen[heading[0]] += 1
        return heading[0] + f"-{seen[heading[0]]}" * (seen[heading[0]] > 1)

    text = re.sub(r"(?m)^== [0-9]+\b", distinct, text)
    if first := re.search(r"(?m)^=.*\n", text):
        comments = "".join(re.findall(r"(?m)^//.*\n", text[: first.start()]))
        text = text[: first.end()] + comments + text[first.end() :]
    return printed(book_from_text(text, "manuscript"))


class Versions:
    """The revision gets the numbers of the earlier text, and its new paragraphs the book's names.

    With no earlier text, the book's own words stand for it.
    """

    def __init__(self, now: Printed, earlier: Printed | None, revised: Output) -> None:
        self._now, self._old, self._output = now, earlier or now, revised
        self._new = new = as_printed(revised.text)
        self._homes = paired(self._old, now, by_name=True)
        self._originals = {y: x for x, y in paired(self._old, new, by_name=True).items()}
        self._numbers = dict(self._numbered())
        self._names = dict(self._named())
        """What each paragraph of the revision is called in the book, by its own key."""
        self.renumbered = sum(
            key != name and key.isdecimal() and name.isdecimal()
            for key, name in self._names.items()
        )
        self._pictures = {x.path for x in map(_picture, self._old.tokens) if x}
        self._doubt_mark = revised.say("importing.settle", doubt="").removesuffix(": ")
        """A doubt is passed on as a comment of which this is the author."""

    def parts(self, with_title: bool) -> tuple[list[Part], list[Part]]:
        """As sent and as returned."""

        def wanted(text: Printed) -> Iterator[Passage]:
            return (
                x for x in text.passages if with_title or type(text.homes[x]) is not ast.Setting
            )

        return [*map(self._sent, wanted(self._old))], [*map(self._returned, wanted(self._new))]

    def _numbered(self) -> Iterator[tuple[Passage, int | None]]:
        taken = {each.number for each in self._old.passages}
        free = count(1 + max(x.number or 0 for x in (*self._old.passages, *self._new.passages)))
        for each in self._new.passages:
            if original := self._originals.get(each):
                yield each, original.number
            else:
                yield each, next(free) if each.number and each.number in taken else each.number

    def _named(self) -> Iterator[tuple[str, str]]:
        now, new = self._now, self._new
        names = {passage: _name(now, passage) for passage in now.paragraphs.values()}
        homes = {x: self._homes[y] for x, y in self._originals.items() if y in self._homes}
        if not homes.keys() >= {*new.paragraphs.values()}:
            # An earlier merge of this very file may have added it.
            claimed = {*self._homes.values()}
            homes = {x: y for x, y in paired(new, now, True).items() if y not in claimed} | homes
        taken = {*map(paragraph_key, names.values())}
        wanted = taken | {key for key, each in new.paragraphs.items() if each not in homes}
        free = (str(each) for each in count(len(names) + 1) if str(each) not in wanted)
        for key, passage in new.paragraphs.items():
            own = next(free) if key in taken and passage not in homes else _name(new, passage)
            yield key, names.get(homes.get(passage, passage), own)

    def _sent(self, passage: Passage) -> Part:
        rows = [*_rows(passage, {})]
        if self._old is self._now:
            rows = [each for each in rows if any(x.is_typed for x in each[0])]
        blocks = [*(block for _, block in rows), *self._remarks(self._old, passage)]
        home = self._homes.get(passage)
        return Part(passage.number, blocks, home.name if home else None)

    def _returned(self, passage: Passage) -> Part:
        numbers = dict(self._translations(passage))
        rows = [*_rows(passage, numbers)]
        if passage not in self._originals:
            blocks = [block for _, block in rows]
            return Part(self._numbers[passage], blocks, source=self._source(passage))
        blocks = [self._unless_new(*each) for each in rows]
        for remark in self._remarks(self._new, passage):
            # A doubt stands above its line, and any other comment below.
            below = (each.line for each in blocks if each.line > remark.line)
            if remark.author == self._doubt_mark:
                figures = {token.text: new for token, new in numbers.items()}
                words = "".join(figures.get(x, x) for x in re.split("([0-9]+)", remark.text))
                remark = replace(remark, runs=[Run(words)], line=next(below, remark.line))
            blocks.append(remark)
        return Part(self._numbers[passage], sorted(blocks, key=lambda each: each.line))

    def _translations(self, passage: Passage) -> Iterator[tuple[Token, str]]:
        """The paragraphs' numbers in it, as the earlier text has them.

        An import can miss a link, or take a count for one, so the paragraph's past counts too.
        """
        original = self._originals.get(passage)
        home = self._homes.get(original) if original else None
        earlier = {each.text for each in original.own} if original else set()
        counts = {each.text for each in home.own if not each.is_link} if home else set()
        numbers = {each: self._translation(each) for each in passage.own if each.key == "0"}
        lacking = earlier - counts - {numbers[each] for each in numbers if each.is_link}
        for each, number in numbers.items():
            if each.is_link and (number in earlier or each.text not in earlier & counts):
                # A dead link must not come to lead somewhere.
                yield each, number or ("0" if self.renumbered else each.text)
            elif number and number in lacking and each.text not in earlier:
                yield each, number

    def _translation(self, number: Token) -> str | None:
        key = number.run.target.key if number.is_link and number.run.target else number.text
        return str(self._numbers[x]) if (x := self._new.paragraphs.get(key)) else None

    def _source(self, passage: Passage) -> list[str]:
        home = self._new.homes[passage]
        if not _heads_its_chunk(self._new, passage):
            return []
        lost = self._output.say("manuscripts.name-nowhere") if self.renumbered else None
        patches = (
            Patch(row, column - 1, column - 1 + length, self._names.get(x.key) or lost or x.text)
            for x in nodes(home)
            if isinstance(x, ast.Target)
            for _, row, column, length in [x.span]
        )
        return "\n".join(patched(home.span.chunk.lines, patches)).rstrip().split("\n")

    def _unless_new(self, tokens: list[Token], block: Block) -> Block:
        """A new picture becomes a doubt, whose ready fix puts it in."""
        picture = _picture(tokens[0])
        data = self._output.pictures.get(picture.path) if picture else None
        if not picture or data is None or {picture.path, picture_name(data)} & self._pictures:
            return block
        doubt = self._output.say("revising.new-picture", line=picture.span.text)
        return Block([Run(doubt)], block.line, is_comment=True, author=self._doubt_mark)

    def _remarks(self, text: Printed, passage: Passage) -> Iterator[Block]:
        """A page's number changes with every revision, and is no news."""
        page_mark = self._output.say("importing.of-the-page", text="")
        chunk = text.homes[passage].span.chunk
        for row, line in enumerate(chunk.lines if _heads_its_chunk(text, passage) else (), 1):
            words = line.strip().removeprefix("// ")
            if not line.lstrip().startswith("// ") or words.startswith(page_mark):
                continue
            doubt = words.removeprefix(f"{self._doubt_mark}: ")
            known = self._output.remarks.get(words, Block([], 0))
            author = known.author if doubt == words else self._doubt_mark
            yield Block([Run(doubt)], row, is_comment=True, author=author, about=known.about)


def _name(text: Printed, passage: Passage) -> str:
    home = text.homes[passage]
    return home.name.local if isinstance(home, ast.Paragraph) else ""


def _rows(passage: Passage, numbers: Mapping[Token, str]) -> Iterator[tuple[list[Token], Block]]:
    def runs(token: Token) -> list[Run]:
        text, anchor = numbers.get(token, token.text), "link" if token.is_link else None
        own = Run(text, bool(token.style & EM), bool(token.style & STRONG), anchor)
        return [Run(" "), own] if token.is_spaced else [own]

    for line in lines(passage.tokens, passage.places[1:]):
        tokens = passage.tokens[line.start : line.stop - 1]
        yield tokens, Block([run for each in tokens for run in runs(each)], _row(tokens))


def _row(tokens: list[Token]) -> int:
    return next((each.run.origin.span.row for each in tokens if each.run.origin), 0)


def _picture(token: Token) -> ast.Picture | None:
    return token.run.origin if isinstance(token.run.origin, ast.Picture) else None


def _heads_its_chunk(text: Printed, passage: Passage) -> bool:
    """It is a page or a paragraph, and not an aside or the title."""
    home = text.homes[passage]
    is_paragraph = isinstance(home, ast.Paragraph) and text.paragraphs[home.name.key] is passage
    return is_paragraph or isinstance(home, ast.Page)
