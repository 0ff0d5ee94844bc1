"""Flags that raise or lower a stat while they are held."""

import pytest

import turnto
from rules.reading import first_printed, played, printed, problems
from turnto.wording.phrases import plain

CURSED = """\
! stat SKILL "Skill" = 3, min = 1, max = start
! stat seen
! flag curse "the curse", SKILL = -1, fever "a fever", SKILL = -4, boon, SKILL = 2
== a
{}
! set seen = SKILL
! end
"""
HEXES = """\
stat SWIM = 5, min = 1
derived FLOAT = SWIM + modifier(SWIM)
stat SEEN
flag cramp, SWIM = -1
kind hex (power: number = 0)
    like flag
    wording gain "you are hexed with {it}"
rule note (score: stat)
    paper "Note your {score}."
    set SEEN = score + modifier(score)
"""


@pytest.mark.parametrize(
    ("lines", "written", "counted"),
    [
        ("! gain curse", 3, 2),
        ("! gain curse\n! gain curse", 3, 2),
        ("! gain curse\n! lose curse\n! lose curse", 3, 3),
        ("! gain boon", 3, 5),
        ("! gain curse, boon", 3, 4),
        ("! gain fever", 3, 1),
        ("! gain fever, boon", 3, 1),
        ("! gain fever\n! lose fever", 3, 3),
        ("! gain curse\n! gain 5 SKILL", 3, 2),
        ("! gain boon\n! lose 1 SKILL", 2, 4),
        ("! gain boon\n! set SKILL = SKILL - 1\n! lose boon", 2, 2),
        ("! set SKILL = SKILL + curse.SKILL", 2, 2),
    ],
)
def test_a_story_counts_it_exactly_while_it_is_held(load, lines, written, counted):
    values = played(load(CURSED.format(lines)))[-1]["values"]
    assert (values["skill"], values["seen"]) == (written, counted)


def test_a_price_comes_out_of_the_written_number(load):
    book = load(CURSED.format("! gain boon\n* (pay 3 SKILL) Dear\n* (pay 2 SKILL) Cheap"))
    reports = played(book, "1")
    assert reports[0]["offer"]["choices"][0]["text"] == "Cheap"
    assert reports[-1]["values"]["skill"] == 1


def test_an_action_that_lifts_it_comes_before_a_test_of_the_stat(load):
    lines = "! gain curse\n[[(may) Pray ! lose curse]]. [[(if SKILL < 3) Fall ! lose 1 SKILL]]."
    assert played(load(CURSED.format(lines)), "1")[-1]["values"]["skill"] == 3
    stale = "* Pray\n    ! lose curse\n! if SKILL > 2\n    * Leap -> a"
    assert "stale-condition" in problems(load(CURSED.format(stale)))


def test_paper_and_screen_state_it(load):
    book = load(CURSED.format("! gain curse"))
    assert first_printed(book)[0].startswith(
        "Note on your sheet that you have the curse (Skill −1)."
    )
    how = " ".join(map(plain, printed(book).how_to_play))
    assert "the curse (Skill −1); a fever (Skill −4); boon (Skill +2)" in how
    sheet = str(played(book)[-1]["sections"])
    assert "the curse (Skill −1)" in sheet
    assert "fever" not in sheet


def test_the_range_of_a_roll_allows_for_it(load):
    book = load(CURSED.format("! gain curse, fever, boon\n! roll SKILL\n    ? 1-4"))
    assert problems(book) == ["roll-gap"]


@pytest.mark.parametrize(
    ("lines", "seen"),
    [
        ("! note SWIM", 5),
        ("! gain cramp\n! note SWIM", 4),
        ("! gain cramp, lead\n! note SWIM", 2),
        ("! gain lead, stone\n! note SWIM", 1),
        ("! gain lead\n! note OWN", 10),
        ("! gain lead\n! note FLOAT", 3),
        ("! gain lead, stone\n! note FLOAT", 0),
        ("! gain cork\n! set SEEN = FLOAT", 8),
        ("! set SEEN = lead.power + lead.OWN", 10),
    ],
)
def test_rules_count_the_flags_of_every_kind(load, lines, seen):
    book = load(
        "! use own\n! stat OWN = 7\n! hex lead, 7, SWIM = -2, OWN = 3\n"
        f"! hex stone, SWIM = -9, FLOAT = -2\n! hex cork, FLOAT = 3\n== a\n{lines}\n! end",
        HEXES,
    )
    assert played(book)[-1]["values"]["seen"] == seen


def test_a_kinds_own_wording_is_followed_by_the_penalty(load):
    book = load("! use own\n! hex lead, SWIM = -2\n== a\n! gain lead\n! end", HEXES)
    assert first_printed(book)[0] == "You are hexed with lead (SWIM −2)."


