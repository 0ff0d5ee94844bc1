"""The words that name a thing, and what is the same in all the ways of naming it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Set
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from turnto.checks.spelt_numbers import numbers_in
from turnto.recognition.words.patterns import NUMBER
from turnto.recognition.words.text import Stretch, folded
from turnto.recognition.words.vocabulary import Vocabulary

Sort = Literal["item", "codeword", "spell", "skill", "stat", "abstract"]
Article = Literal["", "indefinite", "definite", "own", "other"]
Joint = Literal["and", "or", "mixed"]

_NAMED: tuple[Sort, ...] = ("codeword", "spell", "skill")
_ARTICLES: tuple[Article, ...] = ("other", "own", "definite", "indefinite")
_TOKEN = re.compile(r"\+?\w+(?:['’-]\w+)*|\S")
_WORD = re.compile(r"[\w-]+")
_MOST_BEFORE = 5
"""The words of a name before its chief one."""
_NUMBER = re.compile(rf"(?:{NUMBER})(?![\w-])")
_SENTENCE_START = re.compile(r"(?:\A|[.!?\n])[^\w,]*$")
_QUOTED = re.compile(r" *[«“\"‘']\s*(\w[\w '’-]{0,40}?)[\s.,]*[»”\"’'](?!\w)")


class Key(NamedTuple):
    """Its words are in their dictionary forms. With none, it is only "this item" or "a spell"."""

    sort: Sort
    head: str = ""
    words: frozenset[str] = frozenset()

    def covers(self, other: "Key") -> bool:
        """As "a key" does "the iron key"."""
        return self[:2] == other[:2] and self.words <= other.words


class Noun(NamedTuple):
    words: Stretch
    key: Key
    label: str = ""
    number: int = 1
    article: Article = ""
    is_plural: bool = False
    is_marked: bool = False
    """By capitals, italics or bold."""
    is_portable: bool = False
    is_new: bool = False
    """It may bring the thing into the story, as "a key" does, or «ключ» but not «ключом»."""

    @property
    def is_thing(self) -> bool:
        return bool(self.key.words) and self.key.sort not in ("stat", "abstract")

    @property
    def is_plainly_thing(self) -> bool:
        return self.is_thing and (self.is_portable or self.is_marked or self.key.sort != "item")


class Listing(NamedTuple):
    nouns: tuple[Noun, ...]
    joint: Joint = "and"

    @property
    def words(self) -> Stretch:
        return Stretch(self.nouns[0].words.start, self.nouns[-1].words.end)


class Token(NamedTuple):
    text: str
    folded: str
    start: int
    end: int


class Passage(NamedTuple):
    """As `Text` has them."""

    plain: str
    folded: str
    source: str

    @staticmethod
    def of(words: str) -> "Passage":
        return Passage(words, folded(words), words)

    def tokens(self, within: Stretch, most: int = 14) -> list[Token]:
        found = zip(_TOKEN.finditer(self.plain, *within), range(most), strict=False)
        return [Token(x[0], self.folded[x.start() : x.end()], *x.span()) for x, _ in found]


def words_of(words: str) -> frozenset[str]:
    return frozenset(_WORD.findall(words))


class Nouns(ABC):
    """Each language says how far a name goes, and what its words' dictionary forms are."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._lists: dict[str, frozenset[str]] = {}
        self._stat = re.compile(vocabulary.any_stat)
        self._no_fewer = re.compile(vocabulary.cue("no-fewer").expression)
        self.sorts = {word: sort for sort in _NAMED for word in self.listed(sort)}
        self._idle = self.listed("stop").difference(*map(self.listed, _ARTICLES))

    @cached_property
    def spell_words(self) -> set[str]:
        return {form for each in self.listed("spell") for form in self.forms(each)}

    @abstractmethod
    def stem(self, word: str) -> str:
        """Of a folded word."""

    @abstractmethod
    def forms(self, stem: str) -> set[str]: ...

    @abstractmethod
    def _common(self, tokens: list[Token], is_counted: bool) -> Noun | None:
        """The name that they begin with, which has no article."""

    @abstractmethod
    def _proper(self, tokens: list[Token], sort: Sort) -> Noun | None:
        """The name that follows a word such as "spell"."""

    @abstractmethod
    def is_verb(self, token: Token) -> bool: ...

    def past_asides(self, passage: Passage, within: Stretch) -> int:
        """Where the object of a verb that ends at its start may begin."""
        return within.start

    def listed(self, name: str) -> frozenset[str]:
        if name not in self._lists:
            phrases = self._vocabulary.phrases(f"{name}-words") or ()
            self._lists[name] = frozenset(folded(" ".join(phrases)).split())
        return self._lists[name]

    def of_label(self, label: str, sort: Sort) -> Key:
        """Where the rules have no spells, an item may be one."""
        passage, whole = Passage.of(label), Stretch(0, len(label))
        noun = self.at(passage, whole)
        is_read = noun and noun.is_thing and noun.words.end >= len(label) - 1
        if noun and is_read and sort == "item" and noun.key.sort in ("item", "spell"):
            return noun.key
        key = self.named(passage.tokens(whole), sort)
        return key._replace(head=max(key.words, default="?")) if sort == "item" else key

    def named(self, tokens: list[Token], sort: Sort) -> Key:
        words = [each.folded for each in tokens if each.text[-1].isalnum()]
        if sort != "codeword":
            stems = [self.stem(each) for each in words if each not in self.listed("of")]
            words = [each for each in stems if each not in self.sorts] or stems
        return Key(sort, "", frozenset(words))

    def at(self, passage: Passage, within: Stretch, sort: Sort = "item") -> Noun | None:
        """At its start. A bare name there is of that sort."""
        tokens = passage.tokens(within)
        while tokens and tokens[0].text in ":-–—•":
            del tokens[0]
        if not tokens:
            return None
        start, first = tokens[0].start, tokens[0].folded
        article, number, tokens = self._past_articles(passage, tokens)
        if not tokens:
            return None
        rest = Stretch(tokens[0].start, within.end)
        noun = self._sorted(passage, tokens, rest)
        if noun and noun.key.sort == "skill" and first in self.listed("pointing"):
            noun = noun._replace(key=Key("skill"))  # "This Grand Mastery" is no name.
        if not noun and sort in _NAMED and (sort != "codeword" or not article):
            noun = self._name_at(passage, rest, sort)
        if not noun:
            tokens = tokens[tokens[0].text in "«“\"‘'" :]
            noun = self._common(tokens, number > 1) if tokens else None
            stat = self._stat.match(passage.folded, *rest)
            if stat and (not noun or noun.words.end <= stat.end()):
                noun = Noun(Stretch(*stat.span()), Key("stat"))
            elif stat and noun and self._stat.fullmatch(passage.folded, *noun.words):
                noun = Noun(noun.words, Key("stat"))
        if not noun:
            return None
        is_marked = noun.is_marked or "*" in passage.source[noun.words.start - 1 : noun.words.end]
        is_first = _SENTENCE_START.search(passage.plain, max(start - 9, 0), noun.words.start)
        if is_first and noun.key.sort == "item" and noun.label[1:].islower():
            noun, is_marked = noun._replace(label=noun.label.lower()), False
        words = Stretch(start, noun.words.end)
        is_new = article == "indefinite" or (noun.is_new and not article)
        noun = noun._replace(number=number, article=article, is_marked=is_marked, is_new=is_new)
        return noun._replace(words=words)

    def _past_articles(
        self, passage: Passage, tokens: list[Token]
    ) -> tuple[Article, int, list[Token]]:
        found: set[Article] = set()
        number = 1
        while tokens:
            word = tokens[0].folded
            forms = {word, word if word.isascii() else self.stem(word)}
            if least := self._no_fewer.match(passage.folded, tokens[0].start):
                tokens = [each for each in tokens if each.start >= least.end()]
            elif own := [each for each in _ARTICLES if forms & self.listed(each)]:
                found.add(own[0])
                tokens = tokens[1:]
            elif match := _NUMBER.match(passage.folded, tokens[0].start):
                number = next(numbers_in(f"{match[0]} points")).value
                found.add("indefinite")
                tokens = [each for each in tokens if each.start >= match.end()]
            else:
                break
        return next((each for each in _ARTICLES if each in found), ""), number, tokens

    def _sorted(self, passage: Passage, tokens: list[Token], within: Stretch) -> Noun | None:
        """As in "codeword Anchor", "Kai Discipline of Tracking" and "Fire Spell"."""
        before = [*takewhile(self._may_qualify, tokens[:3])]
        words = (each for each in tokens[: len(before) + 1] if self.stem(each.folded) in self.sorts)
        if not (token := next(words, None)):
            return None
        index, sort = tokens.index(token), self.sorts[self.stem(token.folded)]
        if noun := self._name_at(passage, Stretch(token.end, within.end), sort):
            return noun._replace(words=Stretch(within.start, noun.words.end))
        if any(each.text.istitle() for each in tokens[index + 1 : index + 2]):
            return None  # A Spell Book is an item.
        before = tokens[:index]
        is_named = sort != "codeword" and before and "A" <= before[-1].text[0] <= "Z"
        label = " ".join(each.text for each in before)
        return Noun(
            Stretch(within.start, token.end),
            self.named(before, sort) if is_named else Key(sort),
            label,
        )

    def _may_qualify(self, token: Token) -> bool:
        return token.text[0].isalpha() and token.folded not in self.listed("stop")

    def _name_at(self, passage: Passage, within: Stretch, sort: Sort) -> Noun | None:
        tokens = passage.tokens(within)
        tokens = tokens[bool(tokens) and tokens[0].text == ":" :]
        if not tokens:
            return None
        if quoted := _QUOTED.match(passage.plain, tokens[0].start, within.end):
            key = self.named(passage.tokens(Stretch(*quoted.span(1))), sort)
            return Noun(Stretch(tokens[0].start, quoted.end()), key, quoted[1])
        if sort != "codeword":
            return self._proper(tokens, sort)
        first = tokens[0]
        is_marked = passage.source[first.start - 1 : first.start] == "*"
        if not (first.text[0].isupper() or is_marked):
            return None
        run = [first]
        for each in tokens[1:3]:
            is_joint = each.folded in self.listed("stop")
            if is_joint or not each.text[0].isupper() or each.start != run[-1].end + 1:
                break
            run.append(each)
        label = " ".join(each.text for each in run)
        return Noun(Stretch(first.start, run[-1].end), self.named(run, sort), label)

    def item_key(self, head: str, stems: list[str]) -> Key:
        if head in self.listed("money") or (len(stems) == 1 and self._stat.fullmatch(head)):
            return Key("stat")
        if any(head in self.listed(each) for each in ("abstract", "praise", "size")):
            return Key("abstract")
        if head in self.listed("general"):
            return Key("item")
        return Key("item", head, frozenset(stems) - self.listed("praise") | {head})

    def listing(self, passage: Passage, within: Stretch, sort: Sort = "item") -> Listing | None:
        """A comma alone does not join what may as well be the subject of the next clause."""
        if not (first := self.at(passage, within, sort)):
            return None
        nouns, joints, kept = [first], set[Joint](), 1
        while True:
            last = nouns[-1]
            tokens = passage.tokens(Stretch(last.words.end, within.end), 3)
            parts = tokens[: bool(tokens) and tokens[0].text == ","]
            word = tokens[len(parts)].folded if tokens[len(parts) :] else ""
            both: tuple[Joint, ...] = ("and", "or")
            joint = [each for each in both if word in self.listed(each)]
            parts = tokens[: len(parts) + len(joint)]
            noun = parts and self.at(passage, Stretch(parts[-1].end, within.end), last.key.sort)
            if not noun or not self._may_follow(passage, noun, within):
                break
            nouns.append(noun)
            joints.update(joint)
            if joint or (kept == len(nouns) - 1 and noun.is_plainly_thing):
                kept = len(nouns)
        return Listing(tuple(nouns[:kept]), "mixed" if len(joints) > 1 else min(joints or {"and"}))

    def _may_follow(self, passage: Passage, noun: Noun, within: Stretch) -> bool:
        after = passage.tokens(Stretch(noun.words.end, within.end), 1)
        if noun.key.sort == "abstract" or (after and self.is_verb(after[0])):
            return False
        is_bare = not noun.article and noun.label.isascii() and noun.key.sort == "item"
        return noun.is_plainly_thing or not is_bare

    def all_in(
        self, passage: Passage, within: Stretch, before: int | None = None
    ) -> Iterator[Noun]:
        """Only those that begin `before` that place, if it is given."""
        end, idle = within.start, self._idle
        for token in passage.tokens(Stretch(within.start, before or within.end), 200):
            is_free = token.start >= end and token.text[0].isalnum() and token.folded not in idle
            if is_free and (noun := self.at(passage, Stretch(token.start, within.end))):
                end = noun.words.end
                yield noun

    def with_words(self, passage: Passage, within: Stretch, forms: Set[str]) -> Iterator[Noun]:
        """Those that hold any of these words, which is far quicker than looking for all."""
        words = [*_WORD.finditer(passage.folded, *within)]
        for at in (at for at, each in enumerate(words) if each[0] in forms):
            near = Stretch(words[max(at - _MOST_BEFORE, 0)].start(), within.end)
            found = self.all_in(passage, near, words[at].end())
            yield from (each for each in found if each.words.holds(words[at].start()))
