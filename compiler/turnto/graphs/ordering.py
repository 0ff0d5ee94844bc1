"""Places nodes along their rows, so that links between neighbouring rows are short and clear."""

from bisect import bisect_right, insort
from collections.abc import Sequence

Neighbours = Sequence[Sequence[int]]

_SWEEPS = 10
_ROUNDS = 12


def order_rows(rows: list[list[int]], above: Neighbours, below: Neighbours) -> list[list[int]]:
    """Sorts each row by where its neighbours are, down and up, and keeps the best try."""
    rows, place = [row.copy() for row in rows], [0.0] * len(above)

    def note(row: list[int]) -> None:
        for index, node in enumerate(row):
            place[node] = (index + 0.5) / len(row)

    for row in rows:
        note(row)
    best, fewest = [row.copy() for row in rows], _crossings(rows, below, place)
    for sweep in range(_SWEEPS):
        if not fewest:
            break
        side = below if sweep % 2 else above
        for row in reversed(rows) if sweep % 2 else rows:
            row.sort(
                key={node: _middle(side[node], place, place[node]) for node in row}.__getitem__
            )
            note(row)
        if (crossings := _crossings(rows, below, place)) < fewest:
            best, fewest = [row.copy() for row in rows], crossings
    return best


def place_nodes(
    rows: list[list[int]], above: Neighbours, below: Neighbours, room: Sequence[int]
) -> list[float]:
    """The centre of each node, which needs `room` of its row to itself."""
    centre = [0.0] * len(room)
    both = [[*up, *down] for up, down in zip(above, below, strict=True)]
    for row in rows:
        _fit(row, [0.0] * len(row), room, centre)
    # Left alone, a long story would drift sideways and waste the page.
    reach = max(sum(room[node] for node in row) for row in rows) * 0.55
    for turn in range(_ROUNDS):
        side = both if turn >= _ROUNDS - 4 else below if turn % 2 else above
        for row in reversed(rows) if turn % 2 else rows:
            wanted = [_middle(side[node], centre, centre[node]) for node in row]
            _fit(row, wanted, room, centre, reach)
    return centre


def _middle(nodes: Sequence[int], place: list[float], otherwise: float) -> float:
    # Python's `sum` of floats rounds differently from one version to the next.
    total = 0.0
    for node in nodes:
        total += place[node]
    return total / len(nodes) if nodes else otherwise


def _crossings(rows: list[list[int]], below: Neighbours, place: list[float]) -> int:
    count = 0
    for row in rows:
        ends: list[float] = []
        for node in row:
            for end in sorted(place[each] for each in below[node]):
                count += len(ends) - bisect_right(ends, end)
                insort(ends, end)
    return count


def _fit(
    row: list[int],
    wanted: list[float],
    room: Sequence[int],
    centre: list[float],
    reach: float = 1e9,
) -> None:
    """As near to `wanted` as order and room allow: nodes that would collide move as one block."""
    offsets, width = [], 0
    blocks: list[tuple[float, int]] = []
    for node, target in zip(row, wanted, strict=True):
        offsets.append(width + room[node] / 2)
        width += room[node]
        total, count = target - offsets[-1], 1
        while blocks and blocks[-1][0] * count >= total * blocks[-1][1]:
            more, others = blocks.pop()
            total, count = total + more, count + others
        blocks.append((total, count))
    shifts = (total / count for total, count in blocks for _ in range(count))
    for node, offset, shift in zip(row, offsets, shifts, strict=True):
        centre[node] = offset + max(-reach, min(shift, reach - width))
