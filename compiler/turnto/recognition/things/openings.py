"""What a book's opening pages say of the spells and skills that its hero chooses."""

import re
from collections.abc import Iterator, Set
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from turnto.recognition.names.nouns import Key, Noun, Passage, Sort, words_of
from turnto.recognition.prose import Prose
from turnto.recognition.setup.starts import possessions_in
from turnto.recognition.words.patterns import number_in
from turnto.recognition.words.text import Stretch, folded

_HEADING = re.compile(
    r"[\W\d]*(?P<name>\w[^.:,;!?()|=\n]{1,40}?)\s*(?:\([^()]*\))?\s*(?:$|[:.|]|\s[-–—]+\s|[–—])"
)
_NOTHING = Stretch(0, 0)
_MOST_WORDS = 5
_MOST_CHOSEN = 30


class Entry(NamedTuple):
    """A heading and what stands under it, which may be a spell or a skill."""

    label: str
    words: frozenset[str]
    sort: Sort
    """It is `item` unless the page itself says which it is."""
    traits: tuple[str, ...] = ()
    """Those that it would be declared with, if it is a spell."""


class Allowance(NamedTuple):
    sort: Sort
    number: int


class Kit(NamedTuple):
    """A list of equipment, from which the hero picks."""

    number: int
    nouns: list[Noun]
    amounts: list[str]
    """Of the stats in it, as a command would write them."""


class Opening(NamedTuple):
    parts: tuple[Entry | Allowance, ...]
    carried: list[Noun]
    kits: list[Kit]
    equipment: tuple[frozenset[str], ...]
    """The words of each line that may tell what the hero starts with."""


def opening_of(prose: Prose, title: str) -> Opening:
    text = prose.text
    passage = Passage(text.plain, text.folded, text.source)
    lines = [text.line_at(each) for each in text.starts[:-1]]
    parts: list[Entry | Allowance] = [
        _entry(prose, title, _NOTHING, lines[0] if lines else text.whole)
    ]
    equipment = []
    for line, following in pairwise([*lines, _NOTHING]):
        words = text.words(line)
        heading = _HEADING.match(words)
        if heading and len(heading["name"].split()) <= _MOST_WORDS:
            is_alone = heading.end() == len(words)
            parts.append(_entry(prose, heading["name"], line, following if is_alone else line))
        if prose.has("choosing", line):
            parts += _allowances(prose, passage, line)
        told = words if prose.has("equipped", line) else heading[0] if heading else ""
        equipment.append(words_of(folded(told)))
    kits = (_kit(prose, passage, x, lines[at + 1 :]) for at, x in enumerate(lines))
    return Opening(
        tuple(parts),
        [*_carried(prose, passage)],
        [*filter(None, kits)],
        tuple(filter(None, equipment)),
    )


def _carried(prose: Prose, passage: Passage) -> Iterator[Noun]:
    """The first list in such words, and those that follow it after "and" or a colon."""
    for words in possessions_in(prose):
        if prose.has("choice", prose.text.sentence_at(words.start)):
            continue
        joints = re.compile(r"[:)]").finditer(passage.plain, *words)
        starts = {words.start, *(x.end() for x in joints)}
        starts.update(each.words.end for each in prose.all("carried-too", words))
        for start in sorted(starts):
            listing = prose.book.nouns().listing(passage, Stretch(start, words.end))
            if listing and listing.joint == "and":
                yield from (each for each in listing.nouns if each.is_thing and each.is_portable)


def _kit(prose: Prose, passage: Passage, line: Stretch, below: list[Stretch]) -> Kit | None:
    """As in "You may take two of the following:", with a line for each."""
    if not (found := prose.has("some-of-these", line)):
        return None
    kit = Kit(number_in(prose.text, found.slots["amount"]), [], [])
    for each in below:
        noun = prose.book.nouns().at(passage, each)
        after = passage.plain[noun.words.end : each.end].strip()[:1] if noun else "."
        if not noun or after not in "(:-–—,":
            break
        if noun.is_thing:
            kit.nouns.append(noun)
        elif named := prose.has("any-stat", noun.words):
            stat = prose.vocabulary.stat_in(prose.text, named.words)
            kit.amounts.extend(
                [f"{noun.number} {stat.name}"] if stat and not stat.declarations else []
            )
    is_gear = 2 * sum(each.is_portable for each in kit.nouns) >= len(kit.nouns)
    return kit if is_gear and len(kit.nouns) > kit.number else None


