"""One hero to stand for all, where there are too many ways of making him.

Ten spells out of eight make 19,448 heroes, and each would have all the book's states to himself.
"""

from collections.abc import Iterator

from turnto.analysis.engine.runner import Runner
from turnto.bundle.expressions import Expression
from turnto.bundle.format import Bundle, Routine, Volume
from turnto.bundle.operations import Code
from turnto.runtime.state import Story

MOST_STATES = 1_000
_TURN = "#turn"


def has_too_many_heroes(bundle: Bundle, book: Volume) -> bool:
    """It counts what the reader's answers lead to, with the lowest throw of every die."""
    if "hero" not in book:
        return False
    runner, seen = Runner(Story(bundle)), set[str]()
    runner.throw = lambda count, _: count
    runner.begin(book)
    waiting = [runner.point()]
    while waiting and len(seen) <= MOST_STATES:
        point = waiting.pop()
        calls = point.state.calls
        is_making = len(calls) > 1 and calls[1].routine["id"] == book["hero"]
        key = repr((point.state.values, [each.position for each in calls]))
        if key not in seen:
            seen.add(key)
            for option in point.options[: MOST_STATES + 1] if is_making else ():
                runner.restore(point)
                runner.take(option)
                waiting.append(runner.point())
    return len(seen) > MOST_STATES


def with_example_hero(bundle: Bundle, book: Volume) -> Bundle:
    """Where he is asked again and again, as for points or spells, he takes each option in turn."""
    routines = {each["id"]: each for each in bundle["routines"]}
    hero = routines[book["hero"]]
    code, copies = _in_turn(hero["code"]), dict[str, Routine]()
    for at, operation in enumerate(code):
        if operation["op"] == "call":
            # Paragraphs may call it too, and there the reader still decides.
            called, name = routines[operation["routine"]], f"{operation['routine']}#in turn"
            copies[name] = {**called, "id": name, "code": _in_turn(called["code"])}
            code[at] = {**operation, "routine": name}
    routines[hero["id"]] = {**hero, "code": code}
    return {**bundle, "routines": [*routines.values(), *copies.values()]}


def _in_turn(code: Code) -> Code:
    """Each repeated question leads to new code at the end, so that no position moves."""
    result = code.copy()
    for at in _repeated_questions(code):
        ask = code[at]
        assert ask["op"] == "ask"
        turn: Expression = ["local", f"{_TURN} {at}"]
        place = ["+", ["%", turn, ["size", ask["options"]]], 1]
        answer = ["if", ask["options"], ["at", ["at", ask["options"], place], 1], None]
        result[at] = {"op": "skip", "next": len(result)}
        result += [
            {"op": "let", "local": ask["into"], "value": answer},
            {"op": "let", "local": f"{_TURN} {at}", "value": ["+", turn, 1]},
            {"op": "skip", "next": at + 1},
        ]
    return result


def _repeated_questions(code: Code) -> Iterator[int]:
    loops = [range(x["next"], at) for at, x in enumerate(code) if x["op"] == "skip"]
    return (at for at, x in enumerate(code) if x["op"] == "ask" and any(at in y for y in loops))
