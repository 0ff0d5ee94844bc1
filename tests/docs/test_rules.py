"""What the language reference states without an example."""

from books import labels, play


def test_read_on_is_not_offered_when_nothing_is_open():
    game = play("! stat x\n== a\n* (if x > 0) Wait -> a\n! gain 1 x\n! end")
    assert (game.ending, game.stats) == ("end", {"x": 1})


def test_a_waiting_secret_is_enough_for_read_on():
    assert labels(play("== a\n! secret -> 9\n! end\n== 9\n! end")) == ["Read on"]


def test_ticking_a_box_is_a_change_of_state():
    assert labels(play("== a\n* One -> a\n! once\n    Hello.\n* Two -> a")) == ["One", "Read on"]


def test_let_interrupts_only_with_dice():
    source = "== a\n* One -> a\n! let x = {}\n* Two -> a"
    assert labels(play(source.format("2"))) == ["One", "Two"]
    assert labels(play(source.format("1d6"))) == ["One", "Read on"]


def test_a_skipped_let_is_zero():
    game = play("! stat x = 5\n== a\n! if x > 9\n    ! let y = 3\n! set x = y\n! end")
    assert game.stats == {"x": 0}


def test_a_negative_amount_counts_as_zero():
    game = play("! stat x = 5\n== a\n! lose 1d6 - 4 x\n! gain 1d6 - 4 x\n! end", dice=[1, 1])
    assert game.stats == {"x": 5}


def test_play_resumes_after_the_detour():
    game = play("! stat x\n== a\n! gain 1 x\n! detour b\n! gain 10 x\n! end\n== b\n! return")
    assert (game.path, game.stats) == (["a", "b", "a"], {"x": 11})


def test_a_link_on_a_page_or_in_wording_is_no_choice():
    game = play('! stat x\n= Front\nSee [[a]].\n== a\n! gain 1 x as "See [[a]]."\n* Stay -> a')
    assert labels(game) == ["Stay"]


def test_the_screen_does_not_show_the_wording_of_a_branch():
    game = play('! stat x\n== a\n! if x = 0 as "If you are poor"\n    Alas.\n! end')
    assert [each["text"] for each in game.events if each["type"] == "text"] == [["Alas."]]
