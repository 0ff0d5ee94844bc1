"""A random play is saved anywhere and loaded into an edited book, in both interpreters."""

import random
import re
from contextlib import suppress

import pytest

import turnto
from player.interpreters import Play, PythonPlayer, assert_same, compiled, in_javascript
from player.rule_books import BOOKS
from player.test_random_rules import random_move
from random_books import random_book
from turnto.runtime.saves import is_on_sheet

pytestmark = pytest.mark.search

FIXED = re.compile(r"\s*(==|\?|! (level|terrain|enemy|neutral))|.*(vault|crypt|Book|\? \d|40]])")
"""The lines whose numbers must fit others."""
NUMBER = re.compile(r"(?<![\w+–-])(?<!> )(?<!→ )(?<!\[\[)\d+(?![\w+–-])")
GAMES = [*((name, 1) for name in BOOKS), ("story", 0), ("story", 6)]


def sources(name, seed):
    return [BOOKS[name]] if name in BOOKS else [random_book(seed + each) for each in range(6)]


def other_numbers(source, chance):
    def nudged(match):
        return str(max(int(match[0]) + chance.choice([-1, 0, 0, 1, 2]), 1))

    lines = [
        line if FIXED.match(line) else NUMBER.sub(nudged, line) for line in source.splitlines()
    ]
    return "\n".join(lines).replace("7: earth", "7: mushrooms").replace("6: void", "6: earth")


def other_lines(source, chance):
    """Commands and choices are dropped and doubled, so that places in the code are lost."""
    lines = source.splitlines()
    first = next(index for index, line in enumerate(lines) if line.startswith("=="))
    plain = [
        index
        for index in range(first, len(lines) - 1)
        if re.match(r"\s*[!*] ", lines[index]) and not lines[index + 1].startswith("  ")
    ]
    for index in sorted(chance.sample(plain, len(plain) // 6), reverse=True):
        lines[index : index + 1] *= chance.choice([0, 2])
    return "\n".join(lines)


def other_words(source, chance):
    def reworded(match):
        return chance.choice([match[0], f"{match[0]} a{chance.randrange(10**6)}"])

    return re.sub(r"\b(Here|Вот|Wait|Go|Face|Goblin|Wolf|Rat|Raider|chain)\b", reworded, source)


def edited(source, edit, chance):
    for _ in range(50):
        with suppress(turnto.BookError):
            return compiled(edit(source, chance), chance.randrange(100))
    raise AssertionError("Every edit spoilt the book.")


def played(bundle, chance, moves=14):
    """The reports of a play, each with its save."""
    real_dice = chance.random() < 0.5
    player = PythonPlayer(
        Play(bundle, seed=chance.getrandbits(32), real_dice=real_dice, paced=True)
    )
    reports = [player.move("begin")]
    while len(reports) < moves and "offer" in reports[-1]:
        reports.append(player.move(random_move(chance, reports[-1])))
    return [report for report in reports if "save" in report]


def loaded(bundle, saves, chance):
    """The report on loading each save. The interpreters also agree on the moves that follow."""
    play = Play(bundle, paced=True)
    player = PythonPlayer(play)
    reports, results = [player.move("begin")], []

    def make(move):
        play.moves.append(move)
        reports.append(player.move(move))
        return reports[-1]

    for save in saves:
        results.append(make({"load": save}))
        if not results[-1]["error"]:
            after = make(random_move(chance, results[-1]))
            assert standing(make("reload")) == standing(after)
    assert_same(play, in_javascript([play])[0], reports)
    return results


def standing(report):
    return [report[key] for key in ("offer", "path", "values", "ending", "stats", "board")]


def notices(report):
    return {notice["key"].removeprefix("errors.save-") for notice in report["notices"]}


def differences(bundle, saved, report):
    """The labels of what is not on the sheet as it was."""
    return {
        each["label"]
        for each in filter(is_on_sheet, bundle["variables"])
        if saved["values"].get(each["id"]) != report["values"].get(each["id"])
        or saved["stats"].get(each["name"]) != report["stats"].get(each["name"])
    }


@pytest.mark.parametrize(("name", "seed"), GAMES)
@pytest.mark.parametrize("edit", [other_numbers, other_lines])
def test_the_sheet_is_the_saved_one_or_a_notice_names_what_is_not(name, seed, edit):
    chance = random.Random(seed)
    for source in sources(name, seed):
        reports = played(compiled(source), chance)
        bundle = edited(source, edit, chance)
        results = loaded(bundle, [report["save"] for report in reports], chance)
        for saved, report in zip(reports, results, strict=True):
            if report["error"]:
                assert report["error"]["name"] == "SaveError"
                assert edit is other_lines
                continue
            named = {notice["values"].get("label") for notice in report["notices"]}
            assert differences(bundle, saved, report) <= named
            if not report["notices"] and not saved["ending"]:
                assert (report["values"], report["ending"]) == (saved["values"], None)
            # Play goes on by itself if the edit has closed the only choice beside "Read on".
            may_go_on = (saved["save"]["now"]["at"] or {}).get("step") == "offer on"
            if may_go_on and report["path"] != saved["path"] and edit is other_numbers:
                assert report["path"][: len(saved["path"])] == saved["path"]
            elif edit is other_numbers and not report["notices"]:
                assert (report["path"], report["ending"]) == (saved["path"], saved["ending"])


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_the_saved_state_alone_brings_the_game_back(name, seed):
    """A move that cannot be made spoils the replay, as an edit would."""
    chance = random.Random(seed)
    for source in sources(name, seed):
        bundle = compiled(source)
        reports = played(bundle, chance)
        saves = [report["save"] | {"moves": ["no such move"]} for report in reports]
        for saved, report in zip(reports, loaded(bundle, saves, chance), strict=True):
            assert (standing(report), report["notices"]) == (standing(saved), [])
            assert report["save"]["now"] == saved["save"]["now"]


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_a_reworded_book_resumes_exactly(name, seed):
    def unworded(report):
        places = [choice["position"] for choice in report["offer"]["choices"]]
        return [places, *(report[key] for key in ("path", "values", "ending", "notices"))]

    chance = random.Random(seed)
    for source in sources(name, seed):
        bundle = edited(source, other_words, chance)
        for saved in played(compiled(source), chance):
            report = PythonPlayer(Play(bundle, paced=True)).move({"load": saved["save"]})
            assert unworded(report) == unworded(saved)
