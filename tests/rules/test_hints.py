"""A hint to a story's writer names nothing that only a rules file can use."""

import re

import pytest

import turnto
from turnto.files.rules import built_in_names
from turnto.syntax.keywords import COMMANDS

MISTAKES = [
    "! if {name}() > 1 -> a",
    "! let x = {name}(1)",
    "! {name}",
    "! gain {name}",
    "! if {name} > 1 -> a",
]


def workings(rules):
    named = {*rules.routines.values(), *rules.variables.values()}
    inner = {
        each.name.text
        for each in named
        if each.kind in ("procedure", "view", "memory")
        or (each.kind == "function" and not each.paper and not each.aliases)
    }
    return inner - {each.name.text for each in named if each.kind in ("rule", "kind", "data")}


@pytest.mark.parametrize("system", built_in_names())
def test_no_hint_offers_the_workings_of_a_built_in_system(system):
    rules = turnto.load_text(f"! use {system}\n== a\n! end").rules
    inner = workings(rules)
    slips = ["zzz", *(f"{name}x" for name in sorted(inner)[::4])]
    lines = "\n".join(each.format(name=name) for name in slips for each in MISTAKES)
    found = turnto.check(turnto.load_text(f"! use {system}\n== a\n{lines}\n! end"))
    assert len(found) >= len(slips) * len(MISTAKES)
    hints = " ".join(
        re.findall(r"(?:Did you mean|There are:).*", "\n".join(x.message for x in found))
    )
    offered = set(re.findall(r"“(\w+)”", hints) + re.findall(r"[:,] (\w+)", hints))
    assert offered & inner - set(COMMANDS) == set()


def test_a_function_that_makes_an_argument_is_still_offered():
    story = '! use skill_stamina_luck\n== a\n! fight "Rat", 1, 1, with = [foee("Cat", 1, 1)]\n! end'
    (finding,) = turnto.check(turnto.load_text(story))
    assert finding.message.endswith("Did you mean “foe”?")
