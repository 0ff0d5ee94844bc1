"""Rolls of dice on whose score a paragraph branches."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple, TypeVar

from turnto.messages import Message
from turnto.recognition.actions import Action, Command, Outcome, Outcomes
from turnto.recognition.guards.branches import Branch, branches_in, cases_in
from turnto.recognition.guards.conditions import TestReader
from turnto.recognition.guards.scores import Scores, scores_in
from turnto.recognition.prose import Prose
from turnto.recognition.rolls.modifiers import modifiers_of
from turnto.recognition.words.patterns import Found, count_and_sides, number_in
from turnto.recognition.words.text import Stretch

_MOST_DICE = 12
_PLUS = re.compile(r" ?([-+]) ?([0-9]{1,2})\b(?![-–:])")
_Named = TypeVar("_Named")


class Dice(NamedTuple):
    words: Stretch
    expression: str
    scores: range
    before: tuple[Command, ...] = ()
    """What gives the number, where the dice are a rule's."""
    doubt: Message | None = None


def rolls_in(prose: Prose, readers: Sequence[TestReader]) -> Iterator[Action]:
    found = [*dice_in(prose)]
    for dice, following in zip_longest(found, found[1:]):
        end = following.words.start if following else prose.text.whole.end
        if action := roll_of(prose, dice, end, readers):
            yield action


def unread_rolls_in(prose: Prose) -> Iterator[Action]:
    """For the words that no other reader wants. One that gives an amount is part of a change."""
    found = (each.words for each in prose.all("any-dice"))
    for line, (words, *_) in groupby(found, lambda each: prose.text.line_at(each.start)):
        if not _gives_amount(prose, Stretch(words.end, line.end)):
            yield Action(words, "roll", (), doubt=Message("recognition.unread-roll"))
    for each in prose.all("stat-tested"):
        yield Action(each.words, "test", (), doubt=Message("recognition.unread-roll"))


def dice_in(prose: Prose) -> Iterator[Dice]:
    for found in prose.all("any-dice"):
        count, sides = _size_of(prose, found)
        words, rest = (
            found.words,
            Stretch(found.words.end, prose.text.sentence_at(found.words.start).end),
        )
        if count == 1 and (times := prose.begins("times", rest)):
            count = number_in(prose.text, times.slots["count"]) if times.slots else 2
            words = Stretch(words.start, times.words.end)
        doubt = None if count else Message("recognition.how-many-dice")
        count = 2 if count is None else count
        expression, added = f"{count}d{sides}", 0
        if plus := _PLUS.match(prose.text.plain, words.end) if "dice" in found.slots else None:
            words, added = Stretch(words.start, plus.end()), int(plus[1] + plus[2])
            expression += f" {plus[1]} {plus[2]}"
        if 0 < count <= _MOST_DICE and sides > 1:
            yield Dice(
                words, expression, range(count + added, count * sides + added + 1), (), doubt
            )


def _gives_amount(prose: Prose, within: Stretch, sums: Sequence[Stretch] = ()) -> bool:
    """As in "and lose that many Stamina points"."""
    found = (each for each in prose.all("amount-of-stat", within) if "rolled" in each.slots)
    return any(not any(map(each.words.overlaps, sums)) for each in found)


def _size_of(prose: Prose, found: Found) -> tuple[int | None, int]:
    """How many dice, if the words say, and their sides."""
    if "dice" in found.slots:
        return count_and_sides(prose.text, found.slots["dice"])
    if "count" in found.slots:
        return number_in(prose.text, found.slots["count"]), 6
    named = (
        n for n, cue in enumerate(("one-die", "two-dice"), 1) if prose.is_just(cue, found.words)
    )
    return next(named, None), 6


def cases_after(
    prose: Prose, words: Stretch, end: int, read: Callable[[Stretch, bool], _Named | None]
) -> dict[Branch, _Named | None]:
    """The branches after a roll or a test, from the first that names an outcome, and what each
    names. There are none for a roll that is made again and again, or is only spoken of.
    """
    sentence = prose.text.sentence_at(words.start)
    before = Stretch(sentence.start, words.start)
    if prose.has("repeated", before) or prose.ends("mentioned", before):
        return {}
    roll = Action(words, "roll", (), outcomes=Outcomes((), lambda *_: frozenset()))
    found: dict[Branch, _Named | None] = {}
    for branch in (x for x in branches_in(prose, [roll]) if words.end <= x.lead.start < end):
        own = (read(each, bool(branch.opener)) for each in cases_in(prose, branch))
        if (named := next(filter(None, own), None)) or found:
            found[branch] = named
    return found


