"""What a paragraph's commands need, to agree with its revised words."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from turnto.checks.spelt_numbers import numbers_in
from turnto.diagnostics import Chunk, Span
from turnto.merging.reloading import REMOVED
from turnto.messages import Message
from turnto.names import fold
from turnto.recognition.dismissals import printed_pieces
from turnto.recognition.proposals import Patch, patched
from turnto.syntax import ast
from turnto.syntax.brackets import Brackets, brackets_in, guards_at
from turnto.syntax.traversal import targets

_FIGURE = re.compile(r"(?<![\w.])[0-9]{1,9}(?!\w)")


class _Marked(NamedTuple):
    """A command in a sentence, or a link that has guards."""

    row: int
    line: str
    brackets: Brackets
    bare_line: str
    place: range
    """Of its words in `bare_line`, which is the line without any guards or commands."""

    @property
    def source(self) -> str:
        return self.line[slice(*self.brackets.whole)]

    @property
    def guards(self) -> str:
        return self.line[slice(*self.brackets.guards or (0, 0))]

    @property
    def commands(self) -> str:
        return " ".join(self.line[slice(*each)] for each in self.brackets.commands)

    @property
    def code(self) -> str:
        return fold("".join(f"{self.guards}{self.commands}".split()))

    @property
    def words(self) -> str:
        """Of a link, with its target."""
        (start, end), whole = self.brackets.words, self.brackets.whole
        return self.line[start : end if self.brackets.commands else whole[1] - 2].strip()

    def written(self, guards: str, commands: str) -> Patch:
        inside = " ".join(filter(None, (guards, self.words, commands)))
        return Patch(self.row, *self.brackets.whole, f"[[{inside}]]")

    def bared(self) -> Patch:
        link = self.written("", "")
        return link._replace(text=self.words) if self.brackets.commands else link

    def meets(self, other: "_Marked") -> bool:
        is_alike = bool(self.brackets.commands) == bool(other.brackets.commands)
        overlap = max(self.place[0], other.place[0]) <= min(self.place[-1], other.place[-1])
        return is_alike and overlap and self.bare_line == other.bare_line


def _marked(chunk: Chunk) -> Iterator[_Marked]:
    for row, line in enumerate(chunk.lines, 1):
        every = (_Marked(row, line, each, "", range(0)) for each in brackets_in(line))
        own = [each for each in every if each.words and each.code not in ("", "!")]
        bare = patched([line], (each.bared()._replace(row=1) for each in own))[0]
        shift = 0
        for each in own if not _is_comment(line) else ():
            _, start, end, words = each.bared()
            yield each._replace(
                bare_line=bare, place=range(start - shift, start - shift + len(words))
            )
            shift += end - start - len(words)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("//")


def story_lines(paragraph: ast.Paragraph) -> list[str]:
    return [each for each in paragraph.span.chunk.lines if each.strip() and not _is_comment(each)]


class Mend(NamedTuple):
    """A change to a paragraph's commands, and the doubt that is written if it cannot be made."""

    span: Span
    patch: Patch | None
    doubt: Message
    is_urgent: bool = False
    """Until it is settled, paper and screen give different numbers."""


def bared(paragraph: ast.Paragraph, language: str) -> list[Patch]:
    """What takes out of it the commands that an import could have put in."""
    plain = Message("importing.code-end").render(language)
    ends = [_over(each, plain) for each in [_silent_end(paragraph)] if each]
    return [*(each.bared() for each in _marked(paragraph.span.chunk)), *ends]


def _silent_end(paragraph: ast.Paragraph) -> ast.End | None:
    """A death or a victory that only the prose tells of."""
    ends = (each for each in paragraph.body[-1:] if isinstance(each, ast.End))
    return next((each for each in ends if each.ending != "end" and each.wording == []), None)


def _over(statement: ast.End, text: str) -> Patch:
    return Patch(statement.span.row, 0, len(statement.span.source_line), text)


def command_mends(
    old: ast.Paragraph, new: ast.Paragraph, old_reading: ast.Paragraph, new_reading: ast.Paragraph
) -> Iterator[Mend]:
    """A reading is the paragraph as an import would write it, from those words alone."""
    yield from _inline_mends(
        old, new, *([*_marked(x.span.chunk)] for x in (old_reading, new_reading))
    )
    end, was, now = map(_silent_end, (new, old_reading, new_reading))
    is_last = not any(targets(new.body)) or any(targets(old.body))
    if is_last and end and was and end.ending == was.ending != (now and now.ending):
        doubt = Message("revising.other-words", command=end.span.source_line.strip())
        yield Mend(end.span, _over(end, now.span.source_line) if now else None, doubt)


