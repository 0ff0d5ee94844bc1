"""A fight as the commands that play it."""

from collections.abc import Mapping

from turnto.recognition.actions import Command
from turnto.recognition.fights.enemies import Enemy
from turnto.recognition.fights.rules import FightRule
from turnto.recognition.fights.terms import Terms
from turnto.syntax.lines import quoted
from turnto.syntax.rules.tree import Routine


def commands_for(enemies: list[Enemy], terms: Terms) -> tuple[Command, ...]:
    """One for them all if the rule can take several enemies, and otherwise one for each."""
    rule, first = terms.rule, enemies[0]
    given = {each.name.key: value for each, value in terms.arguments.items()}
    listed = [each for each in enemies for _ in range(each.count)]
    if rule.count and first.count > 1:
        given[rule.count.name.key], listed = str(first.count), listed[first.count - 1 :]
    if rule.others and rule.foe and listed[1:]:
        foe = rule.foe.spelling(rule.vocabulary.language)
        others = (f"{foe}({_with_enemy(rule, rule.foe, each, {})})" for each in listed[1:])
        given[rule.others.name.key], listed = f"[{', '.join(others)}]", listed[:1]
    written = (_with_enemy(rule, rule.rule, each, given) for each in listed)
    return tuple(Command(rule.rule.name.key, x, block=tuple(terms.passages)) for x in written)


def loses_scores(rule: FightRule, enemies: list[Enemy]) -> bool:
    """Whether they differ in a score that the rule takes only once for them all."""
    if not (rule.others and rule.foe):
        return False
    own = {each.name.key for each in rule.foe.parameters}
    shared = [{x: n for x, n in each.scores.items() if x.name.key not in own} for each in enemies]
    return any(each != shared[0] for each in shared)


def _with_enemy(rule: FightRule, routine: Routine, enemy: Enemy, given: Mapping[str, str]) -> str:
    scores = {each.name.key: str(value) for each, value in enemy.scores.items()}
    title = next((each.name.key for each in routine.parameters if each.kind == "text"), "")
    name = enemy.name.text or "".join(rule.vocabulary.phrases("nameless-enemy") or ())
    return arguments_of(rule, routine, {**given, **scores, title: quoted(name)})


def arguments_of(rule: FightRule, routine: Routine, given: Mapping[str, str]) -> str:
    """Those of them that it takes. Only a first one that is a text goes without its name."""
    return ", ".join(
        given[each.name.key]
        if each is routine.parameters[0] and each.kind == "text"
        else f"{each.spelling(rule.vocabulary.language)} = {given[each.name.key]}"
        for each in routine.parameters
        if each.name.key in given
    )
