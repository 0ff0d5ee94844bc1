"""Random commands in sentences, and guards that look back, for any writer of random books."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random


@dataclass
class Parts:
    """What the book can supply. Each gives source text."""

    chance: Random
    words: Callable[[], str]
    condition: Callable[[], str]
    command: Callable[[], str]
    """With no `!`."""
    price: Callable[[], str]
    target: Callable[[], str]
    roll: Callable[[], tuple[str, list[str]]]
    """A command, and outcomes that cover it."""
    keyword: Callable[[str], str] = str


def sentences(parts):
    """Some lines with no errors, which a reader may or may not get past."""
    chance, word = parts.chance, parts.keyword
    word_else = word("else")
    lines, has_chain, has_anchor = [parts.words()], False, False

    def add(guards, may_lead=True, command=None):
        kind = chance.choice(["command"] * 3 + ["action", *["link", "choice"] * may_lead])
        kind = chance.choice(["command", "command", "action"]) if command else kind
        is_forced = kind in ("link", "choice") and bool(guards) and chance.random() < 0.4
        own = [word("must")] * is_forced
        if kind == "action":
            # With a price, an `else` no longer stands for the other outcomes.
            has_price = guards != [word_else] and chance.random() < 0.3
            own = [f"{word('pay')} {parts.price()}" if has_price else word("may")]
        bracket = f"({', '.join([*guards, *own])}) " if guards or own else ""
        if kind == "choice":
            lines.extend([f"* {bracket}{parts.words()} -> {parts.target()}", parts.words()])
        elif kind == "link":
            lines[-1] += f" [[{bracket}{parts.words()} -> {parts.target()}]]"
        else:
            words = parts.words() if kind == "action" or chance.random() < 0.5 else ""
            lines[-1] += f" [[{bracket}{words} ! {command or parts.command()}]]"
        return not is_forced and bool(bracket)

    for _ in range(chance.randint(1, 4)):
        test, kind = f"{word('if')} {parts.condition()}", chance.randrange(8)
        if kind == 0:
            add([])
        elif kind == 1:
            command, outcomes = parts.roll()
            add([test] * (chance.random() < 0.2), command=command)
            for outcome in outcomes[:-1]:
                add([f"? {outcome}"])
            has_anchor = add([chance.choice([f"? {outcomes[-1]}", word_else])])
            has_chain = True
        elif kind < 4 and has_chain:
            has_anchor = add([word_else, *[test] * (chance.random() < 0.3)])
        elif kind < 6 and has_anchor:
            add([word("then")])
        else:
            has_anchor, has_chain = add([word("once") if kind == 7 else test]), True
    return lines
