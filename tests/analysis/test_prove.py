"""`prove` on books whose answers can be seen by reading them."""

import json
from textwrap import dedent

import pytest

import turnto
from analysis.hard_books import adventure, forks, open_world, right_turns
from analysis.small_books import AMPLE
from books import ROOT, load, write_files
from turnto.analysis.proof import prover
from turnto.analysis.proof.exhaustive import Exhaustive
from turnto.cli.main import run
from turnto.resources import catalogue


def prove(source, **options):
    return turnto.prove(load(source), seconds=AMPLE, **options)


def found(proof):
    return [(each.code, each.paragraph) for each in proof.diagnostics]


@pytest.fixture
def main_goals_only(monkeypatch):
    """Stops once the verdict is known, so that no test depends on how much fits in a time."""
    monkeypatch.setattr(prover, "fatal_picks", lambda *_: [])
    monkeypatch.setattr(
        prover.Prover,
        "undecided",
        property(lambda self: [goal for goal in self._main if self.is_possible(goal) is None]),
    )


@pytest.fixture
def never_listing(monkeypatch):
    monkeypatch.setattr(Exhaustive, "go_on", lambda *_: None)
    monkeypatch.setattr(Exhaustive, "is_complete", False)


@pytest.mark.search
def test_one_route_in_sixty_forks(main_goals_only):
    proof = prove(forks(60))
    assert proof.walkthrough.choose == ["2" if each else "1" for each in right_turns(60)]


@pytest.mark.search
def test_sixty_forks_before_a_gate_that_needs_both_sides(main_goals_only):
    assert found(prove(forks(60, is_winnable=False))) == [
        ("impossible-condition", "gate60"),
        ("unreachable-in-play", "home"),
        ("unwinnable", "home"),
    ]


@pytest.mark.search
def test_every_wrong_turn_is_fatal():
    proof = prove(forks(20))
    wrong = [
        (f"fork{at}", "Go Left" if each else "Go Right", True)
        for at, each in enumerate(right_turns(20))
    ]
    assert not proof.exhaustive
    assert [(each.paragraph, each.choice, each.always) for each in proof.fatal_choices] == wrong


@pytest.mark.search
@pytest.mark.parametrize("is_winnable", [True, False])
def test_a_long_book_with_money_and_loops(main_goals_only, is_winnable):
    proof = prove(adventure(400, 40, is_winnable=is_winnable))
    assert proof.verdict == ("winnable" if is_winnable else "unwinnable")


@pytest.mark.search
def test_the_sealed_rooms_of_an_open_world(main_goals_only):
    proof = prove(open_world(400), reach=["room0"])
    unreached = {paragraph for code, paragraph in found(proof) if code == "unreachable-in-play"}
    assert unreached == {"room0", "room1", "room2", "room3"}
    assert "unwinnable" not in dict(found(proof))


@pytest.mark.search
@pytest.mark.parametrize("name", ["drowned-bell", "three-shores"])
def test_the_sample_books_without_their_walks(monkeypatch, name):
    monkeypatch.setattr(prover, "fatal_picks", lambda *_: [])
    proof = turnto.prove(ROOT / "book" / name, seconds=AMPLE, walks=())
    assert (proof.verdict, proof.diagnostics, proof.undecided) == ("winnable", [], [])


@pytest.mark.search
def test_a_walk_shows_the_way_through_a_dungeon(main_goals_only):
    assert (
        turnto.prove(ROOT / "templates/starter/dark_sphere-en", seconds=AMPLE).verdict == "winnable"
    )


MINE = """
    ! stat gold
    == mine
    * Dig -> mine
        ! gain {0} gold
    * (pay {1} gold) Drink -> mine
    * (if gold = {2}) Open the scales
        ! end victory
    """


