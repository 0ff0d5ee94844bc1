"""The `CHECK` comments that an import or a merge leaves, read back as questions with answers."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from turnto.diagnostics import Span
from turnto.messages import Message
from turnto.model.summary import Summary
from turnto.recognition.dismissals import printed_pieces
from turnto.recognition.proposals import Answer, Patch
from turnto.resources import LANGUAGES, catalogue
from turnto.syntax import ast
from turnto.syntax.brackets import brackets_in

_REPLACEMENT = re.compile(r"(?:.* => |.*?)(?:“(.*)” (?:→|->) “(.*)”|«(.*)» (?:→|->) «(.*)»)\.?")
"""After `=>`, if the comment quotes other words too."""


class Doubt(NamedTuple):
    span: Span
    """The comment's words."""
    message: Message
    hint: Message | None
    likeness: str
    about: Span
    """What it speaks of, if that is in the lines below."""
    answers: tuple[Answer, ...]
    """Each removes the comment. The first does nothing more."""


class _Comment(NamedTuple):
    section: Summary
    row: int
    language: str
    values: dict[str, str]
    """The slots of its phrase."""

    @property
    def below(self) -> Iterator[tuple[int, str]]:
        rows = enumerate(self.section.chunk.lines[self.row :], self.row + 1)
        return ((row, x) for row, x in rows if x.strip() and not x.lstrip().startswith("//"))


_Found = Iterator[tuple[Span | None, Answer]]


def doubts_in(section: Summary) -> list[Doubt]:
    found = []
    for row, line in enumerate(section.chunk.lines, 1):
        for language in LANGUAGES if "//" in line else ():
            if told := _reader(language, "settle").fullmatch(line.strip().lstrip("/ ")):
                words = told["doubt"]
                span = Span(section.chunk, row, line.rindex(words) + 1, len(words))
                found += [_doubt(span, section, language)] if line.lstrip()[:2] == "//" else []
    return found


def _doubt(span: Span, section: Summary, language: str) -> Doubt:
    phrases = (each for each in catalogue(language, "importing") if each.startswith("doubt-"))
    fits = ((each, _reader(language, each).fullmatch(span.text)) for each in phrases)
    phrase, values = next(((x, y.groupdict()) for x, y in fits if y), ("", {}))
    comment = _Comment(section, span.row, language, values)
    found = [*_ANSWERS.get(phrase, _replacements)(comment)]
    removal = (Patch(span.row, 0, len(span.source_line) + 1, ""),)
    kept = Message(f"review.keep-{phrase}" if phrase in _ANSWERS else "review.keep", **values)
    answers = [Answer("keep", kept, removal, ())]
    for _, each in found:
        is_on_comment = any(patch.row == span.row for patch in each.patches)
        answers += [each if is_on_comment else each._replace(patches=removal + each.patches)]
    message = Message("review.as-written", text=span.text)
    message = Message(f"importing.{phrase}", **values) if phrase else message
    advice = phrase.replace("doubt", "importing.settle") if phrase not in _ANSWERS else ""
    about = next((each for each, _ in found if each), None) or _words_below(comment) or span
    likeness = phrase or re.sub(r"\[#\w+\]|[“«].*", "", span.text)
    hint = Message(advice, **values) if advice else None
    return Doubt(span, message, hint, likeness, about, tuple(answers))


def _words_below(comment: _Comment) -> Span | None:
    """Those that it quotes, or else the whole line."""
    for row, line in comment.below:
        words = comment.values.get("text", "")
        words = words if words and words in line else line.strip()
        return Span(comment.section.chunk, row, line.index(words) + 1, len(words))
    return None


@cache
def _reader(language: str, phrase: str) -> re.Pattern[str]:
    """It gives back the slots of what that phrase wrote."""
    template = re.escape(catalogue(language, "importing")[phrase])
    return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", template))


