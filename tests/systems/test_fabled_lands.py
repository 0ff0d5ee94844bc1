"""The built-in `fabled_lands`, in both interpreters. Expected values follow from the rules."""

from itertools import product
from textwrap import dedent

import pytest

import turnto
from books import document, outline
from player.interpreters import Play, assert_same, compiled, in_both, in_javascript, in_python
from turnto.export.document import Grid
from turnto.export.wording.phrases import plain

HERO = """\
! use fabled_lands
! stat RANK = 3
! stat COMBAT = 4
! stat AGILITY = 4
! stat STAMINA = 12
! item mail "chain mail", defence = 3, price = 100
! item jerkin, defence = 1
! item sword, combat = 2, price = 51
! item knife, combat = 1
! item picks, agility = 2
! item rope
! item ring, small = 1, price = 10
"""
ГЕРОЙ = """\
! правила fabled_lands
! язык ru
! параметр СТАТУС = 3
! параметр СРАЖЕНИЕ = 4
! параметр ЛОВКОСТЬ = 4
! параметр ВЫНОСЛИВОСТЬ = 12
! предмет кольчуга, защита = 3, цена = 100
! предмет меч, сражение = 2, цена = 51
"""
ENDS = "".join(f"== {name}\n* Wait -> {name}\n" for name in ("won", "lost", "stopped", "fled"))
GOBLIN = '! fight "Goblin", combat = 5, defence = 7, stamina = 6'
MISS = [1, 1]
"""With 2, the hero makes 6 against 7, and the goblin 7 against 10."""


def story(body, head=""):
    return f"{HERO}{head}\n== a\n{dedent(body)}\n! end\n{ENDS}"


def сказка(body):
    return f"{ГЕРОЙ}\n== а\n{dedent(body)}\n! конец\n{ENDS}"


def fight(extra="", *outcomes, before="", head=""):
    places = {"win": "won", "lose": "lost", "stop": "stopped", "flee": "fled"}
    listed = "".join(f"\n    ? {name} -> {places[name]}" for name in ("win", *outcomes))
    return story(f"! gain mail\n{before}\n{GOBLIN}{extra}{listed}", head)


class Seen:
    """A game that both interpreters have played. A move may be a choice's words."""

    def __init__(self, source, dice=(), *moves, **options):
        play = Play(compiled(source), dice=list(dice), **options)
        for move in moves:
            if isinstance(move, str) and move not in ("reload", "rest") and move[0] != "@":
                move = str(self._labels(in_python(play)[-1]).index(move) + 1)
            play.moves.append(move)
        reports = in_both(play)
        assert [each["error"] for each in reports if each["error"]] == []
        self.last = last = reports[-1]
        if dice:
            assert last["unused_dice"] == []
            assert last["save"]["drawn"] == 0, "more dice were rolled than were given"
        self.at, self.ending, self.values = last["paragraph"], last["ending"], last["values"]
        self.stats, self.choices = last["stats"], self._labels(last)
        self.stamina = self.values["stamina"]
        texts = [each for report in reports for each in report["events"] if each["type"] == "text"]
        self.log = [_words(each["text"]) for each in texts if each["style"] == "log"]

    @staticmethod
    def _labels(report):
        return [choice["text"] for choice in report["offer"]["choices"]]


def _words(runs):
    return "".join(run if isinstance(run, str) else run["text"] for run in runs)


def printed(source):
    """The first paragraph's lines, with a table's row as its cells."""
    (first,) = (each for each in document(source).sections if each.number == 1)
    lines = []
    for block in first.blocks:
        rows = block.rows if isinstance(block, Grid) else ()
        lines += [[plain(cell) for cell in cells] for _, cells in rows] or outline([block])
    return lines


def chapter(source):
    return " ".join(line for part in document(source).rules for line in outline(part.blocks))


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

