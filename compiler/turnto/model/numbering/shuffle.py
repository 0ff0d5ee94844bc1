"""The number of every paragraph: a seeded shuffle around what the source pins."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import NamedTuple, TypeVar

from turnto.cache import Cache
from turnto.model.asides import sections_of
from turnto.model.book import Book
from turnto.model.numbering.lengths import Outline, capacity, outline_of
from turnto.model.numbering.pins import Group, find_pins
from turnto.model.numbering.spreads import spread
from turnto.prng import draw
from turnto.syntax import ast
from turnto.syntax.gc import collector_paused

Numbers = dict[str, int]
"""By the key of a paragraph or an aside. Each book of a series has its own run of numbers."""

_Item = TypeVar("_Item")
_MOST_RETRIES = 20_000


class _Plan(NamedTuple):
    """All that a volume's numbers depend on, besides pins."""

    chapters: list[list[dict[str, Outline]]]
    """For each paragraph, its own outline and those of its asides."""
    frozen: dict[str, int]
    is_shuffled: bool
    lines_in_a_spread: int


@collector_paused()
def number_paragraphs(book: Book, seed: int = 0, cache: Cache | None = None) -> Numbers:
    """A place in a planned book has a number only if the source pins it."""
    cache = cache or Cache()
    pins = find_pins(book, cache)
    settings = {
        each.folder: (capacity(each.design).letters_in_a_line, each.numbering.move_spoilers)
        for each in book.volumes
    }
    paragraphs = [each for chapter in book.chapters for each in chapter.paragraphs]
    plans, outlines = [], iter(cache.column(_outlines, paragraphs, settings))
    for volume in book.volumes:
        chapters = [[*islice(outlines, len(each.paragraphs))] for each in volume.chapters]
        is_shuffled = volume.numbering.order == "shuffled"
        plans.append(
            _Plan(chapters, volume.frozen, is_shuffled, capacity(volume.design).lines_in_a_spread)
        )
    numbers = cache.last(_number_volumes, plans, pins.fixed, pins.floating, seed)
    return numbers | {key: pins.fixed[key] for key in book.stubs if key in pins.fixed}


def _outlines(
    paragraph: ast.Paragraph, settings: dict[str, tuple[int, bool]]
) -> dict[str, Outline]:
    letters_in_a_line, move_spoilers = settings[paragraph.name.home]
    sections = sections_of(paragraph, move_spoilers)
    return {each.key: outline_of(each, letters_in_a_line) for each in sections}


def _number_volumes(
    plans: list[_Plan], fixed: Numbers, floating: list[Group], seed: int
) -> Numbers:
    numbers: Numbers = {}
    for plan in plans:
        numbers |= _number_volume(plan, fixed, floating, seed)
    return numbers


def _number_volume(volume: _Plan, pins: Numbers, floating: list[Group], seed: int) -> Numbers:
    chapters = [[key for own in each for key in own] for each in volume.chapters]
    home = {key: chapter for chapter, keys in enumerate(chapters) for key in keys}
    fixed = {key: number for key, number in pins.items() if key in home}
    # These are asides, which give way to a pin.
    pinned = set(fixed.values())
    fixed |= {
        key: number
        for key, number in volume.frozen.items()
        if key not in fixed and number not in pinned
    }
    groups = [group for group in floating if next(iter(group)) in home]
    groups.sort(key=lambda group: min(group.values()) - max(group.values()))
    shuffler = _Shuffler(seed) if volume.is_shuffled else _SourceOrder(chapters, fixed)
    while True:
        slots = _free_slots(chapters, fixed) if volume.frozen else _slots(chapters, fixed)
        placed = _place_groups(groups, slots, home, shuffler)
        if placed is not None:
            break
        # The widest group fits nowhere, so it forces a gap.
        fixed.update(_lowest_place(groups.pop(0), slots, home, set(fixed.values())))
    numbers = fixed | placed
    movable = {key: chapter for key, chapter in home.items() if key not in numbers}
    taken = set(placed.values())
    for keys, free in zip(chapters, slots, strict=True):
        loose = [key for key in keys if key in movable]
        places = shuffler.shuffled([number for number in free if number not in taken])
        numbers.update(zip(loose, places, strict=True))
    if volume.is_shuffled and len(movable) > 1:
        outlines = dict(pair for each in volume.chapters for own in each for pair in own.items())
        order = sorted(numbers, key=numbers.__getitem__)
        order = spread(order, outlines, movable, volume.lines_in_a_spread, shuffler.pick)
        numbers = dict(zip(order, sorted(numbers.values()), strict=True))
    return {key: numbers[key] for key in home}


