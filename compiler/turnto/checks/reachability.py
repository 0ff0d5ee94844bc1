"""Walks along the links and detours of a book. They see no trees, so most edits spare them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence

Node = Hashable
"""The key of a paragraph, or any other chunk that has links."""
Edges = dict[Node, tuple[Node, ...]]


def reachable(starts: list[Node], links: Edges, detours: Edges) -> set[Node]:
    return _reach(starts, _joined(links, detours))


def on_detour(links: Edges, detours: Edges) -> set[Node]:
    return _reach((each for own in detours.values() for each in own), links)


def with_way_out(ends: set[Node], returns: list[str], links: Edges, detours: Edges) -> set[Node]:
    direct = _reach(ends, _reversed(_joined(links, detours)))
    if not returns:
        return direct
    # A return walks back, through copies of the links, to each detour that can lead to it.
    # Joining every return to every such detour would take their product.
    # The detours themselves are left out: one that only comes back is no way out.
    backward = _reversed(links)
    for key in returns:
        backward["back", key].append(key)
    for source in on_detour(links, detours):
        backward["back", source] += (("back", each) for each in links.get(source, ()))
    for source, targets in detours.items():
        backward[source] += (("back", each) for each in targets)
    return _reach(direct, backward)


def by_root(keys: list[str], edges: Mapping[str, Sequence[Node]]) -> dict[str, list[str]]:
    """Those that none of the others leads to, each with those that hang on it.

    The first of a ring is its root, and a paragraph that several roots lead to hangs on one.
    """
    if not keys:
        return {}
    import networkx  # Slow to import, and a finished book does not need it.

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(keys)
    graph.add_edges_from((key, to) for key in keys for to in map(str, edges[key]) if to in edges)
    rings = networkx.condensation(graph)
    place = {key: index for index, key in enumerate(keys)}
    hanging: dict[str, list[str]] = {}
    for key in keys:
        if key in graph and not rings.in_degree(rings.graph["mapping"][key]):
            hanging[key] = sorted(networkx.descendants(graph, key), key=place.__getitem__)
            graph.remove_nodes_from([key, *hanging[key]])
    return hanging


def _joined(links: Edges, detours: Edges) -> Edges:
    return links | {source: links[source] + own for source, own in detours.items()}


def _reversed(edges: Edges) -> defaultdict[Node, list[Node]]:
    backward = defaultdict(list)
    for source, targets in edges.items():
        for target in targets:
            backward[target].append(source)
    return backward


def _reach(sources: Iterable[Node], edges: Mapping[Node, Sequence[Node]]) -> set[Node]:
    """The sources, and all that the edges lead to from them."""
    reached = set(sources)
    waiting = [*reached]
    for source in waiting:
        for target in edges.get(source, ()):
            if target not in reached:
                reached.add(target)
                waiting.append(target)
    return reached
