"""How stats are declared: their start values, and whether they can go below zero."""

from turnto.importing.twine import nodes
from turnto.importing.twine.nodes import Node, names_read, walk
from turnto.importing.twine.terms import FALSE, Term


def start_values(startup: list[Node]) -> tuple[dict[str, Term], list[Node]]:
    """The values that can be declared, and the rest of the code that runs before the story."""
    starts: dict[str, Term] = {}
    rest: list[Node] = []
    used: set[str] = set()
    for node in startup:
        if isinstance(node, nodes.Set) and node.name not in used:
            if node.value == FALSE:
                continue
            if node.value.kind != "truth" and not node.value.names:
                starts[node.name] = node.value
                continue
        rest.append(node)
        used |= {each.name for each in walk([node]) if isinstance(each, nodes.Set)}
        used |= names_read([node])
    return starts, rest


def signed_stats(body: list[Node]) -> set[str]:
    return {
        node.name
        for node in walk(body)
        if isinstance(node, nodes.Set)
        and (
            node.value.names - {node.name}
            or any(each.kind == "-" or each.number < 0 for each in node.value.walk())
        )
    }
