"""Values, routines, questions and real dice (docs/developers/bundle.md), in both interpreters."""

import re
from typing import Any

import pytest

from books import ROOT
from player.interpreters import PLAYER, Move, Play, Report, choices, in_both
from player.routines import D6, STORY, duel, keep, let, local, op, text, toll, with_rule

LIFE = ["name", "life"]
ODD = ["record", "__proto__", 1, "constructor", None]


def dice(report: Report) -> list[list[int]]:
    rolls = [event for event in report["events"] if event["type"] == "roll"]
    return [[die["value"] for die in roll["dice"]] for roll in rolls]


def cause(report: Report) -> str:
    return str(report["error"]["values"]["cause"]["key"]).removeprefix("errors.")


def test_no_player_knows_a_rule_system() -> None:
    folders = [ROOT / "compiler/turnto/runtime", ROOT / "compiler/turnto/bundle", PLAYER]
    files = [path for each in folders for path in each.rglob("*.*") if path.suffix != ".pyc"]
    files += ROOT.glob("templates/wording/*/player.toml")
    words = re.compile("combat|stamina|fabled|сражени|выносливост", re.I)
    assert PLAYER / "player.js" in files
    assert [path for path in files if words.search(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (["%", -7, 2], 1),
        (["%", 7, -2], -1),
        (["%", -6, 2], 0),
        (["+", LIFE, 1], 10),
        (["=", LIFE, 9], 1),
        (["=", text("9"), 9], 0),
        (["=", None, 0], 0),
        (["=", ["list"], ["record"]], 0),
        (["=", ["record", "a", 1, "b", ["list", 2]], ["record", "b", ["list", 2], "a", 1]], 1),
        (["=", ["record", "a", None], ["record", "b", None]], 0),
        (["list", ["not", ["list"]], ["not", ["record"]], ["not", text("")]], [1, 0, 1]),
        (ODD, {"__proto__": 1, "constructor": None}),
        (["put", ["record"], text("__proto__"), ["list"]], {"__proto__": []}),
        (["at", ODD, text("__proto__")], 1),
        (["at", ["record"], text("toString")], None),
        (["at", LIFE, text("constructor")], 0),
        (["at", LIFE, text("forms")], ["Life"] * 3),
        (["at", LIFE, text("max")], None),
        (["put", ["record"], LIFE, 1], {"life": 1}),
        (["put", ["range", 4, 6], 2, None], [4, None, 6]),
        (["without", ["append", ["fill", 2, 0], 1], 1], [0, 1]),
        (["range", 3, 1], []),
        (["find", ["list", 1, ["list", 2]], ["list", 2]], 2),
        (["find", ["list", 9], LIFE], 0),
        (["join", LIFE, None, -1, ["paragraph", "3"]], "Life-13"),
        (["names", "stat"], [{"@name": "life"}]),
        (["if", 0, ["/", 1, 0], ["size", ["list", 1]]], 1),
    ],
)
def test_a_value_is_worked_out_and_saved(expression: Any, value: Any) -> None:
    *_, loaded = in_both(Play(with_rule(keep(expression)), ["1", "1", "reload"]))
    assert (loaded["error"], loaded["values"]["kept"]) == (None, value)


def repeated(times: int, value: Any) -> list[dict[str, Any]]:
    """Sets `x` to `value` that many times."""
    count = let("n", ["+", local("n"), 1])
    return [let("x", value), count, op("if", condition=["=", local("n"), times], **{"else": 0})]


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ([keep(["%", 1, 0])], "division-by-zero"),
        ([keep(["+", None, 1])], "not-a-number"),
        ([keep(["size", text("abc")])], "not-a-list"),
        ([keep(["join", ["list"]])], "not-a-text"),
        ([keep(["at", ["list", 1], 0])], "no-such-position"),
        ([keep(["at", ODD, 1])], "not-a-key"),
        ([keep(["put", LIFE, text("a"), 1])], "has-no-parts"),
        ([keep(["dice", 1, 0])], "impossible-dice"),
        ([keep(["fill", 100_001, 0])], "value-too-long"),
        (repeated(17, ["join", local("x"), local("x")]), "value-too-long"),
        ([*repeated(41, ["list", local("x")]), keep(local("x"))], "value-too-large"),
        ([*repeated(9000, ["list", local("x")]), keep(["=", local("x"), 1])], "value-too-large"),
        ([*repeated(39, ["fill", 99, local("x")]), keep(local("x"))], "value-too-large"),
        ([op("set-named", name=text("life"), value=1)], "not-a-name"),
        ([op("goto-named", value=3)], "not-a-paragraph"),
        ([keep(["call", "rule"])], "too-deep"),
        ([op("skip", next=0)], "runaway"),
    ],
)
def test_a_fault_names_the_rules_file(code: list[dict[str, Any]], fault: str) -> None:
    before, after = in_both(Play(with_rule(*code), ["1"]))
    assert (cause(after), after["error"]["values"]["file"]) == (fault, "yard.rules")
    assert {**after, "error": None} == before


def test_a_text_is_measured_in_characters() -> None:
    double = repeated(16, ["if", local("x"), ["join", local("x"), local("x")], text("🎲🎲")])
    assert in_both(Play(with_rule(*double), ["1"]))[-1]["error"] is None


def test_calls_within_the_limit_have_room_for_deep_expressions() -> None:
    deeper: Any = ["call", "down", ["-", local("a"), 1]]
    for _ in range(12):
        deeper = ["+", 1, deeper]
    down = [op("leave", value=["if", local("a"), deeper, 0])]
    report = in_both(Play(with_rule(keep(["call", "down", 38]), down=down), ["1"]))[-1]
    assert report["values"]["kept"] == 38 * 12


