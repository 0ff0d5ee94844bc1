"""One paragraph as a reader of mechanics is given it, with all that it may ask of the book."""

from typing import NamedTuple

from turnto.cache import Cache, lookup
from turnto.model.book import Book
from turnto.model.lookups import Lookups
from turnto.model.summary import Summary
from turnto.recognition.names.catalogue import Catalogue, Place, Thing
from turnto.recognition.names.english import EnglishNouns
from turnto.recognition.names.mentions import Mentions
from turnto.recognition.names.nouns import Key, Nouns
from turnto.recognition.names.russian import RussianNouns
from turnto.recognition.words.patterns import Found
from turnto.recognition.words.phrasebooks import phrasebooks_of
from turnto.recognition.words.text import Stretch, Text
from turnto.recognition.words.vocabulary import Vocabulary, stats_in


class ProseLookups(Lookups):
    def __init__(self, book: Book, cache: Cache) -> None:
        super().__init__(book.rules, book.language, book.names, book.declarations.groups)
        stats = stats_in(book.declarations)
        self._vocabulary = cache.last(
            Vocabulary, book.language, book.rules, stats, phrasebooks_of(book)
        )
        self._last = next((x for x in reversed(book.summaries) if x.paragraph), None)
        reader = RussianNouns if book.language == "ru" else EnglishNouns
        self._nouns: Nouns = cache.last(reader, self._vocabulary)
        self.catalogue = Catalogue()
        """For the survey to fill. A reader asks the look-ups below."""

    def is_last(self, section: Summary) -> bool:
        return section.paragraph is not None and self._last_name() == section.paragraph.name.key

    @lookup
    def _last_name(self) -> str | None:
        return self._last.paragraph.name.key if self._last and self._last.paragraph else None

    @lookup
    def vocabulary(self) -> Vocabulary:
        return self._vocabulary

    @lookup
    def nouns(self) -> Nouns:
        return self._nouns

    @lookup
    def mentions(self, section: Summary) -> Mentions | None:
        return self.catalogue.mentions.get(section)

    @lookup
    def place(self, section: Summary) -> Place:
        return self.catalogue.places.get(section, Place())

    @lookup
    def thing_given(self, key: Key) -> Thing | None:
        return self.catalogue.given(key)

    @lookup
    def things_meant(self, key: Key) -> tuple[Thing, ...]:
        return self.catalogue.meant(key)


class Prose(NamedTuple):
    text: Text
    vocabulary: Vocabulary
    book: ProseLookups

    @property
    def mentions(self) -> Mentions:
        """Of things. Only a paragraph has them, and only once the book has been surveyed."""
        mentions = self.book.mentions(self.text.section)
        assert mentions
        return mentions

    def all(self, cue: str, within: Stretch | None = None) -> list[Found]:
        return [*self.vocabulary.cue(cue).all_in(self.text, within)]

    def has(self, cue: str, within: Stretch) -> Found | None:
        return self.vocabulary.cue(cue).first_in(self.text, within)

    def begins(self, cue: str, within: Stretch) -> Found | None:
        return self.vocabulary.cue(cue).opening(self.text, within)

    def ends(self, cue: str, within: Stretch) -> Found | None:
        return self.vocabulary.cue(cue).closing(self.text, within)

    def is_just(self, cue: str, words: Stretch) -> Found | None:
        return self.vocabulary.cue(cue).whole(self.text, words)
