"""The book as a graph: what cannot be reached, cannot be left, or has nowhere to return to."""

from collections.abc import Iterator
from dataclasses import replace

from turnto.cache import Cache
from turnto.checks import reachability
from turnto.checks.destinations import Destinations
from turnto.checks.finding import about, say
from turnto.checks.reachability import Edges, Node
from turnto.diagnostics import Chunk, Finding
from turnto.model.book import Book
from turnto.model.rules.system import RuleSystem
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import all_steps

_MOST_NAMED = 5


class Routes:
    """The links as they were probably meant. A method's `faulty` are the chunks with errors."""

    def __init__(
        self, book: Book, destinations: Destinations, faulty: set[Chunk], cache: Cache
    ) -> None:
        self._book, self._destinations, self._cache = book, destinations, cache
        self._drafts = {each.folder for each in book.volumes if each.unwritten}
        self._links: Edges = {}
        self._detours: Edges = {}
        self._entrances: list[Node] = []
        """Nobody can say what should lead to these, so what they lead to is given the benefit."""
        astray, links = set(destinations.astray), self._links
        meant_pages = {destinations.pages.get(each.key) for each in destinations.missing}
        for each in book.summaries:
            paragraph, source = each.paragraph, each.key or each.chunk
            if not paragraph and not (each.references or each.broken):
                continue
            if not paragraph and each.heading and not (each.chunk in faulty or each in meant_pages):
                continue
            if not paragraph or paragraph.unreadable or each.chunk.home in self._drafts:
                self._entrances.append(source)
            if not paragraph or each.broken or each.detours or each in astray or book.data_links:
                self._add_edges(source, each)
            else:
                links[source] = links.get(source, ()) + each.links
        self._reachable = cache.last(reachability.reachable, self._starts(), links, self._detours)
        """Nothing where the start is in doubt."""

    def _add_edges(self, source: Node, section: Summary) -> None:
        book, destinations, paragraph = self._book, self._destinations, section.paragraph
        links, detours = list[Node](), list[Node]()
        targets = [(target, kind) for target, kind, _ in section.references]
        if paragraph:
            targets += ((each, "link") for each in book.data_links.get(paragraph, ()))
        for target, kind in targets:
            found: Node | None = destinations.meant(target.key)
            if found is None and target.key in destinations.pages:
                found = destinations.pages[target.key].chunk
            if found and (kind != "printed" or paragraph is None):
                (detours if kind == "detour" else links).append(found)
        for broken in section.broken:
            for key in (ast.target_key(each, section.chunk.home) for each in broken.targets):
                if key in book.paragraphs or book.is_unwritten(key):
                    links.append(key)
                    detours += [key] if broken.keyword in ("detour", None) else []
        self._links[source] = (*self._links.get(source, ()), *links)
        if detours:
            self._detours[source] = (*self._detours.get(source, ()), *detours)

    def _starts(self) -> list[Node]:
        starts: list[Node] = []
        for volume in (each for each in self._book.volumes if each.entry):
            named = {each.key for each in self._destinations.starts if each.home == volume.folder}
            if volume.start is None or len(named) > 1:
                return []
            starts.append(volume.start.name.key)
        return [] if self._has_broken("start") else starts + self._entrances

    def _has_broken(self, keyword: str) -> bool:
        """Whether a line that could not be read was probably this declaration."""
        tops = [each for each in self._book.summaries if each.broken and each.heading is None]
        return any(broken.keyword == keyword for each in tops for broken in each.broken)

    def _is_sound(self, node: ast.Node, faulty: set[Chunk]) -> bool:
        return node.span.chunk not in faulty and node.span.chunk.home not in self._drafts

    def _sound_among(self, keys: set[Node], faulty: set[Chunk]) -> dict[str, ast.Target]:
        paragraphs = self._book.paragraphs.items() if keys else ()
        return {
            key: each.name
            for key, each in paragraphs
            if key in keys and self._is_sound(each, faulty)
        }

    def returns_without_detours(self, faulty: set[Chunk]) -> Iterator[Finding]:
        returning = [each for each in self._book.summaries if ast.Return in each.kinds]
        on_detour = self._cache.last(reachability.on_detour, self._links, self._detours)
        for section in (each for each in returning if each.key not in on_detour):
            if section.paragraph and self._is_sound(section.paragraph, faulty):
                stray, name = section.each(ast.Return)[0], section.paragraph.name.text
                hint = say("detour-or-jump", name=name)
                yield Finding("dead-end", stray.span, say("return-without-detour"), hint, name=name)

    def unreachable_paragraphs(self, faulty: set[Chunk]) -> Iterator[Finding]:
        lost = set[Node](self._book.paragraphs) - self._reachable if self._reachable else set()
        names = self._sound_among(lost, faulty)
        edges = {key: self._links[key] + self._detours.get(key, ()) for key in names}
        for root, hanging in self._cache.last(reachability.by_root, [*names], edges).items():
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
                finding = about("unreachable-paragraph", names[key], "unreachable", hint)
                yield replace(finding, root=name.full)

    def paragraphs_with_no_way_out(
        self, faulty: set[Chunk], dead_ends: set[Chunk]
    ) -> Iterator[Finding]:
        """A dead end counts as a way out even if it is silenced, or it would be told twice."""
        book, excused = self._book, faulty | dead_ends
        if not self._reachable or book.open_world or self._has_broken("open"):
            return
        ends = set(self._entrances)
        meant = (self._destinations.meant(each.key) for each in self._destinations.missing)
        ends.update(key for key in meant if key and book.is_unwritten(key))
        rules = self._cache.last(_ending_rules, book.rules)
        returns = []
        for each in book.summaries:
            if (
                ast.End in each.kinds
                or each.chunk in excused
                or (rules and rules & each.bindings.called)
            ):
                ends.add(each.key or each.chunk)
            elif ast.Return in each.kinds and each.key:
                returns.append(each.key)
        leaving = self._cache.last(
            reachability.with_way_out, ends, returns, self._links, self._detours
        )
        for name in self._sound_among(self._reachable - leaving, faulty).values():
            if not book.volume_at(name.span).open_world:
                yield about("no-way-out", name, "no-way-out", say("end-or-open"))


def _ending_rules(rules: RuleSystem) -> set[tree.Routine]:
    called = rules.rules.values()
    return {
        rule for rule in called if any(isinstance(each, tree.End) for each in all_steps(rule.body))
    }
