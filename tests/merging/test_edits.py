"""Each kind of correction, and what it does to the source."""

import pytest
from docx.oxml import OxmlElement

import turnto
from merging.editing import Trip, changed
from turnto.model.numbering.shuffle import number_paragraphs

STORY = r"""
! title "The Salt Road"
! author "A. Writer"
! item rope
! stat gold = 5
! stat LUCK "Luck" = 7
! stat SKILL "Skill" = 7

= Before You Go
Read this page first.

== gate "At the Gate"
// Ask about the tolls.
The gate is old, and "nobody" guards it -- not today. A *thin* dog barks twice.
A wasp stings you: [[lose 2 Luck points ! lose 2 LUCK]]. It hurts. \
    Rain begins to fall.
! gain rope as "Take the rope from its hook."
* (pay 3 gold) Pay three coins for a guide -> yard
* Climb the wall
    You scrape your knees.
    ! lose 1 SKILL
    -> tower

== yard
Barrels stand in rows.

Geese wander between them.

Nobody looks up.
! if has rope
    The rope drags behind you.
The well is dry. You may [[cross the bridge -> tower]], or else turn to [[gate]].
If your purse is heavy, go on to [[(if gold > 3) cellar]].

== tower
! table
    Ware | Price
    --- | ---
    Lamp oil | 4
Stairs wind upward.
// The bell matters later.
A bell hangs above.
* * *
! roll 1d6
    ? 1-3 as "On a poor throw" -> cellar
    ? 4-6 -> gate

== cellar
It is dark and wet here. Something moves.
! end victory
"""


@pytest.fixture
def trip(tmp_path):
    return Trip(tmp_path, STORY)


def number(trip, name):
    return str(number_paragraphs(turnto.load(trip.book))[name])


def without_notes(text):
    return "".join(each for each in text.splitlines(True) if "// CHECK" not in each)


REPLACEMENTS = [
    # What the editor replaces and with what, and then the same of the source.
    ("old", "ancient", "is old", "is ancient"),
    ("nobody", "no one", '"nobody"', '"no one"'),
    ("thin", "lean", "*thin*", "*lean*"),
    ("thin ", "", "A *thin* dog", "A dog"),
    ("twice.", "twice!", "twice.", "twice!"),
    ("is old,", "is old", "is old,", "is old"),
    ("barks twice", "barks, “twice”", "barks twice", 'barks, "twice"'),
    ("The gate is", "Now, the gate is", "The gate is", "Now, the gate is"),
    (" A thin dog barks twice.", "", " A *thin* dog barks twice.", ""),
    ("twice.", "twice. Then it sleeps.", "twice.", "twice. Then it sleeps."),
    ("lose 2 Luck", "deduct 2 Luck", "[[lose 2", "[[deduct 2"),
    ("you: lose 2", "you, so give up 2", "you: [[lose 2", "you, so give up [[2"),
    ("Luck points. It", "Luck. It", "Luck points !", "Luck !"),
    ("Luck points. It", "Luck points at once. It", "LUCK]].", "LUCK]] at once."),
    ("Rain begins", "Snow begins", "Rain begins", "Snow begins"),
    (" It hurts.", "", " It hurts.", ""),
    ("its hook", "the “iron” hook", 'its hook."', r'the \"iron\" hook."'),
    ("for a guide", "for a porter", "a guide ->", "a porter ->"),
    ("Climb the wall", "Scale the high wall", "Climb the wall", "Scale the high wall"),
    ("Climb the wall", "Climb", "Climb the wall", "Climb"),
    ("cross the bridge", "cross", "[[cross the bridge ->", "[[cross ->"),
    ("cross the bridge", "take the ford", "[[cross the bridge", "[[take the ford"),
    ("or else turn to", "or go back to", "or else turn to", "or go back to"),
    ("At the Gate", "By the Gate", '"At the Gate"', '"By the Gate"'),
    ("Before You Go", "Foreword", "= Before You Go", "= Foreword"),
    ("A. Writer", "A. B. Writer", '"A. Writer"', '"A. B. Writer"'),
    ("Lamp oil", "Whale oil", "Lamp oil", "Whale oil"),
    ("poor throw", "bad throw", "poor throw", "bad throw"),
    ("Stairs wind", "Two stairs wind", "Stairs wind", "Two stairs wind"),
    # Nothing that the editor types becomes markup.
    ("Barrels stand", "* Barrels *stand*", "Barrels stand", r"\* Barrels \*stand\*"),
    ("Barrels stand", "// Barrels stand", "Barrels stand", r"\// Barrels stand"),
    ("Barrels stand", "! end Barrels stand", "Barrels stand", r"\! end Barrels stand"),
    ("Barrels stand", "== Barrels stand", "Barrels stand", r"\== Barrels stand"),
    ("in rows.", "in {gold} rows.\\", "in rows.", r"in \{gold} rows.\\"),
    ("in rows", "in [[yard]] rows", "in rows", r"in \[[yard]] rows"),
    ("Climb the wall", "(Quietly) Climb the wall", "* Climb", r"* \(Quietly) Climb"),
    ("Climb the wall", "Climb -> the wall", "Climb the", r"Climb \-> the"),
    ("Lamp oil", "Lamp | oil", "Lamp oil", r"Lamp \| oil"),
    ("the bridge", "the [old] bridge", "the bridge", r"the \[old\] bridge"),
]


