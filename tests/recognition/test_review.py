"""The findings of a book that asks, their ready fixes, and dismissing them."""

import json

import pytest

import turnto
from books import write_files
from turnto.cache import OutOfTime
from turnto.cli.main import run
from turnto.editor.fixes import fixes
from turnto.editor.insert.insertion import first_answers, insert
from turnto.editor.review import answered_alike, as_edits
from turnto.recognition.proposals import Declaration, Patch
from turnto.recognition.review.questions import questions_of
from turnto.recognition.review.tally import tally_of
from turnto.recognition.review.trials import Change, try_changes
from turnto.workspace.buffer import Range
from turnto.workspace.workspace import Workspace

HEAD = "! use skill_stamina_luck\n! review\n"
STUNG = "== 1\nA wasp stings you. Lose 2 Stamina points.\n! end\n"


@pytest.fixture
def opened(tmp_path):
    def snapshot(text, **files):
        others = {name.replace("_", "."): each for name, each in files.items()}
        write_files(tmp_path, {"story.turn": text, **others})
        return Workspace(tmp_path).snapshot()

    return snapshot


def asked(snapshot):
    return [each for own in snapshot.problems_and_notes.values() for each in own if each[1].kind]


def words(snapshot):
    return [x.source_line[x.column - 1 :][: x.length] for _, x in asked(snapshot)]


def fixed(snapshot, title, nth=0):
    (fix,) = (each for each in fixes(snapshot, *asked(snapshot)[nth]) if title in each.title)
    return snapshot.edited(fix.edits)


def text_of(snapshot):
    return snapshot.buffer(next(iter(snapshot.files))).text


def test_only_a_book_that_asks_is_told(opened):
    use = "! use skill_stamina_luck\n"
    assert words(opened(HEAD + STUNG)) == ["Lose 2 Stamina points"]
    assert not asked(opened(use + STUNG + "// CHECK: look at this\n"))
    assert not asked(opened(HEAD + STUNG + "! allow unenforced\n"))
    ((_, found),) = asked(opened(use + STUNG, book_toml='[lint]\nunenforced = "warning"'))
    assert (found.code, found.severity, found.kind) == ("unenforced", "warning", "change")


def test_a_build_looks_only_for_what_could_stop_it(opened, tmp_path):
    opened(HEAD + STUNG)
    assert turnto.check(tmp_path, review=False) == []
    opened(HEAD + STUNG, book_toml='[lint]\nunenforced = "error"')
    with pytest.raises(turnto.BookError):
        turnto.compile(tmp_path)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_fix_brings_its_declaration(opened, line_end):
    story = (HEAD + "\n== 1\nThe ferryman waits. Pay 3 gold pieces.\n! end\n").replace(
        "\n", line_end
    )
    after = fixed(opened(story.encode()), "by itself")
    assert not asked(after) and "error" not in [each.severity for each in after.diagnostics]
    lines = text_of(after).split(line_end)
    assert lines[2].startswith("! stat gold")
    assert lines[5] == "The ferryman waits. [[Pay 3 gold pieces ! lose 3 gold]]."


def test_a_dismissal_changes_nothing_that_is_printed_or_played(opened):
    before = opened(HEAD + STUNG)
    after = fixed(before, "Not a mechanic")
    assert not asked(after)
    assert turnto.compile(after.book)["paragraphs"] == turnto.compile(before.book)["paragraphs"]


@pytest.mark.parametrize(
    "edited",
    [
        "Two wasps sting you, so *lose 2 stamina* points!",
        "[[Lose 1 Luck ! lose 1 LUCK]] first.\nLose 2 Stamina points.",
    ],
)
def test_a_dismissal_outlasts_edits_around_its_words(opened, edited):
    comment = "// Not a mechanic: “Lose 2 Stamina points”"
    assert not asked(opened(f"{HEAD}== 1\n{comment}\n{edited}\n! end\n"))
    assert not asked(opened(f"{HEAD}== 1\n{edited}\n{comment}\n! end\n"))


def test_a_dismissal_is_of_one_place_alone(opened):
    line = "Lose 1 Luck. The rope frays. Lose 1 Luck. Lose 1 Skill."
    after = fixed(opened(f"{HEAD}== 1\n{line}\n-> 2\n== 2\nLose 1 Luck.\n! end\n"), "Not a", 1)
    assert "// Not a mechanic: “Lose 1 Luck” (2)\nLose" in text_of(after)
    assert [(each.paragraph, each.column) for _, each in asked(after)] == [
        ("1", 1),
        ("1", 43),
        ("2", 1),
    ]


@pytest.mark.parametrize(
    ("comment", "line", "title", "expected"),
    [
        (
            "2 might be a link here, but was read as an ordinary number.",
            'Try 2.\n! end as ""',
            "a link",
            "Try [[2]].",
        ),
        (
            "2 might be a link here, but was read as an ordinary number.",
            "With 2 oars, row to 2 or [[3]].",
            "after “oars, row to”",
            "With 2 oars, row to [[2]] or [[3]].",
        ),
        (
            "2 was read as a link, though the words around it do not say so.",
            "You count [[2]].",
            "ordinary",
            'You count 2.\n! end as ""',
        ),
        (
            "This link is printed as 2, but its hyperlink leads to paragraph 3.",
            "Turn to [[3]].",
            "as was printed",
            "Turn to [[2]].",
        ),
        (
            "The lone number 9 was read as a page number, and is not printed.",
            "Turn to [[3]].",
            "Print",
            "9\nTurn to [[3]].",
        ),
        ("[#0a1b2c] Both changed it: “red” → “blue”", "A red [[3]].", "in place", "A blue [[3]]."),
        ("Look at this.", "Turn to [[3]].", "delete the comment", "Turn to [[3]]."),
    ],
)
def test_a_comment_is_settled_by_its_fix(opened, comment, line, title, expected):
    rest = "== 2\n! end\n== 3\n! end\n"
    after = fixed(opened(f"! review\n== 1\n// CHECK: {comment}\n{line}\n{rest}"), title)
    assert text_of(after) == f"! review\n== 1\n{expected}\n{rest}"


