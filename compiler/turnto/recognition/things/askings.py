"""Where a paragraph asks whether the reader has something."""

import re
from collections.abc import Iterator
from itertools import takewhile

from turnto.recognition.names.mentions import Asking
from turnto.recognition.names.nouns import Listing, Noun, Passage
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import LINK, Stretch

_LAST_WORD = re.compile(r"(\w+)\W*$")


def askings_in(prose: Prose, passage: Passage) -> list[Asking]:
    found: list[Asking] = []
    for sentence in prose.text.sentences:
        words = passage.plain[sentence.start : sentence.end]
        if not ("?" in words or LINK in words or prose.has("asks", sentence)):
            continue
        for verb, _ in prose.all("holding", sentence):
            asking = _asking(prose, passage, verb, sentence)
            if not asking and found and found[-1].is_denied:
                asking = _reversal(prose, verb, found[-1])
            if asking:
                found.append(asking._replace(is_denied=bool(prose.is_just("lacking", verb))))
    return found


def _asking(prose: Prose, passage: Passage, verb: Stretch, sentence: Stretch) -> Asking | None:
    nouns = prose.book.nouns()
    before, after = Stretch(sentence.start, verb.start), Stretch(verb.end, sentence.end)
    word = _LAST_WORD.search(passage.folded, max(before.start, before.end - 30), before.end)
    if not word or word[1] in nouns.listed("asking"):
        if listing := nouns.listing(passage, after):
            # Whoever reads the stats has the rest.
            own = tuple(takewhile(lambda each: each.key.sort != "stat", listing.nouns))
            if not (listing := listing._replace(nouns=own)).nouns:
                return None
            asking = _extended(prose, passage, Stretch(verb.start, listing.words.end), listing)
            return asking if _is_held(prose, verb, listing.nouns[0]) else None
        pronoun = prose.begins("that-thing", after)
        if pronoun and (meant := _meant(prose, passage, before)):
            return Asking(Stretch(verb.start, pronoun.words.end), meant)
        return None
    # The thing may come first, as in «если верёвка у вас есть».
    if not (prose.is_just("after-thing", verb) and (openers := prose.all("if", before))):
        return None
    between = prose.text.trimmed(Stretch(openers[-1].words.end, verb.start))
    listing = nouns.listing(passage, Stretch(between.start, verb.start))
    if prose.is_just("that-thing", between):
        listing = _meant(prose, passage, Stretch(before.start, openers[-1].words.start))
    elif listing and listing.words.end < between.end:
        return None
    return listing and _extended(prose, passage, Stretch(between.start, verb.end), listing)


def _reversal(prose: Prose, verb: Stretch, denial: Asking) -> Asking | None:
    """As in "If you have no rope, turn to 5. If you have one, turn to 6"."""
    text = prose.text
    pronoun = prose.begins("that-thing", Stretch(verb.end, text.sentence_at(verb.start).end))
    words = Stretch(verb.start, pronoun.words.end if pronoun else verb.end)
    if subject := prose.ends("that-thing", Stretch(denial.words.end, verb.start)):
        words = verb = Stretch(subject.words.start, verb.end)
    between = text.plain[denial.words.end : verb.start]
    is_next = between.count(LINK) == 1 and prose.ends("if", Stretch(denial.words.end, verb.start))
    is_all = not text.plain[words.end :].lstrip()[:1].isalpha()
    return Asking(words, denial.listing) if is_next and is_all and "?" not in between else None


def _is_held(prose: Prose, verb: Stretch, noun: Noun) -> bool:
    """Unlike what follows in "you have killed him" and "you know the answer"."""
    if prose.is_just("having-chosen", verb) or prose.is_just("having-found", verb):
        return noun.key.sort != "item" or noun.is_marked or noun.is_portable
    is_bare = noun.label.isascii() and not (noun.article or noun.is_plural)
    return noun.is_plainly_thing or not (is_bare and noun.is_thing)


def _meant(prose: Prose, passage: Passage, before: Stretch) -> Listing | None:
    """As in "use a rope, if you have one"."""
    links = (each.at for each in prose.text.links if before.holds(each.at))
    own = Stretch(max(links, default=before.start), before.end)
    found = [x for x in prose.book.nouns().all_in(passage, own) if x.key.sort != "abstract"]
    things = [each for each in found if each.is_plainly_thing]
    return Listing((things[0],)) if len(things) == 1 and things[0] is found[-1] else None


