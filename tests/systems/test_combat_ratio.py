"""Each mechanic of `combat_ratio`, with fixed dice, in both interpreters."""

import pytest

import turnto
from books import ROOT
from player.interpreters import Play, choices, compiled, in_both, said
from systems.trials import branches, play_through
from turnto.bundle.format import plain_text
from turnto.cli.main import run

FLAGS = "! flag Foraging\n! flag Swordplay\n! flag Lore\n"
TABLE = """\
! results \\
    ratio(3, [9, 9, 9, 9, 9, 9, 9, 9, 9, 99], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]), \\
    ratio(-3, [1, 1, 1, 1, 1, 1, 1, 1, 1, 1], [99, 7, 7, 7, 7, 7, 7, 7, 7, 7]), \\
    ratio(0, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], [9, 8, 7, 6, 5, 4, 3, 2, 1, 0])
"""
WOLF = '! fight "Wolf", combat_skill = 15, endurance = 10'
FIGHT, EVADE, FINISH = "1", "2", "3"


def fight(call, *outcomes):
    return TABLE + branches(call, *outcomes)


def play(story, dice=(), moves=(), *, language="en", paced=False, real_dice=False, **stats):
    """The hero has Combat Skill 15 and Endurance 20."""
    stats = {"SKILL_DIE": 5, "ENDURANCE_DIE": 0} | stats
    head = "".join(f"! stat {name} = {value}\n" for name, value in stats.items())
    source = f"! language {language}\n! use combat_ratio\n{FLAGS}{head}== a\n{story}"
    return play_through(source, dice, moves, paced=paced, real_dice=real_dice)


def where(report):
    return report["path"][-1], report["stats"]["ENDURANCE"]


@pytest.mark.parametrize(
    ("dice", "skill", "endurance"), [([1, 9], 11, 29), ([9, 10], 19, 20), ([10, 1], 10, 21)]
)
def test_the_hero_is_rolled_with_ten_as_zero(dice, skill, endurance):
    story = "! use combat_ratio\n== a\n! gain 5 ENDURANCE\n! end"
    (start,) = in_both(Play(compiled(story), dice=dice))
    assert start["stats"] == {"COMBAT_SKILL": skill, "ENDURANCE": endurance, "MEALS": 0}


def test_a_book_may_give_the_hero():
    stats = play("! gain 1 ENDURANCE\n! end", COMBAT_SKILL=17, ENDURANCE=33)["stats"]
    assert (stats["COMBAT_SKILL"], stats["ENDURANCE"]) == (17, 33)


@pytest.mark.parametrize(("die", "outcome"), [(10, "low"), (4, "low"), (5, "high"), (9, "high")])
def test_a_story_branches_on_a_random_number(die, outcome):
    story = '! pick\n! roll RANDOM as ""\n    ? 0-4 -> low\n    ? 5-9 -> high\n'
    story += "== low\n! end\n== high\n! end"
    assert play(story, [die])["path"][-1] == outcome
    assert play(story, [], [[die % 10]], real_dice=True)["path"][-1] == outcome


def test_disciplines_are_chosen_one_by_one():
    story = "! disciplines Foraging, Swordplay, Lore, count = 2\n! end"
    assert choices(play(story, [], ["2"])) == ["Foraging", "Lore"]
    last = play(story, [], ["2", "2"])
    assert [last["values"][name] for name in ("foraging", "swordplay", "lore")] == [0, 1, 1]
    assert last["ending"] == "end"
    assert all(name in str(last["sections"]) for name in ("Disciplines", "Swordplay", "Lore"))


def test_disciplines_that_are_held_count_and_the_list_may_run_out():
    held = "! gain Lore\n! disciplines Foraging, Lore, count = {}\n! end"
    assert play(held.format(1))["ending"] == "end"
    assert play(held.format(5), [], ["1"])["ending"] == "end"


@pytest.mark.parametrize(
    ("story", "stats", "meals", "endurance"),
    [
        ("! meal", {"MEALS": 2}, 1, 20),
        ("! meal", {}, 0, 17),
        ("! meal", {"HUNGER": 5}, 0, 15),
        ("! meal unless = Foraging", {}, 0, 17),
        ("! gain Foraging\n! meal unless = Foraging", {}, 0, 20),
        ("! gain Foraging\n! meal unless = Foraging", {"MEALS": 1}, 1, 20),
        ("! gain Foraging\n! meal", {"MEALS": 1}, 0, 20),
    ],
)
def test_a_meal_is_eaten_excused_or_missed(story, stats, meals, endurance):
    last = play(f"{story}\n! end", **stats)["stats"]
    assert (last["MEALS"], last["ENDURANCE"]) == (meals, endurance)


