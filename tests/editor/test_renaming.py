"""A rename reaches every use and nothing else. In these texts, § marks each place that it must."""

import re
import shutil

import pytest

import turnto
from books import ROOT
from turnto.cli.main import run
from turnto.editor.rename import CannotRename, rename


def assert_renames(desk, files, old, new, cursor):
    desk.write({name: text.replace("§", old) for name, text in files.items()})
    snapshot, *place = desk.at(cursor[0], cursor[1].replace("§", old))
    desk.apply(snapshot, rename(snapshot, *place, new))
    found = {name: desk.read(name) for name in files}
    desk.write({name: text.replace("§", new) for name, text in files.items()})
    assert found == {name: desk.read(name) for name in files}


def test_a_paragraph(desk):
    files = {
        "a.turn": """\
            ! use fabled_lands
            ! start §
            = Foreword
            Begin at [[§]], in the harbour.
            == §
            // harbour
            The harbour. 🔔 Go [[to the harbour -> §]] or [[(if RANK > 1) §]].
            ! deal §, "The harbour"
            ! deal where = "§", place = "harbour"
            ! roll 1d6
                ? 1-3 -> §
                ? else
            ! gain 1 RANK as "See [[§]]."
            * harbour -> §
            """,
        "part/b.turn": "== b\r\n! detour §\r\n! secret +1 -> §\r\n* е\u0308\u200b 🔔 → §\r\n",
        "won.walk": "// harbour\nchoose harbour\nexpect paragraph §\nожидать пройден §  \n",
        "numbers.toml": 'format = "turnto-numbers"\nversion = 1\n[paragraphs]\n"§" = 2\n',
    }
    assert_renames(desk, files, "harbour", "Старый-порт", ("a.turn", "== |§"))


def test_a_paragraph_of_another_book(desk):
    files = {
        "series.toml": 'books = ["one", "two"]',
        "one/a.turn": "== gate\n* On -> two/§\n* Stay -> gate",
        "two/a.turn": "== §\n* Back -> one/gate\n* Stay -> two/§\n* Stay too -> §",
        "a.walk": "expect paragraph one/gate\nexpect paragraph two/§",
    }
    assert_renames(desk, files, "gate", "door", ("two/a.turn", "== §|"))


def test_a_name(desk):
    files = {
        "a.turn": """\
            ! use own
            ! stat § "gold" = 3, max = § + 9
            ! stat debt = §, max = § * 2
            == §x
            All that glitters is gold.
            ! screen
                You have {§} gold.
            ! if § > 2 and has § -> gold
            ! set § = \\
                § * 2
            ! spend §, count = §
            Or [[(if § > 1) gold]].
            * (pay 2 §) Pay
                ! lose all §
            == gold
            ! end
            """.replace("§x", "start"),
        "own.rules": """\
            rule spend (purse: stat, count: number)
                paper "Spend gold."
                let record = {gold: 1}
                say "{§} and {record.gold}"
                lose count §
            """,
        "a.walk": "expect text gold\nexpect § = 3 or has §\nexpect paragraph gold",
    }
    assert_renames(desk, files, "gold", "монеты", ("a.turn", "set |§"))


RULE = {
    "a.turn": "! use own\n== a\n! {rule} {parameter} = 2\n    ? {outcome} -> a\n    ? успех -> a\n",
    "own.rules": """\
        rule {rule} (ru нырнуть) ({parameter}: number)
            outcomes {outcome}, up (ru успех)
            label {outcome} "Down"
            paper "To {{{parameter}}}."
            let {local} = {parameter} + 1
            if {local} > 2 and handles({outcome})
                outcome {outcome}
            outcome up
        chapter "Diving" for {rule}
            You dive.
        """,
}
PARTS = {"rule": "dive", "parameter": "depth", "outcome": "bottom", "local": "deeper"}


@pytest.mark.parametrize("part", PARTS)
def test_the_parts_of_a_rule(desk, part):
    files = {name: text.format(**{**PARTS, part: "§"}) for name, text in RULE.items()}
    assert_renames(desk, files, PARTS[part], "fresh", ("own.rules", "|§"))


def test_a_let_lasts_for_its_paragraph(desk):
    files = {"a.turn": "== a\n! let § = 1d6\n! if § > 3 -> b\n-> b\n== b\n! let score = 1\n! end"}
    assert_renames(desk, files, "score", "throw", ("a.turn", "if |§"))


