"""Expected shares are worked out from each book's rules, and allowed four standard errors."""

import multiprocessing
import subprocess
import sys
from math import sqrt

import pytest

import turnto
from books import ROOT, load
from random_books import random_book
from turnto.analysis.playtest import run, workers
from turnto.analysis.playtest.reader import Reader, Tally
from turnto.analysis.playtest.run import playtest_book

CAVES = """
    ! codeword Anchor, Bell
    ! stat SKILL = 1d6
    ! stat gold = 3
    == gate
    * Left -> pit
    * Right -> troll
    * Home -> home
    * (if has Bell) Ring -> belfry
    ! secret 40 -> vault
    == pit
    -> dead
    == troll
    ! gain Anchor
    ! if SKILL > 4 -> vault
    -> dead
    == belfry
    ! end
    == home
    ! end
    == vault
    ! end victory
    == dead
    ! end death
"""
TRAPS = """
    ! stat x = 1d2 - 1
    ! codeword Key
    == hall
    * Wait -> hall
    * Divide -> sum
    * Descend -> cell
    == sum
    ! set x = 6 / x
    ! end victory
    == cell
    * (if has Key) Unlock -> hall
"""


def assert_near(count, runs, chance):
    assert abs(count - runs * chance) <= 4 * sqrt(runs * chance * (1 - chance))


@pytest.fixture(scope="module")
def caves():
    return playtest_book(load(CAVES), runs=6000)


def test_open_choices_and_secrets_are_equally_likely(caves):
    assert list(caves.endings) == ["victory", "death", "end", "stuck", "unfinished"]
    assert sum(caves.endings.values()) == caves.runs == caves.choices == 6000
    for outcome, chance in zip(caves.endings, (1 / 3, 5 / 12, 1 / 4, 0, 0), strict=True):
        assert_near(caves.endings[outcome], 6000, chance)
    assert (caves.unvisited, caves.visits["gate"]) == (["belfry"], 6000)


def test_deaths_are_traced_to_the_paragraph_before(caves):
    (dead,) = caves.deadliest
    assert (dead.paragraph, dead.deaths) == ("dead", caves.endings["death"])
    assert list(dead.came_from) == ["pit", "troll"]
    assert dead.came_from["pit"] == caves.visits["pit"] == caves.links["gate", "pit"]
    assert_near(dead.came_from["troll"], 6000, 1 / 6)


def test_endings_are_counted_by_rolled_stat_and_by_codeword(caves):
    assert (list(caves.starts), list(caves.starts["SKILL"])) == (["SKILL"], [1, 2, 3, 4, 5, 6])
    for value, endings in caves.starts["SKILL"].items():
        assert_near(endings["victory"], sum(endings.values()), 1 / 2 if value > 4 else 1 / 4)
    assert caves.to_json()["codewords"] == {"Anchor": caves.visits["troll"], "Bell": 0}


def test_a_stat_that_the_rules_roll_is_found():
    book = load("! use combat_ratio\n== a\n! end")
    assert [len(each) for each in playtest_book(book, runs=300).starts.values()] == [10, 10]


def test_answers_and_numbers_are_equally_likely(tmp_path):
    rules = 'rule guess\n    paper en "Guess."\n    ask n: "How many?" from 1 to 4\n    set x = n\n'
    (tmp_path / "own.rules").write_text(f"stat x = 0\n{rules}")
    story = "! use own\n== a\n! guess\n! if x = 4\n    ! end victory\n! end"
    (tmp_path / "story.turn").write_text(story)
    assert [each.message for each in turnto.check(tmp_path)] == []
    result = playtest_book(turnto.load(tmp_path), runs=2000)
    assert result.choices == 2000
    assert_near(result.endings["victory"], 2000, 1 / 4)


@pytest.mark.parametrize(("most", "ending"), [(1, "unfinished"), (2, "victory")])
def test_a_run_may_end_on_its_last_choice(most, ending):
    book = load("== a\n* On -> b\n== b\n* On -> c\n== c\n! end victory")
    result = playtest_book(book, runs=7, max_choices=most)
    assert (result.endings[ending], result.choices) == (7, 7 * most)


def test_a_reader_who_returns_is_one_visitor():
    result = playtest_book(load("! open\n== a\n* Again -> a"), runs=3)
    assert (result.choices, result.endings["unfinished"], result.visits) == (3000, 3, {"a": 3})


def test_faults_and_stuck_readers_get_their_shortest_replay():
    result = playtest_book(book := load(TRAPS), runs=2000)
    (fault,), (stuck,) = result.faults, result.stuck
    assert_near(result.faulted, 2000, 1 / 4)
    assert result.endings["stuck"] == fault.runs + stuck.runs
    assert fault.walkthrough.to_json() == {"choose": ["2"], "dice": [1]}
    assert "line 9, in “sum”: a number is divided by zero" in fault.message
    assert (stuck.paragraph, stuck.walkthrough.choose) == ("cell", ["3"])
    assert turnto.play(book, **stuck.walkthrough.to_json()).stuck


