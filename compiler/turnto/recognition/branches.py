"""A paragraph cut at each "if", link and roll, into the stretches that one condition governs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from turnto.recognition.actions import Action
from turnto.recognition.prose import Prose
from turnto.recognition.text import Link, Stretch

Opener = Literal["", "if", "unless", "otherwise"]

_OPENERS: tuple[Opener, ...] = ("otherwise", "unless", "if")
_PAUSE = re.compile(r"[,:(|]|\s[-–—]|[–—]\s|\.\.\.|…")


@dataclass(eq=False)
class Branch:
    whole: Stretch
    sentence: Stretch
    lead: Stretch
    """Where its condition must lie: after the opener, and before what it governs."""
    opener: Opener = ""
    actions: list[Action] = field(default_factory=list)
    link: Link | None = None
    is_tangled: bool = False
    """A second condition bears on it, or it is unclear how much the condition governs."""

    @property
    def leaves(self) -> bool:
        return bool(self.link) or any(each.kind == "ending" for each in self.actions)


def branches_in(prose: Prose, actions: list[Action]) -> list[Branch]:
    return [each for own in prose.text.sentences for each in _of_sentence(prose, own, actions)]


def _of_sentence(prose: Prose, sentence: Stretch, all_actions: list[Action]) -> Iterator[Branch]:
    actions = [each for each in all_actions if sentence.holds(each.words.start)]
    links = [each for each in prose.text.links if sentence.holds(each.at)]
    # A doubtful action may turn out to be part of a condition.
    sure = (each.words.start for each in actions if not each.doubt or each.outcomes)
    parts = sorted([*sure, *(each.at for each in links)])
    openers = _openers(prose, sentence, actions)
    after = _after_their_parts(openers, parts)
    cuts = {each.at + 1 for each in links} | {x.words.end for x in actions if x.outcomes}
    for words in after:
        cuts = {
            each
            for each in cuts
            if each > words.start or any(each <= x < words.start for x in parts)
        }
        following = min((each for each in parts if each > words.start), default=sentence.end)
        pause = _PAUSE.search(prose.text.plain, words.end, following)
        joint = prose.has("or", Stretch(words.end, following))
        is_last = following == sentence.end
        cuts.add(
            following
            if is_last
            else pause.start()
            if pause
            else joint.words.start
            if joint
            else following
        )
    cuts |= {words.start for words in openers if words not in after}
    edges = sorted({sentence.start, sentence.end, *(x for x in cuts if sentence.holds(x))})
    for whole in map(Stretch, edges, edges[1:]):
        branch = Branch(whole, sentence, whole)
        branch.actions = [each for each in actions if whole.holds(each.words.start)]
        branch.link = next((each for each in links if whole.holds(each.at)), None)
        own = [each for each in openers if whole.holds(each.start)]
        governed = [each for each in parts if whole.holds(each)]
        start = own[-1].end if own else whole.start
        branch.lead = Stretch(start, min((x for x in governed if x >= start), default=whole.end))
        branch.opener = openers[own[-1]] if own else ""
        if branch.opener == "if" and any(
            prose.is_just("no", x) for x in conditions_of(prose, branch)[-1:]
        ):
            branch.opener = "otherwise"
        branch.is_tangled = len(own) > 1 or (bool(own) and own[0] in after and len(governed) > 1)
        if own or branch.actions or branch.link or whole.start == sentence.start:
            yield branch


def _openers(prose: Prose, sentence: Stretch, actions: list[Action]) -> dict[Stretch, Opener]:
    taken = [each.words for each in prose.all("no-condition", sentence)]
    taken += (words for each in actions for words in (each.words, *each.covers))
    found: dict[Stretch, Opener] = {}
    for opener in _OPENERS:
        for words, _ in prose.all(opener, sentence):
            if not (any(map(words.overlaps, taken)) or prose.text.is_speech(words.start)):
                found[words] = opener
                taken.append(words)
    return dict(sorted(found.items()))


def _after_their_parts(openers: dict[Stretch, Opener], parts: list[int]) -> list[Stretch]:
    """As in "Turn to 5 if you win, or to 7 if not". The last of them has nothing after it."""
    if not openers or not parts:
        return []
    *earlier, last = openers
    if parts[-1] < last.start:
        return [*openers] if parts[0] < min(openers).start else [last]
    is_alternative = bool(earlier) and openers[last] == "otherwise"
    is_idle = is_alternative and not any(earlier[-1].end <= x < last.start for x in parts)
    return earlier if is_idle and parts[0] < earlier[0].start else []


def conditions_of(prose: Prose, branch: Branch) -> list[Stretch]:
    """The words that may be its condition, the longest first: a comma may or may not end it."""
    text, lead = prose.text, branch.lead
    if branch.link and (turning := prose.ends("turn-to", lead)):
        lead = Stretch(lead.start, turning.words.start)
    ends = {lead.end, *(each.start() for each in _PAUSE.finditer(text.plain, *lead))}
    ends |= {each.words.start for each in prose.all("then", lead)}
    ends |= {each.words.start for each in branch.actions if lead.holds(each.words.start)}
    found = (text.trimmed(Stretch(lead.start, each)) for each in sorted(ends, reverse=True))
    return [each for each in dict.fromkeys(found) if each.end > each.start]