def _inline_mends(
    old: ast.Paragraph, new: ast.Paragraph, before: list[_Marked], after: list[_Marked]
) -> Iterator[Mend]:
    chunk, queried = new.span.chunk, set()
    was, now = (Counter(each.code for each in reading) for reading in (before, after))
    lost, gained = _numbers(old) - _numbers(new), _numbers(new) - _numbers(old)
    originals = [*_marked(old.span.chunk)]
    for each in _marked(chunk):
        start, end = each.brackets.whole
        span = Span(chunk, each.row, start + 1, end - start)
        doubt = Message("revising.other-words", command=f"{each.guards} {each.commands}".strip())
        reading = next((x for x in after if x.meets(each)), None)
        original = next((x for x in originals if x.code == each.code), each)
        originals = [x for x in originals if x is not original]
        was_read = any(x.meets(original) and x.code == each.code for x in before)
        if reading and reading.code == each.code:
            continue
        reread = each.written(reading.guards, reading.commands) if reading and was_read else None
        if not (patch := reread or _renumbered(original, each)):
            is_other = was_read or (reading and now[reading.code] > was[reading.code])
            if is_other and each.row not in queried:
                queried.add(each.row)
                yield Mend(span, None, doubt)
            continue
        lost -= _figures(each.source) - _figures(patch.text)
        yield Mend(span, patch, doubt, _figures(each.source) != _figures(patch.text))
    for row, line in enumerate(chunk.lines, 1) if gained else ():
        for number in lost & _figures(line):
            span = Span(chunk, row, len(line) - len(line.lstrip()) + 1, len(line.strip()))
            yield Mend(span, None, Message("revising.other-number", number=number), True)
            del lost[number]


def _renumbered(old: _Marked, new: _Marked) -> Patch | None:
    """If one number in its words has changed, and its commands give that number just once."""
    was, now = ([x.value for x in numbers_in(each.words)] for each in (old, new))
    changes = [pair for pair in zip(was, now, strict=False) if pair[0] != pair[1]]
    if len(was) != len(now) or len(changes) != 1 or was.count(number := changes[0][0]) != 1:
        return None
    found = [each for each in _FIGURE.finditer(new.commands) if int(each[0]) == number]
    if len(found) != 1:
        return None
    commands, (start, end) = new.commands, found[0].span()
    return new.written(new.guards, f"{commands[:start]}{changes[0][1]}{commands[end:]}")


def _numbers(paragraph: ast.Paragraph) -> Counter[int]:
    """Those that its prose gives."""
    prose = (each for each in story_lines(paragraph)[1:] if not _is_command(each))
    pieces = (x[a:b] for x in prose for a, b, role in printed_pieces(x) if role != "link")
    return Counter(each.value for piece in pieces for each in numbers_in(piece))


def _figures(line: str) -> Counter[int]:
    """Those that its commands and guards give."""
    parts = (x for each in brackets_in(line) for x in (each.guards or (0, 0), *each.commands))
    if choice := re.match(r"\s*\*\s", line):
        parts = (x for x in [guards_at(line, choice.end(), len(line))] if x)
    code = line.partition("->")[0] if _is_command(line) else " ".join(line[a:b] for a, b in parts)
    return Counter(map(int, _FIGURE.findall("" if _is_comment(line) else code)))


def _is_command(line: str) -> bool:
    return bool(re.match(r"\s*(?:!\s*\w|\? )", line))


def ending_mends(old: ast.Paragraph, new: ast.Paragraph, language: str) -> Iterator[Mend]:
    """An import ends each paragraph that has no link."""
    had_links, has_links = (any(targets(each.body)) for each in (old, new))
    ends = [each for each in new.body if isinstance(each, ast.End)]
    chunk, doubt = new.span.chunk, Message("revising.other-ending")
    last = max(row for row, line in enumerate(chunk.lines, 1) if line.strip())
    if had_links and not has_links and not ends:
        length = len(chunk.lines[last - 1])
        ending = Patch(last, length, length, "\n" + Message("importing.code-end").render(language))
        yield Mend(Span(chunk, last, 1, length), ending, doubt)
    for each in ends if has_links and not had_links else ():
        yield Mend(each.span, _over(each, REMOVED) if each.wording == [] else None, doubt)
