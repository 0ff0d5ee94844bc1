"""Corners in which `prove`, `odds` and `playtest` must say what play does."""

from textwrap import dedent

import pytest

import turnto
from analysis.exact import exactly
from analysis.small_books import AMPLE
from turnto.analysis.engine import runner
from turnto.runtime import machine
from turnto.walks.runner import run_walk_file

# Goes round once more on each 1.
LOOP = "== a\n{}\n! roll 1d2\n    ? 1 -> a\n    ? 2\n! end victory"


@pytest.fixture
def written(tmp_path):
    def load(story, rules=None):
        if rules:
            (tmp_path / "own.rules").write_text(dedent(rules))
        (tmp_path / "story.turn").write_text("! use own\n" * bool(rules) + story)
        return turnto.load(tmp_path)

    return load


def faults(book):
    proof = turnto.prove(book, seconds=AMPLE)
    plays = [play for each, play in proof.examples.items() if each.code == "fault-in-play"]
    for play in plays:
        with pytest.raises(turnto.PlayError):
            turnto.play(book, choose=play.choose, dice=play.dice)
    return plays


def assert_faults(book, chance):
    endings = turnto.odds(book).endings
    assert (endings["fault"], endings["victory"]) == (exactly(chance), exactly(1 - chance))
    assert len(faults(book)) == (chance > 0)
    assert turnto.playtest(book, runs=400).faulted / 400 == pytest.approx(chance, abs=0.1)


@pytest.mark.parametrize(
    ("lines", "visit"),
    [
        ("! set n = n * 1000", 6),
        ("! set n = n * 1000\n! gain 1 m", 6),
        ("! gain 400000000000000 n", 3),
        ("! gain 300000000000000 m\n! set n = m + m", 2),
        ("! gain 1 m\n! set n = 6 / (3 - m)", 3),
        ("! gain 1 m\n! let unused = 6 / (3 - m)", 3),
        ("! gain 1 m\n! screen\n    {m * 400000000000000}", 3),
        ("! gain 1 m\n! if m * 400000000000000 > 5\n    Rich.", 3),
        ("! gain 1 m\n! if m > 2 and 1 / (n - 1) > 0\n    Odd.", 3),
        ("! gain 1 m\n! set n = SHARE", 3),
        ("! gain 1 m\n! set n = THIRD", 3),
        ("! gain 1 m\n! screen\n    {SHARE}", 3),
        ("! gain 1 m\n! boast m", 3),
        ("! gain 1 m\n! throw m", 3),
    ],
)
def test_a_value_that_nothing_tests_can_have_a_fault(written, lines, visit):
    rules = """
        stat m
        derived SHARE = shared(m)
        derived THIRD = third(m)
        function shared (among: number)
            return 6 / (3 - among)
        function third (place: number)
            let two = [5, 6]
            return two[place]
        rule boast (count: number)
            paper "Boast."
            say "{count * 400000000000000}"
        rule throw (count: number)
            paper "Throw."
            let unused = dice(1, 3 - count)
        """
    book = written(f"! stat n = 1\n{LOOP.format(lines)}", rules)
    assert_faults(book, 0.5 ** (visit - 1))


@pytest.mark.parametrize(
    ("step", "turn"), [("hoard * 1000", 6), ("hoard + 400000000000000", 3), ("hoard + 1", None)]
)
def test_so_can_a_local_in_the_loop_of_a_rule(written, step, turn):
    rules = f"""
        rule pile
            paper "Pile."
            let hoard = 1
            while 1d2 = 1
                let hoard = {step}
        """
    assert_faults(written("== a\n! pile\n! end victory", rules), 0.5**turn if turn else 0)


def test_a_count_that_nothing_tests_is_still_forgotten(written):
    lines = "! gain 1d6 n\n! gain n m\n! screen\n    {n * 2 + m}"
    book = written(f"! stat n\n! stat m\n{LOOP.format(lines)}")
    assert_faults(book, 0)
    assert turnto.prove(book, seconds=AMPLE).exhaustive


def test_a_start_value_that_nothing_tests(written):
    assert_faults(written("! stat m = 1d4\n! stat n = 6 / (m - 3)\n== a\n! end victory"), 1 / 4)
    assert_faults(written("! stat m = 1d4\n! stat n = 6 / (m - 1)\n== a\n! end victory"), 1 / 4)


def test_a_limit_that_nothing_tests(written):
    names = "! stat m\n! stat n, max = 6 / (3 - m)\n"
    assert_faults(written(names + LOOP.format("! gain 1 m")), 1 / 4)


