"""Where a link leads, or was meant to lead."""

from collections import defaultdict
from functools import cached_property, partial
from itertools import compress, count

from turnto.cache import Cache
from turnto.checks.suggestions import Speller
from turnto.model.book import Book, Volume
from turnto.model.summary import Summary
from turnto.names import fold, is_number
from turnto.syntax import ast
from turnto.syntax.recovery import probable_names


class Destinations:
    def __init__(self, book: Book, cache: Cache) -> None:
        self._book, self._cache = book, cache
        self._places = places = book.index.places
        self.astray = [*compress(count(), cache.column(_is_astray, book.summaries, places))]
        """The places that link to a paragraph which is not there."""
        starts = (each for each in book.settings if each.name == "start")
        self.starts = [ast.Target(each.span, each.value, each.span.chunk.home) for each in starts]
        targets = [each for each in self.starts if not each.is_external]
        targets += (each.target for own in self.astray for each in book.summaries[own].references)
        self.missing = [each for each in targets if each.key not in places]
        self._folders = Speller(fold(volume.folder) for volume in book.volumes)

    @cached_property
    def pages(self) -> dict[str, int]:
        """Their places by title, since `= harbour` may be a slip for `== harbour`."""
        return {
            ast.target_key(each.heading.title.partition('"')[0].strip(), each.chunk.home): place
            for place, each in self._book.index.unusual.items()
            if isinstance(each.heading, ast.Page)
        }

    @cached_property
    def guesses(self) -> dict[str, str]:
        """For each name that an unreadable heading may have meant, the key that it was given."""
        return {
            ast.target_key(name, each.chunk.home): each.paragraph.name.key
            for each in self._book.index.unusual.values()
            if each.paragraph and each.paragraph.unreadable
            for name in probable_names(each.chunk.lines[0])
        }

    def volume_meant(self, key: str) -> Volume | None:
        """The volume that the key points into, or else the one that was probably meant."""
        book = self._book
        if not book.is_series:
            return book.volumes[0]
        return book.volume_of(key) or book.volume_of(
            f"{self._folders.meant(key.rpartition('/')[0]) or ''}/"
        )

    def meant(self, key: str) -> str | None:
        """The key of that paragraph, or else of the one in its book that was probably meant."""
        return key if key in self._places else self._meant.get(key)

    @cached_property
    def _meant(self) -> dict[str, str | None]:
        found: dict[str, str | None] = {}
        misspelt: dict[Volume, dict[str, str]] = defaultdict(dict)
        for key in dict.fromkeys(each.key for each in self.missing):
            if volume := self.volume_meant(key):
                name = key.rpartition("/")[2] if volume.folder else key
                own = volume.key(name)
                if own in self._places or volume.unwritten:
                    found[key] = own
                elif own in self.guesses:
                    found[key] = self.guesses[own]
                elif own not in self.pages and not is_number(name):
                    misspelt[volume][key] = name
        for volume, names in misspelt.items():
            speller = self._cache.last(_spellers, self._places)[fold(volume.folder)]
            meant = speller.meant_by(names.values(), partial(self._is_used, volume))
            for key, name in names.items():
                found[key] = (each := meant[name]) and volume.key(each)
        return found

    @cached_property
    def _linked(self) -> set[str]:
        return set[str]().union(*[each.targets for each in self._book.summaries])

    def _is_used(self, volume: Volume, name: str) -> bool:
        key = volume.key(name)
        return key in self._linked or self._book.paragraph(key) is volume.start


def _is_astray(section: Summary, places: dict[str, int]) -> bool:
    return not all(map(places.__contains__, section.targets))


def _spellers(keys: dict[str, int]) -> dict[str, Speller]:
    """By folder."""
    names = defaultdict(list)
    for key in keys:
        folder, _, name = key.rpartition("/")
        if not is_number(name):
            names[folder].append(name)
    return defaultdict(lambda: Speller(()), {folder: Speller(own) for folder, own in names.items()})
