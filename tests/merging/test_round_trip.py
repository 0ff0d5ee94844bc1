"""What happens to the book and the file between sending and merging."""

import io
import json
import re
import shutil
import zipfile

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from PIL import Image

import turnto
from books import ROOT, write_files
from merging.editing import Editor, Trip, changed
from turnto.cli.main import run
from turnto.files.history import History, id_of
from turnto.importing.formats.picture_files import from_base64
from turnto.recognition.proposals import patched
from turnto.recognition.review.comments import doubts_in

STORY = """
! title "The Ford"
! item pole

== bank
The river has risen, and the bridge is gone. A heron stands in the reeds.
// The ferryman is the traitor.
You think it over.
* Break off a pole
    ! gain pole
* Wade across -> shallows
* Call the ferryman -> boat

== shallows
The water pulls at your legs. [[Drop the pole ! lose pole]] and swim to [[meadow]].

== boat
The boat smells of tar and fish.
The ferryman says nothing at all.
-> meadow

== meadow
You stand on the far bank, wet but alive.
! end victory
"""
RUSSIAN = """
! название «Брод»
! предмет шест

== берег
Река разлилась, и мост снесло. - Эй! - кричите вы в туман...
* (однажды) Выломать шест
    ! получить шест
* Идти вброд -> луг

== луг
Вы на том берегу, у "Трёх сосен".
! конец победа
"""


@pytest.fixture
def trip(tmp_path):
    return Trip(tmp_path, STORY)


