"""Turns of phrase that Russian authors use."""

import pytest

from recognition.enforcing import Enforced, enforced

ОРК, ВОЛК = "ОРК\nМастерство 6 Выносливость 5", "ВОЛК\nМастерство 7 Выносливость 8"
ПОБЕДА = "Если вы победили, то [[2]]."


@pytest.mark.parametrize(
    ("prose", "doubt"),
    [
        (
            f"{ВОЛК}\n{ОРК}\nЕсли волк победил — [[2]]. Иначе продолжать бой вам — [[3]].",
            "maybe-ally",
        ),
        (f"{ВОЛК}\n{ОРК}\nЕсли орк убит, то [[2]], а если пал ваш союзник — [[3]].", "maybe-ally"),
        (f"Вы зовёте на помощь волка.\n{ВОЛК}\nОн уже рвётся в бой — [[2]].", "maybe-ally"),
        (f"{ОРК} минус прежний урон\n{ПОБЕДА}", "unclear-scores"),
        (f"{ОРК}\nПосле трёх раундов или если вы убили его — [[2]].", "unread-ending"),
        (f"{ОРК}\nЕсли вы целы, но сумели снизить его силы до 2, то [[2]].", "unread-ending"),
    ],
)
def test_a_fight_that_would_be_played_wrongly_is_left_to_the_author(prose, doubt):
    result = Enforced(prose)
    assert "! бой" not in result.prose
    assert doubt in result.doubts


def test_a_wound_that_leads_nowhere_does_not_stop_the_fight():
    result = Enforced(f"{ОРК}\nЕсли он ранит вас, останется шрам.\nДальше — [[2]].")
    assert "выносливость = 5]]" in result.prose


def test_the_heros_stamina_shows_who_lost_a_duel():
    prose = enforced(
        f"{ОРК}\nЕсли вам удалось снизить его Выносливость до 2, то [[2]]. "
        "Если он снизил вашу Выносливость до 3, то [[3]]."
    )
    assert "до = 2, порог = 3]]" in prose
    assert "[[(если ВЫНОСЛИВОСТЬ > 3, ? победа или остановка) 2]]" in prose
    assert "[[(если ВЫНОСЛИВОСТЬ <= 3, ? победа или остановка) 3]]" in prose


def test_a_sentence_under_a_table_is_not_another_enemy():
    table = "! таблица\n    Враг | Мастерство | Выносливость\n    --- | --- | ---\n    Орк | 6 | 5"
    prose = enforced(f"{table}\nЕму 40 лет, и зубов у него 12.\n{ПОБЕДА}")
    assert '! бой "Орк", мастерство = 6, выносливость = 5 как ""' in prose


@pytest.mark.parametrize(
    ("prose", "written"),
    [
        ("Уменьшите Мастерство на 1, а Выносливость на 3.", "на 3 ! потерять 3 ВЫНОСЛИВОСТЬ]]"),
        ("Потеряйте 1 Удачу и вдобавок 2 Выносливости.", "! потерять 2 ВЫНОСЛИВОСТЬ]]"),
        ("Мороз уменьшит вашу Выносливость на 2.", "! потерять 2 ВЫНОСЛИВОСТЬ]]"),
        ("Удача восстанавливается полностью.", "! задать УДАЧА = УДАЧА.макс]]"),
        ("Вы даёте нищему 2 золотых.", "! потерять 2 золото]]"),
        ("Можете идти дальше (потеряйте 1 Удачу).", "([[потеряйте 1 Удачу ! потерять"),
        (f"За каждый проигранный раунд вы теряете не 2, а 3 Выносливости.\n{ОРК}", "урон = 3"),
        (f"Каждое его касание вычтет 4 из Выносливости.\n{ОРК}", "урон = 4"),
    ],
)
def test_a_change_is_read(prose, written):
    assert written in enforced(f"{prose}\nИдите на [[2]].")


@pytest.mark.parametrize(
    "prose",
    [
        "Паромщик просит 3 золотых. Заплатите ему ([[2]]) или пойдёте вброд ([[3]])?",
        "Решайте: отдайте 3 золотых и плывите ([[2]]), ищите брод ([[3]]).",
    ],
)
def test_a_price_is_offered_as_that_of_its_own_way(prose):
    result = Enforced(prose, top="! stat золото = 9")
    (patch,) = result.left[0].answers[0].patches
    assert result.prose == prose
    assert (patch.text, patch.start) == ("(заплатить 3 золото) ", prose.index("2]]"))


def test_a_pronoun_may_come_before_the_verb_of_having():
    prose = "Если у вас нет верёвки — [[2]]. Если она есть — [[3]]."
    assert "[[(если есть верёвка) 3]]" in enforced(prose, more="== 10\nВозьмите верёвку — [[1]].")