def _links_to_make(comment: _Comment) -> _Found:
    """A paragraph that seemed to lead nowhere was given an ending, which then has to go."""
    number, chunk = comment.values["text"], comment.section.chunk
    ends = (x.span for x in comment.section.each(ast.End) if x.ending == "end" and x.wording == [])
    unended = [Patch(each.row, 0, len(each.source_line) + 1, "") for each in ends]
    row, line = next(comment.below, (0, ""))
    alone = re.compile(rf"(?<!\w){re.escape(number)}(?!\w)")
    plain = (each for each in printed_pieces(line) if each.role == "words")
    found = [each for start, end, _ in plain for each in alone.finditer(line, start, end)]
    for nth, each in enumerate(found):
        before = " ".join(line[: each.start()].split()[-3:])
        title = Message(f"review.link{'-after' * bool(found[1:])}", number=number, words=before)
        patches = (Patch(row, *each.span(), f"[[{number}]]"), *unended)
        span = Span(chunk, row, each.start() + 1, len(number))
        yield span, Answer("link" + "+" * nth, title, patches, ())


def _links_to(comment: _Comment, number: str) -> Iterator[Span]:
    row, line = next(comment.below, (0, ""))
    for start, end in (each.whole for each in brackets_in(line) if not each.commands):
        if re.search(rf"(?<!\w){re.escape(number)}\s*\]\]", line[start:end]):
            yield Span(comment.section.chunk, row, start + 1, end - start)


def _links_to_undo(comment: _Comment) -> _Found:
    number, section = comment.values["text"], comment.section
    last = max(row for row, line in enumerate(section.chunk.lines, 1) if line.strip())
    ending = "\n" + Message("importing.code-end").render(comment.language)
    end = len(section.chunk.lines[last - 1])
    ended = [Patch(last, end, end, ending)] if len(section.references) == 1 else []
    for nth, span in enumerate(_links_to(comment, number)):
        patches = (_over(span, number), *ended)
        title = Message("review.unlink", number=number)
        yield span, Answer("unlink" + "+" * nth, title, patches, ())


def _links_as_printed(comment: _Comment) -> _Found:
    printed, number = comment.values["text"], comment.values["number"]
    for span in [*_links_to(comment, number)][:1]:
        patch = _over(span, span.text.removesuffix(f"{number}]]") + f"{printed}]]")
        yield span, Answer("printed", Message("review.relink", number=printed), (patch,), ())


def _lone_numbers(comment: _Comment) -> _Found:
    number, line = comment.values["number"], comment.section.chunk.lines[comment.row - 1]
    for key, text in (("heading", f"== {number}"), ("print", number)):
        title, patch = (
            Message(f"review.{key}", number=number),
            Patch(comment.row, 0, len(line), text),
        )
        yield None, Answer(key, title, (patch,), ())


def _replacements(comment: _Comment) -> _Found:
    """Any comment may end with `“old words” → “new words”`."""
    chunk, own = comment.section.chunk, comment.section.chunk.lines[comment.row - 1]
    if not (found := _REPLACEMENT.fullmatch(own.strip())):
        return
    old, new = (each for each in found.groups() if each is not None)
    if not old:
        patch = Patch(comment.row, own.index("/"), len(own), new)
        yield None, Answer("replace", Message("review.add", new=new), (patch,), ())
    for row, line in [each for each in comment.below if old and old in each[1]][:1]:
        span = Span(chunk, row, line.index(old) + 1, len(old))
        title = Message("review.replace" if new else "review.delete", old=old, new=new)
        yield span, Answer("replace", title, (_over(span, new),), ())


def _over(span: Span, text: str) -> Patch:
    return Patch(span.row, span.column - 1, span.column - 1 + span.length, text)


_ANSWERS: dict[str, Callable[[_Comment], _Found]] = {
    "doubt-unlinked": _links_to_make,
    "doubt-linked": _links_to_undo,
    "doubt-mismatch": _links_as_printed,
    "doubt-page": _lone_numbers,
}
