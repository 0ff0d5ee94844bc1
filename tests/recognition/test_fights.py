"""Enemies and fights, as manuscripts word them."""

import re

import pytest

import turnto
from books import write_files
from recognition.enforcing import Enforced, enforced
from turnto.cli.main import run

WIN = "If you win, turn to [[2]]."
ПОБЕДА = "Если вы победили, то [[2]]."
ORC, ОРК = "ORC SKILL 6 STAMINA 5", "ОРК Мастерство 6 Выносливость 5"
WOLF = "Wolf: COMBAT SKILL 14 ENDURANCE 20"
TROLL = "Troll, COMBAT 5, Defence 8, Stamina 9"
SPELLS, RATIO, LANDS = "skill_stamina_spells", "combat_ratio", "fabled_lands"


def calls(prose, rules="skill_stamina_luck", **options):
    """The arguments of each fight, without the names of the enemies' scores."""
    scores = "skill|stamina|combat_skill|endurance|combat|defence|мастерство|выносливость"
    written = re.sub(rf"\b({scores}) = ", "", enforced(prose, rules=rules, **options))
    found = r'(?m)! (?:fight|бой) (.*?)(?=\]\](?!\])| ! | (?:as|как) ""$)'
    return re.findall(found, written)


def guards(prose, rules="skill_stamina_luck"):
    """Those of each link."""
    found = re.findall(r"\[\[(?:\(([^)]*)\) )?(\d)\]\]", enforced(prose, rules=rules))
    return {int(number): own for own, number in found}


@pytest.mark.parametrize(
    "enemy",
    [
        "Cave Orc SKILL 6 STAMINA 5",
        "**Cave Orc**: *Skill* 6, *Stamina* 5.",
        "Cave Orc\nSKILL: 6\nSTAMINA: 5",
        "Cave Orc\nSKILL\n6\nSTAMINA\n5",
        "Cave Orc – Stamina 5; Skill 6",
        "Cave Orc SK6 ST5",
        "Cave Orc (SK 6 / ST 5)",
        "Cave Orc SKILL/STAMINA 6/5",
        "Cave Orc 6/5",
        "SKILL 6 STAMINA 5 — Cave Orc",
        "SKILL STAMINA\nCave Orc 6 5",
        "! table\n    Enemy | Stamina | Skill\n    --- | --- | ---\n    Cave Orc | 5 | 6",
        "! table\n    Cave Orc | SKILL 6 | STAMINA 5",
        "Out of the dark comes a Cave Orc (SKILL 6, STAMINA 5), and you must fight.",
        "You must fight the Cave Orc (6 SKILL, 5 STAMINA).",
        "The Cave Orc has a SKILL of six and a STAMINA of five.",
        "The door bursts open. Cave Orc SKILL 6 STAMINA 5",
    ],
)
def test_an_enemy_is_found_in_any_layout(enemy):
    assert calls(f"It is a trap.\n{enemy}\n{WIN}") == ['"Cave Orc", 6, 5']


@pytest.mark.parametrize(
    "enemy",
    [
        "Лесной тролль\nМастерство 6\nВыносливость 5",
        "Лесной тролль. МАСТЕРСТВО — 6, ВЫНОСЛИВОСТЬ — 5.",
        "Лесной тролль: М6 В5",
        "Лесной тролль (М/В: 6/5)",
        "Лесной тролль Ловкость 6 Сила 5",
        "Придётся драться с лесным троллем (Мастерство 6, Выносливость 5).",
    ],
)
def test_an_enemy_is_found_in_russian(enemy):
    assert calls(f"Это засада.\n{enemy}\n{ПОБЕДА}") == ['"Лесной тролль", 6, 5']


@pytest.mark.parametrize("last_words", ["your Stamina.", "a Stamina of 2.", "a Skill of 2."])
@pytest.mark.parametrize("enemy", ["SKILL STAMINA\nOrc 6 5", "SKILL 6 STAMINA 5 — Orc"])
def test_a_score_named_just_above_is_not_the_enemys(last_words, enemy):
    assert calls(f"The slave laughs at {last_words}\n{enemy}\n{WIN}") == ['"Orc", 6, 5']


def test_the_scores_may_have_the_books_own_names():
    top = '! stat SKILL "Prowess"\n! stat STAMINA "Vigour"'
    assert calls(f"Orc: Vigour 5, Prowess 6\n{WIN}", top=top) == ['"Orc", 6, 5']


