"""The number of every paragraph: a seeded shuffle around what the source pins."""

from collections.abc import Iterator
from itertools import count, islice
from typing import TypeVar

from turnto.model.book import Book, Volume
from turnto.model.pins import Group, Pins, find_pins
from turnto.runtime.dice import draw

Numbers = dict[str, int]
"""By paragraph key. Each book of a series has its own run of numbers."""

_Item = TypeVar("_Item")
_MOST_RETRIES = 20_000


def number_paragraphs(book: Book, seed: int = 0) -> Numbers:
    """A place in a planned book has a number only if the source pins it."""
    pins = find_pins(book)
    numbers: Numbers = {}
    for volume in book.volumes:
        numbers |= _number_volume(volume, pins, seed)
    return numbers | {key: pins.fixed[key] for key in book.stubs if key in pins.fixed}


def _number_volume(volume: Volume, pins: Pins, seed: int) -> Numbers:
    chapters = [[each.name.key for each in chapter.paragraphs] for chapter in volume.chapters]
    home = {key: index for index, keys in enumerate(chapters) for key in keys}
    fixed = {key: number for key, number in pins.fixed.items() if key in home}
    groups = [group for group in pins.floating if next(iter(group)) in home]
    groups.sort(key=lambda group: min(group.values()) - max(group.values()))
    shuffler = _Shuffler(seed)
    while True:
        slots = _slots(chapters, fixed)
        placed = _place_groups(groups, slots, home, shuffler)
        if placed is not None:
            break
        # The widest group fits nowhere, so it forces a gap.
        fixed.update(_lowest_place(groups.pop(0), slots, home, set(fixed.values())))
    numbers = fixed | placed
    taken = set(placed.values())
    for keys, free in zip(chapters, slots, strict=True):
        loose = [key for key in keys if key not in numbers]
        places = shuffler.shuffled([number for number in free if number not in taken])
        numbers.update(zip(loose, places, strict=True))
    return {key: numbers[key] for key in home}


class _Shuffler:
    """Uses the dice's generator, because Python's own may change between versions."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.index = count()

    def shuffled(self, items: list[_Item]) -> list[_Item]:
        items = items.copy()
        for last in range(len(items) - 1, 0, -1):
            other = draw(self.seed, next(self.index), last + 1)
            items[last], items[other] = items[other], items[last]
        return items

    def rotated(self, items: list[_Item]) -> Iterator[_Item]:
        first = draw(self.seed, next(self.index), len(items))
        return (items[index - len(items)] for index in range(first, first + len(items)))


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
        for number in shuffler.rotated(slots[home[anchor]]):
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