@pytest.mark.parametrize(("lines", "ending"), [("", "victory"), ("! gain curse", "death")])
def test_it_lowers_the_ratio_of_a_fight(load, lines, ending):
    def row(least, enemy, hero):
        return f"ratio({least}, {[enemy] * 10}, {[hero] * 10})"

    book = load(f"""
        ! use combat_ratio
        ! stat COMBAT_SKILL = 15
        ! flag curse, МАСТЕРСТВО = -1
        == a
        ! results {row(-1, 0, 99)}, {row(0, 99, 0)}
        {lines}
        ! fight "Raider", 15, 10
        ! end victory
    """)
    assert "unknown-attribute" not in problems(book)
    assert played(book)[-1]["ending"] == ending


@pytest.mark.parametrize(
    ("system", "stat", "call", "outcomes", "dice"),
    [
        ("fabled_lands", "MAGIC", "check MAGIC, 12", ("success", "failure"), [3, 3]),
        ("skill_stamina_luck", "SKILL", "test_skill", ("success", "failure"), [3, 4]),
        ("skill_stamina_luck", "LUCK", "test_luck", ("lucky", "unlucky"), [3, 4]),
        ("skill_stamina_spells", "SKILL", "test_skill", ("success", "failure"), [3, 4]),
        ("dark_sphere", "CHARM", "test CHARM", ("success", "failure"), [3, 4]),
    ],
)
def test_it_turns_a_bare_success_into_a_failure(load, system, stat, call, outcomes, dice):
    for line, ending in (("! lose curse", "victory"), ("", "death")):
        book = load(f"""
            ! use {system}
            ! stat {stat} = 7
            ! flag curse, {stat} = -1
            == a
            * Go -> b
            == b
            ! gain curse
            {line}
            ! {call}
                ? {outcomes[0]}
                    ! end victory
                ? {outcomes[1]}
                    ! end death
        """)
        assert "unknown-attribute" not in problems(book)
        game = turnto.play(book)
        game.real_dice = True
        game.choose(1)
        game.enter_dice(dice)
        assert game.ending == ending


PLAIN_RULES = 'stat SWIM = 5\nrule dive\n    paper "Dive."\n    log 1d6 + SWIM\n'
HANDED_ON = """\
stat SWIM
function whole (score: stat)
    return score + modifier(score)
rule test (tested: stat, spent: stat = SWIM)
    paper "Test."
    lose whole(tested) spent
"""
OWN_READING = """\
attribute weight
rule weigh
    paper "Weigh."
    for each in flags()
        log each.weight
"""


@pytest.mark.parametrize(
    ("rules", "head", "line", "words"),
    [
        ("", "! stat X\n! flag f, X = -1", "! gain 1 X", "No roll or condition uses “X”"),
        ("", "! stat X\n! flag f, X = -1", "! if X > 0 -> a", None),
        ("", "! stat SKILL\n! flag f, SKIL = -1", "", "Did you mean “SKILL”?"),
        ("", "! stat X\n! flag f, fee = 2", "! gain f.fee X", None),
        (
            "",
            "! use combat_ratio\n! flag f, ENDURANCE = -2",
            "! if ENDURANCE > 3 -> a",
            "rules use",
        ),
        ("", "! use fabled_lands\n! flag f, MONEY = 5", '! fight "Rat", 1, 2, 3', "rules use"),
        ("", "! use fabled_lands\n! flag f, STAMINA = -2", '! fight "Rat", 1, 2, 3', "rules use"),
        ("", "! use fabled_lands\n! flag f, RANK = -1", '! fight "Rat", 1, 2, 3', None),
        ("", "! use skill_stamina_spells\n! flag f, STAMINA = -2", "", "rules use"),
        (HANDED_ON, "! stat X\n! flag f, X = -1", "! test X or SWIM", None),
        (HANDED_ON, "! stat X\n! flag f, X = -1", "! test SWIM, X", "rules use"),
        (PLAIN_RULES, "! flag f, SWIM = -1", "! dive", "add “modifier(SWIM)”"),
        (HEXES, "! stat X\n! flag f, X = -1", "! note X", None),
        (HEXES, "! hex f, SEEN = -1", "", "The rules use “SEEN”"),
        (OWN_READING, "! flag f, weight = 2", "! weigh", None),
    ],
)
def test_one_that_nothing_counts_is_reported(load, rules, head, line, words):
    book = load(f"! use own\n{head}\n== a\n! gain f\n{line}\n! end", rules)
    found = [each.message for each in turnto.check(book) if each.code == "unknown-attribute"]
    assert [words in each for each in found] == ([True] if words else [])


@pytest.mark.parametrize(
    ("head", "code"),
    [
        ("! flag f, SWIM = SEEN", "impossible-value"),
        ("! flag f, SWIM = (1 if 2 > 1 else 0)", "impossible-value"),
        ("! flag f, SWIM = 1, SWIM = 2", "duplicate-name"),
        ("! hex f, SWIM = SEEN", "impossible-value"),
        ("! hex f, SWUM = 1", "undefined-name"),
    ],
)
def test_a_mistake(load, head, code):
    assert problems(load(f"! use own\n{head}\n== a\n! gain f\n! end", HEXES)) == [code]
