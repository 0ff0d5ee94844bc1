"""The numbers that no shuffle may change: frozen and named numbers, secrets and the start."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from turnto.cache import Cache
from turnto.diagnostics import Finding, Span
from turnto.limits import LARGEST_PARAGRAPH_NUMBER
from turnto.messages import Message
from turnto.model.book import Book
from turnto.names import fold, is_number, paragraph_key
from turnto.syntax import ast

Group = dict[str, int]
"""Paragraphs that relative secrets tie together, each with its distance from one of them."""
_Place = Span | str
"""A key stands for that paragraph's heading."""


@dataclass
class Pins:
    fixed: dict[str, int]
    floating: list[Group]
    """Groups that the shuffle may put anywhere, but only whole."""
    holders: dict[str, dict[int, str]]
    """For the folded folder of each book, the key that has each fixed number."""
    findings: list[Finding]


class _Demands(NamedTuple):
    """All that pins depend on. It has no headings, so most edits leave it the same."""

    places: dict[str, int]
    spellings: list[str]
    stubs: dict[str, str]
    """As each place in a planned book is spelt without its folder."""
    folders: list[str]
    frozen: dict[str, int]
    secrets: dict[str, Sequence[ast.Secret]]
    offsets: dict[str, int]
    starts: list[str]
    names_pin: bool


def find_pins(book: Book, cache: Cache | None = None) -> Pins:
    """Each demand is taken in source order; one that cannot hold is reported and left out."""
    index = book.index
    secretive = (each for each in index.holding(ast.Secret) if each.paragraph)
    demands = _Demands(
        index.places,
        index.spellings,
        {key: each.name.text for key, each in book.stubs.items()},
        [volume.folder for volume in book.volumes],
        {key: number for volume in book.volumes for key, number in volume.frozen.items()},
        {
            each.key: each.each(ast.Secret)
            for each in secretive
            if each.key and book.paragraph(each.key) is each.heading
        },
        {key: each.number for key, each in book.offsets.items()},
        [volume.start.name.key for volume in book.volumes if volume.start],
        book.names_pin,
    )
    solver = (cache or Cache()).last(_Solver, demands)
    findings = []
    for place, message, hint in solver.clashes:
        span = (
            (book.paragraph(place) or book.stubs[place]).name.span
            if isinstance(place, str)
            else place
        )
        findings.append(Finding("number-clash", span, message, hint, name=str(hint.values["name"])))
    return Pins(solver.fixed, solver.floating, solver.by_folder, findings)


class _Cluster:
    """A group that has no number yet, with what makes adding to it quick."""

    def __init__(self, key: str) -> None:
        self.group: Group = {key: 0}
        self.offsets = {0}
        self.lowest = self.highest = 0