@pytest.mark.parametrize(
    "enemies",
    [
        "Orc 1 SKILL 6 STAMINA 5\nOrc 2 SKILL 7 STAMINA 4",
        "Orc 1\nSKILL 6\nSTAMINA 5\nOrc 2\nSKILL 7\nSTAMINA 4",
        "Orc 1\nOrc 2\nSKILL 6\nSKILL 7\nSTAMINA 5\nSTAMINA 4",
        "SKILL STAMINA\nOrc 1 6 5\nOrc 2 7 4",
        "! table\n    Score | Orc 1 | Orc 2\n    SKILL | 6 | 7\n    STAMINA | 5 | 4",
    ],
)
def test_enemies_listed_together_are_one_fight(enemies):
    assert calls(f"{enemies}\n{WIN}") == ['"Orc 1", 6, 5, with = [foe("Orc 2", 7, 4)]']


@pytest.mark.parametrize(
    ("prose", "rules", "expected"),
    [
        (f"Rat (x3) SKILL 4 STAMINA 2\n{WIN}", SPELLS, ['"Rat", 4, 2, count = 3']),
        (
            f"Three rats attack, each with SKILL 4 and STAMINA 2.\n{WIN}",
            SPELLS,
            ['"Rats", 4, 2, count = 3'],
        ),
        (f"3 Rats: COMBAT SKILL 14 ENDURANCE 20\n{WIN}", RATIO, ['"3 Rats", 14, 20']),
        (f"{ОРК} Лояльность 7\n{ПОБЕДА}", SPELLS, ['"ОРК", 6, 5, лояльность = 7']),
        (f"{ORC} DAMAGE 3\n{WIN}", SPELLS, ['"ORC", 6, 5, damage = 3']),
        (f"{TROLL}\n{WIN}", LANDS, ['"Troll", 5, 8, 9']),
        (
            f"{ORC}\nIf you kill him, his master steps in:\nOGRE SKILL 8 STAMINA 9\n{WIN}",
            SPELLS,
            ['"ORC", 6, 5', '"OGRE", 8, 9'],
        ),
    ],
)
def test_counts_further_scores_and_later_enemies(prose, rules, expected):
    assert calls(prose, rules) == expected


@pytest.mark.parametrize(
    "prose",
    [
        "You now have SKILL 9 and STAMINA 20. Turn to [[2]].",
        "If your SKILL is 9 and STAMINA is 20, turn to [[2]].",
        "The fall costs you dear: lose 1 SKILL, 2 STAMINA and 1 LUCK. Turn to [[2]].",
        "The curse (SKILL -1, STAMINA -2) takes hold. Turn to [[2]].",
        "The odds are poor (1/3). Turn to [[2]].",
    ],
)
def test_the_heros_own_scores_are_no_enemy(prose):
    result = Enforced(prose)
    assert "fight" not in result.prose
    assert "enemy" not in [each.kind for each in result.left]


@pytest.mark.parametrize(
    ("words", "arguments"),
    [
        ("Reduce your Attack Strength by 2 in this fight.", "bonus = -2"),
        ("The sun is behind you, so add 1 to your SKILL for this battle only.", "bonus = 1"),
        ("Your SKILL is reduced by one point for the duration of the fight.", "bonus = -1"),
        ("Each time it wounds you, lose 3 STAMINA points instead of the usual 2.", "damage = 3"),
        ("Every blow it lands costs you an extra point of STAMINA.", "damage = 3"),
        ("Each wound you take costs you 3 STAMINA points.", "damage = 3"),
        ("Its bite causes 4 points of damage.", "damage = 4"),
        ("You may not use Luck in this fight.", "luck = no"),
    ],
)
@pytest.mark.parametrize("layout", ["{0}\n{1}\n{2}", "{1}\n{0} {2}"])
def test_a_term_is_the_fights_and_no_lasting_change(words, arguments, layout):
    prose = layout.format(words, ORC, WIN)
    assert calls(prose) == [f'"ORC", 6, 5, {arguments}']
    assert not re.search("! (lose|gain)", enforced(prose))
    assert Enforced(prose).doubts == []


@pytest.mark.parametrize(
    ("words", "arguments"),
    [
        ("На время боя уменьшите своё Мастерство на 2.", "бонус = -2"),
        ("Прибавляйте 1 к своей силе удара.", "бонус = 1"),
        ("Каждый его удар отнимает у вас не 2, а 4 Выносливости.", "урон = 4"),
        ("Заклятия против него бессильны.", "заклятия = []"),
    ],
)
def test_terms_in_russian(words, arguments):
    assert calls(f"{words}\n{ОРК}\n{ПОБЕДА}", SPELLS) == [f'"ОРК", 6, 5, {arguments}']


