"""Calls of whatever rules a phrasebook has words for, such as a test of Luck or a meal."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from turnto.messages import Message
from turnto.recognition.actions import Action, Command, Outcome, Outcomes
from turnto.recognition.guards.conditions import TestReader
from turnto.recognition.guards.scores import heads_a_case
from turnto.recognition.prose import Prose
from turnto.recognition.rolls.dice import Dice, cases_after, roll_of
from turnto.recognition.rolls.modifiers import Modifiers, modifiers_of
from turnto.recognition.words.patterns import Found, Pattern, number_in
from turnto.recognition.words.phrasebooks import SaidRule, named, scores_in, slots_in
from turnto.recognition.words.text import Stretch, folded
from turnto.syntax.rules import tree

_Arguments = dict[tree.Named, str]


def calls_in(prose: Prose, readers: Sequence[TestReader]) -> Iterator[Action]:
    found = [(each, said) for said in _rules(prose) for each in _all(prose, said, "says")]
    found.sort(key=lambda pair: (pair[0].words.start, -pair[0].words.end))
    starts = [each.words.start for each, said in found if said.rule.results or said.value("gives")]
    unread: list[int] = []
    for each, said in found:
        end = next((x for x in starts if x >= each.words.end), prose.text.whole.end)
        action, line = _call(prose, said, each, end, readers), prose.text.line_at(each.words.start)
        if action and action.outcomes and any(map(line.holds, unread)):
            # The outcomes are those of both, or of either.
            yield replace(action, doubt=Message("recognition.unclear-outcomes"))
        elif action:
            yield action
        elif said.rule.results and end < line.end and not prose.is_just("any-dice", each.words):
            unread.append(each.words.start)


def unread_calls_in(prose: Prose) -> Iterator[Action]:
    """For the words that no other reader wants. A hint counts only where nothing is said better."""
    for said in _rules(prose):
        doubt = Message("recognition.unread-call", rule=said.rule.spelling(prose.book.language()))
        found = (each.words for each in _all(prose, said, "says") or _all(prose, said, "hints")[:1])
        found = (each for each in found if not prose.is_just("any-dice", each))
        for _, (words, *_) in groupby(found, lambda each: prose.text.line_at(each.start)):
            yield Action(words, said.kind, (), doubt=doubt)


def outcomes_of(prose: Prose, said: SaidRule, needed: Sequence[Outcome] | None = None) -> Outcomes:
    vocabulary, results = prose.vocabulary, said.rule.results
    patterns = {
        each.spelling(vocabulary.language): vocabulary.pattern(
            said.phrases("outcomes", each.name.key)
        )
        for each in results
    }

    def named_by(words: Stretch, has_if: bool) -> frozenset[Outcome]:
        found = frozenset(name for name, own in patterns.items() if own.whole(prose.text, words))
        return found if has_if or (found and heads_a_case(prose, words)) else frozenset()

    usual = (x.spelling(vocabulary.language) for x in results if not (x.optional or x.needed_with))
    return Outcomes(tuple(usual if needed is None else needed), named_by)


def _rules(prose: Prose) -> list[SaidRule]:
    return [each for each in prose.vocabulary.said.values() if each.kind != "enemy"]


def _all(prose: Prose, said: SaidRule, *keys: str) -> list[Found]:
    return [*_pattern(prose, said, said.phrases(*keys)).all_in(prose.text)]


def _pattern(prose: Prose, said: SaidRule, phrases: list[str]) -> Pattern:
    vocabulary, slots = prose.vocabulary, {}
    for slot in slots_in(phrases):
        parameter = named(said.rule.parameters, slot)
        assert parameter
        if words := vocabulary.rules.word_set(parameter.own_kind):
            spellings = (x.text.replace("_", " ") for own in words.words for x in own.spellings)
            slots[slot] = "|".join(re.escape(folded(each)) for each in spellings)
        elif parameter.kind == "stat":
            slots[slot] = vocabulary.any_stats
    return vocabulary.pattern(phrases, slots)


def _call(
    prose: Prose, said: SaidRule, found: Found, end: int, readers: Sequence[TestReader]
) -> Action | None:
    """None if it lacks an argument, or nothing is said of its outcomes."""
    rule, words = said.rule, found.words
    arguments, covers = _arguments(prose, said, found), []
    for parameter in (each for each in rule.parameters if each not in arguments):
        for each in _all(prose, said, "with", parameter.name.key)[:1]:
            arguments |= {parameter: "1"} | _arguments(prose, said, each)
            covers.append(each.words)
    if any(each.default is None and each not in arguments for each in rule.parameters):
        return None
    if stat := prose.vocabulary.rules.variables.get(folded(said.value("gives"))):
        call = _command(prose, rule, arguments)
        name, scores = stat.spelling(prose.book.language()), scores_in(said.value("scores"))
        return roll_of(prose, Dice(words, name, scores, (call,)), end, readers)
    outcomes, modifiers = outcomes_of(prose, said), Modifiers([], (), None)
    if len(outcomes.needed) > 1:
        if not (cases := cases_after(prose, words, end, outcomes.named_by)):
            return None
        between = Stretch(words.end, max(words.end, next(iter(cases)).whole.start))
        modifiers = modifiers_of(prose, words, between.end, readers)
        covers += (
            each.words for each in prose.all("any-dice", between)
        )  # They are the rule's own.
    bonus = named(rule.parameters, said.value("adds") or said.value("subtracts"))
    doubt, rest = modifiers.doubt, Stretch(words.end, prose.text.sentence_at(words.end - 1).end)
    if other := prose.begins("or", rest):
        doubt = Message("recognition.alternative", words=prose.text.words(other.words))
    total = modifiers.written(1 if said.value("adds") else -1)
    if total and bonus and bonus not in arguments:
        arguments[bonus] = total.removeprefix(" + ") if "+" in total[:2] else f"-{total[3:]}"
    elif total:
        sums = prose.text.words(modifiers.covers[0]).strip(" ,.:;")
        doubt = Message("recognition.unread-modifier", words=sums)
    if not (rule.results or found.slots):
        # The checks would miss the numbers of "eat a meal or lose 3" in its command.
        ends = (rest.start, prose.text.sentence_at(words.start).end)
        cut = min(*ends, *(each.words.start for each in prose.all("or", words)))
        words, covers = prose.text.trimmed(Stretch(words.start, cut)), [*covers, words]
    return Action(
        words,
        said.kind,
        (_command(prose, rule, arguments),),
        modifiers.declarations,
        doubt,
        outcomes if rule.results else None,
        stands_alone=bool(rule.choices),  # It only offers, so "you may" is part of it.
        covers=(*covers, *modifiers.covers),
        reads=modifiers.reads,
    )


def _arguments(prose: Prose, said: SaidRule, found: Found) -> _Arguments:
    text, vocabulary, arguments = prose.text, prose.vocabulary, _Arguments()
    for slot, words in found.slots.items():
        if not (parameter := named(said.rule.parameters, slot)):
            continue
        if vocabulary.rules.word_set(parameter.own_kind):
            arguments[parameter] = text.words(words).lower().replace(" ", "_")
        elif parameter.kind == "stat":
            stats = (vocabulary.stat_in(text, each.words) for each in prose.all("a-stat", words))
            arguments[parameter] = f" {vocabulary.keyword('or')} ".join(x.name for x in stats if x)
        else:
            arguments[parameter] = str(number_in(text, words))
    return arguments


def _command(prose: Prose, rule: tree.Routine, arguments: _Arguments) -> Command:
    """A first argument that is required needs no name."""
    written = (
        f"{each.spelling(prose.book.language())} = " * bool(index or each.default) + arguments[each]
        for index, each in enumerate(rule.parameters)
        if each in arguments
    )
    return Command(rule.name.key, ", ".join(written))
