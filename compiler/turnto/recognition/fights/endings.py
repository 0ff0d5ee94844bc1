"""Which outcomes a fight has, by all that its paragraph says of them."""

from itertools import dropwhile

from turnto.recognition.actions import Test
from turnto.recognition.fights.mentions import Mention, condition_of, mention_in
from turnto.recognition.fights.scenes import Scene
from turnto.recognition.guards.branches import Branch, conditions_of
from turnto.recognition.words.text import Stretch

_NEAR = 40


def find_mentions(scene: Scene) -> None:
    prose, rule, size = scene.prose, scene.rule, sum(each.count for each in scene.enemies)
    for branch in scene.later:
        if aside := _side_effect(scene, branch):
            scene.asides.append(aside)
            continue
        mention, last = mention_in(prose, rule, branch, size), scene.mentions[-1:]
        cue = "taking-flight" if last and last[0].is_optional else "doing-so"
        is_sequel = branch.opener != "otherwise" and prose.is_just(cue, condition_of(prose, branch))
        if last and is_sequel and not scene.leads_on(last[0]):
            mention = Mention(branch, prose.text.trimmed(branch.lead), {*last[0].outcomes})
        mention = mention or _slow_win(scene, branch)
        if not mention or _is_of_a_test(scene, mention):
            continue
        if last:
            _join_limits(scene, last[0], mention)
        # Once the story has gone on from a win, "to escape" is about something else.
        is_told = not branch.opener or (mention.is_optional and prose.has("choice", branch.whole))
        scene.mentions.append(mention)
        is_over = any(rule.win in x.outcomes and not scene.leads_on(x) for x in scene.mentions[:-1])
        if is_over and is_told and not (mention.proviso or prose.has("a-fight", branch.sentence)):
            scene.mentions.pop()
    for mention in [x for x in scene.mentions if rule.win not in x.outcomes or x.limit]:
        if not scene.leads_on(mention):
            _settle_dead_end(scene, mention)
    _add_early_flight(scene, size)


def _side_effect(scene: Scene, branch: Branch) -> Stretch | None:
    """As in "If it bites you twice, you are infected", with no link or the paragraph's only one."""
    prose, links, condition = scene.prose, scene.prose.text.links, condition_of(scene.prose, branch)
    if branch.opener != "if" or (scene.reach(branch)[-1].link and links[1:]):
        return None
    end = next((each.at for each in links if branch.sentence.holds(each.at)), branch.sentence.end)
    effect = Stretch(condition.end, max(condition.end, end))
    is_harm = prose.has("wounds-taken", condition) and prose.has("side-effect", effect)
    is_bonus = branch.link and scene.rule.all(["<attack-bonus>"], prose.text, effect)
    is_last = any(prose.has(cue, effect) for cue in ("fight-ends", "fight-death", "flee", "if"))
    is_aside = (is_harm or is_bonus) and not (is_last or prose.has("beat", condition))
    return prose.text.trimmed(Stretch(branch.whole.start, end)) if is_aside else None


def _slow_win(scene: Scene, branch: Branch) -> Mention | None:
    """As in "If the fight dragged on", after a win in so many rounds."""
    prose, win = scene.prose, scene.rule.win
    words = [branch.lead, *conditions_of(prose, branch)][-1]
    quick = (x for x in scene.mentions if x.limit and x.outcomes == {win})
    is_slow = prose.is_just("won-too-late", words) and any(quick)
    return Mention(branch, words, {win}, proviso=words) if win and is_slow else None


def _join_limits(scene: Scene, first: Mention, second: Mention) -> None:
    """As in "After three rounds, or if his Stamina falls to 6, turn to 5"."""
    is_alike = first.outcomes == second.outcomes and scene.rule.win not in first.outcomes
    is_plain = first.limit and second.limit and is_alike and not first.proviso
    gap = Stretch(first.words.end, second.branch.whole.start)
    if first.limit and is_plain and not first.branch.link and scene.prose.is_just("or-else", gap):
        second.other_limits += [first.limit, *first.other_limits]
        scene.terms.covers.append(first.branch.whole)
        scene.mentions.remove(first)