def test_a_page_is_shown_once(written):
    story = "! stat m\n== a\n! gain 1d4 m\n-> b\n= Two\n! screen\n    {6 / (3 - m)}\n"
    story += "== b\n! set m = 3\n-> c\n== c\n! end victory"
    assert_faults(written(story), 1 / 4)


@pytest.mark.parametrize(
    "circle",
    [
        "! gain 1 n",
        "! gain 1d6 n",
        "! roll 1d2\n    ? 1\n    ? 2\n        Two.",
        "! tell",
        "! toss",
    ],
)
def test_a_circle_that_never_waits_for_the_reader_is_a_fault(written, circle, monkeypatch):
    for module in (machine, runner):
        monkeypatch.setattr(module, "MOST_STEPS", 2000)
    rules = 'rule tell\n    paper "Tell."\n    say "So."\nrule toss\n    paper "Toss."\n'
    rules += '    say "{1d2}"\n    let coin = 1d2\n'
    story = "! stat n\n! stat shut\n== a\n* Out -> c\n* In -> b\n"
    book = written(f"{story}== b\n{circle}\n! if shut = 0 -> b\n-> c\n== c\n! end victory", rules)
    assert turnto.odds(book).endings["fault"] == 0.5
    (play,) = faults(book)
    (mishap,) = turnto.playtest(book, runs=4).faults
    assert max(len(play.dice), len(mishap.walkthrough.dice)) < 30


@pytest.mark.parametrize("wait", ["* On -> b", "! nod\n-> b"])
def test_one_that_waits_is_endless(written, wait):
    rules = 'rule nod\n    paper "Nod."\n    ask sure: "Well?"\n        option yes: "Yes"\n'
    story = "! allow no-way-out\n! stat n\n== a\n* Out\n    ! end victory\n* In -> b\n"
    book = written(f"{story}== b\n! roll 1d2\n    ? 1\n    ? 2\n        Two.\n{wait}", rules)
    assert (turnto.odds(book).endings["endless"], faults(book)) == (0.5, [])


@pytest.mark.parametrize(
    ("second", "chance"),
    [
        ("! secret 50 -> won", 1 / 2),
        ("! if 2 > 1\n    ! secret +49 -> won", 1 / 2),
        ("* Guess -> won", 2 / 3),
        ("! secret 60 -> lost", 1 / 3),
    ],
)
def test_a_number_is_one_option_however_many_secrets_have_it(written, second, chance):
    story = f"== 1\n! secret 50 -> won\n{second}\n* Give up -> lost\n"
    book = written(f"{story}== won\n! end victory\n== lost\n! end death")
    assert turnto.odds(book).random_play == exactly(chance)
    won = turnto.playtest(book, runs=2000).endings["victory"]
    assert won / 2000 == pytest.approx(chance, abs=0.05)


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    ("opening", "chance"),
    [
        ('ask x: "?"|    option name(B): "B"|    option name(A): "A"|gain 1 x', 1 / 2),
        ('ask x: "?"|    option [0]: "Same"|    option [1]: "Same"|gain x[1] A', 1 / 2),
        ('ask x: "?" from -2 to 1|set A = x', 1 / 4),
        ('ask x: "?" from 0 to 1|ask y: "?" from 0 to 1|set A = x * y * (1d2 - 1)', 1 / 8),
        ("set A = 1d4 - 3", 1 / 4),
    ],
)
def test_questions_and_dice_at_the_start(written, tmp_path, opening, chance, language):
    rules = "stat A\nstat B\non start\n    " + opening.replace("|", "\n    ")
    story = "== a\n* (pay 1 A) Go -> won\n* (if A = 0) Stay -> lost\n"
    book = written(f"{story}== won\n! end victory\n== lost\n! end death", rules)
    proof = turnto.prove(book, seconds=AMPLE, obtain="A", reach="lost")
    assert [proof.verdict, *(each.answer for each in proof.answers)] == ["winnable", "yes", "yes"]
    for play in (proof.walkthrough, *(each.walkthrough for each in proof.answers)):
        (walk := tmp_path / "saved.walk").write_text(play.as_walk(language), encoding="utf-8")
        assert run_walk_file(turnto.compile(book), walk).failure is None
        assert turnto.prove(book, seconds=AMPLE, walks=[walk]).verdict == "winnable"
    assert turnto.odds(book).random_play == exactly(chance)
    won = turnto.playtest(book, runs=1000).endings["victory"]
    assert won / 1000 == pytest.approx(chance, abs=0.07)
