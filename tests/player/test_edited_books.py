"""What a reader gets on loading a save after the author has edited the book."""

import re
from functools import cache
from textwrap import dedent

import pytest

import turnto
from player.interpreters import Play, PythonPlayer, choices, compiled, in_both
from player.rule_books import DARK_SPHERE

FIGHT = """\
! use fabled_lands
! stat RANK = 1
! stat COMBAT = 4
! stat STAMINA = 9
! stat MONEY = 100
! item sword, combat = 1, price = 50
! item mail "chain mail", defence = 1, price = 20
== road
* Fight -> troll
* Shop -> bazaar
== troll
A troll bars the way.
! fight "Troll", combat = 2, defence = 10, stamina = 6
    ? win -> road
== bazaar
The traders call.
! market sword, mail
* Leave -> road
"""

TICK = """\
! stat gold = 0
== s
-> a
== a
! once
    ! gain 5 gold
* Go -> b
== b
* Back -> a
* End -> c
== c
! end
"""

INN = """\
! stat gold "Gold" = 10
== inn
The fire is low.
! gain 1d6 gold
* (pay 3 gold) Buy ale
* Beg
    ! gain 2 gold
* Leave -> out
== out
! end
"""


def save_of(source, *moves, **options):
    play = Play(compiled(dedent(source)), list(moves), paced=True, **options)
    return in_both(play)[-1]["save"]


def loaded(source, save, *moves):
    """The reports on loading and after each move."""
    bundle = compiled(dedent(source), seed=3)
    reports = in_both(Play(bundle, [{"load": save}, *moves], paced=True))[1:]
    assert [report["error"] for report in reports] == [None] * len(reports)
    return reports


def notices(report):
    return [notice["key"].removeprefix("errors.save-") for notice in report["notices"]]


def prose(report):
    return [each["text"][0] for each in report["events"] if each.get("style") == "prose"]


def as_version_1(save):
    old = {key: save[key] for key in save.keys() - {"now", "labels", "paragraphs"}}
    frames = [{key: each[key] for key in each.keys() - {"keys"}} for each in save["frames"]]
    return old | {"version": 1, "frames": frames}


def mid_fight():
    """The hero's 8 + 4 beats 10 by 2, the troll's 6 + 2 beats 4 + 1 by 3, and 2 + 4 misses."""
    return save_of(FIGHT, "1", [4, 4], [3, 3], [1, 1], real_dice=True)


def test_a_fight_goes_on_as_it_began():
    here, hit, won = loaded(FIGHT.replace("combat = 2", "combat = 12"), mid_fight(), [2, 2], [5, 5])
    assert (here["stats"]["STAMINA"], here["ending"]) == (6, None)
    assert (notices(here), prose(here)) == (["old-numbers"], ["A troll bars the way."])
    assert hit["stats"]["STAMINA"] == 5
    assert won["paragraph"] == "road"


def test_a_fight_with_no_blow_struck_has_the_new_numbers():
    save = save_of(FIGHT, "1", real_dice=True)
    here, _, hit = loaded(FIGHT.replace("combat = 2", "combat = 7"), save, [1, 1], [1, 1])
    assert (notices(here), hit["stats"]["STAMINA"]) == ([], 9 - (2 + 7 - 5))


def test_a_first_version_save_does_not_kill_a_hero_who_had_more_dice_to_roll():
    (here,) = loaded(FIGHT.replace("combat = 2", "combat = 12"), as_version_1(mid_fight()))
    assert (here["ending"], notices(here)) == (None, ["paragraph-changed"])


def test_purchases_stand_and_the_next_is_at_the_new_price():
    save = save_of(FIGHT, "2", "1", "1")
    dearer = FIGHT.replace("price = 50", "price = 150").replace("price = 20", "price = 30")
    here, after = loaded(dearer, save, "1")
    assert (here["stats"]["MONEY"], here["values"]["sword"], notices(here)) == (50, 1, [])
    assert (after["stats"]["MONEY"], after["values"]["mail"]) == (20, 1)


def test_a_derived_stat_that_comes_out_otherwise_is_named():
    save = save_of(FIGHT, "2", "1", "2")
    bundle = compiled(FIGHT.replace("defence = 1,", "defence = 3,"))
    (notice,) = turnto.Game(bundle, save=save).notices
    assert "“Defence” on your sheet was 6, and is now 8" in notice.render("en")