@pytest.mark.parametrize(("old", "new", "was", "becomes"), REPLACEMENTS)
def test_changed_words_change_those_words_alone(trip, old, new, was, becomes):
    trip.editor.replace(old, new, within={"old": "is old", "thin": "A thin "}.get(old.strip()))
    assert trip.settled() == changed(trip.source, was, becomes)


LINES = {
    "added": (
        lambda x: x.add("Stairs wind", "They creak."),
        ("upward.\n", "upward.\nThey creak.\n"),
    ),
    "added under a choice": (
        lambda x: x.add("You scrape", "It stings."),
        ("knees.\n", "knees.\n    It stings.\n"),
    ),
    "added in a passage": (
        lambda x: x.add("rope drags", "It snags."),
        ("behind you.\n", "behind you.\n    It snags.\n"),
    ),
    "added after a passage": (
        lambda x: x.add("rope drags", "Time passes.", "Body Text"),
        ("behind you.\n", "behind you.\nTime passes.\n"),
    ),
    "added under the title": (
        lambda x: x.add("At the Gate", "Dawn.", "Body Text"),
        ("tolls.\n", "tolls.\nDawn.\n"),
    ),
    "added above the choices": (
        lambda x: x.add("Take the rope", "What now?", "Body Text"),
        ('hook."\n', 'hook."\nWhat now?\n'),
    ),
    "added to a page": (
        lambda x: x.add("Read this page", "Then begin."),
        ("first.\n", "first.\nThen begin.\n"),
    ),
    "added twice": (
        lambda x: x.add("Stairs wind", "Up.").add("Stairs wind", "Up."),
        ("upward.\n", "upward.\nUp.\nUp.\n"),
    ),
    "a scene break added": (
        lambda x: x.add("Stairs wind", "* * *"),
        ("upward.\n", "upward.\n* * *\n"),
    ),
    "a scene break deleted": (lambda x: x.delete("* * *"), ("* * *\n", "")),
    "deleted": (lambda x: x.delete("Stairs wind"), ("Stairs wind upward.\n", "")),
    "deleted between blank lines": (
        lambda x: x.delete("Geese wander"),
        ("Geese wander between them.\n\n", ""),
    ),
    "deleted beside a change": (
        lambda x: x.delete("Geese wander").replace("rows", "heaps"),
        ("rows.\n\nGeese wander between them.\n", "heaps.\n"),
    ),
    "split": (lambda x: x.split("Something moves"), ("here. Something", "here.\nSomething")),
    "split in a block": (
        lambda x: x.split("behind you"),
        ("drags behind", "drags\n    behind"),
    ),
    "joined": (lambda x: x.join("Barrels stand"), ("rows.\n\nGeese", "rows. Geese")),
    "joined across a note": (
        lambda x: x.join("Stairs wind"),
        (
            "Stairs wind upward.\n// The bell matters later.\nA",
            "// The bell matters later.\nStairs wind upward. A",
        ),
    ),
    "moved": (
        lambda x: x.move("Barrels stand", "Nobody looks"),
        ("Barrels stand in rows.\n", "", "looks up.\n", "looks up.\nBarrels stand in rows.\n"),
    ),
    "moved, though it is short": (
        lambda x: x.move("Stairs wind", "A bell hangs").replace(" wind upward", " rise"),
        ("Stairs wind upward.\n", "", "above.\n", "above.\nStairs rise.\n"),
    ),
    "italics added": (
        lambda x: x.restyle("dark and wet", italic=True),
        ("dark and wet", "*dark and wet*"),
    ),
    "italics beside a deletion": (
        lambda x: x.restyle("wet", italic=True).replace("dark and ", ""),
        ("dark and wet", "*wet*"),
    ),
    "italics beside bold": (
        lambda x: x.restyle("dark", "is dark", italic=True).restyle("and", "and wet", bold=True),
        ("dark and wet", "*dark* **and** wet"),
    ),
    "italics removed": (lambda x: x.restyle("thin", "A thin", italic=False), ("*thin*", "thin")),
    "italics widened": (
        lambda x: x.restyle(" dog", "thin dog", italic=True),
        ("*thin* dog", "*thin dog*"),
    ),
    "bold within italics": (
        lambda x: x.restyle("thin", "A thin", bold=True),
        ("*thin*", "***thin***"),
    ),
    "italics on part of a word": (
        lambda x: x.restyle("Some", "Something", italic=True),
        ("Something", "*Something*"),
    ),
    "italics across a command": (
        lambda x: x.restyle("you: lose 2 Luck points.", italic=True),
        ("you: [[lose", "*you: [[lose", "LUCK]].", "LUCK]].*"),
    ),
    "bold in a command": (
        lambda x: x.restyle("Luck", "2 Luck", bold=True),
        ("2 Luck points", "2 **Luck** points"),
    ),
    "tracked": (
        lambda x: x.replace("dry", "empty", tracked=True).replace(" wet", "", tracked=True),
        ("is dry", "is empty", "and wet", "and"),
    ),
}