class _Solver:
    def __init__(self, demands: _Demands) -> None:
        self.fixed: dict[str, int] = {}
        self.clashes: list[tuple[_Place, Message, Message]] = []
        self.clusters: dict[str, _Cluster] = {}
        self.ties: dict[str, Span] = {}
        self.frozen: set[str] = set()
        self._names = {key: demands.spellings[place] for key, place in demands.places.items()}
        self._names |= demands.stubs
        self._folders = {fold(each): each for each in demands.folders}
        self.by_folder: dict[str, dict[int, str]] = {}
        self._source = ""
        """The key of the paragraph whose demand is being met."""
        self._solve(demands)
        clusters = dict.fromkeys(self.clusters.values())
        self.floating = [each.group for each in clusters if len(each.group) > 1]

    def _solve(self, demands: _Demands) -> None:
        names, secrets = self._names, demands.secrets
        for self._source, number in demands.frozen.items():
            if self._source in names:
                self.pin(self._source, number, self._source)
        self.frozen = set(self.fixed)
        unnumbered = [
            (key, each)
            for key, own in secrets.items()
            for each in own
            if each.number is None and not each.names and each.target.key in names
        ]
        # The reader works out the number that each of these is called.
        always_pinned = {*demands.stubs, *(each.target.key for _, each in unnumbered)}
        for key, name in names.items():
            self._source = key
            if is_number(name) and (demands.names_pin or key in always_pinned):
                # Python refuses to convert a very long string of digits.
                self.pin(key, int(paragraph_key(name)[:20]), key)
            for secret in secrets.get(key, ()):
                self._add_secret(secret, demands.offsets)
        for key in demands.starts:
            if key not in self.fixed and 1 not in self.holders(key):
                self._source = key
                self.pin(key, 1, self.ties.get(key, key), start=True)
        for self._source, secret in unnumbered:
            if secret.target.key not in self.fixed and not is_number(secret.target.local):
                self.clash(secret.span, "no-number", secret.target.key, hint="give-number")

    def _add_secret(self, secret: ast.Secret, offsets: dict[str, int]) -> None:
        target, number = secret.target, secret.number
        if secret.names and all(each.key in offsets for each in secret.names):
            number = sum(offsets[each.key] for each in secret.names)
        if number is None or target.key not in self._names:
            return
        if secret.relative and target.is_external:
            self.clash(secret.span, "relative-abroad", target.key, "give-number")
        elif secret.relative:
            self.tie(self._source, target.key, number, secret.span)
        else:
            self.pin(target.key, number, secret.span)

    def holders(self, key: str) -> dict[int, str]:
        """Who has each number in this paragraph's volume."""
        return self.by_folder.setdefault(key.rpartition("/")[0], {})

    def pin(self, key: str, number: int, at: _Place, start: bool = False) -> None:
        """Fix a paragraph's number, and with it those of its group."""
        group = self.clusters[key].group if key in self.clusters else {key: 0}
        wanted = {member: number + offset - group[key] for member, offset in group.items()}
        holders = self.holders(key)
        hint = "start-is-one" if start else "change-one"
        for member, place in sorted(wanted.items(), key=lambda pair: pair[0] != key):
            held, holder = self.fixed.get(member, place), holders.get(place, member)
            hint = "thaw" if not self.frozen.isdisjoint((member, holder)) else hint
            if held != place:
                return self.clash(at, "two-numbers", member, hint, number=place, other=held)
            if not 1 <= place <= LARGEST_PARAGRAPH_NUMBER:
                return self.clash(at, "out-of-range", member, hint, number=place)
            if holder != member:
                other = self._names[holder]
                return self.clash(at, "number-taken", member, hint, number=place, other=other)
        self.fixed.update(wanted)
        holders.update({place: member for member, place in wanted.items()})
        for member in wanted:
            self.clusters.pop(member, None)
        return None

    def tie(self, source: str, target: str, distance: int, span: Span) -> None:
        fixed = self.fixed
        if source in fixed:
            self.pin(target, fixed[source] + distance, span)
            return
        if target in fixed:
            self.pin(source, fixed[target] - distance, span)
            return
        large = self.clusters.setdefault(source, _Cluster(source))
        small = self.clusters.setdefault(target, _Cluster(target))
        shift = large.group[source] + distance - small.group[target]
        if large is small:
            if shift:
                self.clash(span, "distances-disagree", target)
            return
        if len(small.group) > len(large.group):
            large, small, shift = small, large, -shift
        moved = {member: offset + shift for member, offset in small.group.items()}
        lowest = min(large.lowest, small.lowest + shift)
        highest = max(large.highest, small.highest + shift)
        if not large.offsets.isdisjoint(moved.values()):
            self.clash(span, "distances-disagree", target)
        elif highest - lowest >= LARGEST_PARAGRAPH_NUMBER:
            self.clash(span, "out-of-range", target, number=highest - lowest + 1)
        else:
            large.group.update(moved)
            large.offsets.update(moved.values())
            large.lowest, large.highest = lowest, highest
            self.clusters.update(dict.fromkeys(moved, large))
            self.ties.update({source: span, target: span})

    def clash(
        self, at: _Place, phrase: str, key: str, hint: str = "change-one", **values: object
    ) -> None:
        folder, name = key.rpartition("/")[0], self._names[key]
        if folder != self._source.rpartition("/")[0]:
            name = f"{self._folders[folder]}/{name}"
        message = Message(f"gathering.{phrase}", name=name, **values)
        self.clashes.append((at, message, Message(f"gathering.{hint}", name=name)))
