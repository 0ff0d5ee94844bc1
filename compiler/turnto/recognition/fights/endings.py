"""Which outcomes a fight has, by all that its paragraph says of them."""

from turnto.recognition.actions import Test
from turnto.recognition.fights.mentions import Mention, condition_of, mention_in
from turnto.recognition.fights.scenes import Scene
from turnto.recognition.text import Stretch

_NEAR = 40


def find_mentions(scene: Scene) -> None:
    prose, rule, size = scene.prose, scene.rule, sum(each.count for each in scene.enemies)
    for branch in scene.later:
        mention, last = mention_in(prose, rule, branch, size), scene.mentions[-1:]
        is_sequel = branch.opener != "otherwise" and prose.is_just(
            "doing-so", condition_of(prose, branch)
        )
        if last and is_sequel and not scene.leads_on(last[0]):
            mention = Mention(branch, prose.text.trimmed(branch.lead), {*last[0].outcomes})
        if not mention or _is_of_a_test(scene, mention):
            continue
        # Once the story has gone on from a win, "to escape" is about something else.
        is_told = not branch.opener or (mention.is_optional and prose.has("choice", branch.whole))
        scene.mentions.append(mention)
        is_over = any(rule.win in x.outcomes and not scene.leads_on(x) for x in scene.mentions[:-1])
        if is_over and is_told and not prose.has("a-fight", branch.sentence):
            scene.mentions.pop()
    for mention in [x for x in scene.mentions if rule.win not in x.outcomes or x.limit]:
        if not scene.leads_on(mention):
            _settle_dead_end(scene, mention)
    _add_early_flight(scene, size)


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
    is_split = len(wins) > 1 and not stops and all(map(scene.leads_on, wins))
    if is_split:
        _split_by_length(scene, wins)
    if len(stops) == len(scene.mentions) == 2 and not has_rest:
        _tell_apart(scene, stops)
    was_limited, limits = any(map(rule.outcome_at, arguments)), set()
    for mention in scene.mentions:
        if is_split and mention.proviso and mention in wins:
            scene.unread += [] if mention.test else [mention.proviso]
        elif mention.limit and mention.proviso in (None, mention.limit.words):
            _, parameter, value = mention.limit
            limits |= set() if mention.test else {parameter}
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
