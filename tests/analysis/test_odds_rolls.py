"""Single rolls, checks and fights, against fractions worked out from the printed rules."""

from fractions import Fraction
from functools import cache
from itertools import product
from textwrap import dedent

import pytest

import turnto
from analysis.exact import exactly, throws
from books import errors
from turnto.analysis.odds.compute import book_odds

TWO_DICE = throws(2)
WIN = "    ? win\n! end victory\n"


@pytest.fixture
def odds(tmp_path):
    def of(story, rules="", **options):
        (tmp_path / "own.rules").write_text(dedent(rules), encoding="utf-8")
        (tmp_path / "story.turn").write_text(dedent(story), encoding="utf-8")
        book = turnto.load(tmp_path)
        assert errors(book) == []
        return book_odds(book, **options)

    return of


def won_and_lost(win):
    return exactly({"win": win, "lose": 1 - win})


def test_a_check(odds):
    found = odds(
        "! use fabled_lands\n== a\n! check AGILITY, 9\n    ? success\n    ? failure\n! end"
    )
    (roll,) = found.rolls
    assert roll.outcomes == exactly({"success": 26 / 36, "failure": 10 / 36})
    assert roll.fractions == {"success": "26/36", "failure": "10/36"}
    assert (roll.paragraph, roll.line, roll.command) == ("a", 3, "check AGILITY, 9")
    assert (roll.hero, roll.expected_visits, roll.best_answers) == ("random_play", 1, None)


def test_a_blessing_is_a_second_try(odds):
    story = "! use fabled_lands\n== a\n! blessing MAGIC\n! check MAGIC, 10\n"
    found = odds(story + "    ? success\n        ! end victory\n    ? failure\n! end")
    once = Fraction(15, 36)
    assert found.rolls[0].outcomes["success"] == exactly(once + (1 - once) / 2 * once)
    assert found.rolls[0].best_answers == exactly({"success": once + (1 - once) * once})
    assert found.best_play == exactly(once + (1 - once) * once)


def test_scores_are_named_as_written_and_may_be_impossible(odds):
    story = "== a\n! roll 2d6 - 1d4\n    ? 0 or less -> b\n    ? 3, 5-6\n    ? 20+\n    ? else\n"
    (roll,) = odds(story + "! end\n== b\n! end").rolls
    scores = [a + b - c for a, b, c in product(range(1, 7), range(1, 7), range(1, 5))]
    low, middle = sum(each <= 0 for each in scores), sum(each in (3, 5, 6) for each in scores)
    ways = {"0 or less": low, "3, 5-6": middle, "20+": 0, "else": 144 - low - middle}
    assert roll.outcomes == exactly({name: each / 144 for name, each in ways.items()})
    assert roll.fractions["0 or less"] == f"{low}/144"


def blows(combat, defence):
    harms = dict.fromkeys(range(13), Fraction(0))
    for score, chance in TWO_DICE.items():
        harms[max(score + combat - defence, 0)] += chance
    return {harm: chance for harm, chance in harms.items() if chance}


def fabled(ours, theirs):
    """By both Staminas: the chance to win, and the Stamina expected to be left."""

    @cache
    def fight(hero, foe):
        win = left = Fraction(0)
        for (dealt, first), (taken, second) in product(ours.items(), theirs.items()):
            if dealt >= foe:
                after = 1, hero
            elif taken >= hero or dealt == taken == 0:
                continue
            else:
                after = fight(hero - taken, foe - dealt)
            win, left = win + first * second * after[0], left + first * second * after[1]
        decisive = 1 - ours.get(0, 0) * theirs.get(0, 0)
        return win / decisive, left / decisive

    return fight


@pytest.mark.parametrize(("combat", "defence"), [(3, 8), (-6, 15)], ids=["even", "mostly misses"])
def test_a_fabled_lands_fight(odds, combat, defence):
    found = odds(f'! use fabled_lands\n== a\n! fight "Rat", {combat}, {defence}, 7\n{WIN}')
    win, left = fabled(blows(4, defence), blows(combat, 5))(9, 7)
    (roll,) = found.rolls
    assert (roll.outcomes, roll.death) == (won_and_lost(win), exactly(1 - win))
    assert roll.expected_loss == exactly({"STAMINA": 9 - left})
    assert found.best_play == found.random_play == exactly(win)


