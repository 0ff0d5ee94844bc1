"""A built-in system takes new names without harm to the books that had taken them first."""

import pytest

import turnto
from books import write_files
from player.interpreters import said
from rules.reading import played, printed, problems
from turnto.files.rules import built_in_names
from turnto.resources import reserved_names

SEA = {
    "sea.rules": """\
use "sea/ships"
stat LUCK = 5
setting TIDE = 2
attribute weight
memory log_book = 7
words wind: north
function cargo
    let total = 0
    for thing in items()
        let total = total + thing.weight
    return total
rule row
    paper "Row."
    log "{TIDE} {log_book} {cargo()}"
    if uses(launch)
        log "Hull {HULL}."
rule swim (far: condition = no)
    paper "Swim."
    log "{uses(swim.far)} {uses(row)} {uses(weight)}"
""",
    "sea/ships.rules": """\
only if used
stat HULL (ru КОРПУС) = 3, max = 4
memory fleet = []
rule launch (ru спустить)
    paper "Launch."
    set fleet = append(fleet, 1)
on death
    log "Sunk."
choice "Bail"
    gain 1 HULL
sheet "Fleet"
    say "{size(fleet)}"
chapter "Ships"
    They float.
""",
}


@pytest.fixture
def sea(load, tmp_path, monkeypatch):
    """A system that had only LUCK and `row` when the book was written."""
    shelf = write_files(tmp_path / "shelf", SEA)
    monkeypatch.setattr("turnto.files.rules.built_in_rules", lambda: shelf)
    kept = {"variables": {"luck"}, "attributes": set(), "routines": {"row"}}
    monkeypatch.setitem(reserved_names(), "sea", kept)
    return lambda story, rules="": load(f"! use own\n! use sea\n{story}\n! end death", rules)


def values(book):
    return turnto.play(book).save()["now"]["values"]


def test_each_file_keeps_its_own_meanings(sea):
    rules = """\
memory log_book = 1
stat TIDE = 9
attribute weight
words wind: south
function cargo (each: wind)
    return each
rule launch
    paper "Go."
    set log_book = log_book + rope.weight
    let blowing = cargo("south")
    log "{TIDE} {log_book} {blowing}"
"""
    book = sea("! item rope, weight = 4\n== a\n! launch\n! row", rules)
    assert said(played(book)) == ["9 5 south", "2 7 0"]
    assert values(book) == {"log_book": 5}


def test_a_story_keeps_its_own_names_in_its_own_rules_too(sea):
    rules = 'rule look\n    paper "Look."\n    log "{log_book} {TIDE}"'
    story = "! flag log_book\n! stat TIDE = 9\n== a\n! gain log_book\n! look\n! row"
    book = sea(story, rules)
    assert said(played(book)) == ["1 9", "2 7 0"]
    assert turnto.play(book).stats == {"LUCK": 5, "TIDE": 9}


def test_a_story_keeps_the_name_of_a_let(sea):
    assert values(sea("== a\n! let hull = 2\n! lose hull LUCK")) == {"luck": 3}


@pytest.mark.parametrize("line", ["! setting TIDE = 6", "! настройка TIDE = 6\n! language en"])
def test_a_new_setting_is_adjusted_by_its_own_command(line, sea):
    book = sea(f"{line}\n== a\n! row")
    assert said(played(book)) == ["6 7 0"]
    assert turnto.play(book).stats == {"LUCK": 5}


@pytest.mark.parametrize(
    ("body", "cargo"),
    [("", 4), ("! lose rope.weight LUCK", 0), ("! lose rope.weight LUCK\n! swim", 4)],
)
def test_an_attribute_that_an_older_story_reads_stays_its_own(body, cargo, sea):
    book = sea(f"! item rope, weight = 4\n== a\n! gain rope\n! row\n{body}")
    assert said(played(book))[0] == f"2 7 {cargo}"
    assert turnto.play(book).stats["LUCK"] == (1 if body else 5)


def test_a_stat_that_was_meant_for_a_setting_gets_advice(sea):
    (finding,) = turnto.check(sea("! stat TIDE = 6\n== a\n! row"))
    assert finding.message.endswith("! setting TIDE = …")


def test_a_name_that_the_system_always_had_cannot_be_declared_again(sea):
    (finding,) = turnto.check(sea("== a", "stat LUCK = 2"))
    assert finding.message.endswith("change stat LUCK")


def test_a_part_that_is_not_used_leaves_no_trace(sea):
    book = sea("== a\n! row\n* On")
    bundle = turnto.compile(book)
    assert [each["id"] for each in bundle["variables"]] == ["luck", "tide", "log_book"]
    assert [each["id"] for each in bundle["routines"]] == ["#plural", "cargo", "row"]
    assert bundle["sheet"] == bundle["manual"] == printed(book).sheet.sections == []
    assert len(printed(book).sheet.stats) == 1


@pytest.mark.parametrize(
    ("story", "rules"),
    [
        ("== a\n! спустить", ""),
        ("== a\n! lose 0 КОРПУС", ""),
        ("! setting HULL = 3\n== a", ""),
        ("== a", "on start\n    set fleet = [1]"),
        ("== a", 'change rule launch\n    paper "Push."'),
    ],
)
def test_any_mention_puts_a_part_in_use(story, rules, sea):
    book = sea(f"! language en\n{story}\n! row", rules)
    assert said(played(book)) == ["2 7 0", "Hull 3.", "Sunk."]
    assert [each["title"] for each in turnto.compile(book)["manual"]] == ["Ships"]


@pytest.mark.parametrize(
    ("story", "answers"),
    [
        ("== a\n! swim", "0 0 0"),
        ("== a\n! swim yes", "1 0 0"),
        ("! item rope, weight = 1\n== a\n! swim\n! swim far = yes\n! row", "1 1 1"),
    ],
)
def test_the_rules_can_ask_what_the_book_uses(story, answers, sea):
    assert said(played(sea(story)))[0] == answers


def _names_that_give_way(system):
    rules = turnto.load_text(f"! use {system}\n== a\n! end").rules
    tables = (rules.variables, rules.attributes, rules.routines, rules.word_sets)
    kept = set().union(*reserved_names()[system].values())
    return sorted({key for table in tables for key in table} - kept)


@pytest.mark.parametrize("system", sorted(reserved_names()))
def test_no_system_has_dropped_a_name_that_it_keeps(system):
    assert system in built_in_names()
    rules, kept = turnto.load_text(f"! use {system}\n== a\n! end").rules, reserved_names()[system]
    assert kept["variables"] <= rules.variables.keys()
    assert kept["attributes"] <= rules.attributes.keys()
    assert kept["routines"] <= rules.routines.keys() | rules.word_sets.keys()


@pytest.mark.parametrize("system", sorted(reserved_names()))
@pytest.mark.parametrize("where", ["story", "rules"])
def test_an_author_may_have_taken_every_new_name_of_a_real_system(system, where, load):
    names = [*_names_that_give_way(system), "spare"]
    stats = [f"stat {name} = 1" for name in names]
    functions = [f"function {name} (only)\n    return only" for name in names]
    steps = "".join(f"    gain {name}(2) {name}\n" for name in names)
    rules = [f"use {system}", *functions, f'rule count_up\n    paper "Count."\n{steps}']
    rules += stats if where == "rules" else []
    head = "".join(f"! {line}\n" for line in stats) if where == "story" else ""
    book = load(f"! language en\n! use own\n{head}== a\n! count_up\n! end", "\n".join(rules))
    assert problems(book) == []
    assert values(book) == dict.fromkeys(names, 3)
