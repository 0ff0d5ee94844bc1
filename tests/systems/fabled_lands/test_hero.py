"""Stats, checks and a book's own names in `fabled_lands`. Expected values follow from the rules."""

from itertools import product

import pytest

import turnto
from player.interpreters import Play, assert_same, compiled, in_javascript, in_python
from systems.fabled_lands.hero import (
    CHECK,
    MARKET,
    MISS,
    WORKED,
    ПРОВЕРКА,
    Seen,
    fight,
    printed,
    story,
    сказка,
)

# The hero


def test_every_stat_has_a_default():
    assert Seen("! use fabled_lands\n== a\n! end").stats == {
        **{"RANK": 1, "STAMINA": 9, "MAX_STAMINA": 9, "DEFENCE": 5, "COMBAT": 4, "AGILITY": 4},
        **{"CHARISMA": 3, "MAGIC": 3, "SANCTITY": 3, "SCOUTING": 3, "MONEY": 0},
    }


def test_every_stat_has_a_russian_name():
    names = "СТАТУС ВЫНОСЛИВОСТЬ СРАЖЕНИЕ ЛОВКОСТЬ ХАРИЗМА МАГИЯ СВЯТОСТЬ ВЫЖИВАНИЕ ДЕНЬГИ"
    head = "".join(f"! параметр {name} = {n}\n" for n, name in enumerate(names.split(), 11))
    stats = Seen(f"! правила fabled_lands\n{head}== а\n! конец").stats
    assert list(stats.values()) == [11, 12, 12, 11 + 13, 13, 14, 15, 16, 17, 18, 19]


def test_thievery_is_agility():
    source = "! use fabled_lands\n! stat THIEVERY = 6\n== a\n! train AGILITY\n! end"
    assert Seen(source, [3, 4]).stats["AGILITY"] == 7
    assert "THIEVERY" in printed(source)[0]


def test_stamina_heals_no_higher_than_it_started():
    assert Seen(story("! lose 3 STAMINA\n! gain 9 STAMINA")).stamina == 12
    rolled = Seen("! use fabled_lands\n! stat STAMINA = 1d6 + 6\n== a\n! end", [4])
    assert (rolled.stamina, rolled.stats["MAX_STAMINA"]) == (10, 10)


@pytest.mark.parametrize(
    ("head", "body", "defence"),
    [
        ("", "", 7),
        ("", "! gain mail", 10),
        ("", "! gain mail, jerkin, sword", 10),
        ("", "! gain mail, jerkin\n! lose mail\n! gain 1 RANK", 9),
        ("! stat ARMOUR_ADDS_UP = 1", "! gain 2 mail, jerkin", 11),
    ],
)
def test_defence(head, body, defence):
    assert Seen(story(body, head)).stats["DEFENCE"] == defence


def test_codewords_and_visits_are_kept_as_in_any_book():
    body = "! visit Marlock\n! if Marlock = 3\n    ! gain Anchor\n    -> won\n* Again -> a\n== b"
    source = story(body, "! codeword Anchor\n! counter Marlock")
    seen = Seen(source, (), "Again", "Again")
    assert (seen.at, seen.values["marlock"], seen.values["anchor"]) == ("won", 3, 1)


# Checks


@pytest.mark.parametrize("source", [story(CHECK.format("")), сказка(ПРОВЕРКА)], ids=["en", "ru"])
def test_the_worked_check_succeeds_26_times_in_36(source):
    bundle = compiled(source)
    plays = [Play(bundle, dice=list(dice)) for dice in product(range(1, 7), repeat=2)]
    won = []
    for play, reports in zip(plays, in_javascript(plays), strict=True):
        assert_same(play, reports, in_python(play))
        won += [sum(play.dice)] * (reports[0]["paragraph"] == "won")
    assert (len(won), min(won)) == (26, 6)


@pytest.mark.parametrize(
    ("before", "extra", "needed"),
    [("! gain picks", "", 4), ("! gain sword", "", 6), ("", ", bonus = -2", 8)],
)
def test_tools_and_modifiers_in_a_check(before, extra, needed):
    source = story(f"{before}\n{CHECK.format(extra)}")
    assert Seen(source, [2, needed - 2]).at == "won"
    assert Seen(source, [1, needed - 2]).at == "lost"


