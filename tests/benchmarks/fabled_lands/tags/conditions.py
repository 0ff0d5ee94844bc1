"""The conditions that an element's attributes state."""

import re

from benchmarks.fabled_lands.items import asks_for_items
from benchmarks.fabled_lands.logic import all_of, any_of, compare, negate
from benchmarks.fabled_lands.nodes import AFFLICTIONS, Unsupported
from benchmarks.fabled_lands.variables import score

_SIGNS = {"equals": "=", "greaterthan": ">", "lessthan": "<"}


def tests(section, node, *attributes):
    """One condition for each of those attributes that the element has; by default, for all."""
    names = [name for name in attributes or _TESTS if node.peek(name) is not None]
    found = [_TESTS[name](section, node, node.get(name)) for name in names]
    return found + ([_items(section, node)] if asks_for_items(node) else [])


def condition(section, node):
    """That of an <if>, which holds when any of its attributes does."""
    found = tests(section, node)
    if not found:
        raise Unsupported("a condition that is not understood")
    return negate(any_of(*found)) if node.flag("not") else any_of(*found)


def held(section, what):
    """Whether the hero has an item, or any of a group."""
    return f"has {what}" if section.names.is_item(what) else f"has any {what}"


def price(section, what, count="1"):
    """So many of an item or a group, as `pay` and `lose` take them."""
    if section.names.is_item(what) or what in ("wielded", "worn"):
        return what if count == "1" else f"{count} {what}"
    return f"{count} of {what}"


def _compared(section, node, value):
    signs = [(sign, node.get(name)) for name, sign in _SIGNS.items() if node.peek(name)]
    if not signs:
        raise Unsupported("a number that is compared with nothing")
    return any_of(*(compare(value, sign, section.variables.number(to)) for sign, to in signs))


def _items(section, node):
    what, _ = section.items.meant(node)
    if any(node.peek(sign) for sign in _SIGNS):
        return _compared(section, node, what)
    if not node.peek("cache"):
        return held(section, what)
    which = what if section.names.is_item(what) else f"among = {what}"
    return f"has any stored({section.world.stores.place(node.get('cache'))}, {which})"


def _several(test):
    def joined(section, _, value):
        parts = [test(section, word) for word in re.split("[|&]", value)]
        return all_of(*parts) if "&" in value else any_of(*parts)

    return joined


def _codeword(section, word):
    if word in section.world.passing_marks:
        return compare(section.variables.value(word), ">", "0")
    if word in section.world.tallies:
        return f"{section.names.tally(word)} > 0"
    return f"has {section.names.codeword(word)}"


def tally(section, word):
    if word in section.world.passing_marks:
        return section.variables.value(word)
    return section.names.tally(word)


def _money(section, node, amount):
    cache = node.get("cache")
    money = f"saved({section.world.stores.place(cache)})" if cache else "MONEY"
    return f"{money} >= {section.variables.number(amount)}"


def _blessing(section, _, word):
    return "has any blessings" if word in "?*" else f"has blessing {section.names.blessing(word)}"


def _affliction(kind):
    def test(section, _, words):
        return (
            f"has any {section.names.afflictions(kind)}"
            if words in "?*"
            else f"has {section.names.affliction(kind, words)}"
        )

    return test


def _ability(section, node, ability):
    return _compared(section, node, score(ability, node.get("modifier")))


def _god(section, _, god):
    if god in ("", "*"):
        return "has any god" if god else "not has any god"
    return f"has {section.names.god(god)}"


def _gender(section, _, word):
    male = f"has {section.names.male()}"
    return male if word.lower().startswith("m") else negate(male)


_TESTS = {
    "codeword": _several(_codeword),
    "box": _several(_codeword),
    "title": _several(lambda section, words: f"has {section.names.title(words)}"),
    "god": _god,
    "safeAddGod": lambda section, _, god: f"may_worship({section.names.god(god)})",
    "profession": lambda section, _, word: f"has {section.names.profession(word)}",
    "gender": _gender,
    "ticks": lambda _, __, count: f"ticks = {count}",
    "shards": _money,
    "book": lambda section, _, number: f"owns({section.names.volume(number)})",
    "name": lambda section, node, word: _compared(section, node, tally(section, word)),
    "var": lambda section, node, word: _compared(section, node, section.variables.value(word)),
    "ability": lambda section, node, word: not node.peek("tool") and _ability(section, node, word),
    "blessing": _blessing,
    "resurrection": lambda *_: "has deal",
    "docked": lambda section, _, port: f"has any fleet({section.names.place(port)})",
    "ship": lambda section, _, kind: f"has {'ship' if kind in '?t' else section.names.ship(kind)}",
    "crew": lambda _, __, quality: f"has crew {quality}",
    "cargo": lambda section, _, kind: (
        f"has {'any cargo' if kind == '?' else section.names.cargo(kind)}"
    ),
    **{kind: _affliction(kind) for kind in AFFLICTIONS},
}