@pytest.mark.parametrize(
    ("story", "words"),
    [
        ("! stat x = 6 / (1d2 - 1)\n== a\n! end", "The start value"),
        ("! stat x\n== a\n! if x = 0 -> a\n! end", "jumps on and on"),
    ],
)
def test_a_fault_before_the_first_choice(story, words):
    (fault,) = playtest_book(load(story), runs=8).faults
    assert (words in fault.message, fault.walkthrough.choose) == (True, [])


@pytest.mark.parametrize("seed", range(12))
def test_the_tally_is_that_of_the_reference_interpreter(seed):
    bundle = turnto.compile(turnto.load_text(random_book(seed)))
    reader = Reader(bundle, bundle["books"][0], seed, 30)
    for index in range(5):
        reader.play(range(index, index + 1), tally := Tally())
        moves, dice = reader.retrace(index)
        if any(each.fault for each in tally.troubles):
            with pytest.raises(turnto.PlayError):
                turnto.play(bundle, choose=moves, dice=dice)
            continue
        game = turnto.play(bundle, choose=moves, dice=dice)
        outcome = game.ending or ("stuck" if game.stuck else "unfinished")
        assert tally.lengths == {(len(moves), outcome): 1}
        assert {reader.story.paragraphs[key]["name"] for key in tally.visits} == set(game.path)


def test_a_run_depends_on_the_seed_and_its_index_alone():
    bundle = turnto.compile(load("! stat x = 1d1000000\n== a\n! end"))

    def die(seed, index):
        return Reader(bundle, bundle["books"][0], seed, 1).retrace(index)[1][0]

    # The first number of the Mersenne Twister, seeded with 0 and with 1.
    assert [die(0, 0), die(0, 1)] == [844422, 134365]
    assert len({die(seed, index) for seed in (-1, 0, 1, 2**64) for index in (0, 1)}) == 8


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_give_the_same_result(method, monkeypatch):
    book, shared, seen = load(TRAPS), [], []
    alone = playtest_book(book, runs=300, seed=5)
    share = workers.share
    monkeypatch.setattr(run, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(workers, "seconds_to_start", lambda: 0)
    monkeypatch.setattr(workers, "share", lambda *given: shared.append(share(*given, method)))
    together = playtest_book(book, runs=300, seed=5, jobs=3, progress=lambda *at: seen.append(at))
    assert (repr(together.to_json()), together.links) == (repr(alone.to_json()), alone.links)
    assert (len(shared), seen[-1], sorted(seen)) == (1, (300, 300), seen)
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("is_killed", [False, True])
def test_no_worker_outlives_an_interrupt_or_the_loss_of_another(is_killed):
    bundle = turnto.compile(load(CAVES))
    batches = (range(index, index + 1) for index in range(10**9))

    def played(_):
        if not is_killed:
            raise KeyboardInterrupt
        if len(children := multiprocessing.active_children()) == 2:
            children[0].kill()
            children[0].join()

    with pytest.raises(turnto.SetupError if is_killed else KeyboardInterrupt):
        workers.share(Reader(bundle, bundle["books"][0], 0, 9), batches, 2, Tally(), played)
    assert multiprocessing.active_children() == []


def test_a_small_job_starts_no_workers(monkeypatch):
    monkeypatch.delattr(workers, "share")
    assert playtest_book(load(CAVES), runs=2, jobs=8).runs == 2


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, turnto\n"
        "from turnto.analysis.playtest import run, workers\n"
        "multiprocessing.set_start_method('spawn')\n"
        "run._BATCH_SECONDS, workers.seconds_to_start = 0, lambda: 0\n"
        "print(run.playtest_book(turnto.load_text('== a\\n! end'), runs=50).runs)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("50\n", "")


def test_slow_rules_get_fewer_runs_by_default(monkeypatch):
    assert playtest_book(load("== a\n! end")).runs == 10_000
    monkeypatch.setattr(run, "_DEFAULT_STEPS", 1)
    assert playtest_book(load("== a\n! end")).runs == 100


@pytest.mark.parametrize("wrong", ["runs", "max_choices", "jobs"])
def test_nothing_is_refused(wrong):
    with pytest.raises(ValueError, match=wrong):
        playtest_book(load(CAVES), **{wrong: 0})


@pytest.mark.parametrize("name", ["drowned-bell", "three-shores", "dark-sphere"])
def test_the_sample_books_play(name):
    result = playtest_book(turnto.load(ROOT / "book" / name), runs=3, max_choices=25)
    assert (result.choices > 3, result.endings["stuck"]) == (True, 0)