@pytest.mark.parametrize(
    ("words", "together"),
    [
        ("You must fight them both at the same time.", "yes"),
        ("Fight them one at a time.", "no"),
        ("The passage is narrow, so they cannot attack you together.", "no"),
    ],
)
def test_several_enemies_fight_as_the_prose_says(words, together):
    (call,) = calls(f"{words}\n{ORC}\nRAT SKILL 3 STAMINA 2\n{WIN}")
    assert call.endswith(f"together = {together}")


def test_a_bonus_may_depend_on_what_the_hero_has():
    words = "Unless you have a lantern, deduct 2 from your SKILL for this fight."
    more = "== 10\nYou take the lantern. Turn to [[1]]."
    assert calls(f"{ORC}\n{words} {WIN}", more=more) == [
        '"ORC", 6, 5, bonus = (-2 if not has lantern else 0)'
    ]


def test_a_bonus_that_may_fall_under_an_earlier_condition_is_not_applied():
    prose = f"If you swam, you are cold. Subtract 1 from your Attack Strength.\n{ORC}\n{WIN}"
    assert calls(prose) == ['"ORC", 6, 5']
    assert Enforced(prose).doubts == ["unread-term"]


def test_a_loss_before_the_fight_is_still_a_loss():
    prose = enforced(f"His first blow lands: lose 2 STAMINA points.\n{ORC}\n{WIN}")
    assert "! lose 2 STAMINA" in prose
    assert "! fight" in prose


def test_a_change_that_may_be_only_for_the_fight_is_not_made_for_good():
    words = "The smoke stings, so reduce your {} by 1."
    assert calls(f"{words.format('COMBAT SKILL')}\n{WOLF}\n{WIN}", RATIO) == [
        '"Wolf", 14, 20, bonus = -1'
    ]
    result = Enforced(f"{words.format('SKILL')}\n{ORC}\n{WIN}")
    assert "! lose" not in result.prose
    assert result.doubts == ["unread-term"]


def test_a_term_for_the_next_fight_is_kept_until_then():
    prose = enforced("Subtract 2 from your attack in your next fight. Turn to [[2]].", rules=SPELLS)
    assert "! next_fight bonus = -2" in prose


@pytest.mark.parametrize(
    ("words", "arguments", "expected"),
    [
        (f"You may escape at any time (turn to [[3]]). {WIN}", "", "? flee"),
        (f"{WIN} If you wish to run away, turn to [[3]].", "", "? flee"),
        (f"You may flee. If you do, turn to [[3]]. {WIN}", "", "? flee"),
        (f"After two rounds you may escape to [[3]]. {WIN}", "flee_after = 2", "? flee"),
        (f"{WIN} If he defeats you, turn to [[3]].", "", "? lose"),
        ("Turn to [[2]] if you win, or to [[3]] if you lose.", "", "? lose"),
        (f"If the fight enters a fourth round, turn to [[3]]. {WIN}", "rounds = 3", "? stop"),
        (
            "If you kill him in fewer than five rounds, turn to [[2]]. Otherwise turn to [[3]].",
            "rounds = 4",
            "? stop",
        ),
        (f"When you reduce him to 2 STAMINA, turn to [[3]]. {WIN}", "until = 2", "? stop"),
        (f"If your STAMINA falls to 4 or less, turn to [[3]]. {WIN}", "yield = 4", "? stop"),
        (f"If you wound him twice, turn to [[3]]. {WIN}", "hits = 2", "? stop"),
        (f"If he wounds you three times, turn to [[3]]. {WIN}", "wounded = 3", "? stop"),
        (f"If he wins an Attack Round, turn to [[3]]. {WIN}", "wounded = 1", "? stop"),
    ],
)
def test_outcomes_and_the_limits_that_they_set(words, arguments, expected):
    assert calls(f"{ORC}\n{words}") == [f'"ORC", 6, 5, {arguments}'.strip(", ")]
    assert guards(f"{ORC}\n{words}") == {2: "? win", 3: expected}