def roll_of(prose: Prose, dice: Dice, end: int, readers: Sequence[TestReader]) -> Action | None:
    """None unless its scores are named before `end`, or its score is a loss."""
    branches = cases_after(prose, dice.words, end, lambda *each: scores_in(prose, *each))
    cases = [each for each in branches.values() if each]
    is_bare = all(each.about == "stat" and not each.stat for each in cases)  # "The total equals…"
    loss = _as_loss(prose, dice, end, readers) if is_bare else None
    if loss or not cases:
        return loss
    start = next(iter(branches)).whole.start
    modifiers = modifiers_of(prose, dice.words, start, readers)
    if _gives_amount(prose, Stretch(dice.words.end, start), modifiers.covers):
        return None
    expression, scores = dice.expression + modifiers.written(), modifiers.applied(dice.scores)
    about, stat, is_open = {"total", "parity"}, None, bool(modifiers.terms)
    if cases[0].about == "stat":
        compared = prose.has("compare", Stretch(dice.words.end, start))
        stats = [prose.vocabulary.stat_in(prose.text, compared.slots["stat"])] if compared else []
        if not (stat := next(filter(None, [*stats, *(each.stat for each in cases)]), None)):
            return None
        expression, scores, about, is_open = (
            f"{expression} - {stat.name}",
            range(-1, 2),
            {"stat"},
            True,
        )
    elif cases[0].about == "double":
        if expression != "2d6":
            return None
        expression, scores, about = "1d6 - 1d6", range(-5, 6), {"double"}
    elif is_open:
        scores = _within_the_named(scores, branches)
        is_open = not any(each.about == "parity" for each in cases)

    def named_by(words: Stretch, has_if: bool) -> frozenset[Outcome]:
        found = scores_in(prose, words, has_if)
        is_like = found and found.about in about and found.stat in (None, stat)
        return found.among(scores) if found and is_like else frozenset()

    own = (each for each in cases if each.stat or each.about != "stat")  # Not a bare "if less".
    is_mixed = any(each.about not in about or each.stat not in (None, stat) for each in own)
    unclear = is_mixed or any(_hides_a_case(prose, x) for x, own in branches.items() if own)
    doubts = (
        dice.doubt,
        modifiers.doubt,
        Message("recognition.unclear-outcomes") if unclear else None,
    )
    return Action(
        dice.words,
        "roll",
        (*dice.before, Command("roll", expression)),
        modifiers.declarations + (stat.declarations if stat else ()),
        next(filter(None, doubts), None),
        Outcomes(tuple(scores), named_by, is_open),
        covers=modifiers.covers,
        reads=modifiers.reads,
    )


def _as_loss(prose: Prose, dice: Dice, end: int, readers: Sequence[TestReader]) -> Action | None:
    """As in "Roll one die and add 2. This is how much Stamina you lose"."""
    later = (x for x in prose.text.sentences if dice.words.end <= x.start < end)
    found = next(filter(None, (prose.begins("lost-as-rolled", each) for each in later)), None)
    if not found or not (stat := prose.vocabulary.stat_in(prose.text, found.slots["stat"])):
        return None
    rest = Stretch(found.words.end, prose.text.sentence_at(found.words.start).end)
    has_terms = any(prose.has(cue, rest) for cue in ("lasting", "asks", "roll-altered"))
    if has_terms or re.search("[0-9]", prose.text.words(rest)):
        return None
    modifiers = modifiers_of(prose, dice.words, found.words.start, readers)
    amount = dice.expression + modifiers.written()
    if modifiers.applied(dice.scores).start < 0:
        amount = f"{prose.vocabulary.keyword('max')}(0, {amount})"
    loss = Command("lose", f"({amount}) {stat.name}" if " " in amount else f"{amount} {stat.name}")
    return Action(
        dice.words,
        "change",
        (*dice.before, loss._replace(subject=stat.key)),
        modifiers.declarations + stat.declarations,
        dice.doubt or modifiers.doubt,
        covers=(found.words, *modifiers.covers),
        reads=modifiers.reads,
    )


def _within_the_named(scores: range, branches: dict[Branch, Scores | None]) -> range:
    """Authors forget how far a bonus can carry a total, so the outer ranges stand for the rest."""
    named = sorted({x for each in branches.values() if each for x in each.among(scores)})
    is_whole = all(own or not (each.opener or each.link) for each, own in branches.items())
    is_several = sum(map(bool, branches.values())) > 1
    return range(named[0], named[-1] + 1) if named and is_whole and is_several else scores


def _hides_a_case(prose: Prose, branch: Branch) -> bool:
    """As in "On 1–3 you slip, on 4–6 you do not", which has nothing to be cut at."""
    ranges = re.findall(r"[0-9] ?[-–—] ?[0-9]+(?! ?\w* ?\w*-)", prose.text.words(branch.whole))
    return len(ranges) > 1 and not prose.has("a-stat", branch.whole)
