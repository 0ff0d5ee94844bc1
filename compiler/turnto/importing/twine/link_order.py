"""Twine runs a whole passage and then offers its links; a book offers them before any change.

So the changes that follow a link are moved above it. Where that would alter what an earlier test
or a shown number sees, a `let` remembers it, as it does what a link's own changes would alter.
"""

from collections.abc import Callable
from dataclasses import replace

from turnto.importing.twine import nodes, terms
from turnto.importing.twine.nodes import Node, contains, names_read, walk
from turnto.importing.twine.terms import FALSE, ONCE, TRUE, Term

_CHANGES = (nodes.Set, nodes.Let, nodes.Goto)
_LARGEST_TEST = 120
_PLAINLY_SEEN = 2


def ordered(body: list[Node], let_name: Callable[[str], str], ends: bool = True) -> list[Node]:
    """With `ends`, a reader who is left with no link comes to an ending."""
    body = _prepared(body, let_name)
    first = next((at for at, node in enumerate(body) if _offers(node)), len(body))
    is_open = ends and first < len(body) and _no_exit_test(body) != FALSE
    changed = changed_by_actions(body)
    is_stale = names_read(body[first:]) & changed
    if is_open or is_stale or _interrupted(body, False, nodes.Link)[0]:
        while first and not isinstance(body[first - 1], nodes.Break):
            first -= 1
        changes, shown = _split(body[first:], changed, let_name)
        body = [*body[:first], *changes, *shown]
    return _ended(body) if ends and body else body


def changed_by_actions(body: list[Node]) -> set[str]:
    """By the links that may leave the reader in the paragraph."""
    return {
        each.name
        for link in walk(body)
        if isinstance(link, nodes.Link) and link.target is None
        if not _always(link.body, (nodes.Goto,))
        for each in walk(link.body)
        if isinstance(each, nodes.Set)
    }


def with_jumps_last(body: list[Node], let_name: Callable[[str], str]) -> list[Node]:
    """SugarCube leaves only when all the code has run, and by the last goto that it met."""
    jumping = [at for at, node in enumerate(body) if _jumps([node])]
    if not jumping:
        return body
    if isinstance(last := body[jumping[-1]], nodes.Goto):
        return [*_without_jumps(body, lambda _: []), last]
    if not _interrupted(body, False, nodes.Goto)[0]:
        return body
    changes, shown = _split(body[jumping[0] :], set(), let_name)
    name = let_name("exit")
    exits = list({each.target: each for each in _jumps(changes)}.values())
    numbers = {each.target: at for at, each in enumerate(exits, 1)}
    branches = [
        nodes.Branch(each.origin, "", terms.equals(name, numbers[each.target]), [each])
        for each in exits
    ]
    if _always(changes, (nodes.Goto,)):
        branches[-1].test = None
    changes = _without_jumps(
        changes, lambda jump: [nodes.Let(jump.origin, name, terms.number(numbers[jump.target]))]
    )
    leaving = [nodes.If(last.origin, branches)] if branches[0].test else branches[0].body
    return [*body[: jumping[0]], *changes, *leaving, *shown]


def _jumps(body: list[Node]) -> list[nodes.Goto]:
    return [each for each in walk(body, into_links=False) if isinstance(each, nodes.Goto)]


def _without_jumps(body: list[Node], instead: Callable[[nodes.Goto], list[Node]]) -> list[Node]:
    result: list[Node] = []
    for node in body:
        if isinstance(node, nodes.If):
            node = node.with_bodies(lambda each: _without_jumps(each, instead))
        result += instead(node) if isinstance(node, nodes.Goto) else [node]
    return result


def _prepared(body: list[Node], let_name: Callable[[str], str]) -> list[Node]:
    """With each link's own block in order, and nothing but comments after a jump."""
    result = []
    for index, node in enumerate(body):
        if isinstance(node, nodes.Link) and node.body:
            node = replace(node, body=ordered(node.body, let_name, ends=False))
        elif isinstance(node, nodes.If):
            node = node.with_bodies(lambda each: _prepared(each, let_name))
        result.append(node)
        if _always([node], (nodes.Goto,)):
            return [*result, *nodes.as_comments(body[index + 1 :])]
    return result


def _always(body: list[Node], kinds: tuple[type[nodes.Link | nodes.Goto], ...]) -> bool:
    """Whether every way through it meets one of these that has a target."""
    return any(
        (not node.branches[-1].test and all(_always(each.body, kinds) for each in node.branches))
        if isinstance(node, nodes.If)
        else isinstance(node, kinds) and node.target is not None
        for node in body
    )


def _offers(node: Node) -> bool:
    return contains([node], nodes.Link)