CHECK = "! check AGILITY, difficulty = 9{}\n    ? success -> won\n    ? failure -> lost"
ПРОВЕРКА = "! проверка ЛОВКОСТЬ, сложность = 9\n    ? успех -> won\n    ? провал -> lost"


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


# Fights

WORKED = [4, 4, 3, 3, 2, 2]


def test_the_worked_fight():
    seen = Seen(fight("", "lose"), WORKED)
    assert (seen.at, seen.stamina, seen.stats["DEFENCE"]) == ("won", 11, 10)
    assert seen.log == [
        "You strike: 12 against 7. Goblin loses 5 and has 1 left.",
        "Goblin strikes: 11 against 10. You lose 1.",
        "You strike: 8 against 7. Goblin loses 1 and has 0 left.",
    ]


def test_the_worked_fight_in_russian():
    body = """\
        ! получить кольчуга
        ! бой "Гоблин", сражение = 5, защита = 7, выносливость = 6
            ? победа -> won
            ? поражение -> lost"""
    seen = Seen(сказка(body), WORKED)
    assert (seen.at, seen.stamina) == ("won", 11)
    assert seen.log[:2] == [
        "Ваш удар: 12 против 7. Гоблин: −5, остаётся 1.",
        "Гоблин — удар: 11 против 10. Вы теряете 1.",
    ]


def test_the_reader_chooses_who_rolls():
    assert compiled(fight())["askWhoRolls"]
    waiting = Seen(fight(), (), [4, 4], real_dice=True)
    assert (waiting.at, len(waiting.log), waiting.last["offer"]["dice"]["sides"]) == ("a", 1, 6)


def test_a_series_of_real_rolls_settles_a_fight_at_once():
    seen = Seen(fight(), (), WORKED, real_dice=True)
    assert (seen.at, seen.stamina, len(seen.log)) == ("won", 11, 3)


def test_a_paced_fight_goes_blow_by_blow():
    seen = Seen(fight(), WORKED, "Strike", "Face the blow", "Strike", paced=True)
    assert (seen.at, seen.stamina) == ("won", 11)


@pytest.mark.parametrize(
    ("extra", "before", "dice", "stamina"),
    [
        (", first = yes", "", [6, 6, 6, 3], 5),
        (", first = has mail", "", [3, 3, 6, 3], 11),
        (", first = has rope", "", [6, 3], 12),
        (", bonus = 3", "", [3, 3], 12),
        (", bonus = -1", "", [6, 3, 3, 3, 3, 2], 11),
        ("", "! gain sword, knife", [3, 3, 3, 3, *MISS], 11),
        ("", "", [2, 1, 3, 2, 6, 3], 12),
        # The second goblin strikes alone once the first has fallen.
        (", count = 2", "", [*MISS, 3, 3, 4, 3, 6, 3, 4, 4, 6, 3], 12 - 1 - 2 - 3),
        (', with = [foe("Dog", 9, 5, 1)]', "", [6, 3, *MISS, *MISS], 11),
    ],
)
def test_fights_that_are_won(extra, before, dice, stamina):
    seen = Seen(fight(extra, before=before), dice)
    assert (seen.at, seen.stamina) == ("won", stamina)


def test_enemies_may_take_turns():
    source = fight(", count = 2", head="! stat ENEMIES_TAKE_TURNS = 1")
    assert Seen(source, [*MISS, 3, 3, 6, 3, 4, 4, 6, 3]).stamina == 12 - 1 - 3


@pytest.mark.parametrize(
    ("extra", "dice", "place", "stamina"),
    [
        ("rounds = 2", [*MISS, 3, 3] * 2, "stopped", 10),
        ("rounds = 1, first = yes", [3, 3, *MISS], "stopped", 11),
        ("rounds = 1", [6, 3], "won", 12),
        ("until = 2", [3, 3, *MISS, 2, 2], "stopped", 12),
        ("until = 2", [6, 3], "won", 12),
        ("until = 2, count = 2", [4, 3, 3, 3, 4, 3], "stopped", 11),
        ("yield = 5", [*MISS, 6, 5, *MISS, 3, 3], "stopped", 5),
        ("yield = 3", [*MISS, 6, 6] * 2, "lost", 0),
        ("wound = yes", [*MISS, *MISS, 2, 2], "stopped", 12),
        ("wound = yes", [*MISS, 3, 3], "stopped", 11),
        ("wound = yes", [6, 3], "won", 12),
    ],
)
def test_stopping_points(extra, dice, place, stamina):
    seen = Seen(fight(f", {extra}", "stop", "lose"), dice)
    assert (seen.at, seen.stamina) == (place, stamina)