@pytest.mark.parametrize(("number", "is_offered"), [(2, True), (3, False)])
def test_a_page_number_can_become_a_heading_unless_that_is_taken(opened, number, is_offered):
    comment = f"// CHECK: The lone number {number} was read as a page number, and is not printed."
    snapshot = opened(f"! review\n== 1\nTo [[3]].\n{comment}\nTo [[3]].\n== 3\n! end\n")
    titles = [each.title for each in fixes(snapshot, *asked(snapshot)[0])]
    assert (f"Begin paragraph {number} here" in titles) == is_offered


def test_what_a_merge_left_is_told_in_any_book(opened):
    ((_, found),) = asked(opened("== 1\n// ПРОВЕРИТЬ: [#0a1b2c] Правка.\n! end\n"))
    assert (found.code, found.severity) == ("unmerged", "warning")


@pytest.mark.parametrize(
    ("written", "declared", "does"),
    [
        ("[[Go ! lose 2 LUCK]]", "", "Lose 2 Luck points."),
        ("[[(may) Go ! gain rope]]", "! item rope", "If the reader chooses: add the rope to"),
        ("[[Go ! gain rope]]", "", None),
        ("[[Go ! gain rope]]", "! item rope rope", None),
        ("[[Go ! test_luck]] [[(? lucky) 1]]", "", None),
        ("[[(pay 1 LUCK) 9]]", "", None),
    ],
)
def test_a_trial_says_what_an_answer_does_or_that_it_is_an_error(opened, written, declared, does):
    snapshot = opened(HEAD + "== 1\nGo on to [[1]].\n")
    declarations = (Declaration("rope", declared),) if declared else ()
    change = Change(snapshot.book.summaries[-1].chunk, (Patch(2, 0, 2, written),), declarations)
    (trial,) = try_changes(snapshot.book, snapshot.cache, [change])
    assert bool(trial.errors) == (does is None)
    assert does is None or trial.effects[0].does.startswith(does)


def test_one_answer_for_many_declares_a_name_once(opened):
    tolls = "".join(f"== {n}\nA toll. Pay {n} gold pieces.\n-> {n % 3 + 1}\n" for n in (1, 2, 3))
    snapshot = opened(HEAD + tolls)
    found = answered_alike(snapshot, questions_of(snapshot.book, snapshot.cache), "always")
    after = snapshot.edited(as_edits(snapshot, [each.change for _, each in found]))
    assert text_of(after).count("! stat gold") == 1
    assert tally_of(after.book, after.cache, []) == {"money": (3, 0)}


def test_a_links_guards_are_changed_in_a_form(opened, tmp_path):
    snapshot = opened("! item rope\n! item net\n== 1\nTo [[(must, if has rope) sea -> 1]].\n")
    cursor = Range(tmp_path / "story.turn", 3, 4, 4)
    answers, _ = first_answers(snapshot, cursor, "guards")
    answers["condition"]["tests"][0]["name"] = "net"
    after = snapshot.edited(insert(snapshot, cursor, "guards", answers).edits)
    assert text_of(after).endswith("To [[(must, if has net) sea -> 1]].\n")


def test_a_faulty_phrasebook_is_a_finding(opened):
    snapshot = opened("! use own\n! review\n== 1\n! end\n", own_rules="", own_prose_toml="[en")
    told = (each for own in snapshot.problems_and_notes.values() for _, each in own)
    assert [each.code for each in (*told, *turnto.check(snapshot.book))] == ["syntax", "syntax"]


def test_check_gives_the_fixes_and_the_count_and_puts_errors_last(opened, tmp_path, capsys):
    opened(HEAD + "== 1\nTo [[9]].\n== 2\n[[Win 1 Luck ! gain 1 LUCK]]. Lose 2 Stamina.\n! end\n")
    assert run(["check", str(tmp_path)]) == 1
    text = capsys.readouterr().out
    assert text.index("[unenforced]") < text.index("[unknown-paragraph]")
    assert "[[Lose 2 Stamina ! lose 2 STAMINA]]" in text
    assert "Mechanics enforced: 1 of 2 (50%). Places to settle: 1." in text
    run(["check", str(tmp_path), "--format", "json"])
    found = json.loads(capsys.readouterr().out)
    assert found["mechanics"] == {"change": {"enforced": 1, "open": 1}}
    fix = found["diagnostics"][-1]["fixes"][0]
    assert fix["does"] == "Lose 2 Stamina points."
    assert [(x["line"], x["column"], x["length"], x["text"]) for x in fix["edits"]] == [
        (6, 31, 0, "[["),
        (6, 45, 0, " ! lose 2 STAMINA]]"),
    ]


def test_the_other_problems_do_not_wait_for_the_reading(opened):
    snapshot = opened(HEAD + STUNG)
    assert snapshot.problems
    snapshot.cache.deadline = 0
    with pytest.raises(OutOfTime):
        asked(snapshot)
    snapshot.cache.deadline = None
    assert words(snapshot) == ["Lose 2 Stamina points"]