def _interrupted(body: list[Node], waiting: bool, kind: type[Node]) -> tuple[bool, bool]:
    """Whether a change can follow a node of this kind, and whether one is waiting at the end."""
    for node in body:
        if isinstance(node, nodes.If):
            inner = [_interrupted(each.body, waiting, kind) for each in node.branches]
            if any(found for found, _ in inner):
                return True, True
            waiting = any(waits for _, waits in inner)
        elif waiting and isinstance(node, _CHANGES):
            return True, True
        waiting = waiting or isinstance(node, kind)
    return False, waiting


def _split(
    body: list[Node], changed: set[str], let_name: Callable[[str], str]
) -> tuple[list[Node], list[Node]]:
    """The changes, and all else. It works upwards, adding to the names that are changed below."""
    changes: list[Node] = []
    shown: list[Node] = []
    for node in reversed(body):
        if isinstance(node, _CHANGES):
            changes.append(node)
            changed |= {node.name} if isinstance(node, nodes.Set) else set()
        elif isinstance(node, nodes.Show) and node.value.names & changed:
            changes.append(let := nodes.Let(node.origin, let_name("before"), node.value))
            shown.append(replace(node, value=terms.name(let.name)))
        elif isinstance(node, nodes.If):
            parts = [_split(each.body, changed, let_name) for each in node.branches]
            tests = [each.test for each in node.branches]
            asks = any(each and (each == ONCE or each.names & changed) for each in tests)
            if asks and any(not all(map(nodes.is_blank, rest)) for _, rest in parts):
                tests = _remembered(node, [own for own, _ in parts], let_name("case"))
            changes += _rebranched(node, [b.test for b in node.branches], [own for own, _ in parts])
            shown += _rebranched(node, tests, [rest for _, rest in parts])
        else:
            shown.append(node)
    return changes[::-1], shown[::-1]


def _remembered(node: nodes.If, changes: list[list[Node]], name: str) -> list[Term | None]:
    """Has each branch note that it was taken, and gives the tests of that note."""
    tests: list[Term | None] = []
    for at, (branch, own) in enumerate(zip(node.branches, changes, strict=True), 1):
        tests.append(branch.test and terms.equals(name, at))
        if branch.test:
            own.insert(0, nodes.Let(branch.origin, name, terms.number(at)))
    return tests


def _rebranched(node: nodes.If, tests: list[Term | None], bodies: list[list[Node]]) -> list[Node]:
    if all(nodes.is_blank(each) for body in bodies for each in body):
        return []
    triples = zip(node.branches, tests, bodies, strict=True)
    return [nodes.If(node.origin, [replace(b, test=test, body=body) for b, test, body in triples])]


def _no_exit_test(body: list[Node]) -> Term:
    """The condition under which a reader comes to the end of it with no link out."""
    return terms.joined("and", map(_passed, body))


def _passed(node: Node) -> Term:
    if isinstance(node, nodes.Link):
        return FALSE if node.target is not None or _no_exit_test(node.body) == FALSE else TRUE
    if not isinstance(node, nodes.If):
        return FALSE if isinstance(node, nodes.Goto) else TRUE
    inner = [_no_exit_test(each.body) for each in node.branches]
    if not _offers(node) and (node.branches[-1].test or set(inner) != {FALSE}):
        return TRUE
    result = TRUE
    for branch, own in zip(reversed(node.branches), reversed(inner), strict=True):
        if branch.test is None or own == result:
            result = own
        elif own in (TRUE, FALSE):
            taken = branch.test if own == TRUE else terms.negated(branch.test)
            result = terms.joined("or" if own == TRUE else "and", (taken, result))
        else:
            others = terms.joined("and", (terms.negated(branch.test), result))
            result = terms.joined("or", (terms.joined("and", (branch.test, own)), others))
        if sum(1 for _ in result.walk()) > _LARGEST_TEST:
            return TRUE
    return result


def _ended(body: list[Node]) -> list[Node]:
    test, origin = _no_exit_test(body), body[-1].origin
    if test == FALSE:
        return body
    if test == TRUE or sum(1 for _ in test.walk()) > _LARGEST_TEST:
        return [*body, nodes.End(origin)]
    return [
        *body,
        nodes.Break(origin),
        nodes.If(origin, [nodes.Branch(origin, "", test, [nodes.End(origin)])]),
    ]


def is_hard_to_check(body: list[Node]) -> bool:
    """Every way through has an exit, but `check` can see so only where the tests are plain."""
    tests = [
        branch.test
        for node in walk(body)
        if isinstance(node, nodes.If) and _offers(node)
        for branch in node.branches
        if branch.test
    ]
    if not tests or isinstance(body[-1], nodes.End) or _always(body, (nodes.Link, nodes.Goto)):
        return False
    compared = [part for test in tests for part in test.walk() if part.kind in terms.OPPOSITES]
    return (
        sum(len(test.names) for test in tests) > _PLAINLY_SEEN
        or any([each.kind for each in part.parts] != ["name", "number"] for part in compared)
        or any(isinstance(node, nodes.Link) and node.target is None for node in walk(body))
    )
