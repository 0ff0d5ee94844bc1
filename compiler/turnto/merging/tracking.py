"""Where an edit belongs in the book as it is now, and whether the book has it already."""

from functools import cached_property
from statistics import median_low
from typing import Literal

from turnto.merging.alignment import Differ, Matches, located, paired
from turnto.merging.edits import Edit, Revision, edits_between
from turnto.merging.patching import Placed
from turnto.merging.printed import Printed
from turnto.merging.tokens import OPENING, Passage, Stream, Token, is_boundary, phrases_of

Fate = Placed | Literal["made", "gone", "collision"]
"""With `gone`, the editor has deleted sentences of which the book has nothing left."""

_CONTEXT = 12
"""How many tokens on either side are compared, to tell two like places apart."""
_LONGEST_SENTENCE = 80
_LEAST_KNOWN = 1 / 3


class Tracker:
    def __init__(self, sent: Stream, returned: Stream, now: Printed) -> None:
        self.sent, self.returned, self.now = sent, returned, now
        by_name = any(each.name for each in sent.passages)
        self.homes = paired(sent, now, by_name)
        """What each passage that was sent is now."""
        self.versions = _with_pages(paired(sent, returned, by_name=False), sent, returned)
        """And what it came back as."""
        numbers = {new: str(old.number) for old, new in self.homes.items()}
        self._numbers = {key: numbers[x] for key, x in now.paragraphs.items() if x in numbers}

    @cached_property
    def from_sent(self) -> Matches:
        return located(self.sent, self.now, self.homes)

    @cached_property
    def from_returned(self) -> Matches:
        homes = {new: self.homes[old] for old, new in self.versions.items() if old in self.homes}
        return located(self.returned, self.now, homes)

    @cached_property
    def _claimed(self) -> set[int]:
        return set(self.from_sent.values())

    def is_of_this_book(self) -> bool:
        """A book has no identity but its words, and those go wherever it is moved or copied."""
        typed = {x: phrases_of(y for y in x.own if y.is_typed) for x in self.now.passages}
        sent = {old: typed[new] for old, new in self.homes.items()}
        # Once it has been merged, the book may be more like the file than what was sent.
        merged = {self.versions[old]: own for old, own in sent.items() if old in self.versions}
        return any(_is_known(each, self.sent, self.now) for each in (sent, merged))

    def came_of_what_was_sent(self) -> bool:
        found = {old: phrases_of(new.own) for old, new in self.versions.items()}
        return _is_known(found, self.sent, self.returned)

    def fates(self, revisions: list[Revision]) -> list[list[Fate]]:
        """Of each edit of each. Words that have been moved already are not deleted again."""
        found = [[*map(self._fate, each.edits)] for each in revisions]
        arrived: set[int] = set()
        for revision, own in zip(revisions, found, strict=True):
            for edit in (x for x, fate in zip(revision.edits, own, strict=True) if fate == "made"):
                arrived.update(self._fit(self.returned.tokens, self.from_returned, edit.new) or ())

        def is_made(fate: Fate) -> bool:
            if not isinstance(fate, Placed) or fate.edit.new or not fate.place:
                return False
            return arrived.issuperset(fate.place)

        return [["made" if is_made(each) else each for each in own] for own in found]

    def _fate(self, edit: Edit) -> Fate:
        sent, returned = self.sent.tokens, self.returned.tokens
        old = self._fit(sent, self.from_sent, edit.old)
        new = self._fit(returned, self.from_returned, edit.new)
        if old is None and not edit.new and not self._is_closed_up(edit):
            is_sentence = is_boundary(sent[edit.old.start]) and is_boundary(sent[edit.old.stop])
            words = [at for at in edit.old if sent[at].is_word]
            is_gone = is_sentence and words and self.from_sent.keys().isdisjoint(words)
            return "gone" if is_gone else "collision"
        if new is not None and (old is None or self._is_made(edit, old, new)):
            return "made"
        if old is None or (len(edit.new) > len(edit.old) + 2 and self.has_written(edit.new)):
            return "collision"
        near = [*edit.old, edit.old.start - 1]
        near += [edit.old.stop] * (not returned[edit.new.stop - 1].ends_line or not edit.new)
        return Placed(edit, sent, returned, old, self._restyled(near))

    def _is_closed_up(self, deletion: Edit) -> bool:
        left, right = (self.from_returned.get(deletion.new.start + step) for step in (-1, 0))
        return left is not None and right == left + 1

    def _is_made(self, edit: Edit, old: range, new: range) -> bool:
        """Where the book has a place like each of the two texts, as when a sentence was moved."""
        if not edit.new and old.start <= new.start <= old.stop and not self._is_closed_up(edit):
            return False
        rank = self._rank(self.returned.tokens, edit.new, new)
        if not edit.old and self.has_written(edit.new):
            between = self.now.tokens[min(old.start, new.start) : max(old.start, new.start)]
            if rank[0] > _CONTEXT // 3 or all(each.key != OPENING for each in between):
                return True
        return rank > self._rank(self.sent.tokens, edit.old, old)

    def has_written(self, new: range) -> bool:
        """Whether the book has gained most of those returned words since it was sent."""
        words = [at for at in new if self.returned.tokens[at].is_word]
        return 2 * len(self._gained(words)) > len(words)

    def _gained(self, new: range | list[int]) -> list[int]:
        found = (self.from_returned[at] for at in new if at in self.from_returned)
        return [each for each in found if each not in self._claimed]

    def _restyled(self, near: list[int]) -> int:
        now, found = self.now.tokens, self.from_sent
        typed = (at for at in near if at in found and now[found[at]].is_typed)
        return next((self.sent.tokens[at].style ^ now[found[at]].style for at in typed), 0)

    def _fit(self, text: list[Token], found: Matches, places: range) -> range | None:
        """Where the book has those tokens, with the same on either side within their sentence."""
        now = self.now.tokens

        def holds(edge: int, there: int, step: int) -> bool:
            beside = found.get(edge + step)
            if beside == there + step or (is_boundary(text[edge]) and is_boundary(now[there])):
                return True
            # Turnto's own words beside them may differ, as when a choice has gained a guard.
            is_ours = not (now[there + step].is_typed or now[there + step].ends_line)
            return is_ours and (beside is None or not now[beside].is_typed)

        starts = [*dict.fromkeys(found[x] - x + places.start for x in places if x in found)]
        if not places:
            starts = [found[at] + 1 for at in [places.start - 1] if at in found]
            starts += [found[x] for x in [places.start] if x in found and text[x].key != OPENING]
        for there in (range(each, each + len(places)) for each in starts):
            if (
                0 < there.start <= there.stop < len(now)
                and all(self._is_same(text[a], now[b]) for a, b in zip(places, there, strict=True))
                and holds(places.start, there.start, -1)
                and holds(places.stop, there.stop, 0)
            ):
                return there
        return None

    def _is_same(self, token: Token, now: Token) -> bool:
        is_other_number = token.key == "0" and self._number(now) not in (token.text, None)
        return token.key == now.key and not is_other_number

    def _number(self, now: Token) -> str | None:
        """As the file has it. That of an aside, or of a new paragraph, is not known."""
        if not now.is_link:
            return now.text
        return self._numbers.get(now.run.target.key) if now.run.target else None

    def _rank(self, text: list[Token], places: range, there: range) -> tuple[int, int]:
        now, alike = self.now.tokens, 0
        for at, other, step in (
            (places.start - 1, there.start - 1, -1),
            (places.stop, there.stop, 1),
        ):
            for each in range(0, step * _CONTEXT, step):
                key = text[at + each].key
                alike += key == now[other + each].key
                if key != now[other + each].key or key == OPENING:
                    break
        return alike, len(places)

    def rival(self, revision: Revision) -> range | None:
        """The author's version of those sentences."""
        now, found, old = self.now.tokens, self.from_sent, revision.old
        points = [found[at] for at in old if at in found] + self._gained(revision.new)
        if points := [each for each in points if now[each].is_word]:
            reach, middle = len(old) + _LONGEST_SENTENCE, median_low(points)
            points = [each for each in points if abs(each - middle) <= reach]
            start, stop = min(points), max(points) + 1
            while not now[start].opens_sentence:
                start -= 1
            while not is_boundary(now[stop]):
                stop += 1
        else:
            # The end of a line is matched only along with its last sentence.
            left = found.get(old.start - 1)
            right = found.get(old.stop, found.get(old.stop + self.sent.tokens[old.stop].ends_line))
            if left is None:
                return None
            start = stop = left + 1
            while stop != right and stop not in self._claimed and now[stop].key != OPENING:
                stop += 1
            stop -= stop > start and now[stop - 1].ends_line
        stop += bool(old) and self.sent.tokens[old[-1]].ends_line and now[stop].key == "\n"
        is_apart = any(now[at].key == OPENING for at in range(start, stop))
        return None if is_apart else range(start, stop)

    def overruling(self, revision: Revision, rival: range) -> list[Placed]:
        """What turns the author's version into the editor's."""
        now, returned, new = self.now.tokens, self.returned.tokens, revision.new
        if not rival and now[rival.start - 1].ends_line and returned[new.stop].key == "\n":
            new = range(new.start, new.stop + 1)
        edits = edits_between(now, returned, rival, new, self._differ.matches(rival, new))
        restyled = self._restyled([*revision.old])
        return [Placed(x, now, returned, x.old, restyled) for x in edits if not x.is_restyling]

    @cached_property
    def _differ(self) -> Differ:
        def key(token: Token) -> str:
            return (self._number(token) or token.text) if token.key == "0" else token.key

        return Differ(self.now.tokens, self.returned.tokens, key)


def _is_known(found: dict[Passage, set[tuple[str, str]]], sent: Stream, other: Stream) -> bool:
    """Whether enough paragraphs have kept enough of their phrases."""
    known = 0
    for passage, phrases in found.items():
        own = phrases_of(passage.own)
        is_kept = len(own & phrases) >= _LEAST_KNOWN * min(len(own), len(phrases))
        known += is_kept and passage.number is not None
    counts = (sum(each.number is not None for each in text.passages) for text in (sent, other))
    return known >= max(_LEAST_KNOWN * min(counts), 1)


def _with_pages(
    pairs: dict[Passage, Passage], sent: Stream, returned: Stream
) -> dict[Passage, Passage]:
    """A page that is little but its title is known by its place."""
    following = dict(zip([None, *returned.passages], returned.passages, strict=False))
    taken = set(pairs.values())
    for above, page in zip([None, *sent.passages], sent.passages, strict=False):
        other = following.get(pairs.get(above, above)) if above else following.get(None)
        if page not in pairs and other and other not in taken and page.number == other.number:
            pairs[page] = other
            taken.add(other)
    return pairs
