"""Passages that are shown within others."""

from turnto.importing.twine import nodes
from turnto.importing.twine.nodes import Bodies, Node, walk, with_bodies

_DEEPEST = 20
_GROWTH, _ALLOWANCE = 20, 50_000
"""Passages that include each other twice over would otherwise double the book at each step."""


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
                result.append(with_bodies(node, lambda each: self.expanded(each, above, depth + 1)))
            elif self._fits(node.name, above, depth):
                self._allowance -= self._sizes[node.name] + 1
                self.included.add(node.name)
                inner = self.expanded(self._bodies[node.name], (*above, node.name), depth)
                result += nodes.silenced(inner) if node.is_silent else inner
            else:
                result.append(nodes.Untranslated(node.origin, node.source))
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
        elif isinstance(node, nodes.Link | nodes.Untranslated):
            inner.append(1 + _depth(node.body))
    return max(inner)
