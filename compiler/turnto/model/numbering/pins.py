"""The numbers that no shuffle may change: frozen and named numbers, secrets and the start."""

from dataclasses import dataclass, field

from turnto.diagnostics import Finding, Span
from turnto.limits import LARGEST_PARAGRAPH_NUMBER
from turnto.messages import Message
from turnto.model.book import Book
from turnto.names import is_number, paragraph_key
from turnto.syntax import ast
from turnto.syntax.traversal import statements

Group = dict[str, int]
"""Paragraphs that relative secrets tie together, each with its distance from one of them."""


@dataclass
class Pins:
    fixed: dict[str, int] = field(default_factory=dict)
    floating: list[Group] = field(default_factory=list)
    """Groups that the shuffle may put anywhere, but only whole."""
    findings: list[Finding] = field(default_factory=list)


def find_pins(book: Book) -> Pins:
    """Each demand is taken in source order; one that cannot hold is reported and left out."""
    solver = _Solver(book)
    frozen = {key: number for volume in book.volumes for key, number in volume.frozen.items()}
    for key in (key for key in frozen if key in solver.paragraphs):
        solver.pin(key, frozen[key], solver.paragraphs[key].name.span)
    solver.frozen = set(solver.pins.fixed)
    unnumbered = []
    named_by_secrets = set() if book.names_pin else _named_by_secrets(book)
    for key, paragraph in solver.paragraphs.items():
        if not paragraph.has_secrets and not paragraph.name.text.isdigit():
            continue
        solver.paragraph = paragraph
        is_pinning = book.names_pin or key in named_by_secrets or key in book.stubs
        if is_pinning and is_number(paragraph.name.text):
            # Python refuses to convert a very long string of digits.
            solver.pin(key, int(paragraph_key(paragraph.name.text)[:20]), paragraph.name.span)
        for secret in statements(paragraph.body) if paragraph.has_secrets else ():
            if not isinstance(secret, ast.Secret) or secret.target.key not in solver.paragraphs:
                continue
            if secret.number is None:
                unnumbered.append((paragraph, secret))
            elif secret.relative and secret.target.is_external:
                solver.clash(secret.span, "relative-abroad", secret.target.key, "give-number")
            elif secret.relative:
                solver.tie(key, secret.target.key, secret.number, secret.span)
            else:
                solver.pin(secret.target.key, secret.number, secret.span)
    for start in filter(None, (volume.start for volume in book.volumes)):
        key = start.name.key
        if key not in solver.pins.fixed and 1 not in solver.holders(key):
            solver.paragraph = start
            solver.pin(key, 1, solver.ties.get(key, start.name.span), start=True)
    for solver.paragraph, secret in unnumbered:
        if secret.target.key not in solver.pins.fixed and not is_number(secret.target.local):
            solver.clash(secret.span, "no-number", secret.target.key, hint="give-number")
    clusters = dict.fromkeys(solver.clusters.values())
    solver.pins.floating = [each.group for each in clusters if len(each.group) > 1]
    return solver.pins


def _named_by_secrets(book: Book) -> set[str]:
    """The reader works out the number that each of these is called."""
    return {
        each.target.key
        for paragraph in book.paragraphs.values()
        if paragraph.has_secrets
        for each in statements(paragraph.body)
        if isinstance(each, ast.Secret) and each.number is None
    }


class _Cluster:
    """A group that has no number yet, with what makes adding to it quick."""

    def __init__(self, key: str) -> None:
        self.group: Group = {key: 0}
        self.offsets = {0}
        self.lowest = self.highest = 0


class _Solver:
    def __init__(self, book: Book) -> None:
        self.paragraphs = book.paragraphs | book.stubs
        self.pins = Pins()
        self._holders: dict[str, dict[int, str]] = {}
        self.clusters: dict[str, _Cluster] = {}
        self.ties: dict[str, Span] = {}
        self.paragraph: ast.Paragraph | None = None
        self.frozen: set[str] = set()

    def holders(self, key: str) -> dict[int, str]:
        """Who has each number in this paragraph's volume."""
        return self._holders.setdefault(self.paragraphs[key].name.home, {})

    def pin(self, key: str, number: int, span: Span, start: bool = False) -> bool:
        """Fix a paragraph's number, and with it those of its group."""
        group = self.clusters[key].group if key in self.clusters else {key: 0}
        wanted = {member: number + offset - group[key] for member, offset in group.items()}
        holders = self.holders(key)
        hint = "start-is-one" if start else "change-one"
        for member, place in sorted(wanted.items(), key=lambda pair: pair[0] != key):
            held, holder = self.pins.fixed.get(member, place), holders.get(place, member)
            hint = "thaw" if not self.frozen.isdisjoint((member, holder)) else hint
            if held != place:
                return self.clash(span, "two-numbers", member, hint, number=place, other=held)
            if not 1 <= place <= LARGEST_PARAGRAPH_NUMBER:
                return self.clash(span, "out-of-range", member, hint, number=place)
            if holder != member:
                other = self.paragraphs[holder].name.text
                return self.clash(span, "number-taken", member, hint, number=place, other=other)
        self.pins.fixed.update(wanted)
        holders.update({place: member for member, place in wanted.items()})
        for member in wanted:
            self.clusters.pop(member, None)
        return True

    def tie(self, source: str, target: str, distance: int, span: Span) -> None:
        fixed = self.pins.fixed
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
        self, span: Span, phrase: str, key: str, hint: str = "change-one", **values: object
    ) -> bool:
        target = self.paragraphs[key].name
        is_external = self.paragraph is not None and self.paragraph.name.home != target.home
        name = target.full if is_external else target.text
        message = Message(f"gathering.{phrase}", name=name, **values)
        advice = Message(f"gathering.{hint}", name=name)
        paragraph = self.paragraph.name.full if self.paragraph else None
        self.pins.findings.append(Finding("number-clash", span, message, advice, paragraph, name))
        return False
