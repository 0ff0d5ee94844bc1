"""The corners of docs/developers/bundle.md that random play misses, in both interpreters."""

import copy
from collections.abc import Iterator
from typing import Any

import pytest

from player.interpreters import Move, Play, Report, compiled, in_both

SHOP = """\
! title "Shop"
! codeword Anchor
! stat gold = 5
== street
! once
    ! gain Anchor
* Look in
    ! let luck = 1d6
    ! detour shop
    You are back.
* Go home -> home
== shop
* (once, pay 1 gold) Buy bread
    It is fresh.
* Leave
    ! return
== home
! end
"""


def save_in_shop() -> dict[str, Any]:
    return dict(in_both(Play(compiled(SHOP), ["1", "1"]))[-1]["save"])


def loaded_into(source: str, *moves: Move) -> Report:
    return in_both(Play(compiled(source), [{"load": save_in_shop()}, *moves]))[-1]


@pytest.mark.parametrize(
    ("left", "sign", "right", "value"),
    [
        (-7, "/", 2, -4),
        (7, "/", -2, -4),
        (-7, "/", -2, 3),
        (0, "/", -2, 0),
        (0, "*", -2, 0),
        (10**15 - 1, "/", 10**15, 0),
        (10**8, "*", 10**7, 10**15),
    ],
)
def test_arithmetic(left: int, sign: str, right: int, value: int) -> None:
    source = f"""\
! stat a = {left}, min = -9
! stat b = {right}, min = -9
! stat c = 1, min = -9
== one
! set c = a {sign} b
! end
"""
    assert in_both(Play(compiled(source)))[0]["values"]["c"] == value


@pytest.mark.parametrize("seed", [0, 1, 2**31, 2**32 - 1])
def test_the_generator_is_the_specified_one(seed: int) -> None:
    def die(n: int) -> int:
        t = (seed + (n + 1) * 0x6D2B79F5) % 2**32
        t = (t ^ t >> 15) * (t | 1) % 2**32
        t ^= (t + (t ^ t >> 7) * (t | 61)) % 2**32
        return (t ^ t >> 14) * 1_000_000 // 2**32 + 1

    bundle = compiled("== one\n* (repeat) Roll\n    ! let x = 50d1000000\n* Stop\n    ! end\n")
    first = in_both(Play(bundle, ["1"], seed))
    late = in_both(Play(bundle, [{"load": {**first[0]["save"], "drawn": 10**15 - 50}}, "1"]))
    for report, start in ((first[-1], 0), (late[-1], 10**15 - 50)):
        rolled = [each["value"] for event in report["events"] for each in event.get("dice", ())]
        assert rolled == [die(start + n) for n in range(50)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("! set big = 1 / zero", "division-by-zero"),
        ("! set big = big * big", "number-too-large"),
        ("! if zero = 0 -> trouble", "endless"),
        ("! detour trouble", "too-many-detours"),
        ("! if zero = 0\n    ! return", "return-without-detour"),
    ],
)
def test_a_fault_leaves_the_game_as_it_was(line: str, cause: str) -> None:
    source = f"""\
! stat zero = 0
! stat big = 100000000
== one
* Go -> trouble
* Call
    ! detour trouble
== trouble
{line}
! end
"""
    before, after = in_both(Play(compiled(source), ["1"]))
    assert after["error"]["values"]["cause"]["key"] == f"errors.{cause}"
    assert {**after, "error": None} == before


@pytest.mark.parametrize(("start", "command"), [(9, "! set c = 2"), (2, "")])
def test_a_limit_may_name_a_later_stat(start: int, command: str) -> None:
    stats = f"! stat a = 9, max = b\n! stat b = 9, max = c\n! stat c = {start}\n"
    report = in_both(Play(compiled(f"{stats}== 1\n{command}\n! end\n")))[0]
    assert report["values"] == {"a": 2, "b": 2, "c": 2}


def test_a_save_comes_back_through_its_detour() -> None:
    report = loaded_into(SHOP, "1")
    assert report["values"] == {"anchor": 1, "gold": 4}
    assert [choice["text"] for choice in report["offer"]["choices"]] == ["Go home"]


def test_a_save_comes_back_through_the_detour_of_a_nested_choice() -> None:
    nested = SHOP.replace("    ! detour shop\n", "    * Go in\n        ! detour shop\n")
    *_, loaded, back = in_both(Play(compiled(nested), ["1", "1", "reload", "2"]))
    assert loaded["notices"] == []
    assert [choice["text"] for choice in back["offer"]["choices"]] == ["Go home"]


@pytest.mark.parametrize(
    ("old", "new", "notices", "gold"),
    [
        ("! stat gold = 5", "! stat gold = 9\n! stat luck_ = 3", [], 4),
        ('! title "Shop"', '! title "The Shop"', [], 4),
        ("! stat gold = 5", "! stat gold = 2, max = 2", ["save-value-changed"], 2),
        ("Anchor", "Ashes", ["save-name-gone"], 4),
        ("Buy bread", "Buy cake", [], 4),
        ("    ! detour shop\n", "", ["save-paragraph-changed"], 4),
    ],
)
def test_a_save_outlives_an_edit(old: str, new: str, notices: list[str], gold: int) -> None:
    report = loaded_into(SHOP.replace(old, new) + "== spare\n! detour shop\n! end\n")
    assert report["error"] is None
    assert [notice["key"] for notice in report["notices"]] == [f"errors.{n}" for n in notices]
    assert (report["paragraph"], report["values"]["gold"]) == ("shop", gold)


@pytest.mark.parametrize(
    ("change", "phrase"),
    [
        ({"format": "turnto-bundle"}, "not-a-save"),
        ({"version": 3}, "save-too-new"),
        ({"book": {"id": "other", "title": "Other"}}, "save-other-book"),
        ({"frames": []}, "save-damaged"),
        ({"seed": 2**32}, "save-damaged"),
        ({"dice": [0]}, "save-damaged"),
    ],
)
def test_a_save_is_refused(change: dict[str, Any], phrase: str) -> None:
    report = in_both(Play(compiled(SHOP), [{"load": save_in_shop() | change}]))[-1]
    assert (report["error"]["name"], report["error"]["key"]) == ("SaveError", f"errors.{phrase}")


def test_a_save_whose_paragraph_is_gone_is_refused() -> None:
    rewritten = SHOP.replace("shop", "store").replace("bread", "cake")
    assert loaded_into(rewritten)["error"]["key"] == "errors.save-paragraph-gone"


def damaged(data: Any) -> Iterator[Any]:
    """Copies with one part, at any depth, missing or replaced."""
    for key in data if isinstance(data, dict) else range(len(data)):
        inner = damaged(data[key]) if isinstance(data[key], dict | list) else []
        for value in (None, True, -1, 1.5, 10**16, "constructor", [], [[]], {}, *inner):
            changed = copy.copy(data)
            changed[key] = value
            yield changed
        changed = copy.copy(data)
        del changed[key]
        yield changed


def test_both_judge_damaged_saves_alike() -> None:
    saves = [[], "text", 7, *damaged(save_in_shop())]
    moves: list[Move] = [step for save in saves for step in ({"load": save}, "1")]
    errors = [report["error"] for report in in_both(Play(compiled(SHOP), moves))[1::2]]
    assert {error["name"] for error in errors if error} == {"SaveError"}
