"""The spells, skills and equipment of an imported hero, played as a reader would."""

import pytest

import turnto
from turnto.walks.runner import run_walk

TOWER = """\
Колдунья учит вас трём заклятиям.

Заклятие огня

Зажигает всё, что горит.

Заклятие плавания

Держит вас на воде.

Заклятие исцеления

В любой момент вернёт вам 6 ВЫНОСЛИВОСТЕЙ.

Вы можете выбрать любые заклятия, но всего не больше двух. Вы берёте с собой нож и флягу.

1

Путь преграждает ров. Можете воспользоваться заклятиями Огня (2), Плавания (3) или обойти (4).

2

Вы накладываете заклятие Огня. На берегу лежит верёвка. Можете взять её с собой — 4.

3

Вы на том берегу — 4.

4

Если у вас есть верёвка и нож, то 5. Если нет, то 6.

5

Если у вас есть ещё заклятие Огня или Плавания, то 7, иначе 6.

6

Вы уходите ни с чем.

7

Башня открыта.
"""
TOWER_WALK = """\
choose Огонь
choose Огонь
expect no choice Плавания
choose Огня
expect Огонь = 1 and has нож
choose взять её
choose 1
expect no choice Если нет
choose Если у вас есть верёвка
choose заклятие Огня
expect paragraph 7
expect Огонь = 0
"""
PASS = """\
Choose two of these four skills before you set out.

Climbing: no wall stops you.

Herb Lore: you know every leaf.

Swimming: no river stops you.

Tracking: you can follow any trail.

You may take one of the following:

Rope

Lantern (it never goes out)

1

If you have the skill of Herb Lore, turn to 2. If you do not have this skill, turn to 3.

2

If you possess Tracking, turn to 4. If you have the Climbing skill and a rope, turn to 3.
To wait, turn to 5.

3

You are over the pass.

4

You find the camp.

5

Night falls.
"""
PASS_WALK = """\
choose Herb Lore
choose Climbing
choose rope
expect no choice do not have
choose Herb Lore
expect no choice Tracking
choose Climbing
expect paragraph 3
"""
VAULT = """\
1

You may cast a Fire Spell (turn to 2), a Sleep Spell (turn to 3) or run (turn to 4).

2

You cast the Fire Spell, and the door burns. Turn to 1.

3

The guard snores.

4

You are safe.
"""
ALLOWED = "Pick three spells.\n\nFire Spell\n\nIt burns.\n\nSleep Spell\n\nIt lulls.\n\n"


def imported(tmp_path, text, rules):
    (manuscript := tmp_path / "tale.txt").write_text(text, encoding="utf-8")
    turnto.import_book(manuscript, out=tmp_path / "tale", rules=rules)
    return (tmp_path / "tale" / "story.turn").read_text(encoding="utf-8")


def walk(tmp_path, steps):
    result = run_walk(turnto.compile(tmp_path / "tale"), tmp_path / "tale.walk", steps)
    assert not result.failure, result.failure.message.render("en")


def test_spells_are_chosen_by_the_opening_pages_and_spent_by_their_links(tmp_path):
    story = imported(tmp_path, TOWER, "skill_stamina_spells")
    assert "! заклятие Исцеление, лечит = 6\n" in story
    assert "! герой\n    ! получить 2 из заклятие\n    ! получить нож\n" in story
    walk(tmp_path, TOWER_WALK)


@pytest.mark.parametrize("rules", ["combat_ratio", "skill_stamina_luck"])
def test_skills_and_equipment_are_chosen_in_any_system(tmp_path, rules):
    assert "! flag Swimming\n" in imported(tmp_path, PASS, rules)
    walk(tmp_path, PASS_WALK)


def test_spells_are_items_where_the_rules_have_none(tmp_path):
    assert '! item Fire "Fire Spell"' in imported(tmp_path, ALLOWED + VAULT, "skill_stamina_luck")
    walk(
        tmp_path,
        "choose Fire\nchoose Sleep\nchoose Sleep\nchoose Fire\nchoose 1\nexpect no choice Fire",
    )


def test_a_number_of_spells_that_is_not_given_is_the_usual_one_or_is_not_guessed(tmp_path):
    story = imported(tmp_path, VAULT, "skill_stamina_spells")
    assert "// CHECK: The opening pages do not say how many spells" in story
    assert "! gain 10 of spell" in story
    (other := tmp_path / "other").mkdir()
    assert "pay" not in imported(other, VAULT, "skill_stamina_luck")


def test_a_copy_spell_that_is_not_described_is_cast_by_the_fight(tmp_path):
    text = VAULT.replace("Sleep", "Copy").replace(
        "You are safe.",
        "You may cast a Copy Spell.\nOGRE SKILL 8 STAMINA 9\nIf you win, turn to 3.",
    )
    assert "! spell Copy, copy = yes\n" in imported(tmp_path, text, "skill_stamina_spells")
    walk(tmp_path, "choose Copy\n" * 10 + "choose run\nexpect choice Cast Copy")