def _entry(prose: Prose, name: str, line: Stretch, description: Stretch) -> Entry:
    nouns, name = prose.book.nouns(), name.strip()
    label = name.capitalize() if name.isupper() else name
    passage = Passage.of(label)
    noun = nouns.at(passage, Stretch(0, len(label)))
    sort: Sort = "item"
    if noun and noun.key.sort == "spell" and noun.is_thing:
        sort, label = "spell", noun.label
    elif not (noun and noun.is_portable) and (told := prose.has("this-skill", description)):
        last = re.findall(r"\w+", prose.text.folded[slice(*told.words)])[-1]
        sort = nouns.sorts.get(nouns.stem(last), "item")
    words = nouns.named(passage.tokens(Stretch(0, len(passage.plain))), "skill").words
    return Entry(label, words, sort, tuple(_traits(prose, line, description)))


def _traits(prose: Prose, line: Stretch, description: Stretch) -> Iterator[str]:
    """The phrasebook has a table of them. A `{number}` in the phrase gives the value."""
    for keys, phrases in prose.vocabulary.entries.items():
        if keys[0] == "spell-traits":
            pattern = prose.vocabulary.pattern(phrases)
            if found := pattern.first_in(prose.text, line) or pattern.first_in(
                prose.text, description
            ):
                number = found.slots.get("number")
                value = number_in(prose.text, number) if number else prose.vocabulary.keyword("yes")
                yield f"{keys[1]} = {value}"


def _allowances(prose: Prose, passage: Passage, line: Stretch) -> Iterator[Entry | Allowance]:
    """As in "choose five of these ten skills", with the list if that follows a colon."""
    text, nouns = prose.text, prose.book.nouns()
    for sentence in (each for each in text.sentences if line.holds(each.start)):
        if not prose.has("choosing", sentence) or prose.has("for-some", sentence):
            continue
        sorts = _sorts_in(prose, passage, sentence)
        if not sorts and prose.has("of-them", sentence):
            sorts = _sorts_in(prose, passage, Stretch(line.start, sentence.start))
        listed = text.words(sentence).partition(":")[2]
        found = (number_in(text, x.slots["amount"]) for x in prose.all("any-number", sentence))
        numbers = [each for each in dict.fromkeys(found) if 0 < each <= _MOST_CHOSEN]
        is_part = len(numbers) == 2 and numbers[0] < numbers[1]
        if len(sorts) != 1 or not (len(numbers) == 1 or is_part) or _is_of_stats(prose, sentence):
            continue
        yield Allowance(sort := sorts.pop(), numbers[0])
        joints = "|".join(map(re.escape, nouns.listed("and") | nouns.listed("or")))
        for name in (each.strip(" .") for each in re.split(rf",|\b(?:{joints})\b", listed)):
            if 0 < len(name.split()) <= _MOST_WORDS:
                entry = _entry(prose, name[0].upper() + name[1:], _NOTHING, _NOTHING)
                yield entry._replace(sort=sort)


def _sorts_in(prose: Prose, passage: Passage, within: Stretch) -> set[Sort]:
    nouns = prose.book.nouns()
    stems = (nouns.stem(each) for each in words_of(passage.folded[slice(*within)]))
    return {nouns.sorts[each] for each in stems if each in nouns.sorts} - {"codeword"}


def _is_of_stats(prose: Prose, sentence: Stretch) -> bool:
    """Unlike "five skills", "pick a number and add 10 to your SKILL" offers none."""
    named = prose.book.nouns().listed("skill")
    found = (prose.text.words(each.words) for each in prose.all("any-stat", sentence))
    return any(each.isupper() or folded(each) not in named for each in found)


def offered(
    parts: list[Entry | Allowance], sort: Sort, asked: Set[frozenset[str]]
) -> tuple[dict[Key, Entry], int]:
    """The list to choose from, and how many of it, or 0 if that is not said.

    The list is the first run of headings, after the number or else before it, that the pages call
    by that sort or that paragraphs ask for.
    """
    told = [(i, x) for i, x in enumerate(parts) if isinstance(x, Allowance) and x.sort == sort]
    number = mode(each.number for _, each in told) if told else 0
    at = next((index for index, each in told if each.number == number), 0)
    for own in (parts[at:], parts[:at]):
        run: list[Entry] = []
        gap: list[Entry] = []
        for entry in (each for each in own if isinstance(each, Entry)):
            if entry.sort == sort or entry.words in asked:
                run += [*gap, entry] if run else [entry]
                gap = []
            elif run and gap:
                if len(run) > 1:
                    break
                run, gap = [], []
            else:
                gap = [entry]
        if len(run) > max(number, 1) or (len(run) > 1 and sort == "spell"):
            return {Key(sort, "", each.words): each for each in run}, number
    return {}, number