def test_hunger_can_kill():
    assert play("! meal\n! end", ENDURANCE=3)["ending"] == "death"


def test_a_fight_follows_the_table():
    last = play(fight(WOLF, "win", "lose"), [10, 4, 7])
    assert where(last) == ("win", 4)
    assert said([last], "log") == [
        "Your ratio is 0.",
        "Number 0. Wolf loses 0 and has 10 left. You lose 9.",
        "Number 4. Wolf loses 4 and has 6 left. You lose 5.",
        "Number 7. Wolf loses 7 and has 0 left. You lose 2.",
    ]


@pytest.mark.parametrize(
    ("lead", "loss"), [(-9, 7), (-3, 7), (-1, 7), (0, 4), (2, 4), (3, 0), (9, 0)]
)
def test_the_ratio_takes_the_nearest_lower_row(lead, loss):
    story = fight(f'! fight "Wolf", {15 - lead}, 50, rounds = 1', "win", "stop")
    assert where(play(story, [5])) == ("stop", 20 - loss)


@pytest.mark.parametrize(
    ("terms", "ratio"),
    [
        ("bonus = -2", "−2"),
        ("discipline = Lore", "0"),
        ("discipline = Swordplay", "+2"),
        ("discipline = Swordplay, edge = 4, bonus = 1", "+5"),
    ],
)
def test_modifiers(terms, ratio):
    last = play("! gain Swordplay\n" + fight(f"{WOLF}, {terms}", "win", "evade"))
    assert said([last], "log") == [f"Your ratio is {ratio}."]


def test_99_kills_outright():
    assert where(play(fight('! fight "Giant", 1, 500', "win"), [9])) == ("win", 20)
    assert play(fight('! fight "Giant", 30, 5', "win"), [10], ENDURANCE=500)["ending"] == "death"


def test_falling_together_is_a_defeat():
    call = '! fight "Wolf", 15, 5'
    assert play(fight(call, "win"), [5], ENDURANCE=4)["ending"] == "death"
    last = play(fight(call, "win", "lose"), [5], ENDURANCE=4)
    assert (where(last), last["ending"]) == (("lose", 0), "end")


def test_the_hero_is_spared_for_that_fight_alone():
    story = f"{TABLE}{WOLF}\n    ? win -> b\n    ? lose -> b\n== b\n! lose all ENDURANCE\n! end"
    assert play(story, [9, 9])["ending"] == "death"


def test_the_last_round_may_still_settle_it():
    story = fight(f"{WOLF}, rounds = 2", "win", "stop")
    assert where(play(story, [5, 4])) == ("stop", 11)
    assert where(play(story, [5, 5])) == ("win", 12)


def test_evading_is_a_round_in_which_only_the_hero_loses():
    story = fight(WOLF, "win", "evade")
    assert where(play(story, [5, 8], [FIGHT, EVADE])) == ("evade", 15)
    assert play(story, [1], [EVADE], ENDURANCE=8)["ending"] == "death"
    assert where(play(story, [5, 5], [FINISH])) == ("win", 12)


def test_evading_may_have_to_wait():
    story = fight(f"{WOLF}, evade_after = 2", "win", "evade")
    assert where(play(story, [4, 4, 9], [EVADE])) == ("evade", 10)


def test_blow_by_blow_and_with_real_dice():
    story = fight(WOLF, "win")
    assert choices(play(story, [5], ["1"], paced=True))[0] == "Fight a round"
    assert where(play(story, [5, 4, 9], ["1", "reload", "2"], paced=True)) == ("win", 11)
    assert where(play(story, [], [[0], [5, 5]], real_dice=True)) == ("win", 3)


def test_the_table_is_shown_as_given():
    rows = [each["cells"] for each in play(f"{TABLE}! end")["events"] if each["type"] == "row"]
    lines = [" ".join(map(plain_text, cells)) for cells in rows]
    assert lines[0] == "Ratio 0 1 2 3 4 5 6 7 8 9"
    assert lines[1].endswith("9/0 †/0")
    assert lines[2].startswith("−3 1/† 1/7")


