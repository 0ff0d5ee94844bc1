"""Each mechanic of `skill_stamina_luck`, with fixed dice, in both interpreters."""

import pytest

from books import ROOT
from player.interpreters import Play, choices, compiled, in_both, said
from systems.trials import branches, play_through
from turnto.cli.main import run

HERO = {"SKILL": 8, "STAMINA": 10, "LUCK": 7}
ORC = '! fight "Orc", skill = 6, stamina = 4'

# A round against Skill 6: the hero's two dice, then the enemy's.
HIT, TIE, HURT = [3, 3, 3, 4], [3, 3, 4, 4], [3, 3, 4, 5]
LUCKY, UNLUCKY = [1, 1], [6, 6]
TEST, LEAVE, NEVER = FIGHT, FLEE, FINISH = "1", "2", "3"


def play(story, dice=(), moves=(), *, language="en", paced=False, real_dice=False, **stats):
    head = "".join(f"! stat {name} = {value}\n" for name, value in (HERO | stats).items())
    source = f"! language {language}\n! use skill_stamina_luck\n{head}== a\n{story}"
    return play_through(source, dice, moves, paced=paced, real_dice=real_dice)


def where(report):
    return report["path"][-1], report["stats"]["STAMINA"]


@pytest.mark.parametrize(
    ("dice", "expected"),
    [([1] * 4, [7, 14, 7]), ([6] * 4, [12, 24, 12]), ([2, 3, 4, 5], [8, 19, 11])],
)
def test_the_hero_is_rolled_and_never_rises_above_the_start(dice, expected):
    story = "! use skill_stamina_luck\n== a\n! gain 1 SKILL, 1 STAMINA, 1 LUCK\n! end"
    (start,) = in_both(Play(compiled(story), dice=dice))
    assert start["stats"] == dict(zip([*HERO, "PROVISIONS"], [*expected, 10], strict=True))


@pytest.mark.parametrize(("loss", "ending"), [(9, "end"), (10, "death"), (11, "death")])
def test_no_stamina_is_death(loss, ending):
    assert play(f"! lose {loss} STAMINA\n! end")["ending"] == ending


@pytest.mark.parametrize(
    ("luck", "dice", "outcome", "left"),
    [
        (7, [3, 4], "lucky", 6),
        (7, [4, 4], "unlucky", 6),
        (12, [6, 6], "lucky", 11),
        (0, [1, 1], "unlucky", 0),
    ],
)
def test_a_luck_test_wears_luck_down(luck, dice, outcome, left):
    last = play(branches("! test_luck", "lucky", "unlucky"), dice, LUCK=luck)
    assert (last["path"][-1], last["stats"]["LUCK"]) == (outcome, left)


@pytest.mark.parametrize(
    ("bonus", "dice", "outcome"),
    [
        (0, [4, 4], "success"),
        (0, [4, 5], "failure"),
        (1, [4, 5], "success"),
        (-1, [4, 4], "failure"),
    ],
)
def test_a_skill_test_costs_nothing(bonus, dice, outcome):
    last = play(branches(f"! test_skill {bonus}", "success", "failure"), dice)
    assert (last["path"][-1], last["stats"]["SKILL"]) == (outcome, 8)


@pytest.mark.parametrize(
    ("call", "outcomes", "dice"),
    [
        ("! test_skill", ("failure", "success"), [4, 4]),
        ("! test_luck", ("unlucky", "lucky"), [3, 3]),
        (f"{ORC}, rounds = 2", ("stop", "win"), HIT * 2),
    ],
)
def test_a_flag_s_penalty_counts_while_it_is_held(call, outcomes, dice):
    head = "! use skill_stamina_luck\n! flag curse, SKILL = -1, LUCK = -2\n"
    head += "".join(f"! stat {name} = {value}\n" for name, value in HERO.items())
    for changes, outcome in zip(["", "! lose curse\n"], outcomes, strict=True):
        last = play_through(
            f"{head}== a\n! gain curse\n{changes}{branches(call, *outcomes)}", dice, []
        )
        assert (last["path"][-1], last["stats"]["SKILL"]) == (outcome, 8)