@pytest.mark.parametrize(
    ("cursor", "new", "words"),
    [
        ("== |a", "b", "already in use"),
        ("== |a", "two words", "cannot name a paragraph"),
        ("has |Key", "d6", "cannot be a name"),
        ("has |Key", "rank", "already in use"),
        ("== |9", "vault", "would break the book"),
        ("|RANK", "LEVEL", "built-in"),
        ("Some |prose", "x", "no name here"),
        ("== |b", "c", "Line 8 of a.turn"),
    ],
)
def test_refusals(desk, cursor, new, words):
    desk.write(
        {
            "a.turn": "! use fabled_lands\n! codeword Key\n== a\nSome prose.\n"
            "! if has Key or RANK > 1 -> b\n! gain Key\n"
            "== b\n! if ( -> b\n! secret -> 9\n== 9\n! end"
        }
    )
    with pytest.raises(CannotRename, match=words):
        rename(*desk.at("a.turn", cursor), new)


@pytest.mark.search
@pytest.mark.parametrize(
    ("book", "file", "cursor"),
    [
        ("drowned-bell", "2-ansey.turn", "== |shop"),
        ("drowned-bell", "2-ansey.turn", "gain |rope"),
        ("dark-sphere", "1-cellar.turn", "-> |кубышка"),
        ("dark-sphere", "1-cellar.turn", "нейтрал |жаба"),
    ],
)
def test_a_sample_book_still_checks_and_walks(desk, book, file, cursor):
    shutil.copytree(ROOT / "book" / book, desk.folder, dirs_exist_ok=True)
    turnto.freeze(desk.folder)
    before = sorted(turnto.graph(desk.folder).numbers.values())
    snapshot, *place = desk.at(file, cursor)
    desk.apply(snapshot, rename(snapshot, *place, "fresh_name"))
    assert turnto.check(desk.folder) == []
    assert sorted(turnto.graph(desk.folder).numbers.values()) == before
    assert book == "dark-sphere" or run(["test", str(desk.folder)]) == 0


@pytest.mark.parametrize(
    ("files", "cursor"),
    [
        ({"a.turn": "== a\n-> old\n== old\n! end\n== §\nNo way on.\n"}, ("a.turn", "|§\nNo")),
        ({"a.turn": "== a\n-> §\n== §\n! end\n", "b.turn": "== old\n! end"}, ("a.turn", "== |§")),
        ({"a.turn": "== a\n-> §\n== §\n! end\n== OLD\n! end"}, ("a.turn", "-> |§")),
        ({"a.turn": "! flag old\n! item §\n== a\n! gain old\n! end"}, ("a.turn", "item |§")),
        ({"a.turn": "! flag §, old\n== a\n! gain §\n! end"}, ("a.turn", "flag |§")),
        (
            {
                "a.turn": "! use own\n== a\n! old\n! end",
                "own.rules": 'rule old\n    paper "A."\nrule §\n    paper "B."\n',
            },
            ("own.rules", '|§\n    paper "B'),
        ),
    ],
)
def test_one_of_two_with_the_same_name(desk, files, cursor):
    assert_renames(desk, files, "old", "fresh", cursor)


def test_a_name_that_two_books_of_a_series_declare_is_one_name(desk):
    files = {
        "series.toml": 'books = ["one", "two"]',
        "one/a.turn": "! flag §\n== a\n! gain §\n-> two/a",
        "two/a.turn": "! flag §\n== a\n! if has § -> a\n! end",
    }
    assert_renames(desk, files, "old", "fresh", ("two/a.turn", "flag |§"))


BASE_RULES = """\
    stat BREATH = 3
    block gasp
        label "When you gasp"
    rule dive (depth: number)
        outcomes down
        paper "Dive {depth}."
        lose depth BREATH
        gasp()
        outcome down
    """
HOUSE_RULES = """\
    use base
    change stat BREATH = 4
    change rule dive (depth = 2)
        label down "Below"
        lose depth BREATH
        original(depth = depth + 1)
    """


@pytest.mark.parametrize("old", ["BREATH", "dive", "depth", "down", "gasp"])
def test_a_name_that_another_file_changes(desk, old):
    story = (
        "! use house\n== a\n! dive depth = 1\n    ? gasp\n        ! gain BREATH\n    ? down\n! end"
    )
    texts = {"base.rules": BASE_RULES, "house.rules": HOUSE_RULES, "a.turn": story}
    files = {name: re.sub(rf'\b{old}\b(?!")', "§", text) for name, text in texts.items()}
    assert_renames(desk, files, old, "other", ("a.turn", "|§"))