def test_a_hero_who_is_raised_from_the_dead_has_still_lost(odds):
    story = f'! use fabled_lands\n== a\n! deal b, "Temple"\n! fight "Rat", 3, 8, 7\n{WIN}'
    found = odds(story + "== b\n! end")
    win, _ = fabled(blows(4, 8), blows(3, 5))(9, 7)
    assert (found.rolls[0].outcomes, found.rolls[0].death) == (won_and_lost(win), 0)
    assert found.endings["end"] == exactly(1 - win)


def rounds(lead):
    """The chances of wounding and of being wounded, in a round that is not drawn."""
    pairs = [(a + lead - b, p * q) for (a, p), (b, q) in product(TWO_DICE.items(), repeat=2)]
    hit, hurt = (sum(chance for gap, chance in pairs if gap * sign > 0) for sign in (1, -1))
    return hit / (hit + hurt), hurt / (hit + hurt)


@cache
def opposed(lead, hero, foe):
    if hero <= 0 or foe <= 0:
        return Fraction(hero > 0)
    hit, hurt = rounds(lead)
    return hit * opposed(lead, hero, foe - 2) + hurt * opposed(lead, hero - 2, foe)


def test_an_opposed_fight_for_a_rolled_hero(odds):
    story = f'! use skill_stamina_luck\n== a\n! fight "Orc", skill = 9, stamina = 6\n{WIN}'
    win = sum(
        chance / 6 * opposed(skill - 9, 12 + stamina, 6)
        for skill, (stamina, chance) in product(range(7, 13), TWO_DICE.items())
    )
    found = odds(story)
    assert (found.rolls[0].outcomes, found.best_play) == (won_and_lost(win), exactly(win))
    found = odds(story, starts={"мастерство": 8, "Stamina": 5})
    assert found.rolls[0].outcomes == won_and_lost(opposed(-1, 5, 6))


def test_the_best_use_of_luck(odds):
    hit, hurt = rounds(-1)

    @cache
    def best(hero, foe, luck):
        if hero <= 0 or foe <= 0:
            return Fraction(hero > 0)
        lucky = sum(chance for score, chance in TWO_DICE.items() if score <= luck)
        wounding, wounded = [best(hero, foe - 2, luck)], [best(hero - 2, foe, luck)]
        if luck >= 2:
            tried = [best(hero, foe - each, luck - 1) for each in (4, 1)]
            wounding.append(lucky * tried[0] + (1 - lucky) * tried[1])
            tried = [best(hero - each, foe, luck - 1) for each in (1, 3)]
            wounded.append(lucky * tried[0] + (1 - lucky) * tried[1])
        return hit * max(wounding) + hurt * max(wounded)

    story = f'! use skill_stamina_luck\n== a\n! fight "Orc", 9, 6, luck = yes\n{WIN}'
    found = odds(story, starts={"SKILL": 8, "STAMINA": 6, "LUCK": 9})
    assert found.best_play == found.rolls[0].best_answers["win"] == exactly(best(6, 6, 9))
    assert found.random_play == exactly(found.rolls[0].outcomes["win"])
    assert found.rolls[0].expected_loss.keys() == {"STAMINA", "LUCK"}


@pytest.mark.parametrize("is_reached", [True, False])
def test_a_fight_on_a_table_of_results(odds, is_reached):
    dealt, taken = [0, 0, 1, 2, 3, 4, 5, 6, 7, 99], [0, 99, 6, 5, 4, 3, 2, 1, 0, 0]

    @cache
    def win(hero, foe):
        if hero <= 0 or foe <= 0:
            return Fraction(hero > 0)
        return sum(win(hero - taken[each], foe - dealt[each]) for each in range(1, 10)) / 9

    story = f"! use combat_ratio\n== a\n! results ratio(0, {dealt}, {taken})\n"
    story += f"* (if MEALS {'=' if is_reached else '>'} 0) Fight -> b\n* Leave\n    ! end\n"
    (roll,) = odds(f'{story}== b\n! fight "Wolf", 15, 20\n{WIN}').rolls
    assert roll.hero == ("random_play" if is_reached else "start")
    assert roll.outcomes == won_and_lost(sum(win(hero, 20) for hero in range(20, 30)) / 10)


