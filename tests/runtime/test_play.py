"""How a paragraph plays, rule by rule."""

import pytest

import turnto
from books import labels, play
from turnto.bundle.format import plain_text

ENDS = "\n== a\n! end victory\n== b\n! end death\n"


def story(*lines):
    return "\n".join(lines) + ENDS


def shown(game):
    return [plain_text(event["text"]) for event in game.events if event["type"] == "text"]


def test_a_jump_leaves_at_once_and_a_block_falls_through():
    game = play(
        story("! stat x = 1", "== s", "! if x = 1", "  In.", "! else", "  No.", "On.", "-> a")
    )
    assert (shown(game), game.path, game.ending) == (["In.", "On."], ["s", "a"], "victory")


def test_the_reader_picks_even_from_one_choice():
    game = play(story("== s", "* Go -> a"))
    assert (game.paragraph, labels(game)) == ("s", ["Go"])


def test_choices_and_links_are_offered_in_source_order():
    game = play(story("== s", "* One -> a", "[[two -> b]]", "! secret 9 -> b", "* Three -> a"))
    assert labels(game) == ["One", "two", "Three"]


@pytest.mark.parametrize(
    "interruption",
    ["! gain x", "! set x = 2", "! let y = d6", "! roll d6\n  ? else", "! once\n  Tick."],
)
def test_waiting_choices_are_offered_before_a_change_or_a_roll(interruption):
    source = story("! stat x", "== s", "* Early -> a", interruption, "* Late -> b")
    game = play(source)
    assert (labels(game), game.stats) == (["Early", "Read on"], {"x": 0})
    assert labels(play(source, 2)) == ["Late"]


@pytest.mark.parametrize("quiet", ["! let y = x + 1", "! if x > 0 -> b", "Prose."])
def test_waiting_choices_outlast_what_changes_nothing(quiet):
    assert labels(play(story("! stat x", "== s", "* E -> a", quiet, "* L -> b"))) == ["E", "L"]


def test_read_on_is_not_offered_alone_unless_a_secret_waits():
    assert play(story("! stat x", "== s", "* (if x > 0) Shut -> a", "-> b")).ending == "death"
    source = story("== s", "! secret 7 -> a", "-> b")
    assert labels(play(source)) == ["Read on"]
    assert play(source, "@7").ending == "victory"
    with pytest.raises(turnto.MoveError, match="8 leads nowhere"):
        play(source, "@8")


SHOP = story(
    "! stat gold = 7",
    "! item rope",
    "== s",
    "* (pay 3 gold, repeat) Buy",
    "  ! gain rope",
    "* Look",
    "* (once) Beg",
    "  ! gain 1 gold",
    "* (if rope >= 2) Climb -> a",
    "* Round again -> s",
)


def test_guards_are_judged_at_every_offer():
    game = play(SHOP, 1, 1)
    assert (game.stats, game.items) == ({"gold": 1}, {"rope": 2})
    assert labels(game) == ["Look", "Beg", "Climb", "Round again"]


def test_an_action_is_spent_for_the_visit_and_once_for_good():
    assert labels(play(SHOP, 2, 2)) == ["Buy", "Round again"]
    assert labels(play(SHOP, 2, 2, 2)) == ["Buy", "Look", "Round again"]


def test_choices_within_an_action_join_the_others():
    source = story("== s", "* First -> a", "* Talk", "  * Ask -> b", "* Last -> a")
    assert labels(play(source, 2)) == ["First", "Ask", "Last"]


def test_payments_add_up_and_respect_the_minimum():
    source = story(
        "! stat x = 5, min = 1", "== s", "* (pay 2 x, pay 3 x) No -> a", "* (pay 4 x) Yes -> a"
    )
    assert labels(play(source)) == ["Yes"]


def test_the_trailing_jump_comes_after_the_block():
    game = play(story("! stat x", "== s", "! once -> s", "  ! gain 2 x", "! else -> a"))
    assert (game.path, game.stats) == (["s", "s", "a"], {"x": 2})


