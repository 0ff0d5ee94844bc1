"""Goes through a whole book for its things, since what one paragraph asks for, another gives."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from turnto.cache import Cache
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.names import fold
from turnto.recognition.names.catalogue import Place, Thing, best_label
from turnto.recognition.names.mentions import Mentions
from turnto.recognition.names.nouns import Key, Noun, Passage, Sort, words_of
from turnto.recognition.prose import Prose, ProseLookups
from turnto.recognition.things.askings import askings_in, ways_in
from turnto.recognition.things.hero import Hero
from turnto.recognition.things.naming import Namer
from turnto.recognition.things.openings import Opening, opening_of
from turnto.recognition.things.transfers import Transfers
from turnto.recognition.words.text import Text
from turnto.syntax import ast

_SORTS: dict[str, Sort] = {"item": "item", "flag": "skill", "codeword": "codeword"}
_LIKENESS = 0.92
"""Of two spellings of one name: a letter in a dozen may be wrong."""
_CHOSEN: tuple[Sort, ...] = ("skill", "spell")


def survey(book: Book, lookups: ProseLookups, cache: Cache, sections: list[Summary]) -> None:
    """Fills the catalogue of those look-ups, from the declarations and those sections."""
    read = cache.each_in(lookups, _read, sections)
    catalogue = lookups.catalogue
    pairs = zip(sections, read, strict=True)
    catalogue.mentions = {section: own for section, own in pairs if isinstance(own, Mentions)}
    _Survey(book, lookups, [each for each in read if isinstance(each, Opening)]).run()


def _read(section: Summary, book: ProseLookups) -> Mentions | Opening | None:
    if section.broken or not section.heading:
        return None
    prose = Prose(text := Text(section), book.vocabulary(), book)
    if isinstance(section.heading, ast.Page):
        return opening_of(prose, section.heading.title)
    passage = Passage(text.plain, text.folded, text.source)
    askings = askings_in(prose, passage)
    words = words_of(text.folded)
    names_spells = not words.isdisjoint(book.nouns().spell_words)
    ways = dict(ways_in(prose, passage, askings, names_spells))
    transfers = Transfers(prose, passage).all()
    return Mentions(text, passage, words, names_spells, askings, ways, transfers)


class _Survey:
    def __init__(self, book: Book, lookups: ProseLookups, openings: list[Opening]) -> None:
        self._book, self._openings, self._catalogue = book, openings, lookups.catalogue
        self._vocabulary, self._nouns = lookups.vocabulary(), lookups.nouns()
        self._namer = Namer(book, self._vocabulary, self._catalogue)
        mentions = self._catalogue.mentions.values()
        sure = [x for own in mentions for x in (*own.askings, *own.ways.values()) if not x.is_bare]
        self._asked = self._by_key(x for each in sure for x in each.things)
        self._listed = self._by_key(x for own in mentions for x in own.asked)
        """With those that only stand before a link."""
        self._gained = self._by_key(x for own in mentions for x in own.moved("gain"))
        self._lost = self._by_key(x for own in mentions for x in own.moved("lose"))

    def _by_key(self, nouns: Iterable[Noun]) -> dict[Key, list[Noun]]:
        """Without what the rules have a group of, such as ships or curses, which are no items."""
        found = defaultdict(list)
        for each in nouns:
            if each.is_portable or each.key.head not in self._book.rules.groups:
                found[each.key].append(each)
        return dict(found)

    def run(self) -> None:
        for thing in self._declared():
            self._catalogue.add(thing)
            if thing.key.sort == "skill":  # A codeword whose name was taken is a flag.
                self._catalogue.aliases[self._nouns.of_label(thing.label, "codeword")] = thing.key
        is_unmade = not any(each.each(ast.Hero) for each in self._book.summaries)
        hero = Hero(self._vocabulary, self._catalogue, self._namer, self._openings)
        never_found = {
            key: own
            for key, own in self._listed.items()
            if key not in self._gained and (key in self._asked or own[1:])
        }
        for sort in _CHOSEN if is_unmade else ():
            hero.choose(sort, self._asked, never_found)
        self._add_asked()
        self._add_gained()
        self._add_lost()
        for thing in filter(None, map(self._catalogue.given, self._gained)):
            self._catalogue.things[thing.key] = thing._replace(is_found=True)
        self._add_equipment_doubts()
        if is_unmade:
            hero.equip()
            hero.declare()
        self._add_places()

    def _declared(self) -> Iterator[Thing]:
        kind = self._book.rules.commands.get(fold(self._namer.command("spell-kind")))
        uses = (each for own in self._book.summaries for each in own.uses)
        tested = {each.name.key for each in uses if each.role in ("has", "pay")}
        for each in self._book.names.values():
            if sort := "spell" if kind and each.group is kind else _SORTS.get(each.kind):
                label = (each.label or each.name.text.replace("_", " ")).split("|")[0]
                key = self._nouns.of_label(label, sort)
                if key not in self._catalogue.things:
                    is_wanted = each.name.key in tested or any(x.covers(key) for x in self._listed)
                    is_wanted |= sort != "item"
                    yield Thing(key, each.name.text, label, (), is_wanted, _has_effect(each))

    def _add_asked(self) -> None:
        """The longest names first, so that "a key" is a thing only if no kind of key is."""
        catalogue = self._catalogue
        for key in sorted(self._listed, key=lambda each: -len(each.words)):
            kinds = [each for each in self._gained if key.covers(each) and key.sort == "item"]
            if catalogue.exactly(key) or not (key in self._asked or kinds):
                continue
            is_general = len(key.words) == 1 and key not in kinds and key.sort == "item"
            if not (is_general and (kinds or catalogue.meant(key))) or self._is_in_opening(key):
                nouns = [*self._listed[key], *self._gained.get(key, ())]
                self._namer.add(key, best_label(nouns), True)

    def _add_gained(self) -> None:
        """A silk rope is the rope, unless the book has other kinds of rope."""
        catalogue = self._catalogue
        given = {x.key for each in self._gained if (x := catalogue.given(each))}
        wanted = (x for x in catalogue.things.values() if x.is_wanted and x.key.sort == "item")
        missing = [each for each in wanted if each.key not in given]
        for key in sorted(self._gained, key=lambda each: len(each.words)):
            if catalogue.given(key):
                continue
            plain = catalogue.things.get(key._replace(words=frozenset([key.head])))
            kinds = {*catalogue.by_head[key[:2]], *(x for x in self._gained if x[:2] == key[:2])}
            if plain and plain.is_wanted and kinds == {plain.key, key}:
                catalogue.aliases[key] = plain.key
            elif key.sort == "item" and (other := self._likely_meant(key, missing)):
                catalogue.aliases[key] = other
            else:
                is_wanted = key.sort == "item" and any(x.covers(key) for x in self._listed)
                self._namer.add(key, best_label(self._gained[key]), is_wanted)

    def _likely_meant(self, key: Key, missing: list[Thing]) -> Key | None:
        """What is asked for and found nowhere may be this, misspelt or named in short."""
        nouns = self._gained[key]
        spelt = {_letters(each.label): each.key for each in missing}
        close = difflib.get_close_matches(_letters(best_label(nouns)), spelt, 1, _LIKENESS)
        fuller = [each.key for each in missing if key.covers(each.key) and len(nouns) < 3]
        return spelt[close[0]] if close else fuller[0] if len(fuller) == 1 else None

    def _add_lost(self) -> None:
        """It may come from the opening pages, from another book, or from a place not read."""
        carried = {each.key for own in self._openings for each in own.carried}
        told = (x for own in self._catalogue.mentions.values() for x in own.transfers)
        ordered = (x for x in told if x.verb == "lose" and x.manner == "ordered" and not x.is_guess)
        sure = carried.union(each.key for own in ordered for each in own.nouns)
        for key, nouns in self._lost.items():
            if key in sure and not self._catalogue.meant(key):
                thing = self._namer.add(key, best_label(nouns), True)
                doubt = Message("recognition.never-given", name=thing.label)
                self._catalogue.things[key] = thing._replace(doubt=doubt)

    def _add_equipment_doubts(self) -> None:
        catalogue = self._catalogue
        given = {x for own in self._book.summaries if not own.heading for x in own.changed}
        for key, thing in catalogue.things.items():
            is_open = thing.is_wanted and key.sort == "item" and fold(thing.name) not in given
            if is_open and self._is_in_opening(key):
                doubt = Message("recognition.maybe-equipment", name=thing.label)
                catalogue.things[key] = thing._replace(doubt=doubt)

    def _is_in_opening(self, key: Key) -> bool:
        forms = [self._nouns.forms(each) for each in key.words]
        lines = (each for own in self._openings for each in own.equipment)
        return any(all(not each.isdisjoint(line) for each in forms) for line in lines)

    def _add_places(self) -> None:
        catalogue, mentions = self._catalogue, self._catalogue.mentions
        sections = {each.key: each for each in mentions}
        wanted = (x for x in catalogue.things.values() if x.is_wanted and x.key.sort == "item")
        forms = frozenset(x for each in wanted for x in self._nouns.forms(each.key.head))
        forms = forms.union(*(each.words for each in catalogue.things if each.sort == "codeword"))
        targets = {own: [sections[x] for x in own.targets if x in sections] for own in mentions}
        settled: dict[Summary, set[Key]] = defaultdict(set)
        for section, own in mentions.items():
            if asked := {x.key for each in own.asked for x in catalogue.meant(each.key)}:
                for each in (section, *targets[section]):
                    settled[each] |= asked
        for section, own in mentions.items():
            gained = (x for each in targets[section] for x in mentions[each].moved("gain"))
            ahead = frozenset(x.key for each in gained if (x := catalogue.given(each.key)))
            catalogue.places[section] = Place(frozenset(settled[section]), ahead, forms & own.words)


def _letters(label: str) -> str:
    return "".join(re.findall(r"\w", fold(label)))


def _has_effect(declared: ast.Declaration) -> bool:
    """A trait that is more than a description."""
    traits = declared.details.arguments if declared.details else ()
    return any('"' not in each.span.text for each in traits)