DUEL = """
    stat BLOOD = 2
    rule duel
        outcomes won
        paper "Duel."
        let round = 0
        while yes
            let round = round + 1
            let score = 1d6 + {bonus}
            log "Round {{round}}: {{score}}."
            if score >= 6
                outcome won
            if score <= 2
                lose 1 BLOOD
                if BLOOD = 0
                    end death
"""


@pytest.mark.parametrize(
    ("bonus", "won"),
    [
        ("0", 1 - Fraction(2, 3) ** 2),
        ("either((round = 1), 3, 0)", 1 - Fraction(2, 6) * Fraction(2, 3) ** 2),
    ],
)
def test_an_authors_own_rule_may_count_its_rounds(odds, bonus, won):
    story = "! use own\n== a\n! duel\n! end victory"
    found = odds(story, DUEL.format(bonus=bonus))
    assert found.rolls[0].outcomes == exactly({"won": won, "death": 1 - won})
    assert found.random_play == exactly(won)


ODD_RULES = """
    stat GOLD = 5
    rule spin (away: paragraph)
        outcomes fine
        paper "Spin."
        let score = 1d4
        if score = 1
            -> away
        while score = 2
            let other = 1d6
        let share = 1 / (score - 3)
        outcome fine
    rule gamble
        paper "Gamble."
        set GOLD = 1d8
    rule hoard
        outcomes poor, rich
        paper "Hoard."
        while 1d2 = 1
            gain 1 GOLD
        if mod(GOLD, 7)
            outcome poor
        outcome rich
    rule wander
        paper "Wander."
        while yes
            ask way: "Where?" from 1 to 9
            gain dice(way, 6) GOLD
"""


def test_every_way_in_which_a_rule_can_end(odds):
    (roll,) = odds("! use own\n== a\n! spin a\n! end", ODD_RULES).rolls
    assert roll.outcomes == {"fine": 0.25, "-> a": 0.25, "fault": 0.5}
    assert roll.expected_visits == exactly(4 / 3)


def test_a_rule_with_no_outcomes_tells_what_it_changes(odds):
    (roll,) = odds("! use own\n== a\n! gamble\n! end", ODD_RULES).rolls
    assert (roll.outcomes, roll.expected_loss) == ({"done": 1}, {"GOLD": 10 / 8})
    assert roll.expected_gain == {"GOLD": 6 / 8}


@pytest.mark.parametrize("call", ["hoard\n    ? poor\n    ? rich", "wander"])
def test_what_has_no_bound_is_null(odds, call):
    found = odds(f"! use own\n== a\n! {call}\n! end victory", ODD_RULES, seconds=0.1)
    assert (found.rolls[0].outcomes, found.random_play, found.endings) == (None, None, None)


def test_a_huge_throw_is_null(odds):
    found = odds("== a\n! roll 1000d1000000\n    ? 5000 or less\n    ? else\n! end victory")
    assert (found.rolls[0].outcomes, found.best_play) == (None, None)


def test_enemies_who_attack_together(odds):
    @cache
    def win(hero, foes):
        """Each enemy is a Skill and a Stamina. One attack is set against them all."""
        if hero <= 0 or not foes:
            return Fraction(hero > 0)
        total = idle = Fraction(0)
        for (attack, chance), *answers in product(TWO_DICE.items(), repeat=len(foes) + 1):
            gaps = []
            for (answer, share), (skill, _) in zip(answers, foes, strict=True):
                gaps, chance = [*gaps, attack + 8 - answer - skill], chance * share
            first = foes[0][0], foes[0][1] - 2 * (gaps[0] > 0)
            after = hero - 2 * sum(gap < 0 for gap in gaps), (first, *foes[1:])[first[1] <= 0 :]
            if after == (hero, foes):
                idle += chance
            else:
                total += chance * win(*after)
        return total / (1 - idle)

    call = '! fight "Orc", 7, 4, with = [foe("Dog", 6, 2)], together = yes'
    found = odds(
        f"! use skill_stamina_luck\n== a\n{call}\n{WIN}", starts={"SKILL": 8, "STAMINA": 7}
    )
    assert found.rolls[0].outcomes == won_and_lost(win(7, ((7, 4), (6, 2))))
