"""The book as a graph: what cannot be reached, cannot be left, or has nowhere to return to."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from turnto.checks.finding import about, say
from turnto.checks.sections import Section
from turnto.checks.survey import Survey
from turnto.diagnostics import Finding
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import all_steps

if TYPE_CHECKING:
    from networkx import DiGraph

    Graph = DiGraph[Hashable]

Edge = tuple[Hashable, Hashable]
_MOST_NAMED = 5


class Routes:
    """The links as they were probably meant, between the keys of paragraphs."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.links: list[Edge] = []
        self.detours: list[Edge] = []
        self._entrances: list[Hashable] = []
        pages = survey.destinations.pages
        references = (each for section in survey.sections for each in section.references)
        linked = {each.target.key for each in references} if pages else set()
        meant_as_paragraphs = {
            pages[key] for key in linked - survey.book.paragraphs.keys() if key in pages
        }
        for section in survey.sections:
            paragraph = section.paragraph
            source = paragraph.name.key if paragraph else section
            if (
                paragraph is None
                and section not in survey.faulty
                and section not in meant_as_paragraphs
            ):
                continue
            if paragraph is None or paragraph.unreadable or section in survey.drafts:
                # Nobody can say what should lead here, so what it leads to is given the benefit.
                self._entrances.append(source)
            self._add_edges(source, section)

    def _add_edges(self, source: Hashable, section: Section) -> None:
        survey = self.survey
        for target, kind, _ in section.references:
            key = survey.destinations.meant(target.key) or survey.destinations.pages.get(target.key)
            if key and (kind != "printed" or section.paragraph is None):
                (self.detours if kind == "detour" else self.links).append((source, key))
        for broken in section.broken:
            for key in map(survey.book.volume_at(broken.span).key, broken.targets):
                if key in survey.book.paragraphs or survey.book.is_unwritten(key):
                    self.links.append((source, key))
                    if broken.keyword in ("detour", None):
                        self.detours.append((source, key))

    @cached_property
    def _graph(self) -> "Graph":
        return _graph_of(self.links + self.detours)

    @cached_property
    def reachable(self) -> set[Hashable] | None:
        """None where the start is in doubt."""
        if self.has_broken("start"):
            return None
        starts = []
        for volume in (each for each in self.survey.book.volumes if each.entry):
            settings = (each for file in volume.files for each in file.settings)
            named = {volume.key(each.value) for each in settings if each.name == "start"}
            if volume.start is None or len(named) > 1:
                return None
            starts.append(volume.start.name.key)
        return _reach([*starts, *self._entrances], self._graph)

    @cached_property
    def on_detour(self) -> set[Hashable]:
        targets = [target for _, target in self.detours]
        return _reach(targets, _graph_of(self.links)) if targets else set()

    def by_root(self, keys: list[str]) -> dict[str, list[str]]:
        """Those that none of the others leads to, each with those that hang on it.

        The first of a ring is its root, and a paragraph that several roots lead to hangs on one.
        """
        import networkx

        among = set(keys)
        graph = _graph_of(edge for edge in self.links + self.detours if among.issuperset(edge))
        graph.add_nodes_from(keys)
        rings = networkx.condensation(graph)
        place = {key: index for index, key in enumerate(keys)}
        hanging: dict[str, list[str]] = {}
        for key in keys:
            if key in graph and not rings.in_degree(rings.graph["mapping"][key]):
                reached = _reach([key], graph)
                graph.remove_nodes_from(reached)
                hanging[key] = sorted(map(str, reached - {key}), key=place.__getitem__)
        return hanging

    def with_way_out(self) -> set[Hashable]:
        survey = self.survey
        ends, returns = self._entrances.copy(), []
        if survey.book.is_series:
            targets = (target for _, target in self.links + self.detours)
            ends += [
                key for key in targets if isinstance(key, str) and survey.book.is_unwritten(key)
            ]
        for section, paragraph in survey.sections.paragraphs():
            if (
                ast.End in section.kinds
                or (ast.RuleCall in section.kinds and _has_ending_rule(section))
                or section in survey.faulty
                or section in survey.dead_ends
            ):
                ends.append(paragraph.name.key)
            elif ast.Return in section.kinds:
                returns.append(paragraph.name.key)
        direct = _reach(ends, self._graph, backwards=True)
        if not returns:
            return direct
        # A return walks back, through copies of the links, to each detour that can lead to it.
        # Joining every return to every such detour would take their product.
        homeward: list[Edge] = [(key, ("back", key)) for key in returns]
        homeward += [(("back", b), ("back", a)) for a, b in self.links if a in self.on_detour]
        homeward += [(("back", target), source) for source, target in self.detours]
        # The detours are left out: one that only comes back is no way out for its paragraph.
        return _reach(direct, _graph_of(self.links + homeward), backwards=True)

    def has_broken(self, keyword: str) -> bool:
        """Whether a line that could not be read was probably this declaration."""
        tops = (section for section in self.survey.sections if section.heading is None)
        return any(broken.keyword == keyword for section in tops for broken in section.broken)


