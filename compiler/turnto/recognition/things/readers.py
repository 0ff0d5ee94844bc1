"""A paragraph's mentions of things as actions and tests, in the light of the whole book."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from turnto.messages import Message
from turnto.names import fold
from turnto.recognition.actions import Action, Command, Test
from turnto.recognition.conditions import joined, negated
from turnto.recognition.patterns import number_in
from turnto.recognition.proposals import Declaration, Kind
from turnto.recognition.prose import Prose
from turnto.recognition.scopes import Scope
from turnto.recognition.text import Stretch
from turnto.recognition.things.catalogue import Thing
from turnto.recognition.things.mentions import Asking, Manner, Mentions, Transfer
from turnto.recognition.things.naming import group_of
from turnto.recognition.things.nouns import Noun

_BONUS = re.compile(r"\+[0-9]+ +(?=\w)")
_KINDS: dict[str, Kind] = {"codeword": "codeword", "spell": "spell", "skill": "spell"}
_MANNERS: tuple[Manner, ...] = get_args(Manner)


def thing_test(prose: Prose, words: Stretch) -> Test | None:
    words = prose.text.trimmed(words)
    while aside := prose.begins("lead-in", words):
        words = prose.text.trimmed(Stretch(aside.words.end, words.end))
    asking = next((x for x in _mentions(prose).askings if x.words.start == words.start), None)
    if not asking or prose.text.trimmed(asking.words).end > words.end:
        return None
    rest = prose.text.trimmed(Stretch(min(asking.words.end, words.end), words.end))
    if rest.start == rest.end:
        return _test(prose, asking)
    between = Stretch(asking.words.end, words.end)
    is_cut = any(prose.has(each, between) for each in ("and", "or", "then"))
    if (
        is_cut
        or any(each in prose.text.words(between) for each in ",(:–—")
        or " -" in prose.text.words(between)
    ):
        return None
    test = _test(prose, asking)
    doubt = Message("recognition.qualified", words=prose.text.words(rest))
    return test and replace(test, doubt=test.doubt or doubt)


def add_way_tests(prose: Prose, scopes: list[Scope]) -> None:
    """To the links that have no "if". The reader chooses them, so a lack opens no other way."""
    mentions = _mentions(prose)
    for scope in scopes:
        asking = mentions.ways.get(scope.branch.link.at) if scope.branch.link else None
        if not asking or (scope.test and not scope.continues) or scope.branch.actions:
            continue
        is_condition = bool(scope.branch.opener) and asking in mentions.askings
        if not is_condition and (test := _test(prose, asking)) and test.condition:
            scope.test = replace(test, is_enough=False, is_binding=False)
            scope.words, scope.continues, scope.opposes = asking.words, None, ()


def _test(prose: Prose, asking: Asking) -> Test | None:
    nouns, joint = asking.listing
    if not any(each.is_thing or each.key.sort == "item" for each in nouns):
        return None
    if len(nouns) == 1 and not nouns[0].is_thing and nouns[0].article == "definite":
        return None  # "This item" is the one that was just asked for.
    vocabulary, words = prose.vocabulary, prose.text.words(asking.listing.words)
    meant = [prose.book.things_meant(each.key) if each.is_thing else () for each in nouns]
    if not all(meant) or joint == "mixed":
        return Test(
            "item", doubt=Message("recognition.unclear-thing", words=words), is_enough=False
        )
    parts = [
        joined(vocabulary, "or", [_has(prose, noun, each) for each in own])
        for noun, own in zip(nouns, meant, strict=True)
    ]
    test = joined(vocabulary, joint, parts)
    things = [each for own in meant for each in own]
    is_vague = any(
        own[1:] and x.article in ("definite", "own") for x, own in zip(nouns, meant, strict=True)
    )
    is_other = any(x.article == "other" and x.key.sort != "spell" for x in nouns)
    if is_vague or is_other:
        test = replace(test, doubt=Message("recognition.unclear-thing", words=words))
    if asking.is_denied:
        return negated(vocabulary, test)
    if all(each.key.sort == "spell" for each in things) and (joint == "or" or not things[1:]):
        price, group = _one_of(prose, things)
        return replace(test, price=price, declarations=(*test.declarations, *group))
    return test


def _has(prose: Prose, noun: Noun, thing: Thing) -> Test:
    has = f"{prose.vocabulary.keyword('has')} {thing.name}"
    return Test(
        _kind(thing),
        f"{thing.name} >= {noun.number}" if noun.number > 1 else has,
        subjects=frozenset([fold(thing.name)]),
        declarations=thing.declarations,
        doubt=thing.doubt,
        is_binding=thing.key.sort == "codeword",
    )


def _one_of(prose: Prose, things: Sequence[Thing]) -> tuple[str, tuple[Declaration, ...]]:
    """As an amount, with the group that it needs."""
    names, word = sorted({each.name for each in things}), prose.vocabulary.keyword
    if len(names) == 1:
        return names[0], ()
    group = f"_{word('or')}_".join(names)
    label = "spell-label" if things[0].key.sort == "spell" else "kit-label"
    is_new = not prose.book.group(fold(group))
    return f"1 {word('of')} {group}", (group_of(prose.vocabulary, group, label, names),) * is_new


def things_in(prose: Prose) -> Iterator[Action]:
    """A paragraph often tells of one gain twice: "You take the key. Note it on your sheet"."""
    mentions = _mentions(prose)
    same: dict[tuple[str, tuple[Thing, ...], int], list[Transfer]] = defaultdict(list)
    for each in mentions.transfers:
        case = sum(link.at < each.words.start for link in prose.text.links)
        same[each.verb, tuple(_things_of(prose, each)), case].append(each)
    wholesale = [*_wholesale(prose)]
    yield from wholesale
    picked = {x for _, things, _ in same for x in things if things[1:]}
    accounted = set(picked)
    for (verb, things, _), own in same.items():
        if len(things) == 1 and things[0] in picked:
            continue
        if things and (action := _action(prose, things, own)):
            accounted.update(things)
            yield action
        elif not things and not wholesale and not any(x[0] == verb and x[1] for x in same):
            for each in (each for each in own if each.manner == "ordered"):
                doubt = Message("recognition.unclear-thing", words=prose.text.words(each.words))
                yield Action(each.words, "item", (), doubt=doubt)
    yield from _suspected(prose, mentions, accounted)
    yield from _cast_in_place(prose, mentions)


def _things_of(prose: Prose, transfer: Transfer) -> Iterator[Thing]:
    for noun in transfer.nouns:
        if transfer.verb == "gain":
            yield from filter(None, [prose.book.thing_given(noun.key)])
        else:
            meant = prose.book.things_meant(noun.key)
            exact = prose.book.thing_given(noun.key)
            yield from [exact] if exact else meant if len(meant) == 1 else ()


def _action(prose: Prose, things: Sequence[Thing], told: list[Transfer]) -> Action | None:
    best = max(
        told, key=lambda x: (bool(x.price), not x.is_way, _MANNERS.index(x.manner), not x.is_guess)
    )
    thing, noun = things[0], best.nouns[0]
    is_guess = best.is_guess and all(each.is_guess or each.manner == "found" for each in told)
    is_optional = any(each.is_optional for each in told) or best.manner in ("found", "offered")
    if best.verb == "gain":
        is_sure = _is_surely_gained(prose, thing, best)
    else:
        is_sure = _is_surely_lost(prose, thing, best)
    if is_sure is None or (prose.text.is_speech(best.words.start) and not thing.is_wanted):
        return None
    if is_guess and not (thing.is_wanted or best.manner == "ordered"):
        return None
    key = "maybe-gained" if best.verb == "gain" else "maybe-lost"
    doubt = None if is_sure and not is_guess else Message(f"recognition.{key}", name=thing.label)
    amount, group = _one_of(prose, things)
    amount = f"{noun.number} {amount}" if noun.number > 1 and not group else amount
    declarations = (*(x for each in things for x in each.declarations), *group)
    money = prose.vocabulary.money.declarations if best.price else ()
    # The checks would take the "+2" of "a +2 sword" for an amount.
    bonus = _BONUS.search(prose.text.plain, *best.words)
    return Action(
        Stretch(bonus.end(), best.words.end) if bonus else best.words,
        _kind(thing),
        (Command(best.verb, amount, " ".join(fold(each.name) for each in things)),),
        (*declarations, *money),
        doubt,
        is_offered=best.verb == "gain" and is_optional,
        covers=(best.words, *best.covers),
        cost=best.price,
    )


def _is_surely_gained(prose: Prose, thing: Thing, told: Transfer) -> bool | None:
    """None for what is only part of the story."""
    noun, section = told.nouns[0], prose.text.section
    if thing.key.sort != "item":
        return (
            True
            if told.manner == "ordered"
            else None
            if thing.key.sort == "skill"
            else told.manner != "found" and None
        )
    is_used = thing.key in prose.book.place(section).settled or noun.article == "own"
    is_plain = thing.is_wanted or noun.is_plainly_thing
    if told.is_way:
        is_ahead = thing.key in prose.book.place(section).ahead
        return False if thing.is_wanted and not (is_ahead or is_used) else None
    if told.manner == "ordered":
        return None if noun.article == "own" else True
    if told.manner == "offered" and told.is_optional:
        return True if is_plain or told.price else None
    if is_used:
        return None
    is_new = noun.article == "indefinite" or not (noun.article or noun.label.isascii())
    is_notable = noun.is_marked and noun.is_portable
    if told.manner == "given" and is_new and (thing.is_wanted or noun.is_portable):
        return True
    if is_new and (
        is_notable or (thing.is_wanted and (noun.is_marked or len(thing.key.words) > 1))
    ):
        return True
    if (
        told.manner == "taken"
        and thing.is_wanted
        and (noun.is_marked or noun.article == "indefinite")
    ):
        return True
    return False if thing.is_wanted else None


def _is_surely_lost(prose: Prose, thing: Thing, told: Transfer) -> bool | None:
    if thing.key.sort == "spell" and thing.key in prose.book.place(prose.text.section).settled:
        return None  # The link has spent it.
    if told.manner == "ordered":
        return True
    if told.is_way or not thing.is_wanted or thing.key.sort != "item":
        return None
    return told.manner == "taken" and told.nouns[0].article in ("own", "definite")


def _wholesale(prose: Prose) -> Iterator[Action]:
    """The loss of everything, or of some things that the reader picks."""
    word = prose.vocabulary.keyword
    for words, slots in prose.all("wholesale"):
        number = number_in(prose.text, slots["amount"]) if "amount" in slots else 1
        share = word("all") if prose.has("everything", words) else f"{number} {word('of')}"
        rest = Stretch(words.end, prose.text.sentence_at(words.start).end)
        but = prose.has("except", rest)
        doubt = but and Message("recognition.qualified", words=prose.text.words(but.words))
        yield Action(words, "item", (Command("lose", f"{share} {word('items')}"),), doubt=doubt)


def _suspected(prose: Prose, mentions: Mentions, accounted: set[Thing]) -> Iterator[Action]:
    """What is asked for elsewhere and is named here, near a word such as "take"."""
    text, book = prose.text, prose.book
    forms = book.place(text.section).forms
    if not forms or not (cues := [each.words.start for each in prose.all("acquiring")]):
        return
    settled = book.place(text.section).settled | book.place(text.section).ahead
    for sentence in text.sentences:
        if not any(each in text.folded[sentence.start : sentence.end] for each in forms):
            continue
        for noun in book.nouns().all_in(mentions.passage, sentence):
            thing = book.thing_given(noun.key) if noun.is_thing else None
            if not thing or not thing.is_wanted or thing in accounted or thing.key in settled:
                continue
            is_entry = noun.words == text.trimmed(text.line_at(sentence.start))
            is_near = is_entry or len(thing.key.words) > 1 or any(map(sentence.holds, cues))
            is_new = is_entry or noun.article == "indefinite" or not noun.label.isascii()
            if (
                is_near
                and thing.key.sort == "item"
                and (is_new or noun.is_marked)
                and noun.article != "own"
            ):
                accounted.add(thing)
                command = Command("gain", thing.name, fold(thing.name))
                doubt = Message("recognition.maybe-gained", name=thing.label)
                yield Action(
                    noun.words, "item", (command,), thing.declarations, doubt, is_offered=True
                )


def _cast_in_place(prose: Prose, mentions: Mentions) -> Iterator[Action]:
    """A spell that is offered with no link has an effect that only the author can write."""
    settled = prose.book.place(prose.text.section).settled
    for words, _ in prose.all("may-cast") if mentions.names_spells else ():
        sentence = prose.text.sentence_at(words.start)
        noun = prose.book.nouns().at(mentions.passage, Stretch(words.end, sentence.end))
        thing = noun and noun.key.sort == "spell" and prose.book.thing_given(noun.key)
        if not (noun and thing) or thing.is_automatic or thing.key in settled:
            continue
        if not prose.has("cannot", sentence):
            command = Command("lose", thing.name, fold(thing.name))
            doubt = Message("recognition.spell-effect", name=thing.label)
            whole = Stretch(words.start, noun.words.end)
            yield Action(whole, "spell", (command,), thing.declarations, doubt, is_offered=True)


def _mentions(prose: Prose) -> Mentions:
    mentions = prose.book.mentions(prose.text.section)
    assert mentions
    return mentions


def _kind(thing: Thing) -> Kind:
    return _KINDS.get(thing.key.sort, "item")