def _is_of_a_test(scene: Scene, mention: Mention) -> bool:
    prose, before = scene.prose, Stretch(scene.words.end, mention.words.start)
    return bool(prose.has("test-outcome", mention.words) and prose.has("fight-roll", before))


def _settle_dead_end(scene: Scene, mention: Mention) -> None:
    """With no link, it is a term, or is told of again, or is the death that the rule deals."""
    prose, branch = scene.prose, mention.branch
    own = Stretch(branch.whole.start, max(scene.reach(branch)[-1].whole.end, branch.whole.end))
    others = [each for each in scene.mentions if each is not mention and scene.leads_on(each)]
    is_fatal = bool(prose.has("fight-death", Stretch(mention.words.end, own.end)))
    if mention.limit:
        is_last = is_fatal or prose.has("fight-ends", own) or scene.rule.win in mention.outcomes
        if is_last or not (others or branch.opener):
            return
        is_offer = (x.is_optional and prose.has("choice", x.branch.whole) for x in others)
        if any(is_offer) or any(x.branch.sentence == branch.sentence for x in others):
            scene.hesitate("unread-ending", mention.words)
    elif prose.has("fight-lost", mention.words):
        links = [each for each in scene.later if each.link and each.lead.start > own.start]
        if not (is_fatal or all(any(x in scene.reach(y.branch) for y in others) for x in links)):
            return
        is_closed = not any(each.sentence == branch.sentence for each in links)
        scene.terms.covers.append(own._replace(end=max(own.end, branch.sentence.end * is_closed)))
    elif not any(mention.outcomes <= each.outcomes for each in others):
        scene.hesitate("unclear-outcomes")
        return
    else:
        read_way_out(scene, mention)
        scene.terms.covers.append(own)
    scene.mentions.remove(mention)


def _add_early_flight(scene: Scene, size: int) -> None:
    """As when "You may flee from this fight (12)" comes just before the scores."""
    prose, text = scene.prose, scene.prose.text
    for branch in [x for x in scene.branches if x.link and x.whole.end <= scene.words.start][-1:]:
        mention = mention_in(prose, scene.rule, branch, size)
        is_next = len(text.words(Stretch(branch.sentence.end, scene.words.start))) < _NEAR
        if mention and mention.is_optional and is_next and prose.has("in-a-fight", branch.sentence):
            scene.mentions.insert(0, mention)
            scene.place = text.trimmed(Stretch(branch.whole.start, mention.words.end))


def read_way_out(scene: Scene, mention: Mention) -> None:
    """It may have terms of its own, such as how soon it is open."""
    prose, terms, branch = scene.prose, scene.terms, mention.branch
    is_alone = sum(each.branch.sentence == branch.sentence for each in scene.mentions) == 1
    own = Stretch(branch.whole.start, scene.reach(branch)[-1].whole.end)
    if is_alone:
        own = Stretch(branch.sentence.start, max(branch.sentence.end, own.end))
    given = [each for each in terms.given_in(own) if each.words.overlaps(mention.words)]
    terms.arguments |= {each.parameter: str(each.value) for each in given}
    usual = scene.rule.all(scene.rule.said.phrases("usual"), prose.text, own)
    terms.covers += (each.words for each in usual if prose.has("a-stat", each.words))
    for words, _ in prose.all(
        "way-out-proviso", own._replace(end=(branch.sentence if is_alone else branch.whole).end)
    ):
        if not any(words.overlaps(each.words) for each in given):
            scene.hesitate("unread-ending", words)


