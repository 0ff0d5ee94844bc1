"""Sorts a graph's nodes, which are 0, 1, 2 and so on, into rows that most links run down."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from math import isqrt

Onward = Sequence[Sequence[int]]


def assign_rows(onward: Onward, entries: Sequence[int]) -> list[int]:
    """Only a link that is part of a loop ever fails to point down."""
    count = len(onward)
    entered = {target for targets in onward for target in targets}
    roots = [*entries, *(node for node in range(count) if node not in entered), *range(count)]
    widest = max(8, isqrt(count) * 5 // 4)
    order = _depth_first(onward, roots)
    rows = _sink(order, onward, widest)
    # Depth first tells a story in order, but unrolls an open world into one long thread.
    if max(rows) <= 3 * isqrt(count) + 4:
        return rows
    loop, depth = _loops(onward, order), _depths(onward, roots)
    outward = [
        [each for each in targets if loop[each] != loop[node] or depth[each] > depth[node]]
        for node, targets in enumerate(onward)
    ]
    compact = _sink(sorted(order, key=lambda node: (loop[node], depth[node])), outward, widest)
    return compact if max(compact) < 0.7 * max(rows) else rows


def _depth_first(onward: Onward, roots: Iterable[int]) -> list[int]:
    """Each node comes before those that it leads to, but for the link that closes a loop."""
    seen, finished = [False] * len(onward), []
    for root in roots:
        if seen[root]:
            continue
        seen[root] = True
        path = [(root, reversed(onward[root]))]
        while path:
            target = next((each for each in path[-1][1] if not seen[each]), None)
            if target is None:
                finished.append(path.pop()[0])
            else:
                seen[target] = True
                path.append((target, reversed(onward[target])))
    return finished[::-1]


def _loops(onward: Onward, order: list[int]) -> list[int]:
    """Kosaraju's strong components, numbered so that a link never leads to a lower one."""
    back: list[list[int]] = [[] for _ in onward]
    for node, targets in enumerate(onward):
        for target in targets:
            back[target].append(node)
    loop = [-1] * len(onward)
    for number, root in enumerate(order):
        waiting = [root]
        while waiting:
            if loop[node := waiting.pop()] < 0:
                loop[node] = number
                waiting += back[node]
    return loop


def _depths(onward: Onward, roots: Iterable[int]) -> list[int]:
    depth = [-1] * len(onward)
    for root in roots:
        waiting = deque([(root, 0)])
        while waiting:
            node, steps = waiting.popleft()
            if depth[node] < 0:
                depth[node] = steps
                waiting += ((each, steps + 1) for each in onward[node])
    return depth


def _sink(order: list[int], onward: Onward, widest: int) -> list[int]:
    """Each node takes the first row with room below all the earlier ones that lead to it."""
    rows, is_placed, filled = [0] * len(order), [False] * len(order), Counter[int]()
    for node in order:
        while filled[rows[node]] >= widest:
            rows[node] += 1
        filled[rows[node]] += 1
        is_placed[node] = True
        for target in onward[node]:
            if not is_placed[target]:
                rows[target] = max(rows[target], rows[node] + 1)
    return rows