def test_a_plain_fight_asks_nothing():
    last = play(branches(ORC, "win", "lose"), HIT + TIE + HURT + HIT)
    assert where(last) == ("win", 8)
    assert said([last], "log") == [
        "You: 14. Orc: 13. Your blow lands.",
        "Orc loses 2 and has 2 left.",
        "You: 14. Orc: 14. Both blows miss.",
        "You: 14. Orc: 15. You are wounded.",
        "You: 14. Orc: 13. Your blow lands.",
        "Orc loses 2 and has 0 left.",
    ]


def test_defeat_is_death_unless_the_book_goes_on():
    assert play(branches(ORC, "win"), HURT * 2, STAMINA=3)["ending"] == "death"
    last = play(branches(ORC, "win", "lose"), HURT * 2, STAMINA=3)
    assert (where(last), last["ending"]) == (("lose", 0), "end")


def test_the_hero_is_spared_for_that_fight_alone():
    story = f"{ORC}\n    ? win -> b\n    ? lose -> b\n== b\n! lose all STAMINA\n! end"
    assert play(story, HIT * 2)["ending"] == "death"


def test_a_beaten_hero_loses_the_next_fight_at_once():
    story = f"{ORC}\n    ? win -> b\n    ? lose -> b\n== b\n{ORC}\n! end"
    assert play(story, HURT, STAMINA=2)["ending"] == "death"


@pytest.mark.parametrize(
    ("terms", "dice", "stamina"),
    [
        ("bonus = 1", TIE * 2, 10),
        ("bonus = -1", HIT + TIE + [6, 6, 1, 1] * 2, 8),
        ("damage = 3", HURT + HIT * 2, 7),
        ("damage = 0", HURT + HIT * 2, 9),
        ("count = 2", HIT * 2 + HURT + HIT * 2, 8),
        ('with = [foe("Imp", 8, 1)]', HIT * 3 + [6, 6, 1, 1], 8),
    ],
)
def test_modifiers_and_enemies_in_turn(terms, dice, stamina):
    assert where(play(branches(f"{ORC}, {terms}", "win"), dice)) == ("win", stamina)


def test_enemies_together_all_strike_but_only_the_first_is_wounded():
    both_beaten, second_wounds = [3, 3, 1, 1, 1, 1], [3, 3, 1, 1, 6, 6]
    story = branches(f"{ORC}, count = 2, together = yes", "win")
    last = play(story, both_beaten + second_wounds + HIT * 2)
    assert where(last) == ("win", 8)
    assert "You: 14. Orc 2: 8. You fend off the blow." in said([last], "log")


def test_nobody_strikes_a_fallen_hero():
    story = branches(f"{ORC}, count = 2, together = yes", "win", "lose")
    assert where(play(story, HURT, STAMINA=2)) == ("lose", 0)


@pytest.mark.parametrize(
    ("dice", "expected"),
    [(HIT + TIE, ("stop", 4)), (HIT * 2, ("win", 4)), (HURT * 2, ("lose", 0))],
)
def test_the_last_round_may_still_settle_it(dice, expected):
    story = branches(f"{ORC}, rounds = 2", "win", "stop", "lose")
    assert where(play(story, dice, STAMINA=4)) == expected


@pytest.mark.parametrize(
    ("terms", "dice", "outcome"),
    [
        ("9, until = 5", HIT + HURT + HIT, "stop"),
        ("9, until = 4", HIT * 3, "stop"),
        ("2, until = 1", HIT, "win"),
        ("9, hits = 2", HIT + TIE + HIT, "stop"),
        ("2, hits = 2, count = 3", HIT * 2, "stop"),
        ("4, hits = 2", HIT * 2, "win"),
        ("4, wounded = 2", HURT + HIT + HURT, "stop"),
        ("4, wounded = 2", HURT + HIT + HIT, "win"),
        ("2, wounded = 2, count = 2", HURT + HIT + HURT, "stop"),
        ("2, yield = 6", HURT * 2, "stop"),
        ("2, yield = 5", HURT * 2 + HIT, "win"),
    ],
)
def test_a_fight_may_stop_at_a_stamina_or_a_number_of_wounds(terms, dice, outcome):
    story = branches(f'! fight "Orc", 6, {terms}', "win", "stop")
    assert play(story, dice)["path"][-1] == outcome