def test_fleeing_takes_a_parting_blow_from_each_enemy():
    source = fight(", count = 2", "flee")
    assert Seen(source).choices == ["Fight a round", "Flee", "Fight to the end"]
    seen = Seen(source, [*MISS * 3, 3, 3, 4, 4], "Fight a round", "Flee")
    assert (seen.at, seen.stamina) == ("fled", 8)
    assert Seen(source, [6] * 4, "Flee").ending == "death"
    assert Seen(fight(", count = 2", "flee", "lose"), [6] * 4, "Flee").at == "lost"
    assert Seen(fight("", "flee"), WORKED, "Fight to the end").at == "won"


def test_stamina_at_0_is_death_unless_the_fight_says_otherwise():
    beaten = [*MISS, 6, 6] * 2
    assert Seen(story("! lose 12 STAMINA\n-> won")).ending == "death"
    assert Seen(fight(), beaten).ending == "death"
    spared = Seen(fight("", "lose"), beaten)
    assert (spared.at, spared.ending, spared.stamina) == ("lost", None, 0)


@pytest.mark.parametrize(
    ("then", "ending"),
    [
        ("! lose 1 STAMINA", "end"),
        ("! gain 1 STAMINA\n! lose 1 STAMINA", "death"),
        (GOBLIN, "death"),
    ],
)
def test_after_a_defeat(then, ending):
    source = story(f"! gain mail\n{GOBLIN}\n    ? win -> won\n    ? lose\n{then}")
    assert Seen(source, [*MISS, 6, 6] * 2).ending == ending


def test_a_fight_that_was_won_does_not_spare_the_hero_afterwards():
    source = story(f"{GOBLIN}\n    ? win\n    ? lose -> lost\n! lose all STAMINA")
    assert Seen(source, [6, 6]).ending == "death"


WALL = '! gain mail\n! fight "Wall", combat = -2, defence = {}, stamina = {}'


def test_a_fight_in_which_nobody_can_be_wounded():
    wall = WALL.format(16, 5)
    assert Seen(story(wall)).ending == "death"
    assert Seen(story(f"{wall}\n    ? win\n    ? flee -> fled")).choices == ["Flee"]
    for point in ("rounds = 3", "wound = yes", "yield = 2"):
        seen = Seen(story(f"{wall}, {point}\n    ? win\n    ? stop -> stopped"))
        assert (seen.at, seen.stamina) == ("stopped", 12)


def test_a_fight_of_a_thousand_rounds_asks_nothing():
    seen = Seen(story(WALL.format(15, 1)), [*MISS * 2 * 999, 6, 6])
    assert (seen.ending, len(seen.log)) == ("end", 1999)


@pytest.mark.parametrize("extra", ["", ", count = 12"])
def test_a_longer_fight_asks_to_go_on_before_the_steps_run_out(extra):
    seen = Seen(story(WALL.format(15, 999) + extra), (), "Fight on")
    assert seen.choices == ["Fight on"]


def test_a_save_made_in_a_fight():
    seen = Seen(fight("", "flee"), WORKED, "Fight a round", "reload", "Fight a round")
    assert (seen.at, seen.stamina) == ("won", 11)
    seen = Seen(fight(), (), [4, 4], [3, 3], "reload", [2, 2], real_dice=True)
    assert (seen.at, seen.stamina) == ("won", 11)


# Rest, possessions and trade