@cache
def on_the_map():
    """A book where every find is mushrooms, and the report after a goblin has dug some."""
    source = re.sub(r"! on_\w+ .*\n", "", DARK_SPHERE)
    source = re.sub(r"(?s)\? 2-3: fountain.*?\? 12:", "? else:", source)
    player = PythonPlayer(Play(compiled(source), paced=True))
    report = player.move("begin")
    for words in ("Go down to the barrow", "Goblin", "Keep digging", "End the hour"):
        picked = next(text for text in choices(report) if text.startswith(words))
        report = player.move(str(choices(report).index(picked) + 1))
    assert report["values"]["mushrooms"] > 4
    return source, report


def test_a_map_stays_as_it_was_dug():
    source, saved = on_the_map()
    here, _ = loaded(source.replace("? else: mushrooms", "? else: spring"), saved["save"], "1")
    for part in ("values", "board", "offer", "notices"):
        assert here[part] == saved[part]


def test_a_map_with_a_creature_that_is_gone_is_refused():
    source, saved = on_the_map()
    bundle = compiled(source.replace("goblin", "imp").replace("Goblin", "Imp"))
    error = in_both(Play(bundle, [{"load": saved["save"]}]))[-1]["error"]
    assert (error["name"], error["key"]) == ("SaveError", "errors.save-cannot-go-on")


def test_a_creature_is_known_by_its_label():
    source, saved = on_the_map()
    (here,) = loaded(source.replace("goblin", "imp"), saved["save"])
    assert (here["board"], here["notices"]) == (saved["board"], [])


def renamed(source, old, new):
    return re.sub(rf"\b{old}\b", new, source)


@pytest.mark.parametrize(
    "source",
    [
        renamed(TICK, "a", "z"),
        renamed(TICK, "b", "z"),
        renamed(TICK, "a", "z").replace("Go", "Walk"),
        renamed(TICK, "a", "z").replace("5 gold", "7 gold"),
        renamed(renamed(renamed(TICK, "a", "z"), "c", "a"), "b", "c"),
    ],
)
def test_a_tick_follows_its_renamed_paragraph(source):
    here, back = loaded(source, save_of(TICK, "1"), "1")
    assert (notices(here), back["values"]) == ([], {"gold": 5})


@pytest.mark.parametrize(
    ("source", "notice"),
    [
        (renamed(TICK, "a", "z").replace("Go", "Walk").replace("5 gold", "7 gold"), "ticks-gone"),
        (TICK.replace("! once", "! once\n    Rain.\n! once\n    Wind."), "may-repeat"),
    ],
)
def test_a_tick_that_cannot_be_followed_is_a_notice(source, notice):
    assert notices(loaded(source, save_of(TICK, "1"))[0]) == [notice]


def test_a_tick_does_not_pass_to_the_twin_of_a_deleted_paragraph():
    twins = TICK + "== twin\n! once\n    ! gain 5 gold\n* Go -> b\n"
    without = renamed(TICK, "a", "twin")
    here, back = loaded(without, save_of(twins, "1"), "1")
    assert (notices(here), back["values"]) == (["ticks-gone"], {"gold": 10})


def test_a_first_version_save_says_that_a_tick_is_lost():
    (here,) = loaded(renamed(TICK, "a", "z"), as_version_1(save_of(TICK, "1")))
    assert notices(here) == ["ticks-gone"]


@pytest.mark.parametrize(
    ("old", "new", "left", "said"),
    [
        ("pay 3", "pay 30", ["Leave"], []),
        ("1d6", "3d6", ["Leave"], []),
        ("gain 2 gold", "gain 9 gold\n* Sing", ["Sing", "Leave"], []),
        ("* Beg\n    ! gain 2 gold\n", "", ["Leave"], []),
        ("* Beg", "* Sing\n* Plead", ["Sing", "Plead", "Leave"], ["may-repeat"]),
        ("The fire is low.", "The fire is low.\n! lose 20 gold", ["Leave"], []),
        ("The fire is low.", "The fire is low.\n! if gold < 11\n    ! end death", ["Leave"], []),
    ],
)
def test_nothing_is_paid_or_gained_twice(old, new, left, said):
    (here,) = loaded(INN.replace(old, new), save_of(INN, "1", "1", dice=[4]))
    assert (here["values"], choices(here), notices(here)) == ({"gold": 10 + 4 - 3 + 2}, left, said)
    assert prose(here) == ["The fire is low."]