def repacked(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    change(parts)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


@pytest.mark.printing
@pytest.mark.parametrize("name", ["drowned-bell", "three-shores", "dark-sphere"])
def test_an_untouched_file_changes_nothing(tmp_path, name):
    book = turnto.load(ROOT / "book" / name)
    merged = turnto.merge(book, turnto.build(book, to="docx", out=tmp_path)[-1], dry_run=True)
    assert (merged.changes, merged.matters, merged.already, merged.files) == ([], [], 0, [])


def test_the_file_tells_no_more_than_its_pages(trip):
    with zipfile.ZipFile(trip.sent) as outer:
        packed = re.search(r">([\w+/=]{99,})<", outer.read("customXml/item1.xml").decode())[1]
        with zipfile.ZipFile(io.BytesIO(from_base64(packed))) as inner:
            everything = b"".join(x.read(name) for x in (outer, inner) for name in x.namelist())
    assert everything.count(b"A heron stands") == 2
    assert not re.search(b"traitor|shallows|meadow|lose pole", everything)


MEANWHILE = {
    "another sentence of the line": ("A heron stands", "A stork waits"),
    "another word of the sentence": ("bridge is gone", "bridge is down"),
    "renamed": ("== bank", "== shore", "== boat", "== ferry", "-> boat", "-> ferry"),
    "retitled": ("The Ford", "High Water"),
    "a new paragraph, which changes every number": (
        "== boat",
        "== pier\nPlanks.\n-> boat\n\n== boat",
    ),
    "split": ("The ferryman says", "-> midstream\n\n== midstream\nThe ferryman says"),
    "a choice guarded": ("* Wade", "* (if has pole) Wade"),
    "choices swapped": (
        "* Wade across -> shallows\n* Call the ferryman -> boat",
        "* Call the ferryman -> boat\n* Wade across -> shallows",
    ),
    "a command put in a sentence": ("says nothing at all", "[[says nothing at all ! gain pole]]"),
    "a line broken": ("risen, and", "risen, \\\n    and"),
    "a link to a paragraph not yet written": ("-> meadow", "-> lighthouse"),
    "a line that cannot be read": ("! gain pole", "! gain gain gain"),
}


@pytest.mark.parametrize("case", MEANWHILE)
def test_the_author_goes_on_writing(trip, case):
    edits = ("river", "stream", "across", "over", "nothing", "not a word", "swim to", "make for")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        trip.editor.replace(old, new, within={"nothing": "says nothing"}.get(old), tracked=True)
    trip.rewrite(*MEANWHILE[case])
    own = trip.text
    assert trip.settled() == changed(own, *edits)


def test_the_book_may_be_moved_and_cut_into_files(trip, tmp_path):
    trip.editor.replace("of tar", "of pitch").file.save(trip.returned)
    first, _, second = trip.source.partition("== boat")
    files = {"1.turn": first, "part/2.turn": f"== boat{second}"}
    elsewhere = write_files(tmp_path / "elsewhere", files)
    shutil.rmtree(trip.book)
    assert turnto.merge(elsewhere, trip.returned).files == [elsewhere / "part/2.turn"]
    assert "of pitch and" in (elsewhere / "part/2.turn").read_text()


def test_paragraphs_with_the_same_words_are_told_apart(tmp_path):
    deaths = "".join(f"== {x}\nAll goes dark.\n! end death\n" for x in "abc")
    trip = Trip(
        tmp_path, f"== start\nPick a door.\n* Red -> a\n* Blue -> b\n* Green -> c\n{deaths}"
    )
    number = re.search(r"\d+", trip.editor.line("Blue").text)[0]
    heading = trip.editor.line(number)._p
    next(heading.getnext().iter(qn("w:t"))).text = "All goes blue."
    trip.rewrite("== a", "== z\n! end\n== a")
    own = trip.text
    assert trip.settled() == changed(own, "== b\nAll goes dark", "== b\nAll goes blue")


COLLISIONS = {
    # What the author has made of the sentence, and what the editor has.
    "the same word": ("smells of tar and eels.", "smells of tar and rope."),
    "the next word": ("smells of tar or fish.", "smells of tar and rope."),
    "one of two changes": ("smells of tar and eels.", "reeks of tar and rope."),
    "rewritten": ("creaks, leaks, rolls horribly.", "smells of tar and rope."),
}


@pytest.mark.parametrize("case", COLLISIONS)
def test_a_collision_holds_back_its_sentence_alone(trip, case):
    old, (mine, theirs) = "smells of tar and fish.", COLLISIONS[case]
    trip.editor.replace(old, theirs).replace("heron", "crane")
    trip.rewrite(old, mine)
    (matter,) = trip.merge().matters
    told = (matter.kind, matter.paragraph, matter.sent, matter.returned, matter.now)
    assert told == ("collision", "boat", *(f"The boat {each}" for each in (old, theirs, mine)))
    assert re.search(rf"// CHECK: .*\nThe boat {mine}", trip.text)
    assert "A crane" in trip.text
    assert trip.merge().files == []
    assert trip.merge(take=matter.id).matters == []
    assert trip.settled() == changed(trip.source, old, theirs, "heron", "crane")


def test_a_note_holds_a_fix_for_any_editor(trip):
    trip.editor.replace("and fish", "and “rope”")
    trip.rewrite("and fish", "and eels")
    trip.merge()
    ((doubt, summary),) = [
        (x, own) for own in turnto.load(trip.book).summaries for x in doubts_in(own)
    ]
    assert patched(summary.chunk.lines, doubt.answers[-1].patches)[:3] == [
        *("== boat", ""),
        "The boat smells of tar and “rope”.",
    ]


def test_a_change_to_what_the_author_has_deleted_is_shown(trip):
    trip.editor.replace("it over", "again").replace("says nothing", "says little")
    boat = trip.source[trip.source.index("== boat") : trip.source.index("== meadow")]
    trip.rewrite("You think it over.\n", "", boat, "", "-> boat", "-> meadow")
    assert sorted((x.kind, x.can_take) for x in trip.merge().matters) == [
        ("collision", False),
        ("collision", True),
    ]
    trip.merge(take="all")
    assert "reeds.\nYou think again.\n" in trip.text
    assert "The ferryman says little at all." in trip.text.splitlines()[0]


def test_a_deletion_of_what_the_author_has_changed_is_shown(trip):
    trip.editor.delete("boat smells", "You think")
    trip.rewrite("and fish", "and eels", "You think it over.", "Night is coming on.")
    merged = trip.merge()
    assert [(x.kind, x.now) for x in (*merged.changes, *merged.matters)] == [
        ("gone", "Night is coming on."),
        ("collision", "The boat smells of tar and eels."),
    ]
    assert "eels" not in trip.settled(take="collision")


def test_two_editors_are_merged_one_after_the_other(trip):
    trip.editor.replace("heron", "crane").replace("of tar", "of pitch").replace("wet", "cold")
    trip.merge()
    trip.editor = Editor(trip.sent).replace("heron", "crane").replace("risen", "swollen")
    trip.editor.replace("wet", "soaked")
    merged = trip.merge(keep="all")
    assert (merged.already, [x.returned for x in merged.kept]) == (
        1,
        ["You stand on the far bank, soaked but alive."],
    )
    edits = ("heron", "crane", "of tar", "of pitch", "wet", "cold", "risen", "swollen")
    assert trip.text == changed(trip.source, *edits)


def test_an_answer_for_all_spares_what_was_settled_by_hand(trip):
    trip.editor.replace("heron", "crane").replace("wet", "cold")
    trip.rewrite("heron", "stork", "wet", "damp")
    first, _ = trip.merge().matters
    trip.write(re.sub(f".*{first.id}.*\n", "", trip.text))
    trip.merge(take="all")
    assert trip.text == changed(trip.source, "heron", "stork", "wet", "cold")
    with pytest.raises(turnto.MoveError, match="“abcdef”"):
        trip.merge(take="abcdef")


def test_a_deleted_paragraph_waits_for_the_author(trip):
    heading = trip.editor.line("boat smells")._p.getprevious()
    for each in [heading, *heading.itersiblings()][:4]:
        each.getparent().remove(each)
    (matter,) = trip.merge().matters
    assert (matter.kind, matter.paragraph) == ("deleted", "boat")
    assert "== boat\n// CHECK" in trip.text
    assert "tar and fish" not in trip.settled(take="deleted")


def test_half_of_a_move_is_not_made(trip):
    trip.editor.move("The water pulls", "You think it over")
    assert {x.kind for x in trip.merge().matters} == {"link", "markup"}
    assert re.sub(r"// CHECK.*\n", "", trip.text) == trip.source


def test_a_paragraph_cut_in_two_keeps_its_words_until_that_is_settled(trip):
    trip.editor.add("boat smells", "17", "Heading 2")
    assert {x.kind for x in trip.merge().matters} >= {"added", "moved"}
    assert re.sub(r"// CHECK.*\n", "", trip.text) == trip.source


def test_a_deletion_from_the_rules_is_shown(trip):
    trip.editor.replace("Your sheet. ", "")
    assert [(x.kind, x.line) for x in trip.merge().matters] == [("generated", 1)]


def test_comments_become_notes_at_their_lines(trip):
    editor = trip.editor.comment("heron", "Which kind?", "Anna").comment("Wade across", "Deep?")
    editor.file.comments.add_comment("Knee-deep.", "Boris")
    editor.comment("possessions", "Dull.\nVery dull.")
    editor.add("boat smells", "It leaks.").comment("It leaks", "Mine.")
    editor.comment("wet but ", "Cut.").replace("wet but ", "", tracked=True)
    assert trip.settled() == changed(
        trip.source,
        *("The river", "// Anna, on “heron”: Which kind?\nThe river"),
        *("* Wade", "// Ed, on “Wade across”: Deep?\n// Boris: Knee-deep.\n* Wade"),
        "* Break",
        "// Ed, on “possessions”: Dull.\n// Ed, on “possessions”: Very dull.\n* Break",
        *("fish.\n", "fish.\n// Ed, on “It leaks”: Mine.\nIt leaks.\n"),
        *("You stand", "// Ed: Cut.\nYou stand", "wet but ", ""),
    )


def test_footnotes_pictures_and_margins_are_shown(trip):
    picture = io.BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    trip.editor.line("boat smells").add_run().add_picture(picture)
    note = f'<w:r {nsdecls("w")}><w:footnoteReference w:id="2"/></w:r>'
    trip.editor.runs("heron")[0].addnext(parse_xml(note))
    trip.editor.file.sections[0].header.paragraphs[0].text = "Second proof"
    trip.editor.file.save(trip.returned)
    notes = '<w:footnote w:id="2"><w:p><w:r><w:t>A bird.</w:t></w:r></w:p></w:footnote>'
    notes = f"<w:footnotes {nsdecls('w')}>{notes}</w:footnotes>"
    repacked(trip.returned, lambda parts: parts.update({"word/footnotes.xml": notes}))
    merged = turnto.merge(trip.book, trip.returned)
    assert merged.changes == []
    assert [(x.kind, x.paragraph, x.returned) for x in merged.matters] == [
        ("other", None, "Second proof"),
        ("other", "bank", "* A bird."),
        ("other", "boat", "\N{FRAME WITH PICTURE}"),
    ]


def test_a_russian_story_keeps_its_encoding_and_line_ends(tmp_path):
    trip = Trip(tmp_path, RUSSIAN)
    before = trip.source.replace("\n", "\r\n").encode("cp1251")
    trip.story.write_bytes(before)
    editor = trip.editor.replace("в туман", "во мглу").replace("Трёх сосен", "Двух ёлок")
    editor.comment("мост", "Какой?", "Вера").replace("возьмите", "берите")
    (matter,) = trip.merge().matters
    note = (
        f"// ПРОВЕРИТЬ: [#{matter.id}] {matter.message} Отправлено: «[ ] Выломать шест — возьмите"
    )
    expected = changed(
        trip.source,
        *("в туман", "во мглу", "Трёх сосен", "Двух ёлок"),
        *("Река", "// Вера, к словам «мост»: Какой?\nРека"),
        *("* (однажды", f"{note} шест.» Вернулось: «[ ] Выломать шест — берите шест.»\n* (однажды"),
    )
    assert trip.story.read_bytes() == expected.replace("\n", "\r\n").encode("cp1251")
    history = History(trip.book)
    assert [history.read("story.turn", id_of(x)) for x in history.versions("story.turn")] == [
        before
    ]


def test_words_that_the_encoding_cannot_hold_are_not_lost(tmp_path):
    trip = Trip(tmp_path, RUSSIAN)
    trip.story.write_bytes(trip.source.encode("cp1251"))
    trip.editor.replace("Трёх сосен", "Café")
    assert "UTF-8" in trip.merge().remarks[0]
    assert trip.text == changed(trip.source, "Трёх сосен", "Café")


def test_each_book_of_a_series_has_its_own_file(tmp_path):
    files = {
        "series.toml": 'books = ["north", "south"]\n',
        "north/story.turn": "== port\nGulls circle the mast. Sail on to [[south/port]].\n",
        "south/story.turn": "== port\nPalms line the quay.\n! end\n",
    }
    series = write_files(tmp_path / "series", files)
    north, south = turnto.build(series, to="docx", out=tmp_path)
    Editor(north).replace("Sail on to", "Sail for").file.save(north)
    Editor(south).replace("Palms", "Figs").file.save(south)
    (series / "south/story.turn").write_text("== reef\n-> port\n" + files["south/story.turn"])
    for each in (north, south):
        assert turnto.merge(series, each).files == [series / each.stem / "story.turn"]
    assert "Sail for [[south/port]]." in (series / "north/story.turn").read_text()
    assert "Figs line" in (series / "south/story.turn").read_text()


def test_a_file_of_another_book_is_refused(trip):
    """Though its title, its names and its commands are all the same."""
    words = iter(range(999))
    trip.write(
        re.sub(r"(?m)^(\* |)[A-Z][\w ,.]+", lambda x: f"{x[1]}Tale{next(words)} ", trip.text)
    )
    with pytest.raises(turnto.FileError, match="is of another book"):
        trip.merge()


def test_a_file_with_no_copy_needs_the_one_that_was_sent(trip, tmp_path):
    def without_copy(parts):
        parts["customXml/item1.xml"] = "<other/>"

    trip.editor.replace("heron", "crane").file.save(trip.returned)
    trip.rewrite("of tar", "of pitch", "== boat", "== pier\n-> boat\n== boat")
    own = trip.text
    with pytest.raises(turnto.FileError, match="--sent FILE"):
        turnto.merge(trip.book, repacked(trip.returned, without_copy))
    other = Trip(tmp_path / "other", RUSSIAN).sent
    with pytest.raises(turnto.FileError, match="too little in common"):
        turnto.merge(trip.book, other, sent=trip.sent)
    turnto.merge(trip.book, trip.returned, sent=repacked(trip.sent, without_copy))
    assert trip.text == changed(own, "heron", "crane")


@pytest.mark.parametrize(
    ("old", "new", "cause"), [('version="1">', 'version="2">', "newer"), (">UEs", ">", "damaged")]
)
def test_a_copy_that_cannot_be_read_is_refused(trip, old, new, cause):
    def spoil(parts):
        parts["customXml/item1.xml"] = changed(parts["customXml/item1.xml"].decode(), old, new)

    with pytest.raises(turnto.FileError, match=cause):
        turnto.merge(trip.book, repacked(trip.sent, spoil))


def test_the_command_shows_it_all_first(trip, capsys):
    def said(*options):
        return run(["merge", str(trip.book), str(trip.returned), *options]), capsys.readouterr().out

    trip.editor.replace("heron", "crane").replace("wet", "cold").comment("of tar", "Ugh.")
    trip.editor.file.save(trip.returned)
    trip.rewrite("wet", "damp")
    own = trip.text
    status, text = said("--dry-run")
    assert status == 1
    assert all(each in text for each in ("A crane", "Ugh.", "cold but", "damp but", "dry run"))
    assert "Надо решить: 1." in said("--dry-run", "--language", "ru")[1]
    assert (trip.text, [each.name for each in trip.book.iterdir()]) == (own, ["story.turn"])
    status, text = said("--keep", "all", "--format", "json")
    told = json.loads(text)
    assert (status, told["files"], told["matters"]) == (0, [str(trip.story)], [])
    assert [(x["kind"], x["line"]) for x in told["changes"]] == [("text", 5), ("comment", 17)]
    assert said("--sent", str(trip.book / "nowhere.docx"))[0] == 2


def test_a_book_that_the_editor_has_rewritten_is_still_known(tmp_path):
    trip = Trip(tmp_path, "== a\nRain falls on the roof.\n! end victory\n")
    trip.editor.replace("Rain falls on the roof", "Snow lies deep upon every field")
    assert trip.settled() == "== a\nSnow lies deep upon every field.\n! end victory\n"
