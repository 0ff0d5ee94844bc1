"""The two dice at the foot of a page, for a reader who has none and opens the book anywhere."""

from collections.abc import Iterator
from itertools import count

from turnto.prng import draw

PIPS = {
    1: [(2, 2)],
    2: [(1, 3), (3, 1)],
    3: [(1, 3), (2, 2), (3, 1)],
    4: [(1, 1), (1, 3), (3, 1), (3, 3)],
    5: [(1, 1), (1, 3), (2, 2), (3, 1), (3, 3)],
    6: [(1, 1), (1, 2), (1, 3), (3, 1), (3, 2), (3, 3)],
}


def throws(seed: int) -> Iterator[tuple[int, int]]:
    """Each six throws have every face of each die, and each 36 have every pair."""
    index = count()

    def shuffled() -> list[int]:
        left = list(range(6))
        return [left.pop(draw(seed, next(index), size)) for size in range(6, 0, -1)]

    while True:
        second = shuffled()
        for shift in shuffled():
            for first in shuffled():
                yield first + 1, second[(first + shift) % 6] + 1
