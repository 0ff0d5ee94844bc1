"""The patterns in which phrasebooks and cues say what some words look like."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count, takewhile
from typing import NamedTuple

from turnto.checks.spelt_numbers import NUMBER_WORD, numbers_in
from turnto.messages import Message
from turnto.recognition.words.text import LINK, Stretch, Text, folded

NUMBER = rf"[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,6}}|{NUMBER_WORD}(?:[- ]{NUMBER_WORD})*"

# The dashes and curly quotes are one range apart from the rest, which halves the time to compile.
_GAP = r"(?:[^\S\n]|[-,:=|()\"«»']|[\u2010-\u201d])*?"
_TOKEN = re.compile(r"<[-\w]+>|\{\w+\}|\.\.\.|[\w*]+(?:['-][\w*]+)*|\S")
_CLOSERS = {"(": ")", "[": "]"}
_MOST_SKIPPED = 8
_LONGEST_CLOSING = 12


class BadPattern(Exception):
    def __init__(self, message: Message) -> None:
        self.message = message


class Found(NamedTuple):
    words: Stretch
    slots: dict[str, Stretch]


class _Part(NamedTuple):
    expression: str
    clues: frozenset[str] = frozenset([""])
    """Whatever it matches holds one of these."""
    firsts: frozenset[str] = frozenset([""])
    """And begins with one of these, unless it matches nothing at all."""
    is_optional: bool = False


class Pattern:
    """Any of some phrases. Letter case and the punctuation between words do not count.

    A phrase may hold `ending*`, `(this|that)`, `[optional words]`, `...` for a few words of any
    kind, `<list>` for any phrase of that list, and `{slot}`, which is a number unless `slots`
    gives it another regular expression.
    """

    def __init__(
        self,
        phrases: Iterable[str],
        lists: Callable[[str], Sequence[str] | None],
        slots: Mapping[str, str] | None = None,
    ) -> None:
        self._lists, self._slots, self._numbers = lists, slots or {}, count()
        self._whole = self._any_of(phrases, ())
        self.expression = self._whole.expression

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        firsts = "|".join(map(re.escape, sorted(self._whole.firsts)))
        return re.compile(rf"(?<!\w)(?=[\w{LINK}]|[-+−][0-9])(?={firsts}){self.expression}")

    def all_in(self, text: Text, within: Stretch | None = None) -> Iterator[Found]:
        within = within or text.whole
        found = (
            self._compiled.finditer(text.folded, *within) if self._may_be_in(text, within) else ()
        )
        return (_found(each) for each in found if each[0])

    def first_in(self, text: Text, within: Stretch | None = None) -> Found | None:
        return next(self.all_in(text, within), None)

    def opening(self, text: Text, within: Stretch) -> Found | None:
        """At its first word."""
        if not self._may_be_in(text, within):
            return None
        match = self._compiled.match(text.folded, text.trimmed(within).start, within.end)
        return _found(match) if match and match[0] else None

    def closing(self, text: Text, within: Stretch) -> Found | None:
        """The longest that ends at its last word."""
        if not self._may_be_in(text, within):
            return None
        start, end = text.trimmed(within)
        words = [*re.finditer(r"\w+", text.folded[start:end])][-_LONGEST_CLOSING:]
        starts = (start + each.start() for each in words)
        return next(filter(None, (self.whole(text, Stretch(each, end)) for each in starts)), None)

    def whole(self, text: Text, words: Stretch) -> Found | None:
        if not self._may_be_in(text, words):
            return None
        match = self._compiled.fullmatch(text.folded, *text.trimmed(words))
        return _found(match) if match else None

    def _may_be_in(self, text: Text, within: Stretch) -> bool:
        """Most words lack every clue, and this is far quicker than to compile and try the rest."""
        return bool(self._clues.search(text.folded, *within))

    @cached_property
    def _clues(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, self._whole.clues)))

    def _any_of(self, phrases: Iterable[str], within: tuple[str, ...]) -> _Part:
        """`within` names the lists that are being expanded."""
        return _either([self._group(deque(_TOKEN.findall(x)), None, x, within) for x in phrases])

    def _group(
        self, tokens: deque[str], closer: str | None, phrase: str, within: tuple[str, ...]
    ) -> _Part:
        options: list[list[_Part]] = [[]]
        while (token := tokens.popleft() if tokens else None) != closer:
            if token is None or token in ")]<>{}":
                raise BadPattern(Message("recognition.bad-brackets", phrase=phrase))
            if token == "|":
                options.append([])
            elif token in _CLOSERS:
                inner = self._group(tokens, _CLOSERS[token], phrase, within)
                options[-1].append(_optional(inner) if token == "[" else inner)
            elif token.startswith("<"):
                name = token[1:-1]
                if name in within or (listed := self._lists(name)) is None:
                    raise BadPattern(Message("recognition.unknown-list", name=name, phrase=phrase))
                options[-1].append(self._any_of(listed, (*within, name)))
            else:
                options[-1].append(self._word(token))
        return _either([_in_turn(each) for each in options])

    def _word(self, token: str) -> _Part:
        if token == "...":
            return _Part(rf"(?:{_GAP}\b\w++){{0,{_MOST_SKIPPED}}}?")
        if token.startswith("{"):
            name = token[1:-1]
            value = self._slots.get(name, NUMBER)
            return _Part(rf"{_GAP}(?<!\w)(?P<_{next(self._numbers)}_{name}>{value})(?!\w)")
        if not re.match(r"[\w*]", token):
            return _Part(_GAP + re.escape(token), frozenset([token]))
        word = re.escape(folded(token)).replace(r"\*", r"\w*")
        pieces = folded(token).split("*")
        return _Part(rf"{_GAP}\b{word}\b", frozenset([max(pieces, key=len)]), frozenset(pieces[:1]))


def _either(options: list[_Part]) -> _Part:
    # One gap for them all makes a far shorter expression.
    gap = _GAP if all(each.expression.startswith(_GAP) for each in options) else ""
    own = (each.expression.removeprefix(gap) for each in options)
    expression = "|".join(own) if options else "(?!)"
    clues = frozenset(x for each in options for x in each.clues)
    firsts = frozenset(x for each in options for x in each.firsts)
    return _Part(f"{gap}(?:{expression})", clues, firsts, any(each.is_optional for each in options))


def _optional(part: _Part) -> _Part:
    return _Part(f"(?:{part.expression})?", firsts=part.firsts, is_optional=True)


def _in_turn(parts: list[_Part]) -> _Part:
    """Long words are the rarest."""
    clues = (each.clues for each in (_Part(""), *parts))
    rarest = max(clues, key=lambda own: min(map(len, own), default=0))
    skipped = len([*takewhile(lambda each: each.is_optional, parts)])
    firsts = frozenset(x for each in parts[: skipped + 1] for x in each.firsts)
    expression = "".join(each.expression for each in parts)
    return _Part(expression, rarest, firsts, skipped == len(parts))


def _found(match: re.Match[str]) -> Found:
    named = (name for name, value in match.groupdict().items() if value is not None)
    slots = {name.split("_", 2)[2]: Stretch(*match.span(name)) for name in named}
    return Found(Stretch(*match.span()), slots)


def number_in(text: Text, words: Stretch) -> int:
    """The value of a slot that holds a `NUMBER`."""
    return next(numbers_in(f"{text.words(words)} points")).value


def count_and_sides(text: Text, words: Stretch) -> tuple[int, int]:
    """Of a slot that holds dice, such as `2d6` or `к6`."""
    count, sides = re.split(r"\D", text.words(words))
    return int(count or 1), int(sides)
