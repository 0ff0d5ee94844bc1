"""`--set`: other start values than the book's."""

import difflib
from collections.abc import Mapping

from turnto.analysis.odds.read_tracking import is_reported
from turnto.bundle.format import Bundle, Variable
from turnto.errors import MoveError
from turnto.limits import LARGEST_INTEGER
from turnto.messages import Message
from turnto.names import fold


def with_starts(bundle: Bundle, starts: Mapping[str, int]) -> Bundle:
    given = {}
    for name, value in starts.items():
        variable = _named(bundle, name.strip())
        low, high = variable["min"], variable.get("max")
        if "formula" in variable:
            raise MoveError(Message("odds.derived", name=name))
        if value < (low := low if isinstance(low, int) else -LARGEST_INTEGER):
            raise MoveError(Message("odds.too-low", name=name, limit=low))
        if value > (high := high if isinstance(high, int) else LARGEST_INTEGER):
            raise MoveError(Message("odds.too-high", name=name, limit=high))
        given[variable["id"]] = value
    result = bundle.copy()
    result["variables"] = [
        {**each, "start": given[each["id"]]} if each["id"] in given else each
        for each in bundle["variables"]
    ]
    return result


def _named(bundle: Bundle, name: str) -> Variable:
    variables = [each for each in bundle["variables"] if each["kind"] != "memory"]
    # Later ones win: a name over an alias, and that over a label.
    known = {fold(each["label"]): each for each in variables}
    known |= {alias: each for each in variables for alias in each.get("aliases", ())}
    known |= {each["id"]: each for each in variables}
    if fold(name) in known:
        return known[fold(name)]
    hint: Message | str = ""
    if close := difflib.get_close_matches(fold(name), known, 1):
        hint = Message("findings.did-you-mean", name=known[close[0]]["name"])
    elif stats := [each["name"] for each in variables if is_reported(each)]:
        hint = Message("odds.stats", names=", ".join(stats))
    raise MoveError(Message("odds.unknown-stat", name=name, hint=hint))
