"""An imported manuscript, made to enforce the rules that its prose states."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from turnto.cache import Cache
from turnto.checks.book import check_book
from turnto.diagnostics import stopping
from turnto.errors import BookError, FileError
from turnto.files.loading import book_of_one_story
from turnto.files.sources import Sources
from turnto.importing.applying import Applier
from turnto.importing.loading import with_pictures
from turnto.importing.output import STORY, Enforcement, Mark, Output
from turnto.importing.systems import Rules
from turnto.messages import Message
from turnto.model.book import Book, Volume
from turnto.names import fold
from turnto.recognition.book import proposals_of
from turnto.recognition.prose import ProseLookups
from turnto.recognition.vocabulary import Stat, Vocabulary
from turnto.syntax.gc import collector_paused
from turnto.syntax.lines import quoted

_MONEY = ("money", "деньги")


@collector_paused()
def enforced(plain: Output, path: Path, rules: Rules) -> Output:
    """`plain` is left as it is."""
    if not plain.is_manuscript:
        raise FileError(Message("importing.rules-for-twine", path=path))

    def load(lines: list[str], cache: Cache) -> Book:
        text, volume = "\n".join(lines), Volume("", path.stem)
        book = book_of_one_story(volume, STORY, text, rules.folder, Sources(), cache=cache)
        return with_pictures(book, plain)

    names = (each if each.isidentifier() else quoted(each) for each in rules.names)
    output = _with_top(plain, [plain.say("importing.code-use", name=each) for each in names])
    book = load(output.lines, cache := Cache())
    _refuse_faulty_rules(book, rules)
    vocabulary = ProseLookups(book, cache).vocabulary()
    output = _with_top(output, [*_stat_lines(vocabulary, _labels(vocabulary, rules.labels))])
    applier = Applier(STORY, output.lines, load, cache)
    taken = Counter[str]()
    for edits, proposals in applier.rounds():
        output = output.edited(edits)
        taken.update(each.kind for each in proposals)
    left = Counter[str](each.kind for each in proposals_of(applier.book, cache))
    output = _with_top(output, [plain.say("importing.code-review")])
    return replace(output, enforcement=Enforcement(rules.names, rules.folder, taken, left))


def _with_top(output: Output, lines: list[str]) -> Output:
    """They go last above the first heading."""
    added = Mark(0, 0, "".join(f"{each}\n" for each in lines))
    return output.edited({output.lines.index(""): [added]})


def _refuse_faulty_rules(book: Book, rules: Rules) -> None:
    """No mechanic could be tried against them."""
    errors = stopping(check_book(book), strict=False)
    if own := [each for each in errors if not each.file.endswith(STORY)]:
        raise BookError(Message("importing.rules-faulty", names=", ".join(rules.names)), own)


def _labels(vocabulary: Vocabulary, given: Mapping[str, str]) -> dict[Stat, str]:
    stats = {fold(name): each for each in vocabulary.stats.values() for name in each.spellings}
    stats |= dict.fromkeys(_MONEY, vocabulary.money)
    for name, label in given.items():
        if fold(name) not in stats:
            known = (each.name for each in vocabulary.stats.values() if each.spellings)
            names = ", ".join([*known, _MONEY[vocabulary.language == "ru"]])
            raise FileError(Message("importing.no-such-stat", name=name, names=names))
        if not all(re.search(r"\w", each) for each in label.split("|")) or label.count("|") > 2:
            raise FileError(Message("importing.bad-label", name=name, label=label))
    return {stats[fold(name)]: label for name, label in given.items()}


def _stat_lines(vocabulary: Vocabulary, labels: Mapping[Stat, str]) -> Iterator[str]:
    for stat, label in labels.items():
        yield f"! {vocabulary.keyword('stat')} {stat.name} {quoted(label)}"