class _Shuffler:
    """Uses the dice's generator, because Python's own may change between versions."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.index = count()

    def pick(self, count: int) -> int:
        return draw(self.seed, next(self.index), count)

    def shuffled(self, items: list[_Item]) -> list[_Item]:
        items = items.copy()
        for last in range(len(items) - 1, 0, -1):
            other = self.pick(last + 1)
            items[last], items[other] = items[other], items[last]
        return items

    def places_for(self, key: str, slots: list[int]) -> Iterator[int]:
        first = self.pick(len(slots))
        return (slots[index - len(slots)] for index in range(first, first + len(slots)))


class _SourceOrder(_Shuffler):
    def __init__(self, chapters: list[list[str]], fixed: Numbers) -> None:
        super().__init__(0)
        loose = ([key for key in keys if key not in fixed] for keys in chapters)
        self._ranks = {key: rank for keys in loose for rank, key in enumerate(keys)}

    def shuffled(self, items: list[_Item]) -> list[_Item]:
        return items

    def places_for(self, key: str, slots: list[int]) -> Iterator[int]:
        nearest = sorted(range(len(slots)), key=lambda index: abs(index - self._ranks[key]))
        return (slots[index] for index in nearest)


def _free_slots(chapters: list[list[str]], fixed: Numbers) -> list[list[int]]:
    """In a frozen book: the gaps among a chapter's own numbers, and then those after the end."""
    taken = set(fixed.values())
    # A gap that is wider than the book was forced by a pin, and does not make a chapter longer.
    size = sum(map(len, chapters))
    end = max((number for number in taken if number <= size), default=0)
    slots = []
    for keys in chapters:
        own = [fixed[key] for key in keys if key in fixed]
        first, last = (min(own), max(own)) if own else (end + 1, end)
        while first > 1 and first - 1 not in taken:
            first -= 1
        while last < end and last + 1 not in taken:
            last += 1
        places = chain(range(first, min(last, size) + 1), count(end + 1))
        slots.append(list(islice(_claimed(places, taken), len(keys) - len(own))))
    return slots


def _claimed(numbers: Iterable[int], taken: set[int]) -> Iterator[int]:
    for number in numbers:
        if number not in taken:
            taken.add(number)
            yield number


def _slots(chapters: list[list[str]], fixed: Numbers) -> list[list[int]]:
    """For each chapter, the numbers that its unpinned paragraphs will share.

    Where a pin beyond the end forces a gap anyway, the next chapter begins after that pin, so
    that chapters stay whole. Otherwise a pinned paragraph may stand among another chapter's.
    """
    pinned = set(fixed.values())

    def fill(keep_whole: bool) -> list[list[int]] | None:
        slots, lowest = [], 1
        for keys in chapters:
            own = [fixed[key] for key in keys if key in fixed]
            if keep_whole and any(1 < number < lowest for number in own):
                return None
            unpinned = (number for number in count(lowest) if number not in pinned)
            slots.append(list(islice(unpinned, len(keys) - len(own))))
            lowest = max([lowest - 1, *slots[-1][-1:], *(own if keep_whole else ())]) + 1
        return slots

    has_gap = max(pinned, default=0) > sum(map(len, chapters))
    return fill(keep_whole=has_gap) or fill(keep_whole=False) or []


def _place_groups(
    groups: list[Group], slots: list[list[int]], home: dict[str, int], shuffler: _Shuffler
) -> Numbers | None:
    """A place for every group among the slots, found by backtracking; None if there is none."""
    free = [set(numbers) for numbers in slots]

    def places(group: Group) -> Iterator[Numbers]:
        anchor = next(iter(group))
        for number in shuffler.places_for(anchor, slots[home[anchor]]):
            place = {key: number + offset - group[anchor] for key, offset in group.items()}
            if all(place[key] in free[home[key]] for key in place):
                yield place

    chosen: list[Numbers] = []
    searches: list[Iterator[Numbers]] = []
    retries = 0
    while len(chosen) < len(groups):
        if len(searches) == len(chosen):
            searches.append(places(groups[len(chosen)]))
        place = next(searches[-1], None)
        if place is not None:
            chosen.append(place)
            for key, number in place.items():
                free[home[key]].remove(number)
            continue
        retries += 1
        if not chosen or retries > _MOST_RETRIES:
            return None
        searches.pop()
        for key, number in chosen.pop().items():
            free[home[key]].add(number)
    return {key: number for place in chosen for key, number in place.items()}


def _lowest_place(
    group: Group, slots: list[list[int]], home: dict[str, int], pinned: set[int]
) -> Numbers:
    first = min(group, key=group.__getitem__)
    places = (
        {key: number + offset - group[first] for key, offset in group.items()}
        for number in count(slots[home[first]][0])
    )
    return next(place for place in places if pinned.isdisjoint(place.values()))