def test_a_paragraph_that_is_cut_in_two_goes_on_in_the_second():
    cut = INN.replace("* (pay", "-> bar\n== bar\n* (pay")
    (here,) = loaded(cut, save_of(INN, "1", dice=[4]))
    assert (here["paragraph"], here["values"], notices(here)) == ("bar", {"gold": 11}, [])
    assert choices(here) == ["Beg", "Leave"]


def test_an_ending_that_the_author_has_written_past_goes_on():
    (here,) = loaded(INN.replace("! end", "* Return -> inn\n* Stop\n    ! end"), save_of(INN, "3"))
    assert (choices(here), notices(here)) == (["Return", "Stop"], [])


def test_the_dead_stay_dead():
    source = "! stat life = 3\n== pit\n! lose 5 life\n! if life = 0\n    ! end death\n* On -> pit"
    (here,) = loaded(source.replace("lose 5", "lose 1"), save_of(source))
    assert (here["values"], here["ending"], notices(here)) == ({"life": 0}, "death", [])


def test_a_rewritten_rule_begins_again_with_the_saved_sheet(tmp_path):
    rules = """\
        rule wager
            paper "Pay 2, and throw as you like."
            lose 2 gold
            while yes
                ask more: ""
                    option yes: "Throw"
                    option no: "Stop"
                if not more
                    break
                gain 1 gold
    """
    (tmp_path / "story.turn").write_text("! use den\n! stat gold = 9\n== den\n! wager\n! end\n")
    (tmp_path / "den.rules").write_text(dedent(rules))
    save = turnto.play(tmp_path, choose=[1, 1]).save()
    (tmp_path / "den.rules").write_text(
        dedent(rules).replace("gain 1 gold", 'gain 5 gold\n        log "Won."')
    )
    _, here, after = in_both(Play(turnto.compile(tmp_path), [{"load": save}, "1"]))
    assert (here["values"], notices(here)) == ({"gold": 9}, ["paragraph-changed"])
    assert after["values"] == {"gold": 14}


@pytest.mark.parametrize("language", ["en", "ru"])
def test_notices_use_printed_numbers_and_labels(language):
    source = """\
        ! item src_rope "coil of rope"
        ! stat src_gold "Gold" = 9
        == src_a
        ! once
            ! gain src_rope
        -> src_b
        == src_b
        * Wait
        * Stop
            ! end
    """
    edited = '! stat src_gold "Gold" = 1, max = 4\n== src_b\n* Sit\n* Lie\n* Stop\n    ! end'
    game = turnto.play(turnto.load_text(edited), save=save_of(source, "1"))
    said = [notice.render(language) for notice in game.notices]
    assert [re.findall(r"coil of rope|Gold|\d+|src", each) for each in said] == [
        ["coil of rope"],
        ["1"],
        ["1"],
        ["Gold", "9", "4"],
    ]


def test_rewording_one_of_two_like_choices_leaves_the_right_one_spent():
    source = "! stat gold = 0\n== a\n* Dig\n    ! gain 1 gold\n* Dig\n    ! gain 5 gold\n* Go -> a"
    here, after = loaded(source.replace("Dig", "Sift", 1), save_of(source, "1"), "1")
    assert (choices(here), notices(here), after["values"]) == (["Dig", "Go"], [], {"gold": 6})


def test_a_map_outlives_new_tables_and_new_rules_together():
    source, saved = on_the_map()
    now = saved["save"]["now"]
    rewritten = now | {"calls": [call | {"shape": 0} for call in now["calls"]]}
    save = saved["save"] | {"now": rewritten}
    assert loaded(source, save)[0]["notices"] == []
    (here,) = loaded(source.replace("? else: mushrooms", "? else: spring"), save)
    assert (here["values"], here["offer"]) == (saved["values"], saved["offer"])
    assert notices(here) == ["paragraph-changed"]
