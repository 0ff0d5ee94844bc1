"""Changes to stats and money, and the conditions that ask about them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from turnto.messages import Message
from turnto.recognition.actions import Action, Command, Test
from turnto.recognition.proposals import Kind
from turnto.recognition.prose import Prose
from turnto.recognition.words.patterns import Found, count_and_sides, number_in
from turnto.recognition.words.text import Stretch
from turnto.recognition.words.vocabulary import Stat

_VERBS = ("lose", "gain")
_SIGNED = re.compile(r"[ (]*([-–−+])(?=[0-9])")
_FIGURE = re.compile(r"\b[0-9]{1,2}\b")
_LONGEST_UNREAD = 60
_COMPARISONS = ((">=", "at-least"), ("<=", "at-most"), (">", "above"), ("<", "below"), ("=", "is"))


def changes_in(prose: Prose) -> Iterator[Action]:
    last: Action | None = None
    for sentence in (each for each in prose.text.sentences if prose.has("a-stat", each)):
        for action in (*_whole_statements(prose, sentence), *_amounts(prose, sentence)):
            if last and not action.doubt and _restates(prose, last, action):
                yield replace(action, doubt=Message("recognition.restated"))
            else:
                yield action
            last = last if action.doubt else action


def _restates(prose: Prose, first: Action, second: Action) -> bool:
    """As in "You find 5 gold (add 5 gold to your sheet)"."""
    between = Stretch(first.words.end, second.words.end)
    if first.commands != second.commands or first.words.end > second.words.start:
        return False
    is_apart = any(between.holds(each.at) for each in prose.text.links)
    return not (is_apart or any(prose.has(x, between) for x in ("if", "otherwise", "further")))


def unread_changes_in(prose: Prose) -> Iterator[Action]:
    """A verb, a stat and a figure in one sentence, in a wording that no pattern knows."""
    text = prose.text
    for sentence in text.sentences:
        figure = _FIGURE.search(text.plain, *sentence)
        verb = figure and prose.has("changing", sentence)
        if figure and verb and (stat := prose.has("a-stat", sentence)):
            parts = (Stretch(*figure.span()), verb.words, stat.words)
            words = Stretch(min(parts).start, max(parts).end)
            if words.end - words.start <= _LONGEST_UNREAD and not text.is_speech(words.start):
                yield Action(words, "change", (), doubt=Message("recognition.unclear-change"))


def _whole_statements(prose: Prose, sentence: Stretch) -> Iterator[Action]:
    """Those whose verb is not simply followed by an amount."""
    for verb in _VERBS:
        for found in prose.all(f"{verb}-statement", sentence):
            # In "increase it by 1", the stat is the last that was named.
            named = prose.all("yours", Stretch(sentence.start, found.words.start))[-1:]
            found = found._replace(slots=(named[0].slots if named else {}) | found.slots)
            if "stat" not in found.slots:
                continue
            yield from (first := [*_change(prose, verb, found, found.words.start)])
            # As in "Reduce your Skill by 1 and your Stamina by 3".
            while more := prose.begins("further-stat", Stretch(found.words.end, sentence.end)):
                own = _change(prose, verb, found := more, more.words.start)
                yield from (replace(x, doubt=y.doubt or x.doubt) for x in own for y in first)
    for found in prose.all("restored", sentence):
        stats = [_stat_of(prose, each) for each in prose.all("a-stat", found.words)]
        if all(each.is_capped for each in stats):
            top = prose.vocabulary.keyword("max")
            sets = (Command("set", f"{x.name} = {x.name}.{top}", x.key) for x in stats)
            doubt = _doubt_of_subject(prose, found.words)
            yield Action(found.words, "change", tuple(sets), doubt=doubt)


def _amounts(prose: Prose, sentence: Stretch) -> Iterator[Action]:
    """Each takes its verb from the words before it, or from the amount that it is joined to."""
    last: Action | None = None
    for found in prose.all("amount-of-stat", sentence):
        start = last.words.end if last else sentence.start
        before, after = Stretch(start, found.words.start), Stretch(found.words.end, sentence.end)
        is_moved = any(prose.ends(each, before) for each in (*_VERBS, "gain-hint"))
        if (prose.ends("held", before) and not is_moved) or prose.begins("bound", after):
            continue
        if last and last.commands and _is_joint(prose, before):
            listed = _change(prose, last.commands[0].word, found, found.words.start)
            actions = [replace(each, doubt=last.doubt or each.doubt) for each in listed]
        else:
            actions = [*_with_verb(prose, found, before)]
        yield from actions
        last = actions[0] if actions else last


def _is_joint(prose: Prose, between: Stretch) -> bool:
    return prose.text.words(between) == "," or bool(prose.is_just("and-also", between))


def _with_verb(prose: Prose, found: Found, before: Stretch) -> Iterator[Action]:
    is_money = _stat_of(prose, found) is prose.vocabulary.money
    # Elsewhere in a sentence, a minus may be a dash, and a plus may be a sword's.
    signed = _SIGNED.match(prose.text.plain, prose.text.sentence_at(found.words.start).start)
    if signed and found.words.holds(signed.end()):
        return _change(prose, "gain" if signed[1] == "+" else "lose", found, found.words.start)
    for verb in _VERBS:
        lead = prose.ends(verb, before)
        # One takes damage as a loss, but not money.
        if lead and not (is_money and verb == "lose" and prose.has("taking", lead.words)):
            return _change(prose, verb, found, lead.words.start)
    hints = [(x.words.start, verb) for verb in _VERBS for x in prose.all(f"{verb}-hint", before)]
    if not hints and is_money and prose.text.is_speech(found.words.start):
        return iter(())
    verb = max(hints, default=(0, "lose"))[1]
    other = "gain" if verb == "lose" else "lose"
    return (
        replace(
            each,
            doubt=Message("recognition.unclear-change"),
            opposite=tuple(
                x._replace(word=other) for x in each.commands if "all" not in found.slots
            ),
            is_offered=bool(each.price),  # A sum that is only named is more often asked than paid.
        )
        for each in _change(prose, verb, found, found.words.start)
    )


def _change(prose: Prose, verb: str, found: Found, start: int) -> Iterator[Action]:
    stat, words = _stat_of(prose, found), Stretch(start, found.words.end)
    if stat.is_derived:
        return
    is_money = stat is prose.vocabulary.money
    amount, covers = _amount_in(prose, found)
    sentence = prose.text.sentence_at(start)
    rest = Stretch(words.end, sentence.end)
    doubt = _doubt_of_subject(prose, words) or _doubt_of_rest(prose, stat, rest)
    if "rolled" in found.slots and not is_money and prose.begins("adding", words):
        # "Roll a die and add it to your Skill" is more often a sum to compare.
        doubt = doubt or Message("recognition.unclear-change")
    is_price = is_money and verb == "lose"
    is_quoted = prose.begins("quoted-price", words) or prose.begins("purpose", sentence)
    is_asked = is_price and bool(is_quoted)
    doubt = doubt or (Message("recognition.price") if is_asked else None)
    yield Action(
        words,
        "money" if is_money else "change",
        (Command(verb, f"{amount} {stat.name}", stat.key),) if amount else (),
        stat.declarations,
        doubt if amount else Message("recognition.unclear-change"),
        price=f"{amount} {stat.name}" if is_price and amount.isdigit() else "",
        is_offered=bool(is_asked),
        covers=covers,
    )


def _amount_in(prose: Prose, found: Found) -> tuple[str, tuple[Stretch, ...]]:
    """As a command says it, with the words elsewhere that tell what to roll for it."""
    text, slots, vocabulary = prose.text, found.slots, prose.vocabulary
    if "all" in slots:
        return vocabulary.keyword("all"), ()
    if "rolled" in slots:
        sentence = text.sentence_at(found.words.start)
        dice = prose.all("dice-rolled", sentence)
        if len(dice) != 1 or prose.has("arithmetic", sentence):
            return "", ()
        count = number_in(text, dice[0].slots["count"]) if dice[0].slots else 1
        return vocabulary.dice(count), (dice[0].words,)
    if "dice" in slots:
        return vocabulary.dice(*count_and_sides(text, slots["dice"])), ()
    least = number_in(text, slots["amount"]) if "amount" in slots else 1
    if "most" not in slots:
        return str(least), ()
    dice = prose.all("dice-rolled", text.sentence_at(found.words.start))
    is_dice = number_in(text, slots["most"]) == 6 * least
    return vocabulary.dice(least) if is_dice else "", tuple(each.words for each in dice)


def _doubt_of_subject(prose: Prose, words: Stretch) -> Message | None:
    before = Stretch(prose.text.sentence_at(words.start).start, words.start)
    if prose.text.words(before).rstrip().endswith(","):  # "If you eat it, restore 4"
        return None
    if prose.ends("somebody-else", before) and not prose.ends("yourself", before):
        return Message("recognition.somebody-else")
    return None


def _doubt_of_rest(prose: Prose, stat: Stat, rest: Stretch) -> Message | None:
    if prose.begins("not-yours", rest):
        return Message("recognition.somebody-else")
    if other := prose.begins("or", rest):
        return Message("recognition.alternative", words=prose.text.words(other.words))
    lasting = prose.has("lasting", rest) if stat.is_capped else None
    if lasting and not prose.has("within-limit", rest):
        return Message("recognition.lasting", words=prose.text.words(lasting.words))
    return None


def _stat_of(prose: Prose, found: Found) -> Stat:
    stat = prose.vocabulary.stat_in(prose.text, found.slots["stat"])
    assert stat
    return stat


def stat_test(prose: Prose, words: Stretch) -> Test | None:
    for operator, cue in _COMPARISONS:
        if found := prose.is_just(f"stat-{cue}", words):
            stat, amount = _stat_of(prose, found), found.slots.get("amount")
            condition = f"{stat.name} {operator} {number_in(prose.text, amount) if amount else 0}"
            kind: Kind = "money" if stat is prose.vocabulary.money else "condition"
            return Test(kind, condition, "", frozenset([stat.key]), stat.declarations)
    return None
