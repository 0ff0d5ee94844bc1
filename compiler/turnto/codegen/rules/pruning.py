"""Leaves out of a bundle what a built-in system has and the book never reaches."""

from collections.abc import Iterable, Set

from turnto.bundle import format as bundle
from turnto.model.rules.system import RuleSystem

_REFERENCES = ("routine", "variable", "@name")
_OPERATORS = ("call", "get", "start", "name")


def prune(whole: bundle.Bundle, rules: RuleSystem, routines: Set[str], used: Iterable[str]) -> None:
    """`routines` are those that may go, and `used` has the ids that the paragraphs refer to."""
    # An older save may hold any variable that does not give way.
    variables = {
        key
        for each, key in rules.ids.items()
        if (each.kind == "memory" or rules.is_idle(each))
        and rules.namespaces.gives_way(each, each.name.key)
    }
    kept: list[object] = [whole["chapters"]]
    spare: dict[str, list[object]] = {}
    for listed, names in (whole["routines"], routines), (whole["variables"], variables):
        for each in listed:
            (spare.setdefault(each["id"], []) if each["id"] in names else kept).append(each)
    reached = {*used, *ids_in(kept)}
    while found := [each for name in reached for each in spare.pop(name, ())]:
        reached = ids_in(found)
    gone = routines & spare.keys()
    whole["routines"] = [each for each in whole["routines"] if each["id"] not in gone]
    gone = variables & spare.keys()
    whole["variables"] = [each for each in whole["variables"] if each["id"] not in gone]
    whole["startOrder"] = [key for key in whole["startOrder"] if key not in gone]


def ids_in(part: object) -> set[str]:
    """Those of the routines and variables that a piece of a bundle refers to."""
    found: set[str] = set()
    waiting = [part]
    while waiting:
        each = waiting.pop()
        if type(each) is dict:
            for key, value in each.items():
                if type(value) is list or type(value) is dict:
                    waiting.append(value)
                elif key in _REFERENCES and type(value) is str:
                    found.add(value)
        elif type(each) is list and each:
            if each[0] in _OPERATORS and len(each) > 1 and type(each[1]) is str:
                found.add(each[1])
            waiting += each
    return found