def test_fleeing_costs_a_wound():
    story = branches(ORC, "win", "flee")
    assert where(play(story, HURT, [FIGHT, FLEE])) == ("flee", 6)
    assert play(story, [], [FLEE], STAMINA=2)["ending"] == "death"
    assert where(play(story, HIT * 2, [FINISH])) == ("win", 10)


def test_fleeing_may_have_to_wait():
    story = branches(f"{ORC}, flee_after = 2, damage = 3", "win", "escape")
    assert where(play(story, TIE * 2, [FLEE])) == ("escape", 7)


@pytest.mark.parametrize(
    ("blow", "move", "luck_dice", "enemy", "hero"),
    [
        (HIT, TEST, LUCKY, 5, 10),
        (HIT, TEST, UNLUCKY, 8, 10),
        (HIT, LEAVE, [], 7, 10),
        (HURT, TEST, LUCKY, None, 9),
        (HURT, TEST, UNLUCKY, None, 7),
        (HURT, LEAVE, [], None, 8),
    ],
)
def test_luck_deepens_or_softens_a_wound(blow, move, luck_dice, enemy, hero):
    story = branches('! fight "Orc", 6, 9, luck = yes, rounds = 1', "win", "stop")
    last = play(story, blow + luck_dice, [move])
    assert where(last) == ("stop", hero)
    assert last["stats"]["LUCK"] == (6 if luck_dice else 7)
    assert enemy is None or said([last], "log")[-1].endswith(f"has {enemy} left.")


def test_luck_can_save_a_life_and_soften_a_parting_wound():
    story = branches(f"{ORC}, luck = yes", "win", "flee")
    assert where(play(story, LUCKY, [FLEE, TEST], STAMINA=2)) == ("flee", 1)


def test_luck_is_not_offered_where_it_cannot_help():
    story = branches(f"{ORC}, luck = yes", "win", "lose")
    assert where(play(story, HIT * 2, LUCK=1)) == ("win", 10)
    assert where(play(story, HURT, STAMINA=1)) == ("lose", 0)
    assert where(play(story, HIT * 2, [LEAVE])) == ("win", 10)


def test_the_reader_can_stop_the_questions_about_luck():
    last = play(branches(f"{ORC}, luck = yes", "win"), HURT * 2 + HIT * 2, [NEVER])
    assert where(last) == ("win", 6)


def test_the_setting_turns_luck_on_and_a_call_turns_it_off():
    assert "deepen" in choices(play(branches(ORC, "win"), HIT, LUCK_IN_FIGHTS=1))[0]
    last = play(branches(f"{ORC}, luck = no", "win"), HIT * 2, LUCK_IN_FIGHTS=1)
    assert said([last], "instruction")[0] == "You may not use Luck in this fight."


def with_block(block, command, *outcomes, terms=""):
    return branches(f"{ORC}{terms}\n    ? {block}\n        {command}", *outcomes)


@pytest.mark.parametrize(
    ("block", "command", "eaten"),
    [
        ("each_round", "! lose 1 PROVISIONS", 5),
        ("each_round", "! lose round PROVISIONS", 1 + 2 + 3 + 4 + 5),
        ("after_round", "! lose round PROVISIONS", 1 + 2 + 3 + 4),
        ("each_wound", "! lose harm PROVISIONS", 3 + 3),
        ("each_hit", "! lose harm PROVISIONS", 2 + 2),
    ],
)
def test_a_story_s_block_runs_within_the_fight(block, command, eaten):
    story = with_block(block, command, "win", terms=", damage = 3")
    last = play(story, HURT + HIT + TIE + HURT + HIT, PROVISIONS=20)
    assert (where(last), last["stats"]["PROVISIONS"]) == (("win", 4), 20 - eaten)


def test_a_block_may_take_the_place_of_a_wound():
    """The hero's Skill is then 7, so what was a hit is a tie. Luck has nothing to soften."""
    story = with_block(
        "instead_of_wound", "! lose 1 SKILL", "win", "stop", terms=", rounds = 2, luck = yes"
    )
    last = play(story, HURT + HIT)
    assert (where(last), last["stats"]["SKILL"]) == (("stop", 10), 7)


