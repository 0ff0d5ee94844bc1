"""The words after an enemy that say how the fight may end, and what follows each way."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from turnto.recognition.actions import Test
from turnto.recognition.fights.rules import FightRule, Given
from turnto.recognition.guards.branches import Branch
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Stretch
from turnto.syntax.rules.tree import Result

_PAUSE = re.compile(r"[,:|]|\s[-–—]|[–—]\s")


@dataclass(eq=False)
class Mention:
    """Words that name an outcome."""

    branch: Branch
    words: Stretch
    outcomes: set[Result]
    limit: Given | None = None
    """It is reached, or for a win it is not."""
    proviso: Stretch | None = None
    """Words of the condition that are about the fight and were not understood."""
    test: Test | None = None
    """What else must be true."""
    other_limits: list[Given] = field(default_factory=list)
    """Any of them ends the fight in the same way."""

    @property
    def is_optional(self) -> bool:
        return all(each.optional for each in self.outcomes)


def condition_of(prose: Prose, branch: Branch) -> Stretch:
    pause = _PAUSE.search(prose.text.plain, prose.text.trimmed(branch.lead).start, branch.lead.end)
    is_cut = pause and _is_a_condition(prose, branch)
    return Stretch(branch.lead.start, pause.start() if pause and is_cut else branch.lead.end)


def _is_a_condition(prose: Prose, branch: Branch) -> bool:
    return bool(branch.opener or prose.begins("upon", branch.lead))


def mention_in(prose: Prose, rule: FightRule, branch: Branch, enemies: int) -> Mention | None:
    text, condition = prose.text, condition_of(prose, branch)
    if branch.opener in ("otherwise", "unless") or text.is_speech(branch.lead.start):
        return None
    # Without an "if" or a "when", the words must open their sentence.
    is_open = _is_a_condition(prose, branch)
    first = text.trimmed(condition).start
    limits = [
        x
        for x in rule.given("limits", text, condition)
        if x.value and (is_open or x.words.start == first)
    ]
    is_wish = prose.has("wish", Stretch(branch.whole.start, condition.end))
    named = [*_named(prose, rule, condition)]
    if limits or is_wish:
        named += (each for each in _named(prose, rule, branch.lead) if each[1].optional)
    named = [each for each in named if is_open or each[0].start == first]
    # "If you survive two rounds, you may flee" is no limit, and "if you win and flee" is a win.
    chosen = [each for each in named if each[1].optional] if limits or is_wish else []
    if limits and not chosen:
        return _of_limits(prose, rule, branch, sorted(limits, key=lambda x: x.words), named)
    if not named:
        return None
    words, outcome = min(chosen or named, key=lambda each: (each[0].start, -each[0].end))
    if is_wish and not outcome.optional and not prose.has("and", Stretch(first, words.start)):
        return None
    if not is_open and prose.is_just("bidding", words):
        return None
    mention = Mention(branch, words, {each for own, each in named if own == words})
    if rule.win in mention.outcomes:
        if _is_partial(prose, rule, condition, enemies):
            return None
        _add_proviso(prose, rule, mention, condition)
    return mention


def _named(prose: Prose, rule: FightRule, within: Stretch) -> Iterator[tuple[Stretch, Result]]:
    others = [each.words for each in rule.all(["<no-outcome>"], prose.text, within)]
    for outcome in rule.rule.results:
        for words, _ in rule.all(
            rule.said.phrases("outcomes", outcome.name.key), prose.text, within
        ):
            is_denied = prose.ends("denied", Stretch(within.start, words.start))
            is_more = (
                words.overlaps(x) and (x.start < words.start or x.end > words.end) for x in others
            )
            if not (is_denied or any(is_more)):
                yield words, outcome


def _of_limits(
    prose: Prose,
    rule: FightRule,
    branch: Branch,
    limits: list[Given],
    named: list[tuple[Stretch, Result]],
) -> Mention | None:
    limit, last = limits[0], limits[-1]
    if not (outcome := rule.outcome_at(limit.parameter)):
        return None
    mention = Mention(branch, limit.words, {outcome}, limit)
    condition = condition_of(prose, branch)
    gap = Stretch(limit.words.end, max(limit.words.end, last.words.start))
    if prose.is_just("or-else", gap) and rule.outcome_at(last.parameter) is outcome:
        mention.other_limits.append(last)
        mention.words = limit.words._replace(end=last.words.end)
    own = mention.words
    wins = [words for words, each in named if each is rule.win and not words.overlaps(own)]
    sides = Stretch(condition.start, own.start), Stretch(own.end, condition.end)
    if wins and any(prose.has("or", each) for each in sides):
        mention.outcomes |= {each for _, each in named if each is rule.win}
    elif wins and rule.win:
        # "If you win, and the fight lasts more than three rounds."
        return Mention(branch, wins[0], {rule.win}, proviso=limit.words)
    elif any(prose.has(cue, each) for each in sides for cue in ("in-rounds", "term-hedge")):
        mention.proviso = prose.text.trimmed(condition)
    return mention


def _is_partial(prose: Prose, rule: FightRule, condition: Stretch, enemies: int) -> bool:
    """It is about beating only some of them."""
    few = (words for words, count in rule.numbers_in(prose.text, condition) if count < enemies)
    spelt = (each for each in few if prose.text.words(each).isalpha())
    is_few = any(not prose.begins("a-round", Stretch(x.end, condition.end)) for x in spelt)
    return enemies > 1 and (is_few or bool(prose.has("some-enemies", condition)))


def _add_proviso(prose: Prose, rule: FightRule, win: Mention, condition: Stretch) -> None:
    rest = Stretch(win.words.end, condition.end)
    limits = [*rule.given("before", prose.text, condition)]
    if limits and not prose.has("won-late", rest):
        win.limit, win.proviso = limits[0], limits[0].words
    elif proviso := prose.has("win-proviso", rest):
        win.proviso = prose.text.trimmed(Stretch(proviso.words.start, rest.end))