@pytest.mark.parametrize("case", LINES)
def test_lines_and_emphasis_are_ordinary_edits(trip, case):
    edit, pairs = LINES[case]
    edit(trip.editor)
    assert trip.settled() == changed(trip.source, *pairs)


def test_the_title_lands_once_though_it_is_printed_twice(trip):
    for each in [each for each in trip.editor.lines if each.text == "The Salt Road"]:
        each.text = "The Salt Way"
    assert trip.settled() == changed(trip.source, "Salt Road", "Salt Way")


def relinked(trip):
    old = f"turn to {number(trip, 'gate')}"
    trip.editor.replace(old[8:], number(trip, "cellar"), within=f"else {old}")


def new_paragraph(trip):
    trip.editor.add("Something moves", "9", "Normal").add("9", "A *new* room.")
    trip.editor.move("Victory is yours", "Something moves")


MATTERS = {
    # The edit, the kind of matter, and what taking it does to the source, if it can be taken.
    "an amount": (
        lambda x: x.editor.replace("2", "3", within="lose 2 Luck"),
        "number",
        ("lose 2 Luck", "lose 3 Luck", "2 LUCK", "3 LUCK"),
    ),
    "a link's number": (relinked, "link", ("[[gate]]", "[[cellar]]")),
    "a typed link": (
        lambda x: x.editor.replace("looks up.", f"looks up. Or turn to {number(x, 'cellar')}."),
        "link",
        ("looks up.", "looks up. Or turn to [[cellar]]."),
    ),
    "a deleted link": (
        lambda x: x.editor.delete("your purse"),
        "link",
        ("If your purse is heavy, go on to [[(if gold > 3) cellar]].\n", ""),
    ),
    "a deleted command": (
        lambda x: x.editor.replace(": lose 2 Luck points", ""),
        "markup",
        (": [[lose 2 Luck points ! lose 2 LUCK]]", ""),
    ),
    "a deleted choice": (
        lambda x: x.editor.delete("Pay three"),
        "deleted",
        ("* (pay 3 gold) Pay three coins for a guide -> yard\n", ""),
    ),
    "a new choice": (
        lambda x: x.editor.add("Pay three", "Wait for night."),
        "added",
        ("-> yard\n", "-> yard\nWait for night.\n"),
    ),
    "a new paragraph": (
        new_paragraph,
        "added",
        ("victory\n", "victory\n\n== new-9\nA \\*new\\* room.\n"),
    ),
    "an instruction": (lambda x: x.editor.replace("Lose 1", "Drop 1"), "generated", None),
    "the rules": (lambda x: x.editor.replace("How to play", "Playing"), "generated", None),
    "the sheet": (lambda x: x.editor.replace("Character sheet", "Log"), "generated", None),
    "a split choice": (lambda x: x.editor.split("the wall"), "markup", None),
    "a join out of a passage": (lambda x: x.editor.join("rope drags"), "markup", None),
}


