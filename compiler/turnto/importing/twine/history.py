"""What Twine remembers or forgets between passages: visits, the way back and temporaries."""

from collections import defaultdict
from collections.abc import Callable, Container
from dataclasses import replace

from turnto.importing.twine import nodes
from turnto.importing.twine.code_parser import HERE, VISITS
from turnto.importing.twine.nodes import BACK, Bodies, Node, names_read, targets, walk, with_bodies
from turnto.importing.twine.terms import FALSE, Term, equals, name, number

CAME_FROM = "<"
"""Before a passage's name, it names the note of which passage led there."""
_MOST_WAYS_BACK = 12


def _rebuilt(body: list[Node], change: Callable[[Node], list[Node]]) -> list[Node]:
    """A copy, with each node changed after those within it."""
    inner = (with_bodies(node, lambda each: _rebuilt(each, change)) for node in body)
    return [new for node in inner for new in change(node)]


def resolve_visits(body: list[Node], key: str, known: Container[str]) -> list[Node]:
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
            return [nodes.If(node.origin, branches)]
        return [node]

    return _rebuilt(body, change)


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
            stale |= unset & names_read([node])
            unset -= {node.name} if isinstance(node, nodes.Set) else set()
        body[:0] = [nodes.Set(body[0].origin, each, each, FALSE) for each in sorted(stale)]


def count_visits(bodies: Bodies) -> None:
    """Twine counts visits to every passage; a book does so where something asks."""
    asked = {each for body in bodies.values() for each in names_read(body)}
    for key, body in bodies.items():
        if (counter := VISITS + key) in asked and body:
            one_more = Term("+", (name(counter), number(1)))
            body.insert(0, nodes.Set(body[0].origin, "", counter, one_more))


def resolve_back_links(bodies: Bodies) -> None:
    """A link back leads to the one passage that leads here, or to the one that noted itself."""
    sources: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for key, body in bodies.items():
        for target in targets(body):
            sources[target][key] = None
    for key in sources.pop(BACK, {}):
        ways = [each for each in sources[key] if each != key]
        if 0 < len(ways) <= _MOST_WAYS_BACK:
            _resolve_back_links(bodies, key, ways)


def _resolve_back_links(bodies: Bodies, key: str, ways: list[str]) -> None:
    def change(node: Node) -> list[Node]:
        if not isinstance(node, nodes.Link | nodes.Goto) or node.target != BACK:
            return [node]
        origin = node.origin
        branches = [
            nodes.Branch(origin, "", equals(CAME_FROM + key, at), [nodes.Goto(origin, way)])
            for at, way in enumerate(ways, 1)
        ]
        branches[-1].test = None
        leaving = [nodes.If(origin, branches)] if len(ways) > 1 else branches[0].body
        if isinstance(node, nodes.Link):
            return [replace(node, target=None, body=[*node.body, *leaving])]
        return [*leaving]

    bodies[key] = _rebuilt(bodies[key], change)
    for at, way in enumerate(ways if len(ways) > 1 else (), 1):
        bodies[way] = _rebuilt(bodies[way], _noting(key, at))


def _noting(key: str, at: int) -> Callable[[Node], list[Node]]:
    def change(node: Node) -> list[Node]:
        note = nodes.Set(node.origin, "", CAME_FROM + key, number(at))
        if isinstance(node, nodes.Link) and node.target == key:
            return [replace(node, body=[*node.body, note])]
        return [note, node] if isinstance(node, nodes.Goto) and node.target == key else [node]

    return change