@pytest.mark.parametrize(
    ("words", "arguments", "expected"),
    [
        (f"Во время боя можете убежать ([[3]]). {ПОБЕДА}", "", "? бегство"),
        ("В случае победы — [[2]], в случае поражения — [[3]].", "", "? поражение"),
        ("Победа — [[2]]. Поражение — [[3]].", "", "? поражение"),
        ("Если убьёте его за 4 раунда — [[2]], если нет — [[3]].", "раунды = 4", "? остановка"),
        (f"Если ваша Выносливость упадёт до 2 — [[3]]. {ПОБЕДА}", "порог = 2", "? остановка"),
        (f"Если Выносливость орка упадёт до 2 — [[3]]. {ПОБЕДА}", "до = 2", "? остановка"),
        (f"Если он дважды ранит вас — [[3]]. {ПОБЕДА}", "ранения = 2", "? остановка"),
    ],
)
def test_outcomes_in_russian(words, arguments, expected):
    assert calls(f"{ОРК}\n{words}") == [f'"ОРК", 6, 5, {arguments}'.strip(", ")]
    assert guards(f"{ОРК}\n{words}") == {2: "? победа", 3: expected}


def test_a_hero_who_wins_before_the_limit_goes_the_only_way():
    assert guards(f"{ORC}\nIf you wound him twice, turn to [[3]].") == {3: "? win or stop"}


def test_a_defeat_with_no_way_on_is_left_to_the_rule():
    prose = f"{TROLL}\n{WIN} If you lose, the troll has a good supper."
    assert guards(prose, LANDS) == {2: ""}
    assert calls(prose, LANDS)


def test_an_enemy_who_runs_off_is_not_the_hero_fleeing():
    prose = f"{ОРК} Лояльность 5\n{ПОБЕДА} Если он обратился в бегство — [[3]]."
    assert guards(prose, SPELLS) == {2: "? победа", 3: "? враг_бежал"}


def test_after_a_win_escaping_is_about_something_else():
    words = "If you win, the roof starts to fall. To escape, turn to [[2]]. To dig, turn to [[3]]."
    assert guards(f"{ORC}\n{words}") == {2: "", 3: ""}


@pytest.mark.parametrize(
    "words",
    [
        "Each round, roll one die. On a 6 his tail hits you: lose 1 STAMINA point.",
        "If you threw the sand, deduct 2 from his SKILL.",
        "Add 2 to your SKILL for the first round of combat.",
        "Deduct 2 from your SKILL in the first combat round.",
        "Add 2 to your SKILL for the first round only.",
        "If you are a dwarf, add 1 to your Attack Strength.",
        "Each time he wounds you, Test your Luck. If you are unlucky, lose 1 SKILL point.",
        "Each time he wounds you, lose 1 STAMINA point from the poison.",
        "If you are carrying a torch, he cowers at once.",
    ],
)
def test_a_term_that_only_changes_the_odds_is_reported_and_the_fight_enforced(words):
    result = Enforced(f"{ORC}\n{words} {WIN}")
    assert re.findall(r"! (\w+)[^\]]*?(\d)\]\]", result.prose) == [("fight", "5")]
    assert result.doubts == ["unread-term"]


def test_doubled_wounds_are_reported_before_the_enemy_too():
    assert Enforced(f"Double all STAMINA that he loses.\n{ORC}\n{WIN}").doubts == ["unread-term"]


def test_an_unclear_sum_after_a_win_is_reported():
    result = Enforced(f"{ORC}\nIf you win, his boot hides 4 Gold Pieces. Turn to [[2]].")
    assert result.doubts == ["unclear-change"]


def test_a_term_that_a_written_fight_lacks_is_reported():
    prose = f'[[{ORC} ! fight "Orc", 6, 5]]\nAdd 2 to your Attack Strength. {WIN}'
    assert Enforced(prose).doubts == ["unread-term"]