def test_a_blessing_gives_one_reroll():
    source = story("! blessing AGILITY\n! blessing AGILITY\n" + CHECK.format(""))
    use = "Use the blessing and roll again"
    assert Seen(source, [6, 6]).values["blessings"] == [{"@name": "agility"}]
    assert Seen(source, [*MISS, 3, 3], use).at == "won"
    failed = Seen(source, MISS * 2, use)
    assert (failed.at, failed.values["blessings"]) == ("lost", [])
    kept = Seen(source, MISS, "Keep the blessing")
    assert (kept.at, len(kept.values["blessings"])) == ("lost", 1)
    assert Seen(story("! blessing MAGIC\n" + CHECK.format("")), MISS).at == "lost"


@pytest.mark.parametrize(
    ("extra", "dice", "place"),
    [
        ("", [3], "won"),
        ("", [4], "lost"),
        ("dice = 2, bonus = -1", [2, 2], "won"),
        ("dice = 2, bonus = -1", [2, 3], "lost"),
    ],
)
def test_a_rank_check_must_not_exceed_rank(extra, dice, place):
    body = f"! rank_check {extra}\n    ? success -> won\n    ? failure -> lost"
    assert Seen(story(body), dice).at == place


def test_training_needs_more_than_the_ability_whatever_the_tools():
    source = story("! gain picks\n! train AGILITY")
    assert [Seen(source, [2, die]).stats["AGILITY"] for die in (2, 3)] == [4, 5]


def test_promotion():
    stats = Seen(story("! lose 5 STAMINA\n! promote"), [4]).stats
    assert [stats[name] for name in ("RANK", "STAMINA", "MAX_STAMINA", "DEFENCE")] == [4, 11, 16, 8]


# A book's own names


def test_a_book_with_its_own_money():
    body = '! deal won, "Temple", money = gold\n' + MARKET.format(", money = gold")
    body = body.replace("* Go -> won", "* Jump\n    ! end death")
    source = story(body, '! stat gold "gold piece|gold pieces" = 20')
    buy = ["Trade", "Buy: ring (10 gold pieces)", "Finish trading"]
    assert Seen(source, (), *buy).stats["gold"] == 10
    assert Seen(source, (), *buy, "Jump").stats["gold"] == 0
    relabelled = story(MARKET.format(""), '! stat money "shard|shards" = 1')
    assert Seen(relabelled, (), "Trade").choices[0] == "Buy: rope (1 shard)"


def test_a_books_names_do_not_disturb_the_rules():
    head = "! codeword Magic, Defence, Deal, Yes\n! item money\n! stat harm = 7\n! counter round"
    before = "! gain Magic, Defence, Deal, Yes, money\n! let score = 40"
    source = fight(before=before, head=head).replace(
        "? win -> won", "? win\n        ! gain score harm"
    )
    seen = Seen(source, WORKED)
    assert (seen.ending, seen.stamina, seen.values["harm"]) == ("end", 11, 47)
    assert (seen.values["magic"], seen.stats["MAGIC"], seen.stats["DEFENCE"]) == (1, 3, 10)


def test_a_tool_for_a_books_own_ability():
    head = "! stat LUCK = 1\n! item charm, luck = 3"
    source = story("! gain charm\n" + CHECK.format("").replace("AGILITY", "LUCK"), head)
    assert Seen(source, [3, 3]).at == "won"
    assert "unknown-attribute" not in [each.code for each in turnto.check(turnto.load_text(source))]


def test_every_call_in_russian():
    body = """\
        ! получить 60 ДЕНЬГИ
        ! благословение МАГИЯ
        ! воскрешение lost, "Храм"
        ! обучение СРАЖЕНИЕ
        ! повышение
        ! проверка_статуса кубики = 2, бонус = 1
            ? успех
            ? провал -> lost
        ! бой "Волк", 0, 7, 3, число = 1, вместе = [враг("Пёс", 0, 7, 3)], первым = да, \\
                бонус = 1, раунды = 1, до = 1, порог = 1, рана = нет
            ? победа -> won
            ? остановка
            ? бегство -> fled
        ! потерять 6 ВЫНОСЛИВОСТЬ
        ! отдых сколько = 2
        ! ночлег цена = 1, сколько = 1
        ! рынок меч, товар(кольчуга, купить = нет, продать = 2)
        ! хранилище "Дом"
        == б"""
    moves = ["Сражаться", "Отдохнуть день", "Торговать", "Купить: меч (51 монета)", "Закончить"]
    seen = Seen(
        сказка(body.replace("== б", "* Уйти -> won\n        == б")),
        [6, 6, 2, 1, 2, *MISS * 3],
        *moves,
    )
    assert seen.choices == ["Отдохнуть день", "Торговать", "Оставить или забрать вещи", "Уйти"]
    assert [seen.stats[name] for name in ("COMBAT", "RANK", "STAMINA", "MONEY")] == [5, 4, 11, 8]
