"""Changes to stats and money, and the conditions that ask about them."""

from collections.abc import Iterator

from turnto.recognition.actions import Action, Command, Test
from turnto.recognition.patterns import Found, number_in
from turnto.recognition.prose import Prose
from turnto.recognition.text import Stretch


def changes_in(prose: Prose) -> Iterator[Action]:
    for verb in ("lose", "gain"):
        for found in prose.all(f"{verb}-change"):
            yield _change(prose, verb, found)


def _change(prose: Prose, verb: str, found: Found) -> Action:
    text, vocabulary = prose.text, prose.vocabulary
    stat = vocabulary.stat_in(text, found.slots["stat"])
    assert stat
    amount = f"{number_in(text, found.slots['amount'])} {stat.name}"
    is_money = stat is vocabulary.money
    price = amount if is_money and verb == "lose" else ""
    command = Command(verb, amount, stat.key)
    return Action(
        found.words, "money" if is_money else "change", (command,), stat.declarations, price=price
    )


def stat_test(prose: Prose, words: Stretch) -> Test | None:
    for operator, cue in ((">=", "at-least"), ("<=", "at-most"), (">", "above"), ("<", "below")):
        if found := prose.is_just(f"stat-{cue}", words):
            stat = prose.vocabulary.stat_in(prose.text, found.slots["stat"])
            assert stat
            condition = f"{stat.name} {operator} {number_in(prose.text, found.slots['amount'])}"
            return Test("condition", condition, "", frozenset([stat.key]), stat.declarations)
    return None
