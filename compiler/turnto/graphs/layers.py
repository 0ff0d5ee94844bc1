"""Sorts a graph's nodes, which are 0, 1, 2 and so on, into rows that most links run down.

It then places them along their rows, so that links between neighbouring rows are short and clear.
"""

from bisect import bisect_right, insort
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from math import isqrt

Neighbours = Sequence[Sequence[int]]

_SWEEPS = 10
_ROUNDS = 12


def assign_rows(successors: Neighbours, entries: Sequence[int]) -> list[int]:
    """Only a link that is part of a loop ever fails to point down."""
    count = len(successors)
    entered = {target for targets in successors for target in targets}
    roots = [*entries, *(node for node in range(count) if node not in entered), *range(count)]
    widest = max(8, isqrt(count) * 5 // 4)
    order = _depth_first(successors, roots)
    rows = _rows_in_order(order, successors, widest)
    # Depth first tells a story in order, but unrolls an open world into one long thread.
    if max(rows) <= 3 * isqrt(count) + 4:
        return rows
    part, depth = _components(successors, order), _depths(successors, roots)
    outward = [
        [each for each in targets if part[each] != part[node] or depth[each] > depth[node]]
        for node, targets in enumerate(successors)
    ]
    by_depth = sorted(order, key=lambda node: (part[node], depth[node]))
    compact = _rows_in_order(by_depth, outward, widest)
    return compact if max(compact) < 0.7 * max(rows) else rows


def _depth_first(successors: Neighbours, roots: Iterable[int]) -> list[int]:
    """Each node comes before those that it leads to, but for the link that closes a loop."""
    seen, finished = [False] * len(successors), []
    for root in roots:
        if seen[root]:
            continue
        seen[root] = True
        path = [(root, reversed(successors[root]))]
        while path:
            target = next((each for each in path[-1][1] if not seen[each]), None)
            if target is None:
                finished.append(path.pop()[0])
            else:
                seen[target] = True
                path.append((target, reversed(successors[target])))
    return finished[::-1]


def _components(successors: Neighbours, order: list[int]) -> list[int]:
    """Kosaraju's strong components, numbered so that a link never leads to a lower one."""
    back: list[list[int]] = [[] for _ in successors]
    for node, targets in enumerate(successors):
        for target in targets:
            back[target].append(node)
    component = [-1] * len(successors)
    for number, root in enumerate(order):
        waiting = [root]
        while waiting:
            if component[node := waiting.pop()] < 0:
                component[node] = number
                waiting += back[node]
    return component


def _depths(successors: Neighbours, roots: Iterable[int]) -> list[int]:
    depth = [-1] * len(successors)
    for root in roots:
        waiting = deque([(root, 0)])
        while waiting:
            node, steps = waiting.popleft()
            if depth[node] < 0:
                depth[node] = steps
                waiting += ((each, steps + 1) for each in successors[node])
    return depth


def _rows_in_order(order: list[int], successors: Neighbours, widest: int) -> list[int]:
    """Each node takes the first row with room below all the earlier ones that lead to it."""
    rows, is_placed, filled = [0] * len(order), [False] * len(order), Counter[int]()
    for node in order:
        while filled[rows[node]] >= widest:
            rows[node] += 1
        filled[rows[node]] += 1
        is_placed[node] = True
        for target in successors[node]:
            if not is_placed[target]:
                rows[target] = max(rows[target], rows[node] + 1)
    return rows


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
