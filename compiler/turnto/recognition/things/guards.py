"""What a paragraph asks for, as tests of the book's things."""

import re
from collections.abc import Sequence
from dataclasses import replace

from turnto.messages import Message
from turnto.names import fold
from turnto.recognition.actions import Test
from turnto.recognition.guards.conditions import joined, negated
from turnto.recognition.guards.scopes import Scope
from turnto.recognition.names.catalogue import Thing
from turnto.recognition.names.mentions import Asking
from turnto.recognition.names.nouns import Noun
from turnto.recognition.proposals import Declaration
from turnto.recognition.prose import Prose
from turnto.recognition.things.naming import group_of
from turnto.recognition.words.text import Stretch

_PAUSE = re.compile(r"[,(:–—]| -")


def thing_test(prose: Prose, words: Stretch) -> Test | None:
    words = prose.text.trimmed(words)
    while aside := prose.begins("lead-in", words):
        words = prose.text.trimmed(Stretch(aside.words.end, words.end))
    asking = next((x for x in prose.mentions.askings if x.words.start == words.start), None)
    if not asking or prose.text.trimmed(asking.words).end > words.end:
        return None
    rest = prose.text.trimmed(Stretch(min(asking.words.end, words.end), words.end))
    if rest.start == rest.end:
        return _test(prose, asking)
    between = Stretch(asking.words.end, words.end)
    is_cut = any(prose.has(each, between) for each in ("and", "or", "then"))
    if is_cut or _PAUSE.search(prose.text.plain, *between):
        return None
    test = _test(prose, asking)
    doubt = Message("recognition.qualified", words=prose.text.words(rest))
    return test and replace(test, doubt=test.doubt or doubt)


def add_way_tests(prose: Prose, scopes: list[Scope]) -> None:
    """To the links that have no "if". The reader chooses them, so a lack opens no other way."""
    mentions = prose.mentions
    for scope in scopes:
        asking = mentions.ways.get(scope.branch.link.at) if scope.branch.link else None
        if not asking or (scope.test and not scope.continues) or scope.branch.actions:
            continue
        is_condition = bool(scope.branch.opener) and asking in mentions.askings
        if not is_condition and (test := _test(prose, asking)) and test.condition:
            scope.test = replace(test, is_enough=False, is_binding=False)
            scope.words, scope.continues, scope.opposes = asking.words, None, ()


def _test(prose: Prose, asking: Asking) -> Test | None:
    if asking.without:
        held = _test(prose, asking._replace(without=None))
        lacked = _test(prose, Asking(asking.words, asking.without, is_denied=True))
        return held and lacked and joined(prose.vocabulary, "and", [held, lacked])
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
    if found := prose.begins("having-found", asking.words):  # He may have lost it since.
        doubt = Message("recognition.qualified", words=prose.text.words(found.words))
        test = replace(test, doubt=test.doubt or doubt)
    if asking.is_denied:
        return negated(vocabulary, test)
    if all(each.key.sort == "spell" for each in things) and (joint == "or" or not things[1:]):
        price, group = one_of(prose, things)
        return replace(test, price=price, declarations=(*test.declarations, *group))
    return test


def _has(prose: Prose, noun: Noun, thing: Thing) -> Test:
    has = f"{prose.vocabulary.keyword('has')} {thing.name}"
    declared = [each.name for each in thing.declarations]
    return Test(
        thing.kind,
        f"{thing.name} >= {noun.number}" if noun.number > 1 else has,
        subjects=frozenset([fold(thing.name)]),
        declarations=thing.declarations,
        doubt=thing.doubt,
        is_binding=thing.key.sort == "codeword",
        is_attainable=thing.is_found or "hero" in declared or not declared,
    )


def one_of(prose: Prose, things: Sequence[Thing]) -> tuple[str, tuple[Declaration, ...]]:
    """The name by which a command means any one of them, with the group that it needs."""
    names, word = sorted({each.name for each in things}), prose.vocabulary.keyword
    if len(names) == 1:
        return names[0], ()
    group = f"_{word('or')}_".join(names)
    label = "spell-label" if things[0].key.sort == "spell" else "kit-label"
    is_new = not prose.book.group(fold(group))
    return group, (group_of(prose.vocabulary, group, label, names),) * is_new
