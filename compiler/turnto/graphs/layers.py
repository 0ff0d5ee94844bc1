"""Sorts a graph's nodes, which are 0, 1, 2 and so on, into rows that most links run down."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from math import isqrt

Successors = Sequence[Sequence[int]]


def assign_rows(successors: Successors, entries: Sequence[int]) -> list[int]:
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


def _depth_first(successors: Successors, roots: Iterable[int]) -> list[int]:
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


def _components(successors: Successors, order: list[int]) -> list[int]:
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


def _depths(successors: Successors, roots: Iterable[int]) -> list[int]:
    depth = [-1] * len(successors)
    for root in roots:
        waiting = deque([(root, 0)])
        while waiting:
            node, steps = waiting.popleft()
            if depth[node] < 0:
                depth[node] = steps
                waiting += ((each, steps + 1) for each in successors[node])
    return depth


def _rows_in_order(order: list[int], successors: Successors, widest: int) -> list[int]:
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
