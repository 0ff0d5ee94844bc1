"""What ties passages to each other apart from links: includes, visits and the way back."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import replace

from turnto.importing.twine import nodes
from turnto.importing.twine.code import HERE, VISITS
from turnto.importing.twine.nodes import BACK, Node, walk
from turnto.importing.twine.terms import FALSE, Term, equals, name, number

CAME_FROM = "<"
"""Before a passage's name, it names the note of which passage led there."""
_DEEPEST = 20
_GROWTH, _ALLOWANCE = 20, 50_000
"""Passages that include each other twice over would otherwise double the book at each step."""
_MOST_WAYS_BACK = 12

Bodies = dict[str, list[Node]]


def rebuilt(body: list[Node], change: Callable[[Node], list[Node]]) -> list[Node]:
    """A copy, with each node changed after those within it."""
    return [new for node in body for new in change(_within(node, lambda b: rebuilt(b, change)))]


def _within(node: Node, change: Callable[[list[Node]], list[Node]]) -> Node:
    if isinstance(node, nodes.If):
        return nodes.If(node.spot, [replace(b, body=change(b.body)) for b in node.branches])
    if isinstance(node, nodes.Pick):
        return replace(node, options=[change(each) for each in node.options])
    if isinstance(node, nodes.Link | nodes.Kept) and node.body:
        return replace(node, body=change(node.body))
    return node


class Includer:
    def __init__(self, bodies: Bodies) -> None:
        self._bodies = bodies
        self._sizes = {key: sum(1 for _ in walk(body)) for key, body in bodies.items()}
        self._allowance = _ALLOWANCE + _GROWTH * sum(self._sizes.values())
        self._depths = {key: _depth(body) for key, body in bodies.items()}
        self.included: set[str] = set()

    def expanded(self, body: list[Node], above: tuple[str, ...], depth: int = 0) -> list[Node]:
        result: list[Node] = []
        for node in body:
            if not isinstance(node, nodes.Include):
                result.append(_within(node, lambda each: self.expanded(each, above, depth + 1)))
            elif self._fits(node.name, above, depth):
                self._allowance -= self._sizes[node.name] + 1
                self.included.add(node.name)
                inner = self.expanded(self._bodies[node.name], (*above, node.name), depth)
                result += nodes.silenced(inner) if node.is_silent else inner
            else:
                result.append(nodes.Kept(node.spot, node.source))
        return result

    def _fits(self, key: str, above: tuple[str, ...], depth: int) -> bool:
        if key not in self._bodies or key in above or self._allowance <= 0:
            return False
        return depth + len(above) + self._depths[key] <= _DEEPEST


def _depth(body: list[Node]) -> int:
    inner = [0]
    for node in body:
        if isinstance(node, nodes.If):
            inner += [1 + _depth(each.body) for each in node.branches]
        elif isinstance(node, nodes.Link | nodes.Kept):
            inner.append(1 + _depth(node.body))
    return max(inner)


def targets(body: list[Node]) -> Iterator[str]:
    for node in walk(body):
        if isinstance(node, nodes.Link | nodes.Goto) and node.target is not None:
            yield node.target


def terms_read(body: list[Node]) -> Iterator[Term]:
    for node in walk(body):
        if isinstance(node, nodes.Set | nodes.Show | nodes.Let):
            yield node.value
        elif isinstance(node, nodes.Branch) and node.test:
            yield node.test


def placed(body: list[Node], key: str, known: Container[str]) -> list[Node]:
    """With what it asks about visits settled for the passage that shows it."""

    def passage(written: str) -> str:
        return key if written == HERE else written if written in known else written.strip()

    def settled(term: Term) -> Term:
        if term.kind == "here":
            return number(int(passage(term.text) == key))
        if term.kind == "name" and term.text.startswith(VISITS):
            return name(VISITS + passage(term.text.removeprefix(VISITS)))
        return replace(term, parts=tuple(map(settled, term.parts))) if term.parts else term

    def change(node: Node) -> list[Node]:
        if isinstance(node, nodes.Set | nodes.Show):
            return [replace(node, value=settled(node.value))]
        if isinstance(node, nodes.If):
            branches = [replace(b, test=b.test and settled(b.test)) for b in node.branches]
            return [nodes.If(node.spot, branches)]
        return [node]

    return rebuilt(body, change)


def forget_temporaries(bodies: Bodies) -> None:
    """`_name` lasts for one passage, so it is cleared wherever it may be read before it is set."""
    given = {
        node.name
        for body in bodies.values()
        for node in walk(body)
        if isinstance(node, nodes.Set) and node.name.startswith("_")
    }
    for body in bodies.values() if given else ():
        unset, stale = set(given), set[str]()
        for node in body:
            stale |= unset & {each for term in terms_read([node]) for each in term.names}
            unset -= {node.name} if isinstance(node, nodes.Set) else set()
        body[:0] = [nodes.Set(body[0].spot, each, each, FALSE) for each in sorted(stale)]


def count_visits(bodies: Bodies) -> None:
    """Twine counts visits to every passage; a book does so where something asks."""
    asked = {each for body in bodies.values() for term in terms_read(body) for each in term.names}
    for key, body in bodies.items():
        if (counter := VISITS + key) in asked and body:
            body.insert(
                0, nodes.Set(body[0].spot, "", counter, Term("+", (name(counter), number(1))))
            )


def lead_back(bodies: Bodies) -> None:
    """A link back leads to the one passage that leads here, or to the one that noted itself."""
    sources: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for key, body in bodies.items():
        for target in targets(body):
            sources[target][key] = None
    for key in sources.pop(BACK, {}):
        ways = [each for each in sources[key] if each != key]
        if 0 < len(ways) <= _MOST_WAYS_BACK:
            _lead_back(bodies, key, ways)


def _lead_back(bodies: Bodies, key: str, ways: list[str]) -> None:
    def change(node: Node) -> list[Node]:
        if not isinstance(node, nodes.Link | nodes.Goto) or node.target != BACK:
            return [node]
        branches = [
            nodes.Branch(node.spot, "", equals(CAME_FROM + key, at), [nodes.Goto(node.spot, way)])
            for at, way in enumerate(ways, 1)
        ]
        branches[-1].test = None
        leaving = [nodes.If(node.spot, branches)] if len(ways) > 1 else branches[0].body
        if isinstance(node, nodes.Link):
            return [replace(node, target=None, body=[*node.body, *leaving])]
        return [*leaving]

    bodies[key] = rebuilt(bodies[key], change)
    for at, way in enumerate(ways if len(ways) > 1 else (), 1):
        bodies[way] = rebuilt(bodies[way], _noting(key, at))


def _noting(key: str, at: int) -> Callable[[Node], list[Node]]:
    def change(node: Node) -> list[Node]:
        note = nodes.Set(node.spot, "", CAME_FROM + key, number(at))
        if isinstance(node, nodes.Link) and node.target == key:
            return [replace(node, body=[*node.body, note])]
        return [note, node] if isinstance(node, nodes.Goto) and node.target == key else [node]

    return change
