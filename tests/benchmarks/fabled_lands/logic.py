"""Turnto's conditions as text, with True and False for those that are settled already."""

import re
from typing import NamedTuple

_SIGNS = {"=": int.__eq__, ">": int.__gt__, "<": int.__lt__, ">=": int.__ge__, "<=": int.__le__}
_OPPOSITES = {">=": "<", "<=": ">", "<": ">=", ">": "<="}


class Either(NamedTuple):
    """A number that depends on a condition."""

    condition: str
    then: "str | Either"
    otherwise: "str | Either"

    def __str__(self):
        return f"({self.then} if {self.condition} else {self.otherwise})"


def choose(condition, then, otherwise):
    if then == otherwise or condition is True:
        return then
    return otherwise if condition is False else Either(condition, then, otherwise)


def compare(left, sign, right):
    if isinstance(left, Either):
        then, otherwise = (compare(side, sign, right) for side in left[1:])
        if then is True or otherwise is True:
            holds = left.condition if then is True else negate(left.condition)
            return any_of(holds, otherwise if then is True else then) if then != otherwise else True
        return any_of(all_of(left.condition, then), all_of(negate(left.condition), otherwise))
    if all(re.fullmatch(r"-?\d+", str(side)) for side in (left, right)):
        return _SIGNS[sign](int(left), int(right))
    return f"{left} {sign} {right}"


def negate(condition):
    if isinstance(condition, bool):
        return not condition
    if _joined(condition, "and") or _joined(condition, "or"):
        return f"not ({condition})"
    if found := re.fullmatch(r"(\w+) (>=|<=|<|>) (\w+)", condition):
        return f"{found[1]} {_OPPOSITES[found[2]]} {found[3]}"
    return condition[4:] if condition.startswith("not ") else f"not {condition}"


def all_of(*conditions):
    if False in conditions:
        return False
    parts = [part for part in dict.fromkeys(conditions) if part is not True]
    if len(parts) > 1:
        parts = [f"({part})" if _joined(part, "or") else part for part in parts]
    return " and ".join(parts) or True


def any_of(*conditions):
    if True in conditions:
        return True
    return " or ".join(part for part in dict.fromkeys(conditions) if part is not False) or False


def total(*terms):
    return " + ".join(str(term) for term in terms if term != "0").replace("+ -", "- ") or "0"


def outside_brackets(text):
    while (shorter := re.sub(r"\([^()]*\)", "", text)) != text:
        text = shorter
    return text


def _joined(condition, word):
    return f" {word} " in outside_brackets(condition)
