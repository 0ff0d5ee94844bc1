"""Where a paragraph gives the reader something, or takes it away."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from turnto.recognition.names.mentions import Manner, Transfer, Verb
from turnto.recognition.names.nouns import Noun, Passage
from turnto.recognition.prose import Prose
from turnto.recognition.things.antecedents import Antecedents, is_entry
from turnto.recognition.words.patterns import Found, number_in
from turnto.recognition.words.text import LINK, Stretch
from turnto.syntax import ast

_GAINS: dict[str, Manner] = {
    "noting": "ordered",
    "stowing": "taken",
    "buying": "offered",
    "giving": "given",
    "offering": "offered",
    "taking": "taken",
    "earning": "given",
    "discovering": "found",
}
_TO_COLON = re.compile(r"(?: \w+){1,3}(?=:)")
_LOSSES: dict[str, Manner] = {"erasing": "ordered", "losing": "taken", "parting": "given"}


class _Object(NamedTuple):
    nouns: Sequence[Noun]
    end: int
    is_guess: bool = False
    is_one_of: bool = False
    is_free: bool = False
    """The reader takes what he likes of them."""


class Transfers:
    def __init__(self, prose: Prose, passage: Passage) -> None:
        self._prose, self._passage = prose, passage
        self._text, self._nouns = prose.text, prose.book.nouns()
        self._earlier = Antecedents(prose, passage)

    def all(self) -> list[Transfer]:
        """In "You take the ring (note the Ring of Kings on your sheet)" there is one ring."""
        found = [*self._all()]
        noted = [x for x in found if x.nouns and self._prose.begins("noting", x.words)]

        def is_renamed(told: Transfer) -> bool:
            sentence = self._text.sentence_at(told.words.start)
            later = [each for each in noted if each.words.start > told.words.end]
            return any(
                own.key.head == new.key.head
                and own.key != new.key
                and (sentence.holds(each.words.start) or own.key.covers(new.key))
                for each in later
                for own, new in product(told.nouns, each.nouns)
            )

        return [each for each in found if not is_renamed(each)]

    def _all(self) -> Iterator[Transfer]:
        for verb, _ in self._prose.all("transfer"):
            sentence = self._text.sentence_at(verb.start)
            for cue in (*_GAINS, *_LOSSES):
                if self._prose.is_just(cue, verb):
                    yield from self._of_verb(cue, verb, sentence)
                    break
        if self._prose.has("on-sale", self._text.whole):
            yield from self._price_list()

    def _of_verb(self, cue: str, verb: Stretch, sentence: Stretch) -> Iterator[Transfer]:
        prose = self._prose
        before, after = Stretch(sentence.start, verb.start), Stretch(verb.end, sentence.end)
        has_sheet = bool(prose.has("on-sheet", after))
        is_erased = cue == "erasing" and (has_sheet or self._is_struck(verb, after))
        is_ordered = is_erased or (cue == "noting" and has_sheet)
        may_look_back = is_ordered or cue in ("taking", "stowing", "buying")
        if cue == "taking" and (prose.has("noting", before) or not self._is_readers(verb, before)):
            return
        if not (found := self._object(verb, sentence, may_look_back, is_ordered)):
            return
        rest = Stretch(found.end, sentence.end)
        if is_ordered and prose.has("other-box", after) and not prose.has("own-box", after):
            found = _Object((), found.end)  # A title or a god is nothing to carry.
        in_bag = bool(prose.begins("in-bag", rest) or prose.begins("in-bag", after))
        has_codeword = any(each.key.sort == "codeword" for each in found.nouns)
        if has_codeword and not self._is_recorded(cue, Stretch(verb.start, found.end), is_ordered):
            return
        if cue in ("noting", "erasing", "earning") and not (is_ordered or has_codeword):
            return
        if cue == "stowing" and not (in_bag and prose.has("stowed", after)):
            return
        if cue == "taking" and prose.begins("wish", rest) and not prose.has("turn-to", rest):
            found = found._replace(nouns=[x._replace(is_portable=True) for x in found.nouns])
        if cue == "taking" and self._begins("from-bag", rest):
            return
        manner = (_GAINS | _LOSSES)[cue]
        is_optional = found.is_free or self._is_optional(before, after)
        if has_codeword or (cue in _GAINS and (in_bag or (has_sheet and cue == "taking"))):
            manner = "ordered"
        elif cue == "taking" and is_optional:
            manner = "offered"
        elif cue == "taking" and (
            prose.has("used-at-once", rest) or self._begins("elsewhere", rest)
        ):
            manner = "handled"
        elif cue == "taking" and self._is_order(verb, before, found):
            manner = "ordered"
        elif prose.is_just("passing", verb):
            manner = "taken"
        price = self._price(rest) if cue in _GAINS else None
        if cue in _GAINS and not price and prose.has("paying", before):
            found = found._replace(is_guess=True)
        if cue == "buying" and not price:
            manner, is_optional = "found", False
            found = found._replace(is_guess=True)
        covers = [x.words for own in ("if-taken", "if-held") for x in prose.all(own, sentence)]
        is_chosen = cue in _GAINS and bool(prose.has("if-taken", sentence))
        direction: Verb = "gain" if cue in _GAINS else "lose"
        whole = Transfer(
            Stretch(verb.start, price.words.end if price else found.end),
            direction,
            (),
            manner,
            is_optional=direction == "gain" and (is_optional or is_chosen or bool(price)),
            is_guess=found.is_guess or bool(price and found.nouns[1:]),
            is_way=not is_ordered and self._is_way(verb, sentence),
            price=self._amount(price) if price else "",
            covers=tuple(covers),
        )
        yield from self._each(whole, found, is_ordered)

    def _each(self, whole: Transfer, found: _Object, is_ordered: bool) -> Iterator[Transfer]:
        """Each of several things has its own words, so that the reader can take it or leave it."""
        named = (each for each in found.nouns if each.is_thing and not self._is_purse(each))
        things = [*map(self._earlier.in_full, named)]
        if not things:
            is_other = any(each.key.sort in ("stat", "abstract") for each in found.nouns)
            is_offered = whole.is_optional and not (whole.is_way or found.nouns)
            yield from [whole] * ((is_ordered or is_offered) and not is_other)
        elif len(found.nouns) == 1 or (found.is_one_of and whole.verb == "gain"):
            yield whole._replace(nouns=tuple(things))
        else:
            is_guess = whole.is_guess or found.is_one_of
            for each in things:
                line = self._text.line_at(each.words.start)
                covers = (*whole.covers, *[line] * is_entry(self._text.words(line)))
                yield whole._replace(
                    words=each.words, nouns=(each,), is_guess=is_guess, covers=covers
                )

    def _is_purse(self, noun: Noun) -> bool:
        rest = Stretch(noun.words.end, self._text.sentence_at(noun.words.start).end)
        return noun.key.head in self._nouns.listed("measure") and bool(
            self._begins("containing", rest)
        )

    def _is_recorded(self, cue: str, words: Stretch, is_ordered: bool) -> bool:
        """Unlike the word in "you note the word DANGER on the door"."""
        if cue not in ("noting", "earning", "giving", "erasing", "losing"):
            return False
        before = Stretch(self._text.sentence_at(words.start).start, words.start)
        is_order = cue in ("noting", "erasing") and not self._prose.ends("subject", before)
        return is_ordered or is_order or bool(self._prose.has("codeword", words))

    def _is_struck(self, verb: Stretch, after: Stretch) -> bool:
        if self._prose.is_just("struck", verb):
            return True
        pronoun = self._prose.begins("that-thing", after) or self._prose.begins(
            "those-things", after
        )
        return bool(pronoun and self._prose.begins("off", Stretch(pronoun.words.end, after.end)))

    def _is_readers(self, verb: Stretch, before: Stretch) -> bool:
        """Unlike "they take" and "you try to take"."""
        prose = self._prose
        if prose.ends("denied", before):
            return False
        is_first = self._passage.plain[before.start : before.end].strip()[-1:] in "(,:-–—"
        return is_first or bool(prose.is_just("you-take", verb) or prose.ends("taker", before))

    def _is_order(self, verb: Stretch, before: Stretch, found: _Object) -> bool:
        is_plain = all(each.is_portable or not each.is_thing for each in found.nouns)
        is_told = self._prose.is_just("order", verb) and not self._prose.ends("taker", before)
        return bool(is_told and is_plain and found.nouns and not found.is_guess)

    def _is_optional(self, before: Stretch, after: Stretch) -> bool:
        return bool(self._prose.has("choice", before) or self._prose.has("wish", after))

    def _is_way(self, verb: Stretch, sentence: Stretch) -> bool:
        """Unlike "You may take it and then go left (2) or right (3)"."""
        text, prose = self._text, self._prose
        links = [each.at for each in text.links if verb.end <= each.at < sentence.end]
        if "?" in self._passage.plain[verb.end : sentence.end]:
            return True
        if not links or len(text.links) < 2:
            return False
        before, between = Stretch(sentence.start, verb.start), Stretch(verb.end, links[0])
        is_asked = prose.has("wish", before) or prose.has("or", before)
        return bool(is_asked or not prose.has("and", between))

    def _price(self, rest: Stretch) -> Found | None:
        found = self._prose.begins("at-price", rest)
        stat = found and self._prose.vocabulary.stat_in(self._text, found.slots["stat"])
        is_next = found and not re.search(
            rf"[,.{LINK}]", self._text.plain[rest.start : found.words.start]
        )
        return found if is_next and stat is self._prose.vocabulary.money else None

    def _amount(self, price: Found) -> str:
        return f"{number_in(self._text, price.slots['amount'])} {self._prose.vocabulary.money.name}"

    def _price_list(self) -> Iterator[Transfer]:
        """As in "Rope: 2 gold pieces". A list may also be of what the reader can sell."""
        text = self._text
        for sentence in text.sentences:
            if LINK in text.words(sentence) or not self._prose.has("at-price", sentence):
                continue
            is_row = isinstance(text.lines[text.index_at(sentence.start)], ast.Row)
            is_unclear = is_row or bool(self._prose.has("selling", text.whole))
            for noun in self._nouns.all_in(self._passage, sentence):
                price = self._price(Stretch(noun.words.end, sentence.end))
                if price and noun.is_thing and noun.article != "definite":
                    is_sure = noun.is_portable and not is_unclear
                    words = Stretch(noun.words.start, price.words.end)
                    manner: Manner = "offered" if is_sure else "handled"
                    amount = self._amount(price)
                    yield Transfer(words, "gain", (noun,), manner, True, price=amount)

    def _object(
        self, verb: Stretch, sentence: Stretch, may_look_back: bool, is_ordered: bool
    ) -> _Object | None:
        prose, nouns, passage = self._prose, self._nouns, self._passage
        whole = after = Stretch(verb.end, sentence.end)
        for cue in ("on-sheet", "in-bag"):
            if aside := self._begins(cue, after):
                after = Stretch(aside.end, sentence.end)
        own = after
        if not self._begins("that-thing", after):
            after = Stretch(nouns.past_asides(passage, after), sentence.end)
        one_of = self._begins("one-of", after)
        several = one_of or self._begins("those-things", after)
        listing = nouns.listing(passage, after)
        first = listing.nouns[0] if listing else None
        is_named = bool(first and (first.key.words or first.key.sort != "item"))
        if listing and is_named and not one_of:
            is_one_of = listing.joint != "and" and len(listing.nouns) > 1
            return _Object(listing.nouns, listing.words.end, is_one_of=is_one_of)
        if not may_look_back:
            return None
        pronoun = listing.words if listing else several or self._begins("that-thing", after)
        end = max(each.end for each in (pronoun, several, Stretch(0, own.start)) if each)
        if is_ordered and self._is_clause(verb, Stretch(end, sentence.end)):
            return _Object((), end)  # "Note on your sheet that you have met him."
        is_stowed = self._begins("in-bag", whole) and self._is_complete(own)
        if not (pronoun or is_stowed or self._lacks_object(verb, own)):
            return _Object((), end) if is_ordered else None
        is_several = bool(several or (first and first.is_plural))
        meant, is_guess = self._earlier.meant(verb, Stretch(end, sentence.end), is_several)
        if several and (more := _TO_COLON.match(passage.plain, end, sentence.end)):
            end = more.end()
        is_guess |= len(meant) > 1 and bool(pronoun) and not is_several
        is_single = len(meant) == 1 and meant[0].number == 1 and not meant[0].is_plural
        is_guess |= is_single and bool(several)
        is_guess |= bool(prose.has("one-of", Stretch(sentence.start, verb.start)))
        if pronoun and prose.is_just("just-one", pronoun):
            meant = [each._replace(number=1) for each in meant]
        is_listed = any(
            is_entry(self._text.words(self._text.line_at(x.words.start))) for x in meant
        )
        is_guess |= is_listed and not one_of and bool(prose.has("some-of-these", self._text.whole))
        is_free = is_listed or bool(several and prose.has("any-of", several))
        return _Object(meant, end, is_guess, bool(one_of), is_free)

    def _is_clause(self, verb: Stretch, rest: Stretch) -> bool:
        subject = self._prose.begins("subject", rest)
        return bool(subject and not self._prose.has("those-things", Stretch(verb.end, rest.start)))

    def _begins(self, cue: str, within: Stretch) -> Stretch | None:
        """With no punctuation before it."""
        found = self._prose.begins(cue, within)
        is_next = found and not self._passage.plain[within.start : found.words.start].strip()
        return found.words if found and is_next else None

    def _lacks_object(self, verb: Stretch, rest: Stretch) -> bool:
        """As in "a key, which you may keep"."""
        before = Stretch(self._text.sentence_at(verb.start).start, verb.start)
        return bool(self._prose.ends("which", before)) and self._is_complete(rest)

    def _is_complete(self, rest: Stretch) -> bool:
        """Whether the clause has ended before those words."""
        is_last = not any(each.text.isalpha() for each in self._passage.tokens(rest, 1))
        return is_last or bool(self._begins("after-take", rest))
