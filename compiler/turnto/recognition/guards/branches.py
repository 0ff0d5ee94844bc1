"""A paragraph cut at each "if", link and roll, into the stretches that one condition governs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from turnto.recognition.actions import Action
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Link, Stretch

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
    """What follows a roll and a pause is about its outcomes, and never its own condition."""
    ends = (each.words.end for each in actions if each.outcomes)
    stops = [
        each for each in ends if _PAUSE.match(prose.text.plain[each : each + 6].strip(" )") + " ")
    ]
    found: list[Branch] = []
    for sentence in prose.text.sentences:
        here = Stretch(sentence.start, sentence.start)
        placed = (each for each in actions if each.place and sentence.holds(each.place.start))
        found += (Branch(here, here, here, actions=[each]) for each in placed)
        edges = [sentence.start, *filter(sentence.holds, stops), sentence.end]
        for part in map(Stretch, edges, edges[1:]):
            found += (
                replace(each, sentence=sentence) for each in _of_sentence(prose, part, actions)
            )
    return found


def _of_sentence(prose: Prose, sentence: Stretch, all_actions: list[Action]) -> Iterator[Branch]:
    actions = [each for each in all_actions if sentence.holds(each.words.start) and not each.place]
    links = [each for each in prose.text.links if sentence.holds(each.at)]
    parts = sorted([*(x.words for x in actions), *(Stretch(x.at, x.at + 1) for x in links)])
    # A doubtful action may turn out to be part of a condition.
    doubtful = [each.words for each in actions if each.doubt and not each.outcomes]
    starts = [each.start for each in parts if each not in doubtful]
    openers = _openers(prose, sentence, all_actions)
    trailing = _trailing(prose, openers, parts)
    cuts = {each.at + 1 for each in links} | {x.words.end for x in actions if x.outcomes}
    for words in trailing:
        cuts.discard(max(each.end for each in parts if each.start < words.start))
        cuts.add(_end_of_trailing(prose, Stretch(words.end, sentence.end), starts))
    cuts |= {words.start for words in openers if words not in trailing}
    edges = sorted({sentence.start, sentence.end, *filter(sentence.holds, cuts)})
    for whole in map(Stretch, edges, edges[1:]):
        own, governed = [x for x in openers if whole.holds(x.start)], [*filter(whole.holds, starts)]
        start = own[-1].end if own else whole.start
        lead = Stretch(start, min((each for each in governed if each >= start), default=whole.end))
        branch = Branch(whole, sentence, lead, openers[own[-1]] if own else "")
        branch.actions = [each for each in actions if whole.holds(each.words.start)]
        branch.link = next((each for each in links if whole.holds(each.at)), None)
        branch.is_tangled = len(own) > 1 or (len(governed) > 1 and not trailing.isdisjoint(own))
        if branch.actions and whole.end < sentence.end and not (branch.link or own):
            # "Lose 2, if you have no cloak, and go on" looks like "Lose 2, if you have a key, …".
            gap = Stretch(branch.actions[-1].words.end, whole.end)
            branch.is_tangled |= prose.text.words(gap) == "," and not branch.actions[-1].outcomes
        if branch.opener == "unless" and prose.has("in-which-case", lead):
            branch.opener = "if"
            branch.is_tangled |= any(each.words.start < start for each in branch.actions)
        if branch.opener == "if" and _says_no(prose, branch):
            branch.opener = "otherwise"
        if own or branch.actions or branch.link or whole.start == sentence.start:
            yield branch


def _says_no(prose: Prose, branch: Branch) -> bool:
    """As in "If not" and "If you do not have one", unless "or" or "but" adds to that."""
    return any(
        prose.is_just("no", each) and not prose.begins("or-but", Stretch(each.end, branch.lead.end))
        for each in conditions_of(prose, branch)[-1:]
    )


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


def _trailing(prose: Prose, openers: dict[Stretch, Opener], parts: list[Stretch]) -> set[Stretch]:
    """Those that come after what they govern, as in "Turn to 5 if you win, or to 7 if not"."""
    found: set[Stretch] = set()
    conditions = [words for words, opener in openers.items() if opener != "otherwise"]
    for words in (each for each in conditions if parts and parts[0].start < each.start):
        gap = Stretch(max(each.end for each in parts if each.start < words.start), words.start)
        is_apart = _PAUSE.search(prose.text.plain, *gap) or prose.has("joint", gap)
        is_led = any(x.start < gap.start and x not in found for x in openers)
        if is_apart and is_led:
            continue  # "If you win, turn to 5, and if not, you are never seen again."
        if parts[-1].start < words.start or not (is_apart or prose.text.plain[gap.end].isupper()):
            found.add(words)
    if conditions and parts and parts[0].start < conditions[0].start:
        between = Stretch(conditions[-1].start, max(openers).start + 1)
        is_last_idle = max(openers) not in conditions and not any(map(between.overlaps, parts))
        return {*conditions} if is_last_idle or conditions[-1] in found else found
    return found


def _end_of_trailing(prose: Prose, rest: Stretch, starts: list[int]) -> int:
    """Where such a condition ends, and the next part's words begin."""
    following = min(filter(rest.holds, starts), default=None)
    if following is None:
        return rest.end
    if pause := _PAUSE.search(prose.text.plain, rest.start, following):
        return pause.start()
    joints = prose.all("joint", Stretch(rest.start, following))
    return joints[-1].words.start if joints else following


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


def cases_in(prose: Prose, branch: Branch) -> list[Stretch]:
    """The words that may name an outcome, which is so short that often no comma follows it."""
    found = conditions_of(prose, branch)
    ends = (x.words.start for words in found[-1:] for x in prose.all("new-clause", words))
    shorter = (prose.text.trimmed(Stretch(found[-1].start, each)) for each in ends)
    return found + [each for each in shorter if each.end > each.start][::-1]