def settle_limits(scene: Scene) -> None:
    """A win within so many rounds sets a limit, unless a later win leads somewhere too."""
    prose, rule, arguments = scene.prose, scene.rule, scene.terms.arguments
    wins = [each for each in scene.mentions if rule.win in each.outcomes]
    stops = [each for each in scene.mentions if each.limit and each not in wins]
    has_rest = any(each.opener == "otherwise" for each in scene.later)
    # The story may tell of both wins before it lists their links.
    linked = [*dropwhile(lambda x: x.proviso and not scene.leads_on(x), wins)]
    is_split = len(linked) > 1 and not stops and all(map(scene.leads_on, linked))
    if is_split:
        _split_by_length(scene, wins)
    if len(stops) == len(scene.mentions) == 2 and not has_rest:
        _tell_apart(scene, stops)
    was_limited, limits = any(map(rule.outcome_at, arguments)), set()
    for mention in scene.mentions:
        if is_split and mention.proviso and mention in wins:
            scene.unread += [] if mention.test else [mention.proviso]
        elif mention.limit and mention.proviso in (None, mention.limit.words):
            given = [mention.limit, *mention.other_limits]
            limits |= set() if mention.test else {frozenset(each.parameter for each in given)}
            for _, parameter, value in given:
                if arguments.setdefault(parameter, str(value)) != str(value) or len(limits) > 1:
                    scene.hesitate("unclear-outcomes")
        elif mention.proviso and not (
            was_limited and prose.has("these-rounds", mention.branch.lead)
        ):
            scene.hesitate("unread-ending", mention.proviso)
    possible = {each for each in map(rule.outcome_at, arguments) if each}
    alone = {x for each in scene.mentions if len(each.outcomes) == 1 for x in each.outcomes}
    for mention in scene.mentions:
        own = {each for each in mention.outcomes if each in possible or not each.needed_with}
        mention.outcomes = own if mention.test else own - alone or own
        if not own:
            scene.hesitate("unread-ending", mention.words)
    # A hero who wins before the limit has no other way on.
    links = [each for each in scene.later if each.link]
    if rule.win and len(stops) == 1 and not (wins or has_rest):
        stops[0].outcomes.add(rule.win)
    elif rule.win and possible and not scene.mentions and len(links) == 1 and not links[0].opener:
        words = prose.text.trimmed(links[0].whole)
        scene.mentions.append(Mention(links[0], words, {rule.win, *possible}))


def _split_by_length(scene: Scene, wins: list[Mention]) -> None:
    """Where a win leads one way if it was quick, and another if it was slow."""
    rule, text, clock = scene.rule, scene.prose.text, scene.rule.clock
    lengths: dict[Mention, tuple[str, int]] = {}
    for win in wins:
        for operator, cue in (("<=", "<won-in-time>"), (">", "<won-slowly>")):
            for _, slots in rule.all([cue], text, condition_of(scene.prose, win.branch))[:1]:
                lengths[win] = operator, rule.amount_in(text, slots)
        if lengths and win.proviso and scene.prose.is_just("won-too-late", win.proviso):
            lengths[win] = ">", next(iter(lengths.values()))[1]
    # Every length of fight must lead somewhere.
    is_whole = len({*lengths.values()}) == 2 and len({x for _, x in lengths.values()}) == 1
    if is_whole and clock and clock.parameters and (rule.others or len(scene.enemies) == 1):
        name, number = rule.rounds_name, clock.parameters[0].spelling(rule.vocabulary.language)
        scene.terms.add_line(clock, "set", f"{name} = {number}")
        for win, (operator, rounds) in lengths.items():
            win.test = Test("condition", f"{name} {operator} {rounds}")


def _tell_apart(scene: Scene, stops: list[Mention]) -> None:
    """In a duel that either side may lose, the hero's own score shows who did."""
    prose, rule = scene.prose, scene.rule
    for lost, won in (stops, stops[::-1]):
        is_lost = rule.all(["<hero-weakened>"], prose.text, lost.words)
        is_duel = is_lost and rule.all(["<enemy-weakened>"], prose.text, won.words)
        named = prose.has("a-stat", lost.words) if is_duel else None
        stat = named and prose.vocabulary.stat_in(prose.text, named.words)
        if stat and lost.limit and rule.win and all(map(scene.leads_on, stops)):
            lost.test = Test("condition", f"{stat.name} <= {lost.limit.value}")
            won.test = Test("condition", f"{stat.name} > {lost.limit.value}")
            lost.outcomes = won.outcomes = {*won.outcomes, rule.win}