@pytest.mark.parametrize(
    ("prose", "doubt"),
    [
        (f"{ORC}\nIf he rolls a double, turn to [[3]]. {WIN}", "unread-ending"),
        (f"{ORC}\nIf he wins two rounds in a row, turn to [[3]]. {WIN}", "unread-ending"),
        (f"{ORC}\nIf he rolls a double in any round, you die. {WIN}", "unread-ending"),
        (f"{ORC}\nYou may escape in the first round only ([[3]]). {WIN}", "unread-ending"),
        (f"{ORC}\n{ORC}\nIf you kill one of them, turn to [[2]].", "unread-ending"),
        (f"ORC\nSKILL 6\nSTAMINA as before\n{WIN}", "unclear-scores"),
        (f"Your horse SKILL 5 STAMINA 9\n{ORC}\n{WIN}", "maybe-ally"),
        ("The dog will help you. It has SKILL 7 and STAMINA 6. Turn to [[2]].", "maybe-ally"),
        (f"The wrestlers attack each other.\n{ORC}\n{ORC}\nTurn to [[2]].", "maybe-ally"),
        ("You buy the horse.\nHORSE SKILL 7 STAMINA 9\nTurn to [[2]].", "maybe-ally"),
        (f"{ORC}\n{WIN} If he grabs you first, turn to [[3]].", "unread-ending"),
        (f"If you are new here, you must fight.\n{ORC}\nTurn to [[2]].", "unclear-reach"),
        (f"Three orcs come. Each has these scores:\n{ORC}\n{WIN}", "unclear-enemies"),
        (f"Choose your opponent:\n{ORC}\nor\nOGRE SKILL 8 STAMINA 9\n{WIN}", "unclear-enemies"),
    ],
)
def test_a_fight_that_may_lead_elsewhere_is_left_to_the_author(prose, doubt):
    result = Enforced(prose)
    assert "! fight" not in result.prose
    assert doubt in result.doubts


def test_a_doubtful_fight_offers_the_best_guess():
    (fight,) = (x for x in Enforced(f"{ORC}\nIf he rolls a double: [[3]]. {WIN}").left)
    assert '! fight "ORC", skill = 6, stamina = 5' in fight.answers[0].patches[-1].text


def walked(folder, prose, walk, rules="skill_stamina_luck", top=""):
    """The hero has Skill 7 and Stamina 14."""
    top = top or "! stat SKILL = 7\n! stat STAMINA = 14\n! stat LUCK = 7"
    result = Enforced(prose, rules, top)
    write_files(folder, {"story.turn": "\n".join([*result.top, result.body]), "a.walk": walk})
    return run(["test", str(folder)]) == 0


HIT, HURT = "6 6 1 1", "1 1 6 6"


def test_a_loss_in_each_round_is_played_in_each_round(tmp_path):
    prose = f"{ORC}\nThe fumes are thick: lose 1 STAMINA point at the end of each round. {WIN}"
    # The third round ends the fight.
    assert walked(tmp_path, prose, f"dice {HIT} {HIT} {HIT}\nexpect STAMINA = 12\nchoose 2")


@pytest.mark.parametrize(("dice", "opened", "shut"), [("", 2, 3), (HURT, 3, 2)])
def test_a_quick_win_and_a_slow_one_lead_apart(tmp_path, dice, opened, shut):
    prose = (
        f"{ORC}\nIf you win within three rounds, turn to [[2]].\n"
        "If you win and the fight lasts longer than three rounds, turn to [[3]]."
    )
    walk = (
        f"dice {dice} {HIT} {HIT} {HIT}\nexpect no choice turn to {shut}\nchoose turn to {opened}"
    )
    assert walked(tmp_path, prose, walk)


def test_wins_that_leave_a_length_of_fight_out_are_both_left_open():
    prose = (
        f"{ORC}\nIf you win in fewer than three rounds, turn to [[2]].\n"
        "If you win in more than three rounds, turn to [[3]]."
    )
    assert guards(prose) == {2: "", 3: ""}
    assert Enforced(prose).doubts == ["unread-term", "unread-term"]


def test_a_way_round_the_fight_is_offered_before_it(tmp_path):
    prose = f"{ORC}\nYou may bribe him instead ([[3]]). {WIN}"
    assert walked(tmp_path, prose, "choose bribe\nexpect paragraph 3\nexpect STAMINA = 14")
    assert walked(
        tmp_path, prose, f"choose Read on\ndice {HIT} {HIT} {HIT}\nexpect no choice bribe"
    )


@pytest.mark.parametrize(
    ("prose", "limits"),
    [
        (
            f"{ORC}\nAfter four rounds, or if you reduce him to 2, turn to [[2]].",
            "rounds = 4, until = 2",
        ),
        (
            f"{ORC}\nIf you wound him twice or survive four rounds, turn to [[2]].",
            "rounds = 4, hits = 2",
        ),
        (
            f"{ОРК}\nСпустя 4 раунда или если вы раните его дважды — [[2]].",
            "раунды = 4, попадания = 2",
        ),
    ],
)
def test_either_of_two_limits_stops_a_fight(prose, limits):
    assert calls(prose)[0].endswith(f"6, 5, {limits}")
    assert guards(prose)[2] in ("? win or stop", "? победа или остановка")