@pytest.mark.parametrize("case", MATTERS)
def test_what_is_not_plain_prose_is_for_the_author_to_settle(trip, case):
    edit, kind, taken = MATTERS[case]
    edit(trip)
    (matter,) = trip.merge().matters
    assert (matter.kind, matter.can_take) == (kind, bool(taken))
    assert without_notes(trip.text) == trip.source
    (found,) = [each for each in turnto.check(trip.book) if each.code == "unmerged"]
    assert (found.line, matter.returned in found.message) == (matter.line, True)
    assert trip.merge().files == []
    if taken:
        assert trip.settled(take="all") == changed(trip.source, *taken)
    else:
        assert trip.merge(take="all").matters == [matter]
        assert trip.settled(keep=kind) == trip.source


def test_a_guard_that_cannot_follow_its_words_is_marked(trip):
    trip.editor.replace("three", "four")
    (alarm,) = trip.merge(take="number").matters
    assert "the number 3, but this command still does" in alarm.message
    assert "agree.\n* (pay 3 gold) Pay four coins" in trip.text


def test_a_command_that_cannot_follow_its_stat_is_marked(trip):
    trip.editor.replace("Luck", "Skill", within="2 Luck")
    assert [each.kind for each in trip.merge().matters] == ["number"]
    trip.merge(take="all")
    assert "no longer mean “! lose 2 LUCK”.\nA wasp stings you: [[lose 2 Skill" in trip.text


def test_an_amount_that_a_silent_command_gives_is_held(tmp_path):
    source = '! stat gold = 5\n== a\nYou pay 3 gold to 2 guards.\n! lose 3 gold as ""\n! end\n'
    trip = Trip(tmp_path, source)
    trip.editor.replace("2 guards", "4 guards")
    assert trip.settled() == changed(source, "2 guards", "4 guards")
    trip.editor.replace("3 gold", "9 gold")
    assert [each.kind for each in trip.merge().matters] == ["number"]


def test_a_new_heading_is_never_taken_for_prose(trip):
    trip.editor.add("Read this page", "Maps", "Heading 2").add("Maps", "Draw one.", "Body Text")
    (matter,) = trip.merge().matters
    assert (matter.kind, matter.returned) == ("added", "Maps ¶ Draw one.")
    assert trip.settled(take="added") == changed(
        trip.source, "first.\n", "first.\n\n= Maps\nDraw one.\n"
    )


def test_struck_words_are_deleted_and_kept_in_a_note(trip):
    trip.editor.restyle(" and wet", strike=True)
    assert trip.settled() == changed(
        trip.source, "It is dark and wet", "// Editor: and wet\nIt is dark"
    )


def test_a_tracked_move_lands(trip):
    for each in trip.editor.runs("It is dark and wet here. "):
        each.addprevious(away := OxmlElement("w:moveFrom"))
        away.append(each)
    line = trip.editor.line("Nobody looks")
    line._p.append(arrived := OxmlElement("w:moveTo"))
    arrived.append(line.add_run(" It is dark and wet here.")._r)
    moved = ("It is dark and wet here. ", "", "looks up.", "looks up. It is dark and wet here.")
    assert trip.settled() == changed(trip.source, *moved)


def test_a_comment_on_the_title_page_is_written_once(trip):
    trip.editor.comment("A. Writer", "In full?")
    assert trip.settled() == changed(
        trip.source, "! author", "// Ed, on “A. Writer”: In full?\n! author"
    )