@pytest.mark.search
@pytest.mark.parametrize(
    ("earned", "spent", "wanted", "verdict"),
    [
        (5, 3, 1, "winnable"),
        (6, 4, 7, "unwinnable"),
        (100, 250, 4050, "winnable"),
        (100, 250, 4070, "unwinnable"),
    ],
)
def test_an_exact_sum_from_endless_money(earned, spent, wanted, verdict):
    assert prove(MINE.format(earned, spent, wanted)).verdict == verdict


def test_less_can_be_better():
    proof = prove("""
        ! item stone
        == bank
        ! gain 3 stone
        * (repeat, pay 1 stone) Drop a stone
        * Swim -> river
        == river
        ! if has stone
            ! end death
        ! end victory
        """)
    assert proof.walkthrough.choose == ["1", "1", "1", "1"]
    assert [(each.choice, each.always) for each in proof.fatal_choices] == [("Swim", False)]


def test_a_counter_without_a_bound():
    proof = prove("""
        ! counter Laps
        == track
        ! visit Laps
        ! if Laps = 300
            ! end victory
        * Again -> track
        """)
    assert (proof.walkthrough.choose, proof.exhaustive) == (["1"] * 299, True)


@pytest.mark.parametrize(("difficulty", "verdict"), [(15, "winnable"), (16, "unwinnable")])
def test_a_rule_is_played_and_not_guessed(difficulty, verdict):
    proof = prove(f"""
        ! use fabled_lands
        == cliff
        ! check AGILITY, difficulty = {difficulty}
            ? success
                ! end victory
            ? failure -> cliff2
        == cliff2
        * Try again -> cliff
        """)
    assert proof.verdict == verdict
    assert proof.walkthrough is None or proof.walkthrough.dice == [6, 6]


def test_a_fight_that_only_the_best_dice_win(never_listing):
    proof = prove("""
        ! use fabled_lands
        == cave
        ! fight "Dragon", combat = 2, defence = 15, stamina = 4
            ? win
                ! end victory
        """)
    assert proof.verdict == "winnable"


def test_secrets_and_detours(never_listing):
    proof = prove("""
        ! codeword Key
        == hall
        ! detour desk
        ! secret 7 -> vault
        * Leave
            ! end
        == desk
        ! gain Key
        ! return
        == vault
        ! if not has Key -> hall
        ! end victory
        """)
    assert (proof.walkthrough.choose, found(proof)) == (["@7"], [("impossible-condition", "vault")])


def test_something_held_only_within_one_move_is_obtained():
    story = """
        ! item coal
        ! item gem
        == a
        ! gain coal
        ! lose coal
        ! if has coal
            ! gain gem
        ! end
        """
    proof = prove(story, obtain=["COAL", "gem"])
    assert [(each.name, each.answer) for each in proof.answers] == [("coal", "yes"), ("gem", "no")]


def test_with_no_time_it_claims_nothing():
    proof = turnto.prove(load(forks(60, is_winnable=False)), seconds=0)
    assert (proof.verdict, proof.diagnostics, proof.exhaustive) == ("unknown", [], False)
    assert ("paragraph", "home") in {(each.about, each.paragraph) for each in proof.undecided}


def series(folder, **books):
    stories = {f"{name}/story.turn": dedent(text) for name, text in books.items()}
    return write_files(folder, {"series.toml": f"books = {list(books)}", **stories})


def test_a_planned_book_may_yet_give_its_codewords(tmp_path):
    first = """
        ! codeword Anchor
        == quay
        ! if has Bell -> tower
        ! if has Anchor and not has Anchor -> quay
        ! gain Anchor
        * Sail -> second/port
        == tower
        ! end victory
        """
    proof = turnto.prove(
        series(tmp_path, first=first, second="! planned\n! codeword Bell"), seconds=AMPLE
    )
    assert (proof.verdict, [(each.code, each.line) for each in proof.diagnostics]) == (
        "unknown",
        [("impossible-condition", 5)],
    )