def test_rest():
    assert Seen(story("! lose 9 STAMINA\n! rest")).stamina == 12
    assert Seen(story("! lose 9 STAMINA\n! rest amount = 1d6"), [4]).stamina == 7


def test_an_inn_is_offered_while_it_helps_and_can_be_paid_for():
    body = "! lose 3 STAMINA\n! inn price = 2, amount = 2\n* Go -> won\n== b"
    day = "Rest for a day"
    rich = Seen(story(body, "! stat MONEY = 9"), (), day, day)
    assert (rich.stamina, rich.stats["MONEY"], rich.choices) == (12, 5, ["Go"])
    poor = Seen(story(body, "! stat MONEY = 3"), (), day)
    assert (poor.stamina, poor.stats["MONEY"], poor.choices) == (11, 1, ["Go"])


def test_the_thirteenth_possession_is_one_too_many():
    assert Seen(story("! gain 12 rope, 5 ring")).ending == "end"
    source = story("! gain 12 rope, ring\n! gain 2 sword")
    assert Seen(source).choices == ["Leave: sword", "Leave: rope"]
    seen = Seen(source, (), "Leave: rope", "Leave: sword")
    assert (seen.ending, seen.values["rope"], seen.values["sword"]) == ("end", 11, 1)
    assert Seen(story("! gain 2 rope", "! stat MOST_POSSESSIONS = 1")).choices == ["Leave: rope"]


MARKET = (
    "! market sword, ring, ware(mail, buy = no), ware(rope, buy = 1, sell = no){}\n"
    "* Go -> won\n== b"
)


def test_a_market():
    source = story("! gain mail, rope\n" + MARKET.format(""), "! stat MONEY = 10")
    assert Seen(source, (), "Trade").choices == [
        "Buy: ring (10 coins)",
        "Buy: rope (1 coin)",
        "Sell: chain mail (50 coins)",
        "Finish trading",
    ]
    moves = ["Sell: chain mail (50 coins)", "Buy: sword (51 coins)", "reload"]
    seen = Seen(source, (), "Trade", *moves, "Sell: sword (25 coins)", "Finish trading")
    assert (seen.stats["MONEY"], seen.values["sword"], seen.values["mail"]) == (34, 0, 0)
    assert seen.choices == ["Trade", "Go"]


def test_a_full_pack_has_room_only_for_small_things():
    source = story("! gain 12 rope\n" + MARKET.format(""), "! stat MONEY = 99")
    assert Seen(source, (), "Trade").choices == ["Buy: ring (10 coins)", "Finish trading"]


def test_a_store_keeps_money_and_goods_under_its_name():
    body = """\
        ! once
            ! gain 2 rope, 9 MONEY
        ! store "House"
        * Go -> b
        == b
        ! store "Cave"
        * Back -> a
        == c"""
    enter = "Leave or take things"
    leave = [enter, "Leave money", "@7", "Leave: rope", "Finish", "Go"]
    elsewhere = Seen(story(body), (), *leave, enter)
    assert elsewhere.choices == ["Leave money", "Leave: rope", "Finish"]
    assert (elsewhere.stats["MONEY"], elsewhere.values["rope"]) == (2, 1)
    back = Seen(story(body), (), *leave, "Back", enter, "Take money", "@3", "Take: rope")
    assert (back.stats["MONEY"], back.values["rope"]) == (5, 2)


# Resurrection


@pytest.mark.parametrize(
    "death",
    ["! end death", "! lose all STAMINA", '! fight "Ogre", 30, 30, 30', "! detour pit"],
)
def test_a_deal_undoes_one_death_of_any_kind(death):
    body = f"""\
        ! gain mail, ring, 5 MONEY
        ! detour temple-door
        {death}
        -> won
        == temple-door
        ! deal old-temple, "Temple"
        ! return
        == pit
        ! allow dead-end
        ! if RANK > 0
            ! end death
        ! return
        == old-temple
        * Again
            ! lose all STAMINA
        * Go -> won
        == b"""
    seen = Seen(story(body))
    assert (seen.at, seen.ending, seen.stamina) == ("old-temple", None, 12)
    assert [seen.values[key] for key in ("mail", "ring", "money", "deal")] == [0, 0, 0, None]
    assert Seen(story(body), (), "Again").ending == "death"


