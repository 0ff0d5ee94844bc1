"""What a paragraph gives and takes, as actions on the book's things."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from turnto.messages import Message
from turnto.names import fold
from turnto.recognition.actions import Action, Command
from turnto.recognition.names.catalogue import Thing
from turnto.recognition.names.mentions import Manner, Transfer, Verb
from turnto.recognition.names.nouns import Noun
from turnto.recognition.prose import Prose
from turnto.recognition.things.antecedents import is_entry
from turnto.recognition.things.guards import one_of
from turnto.recognition.words.patterns import number_in
from turnto.recognition.words.text import Stretch

_BONUS = re.compile(r"\+[0-9]+ +(?=\w)")
_MANNERS: tuple[Manner, ...] = get_args(Manner)

_Reading = Literal["sure", "doubtful", "story"]


def things_in(prose: Prose) -> Iterator[Action]:
    """A paragraph often tells of one gain twice: "You take the key. Note it on your sheet"."""
    same: dict[tuple[Verb, tuple[Thing, ...], int], list[Transfer]] = defaultdict(list)
    for each in prose.mentions.transfers:
        case = sum(link.at < each.words.start for link in prose.text.links)
        same[each.verb, tuple(_things_of(prose, each)), case].append(each)
    yield from (wholesale := [*_wholesale(prose)])
    picked = {each for _, things, _ in same for each in things if things[1:]}
    accounted = set(picked)
    for (verb, things, case), told in same.items():
        is_taken_later = any(x[:2] == (verb, things) and x[2] > case for x in same)
        if is_taken_later and all(each.manner == "found" for each in told):
            continue
        if not things:
            is_alone = not (wholesale or any(x == verb and own for x, own, _ in same))
            unread = [each for each in told if is_alone and each.manner in ("ordered", "offered")]
            for each in unread[:1]:
                doubt = Message("recognition.unclear-thing", words=prose.text.words(each.words))
                yield Action(each.words, "item", (), doubt=doubt)
        elif (things[1:] or things[0] not in picked) and (action := _action(prose, things, told)):
            accounted.update(things)
            yield action
    yield from _suspected(prose, accounted)
    yield from _cast_in_place(prose)


def _things_of(prose: Prose, transfer: Transfer) -> Iterator[Thing]:
    for noun in transfer.nouns:
        if thing := prose.book.thing_given(noun.key):
            yield thing
        elif transfer.verb == "lose" and len(meant := prose.book.things_meant(noun.key)) == 1:
            yield from meant


def _action(prose: Prose, things: Sequence[Thing], told: list[Transfer]) -> Action | None:
    best = max(told, key=_weight)
    thing, noun, is_gain = things[0], best.nouns[0], best.verb == "gain"
    reading = (_as_gain if is_gain else _as_loss)(prose, thing, best)
    is_guess = all(each.is_guess or each.manner == "found" for each in told) and best.is_guess
    is_guess |= is_gain and noun.key.words < thing.key.words
    is_idle = prose.text.is_speech(best.words.start) or (
        is_guess and not best.is_optional and best.manner != "ordered"
    )
    if reading == "story" or (is_idle and not thing.is_wanted):
        return None
    doubt = thing.doubt if not is_gain else None
    if reading == "doubtful" or is_guess:
        doubt = Message(f"recognition.maybe-{'gained' if is_gain else 'lost'}", name=thing.label)
    amount, group = one_of(prose, things)
    is_counted = noun.number > 1 and not things[1:] and thing.key.sort in ("item", "spell")
    amount = f"{noun.number} {amount}" if is_counted else amount
    money = prose.vocabulary.money.declarations if best.price else ()
    # The checks would take the "+2" of "a +2 sword" for an amount.
    bonus = _BONUS.search(prose.text.plain, *best.words)
    is_optional = any(each.is_optional for each in told) or best.manner in ("found", "offered")
    return Action(
        Stretch(bonus.end(), best.words.end) if bonus else best.words,
        thing.kind,
        (Command(best.verb, amount, " ".join(fold(each.name) for each in things)),),
        (*(x for each in things for x in each.declarations), *group, *money),
        doubt,
        is_offered=is_gain and is_optional and not best.is_way,
        covers=(best.words, *best.covers),
        cost=best.price,
    )


def _weight(told: Transfer) -> tuple[int, ...]:
    return bool(told.price), not told.is_way, not told.is_guess, _MANNERS.index(told.manner)


def _as_gain(prose: Prose, thing: Thing, told: Transfer) -> _Reading:
    """What no paragraph asks for is hardly worth the author's time unless it is plainly given."""
    noun, place = told.nouns[0], prose.book.place(prose.text.section)
    unsure: _Reading = "doubtful" if thing.is_wanted else "story"
    is_used = thing.key in place.settled
    if noun.article == "own" or (told.is_way and (is_used or thing.key in place.ahead)):
        return "story"
    if told.is_way:
        return "doubtful" if told.price else unsure
    if told.manner == "ordered":
        return "sure"
    if thing.key.sort != "item":
        return "story" if is_used or told.manner == "found" else unsure
    is_plain = noun.is_plainly_thing or thing.is_wanted or not thing.declarations
    if told.manner == "offered" and told.is_optional:
        return "sure" if is_plain else "doubtful" if noun.article or noun.is_new else "story"
    if is_used:
        return "story"
    is_last = prose.text.plain.startswith((".", "!"), told.words.end)
    is_distinct = noun.is_marked or len(thing.key.words) > 1 or (noun.is_portable and is_last)
    if told.manner == "given":
        is_sure = (noun.is_new and is_plain) or (noun.is_marked and noun.is_portable)
    elif told.manner == "taken":
        is_sure = thing.is_wanted or (noun.is_marked and noun.is_portable)
    elif told.manner == "found":
        is_notable = is_distinct if thing.is_wanted else noun.is_marked and noun.is_portable
        is_sure = noun.is_new and is_notable
    else:
        is_sure = False
    return "sure" if is_sure else unsure