@pytest.mark.parametrize(
    ("commands", "value"),
    [
        ("! gain 9 x", 8),
        ("! lose 20 x", -3),
        ("! lose all x", 0),
        ("! set x = -7 / 3", -3),
        ("! set x = 2 + 3 * 2 - (4 - 1)", 5),
        ("! lose 2 - x x", 8),
        ("! lose 3 x\n! gain 1 x", 6),
    ],
)
def test_arithmetic_and_limits(commands, value):
    source = story("! stat x = 2d6, min = -3, max = start", "== s", commands, "-> a")
    assert play(source, dice=[3, 5]).stats == {"x": value}


def test_a_limit_that_moves_takes_the_value_with_it():
    source = story("! stat hp = 9, max = top", "! stat top = 8", "== s", "! lose 3 top", "-> a")
    assert play(source).stats == {"hp": 5, "top": 5}


def test_losing_what_you_lack_does_nothing_and_codewords_do_not_pile_up():
    lines = ["! lose rope", "! gain rope", "! gain Key", "! gain Key", "! lose Key", "-> a"]
    game = play(story("! item rope", "! codeword Key", "== s", *lines))
    assert (game.items, game.codewords) == ({"rope": 1}, [])


@pytest.mark.parametrize(
    ("dice", "ending"), [([1, 1], "death"), ([4, 3], "end"), ([6, 2], "victory")]
)
def test_a_roll_takes_its_row(dice, ending):
    rows = ["  ? else", "    ! end", "  ? 5 or less -> b", "  ? 9+ -> a"]
    assert play(story("== s", "! roll 2d6 + 1", *rows), dice=dice).ending == ending


def test_a_detour_resumes_after_itself_with_its_locals():
    source = story(
        "! stat x", "== s", "! let y = 4", "! detour d", "! gain y x", "-> a",
        "== d", "! let y = 1", "* Back", "  ! return",
    )  # fmt: skip
    game = play(source, 1)
    assert (game.path, game.stats) == (["s", "d", "s", "a"], {"x": 4})


def test_the_screen_shows_its_own_blocks_and_pages_once():
    source = story(
        "! stat x = 3", "= Front", "Hello.", "== s", "! paper", "  Ink.",
        "! screen", "  You have {x}.", "* Again -> s", "* Go -> a",
    )  # fmt: skip
    assert shown(play(source)) == ["Hello.", "You have 3."]
    assert shown(play(source, 1)) == ["You have 3."]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["! set x = 1 / x", "-> a"], "line 4, in “t”: a number is divided by zero"),
        (["! set x = (x + 9) * 1000000000", "-> t"], "line 4, in “t”: a number grows"),
        (["-> t"], "line 4, in “t”: the story jumps on and on"),
        (["! detour t", "-> a"], "line 4, in “t”: over a hundred detours"),
    ],
)
def test_a_fault_names_its_line_and_leaves_the_game_as_it_was(lines, cause):
    game = play(story("! stat x", "! start s", "== t", *lines, "== s", "* Go -> t"))
    with pytest.raises(turnto.PlayError, match=cause):
        game.choose(1)
    assert (game.path, game.stats, labels(game)) == (["s"], {"x": 0}, ["Go"])


def test_undo_takes_back_the_dice_too():
    game = play(story("! stat x", "== s", "* (repeat) Roll", "  ! gain d1000 x", "* Go -> a"), 1)
    rolled = game.stats
    game.undo()
    assert game.stats == {"x": 0}
    game.choose(1)
    assert game.stats == rolled


def test_dice_are_fair_and_given_ones_come_first():
    source = story("! stat x = d6", "! stat y = 1000d6", "== s", "-> a")
    game = play(source, dice=[6], seed=5)
    faces = [die["value"] for die in game.events[1]["dice"]]
    assert game.stats["x"] == 6
    assert all(120 < faces.count(face) < 215 for face in range(1, 7))
    with pytest.raises(turnto.MoveError, match="cannot show 7"):
        play(source, dice=[7])
