"""Declares what a manuscript says of its stats, its hero's start and its table of results."""

import re
from collections.abc import Iterator, Mapping

from turnto.cache import Cache
from turnto.errors import FileError
from turnto.files.text import tidy
from turnto.importing.applying import Applier
from turnto.importing.output import Mark
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.values import constant
from turnto.names import fold
from turnto.recognition.prose import Prose, ProseLookups
from turnto.recognition.setup.results import Ratio, results_in
from turnto.recognition.setup.starts import Start, starts_in, stats_named
from turnto.recognition.setup.stat_names import money_name_in, stat_names_in
from turnto.recognition.words.text import Text
from turnto.recognition.words.vocabulary import Vocabulary
from turnto.syntax import ast
from turnto.syntax.lines import quoted

_MONEY = {"en": "money", "ru": "деньги"}


class FrontMatter:
    def __init__(self, applier: Applier, cache: Cache) -> None:
        self._applier, self._cache = applier, cache
        self.read: list[Message] = []
        """What was taken from the manuscript."""
        self.checks: list[Message] = []
        """What was assumed, and is for the author to check."""

    @property
    def _vocabulary(self) -> Vocabulary:
        return ProseLookups(self._applier.book, self._cache).vocabulary()

    def _prose(self, kind: type[ast.Page | ast.Paragraph], book: Book | None = None) -> list[Prose]:
        lookups = ProseLookups(book := book or self._applier.book, self._cache)
        sections = (each for each in book.summaries if isinstance(each.heading, kind))
        return [Prose(Text(x), lookups.vocabulary(), lookups) for x in sections if not x.broken]

    def declare_stats(self, given: Mapping[str, str]) -> None:
        """The labels are settled first, since the start values are found by them."""
        vocabulary, applier = self._vocabulary, self._applier
        labels = _labels(vocabulary, given)
        paragraphs, money = self._prose(ast.Paragraph), vocabulary.money
        if money.declarations and (coins := money_name_in(paragraphs, vocabulary)):
            labels.setdefault(money.key, coins)
        for stat, word in stat_names_in(paragraphs, vocabulary).items():
            if stat.key not in labels and fold(word) not in map(fold, labels.values()):
                labels[stat.key] = word
                self.checks.append(Message("importing.label-taken", name=stat.name, label=word))
        named = applier.at_top(self._lines(labels, {}))
        book = applier.tried(named)
        starts = starts_in(self._prose(ast.Page, book))
        unnamed = self._unnamed_supplies(book)
        changed = {key: each for key, each in starts.items() if not self._is_usual(each)}
        changed |= {key: Start(key, 0) for key in unnamed}
        if not applier.take(applier.at_top(self._lines(labels, changed))):
            starts, unnamed = {}, []
            applier.take(named, is_forced=True)
        self._tell_starts(starts, unnamed, paragraphs)

    def _lines(self, labels: Mapping[str, str], starts: Mapping[str, Start]) -> Iterator[str]:
        vocabulary, names = self._vocabulary, self._applier.book.names
        for key in {**labels, **starts}:
            if stat := vocabulary.stats.get(key):
                line = f"! {vocabulary.keyword('stat')} {stat.name}"
                usual = stat.declarations[0].line if stat.declarations else line
                line = f"{line} {quoted(labels[key])}" if key in labels else usual
            else:
                line = f"! {vocabulary.keyword('setting')} {self._name(names[key])}"
            yield f"{line} = {starts[key].value}" if key in starts else line

    def _name(self, declared: ast.Declaration) -> str:
        language = self._applier.book.language
        return declared.origin.spelling(language) if declared.origin else declared.name.text

    def _is_usual(self, start: Start) -> bool:
        """A system that counts its dice from 0 has its own way to write the same sum."""
        declared = self._applier.book.names.get(start.key)
        usual = declared.start if declared and start.is_from_zero else None
        while isinstance(usual, ast.Arithmetic):
            usual = usual.left
        return isinstance(usual, ast.Number) and usual.value == start.amount

    def _unnamed_supplies(self, book: Book) -> list[str]:
        """A book that never speaks of food has not given its hero any."""
        vocabulary = ProseLookups(book, self._cache).vocabulary()
        names = vocabulary.entries.get(("supplies",), ())
        prose = [*self._prose(ast.Page, book), *self._prose(ast.Paragraph, book)] if names else []
        return [
            key
            for name in names
            if (key := book.rules.spellings.get(fold(name))) in vocabulary.stats and key
            if not any(vocabulary.pattern([f"<{name}>"]).first_in(each.text) for each in prose)
        ]

    def _tell_starts(
        self, starts: Mapping[str, Start], unnamed: list[str], paragraphs: list[Prose]
    ) -> None:
        names = self._applier.book.names
        if starts:
            values = (f"{self._name(names[key])} = {each.value}" for key, each in starts.items())
            self.read.append(Message("importing.starts-read", values=", ".join(values)))
        for key in unnamed:
            self.read.append(Message("importing.no-supplies", name=self._name(names[key])))
        coins = self._vocabulary.pattern(["<coins>"])
        has_money = any(coins.first_in(each.text) for each in paragraphs)
        stats = (x for x in self._vocabulary.stats.values() if x.key in names or has_money)
        usual = [x for x in stats if x.key not in (*starts, *unnamed) and not x.is_derived]
        if usual:
            listed = ", ".join(_with_start(each.name, names.get(each.key)) for each in usual)
            self.checks.append(Message("importing.starts-usual", names=listed, name=usual[-1].name))

    def labels(self) -> dict[str, str]:
        names, stats = self._applier.book.names, self._vocabulary.stats.values()
        return {x.name: (x.key in names and names[x.key].label) or "" for x in stats}

    def add_results(self) -> None:
        """For rules whose fights need a table from the book. Every reader passes its start."""
        book, vocabulary, applier = self._applier.book, self._vocabulary, self._applier
        instead = vocabulary.entries.get(("no-results",))
        if not instead or not book.start or "ratio" not in book.rules.routines:
            return
        prose = (*self._prose(ast.Page), *self._prose(ast.Paragraph))
        for ratios in (table for each in prose for table in results_in(each)):
            lines = "".join(f"\n{each}" for each in _results_lines(vocabulary, ratios))
            index = book.line(book.start.span) - 1
            end = len(applier.lines[index])
            if applier.take({index: [Mark(end, end, lines)]}):
                self.read.append(Message("importing.results-read", count=len(ratios)))
                return
        line = f"! {vocabulary.keyword('use')} {quoted(instead[0])}"
        self.checks.append(Message("importing.no-results"))
        if applier.take(applier.at_top([line])):
            self.checks.append(Message("importing.by-hand"))

    def two_accounts(self) -> Iterator[Message]:
        """The page that names the most stats is taken to explain the rules, if it names two."""
        counts = {
            each.text.section.heading.title: len(dict(stats_named(each, each.text.whole)))
            for each in self._prose(ast.Page)
            if isinstance(each.text.section.heading, ast.Page)
        }
        if max(counts.values(), default=0) > 1:
            yield Message("importing.two-accounts", title=max(counts, key=counts.__getitem__))


