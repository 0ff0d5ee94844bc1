"""What a paragraph's sentences change in a fight: its bonuses, wounds, limits and the like."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from turnto.recognition.actions import Test
from turnto.recognition.fights.enemies import Enemy
from turnto.recognition.fights.rules import FightRule, Given, usual_value
from turnto.recognition.guards.conditions import TestReader, negated, test_in
from turnto.recognition.proposals import Declaration
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Stretch
from turnto.syntax import ast
from turnto.syntax.rules.tree import Parameter, Routine
from turnto.syntax.traversal import nodes


@dataclass
class Terms:
    prose: Prose
    rule: FightRule
    readers: Sequence[TestReader]
    enemies: Sequence[Enemy] = ()
    arguments: dict[Parameter, str] = field(default_factory=dict)
    passages: list[str] = field(default_factory=list)
    """The lines to go under the call."""
    declarations: list[Declaration] = field(default_factory=list)
    covers: list[Stretch] = field(default_factory=list)

    def given_in(self, within: Stretch) -> list[Given]:
        """Of two that share words, as in "not together", the one that begins first."""
        found = [
            x for key in ("without", "with") for x in self.rule.given(key, self.prose.text, within)
        ]
        return [
            x
            for x in found
            if not any(y.words.overlaps(x.words) and y.words < x.words for y in found)
        ]

    def read(self, sentence: Stretch, given: list[Given]) -> bool:
        """Takes its terms if it understands all that it says of the fight."""
        prose, rule, text = self.prose, self.rule, self.prose.text
        losses = [
            (keys[-1], each)
            for keys, phrases in rule.said.entries.items()
            if keys[:2] == (rule.rule.name.key, "losses")
            for each in rule.all(phrases, text, sentence)
            if "stat" in each.slots
        ]
        given = [x for x in given if not any(x.words.overlaps(y.words) for _, y in losses)]
        idle = [x for x in given if len(self.enemies) == 1 and prose.is_just("of-several", x.words)]
        given = [x for x in given if x not in idle or self.enemies[0].count > 1]
        stated = [*(each.words for each in given), *(each.words for _, each in losses)]
        known = [
            *stated,
            *(x.words for x in idle),
            *(x.words for x in rule.all(rule.said.phrases("usual"), text, sentence)),
        ]
        if stated:
            known += (
                x.words for cue in ("for-the-fight", "next-fight") for x in prose.all(cue, sentence)
            )
        if not known:
            return False
        condition, test = self._condition(sentence, known)
        known += [condition] if condition else []
        is_numeric = bool(losses) or any(isinstance(each.value, int) for each in given)
        cues = ("fight-term", "term-hedge", "fight-roll", "if") if is_numeric else ("fight-term",)
        left = [x.words for cue in cues for x in prose.all(cue, sentence)]
        if any(not any(map(each.overlaps, known)) for each in left):
            return False
        # "For the first round of this fight" is not for the whole of it.
        own = [*stated, *(each.words for each in prose.all("each-round", sentence))]
        if stated and not all(
            any(map(x.words.overlaps, own)) for x in prose.all("in-rounds", sentence)
        ):
            return False
        if condition and stated and not (test and all(isinstance(x.value, int) for x in given)):
            return False
        if test and prose.has("spent", Stretch(sentence.start, text.line_at(sentence.start).end)):
            return False
        if is_numeric and (self._is_about_some(sentence) or self._is_left_out(given, test)):
            return False
        is_mixed = len({x.parameter for x in given}) < len({(x.parameter, x.value) for x in given})
        if is_mixed or not all(self._fits(each, test) for each in given):
            return False
        for each in given:
            value = self._if(test, each.value, usual_value(each.parameter))
            old = self.arguments.get(each.parameter, value)
            self.arguments[each.parameter] = (
                value if old == value else f"{old} + {value}".replace("+ -", "- ")
            )
        for passage, (_, slots) in losses:
            self._add_loss(passage, self._if(test, rule.amount_in(text, slots), 0), slots["stat"])
        self.declarations += test.declarations if test and stated else ()
        self.covers += known if stated else []
        return True

    def _is_left_out(self, given: list[Given], test: Test | None) -> bool:
        """The paragraph has its fight already, and that lacks the term."""
        every = self.prose.text.section.each(ast.RuleCall)
        calls = [each for each in every if each.call.routine is self.rule.rule]
        passed = {each for own in calls for each in own.call.passed}
        names = {each.key for each in nodes(calls) if isinstance(each, ast.Name)}
        has_all = all(x.parameter in passed for x in given) and (
            given or any(x.inserts for x in calls)
        )
        return bool(calls) and not (has_all and (not test or test.subjects <= names))

    def _is_about_some(self, sentence: Stretch) -> bool:
        """It has a word of the names of some of the enemies, and not of all."""
        names = [_stems(each.name.text) for each in self.enemies]
        return any(
            0 < sum(x in each for each in names) < len(names)
            for x in _stems(self.prose.text.words(sentence))
        )

    def _fits(self, given: Given, test: Test | None) -> bool:
        words, parameter, value = given
        is_sum = (
            isinstance(value, int)
            and not usual_value(parameter)
            and not self.rule.outcome_at(parameter)
        )
        # The same bonus again may be a reminder, or a second one.
        if is_sum and not test and self.arguments.get(parameter) == str(value):
            return False
        if not is_sum and self.arguments.get(parameter, str(value)) != str(value):
            return False
        # "Each wound costs you 1 point" may well be on top of the usual loss.
        is_small = isinstance(value, int) and 0 < value <= usual_value(parameter)
        return not (is_small and not self.prose.has("instead", words)) and not (
            test and self.rule.outcome_at(parameter)
        )

    def _condition(
        self, sentence: Stretch, known: list[Stretch]
    ) -> tuple[Stretch | None, Test | None]:
        """Its words, with their "if", and what they ask if that can be enforced."""
        prose = self.prose
        for cue in ("unless", "if"):
            for opener, _ in prose.all(cue, sentence):
                if any(map(opener.overlaps, known)):
                    continue
                end = min((x.start for x in known if x.start > opener.start), default=sentence.end)
                rest = Stretch(opener.end, end)
                commas = (at for at in range(*rest) if prose.text.plain[at] in ",(")
                ends = {end, *commas, *(x.words.start for x in prose.all("then", rest))}
                for words in (
                    prose.text.trimmed(Stretch(rest.start, x)) for x in sorted(ends, reverse=True)
                ):
                    test = test_in(prose, words, self.readers) if words.end > words.start else None
                    is_cut = prose.begins("or", Stretch(words.end, end)) or prose.begins(
                        "and", Stretch(words.end, end)
                    )
                    is_sound = test and test.is_enough and test.is_attainable and not test.doubt
                    if test and test.condition and is_sound and not is_cut:
                        return Stretch(opener.start, words.end), negated(
                            prose.vocabulary, test
                        ) if cue == "unless" else test
                return opener, None
        return None, None

    def _if(self, test: Test | None, value: int | str, otherwise: int) -> str:
        word = self.prose.vocabulary.keyword
        return (
            f"({value} {word('if')} {test.condition} {word('else')} {otherwise})"
            if test
            else str(value)
        )

    def _add_loss(self, block: str, amount: str, words: Stretch) -> None:
        vocabulary = self.prose.vocabulary
        stat = vocabulary.stat_in(self.prose.text, words)
        assert stat
        self.add_line(vocabulary.rules.routines[block], "lose", f"{amount} {stat.name}")
        self.declarations += stat.declarations

    def add_line(self, block: Routine, command: str, arguments: str) -> None:
        """To a passage within the fight. Neither prints anything."""
        word = self.prose.vocabulary.keyword
        heading = f'? {block.spelling(self.prose.vocabulary.language)} {word("as")} ""'
        self.passages += [heading] * (heading not in self.passages)
        line = f'    ! {word(command)} {arguments} {word("as")} ""'
        self.passages.insert(self.passages.index(heading) + 1, line)


def _stems(words: str) -> set[str]:
    return set(re.findall(r"\b[^\W\d]{4}", words.lower()))
