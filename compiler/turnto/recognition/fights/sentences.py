"""Sorts the sentences around a fight into its terms, its ways on, and the story."""

import re
from collections.abc import Iterator

from turnto.recognition.fights.endings import read_way_out
from turnto.recognition.fights.mentions import condition_of
from turnto.recognition.fights.rules import Given
from turnto.recognition.fights.scenes import Scene
from turnto.recognition.guards.branches import Branch, conditions_of
from turnto.recognition.guards.conditions import test_in
from turnto.recognition.words.text import Stretch

_SAME_SCENE = 400
"""How many letters before the enemy words may be, and still be taken as about the fight."""


def read_sentences(scene: Scene) -> None:
    prose, text = scene.prose, scene.prose.text
    term: Stretch | None = None
    for sentence in _sentences(scene):
        mentions = [each for each in scene.mentions if sentence.holds(each.words.start)]
        for mention in (each for each in mentions if each.is_optional):
            read_way_out(scene, mention)
        # The rest of a term that was not understood may look like anything.
        follows = term is not None and scene.is_within(sentence)
        if term and not (
            text.line_at(term.end).holds(sentence.start) or prose.has("fight-roll", term)
        ):
            follows = False
        asides = [each for each in scene.asides if sentence.holds(each.start)]
        scene.unread += asides
        if (
            mentions
            or asides
            or any(x.holds(text.trimmed(sentence).start) for x in scene.terms.covers)
        ):
            term = None
        elif any(sentence.holds(each.at) for each in text.links):
            _read_way_on(scene, sentence, follows)
        elif _is_unread(scene, sentence, term if follows else None):
            words = text.trimmed(sentence)
            term = words._replace(start=scene.unread.pop().start) if follows else words
            scene.unread.append(term)
            if ends := prose.has("fight-ends", sentence):
                scene.hesitate("unread-ending", ends.words)


def _sentences(scene: Scene) -> Iterator[Stretch]:
    """Without the enemies' own words, and without what is said aloud."""
    text, region, words = scene.prose.text, scene.region, scene.words
    for start, end in text.sentences:
        before = Stretch(max(start, region.start), min(end, words.start))
        for side in (before, Stretch(max(start, words.end), min(end, region.end))):
            own = text.trimmed(side)
            if own.end > own.start and not text.is_speech(own.start):
                yield side


def _is_unread(scene: Scene, sentence: Stretch, term: Stretch | None) -> bool:
    """Takes it if it is a term, and says whether that failed. It may be going on with `term`."""

    def has(cue: str) -> bool:
        return bool(scene.prose.has(cue, sentence))

    is_within, is_before = scene.is_within(sentence), sentence.end <= scene.words.start
    if not (is_within or is_before) and has("next-fight"):
        return False
    if has("some-spells"):
        return True
    given = scene.terms.given_in(sentence)
    is_marked = has("fight-term")
    if not is_marked and has("lasting"):
        return False
    is_marked |= bool(given) and (is_before or is_within) and has("for-the-fight")
    if not (is_marked or is_within):
        if scene.words.start - sentence.end > _SAME_SCENE or (scene.ending and not is_before):
            return False
        if scored := [
            x for x in given if isinstance(x.value, int) and scene.prose.has("a-stat", x.words)
        ]:
            return _may_be_for_the_fight(scene, sentence, scored[0])
    is_rolled_for = term and scene.prose.has("fight-roll", term) and not is_marked
    is_hedged = is_rolled_for or (given and _may_fall_under_an_if(scene, sentence, given))
    if not is_hedged and scene.terms.read(sentence, given):
        return False
    has_score = has("a-stat") or bool(re.search("[0-9]", scene.prose.text.words(sentence)))
    is_conditional = has("if") or has("unless")
    if given:
        return is_marked or is_within or is_conditional
    if not is_within:
        return is_marked and (has_score or has("in-rounds"))
    if term and (has_score or is_conditional or has("fight-roll") or has("fight-ends")):
        return True
    return is_marked or has("fight-extra") or has_score + is_conditional + has("fight-detail") > 1


def _may_fall_under_an_if(scene: Scene, sentence: Stretch, given: list[Given]) -> bool:
    """As in "If you are unlucky, you slip. Subtract 1 from your attack"."""
    text = scene.prose.text
    line = text.line_at(text.trimmed(sentence).start)
    earlier = [x for x in scene.branches if line.start <= x.whole.start < sentence.start]
    last = [each for each in earlier if each.opener or each.link][-1:]
    is_open = any(
        not (each.link or any(map(each.whole.overlaps, (*scene.terms.covers, *scene.unread))))
        for each in last
    )
    is_own = scene.prose.has("if", sentence) or scene.prose.has("unless", sentence)
    return is_open and not is_own and any(isinstance(each.value, int) for each in given)


def _may_be_for_the_fight(scene: Scene, sentence: Stretch, given: Given) -> bool:
    """Nothing says how long the change lasts. It is then better left to the author."""
    prose = scene.prose
    is_alone = len(prose.all("a-stat", sentence)) == 1
    return is_alone and not prose.begins("for-good", given.words)


def _read_way_on(scene: Scene, sentence: Stretch, follows: bool) -> None:
    """It has a link, and names no outcome."""
    prose, ending = scene.prose, scene.ending
    if sentence.end <= scene.words.start:
        if (term := prose.has("in-rounds", sentence)) and prose.has("if", sentence):
            scene.hesitate("unread-ending", term.words)
        return
    is_within = scene.is_within(sentence)
    is_over = ending and not is_within and not scene.leads_on(ending)
    named = {each for mention in scene.mentions for each in scene.reach(mention.branch)}
    for branch in (x for x in scene.later if sentence.holds(x.lead.start) and x not in named):
        if branch.opener == "otherwise":
            continue
        condition = prose.text.trimmed(condition_of(prose, branch))
        cue = "fight-term" if is_over else "fight-event" if branch.opener else "fight-option"
        found = [each.words for each in scene.rule.all([f"<{cue}>"], prose.text, condition)]
        if branch.opener or prose.begins("upon", branch.lead):
            found += (each.words for each in prose.all("fight-term", branch.lead))
        is_read = any(condition.overlaps(each) for each in scene.terms.covers)
        if not (branch.opener or ending) and scene.terms.read(
            condition, scene.terms.given_in(condition)
        ):
            continue
        if (found and not is_read) or (follows and branch.opener):
            scene.hesitate("unread-ending", condition)
        elif is_within and branch.link:
            _put_off(scene, branch)


def _put_off(scene: Scene, branch: Branch) -> None:
    """A way on that the reader may take instead of fighting must be offered first."""
    prose, text, first = scene.prose, scene.prose.text, scene.mentions[0]
    tests = (test_in(prose, each, scene.terms.readers) for each in conditions_of(prose, branch))
    is_listed = prose.begins("listed-choice", branch.whole) and not prose.has(
        "fighting", branch.whole
    )
    if not (is_listed or prose.has("choice", branch.sentence) or any(tests)):
        scene.hesitate("unread-ending", text.trimmed(condition_of(prose, branch)))
    elif first.branch.sentence.start < branch.sentence.end:
        scene.hesitate("unclear-outcomes")
    else:
        start = text.trimmed(first.branch.sentence).start
        word = start + len(text.plain[start:].split()[0])
        scene.place = Stretch(start, first.words.end if first.branch.link else word)