def test_a_later_deal_replaces_the_first_and_stores_are_safe():
    body = """\
        ! gain rope
        ! deal lost, "Shrine"
        ! deal won, "Temple"
        ! store "House"
        * Jump
            ! end death
        == b"""
    seen = Seen(story(body), (), "Leave or take things", "Leave: rope", "Finish", "Jump")
    assert (seen.at, seen.values["stores"][0]["goods"]) == ("won", [{"@name": "rope"}])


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


# On paper


def test_a_stat_block():
    extra = ', count = 2, with = [foe("Dog", RANK, 5, 4)], first = yes, rounds = 1'
    lines = printed(fight(extra, "stop", "flee"))
    start = lines.index(["Enemy", "COMBAT", "Defence", "Stamina"])
    assert lines[start + 1 : start + 4] == [
        ["Goblin × 2", "5", "7", "6"],
        ["Dog", "your Rank score", "5", "4"],
        "The enemy strikes first. The fight stops after 1 round. "
        "You may flee before any round, and take a parting blow.",
    ]


def test_a_price_table():
    assert printed(story(MARKET.format("")))[:5] == [
        ["Goods", "To buy", "To sell"],
        ["sword, COMBAT +2", "51 coins", "25 coins"],
        ["ring (small)", "10 coins", "5 coins"],
        ["chain mail, Defence +3", "—", "50 coins"],
        ["rope", "1 coin", "—"],
    ]


def test_tables_in_russian():
    assert printed(сказка('! бой "Гоблин", 5, 7, 6\n! рынок кольчуга\n* Уйти -> won\n== б'))[
        :4
    ] == [
        ["Противник", "СРАЖЕНИЕ", "Защита", "Выносливость"],
        ["Гоблин", "5", "7", "6"],
        ["Товар", "Купить", "Продать"],
        ["кольчуга, Защита +3", "100 монет", "50 монет"],
    ]


RULINGS = [
    ("only the best counts", "считается только лучший"),
    ("never rises above its maximum", "выше максимума она не поднимается"),
    ("carry 12 possessions", "не больше 12"),
    ("no room for", "нет места"),
    ("to equal it is to fail", "равенство — уже провал"),
    ("you strike, and then the enemy", "сначала бьёте вы"),
    ("series of rolls", "серию бросков"),
    ("every one of them strikes you", "бьёт каждый из них"),
    ("parting blow", "вдогонку"),
    ("so many rounds, at a threshold", "после нескольких раундов, на пороге"),
    ("at the first wound", "на первой ране"),
    ("you tire first", "первыми иссякают"),
    ("lose any fight at once", "любой бой проигран сразу"),
]


def test_the_rules_chapter_states_the_rulings():
    english = chapter(story(f"{GOBLIN}\n{CHECK.format('')}"))
    russian = chapter(сказка(f"{GOBLIN}\n{ПРОВЕРКА}"))
    assert [each for each in RULINGS if each[0] not in english or each[1] not in russian] == []


def test_the_rules_chapter_follows_the_settings_and_what_the_book_uses():
    head = "! stat ARMOUR_ADDS_UP = 1\n! stat ENEMIES_TAKE_TURNS = 1\n! stat MOST_POSSESSIONS = 8"
    source = story(GOBLIN, head)
    for words in ("every kind of armour", "only that one strikes you", "carry 8 possessions"):
        assert words in chapter(source)
    assert [part.title for part in document(source).rules] == ["Your hero", "Fights"]


def test_a_penalty_is_worded_as_one():
    assert "Take 2 off each of your blows." in printed(fight(", bonus = -2"))
