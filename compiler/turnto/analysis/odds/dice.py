"""The chance of each sum of some dice."""

from functools import lru_cache
from itertools import accumulate


@lru_cache(maxsize=256)
def chances_of_sums(count: int, sides: int) -> tuple[float, ...]:
    """From the least sum upwards."""
    ways = [1]
    for _ in range(count):
        below = [*accumulate([*[0] * sides, *ways, *[0] * (sides - 1)])]
        ways = [high - low for low, high in zip(below, below[sides:], strict=False)]
    throws = sides**count
    return tuple(each / throws for each in ways)