def test_a_limit_that_needs_itself_overflows_neither_stack() -> None:
    bundle = with_rule()
    bundle["variables"][0]["max"] = ["at", LIFE, text("max")]
    assert cause(in_both(Play(bundle))[0]) == "too-deep"


def test_a_reaction_runs_after_a_change_but_not_within_itself() -> None:
    lose = op("set-named", name=LIFE, value=["-", LIFE, 1])
    bundle = with_rule(lose, keep(["get", "life"]), bleed=[lose])
    bundle["variables"][0]["reactions"] = ["bleed"]
    assert in_both(Play(bundle, ["1"]))[-1]["values"] == {"life": 7, "kept": 7}


def test_a_question_keeps_the_answers_that_it_offered() -> None:
    options = ["list", ["list", D6, text("Same")], ["list", D6, text("Same")]]
    bundle = with_rule(op("ask", options=options, into="x"), keep(local("x")))
    *_, loaded = in_both(Play(bundle, ["1", "2", "reload"], dice=[3, 5]))
    assert (loaded["values"]["kept"], loaded["save"]["moves"]) == (5, ["? Same #2"])


def test_a_number_is_asked_for_and_shows_on_the_sheet() -> None:
    start, asked, refused, _, loaded = in_both(Play(toll(), ["1", "@8", "@7", "reload"]))
    assert (start["stats"], start["sections"]) == ({"life": 9, "owed": 10}, [["Receipts", []]])
    assert (asked["offer"]["number"], asked["stuck"]) == ([2, 7], False)
    assert refused["error"]["key"] == "errors.number-out-of-range"
    assert loaded["stats"]["owed"] == 3
    assert loaded["sections"][0][1][0]["text"] == ["Paid ", {"text": "7"}]


def test_pauses_change_nothing_but_the_pace() -> None:
    straight = in_both(Play(duel(), ["1"], seed=5))[-1]
    paced = in_both(Play(duel(), ["1", "1", "reload", "1", "2"], seed=5, paced=True))
    assert [choices(report) for report in paced[1:-1]] == [["Next blow", "Settle at once"]] * 4
    assert paced[-1]["save"] == straight["save"]


def test_with_real_dice_a_pause_only_says_what_they_are_for() -> None:
    paused = in_both(Play(duel(), ["1"], paced=True))[-1]
    asked = in_both(Play(duel(), ["1"], paced=True, real_dice=True))[-1]
    assert asked["events"][-1]["text"] == choices(paused)[:1]
    assert asked["offer"]["dice"]["dice"] == 2


def test_real_dice_are_taken_singly_or_as_a_series() -> None:
    moves: list[Move] = ["1", [6], "reload", [6, 6, 7], [6, 6, 6, 6, 6, 2, 2, 5]]
    _, asked, half, loaded, refused, done = in_both(Play(duel(), moves, real_dice=True))
    assert asked["offer"]["dice"] == {"dice": 2, "sides": 6, "variable": None}
    assert half["offer"]["dice"]["dice"] == loaded["offer"]["dice"]["dice"] == 1
    assert (refused["error"]["key"], refused["save"]) == ("errors.impossible-die", half["save"])
    assert dice(done) == [[6, 6], [6, 6], [6, 6], [2, 2]]
    assert (choices(done), done["save"]["dice"][-1]) == (["Go home"], 2)


def test_the_program_rolls_some_or_the_rest() -> None:
    *_, some, rest = in_both(Play(duel(), ["1", "roll", "rest"], seed=5, real_dice=True))
    assert (len(dice(some)), some["offer"]["dice"]["dice"]) == (1, 2)
    assert dice(some) + dice(rest) == dice(in_both(Play(duel(), ["1"], seed=5))[-1])
    assert rest["save"]["realDice"]


def test_start_values_wait_for_real_dice_and_zero_is_ten() -> None:
    story = STORY.replace("= 9", "= 1d10\n! stat luck = 1d10")
    asked, _, loaded, begun = in_both(Play(duel(story), [[0], "reload", [4]], real_dice=True))
    assert asked["offer"]["dice"] == {"dice": 1, "sides": 10, "variable": "life"}
    assert (loaded["offer"]["dice"]["variable"], loaded["save"]["begun"]) == ("luck", False)
    assert begun["stats"] == {"life": 10, "luck": 4}


@pytest.mark.parametrize("moves", [[[1, 2]], [[1], [2]], [[1], "reload", [2], "reload"]])
def test_a_function_that_waits_for_dice_runs_once(moves: list[Move]) -> None:
    inner = [op("set", variable="life", value=["-", LIFE, 1]), op("leave", value=["*", D6, 10])]
    bundle = with_rule(keep(["+", D6, ["call", "inner"]]), inner=inner)
    report = in_both(Play(bundle, ["1", *moves], real_dice=True))[-1]
    assert report["values"] == {"life": 8, "kept": 21}


def test_a_series_outlasts_a_question_and_a_save() -> None:
    ask = op("ask", options=["list", ["list", 1, text("On")]], into="x")
    bundle = with_rule(let("first", D6), ask, keep(D6))
    moves: list[Move] = ["1", [1, 7], [1, 4], "reload", "1"]
    _, _, refused, *_, done = in_both(Play(bundle, moves, real_dice=True))
    assert (refused["error"]["key"], done["values"]["kept"]) == ("errors.impossible-die", 4)


def test_a_save_with_too_deep_a_value_is_refused() -> None:
    save, value = in_both(Play(with_rule()))[0]["save"], list[Any]()
    for _ in range(40):
        value = [value]
    report = in_both(Play(with_rule(), [{"load": {**save, "values": {"kept": value}}}]))[-1]
    assert report["error"]["key"] == "errors.save-damaged"
