"""Walks along the links and detours of a book. They see only places, so most edits spare them."""

from collections.abc import Iterable, Mapping, Sequence

Links = list[tuple[int, ...]]
"""From each place."""
Detours = dict[int, tuple[int, ...]]


def reachable(starts: list[int], links: Links, detours: Detours) -> set[int]:
    return _reach(starts, _joined(links, detours))


def on_detour(links: Links, detours: Detours) -> set[int]:
    return _reach((each for own in detours.values() for each in own), links)


def with_way_out(ends: list[int], returns: list[int], links: Links, detours: Detours) -> set[int]:
    direct = _reach(ends, _reversed(_joined(links, detours)))
    if not returns:
        return direct
    # A return walks back, through copies of the links, to each detour that can lead to it.
    # Joining every return to every such detour would take their product.
    # The detours themselves are left out: one that only comes back is no way out.
    copy = len(links)
    backward = _reversed(links) + [[] for _ in links]
    for place in returns:
        backward[copy + place].append(place)
    for place in on_detour(links, detours):
        backward[copy + place] += (copy + each for each in links[place])
    for place, targets in detours.items():
        backward[place] += (copy + each for each in targets)
    return _reach(direct, backward)


def by_root(edges: Mapping[int, Sequence[int]]) -> dict[int, list[int]]:
    """Those that none of the others leads to, each with those that hang on it.

    The first of a ring is its root, and a paragraph that several roots lead to hangs on one.
    """
    if not any(to in edges for own in edges.values() for to in own):
        return {each: [] for each in edges}
    import networkx  # Slow to import, and most books do not need it.

    graph: networkx.DiGraph[int] = networkx.DiGraph()
    graph.add_nodes_from(edges)
    graph.add_edges_from((each, to) for each, own in edges.items() for to in own if to in edges)
    rings = networkx.condensation(graph)
    hanging: dict[int, list[int]] = {}
    for each in edges:
        if each in graph and not rings.in_degree(rings.graph["mapping"][each]):
            hanging[each] = sorted(networkx.descendants(graph, each))
            graph.remove_nodes_from([each, *hanging[each]])
    return hanging


def _joined(links: Links, detours: Detours) -> Links:
    joined = links.copy()
    for place, targets in detours.items():
        joined[place] += targets
    return joined


def _reversed(links: Links) -> list[list[int]]:
    backward: list[list[int]] = [[] for _ in links]
    for place, targets in enumerate(links):
        for target in targets:
            backward[target].append(place)
    return backward


def _reach(sources: Iterable[int], edges: Sequence[Sequence[int]]) -> set[int]:
    """The sources, and all that the edges lead to from them."""
    reached, is_left = [*sources], [False] * len(edges)
    for place in reached:
        if not is_left[place]:
            is_left[place] = True
            reached += edges[place]
    return set(reached)
