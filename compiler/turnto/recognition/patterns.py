"""The patterns in which phrasebooks and cues say what some words look like."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from turnto.checks.spelt_numbers import NUMBER_WORD, numbers_in
from turnto.messages import Message
from turnto.recognition.text import LINK, Stretch, Text, folded

NUMBER = rf"[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,6}}|{NUMBER_WORD}(?:[- ]{NUMBER_WORD})*"

_GAP = r"(?:[^\S\n]|[-‐–—,:=|()\"“”«»‘'])*?"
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
        self.expression = self._any_of(phrases, ())

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(rf"(?<!\w)(?=[\w{LINK}]|[-+−][0-9]){self.expression}")

    def all_in(self, text: Text, within: Stretch | None = None) -> Iterator[Found]:
        found = self._compiled.finditer(text.folded, *(within or text.whole))
        return (_found(each) for each in found if each[0])

    def first_in(self, text: Text, within: Stretch | None = None) -> Found | None:
        return next(self.all_in(text, within), None)

    def opening(self, text: Text, within: Stretch) -> Found | None:
        """At its first word."""
        match = self._compiled.match(text.folded, text.trimmed(within).start, within.end)
        return _found(match) if match and match[0] else None

    def closing(self, text: Text, within: Stretch) -> Found | None:
        """The longest that ends at its last word."""
        start, end = text.trimmed(within)
        words = [*re.finditer(r"\w+", text.folded[start:end])][-_LONGEST_CLOSING:]
        starts = (start + each.start() for each in words)
        return next(filter(None, (self.whole(text, Stretch(each, end)) for each in starts)), None)

    def whole(self, text: Text, words: Stretch) -> Found | None:
        match = self._compiled.fullmatch(text.folded, *text.trimmed(words))
        return _found(match) if match else None

    def _any_of(self, phrases: Iterable[str], within: tuple[str, ...]) -> str:
        """`within` names the lists that are being expanded."""
        options = []
        for phrase in phrases:
            tokens = deque(_TOKEN.findall(phrase))
            options.append(self._group(tokens, None, phrase, within))
        return f"(?:{'|'.join(options)})" if options else "(?!)"

    def _group(
        self, tokens: deque[str], closer: str | None, phrase: str, within: tuple[str, ...]
    ) -> str:
        expression = ""
        while (token := tokens.popleft() if tokens else None) != closer:
            if token is None or token in ")]<>{}":
                raise BadPattern(Message("recognition.bad-brackets", phrase=phrase))
            if token in _CLOSERS:
                inner = self._group(tokens, _CLOSERS[token], phrase, within)
                expression += f"(?:{inner})" + "?" * (token == "[")
            elif token.startswith("<"):
                name = token[1:-1]
                if name in within or (listed := self._lists(name)) is None:
                    raise BadPattern(Message("recognition.unknown-list", name=name, phrase=phrase))
                expression += self._any_of(listed, (*within, name))
            else:
                expression += token if token == "|" else self._word(token)
        return expression

    def _word(self, token: str) -> str:
        if token == "...":
            return rf"(?:{_GAP}\b\w++){{0,{_MOST_SKIPPED}}}?"
        if token.startswith("{"):
            name = token[1:-1]
            value = self._slots.get(name, NUMBER)
            return rf"{_GAP}(?<!\w)(?P<_{next(self._numbers)}_{name}>{value})(?!\w)"
        if not re.match(r"[\w*]", token):
            return _GAP + re.escape(token)
        return rf"{_GAP}\b" + re.escape(folded(token)).replace(r"\*", r"\w*") + r"\b"


def _found(match: re.Match[str]) -> Found:
    named = (name for name, value in match.groupdict().items() if value is not None)
    slots = {name.split("_", 2)[2]: Stretch(*match.span(name)) for name in named}
    return Found(Stretch(*match.span()), slots)


def number_in(text: Text, words: Stretch) -> int:
    """The value of a slot that holds a `NUMBER`."""
    return next(numbers_in(f"{text.words(words)} points")).value
