"""What `check` says about Level Conditions. Loading is slow, so one book holds many mistakes."""

import re
from functools import cache

import pytest

import turnto
from books import load

HEAD = """\
! use dark_sphere
! open
! allow unreachable-paragraph
! creature orc "Orc", attack = 3, defence = 2, life = 8
! creature troll "Troll", attack = 5, defence = 3, life = 12, size = 2
! spell spark "Spark", cost = 2, harm = 3
== start
! end
"""
EARTH = "! digging\n    ? else: earth\n"
LEVEL = f"! level 1, size = 9\n{EARTH}"

# Each is a chapter, with its code and some words of its one error, which is on the line marked “<”.
SLIPS = [
    ("! level 1\n! digging <\n    ? 2-6: earth\n    ? 8+: void", "roll-gap", "a score of 7"),
    ("! level 1\n! digging\n    ? 2-7: earth\n    ? 7+: void <", "roll-overlap", "a score of 7"),
    (f"{LEVEL}! stone <\n    ? 1-5: rock", "roll-gap", "a score of 6"),
    ("! level 1\n! digging\n    ? else: erth <", "undefined-name", "Did you mean “earth”?"),
    (f"{LEVEL}! stone\n    ? else: iron <", "undefined-name", "There are: rock, gem, coal"),
    (f"{LEVEL}! enemy ork, 1, 1 <", "undefined-name", "Did you mean “orc”?"),
    (f"{LEVEL}! on_find gme -> start <", "undefined-name", "“gme”"),
    (f"{LEVEL}! on_find gem -> strat <", "unknown-paragraph", "Did you mean “start”?"),
    (f"{LEVEL}! level 2 <", "duplicate-name", "already has its “level”"),
]
# The rules refuse these themselves, as a `bad-argument`.
REFUSALS = [
    ("! level 1 <", "no digging table"),
    ("! level 1\n! digging <\n    ? else: stone", "Stone takes one more die"),
    ("! level 1\n! digging <\n    ? else: metal", "Metal takes one more die"),
    ("! on_turn 3 -> start <", "This chapter has no level"),
    (f"! level 1, size = 42 <\n{EARTH}", "from 5 to 41"),
    (f"! level 1, cave = 4 <\n{EARTH}", "an odd number"),
    (f"! level 1, cave_in = 7 <\n{EARTH}", "from 0 to 6"),
    (f"! level 1, stone = 0 <\n{EARTH}", "at least 1"),
    (f"! level 1, sleep = 1 <\n{EARTH}", "sleep every hour"),
    (f"! level 1, eat = -1 <\n{EARTH}", "below 0"),
    (f"! level 1, size = 9, x = 10 <\n{EARTH}", "10:5 runs off the map"),
    (f"{LEVEL}! terrain lake, 8, 1, width = 3 <", "8:1–10:1 runs off the map"),
    (f"{LEVEL}! terrain lake, 1, 1, height = 0 <", "covers no cells"),
    (f"{LEVEL}! enemy troll, 9, 1 <", "9:1–10:2 runs off the map"),
    (f"{LEVEL}! neutral orc, 8, 1, count = 3 <", "8:1–10:1 runs off the map"),
    (f"{LEVEL}! on_cell 0, 3 -> start <", "0:3 runs off the map"),
    (f"{LEVEL}! on_cell LIFE, 3 -> start <", "needs a plain number"),
    (f"{LEVEL}! enemy orc, 5, 5 <", "Somebody else begins in 5:5"),
    (f"{LEVEL}! enemy troll, 1, 1, tunnels = yes <", "Troll cannot dig"),
    (f"{LEVEL}! enemy orc, 1, 1, guards = yes, tunnels = yes <", "not both"),
]
# Points are looked at only when the Level Conditions are sound.
POINTS = [
    ("== lost\n! dungeon <", "This chapter has no level"),
    (f"{LEVEL}== raid\n! appear orc, 3, 10 <\n! end", "3:10 runs off the map"),
    (f"{LEVEL}== quake\n! reshape lava, 9, 9, 2 <\n! end", "9:9–10:9 runs off the map"),
]
DECLARATIONS = [
    ("! creature wisp, attack = 1, defence = 1, life = 0 <", "at least 1"),
    ("! creature hill, attack = 1, defence = 1, life = 1, size = 4 <", "1, 2 or 3"),
    ("! creature sage, attack = 1, defence = 1, life = 1, spell = spark <", "Its spell costs 2"),
    ("! spell dud, cost = 1 <", "Say what the spell does"),
]


def errors_by_line(source):
    """And the lines that were marked."""
    marked = [number for number, line in enumerate(source.split("\n"), 1) if line.endswith(" <")]
    found = {}
    for each in turnto.check(load(re.sub(" <$", "", source, flags=re.MULTILINE))):
        if each.severity == "error":
            found.setdefault(each.line, []).append((each.code, each.message))
    return found, marked


@cache
def verdicts(*chapters):
    pages = [f"= Chapter {n}\n{text}\n== point_{n}\n! end\n" for n, text in enumerate(chapters)]
    found, marked = errors_by_line(HEAD + "".join(pages))
    assert list(found) == marked
    return {chapter: found[line] for chapter, line in zip(chapters, marked, strict=True)}


@pytest.mark.parametrize(("chapter", "code", "words"), SLIPS, ids=[each[2] for each in SLIPS])
def test_slips(chapter, code, words):
    [(found, message)] = verdicts(*(each[0] for each in SLIPS))[chapter]
    assert found == code
    assert words in message


@pytest.mark.parametrize(("chapter", "words"), [*REFUSALS, *POINTS])
def test_refusals(chapter, words):
    book = POINTS if (chapter, words) in POINTS else REFUSALS
    [(found, message)] = verdicts(*(each[0] for each in book))[chapter]
    assert found == "bad-argument"
    assert words in message


def test_creatures_and_spells_that_make_no_sense():
    found, marked = errors_by_line("".join(f"{line}\n" for line, _ in DECLARATIONS) + HEAD)
    assert list(found) == marked
    for line, (_, words) in zip(marked, DECLARATIONS, strict=True):
        assert words in found[line][0][1]


def test_events_are_links_from_the_map_of_their_own_chapter():
    events = [
        "on_turn 5",
        "on_find gem",
        "on_meeting orc",
        "on_cell 1, 1",
        "on_defeat orc",
        "on_condition GOLD > 1",
        "on_death",
        'action "Wait"',
    ]
    source = "\n".join(
        [
            "! use dark_sphere",
            '! creature orc "Orc", attack = 3, defence = 2, life = 8',
            f"= One\n{LEVEL}",
            *(f"! {event} -> point_{number}" for number, event in enumerate(events)),
            "== start\n! dungeon",
            *(f"== point_{number}\n! end" for number in range(len(events))),
            # Nothing leads into this chapter, so nothing leads to its event's point either.
            f"= Two\n{LEVEL}! on_turn 5 -> beyond",
            "== apart\n! dungeon\n== beyond\n! end",
        ]
    )
    findings = turnto.check(load(source))
    assert {each.code for each in findings} == {"unreachable-paragraph"}
    named = {name for each in findings for name in re.findall("“(.*?)”", each.message)}
    assert named == {"apart", "beyond"}
