"""Fights: the enemies of a paragraph, with the terms and outcomes that stand around them.

A term that was not understood is reported by itself, and the fight is enforced without it, as long
as it only changes the odds. One that may change where the fight leads puts the fight in doubt.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from turnto.messages import Message
from turnto.recognition.actions import Action, Command, Outcome, Outcomes, Test
from turnto.recognition.fights.calls import arguments_of, commands_for, loses_scores
from turnto.recognition.fights.endings import find_mentions, settle_limits
from turnto.recognition.fights.enemies import Enemy, enemies_in
from turnto.recognition.fights.rules import FightRule, fight_rules
from turnto.recognition.fights.scenes import Scene
from turnto.recognition.fights.sentences import read_sentences
from turnto.recognition.fights.terms import Terms
from turnto.recognition.guards.branches import branches_in
from turnto.recognition.guards.conditions import TestReader
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Stretch

_NEAR = 100


def fights_in(prose: Prose, readers: Sequence[TestReader]) -> Iterator[Action]:
    rules, scenes = fight_rules(prose.vocabulary), list[Scene]()
    found = [(rule, enemies_in(prose, rule)) for rule in rules]
    # Of two rules with scores in common, the one that accounts for more.
    for rule, enemies in sorted(found, key=lambda x: -sum(len(y.scores) for y in x[1]))[:1]:
        scenes += _scenes(prose, rule, readers, enemies) if enemies else ()
    # With one of them in doubt, it is not known whom the reader has fought by the others.
    doubt = next(filter(None, (each.doubt for each in scenes)), None)
    for scene in scenes:
        if scene.mentions or all(each.is_labelled for each in scene.enemies):
            yield _fight(scene, scene.doubt or doubt)
            unread = Message("recognition.unread-term")
            yield from (
                Action(x, "condition", (), (), unread, stands_alone=True) for x in scene.unread
            )
    for rule in rules:
        yield from _next_fights(Terms(prose, rule, readers))


def _scenes(
    prose: Prose, rule: FightRule, readers: Sequence[TestReader], enemies: list[Enemy]
) -> Iterator[Scene]:
    branches, groups, start = branches_in(prose, []), _grouped(prose, enemies), 0
    ends = [*(each[0].whole.start for each in groups[1:]), prose.text.whole.end]
    for group, end in zip(groups, ends, strict=True):
        region, terms = Stretch(start, end), Terms(prose, rule, readers, group)
        scene = Scene(terms, group, region, [x for x in branches if region.holds(x.lead.start)])
        find_mentions(scene)
        _weigh_enemies(scene, is_alone=len(enemies) == 1)
        if group is not groups[-1]:
            _part_from_next(scene)
        read_sentences(scene)
        settle_limits(scene)
        start = scene.region.end
        yield scene


def _grouped(prose: Prose, enemies: list[Enemy]) -> list[list[Enemy]]:
    """Those that are listed together are one fight."""
    text, groups = prose.text, [enemies[:1]]
    for last, enemy in pairwise(enemies):
        gap = Stretch(last.whole.end, max(last.whole.end, enemy.whole.start))
        is_listed = text.sentence_at(last.words.end - 1).holds(enemy.words.start)
        is_listed |= len(re.findall(r"\w+", text.words(gap))) <= 1
        if not is_listed or prose.has("or", gap) or prose.has("if", gap):
            groups.append([])
        groups[-1].append(enemy)
    return groups


def _weigh_enemies(scene: Scene, is_alone: bool) -> None:
    prose, text = scene.prose, scene.prose.text
    starts = [each.start for each in text.sentences if each.start < scene.words.start]
    opening = Stretch(max([scene.region.start, *starts[-1:]]), scene.words.start)
    if not all(each.is_whole for each in scene.enemies) or loses_scores(scene.rule, scene.enemies):
        scene.hesitate("unclear-scores")
    # As in "Stamina 9, minus his wounds".
    ends = (each.words.end for each in scene.enemies)
    if any(prose.begins("arithmetic", Stretch(x, text.line_at(x).end)) for x in ends):
        scene.hesitate("unclear-scores")
    if any(each.is_uncounted for each in scene.enemies) or (is_alone and _seem_several(scene)):
        scene.hesitate("unclear-enemies")
    if _may_be_friendly(scene, opening, is_alone):
        scene.hesitate("maybe-ally")
    # "If you have no pass, the guard attacks", with a way on that does not need the fight.
    is_asked = any(
        x.opener in ("if", "unless") for x in scene.branches if opening.holds(x.lead.start)
    )
    has_left = any(each.at < scene.words.start for each in text.links)
    is_needed = scene.ending and not prose.has("or-if", scene.ending.branch.sentence)
    if is_asked and not (has_left or is_needed) and not prose.has("fight-term", opening):
        scene.hesitate("unclear-reach")


def _seem_several(scene: Scene) -> bool:
    """One line of scores may stand for each of several enemies."""
    prose = scene.prose
    near = Stretch(
        scene.words.start - _NEAR, scene.ending.words.start if scene.ending else scene.words.end
    )
    sentences = (each for each in prose.text.sentences if each.overlaps(near))
    return scene.enemies[0].count == 1 and any(prose.has("several-alike", x) for x in sentences)


def _may_be_friendly(scene: Scene, opening: Stretch, is_alone: bool) -> bool:
    prose, first = scene.prose, scene.enemies[0]
    names = [each.name.words for each in scene.enemies if each.name.words]
    if any(prose.begins("hero", each) and not prose.has("not-a-friend", each) for each in names):
        return True
    if prose.has("fought-by-ally", Stretch(scene.words.end, scene.region.end)):
        return True
    is_beaten = bool(scene.mentions) and first.name.is_heading
    if not (is_beaten and is_alone) and any(prose.has("ally", each) for each in names):
        return True
    is_listed = len(names) == len(scene.enemies) and first.is_labelled
    is_told = bool(scene.mentions or scene.asides)
    is_fought = is_told or prose.has("threat", scene.region if is_listed else opening)
    return not is_fought or bool(prose.has("stand-in" if is_beaten else "ally", opening))


def _part_from_next(scene: Scene) -> None:
    """The next enemy must come after this one, and not instead of him or beside him."""
    prose, ending = scene.prose, scene.ending
    between = Stretch(scene.words.end, scene.region.end)
    if ending and not scene.leads_on(ending):
        scene.region = Stretch(scene.region.start, min(between.end, ending.branch.sentence.end))
        return
    is_odd = any(prose.has(cue, between) for cue in ("if", "in-rounds", "fight-roll"))
    if ending or is_odd or not prose.has("next-enemy", between):
        scene.hesitate("unclear-enemies")


def _fight(scene: Scene, doubt: Message | None) -> Action:
    rule, text, terms, last = scene.rule, scene.prose.text, scene.terms, scene.enemies[-1]
    language = rule.vocabulary.language
    outcomes = {rule.win, *map(rule.outcome_at, terms.arguments)}
    outcomes |= {each for mention in scene.mentions for each in mention.outcomes}
    needed = tuple(each.spelling(language) for each in rule.rule.results if each in outcomes)

    def named_by(words: Stretch, has_if: bool) -> frozenset[Outcome]:
        own = (each for each in scene.mentions if words.overlaps(each.words))
        return frozenset(x.spelling(language) for each in own for x in each.outcomes)

    def test_in(words: Stretch) -> Test | None:
        return next((x.test for x in scene.mentions if words.overlaps(x.words) and not doubt), None)

    is_whole = all(each.is_whole for each in scene.enemies)
    commands = commands_for(scene.enemies, terms) if is_whole else ()
    if len(commands) > 1 and len(needed) > 1:
        # Guards can name the outcomes of only the last.
        doubt = doubt or Message("recognition.only-last-enemy")
    if commands and any(each.test and not each.limit for each in scene.mentions):
        commands = (Command("let", f"{rule.rounds_name} = 0", rule.rounds_name), *commands)
    # On its last line, so that the screen shows every enemy before the first blow.
    line = text.line_at(last.words.end)
    own = [last.words, *(x for x in [last.name.words] if x and line.holds(x.start))]
    said = (x for each in scene.enemies for x in (each.words, each.name.words) if x)
    ways_on = {each for mention in scene.mentions for each in scene.reach(mention.branch)}
    has_no_way_round = all(
        each in ways_on for each in scene.later if each.link or each.opener == "otherwise"
    )
    return Action(
        Stretch(max(line.start, min(own).start), max(each.end for each in own)),
        "enemy",
        commands,
        tuple(terms.declarations),
        doubt,
        Outcomes(needed, named_by, test_in=test_in) if needed else None,
        stands_alone=True,
        covers=(*said, *terms.covers),
        place=scene.place,
        is_unavoidable=last.name.is_heading and bool(scene.ending) and has_no_way_round,
    )


def _next_fights(terms: Terms) -> Iterator[Action]:
    """Where the system can keep a term until then."""
    prose, rule, keeper = terms.prose, terms.rule, terms.rule.next
    if not keeper:
        return
    for marker, _ in prose.all("next-fight"):
        given = terms.given_in(prose.text.sentence_at(marker.start))
        arguments = {each.parameter.name.key: str(each.value) for each in given}
        if len(given) == 1 and (written := arguments_of(rule, keeper, arguments)):
            command = Command(keeper.name.key, written)
            yield Action(given[0].words, "change", (command,), covers=(marker,))