@pytest.mark.parametrize(
    "prose",
    [
        f"{ORC}\nIf he bites you twice, you are infected. Turn to [[2]].",
        f"{ORC}\nIf you are in the mud, subtract 1 from your Attack Strength - [[2]].",
        f"{ОРК}\nЕсли он нанесёт вам три раны, вы заразитесь — [[2]].",
    ],
)
def test_a_side_effect_is_reported_and_does_not_stop_the_fight(prose):
    assert calls(prose)[0].endswith("6, 5")
    assert guards(prose) == {2: ""}
    assert Enforced(prose).doubts == ["unread-term"]


def test_a_side_effect_with_its_own_link_is_a_way_out():
    prose = f"{ORC}\nIf he bites you twice, you are infected: turn to [[3]]. {WIN}"
    assert guards(prose) == {2: "? win", 3: "? stop"}


@pytest.mark.parametrize(
    "prose",
    [
        f"{ORC}\nIf you win within 3 rounds, turn to [[2]]. If the fight dragged on, [[3]].",
        f"{ОРК}\nВам хватило трёх раундов — [[2]].\nБой затянулся — [[3]].",
    ],
)
def test_a_slow_win_need_not_repeat_the_number(prose):
    assert [each.split()[-2:] for each in guards(prose).values()] == [["<=", "3"], [">", "3"]]


def test_flight_may_be_offered_in_one_sentence_and_linked_in_the_next():
    prose = f"{ОРК}\nОт него можно убежать.\nПопробовать убежать ([[3]]).\n{ПОБЕДА}"
    assert guards(prose) == {2: "? победа", 3: "? бегство"}


def test_a_listed_choice_comes_before_the_fight():
    prose = enforced(f"{ОРК}\nСпрятаться в стогу — [[3]].\nОдолев его, идите на [[2]].")
    assert prose.index("[[3]]") < prose.index("! бой")


@pytest.mark.parametrize("words", ["Заклятием Копии нельзя.", "Заклятия, кроме Копии, бессильны."])
def test_a_bar_on_only_some_spells_is_reported(words):
    prose = f"{ОРК}\n{ПОБЕДА} {words}"
    assert calls(prose, SPELLS)[0].endswith("6, 5")
    assert Enforced(prose, SPELLS).doubts == ["unread-term"]


def test_a_test_of_skill_may_hit_or_miss():
    prose = "Test your Skill. If you hit, turn to [[2]]. If you miss, turn to [[3]]."
    assert guards(prose) == {2: "? success", 3: "? failure"}


DUELS = """\
stat NERVE = 6
    label "Nerve"
rule duel (rival: text, aim: number, edge: number = 0)
    outcomes standing
    optional outcomes bolted
    paper "Duel with {rival}."
    outcome standing
"""
DUEL_PHRASES = """\
[en.duel]
kind = "enemy"
enemy.aim = ["aim", "marksmanship"]
with.edge = ["the light gives you {edge}", "the glare costs you {minus}"]
outcomes.standing = "<fight-won>"
outcomes.bolted = "you lose your nerve"
"""


def test_an_authors_own_system_needs_only_a_phrasebook(tmp_path):
    manuscript = (
        "1\nThe glare costs you two.\nBlack Jack: Aim 9\n"
        "If you beat him, turn to 2. If you lose your nerve, turn to 3.\n\n"
        "2\nThe town is yours.\n\n3\nYou ride away.\n"
    )
    files = {"duels.rules": DUELS, "duels.prose.toml": DUEL_PHRASES, "noon.txt": manuscript}
    write_files(tmp_path, files)
    turnto.import_book(tmp_path / "noon.txt", out=tmp_path / "noon", rules=tmp_path / "duels.rules")
    story = (tmp_path / "noon/story.turn").read_text(encoding="utf-8")
    assert '[[Black Jack: Aim 9 ! duel "Black Jack", aim = 9, edge = -2]]' in story
    assert "[[(? standing) 2]]" in story
    assert "[[(? bolted) 3]]" in story


def test_a_fight_on_paper_still_runs_its_passage_for_each_round(tmp_path):
    story = """! use "combat_ratio/by_hand"
! stat ENDURANCE = 20
! stat turns
== 1
! fight "Gull", 9, 9
    ? each_round
        ! gain 1 turns
        ! lose 1 ENDURANCE
    ? win
! if turns = 3 and ENDURANCE = 15
    ! end victory
! end death
"""
    write_files(tmp_path, {"story.turn": story, "a.walk": "type 5\ntype 3\nexpect ending victory"})
    assert run(["test", str(tmp_path)]) == 0