def returns_without_detours(routes: Routes) -> Iterator[Finding]:
    for section, paragraph in routes.survey.sound_paragraphs():
        if ast.Return in section.kinds and paragraph.name.key not in routes.on_detour:
            stray = section.each(ast.Return)[0]
            name = paragraph.name.text
            hint = say("detour-or-jump", name=name)
            yield Finding("dead-end", stray.span, say("return-without-detour"), hint, name=name)


def unreachable_paragraphs(routes: Routes) -> Iterator[Finding]:
    if routes.reachable is None or routes.reachable.issuperset(routes.survey.book.paragraphs):
        return
    names = {each.name.key: each.name for _, each in routes.survey.sound_paragraphs()}
    lost = [key for key in names if key not in routes.reachable]
    for root, hanging in routes.by_root(lost).items():
        name = names[root]
        some = ", ".join(names[key].full for key in hanging[:_MOST_NAMED])
        yield about(
            "unreachable-paragraph",
            name,
            "unreachable-root" if hanging else "unreachable",
            say("link-to-it", name=name.full),
            count=len(hanging),
            names=some + ", …" * (len(hanging) > _MOST_NAMED),
        )
        hint = say("linked-from-unreachable", name=name.full)
        for key in hanging:
            yield replace(
                about("unreachable-paragraph", names[key], "unreachable", hint), root=name.full
            )


def paragraphs_with_no_way_out(routes: Routes) -> Iterator[Finding]:
    if routes.reachable is None or routes.survey.book.open_world or routes.has_broken("open"):
        return
    trapped = routes.reachable - routes.with_way_out()
    for _, paragraph in routes.survey.sound_paragraphs() if trapped else ():
        volume = routes.survey.book.volume_at(paragraph.span)
        if paragraph.name.key in trapped and not volume.open_world:
            yield about("no-way-out", paragraph.name, "no-way-out", say("end-or-open"))


def _has_ending_rule(section: Section) -> bool:
    rules = (each.call.routine for each in section.each(ast.RuleCall))
    return any(
        isinstance(step, tree.End) for rule in rules if rule for step in all_steps(rule.body)
    )


def _graph_of(edges: Iterable[Edge]) -> "Graph":
    import networkx  # Slow to import, and `turnto graph` does not need it.

    graph: Graph = networkx.DiGraph()
    graph.add_edges_from(edges)
    return graph


def _reach(sources: Iterable[Hashable], graph: "Graph", backwards: bool = False) -> set[Hashable]:
    """The sources, and all that the edges lead to from them."""
    import networkx

    starts = list(dict.fromkeys(sources))
    graph.add_nodes_from(starts)
    layers = networkx.bfs_layers(graph.reverse(copy=False) if backwards else graph, starts)
    return {node for layer in layers for node in layer}