def test_a_block_may_take_the_place_of_the_parting_wound():
    story = with_block("parting_blow", "! lose 1 LUCK", "win", "flee")
    assert said([play(story)], "instruction")[0] == "You may flee before any round."
    last = play(story, [], [FLEE])
    assert (where(last), last["stats"]["LUCK"]) == (("flee", 10), 6)


@pytest.mark.parametrize(
    ("block", "dice"), [("each_round", []), ("after_round", TIE), ("each_hit", HIT)]
)
def test_a_block_that_takes_the_last_stamina_loses_the_fight(block, dice):
    story = with_block(block, "! lose all STAMINA", "win", "lose")
    assert where(play(story, dice)) == ("lose", 0)


def test_a_hero_whom_a_block_sends_away_is_mortal_again():
    story = f"{ORC}\n    ? each_wound -> b\n    ? win\n    ? lose\n! end\n"
    last = play(story + "== b\n! lose all STAMINA\n! end", HURT)
    assert (last["path"][-1], last["ending"]) == ("b", "death")


def test_a_block_may_call_another_rule():
    check = "[[Test your Luck ! test_luck]] to [[(? lucky) keep your feet !]], "
    check += "or [[(? unlucky) lose 1 Stamina ! lose 1 STAMINA]]."
    last = play(with_block("each_round", check, "win"), LUCKY + HIT + UNLUCKY + HIT)
    assert (where(last), last["stats"]["LUCK"]) == (("win", 9), 5)


def test_blow_by_blow_and_with_real_dice():
    story = branches(ORC, "win")
    assert choices(play(story, HIT, ["1"], paced=True))[0] == "Fight a round"
    assert where(play(story, HURT + HIT * 2, ["1", "reload", "2"], paced=True)) == ("win", 8)
    assert where(play(story, [], [HURT[:2], HURT[2:], HIT * 2], real_dice=True)) == ("win", 8)


CAMP = "! lose {} STAMINA\n{}\n* Go -> b\n== b\n! end"


@pytest.mark.parametrize(
    ("loss", "stats", "meals", "stamina", "left"),
    [
        (0, {}, 0, 10, 10),
        (6, {}, 2, 10, 8),
        (9, {"PROVISIONS": 1}, 1, 5, 0),
        (9, {"PROVISIONS": 1, "MEAL_RESTORES": 6}, 1, 7, 0),
        (6, {"EAT_ANYWHERE": 0}, 0, 4, 10),
    ],
)
def test_provisions_are_offered_while_they_are_of_use(loss, stats, meals, stamina, left):
    last = play(CAMP.format(loss, ""), [], ["2"] * meals, **stats)
    assert choices(last) == ["Go"]
    assert (last["stats"]["STAMINA"], last["stats"]["PROVISIONS"]) == (stamina, left)


@pytest.mark.parametrize("anywhere", [0, 1])
def test_a_meal_is_offered_once_where_the_book_says(anywhere):
    last = play(CAMP.format(3, "! meal"), EAT_ANYWHERE=anywhere)
    assert sorted(choices(last)) == ["Eat a provision (+3 Stamina)", "Go"]


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ("bonus = -2", "Subtract 2 from your attack in every round."),
        ("bonus = 2", "Add 2 to your attack in every round."),
        ("bonus = LUCK", "Add your Luck to your attack in every round."),
    ],
)
def test_a_modifier_is_worded_by_its_sign(terms, words):
    last = play(branches(f"{ORC}, {terms}", "win", "flee"))
    assert said([last], "instruction")[0].startswith(words)


def test_in_russian():
    call = "! бой «Орк», мастерство = 6, выносливость = 4, удача = да"
    last = play(branches(call, "победа", "поражение"), HIT + LUCKY, [TEST], language="ru")
    assert said([last], "log") == ["2 не больше 7: повезло.", "Орк теряет 4, остаётся 0."]
    test = branches("! проверка_удачи", "повезло", "не_повезло")
    assert play(test, UNLUCKY, language="ru")["path"][-1] == "не_повезло"


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_starter_is_sound(language):
    starter = str(ROOT / "templates" / "starter" / f"skill_stamina_luck-{language}")
    assert (run(["check", "--strict", starter]), run(["test", starter])) == (0, 0)