def test_a_second_call_adds_rows_and_replaces_them():
    more = f"! results ratio(0, {[10] * 10}, {[1] * 10})\n"
    assert where(play(TABLE + more + branches(WOLF, "win"), [3])) == ("win", 19)
    assert where(play(TABLE + more + branches('! fight "Rat", 1, 9', "win"), [3])) == ("win", 20)


def test_a_short_row_is_an_error():
    book = turnto.load_text("! use combat_ratio\n== a\n! results ratio(0, [1], [1])\n! end")
    assert [each.code for each in turnto.check(book)] == ["rule-fault"]


@pytest.mark.parametrize(("language", "words"), [("en", "! results"), ("ru", "! таблица")])
def test_a_fight_with_no_table_says_so(language, words):
    last = play(branches(WOLF, "win"), language=language)
    assert (last["path"], last["ending"]) == (["a"], "end")
    assert words in said([last], "instruction")[-1]


def test_in_russian():
    story = fight("! бой «Волк», мастерство = 15, выносливость = 8", "победа", "бегство")
    last = play(story, [8], [FIGHT], language="ru")
    assert said([last], "log") == ["Число 8. Волк теряет 8, остаётся 0. Вы теряете 1."]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_starter_is_sound(language):
    starter = str(ROOT / "templates" / "starter" / f"combat_ratio-{language}")
    assert (run(["check", "--strict", starter]), run(["test", starter])) == (0, 0)


def with_block(block, *lines, outcomes=("win", "lose")):
    return fight(
        "\n".join([WOLF, f"    ? {block}", *(f"        {each}" for each in lines)]), *outcomes
    )


# At a ratio of 0, the number n costs the enemy n and the hero 9 - n.
@pytest.mark.parametrize(
    ("block", "line", "endurance"),
    [
        ("each_round", "! lose round ENDURANCE", 20 - 1 - 5 - 2 - 0),
        ("after_round", "! lose 2 ENDURANCE", 20 - 5 - 2 - 0),
        ("each_wound", "! lose harm ENDURANCE", 20 - 5 - 5 - 0),
        ("instead_of_wound", "! lose 1 ENDURANCE", 20 - 1 - 0),
    ],
)
def test_a_block_runs_within_the_fight(block, line, endurance):
    assert where(play(with_block(block, line), [4, 9])) == ("win", endurance)


def test_a_block_can_lose_the_fight_before_a_round():
    assert where(play(with_block("each_round", "! lose all ENDURANCE"))) == ("lose", 0)


def test_the_ratio_follows_a_skill_that_a_block_lowers():
    report = play(with_block("each_wound", "! lose 3 COMBAT_SKILL"), [4, 9, 9, 9])
    assert where(report) == ("lose", 0)
    assert "Your ratio is now −3." in said([report])


def test_a_parting_blow_takes_the_place_of_the_round():
    story = with_block("parting_blow", "! lose 1d6 ENDURANCE", outcomes=("win", "evade"))
    assert where(play(story, [6], [EVADE])) == ("evade", 14)


def test_a_hero_who_jumps_out_of_a_fight_is_mortal_again():
    story = with_block("each_wound", "-> pit") + "== pit\n! lose all ENDURANCE\n! end victory"
    assert play(story, [4])["ending"] == "death"


def test_further_enemies_come_in_turn_each_with_a_ratio_of_its_own():
    story = fight(f'{WOLF}, with = [foe("Cub", 12, 9), foe("Cub", 15, 1)]', "win", "evade")
    # At a ratio of 0 each 5 costs the wolf 5 and the hero 4. At 3, the first cub falls at no cost.
    assert where(play(story, [5, 5, 1, 8], [FINISH])) == ("win", 20 - 4 - 4 - 0 - 1)
    assert where(play(story, [5, 5, 1], [FIGHT, FIGHT, EVADE])) == ("evade", 12)


def test_rounds_are_counted_across_the_enemies():
    story = fight(f'{WOLF}, with = [foe("Cub", 15, 9)], rounds = 3', "win", "stop")
    assert where(play(story, [5, 5, 5])) == ("stop", 8)


@pytest.mark.parametrize(("until", "dice", "outcome"), [(5, [5], "stop"), (4, [5, 5], "win")])
def test_a_fight_may_stop_at_an_endurance(until, dice, outcome):
    story = fight(f"{WOLF}, until = {until}", "win", "stop")
    assert play(story, dice)["path"][-1] == outcome