def _extended(prose: Prose, passage: Passage, words: Stretch, listing: Listing) -> Asking:
    """By "in your pack" and by "but not …"."""
    end = prose.text.sentence_at(words.start).end
    more = prose.begins("about-you", Stretch(words.end, end))
    if more and not passage.plain[words.end : more.words.start].strip():
        words = Stretch(words.start, more.words.end)
    but, sort = prose.begins("but-not", Stretch(words.end, end)), listing.nouns[-1].key.sort
    without = but and prose.book.nouns().listing(passage, Stretch(but.words.end, end), sort)
    if without and all(each.is_plainly_thing for each in without.nouns):
        return Asking(Stretch(words.start, without.words.end), listing, without=without)
    return Asking(words, listing)


def ways_in(
    prose: Prose, passage: Passage, askings: list[Asking], names_spells: bool
) -> Iterator[tuple[int, Asking]]:
    """The links that name what they need and no more, as the spells of a list do."""
    text, start = prose.text, 0
    is_listing = len(text.links) > 1 and bool(prose.has("calls-for-things", text.whole))
    if not (askings or names_spells or is_listing):
        return
    for link in text.links:
        lead = Stretch(max(start, text.sentence_at(link.at).start), link.at)
        if not re.search(r"\w", passage.plain[lead.start : lead.end]) or prose.is_just(
            "turn-to", lead
        ):
            lead = Stretch(max(start, text.sentence_at(max(lead.start - 1, 0)).start), link.at)
        start = link.at + 1
        if turning := prose.ends("turn-to", lead):
            lead = Stretch(lead.start, turning.words.start)
        lead = text.trimmed(lead)
        own = [each for each in askings if lead.holds(each.words.start)]
        if own:
            found = own[0] if len(own) == 1 and len(text.links) > 1 else None
        else:
            found = _spell_way(prose, passage, lead) if names_spells else None
            found = found or (_item_way(prose, passage, lead) if is_listing else None)
        if found and not prose.has("or", Stretch(found.words.end, max(found.words.end, lead.end))):
            yield link.at, found


def _spell_way(prose: Prose, passage: Passage, lead: Stretch) -> Asking | None:
    """A paragraph that tells of a spell being cast was reached by a link that has spent it."""
    nouns = prose.book.nouns()
    named = [x for x in nouns.with_words(passage, lead, nouns.spell_words) if x.is_thing]
    named = [each for each in named if each.key.sort == "spell"]
    listing = nouns.listing(passage, Stretch(named[0].words.start, lead.end)) if named else None
    if not listing:
        return _bare_spell(prose, passage, lead)
    before = Stretch(lead.start, listing.words.start)
    is_offered = bool(prose.has("may-cast", before) or prose.has("choice", before))
    is_offered = is_offered or "?" in prose.text.words(prose.text.sentence_at(lead.start))
    if prose.has("cast", lead) and not is_offered:
        return None
    near = Stretch(max(lead.start, before.end - 30), min(lead.end, listing.words.end + 20))
    is_whole = named[-1].words.end <= listing.words.end and (
        listing.joint == "or" or len(listing.nouns) == 1
    )
    if not is_whole or prose.has("cannot", near) or not (is_offered or prose.text.links[1:]):
        return None
    return Asking(listing.words, listing)


def _bare_spell(prose: Prose, passage: Passage, lead: Stretch) -> Asking | None:
    """All that is before it, if anything, is a joint or ends with a colon."""
    for token in passage.tokens(lead, 60)[-3:]:
        before = passage.plain[lead.start : token.start].strip()
        is_first = (
            not before or before[-1] in ":-–—" or prose.ends("or", Stretch(lead.start, token.start))
        )
        noun = prose.book.nouns().at(passage, Stretch(token.start, lead.end), "spell")
        if is_first and token.text[0].isupper() and noun and noun.words.end == lead.end:
            return Asking(noun.words, Listing((noun,)), is_bare=noun.is_new)
    return None


def _item_way(prose: Prose, passage: Passage, lead: Stretch) -> Asking | None:
    """Only under a question such as "What will you give him?", or above "none of these"."""
    text = prose.text
    if prose.has("asks", lead):
        return None
    before = Stretch(0, lead.end)
    question = [each.words for each in prose.all("using", before)][-1:]
    has_none = prose.has("none-of-them", Stretch(lead.end, text.whole.end))
    if not (question or has_none):
        return None
    colon = passage.plain.rfind(":", *lead)
    start = max(lead.start, colon + 1, *(x.end for x in question if lead.holds(x.start)))
    own = text.trimmed(Stretch(start, lead.end))
    for cue in ("or", "use"):
        if found := prose.begins(cue, own):
            own = text.trimmed(Stretch(found.words.end, own.end))
    noun: Noun | None = prose.book.nouns().at(passage, own)
    if noun and noun.is_thing and noun.words.end >= own.end:
        return Asking(noun.words, Listing((noun,)), is_bare=True)
    return None