def _as_loss(prose: Prose, thing: Thing, told: Transfer) -> _Reading:
    if thing.key.sort == "spell" and thing.key in prose.book.place(prose.text.section).settled:
        return "story"  # The link has spent it.
    if told.manner == "ordered":
        return "sure"
    if told.is_way or thing.key.sort != "item":
        return "story"
    noun = told.nouns[0]
    is_lost = told.manner == "taken" and noun.is_plainly_thing and noun.article != "indefinite"
    if is_lost and (thing.is_wanted or not thing.declarations):
        return "sure"
    return "doubtful" if thing.is_wanted else "story"


def _wholesale(prose: Prose) -> Iterator[Action]:
    """The loss of everything, or of some things that the reader picks."""
    word = prose.vocabulary.keyword
    for words, slots in prose.all("wholesale"):
        number = number_in(prose.text, slots["amount"]) if "amount" in slots else 1
        share = word("all") if prose.has("everything", words) else f"{number} {word('of')}"
        but = prose.has("except", Stretch(words.start, prose.text.sentence_at(words.start).end))
        doubt = but and Message("recognition.qualified", words=prose.text.words(but.words))
        yield Action(words, "item", (Command("lose", f"{share} {word('items')}"),), doubt=doubt)


def _suspected(prose: Prose, accounted: set[Thing]) -> Iterator[Action]:
    """What is asked for elsewhere, and is named here in a list or near a word such as "take"."""
    text, book, place = prose.text, prose.book, prose.book.place(prose.text.section)
    for sentence in text.sentences if place.forms else ():
        for noun in book.nouns().with_words(prose.mentions.passage, sentence, place.forms):
            thing = book.thing_given(noun.key) if noun.is_thing else None
            if not thing or not thing.is_wanted or thing in accounted:
                continue
            is_item = thing.key.sort == "item" and thing.key not in place.settled | place.ahead
            if (is_item and _may_be_given(prose, thing, noun, sentence)) or _is_loose(prose, noun):
                accounted.add(thing)
                command = Command("gain", thing.name, fold(thing.name))
                doubt = Message("recognition.maybe-gained", name=thing.label)
                declared = thing.declarations
                yield Action(
                    noun.words, thing.kind, (command,), declared, doubt, is_offered=is_item
                )


def _may_be_given(prose: Prose, thing: Thing, noun: Noun, sentence: Stretch) -> bool:
    """Less is needed for a thing that was found nowhere else."""
    line = prose.text.line_at(sentence.start)
    if noun.article == "own" or noun.key.words < thing.key.words:
        return False
    if prose.has("asks", before := Stretch(sentence.start, noun.words.start)) and prose.has(
        "holding", before
    ):
        return False
    if noun.words.start == prose.text.trimmed(line).start and is_entry(prose.text.words(line)):
        return bool(prose.has("acquiring", prose.text.whole))
    is_told = bool(prose.has("acquiring", sentence))
    if thing.is_found:
        return is_told and noun.is_new
    is_distinct = noun.is_portable and (noun.is_marked or len(thing.key.words) > 1)
    return (is_told and noun.is_new) or (is_distinct and (is_told or noun.is_new))


def _is_loose(prose: Prose, noun: Noun) -> bool:
    """A codeword that is not asked for is surely noted or erased, however that is worded."""
    is_asked = any(noun.words.overlaps(each.words) for each in prose.mentions.askings)
    sentence = prose.text.sentence_at(noun.words.start)
    is_named = prose.has("codeword", sentence) or prose.has("on-sheet", sentence)
    return noun.key.sort == "codeword" and bool(is_named) and not is_asked


def _cast_in_place(prose: Prose) -> Iterator[Action]:
    """A spell that is offered with no link has an effect that only the author can write."""
    settled = prose.book.place(prose.text.section).settled
    for words, _ in prose.all("may-cast") if prose.mentions.names_spells else ():
        sentence = prose.text.sentence_at(words.start)
        noun = prose.book.nouns().at(prose.mentions.passage, Stretch(words.end, sentence.end))
        thing = noun and noun.key.sort == "spell" and prose.book.thing_given(noun.key)
        if not (noun and thing) or thing.is_automatic or thing.key in settled:
            continue
        if not prose.has("cannot", sentence):
            command = Command("lose", thing.name, fold(thing.name))
            doubt = Message("recognition.spell-effect", name=thing.label)
            whole = Stretch(words.start, noun.words.end)
            yield Action(whole, "spell", (command,), thing.declarations, doubt, is_offered=True)
