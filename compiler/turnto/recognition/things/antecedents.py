"""What "it", "these items" or "the key" stands for."""

import re

from turnto.recognition.names.nouns import Noun, Passage
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import LINK, Stretch

_LIST_MARK = re.compile(r":|\s[-–—]+\s|—")
_LOOK_BACK = 3
"""In sentences, for what a pronoun stands for."""
_LONGEST_ENTRY = 90
"""Of a line that is an entry of a list."""


def is_entry(line: str) -> bool:
    """Of a list, as opposed to a sentence."""
    return len(line) <= _LONGEST_ENTRY and line[-1:] not in ".:!?" and LINK not in line


class Antecedents:
    def __init__(self, prose: Prose, passage: Passage) -> None:
        self._prose, self._passage = prose, passage
        self._text, self._nouns = prose.text, prose.book.nouns()

    def meant(self, verb: Stretch, rest: Stretch, is_several: bool) -> tuple[list[Noun], bool]:
        """What a pronoun stands for, and whether that is only a guess."""
        text, passage = self._text, self._passage
        colon = passage.plain.find(":", *rest)
        listed = (
            colon >= 0 and is_several and self._nouns.listing(passage, Stretch(colon, rest.end))
        )
        if listed and listed.nouns[1:]:
            return [*listed.nouns], False
        index = text.index_at(verb.start)
        below = range(index + 1, len(text.lines)) if colon >= 0 else range(0)
        if entries := self._entries(below) or self._entries(range(index - 1, -1, -1)) * is_several:
            return sorted(entries), False
        earlier = [each for each in text.sentences if each.start < verb.start][-_LOOK_BACK:]
        for distance, sentence in enumerate(reversed(earlier)):
            within = Stretch(sentence.start, min(sentence.end, verb.start))
            found = self._found_in(within)
            named = [
                each
                for each in self._nouns.all_in(passage, within)
                if each.key.sort != "abstract" and not self._is_place(each, sentence)
                if not any(each.words.overlaps(x.words) for x in found)
            ]
            rivals = [x for x in named if x.is_plainly_thing or not x.is_thing]
            which = self._prose.ends("relative", within) if not distance else None
            near = [
                x
                for x in rivals
                if which and not passage.plain[x.words.end : which.words.start].strip(" ,")
            ]
            if near and near[-1].is_plainly_thing:
                return near[-1:], False
            if found:
                is_last = all(each.words.start < found[-1].words.start for each in rivals)
                is_plain = all(each.is_plainly_thing or not each.is_thing for each in found)
                return found, not (is_last and (is_plain or (distance < 2 and not rivals)))
            if rivals := [each for each in rivals if each.key.words or each.key.sort == "stat"]:
                rivals = [each for each in rivals if each.article != "own"] or rivals
                listing = self._nouns.listing(passage, Stretch(rivals[0].words.start, within.end))
                if is_several and rivals[1:] and listing and [*listing.nouns] == rivals:
                    return rivals, distance > 1
                later = [x for x in named if x.words.start > rivals[-1].words.start]
                is_sole = len({each.key for each in rivals}) == 1 and distance < 2
                is_sole &= not any(x.article == "indefinite" or not x.is_thing for x in later)
                is_sole &= is_several == (rivals[0].is_plural or rivals[0].number > 1)
                return rivals if is_several else rivals[-1:], not is_sole
        return [], True

    def _found_in(self, within: Stretch) -> list[Noun]:
        """What the last colon, or word such as "find", brings in."""
        ends = [each.words.end for each in self._prose.all("bringing", within)]
        marks = [each.end() for each in _LIST_MARK.finditer(self._passage.plain, *within)]
        for end in sorted([*ends, *marks], reverse=True):
            start = self._nouns.past_asides(self._passage, Stretch(end, within.end))
            if not (listing := self._nouns.listing(self._passage, Stretch(start, within.end))):
                continue
            first = listing.nouns[0]
            is_new = first.article == "indefinite" or (first.is_new and end not in marks)
            is_named = first.is_thing or first.key.sort == "stat"
            if is_named and first.article != "own" and (is_new or first.is_plainly_thing):
                return [*listing.nouns]
        return []

    def _is_place(self, noun: Noun, sentence: Stretch) -> bool:
        """As in "in the box"."""
        return bool(self._prose.ends("place", Stretch(sentence.start, noun.words.start)))

    def _entries(self, indexes: range) -> list[Noun]:
        """Those lines, for as long as each is no sentence but the name of a thing."""
        entries = []
        for line in (self._text.line_at(self._text.starts[each]) for each in indexes):
            noun = self._nouns.at(self._passage, line)
            if not noun or not is_entry(self._text.words(line)):
                break
            entries.append(noun._replace(is_marked=True))
        return entries

    def in_full(self, noun: Noun) -> Noun:
        """After "a silver key", "the key" is that one."""
        if noun.article in ("indefinite", "own") or noun.key.words != {noun.key.head}:
            return noun
        forms = self._nouns.forms(noun.key.head)
        for sentence in (x for x in reversed(self._text.sentences) if x.start < noun.words.start):
            within = Stretch(sentence.start, min(sentence.end, noun.words.start))
            for each in self._nouns.with_words(self._passage, within, forms):
                is_named = each.article or each.is_marked or each.is_new
                if noun.key.covers(each.key) and is_named and each.article != "own":
                    noun = each._replace(
                        words=noun.words, is_marked=each.is_marked | noun.is_marked
                    )
        return noun