def test_a_planned_codeword_is_not_called_unobtainable(tmp_path):
    first = "== a\n* (if has Bell) Ring -> a\n* Sail -> second/port"
    folder = series(tmp_path, first=first, second="! planned\n! codeword Bell")
    proof = turnto.prove(folder, seconds=AMPLE, obtain="Bell")
    assert (proof.answers[0].answer, proof.awaits_a_book, proof.undecided) == ("unknown", True, [])


def test_the_limit_on_detours_makes_no_choice_fatal():
    proof = prove("== a\n! detour shop\n! end victory\n== shop\n* Leave -> a\n* Pay\n    ! return")
    assert (proof.verdict, proof.fatal_choices) == ("winnable", [])


def test_a_walk_that_cannot_be_written_gives_one_json_document(tmp_path, capsys):
    (story := tmp_path / "toll.turn").write_text(TOLL.format("en"))
    status, output = command(capsys, "prove", story, "--walk", story / "a.walk", "--format", "json")
    assert (status, list(json.loads(output.out))) == (2, ["error"])


def test_a_victory_from_a_later_book_names_it(tmp_path):
    folder = series(tmp_path, first="== a\n! end", second="== b\n* Win\n    ! end victory")
    assert turnto.prove(folder, seconds=AMPLE).walkthrough.to_json() == {
        "choose": ["1"],
        "dice": [],
        "book": "second",
    }
    from_first = turnto.prove(folder, seconds=AMPLE, book="first")
    assert (from_first.verdict, from_first.diagnostics) == ("unwinnable", [])


TOLL = """\
! language {}
! stat gold = 1d6
== gate
! secret 9 -> cellar
* (if gold > 3) Knock -> hall
* (if gold > 3) Knock -> yard
== hall
! end
== cellar
! end death
== yard
* (pay 6 gold) 12 steps \\* up -> tower
== tower
! end victory
"""


def command(capsys, *arguments):
    status = run([*map(str, arguments)])
    return status, capsys.readouterr()


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("question", [(), ("--reach", "cellar"), ("--obtain", "gold")])
def test_a_saved_walkthrough_is_a_walk_that_passes(tmp_path, capsys, language, question):
    (story := tmp_path / "toll.turn").write_text(TOLL.format(language))
    command(capsys, "prove", story, "--walk", tmp_path / "won.walk", *question)
    assert command(capsys, "test", story, "--strict")[0] == 0


def test_the_json_of_a_stuck_reader(tmp_path, capsys):
    (story := tmp_path / "toll.turn").write_text(TOLL.format("en"))
    status, output = command(capsys, "prove", story, "--format", "json")
    proof = json.loads(output.out)
    assert (status, proof["verdict"], proof["walkthrough"]) == (
        1,
        "winnable",
        {"choose": ["2", "1"], "dice": [6]},
    )
    (stuck,) = proof["diagnostics"]
    assert (stuck["code"], stuck["paragraph"], stuck["walkthrough"]) == (
        "stuck",
        "yard",
        {"choose": ["2"], "dice": [4]},
    )


def test_a_book_with_errors_is_not_played(tmp_path, capsys):
    (story := tmp_path / "slip.turn").write_text("== a\n-> b")
    status, output = command(capsys, "prove", story, "--format", "json")
    proof = json.loads(output.out)
    assert (status, proof["verdict"], proof["diagnostics"][0]["code"]) == (
        1,
        "unknown",
        "unknown-paragraph",
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--reach", "towre"), "Did you mean “tower”?"),
        (("--obtain", "glod"), "Did you mean “gold”?"),
        (("--walk", "a.turn"), "does not end in .walk"),
    ],
)
def test_wrong_usage(tmp_path, capsys, arguments, words):
    (story := tmp_path / "toll.turn").write_text(TOLL.format("en"))
    status, output = command(capsys, "prove", story, *arguments)
    assert (status, words in output.err) == (2, True)


def test_both_languages_have_the_same_phrases():
    assert catalogue("en", "proof").keys() == catalogue("ru", "proof").keys()
