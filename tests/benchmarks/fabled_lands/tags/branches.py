"""<if>, <elseif> and <else>."""

from benchmarks.fabled_lands.guards import Outcome, Test
from benchmarks.fabled_lands.nodes import Unsupported
from benchmarks.fabled_lands.tags.conditions import condition
from benchmarks.fabled_lands.tags.fights import after_fight


def branch(section, node):
    """An <if>, whose <else> is its last element: see `idioms`."""
    otherwise = next((each for each in node.elements if each.tag == "otherwise"), None)
    if node.peek("dead"):
        lost = node.flag("dead")
        clauses = after_fight(section, lost), after_fight(section, not lost)
    else:
        test = _test(section, node)
        clauses = test, test._replace(holds=False)
    variables, changes = section.variables, len(section.guards.changes)
    before = dict(variables.values)
    left = run_under(section, node, clauses[0])
    if left:
        del section.guards.changes[changes:]
    taken, variables.values = variables.values, before
    for between in [each for each in node.elements if each.tag == "between"]:
        between.seen = True
        section.walk(between)
    if otherwise:
        otherwise.seen = True
        is_implied = left and isinstance(clauses[0], Test)
        also_left = run_under(section, otherwise, *([] if is_implied else [clauses[1]]))
        section.has_left = left and also_left
    if isinstance(clauses[0], Test) and not left:
        skipped, variables.values = variables.values, taken
        variables.merge(clauses[0], skipped)
    if isinstance(clauses[0], Outcome) and any(each.peek("staminato") for each in node.find()):
        section.guards.standing = ()  # the loser has been revived, and goes on as the winner does


def run_under(section, node, *clauses):
    """Returns whether play cannot come out of it."""
    had_left = section.has_left
    with section.guards.under(*clauses):
        section.walk(node)
    left, section.has_left = section.has_left and not had_left, had_left
    return left


def _test(section, node):
    name = f"test_{section.root.find('if').index(node) + 1}"
    try:
        holds = condition(section, node)
    except Unsupported as reason:
        section.faults.append(str(reason))
        node.read.update(node.attributes)
        holds = False
    if name in section.guards.kept:
        section.variables.let(name, f"({holds})")
        holds = f"{name} = 1"
    return Test(name, holds, len(section.guards.changes))
