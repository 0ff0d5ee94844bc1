"""The book as a graph: what cannot be reached, cannot be left, or has nowhere to return to."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress, count, filterfalse

from turnto.cache import Cache
from turnto.checks import reachability
from turnto.checks.destinations import Destinations
from turnto.checks.finding import about, say
from turnto.diagnostics import Chunk, Finding
from turnto.model.book import Book
from turnto.model.rules.system import RuleSystem
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import all_steps

_MOST_NAMED = 5


class Routes:
    """The links as they were probably meant, between the places of the book's index.

    One more place stands for all the planned books. `faulty` are the chunks with errors.
    """

    def __init__(
        self, book: Book, destinations: Destinations, faulty: set[Chunk], cache: Cache
    ) -> None:
        self._book, self._destinations, self._cache = book, destinations, cache
        self._index = index = book.index
        self._planned = len(index.summaries)
        self._links = [*cache.column(_plain_links, index.summaries, index.places), ()]
        self._detours: reachability.Detours = {}
        drafts = (each for volume in book.volumes if volume.unwritten for each in volume.places)
        self._entrances = [each for each in drafts if index.keys[each]]
        """Nobody can say what should lead to these, so what they lead to is given the benefit."""
        meant_pages = {destinations.pages.get(each.key) for each in destinations.missing}
        with_data = (index.places[each.name.key] for each in book.data_links)
        for place in {*index.unusual, *destinations.astray, *with_data}:
            section = index.summaries[place]
            is_page = isinstance(section.heading, ast.Page)
            if is_page and section.chunk not in faulty and place not in meant_pages:
                continue
            if section.paragraph is None or section.paragraph.unreadable:
                self._entrances.append(place)
            self._add_edges(place, section)
        for place in index.repeats:
            self._links[index.places[index.keys[place] or ""]] += (place,)
        starts = self._starts()
        self._reachable = cache.last(reachability.reachable, starts, self._links, self._detours)
        """Nothing where the start is in doubt."""

    def _place_of(self, key: str | None) -> int | None:
        if key and self._book.is_unwritten(key):
            return self._planned
        return self._index.places.get(key or "")

    def _add_edges(self, source: int, section: Summary) -> None:
        destinations, paragraph = self._destinations, section.paragraph
        links, detours = list[int](), list[int]()
        targets = [(target, kind) for target, kind, _ in section.references]
        if paragraph:
            targets += ((each, "link") for each in self._book.data_links.get(paragraph, ()))
        for target, kind in targets:
            place = self._place_of(destinations.meant(target.key))
            place = destinations.pages.get(target.key) if place is None else place
            if place is not None and (kind != "printed" or paragraph is None):
                (detours if kind == "detour" else links).append(place)
        for broken in section.broken:
            keys = (ast.target_key(each, section.chunk.home) for each in broken.targets)
            places = [each for each in map(self._place_of, keys) if each is not None]
            links += places
            detours += places if broken.keyword in ("detour", None) else []
        self._links[source] = tuple(links)
        if detours:
            self._detours[source] = tuple(detours)

    def _starts(self) -> list[int]:
        starts = []
        for volume in (each for each in self._book.volumes if each.entry):
            named = {each.key for each in self._destinations.starts if each.home == volume.folder}
            if volume.start is None or len(named) > 1:
                return []
            starts.append(self._index.places[volume.start.name.key])
        return [] if self._has_broken("start") else starts + self._entrances

    def _has_broken(self, keyword: str) -> bool:
        """Whether a line that could not be read was probably this declaration."""
        tops = (each for each in self._index.holding(ast.Broken) if each.heading is None)
        return any(broken.keyword == keyword for each in tops for broken in each.broken)

    def _sound(self, places: Iterable[int], faulty: set[Chunk]) -> dict[int, ast.Target]:
        """The names of the paragraphs among them that have no error and are no drafts."""
        found = ((place, self._index.paragraphs[place]) for place in places)
        return {
            place: each.name
            for place, each in found
            if each and each.span.chunk not in faulty and each.name.key in self._index.places
        }

    def _outside(self, places: set[int]) -> Iterator[int]:
        return filterfalse(places.__contains__, self._index.places.values())

    def _returns(self) -> list[int]:
        return [place for place, each in self._index.unusual.items() if ast.Return in each.kinds]

    def returns_without_detours(self, faulty: set[Chunk]) -> Iterator[Finding]:
        on_detour = self._cache.last(reachability.on_detour, self._links, self._detours)
        strays = filterfalse(on_detour.__contains__, self._returns())
        for place, name in self._sound(strays, faulty).items():
            span = self._index.summaries[place].each(ast.Return)[0].span
            hint = say("detour-or-jump", name=name.text)
            yield Finding("dead-end", span, say("return-without-detour"), hint, name=name.text)

    def unreachable_paragraphs(self, faulty: set[Chunk]) -> Iterator[Finding]:
        names = self._sound(self._outside(self._reachable) if self._reachable else (), faulty)
        edges = {each: self._links[each] + self._detours.get(each, ()) for each in names}
        for root, hanging in self._cache.last(reachability.by_root, edges).items():
            name = names[root]
            some = ", ".join(names[each].full for each in hanging[:_MOST_NAMED])
            yield about(
                "unreachable-paragraph",
                name,
                "unreachable-root" if hanging else "unreachable",
                say("link-to-it", name=name.full),
                count=len(hanging),
                names=some + ", …" * (len(hanging) > _MOST_NAMED),
            )
            hint = say("linked-from-unreachable", name=name.full)
            for each in hanging:
                finding = about("unreachable-paragraph", names[each], "unreachable", hint)
                yield replace(finding, root=name.full)

    def paragraphs_with_no_way_out(
        self, faulty: set[Chunk], dead_ends: set[Chunk]
    ) -> Iterator[Finding]:
        """A dead end counts as a way out even if it is silenced, or it would be told twice."""
        book, cache = self._book, self._cache
        if not self._reachable or book.open_world or self._has_broken("open"):
            return
        can_end = cache.column(_can_end, book.summaries, cache.last(_ending_rules, book.rules))
        excused = sorted(
            each for each in map(book.place_of, faulty | dead_ends) if each is not None
        )
        ends = [*compress(count(), can_end), *excused, *self._entrances, self._planned]
        leaving = cache.last(
            reachability.with_way_out, ends, self._returns(), self._links, self._detours
        )
        trapped = filter(self._reachable.__contains__, self._outside(leaving))
        for name in self._sound(trapped, faulty).values():
            if not book.volume_at(name.span).open_world:
                yield about("no-way-out", name, "no-way-out", say("end-or-open"))


def _plain_links(section: Summary, places: dict[str, int]) -> tuple[int, ...]:
    """Of a paragraph that is like most. Any other has its links worked out anew."""
    return tuple(
        [
            places[to.key]
            for to, kind, _ in section.references
            if kind == "link" and to.key in places
        ]
    )


def _can_end(section: Summary, ending_rules: set[tree.Routine]) -> bool:
    return ast.End in section.kinds or not ending_rules.isdisjoint(section.bindings.called)


def _ending_rules(rules: RuleSystem) -> set[tree.Routine]:
    called = rules.rules.values()
    return {
        rule for rule in called if any(isinstance(each, tree.End) for each in all_steps(rule.body))
    }