def _with_start(name: str, declared: ast.Declaration | None) -> str:
    value = constant(declared.start) if declared and declared.start else 0
    return name if value is None else f"{name} ({value})"


def _labels(vocabulary: Vocabulary, given: Mapping[str, str]) -> dict[str, str]:
    """By the stats' keys."""
    stats = {fold(name): each for each in vocabulary.stats.values() for name in each.spellings}
    stats |= dict.fromkeys((*_MONEY.values(), vocabulary.money.key), vocabulary.money)
    for name, label in given.items():
        if fold(name) not in stats:
            known = (each.name for each in vocabulary.stats.values() if each.spellings)
            names = ", ".join([*known, _MONEY[vocabulary.language]])
            raise FileError(Message("importing.no-such-stat", name=name, names=names))
        if not all(re.search(r"\w", each) for each in label.split("|")) or label.count("|") > 2:
            raise FileError(Message("importing.bad-label", name=name, label=label))
    return {stats[fold(name)].key: tidy(label) for name, label in given.items()}


def _results_lines(vocabulary: Vocabulary, ratios: list[Ratio]) -> Iterator[str]:
    """The manuscript's own table is the one that is printed."""
    word, row = vocabulary.keyword, vocabulary.rules.routines["ratio"].spelling(vocabulary.language)
    yield f"! {word('allow')} silent-change"
    yield f"! {word('results')} \\"
    for each in ratios:
        ending = f' {word("as")} ""' if each is ratios[-1] else ", \\"
        yield f"    {row}({each.least}, {each.enemy}, {each.hero}){ending}"
