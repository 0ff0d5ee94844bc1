import io
import json
import re
import shutil
import zipfile

import docx
import pytest

import turnto
from importing.office_files import png
from merging.editing import Editor, changed
from merging.revisions import TALE, Revised

LOSS = "[[Lose 2 STAMINA points ! lose 2 STAMINA]]"
SIXTH = ("the town.\n", "the town.\n\n6\nNight falls. Lose 1 LUCK point. Turn to 2.\n")
WRITER_TEXT = (
    '<document-content xmlns="urn:oasis:names:tc:opendocument:xmlns:office:1.0"><body><text>'
    '<p xmlns="urn:oasis:names:tc:opendocument:xmlns:text:1.0">1</p>'
    "</text></body></document-content>"
)
TO_SIXTH = ("wade, turn to 3.", "wade, turn to 3. If you wait, turn to 6.")


@pytest.fixture
def tale(tmp_path):
    made = Revised(tmp_path)
    assert LOSS in made.text
    return made


@pytest.fixture
def plain(tmp_path):
    return Revised(tmp_path, rules=())


def kinds(changes):
    return [each.kind for each in changes]


def test_words_land_among_renamed_paragraphs_and_the_authors_own_work(tale):
    tale.rewrite("== 2", "== causeway", "[[2]]", "[[causeway]]", "in the wind", "in the gale")
    tale.rewrite("the rain.\n", "the rain.\n// Name him.\n! gain 1 LUCK\n")
    pairs = ("edge of", "rim of", "slick", "green", "An old", "A bent")
    expected = changed(tale.text, *pairs)
    assert tale.settled(*pairs) == expected


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("Lose 3 STAMINA points", "lose 3 STAMINA"),
        ("Lose 2 LUCK points", "lose 2 LUCK"),
        ("Regain 2 STAMINA points", "gain 2 STAMINA"),
        ("Deduct 2 STAMINA points", "lose 2 STAMINA"),
    ],
)
def test_a_command_follows_its_words(tale, words, command):
    expected = changed(tale.text, LOSS, f"[[{words} ! {command}]]")
    assert tale.settled("Lose 2 STAMINA points", words) == expected


def test_a_number_is_changed_in_a_command_that_the_author_wrote(tale):
    tale.rewrite("lose 2 STAMINA]]", "lose 2 STAMINA ! gain 1 LUCK]]")
    assert "[[Lose 4 STAMINA points ! lose 4 STAMINA ! gain 1 LUCK]]" in tale.settled(
        "Lose 2", "Lose 4"
    )


def test_a_number_that_the_command_cannot_follow_does_not_land(tale):
    own = "[[Lose 2 STAMINA points ! lose 2 STAMINA ! lose 2 LUCK]]"
    tale.rewrite(LOSS, own)
    assert kinds(tale.merge("Lose 2", "Lose 4").matters) == ["number"]
    assert re.search(r"(?m)^The causeway.*Lose 2", tale.text)
    (alarm,) = tale.merge(take="number").matters
    assert "no longer give the number 2" in alarm.message
    assert alarm.message in tale.text.split("\n")[alarm.line - 1]


def test_a_number_that_a_command_on_another_line_gives_is_not_left_behind(tale):
    tale.rewrite(f"{LOSS}.", 'Lose 2 STAMINA points.\n! lose 2 STAMINA as ""')
    assert kinds(tale.merge("Lose 2", "Lose 4").matters) == ["number"]
    assert "! lose 4" not in tale.text


def test_a_start_value_does_not_change_on_paper_alone(tmp_path):
    start = "\nIntroduction\nYou begin with 3 Provisions.\nThe way is 3 miles long.\n\n1\n"
    tale = Revised(tmp_path, changed(TALE, "\n1\n", start))
    assert "! stat PROVISIONS = 3" in tale.text
    (matter,) = tale.merge("3 Provisions", "5 Provisions", "3 miles", "5 miles").matters
    assert (matter.kind, matter.can_take) == ("number", False)
    assert "\nYou begin with 3 Provisions.\nThe way is 5 miles long." in tale.text


def test_a_command_whose_words_gain_a_condition_stays_and_is_queried(tale):
    merged = tale.merge("Lose 2", "If you are barefoot, lose 2")
    assert kinds(merged.changes) == ["text", "comment"]
    assert re.search(r"// CHECK: .*may no longer mean.*\n.*barefoot.*! lose 2 STAMINA]]", tale.text)


def test_an_ending_whose_words_no_longer_tell_of_a_death_is_queried(tale):
    tale.merge("closes over your head. Your adventure ends here.", "is warm, and you rest.")
    assert re.search(r'may no longer mean.*\n! end death as ""', tale.text)


def test_the_report_names_the_paragraphs_that_an_answer_breaks(plain):
    merged = plain.merge("\n5\nAt dawn he rows you across to the town.\n", "", take="deleted")
    assert merged.remarks[0].endswith("in these paragraphs: 4.")


def test_only_new_words_are_read_for_mechanics(tale):
    tale.rewrite(LOSS, "Lose 2 STAMINA points")
    new = "A leech bites you: lose 1 STAMINA point."
    read = "A leech bites you: [[lose 1 STAMINA point ! lose 1 STAMINA]]."
    expected = changed(tale.text, "in the wind.", f"in the wind. {read}", "slick", "green")
    merged = tale.merge("in the wind.", f"in the wind. {new}", "slick", "green")
    assert tale.text == expected
    assert [read in each.returned for each in merged.changes if each.kind == "command"] == [True]


def test_a_book_that_was_imported_without_rules_gains_no_commands(plain):
    assert "1 STAMINA point.\n" in plain.settled("the wind.", "the wind. Lose 1 STAMINA point.")


@pytest.mark.parametrize(
    ("revision", "source"),
    [
        (
            ("press on, turn to 3", "press on, turn to 1"),
            ("on, turn to [[3]]", "on, turn to [[1]]"),
        ),
        ((" If you press on, turn to 3.", ""), (" If you press on, turn to [[3]].", "")),
        (("town.", "town. Turn to 1."), ('town.\n! end as ""', "town. Turn to [[1]].")),
        ((" Turn to 4.", ""), (" Turn to [[4]].", '\n! end as ""')),
    ],
)
def test_links_and_the_endings_that_depend_on_them(plain, revision, source):
    assert plain.settled(*revision) == changed(plain.imported, *source)


def test_a_retargeted_link_keeps_its_guard(tale):
    tale.rewrite("[[5]]", "[[(if STAMINA < 9) 5]]")
    assert "[[(if STAMINA < 9) 2]]" in tale.settled("night, turn to 5", "night, turn to 2")


def test_a_dead_link_is_mended_and_a_new_one_is_not_made(tmp_path):
    tale = Revised(tmp_path, changed(TALE, "Turn to 4", "Turn to 44"), rules=())
    assert "Turn to [[4]]" in tale.settled("Turn to 44", "Turn to 4")
    (matter,) = tale.merge("Turn to 4", "Turn to 77").matters
    assert (matter.kind, matter.can_take) == ("link", False)


def test_a_new_paragraph_waits_with_its_links_until_it_is_taken(tale):
    tale.rewrite("== 2", "== causeway", "[[2]]", "[[causeway]]")
    expected = changed(tale.text, "wade, turn to [[3]].", "wade, turn to [[3]]. If you wait, ")
    expected = changed(expected, "you wait, ", "you wait, turn to [[6]].")
    expected += "\n== 6\nNight falls. [[Lose 1 LUCK point ! lose 1 LUCK]]. Turn to [[causeway]].\n"
    assert kinds(tale.merge(*SIXTH, *TO_SIXTH).matters) == ["link", "added"]
    assert tale.settled(take="added") == expected


def test_a_deleted_paragraph_goes_only_when_the_author_agrees(plain):
    cuts = ("\n5\nAt dawn he rows you across to the town.\n", "")
    merged = plain.merge(*cuts, "If you stay the night, turn to 5. ", "")
    assert (kinds(merged.matters), "== 5" in plain.text) == (["deleted"], True)
    assert "5" not in plain.settled(take="deleted")


def test_a_renumbered_manuscript_changes_no_numbers_of_the_book(tale):
    tale.manuscript = re.sub(
        r"(?m)(^|to )([2-5])\b", lambda each: f"{each[1]}{int(each[2]) + 1}", TALE
    )
    second = ("turn to 4.\n\n3\n", "turn to 4. Or turn to 2.\n\n2\nYou doze. Turn to 5.\n\n3\n")
    merged = tale.merge(*second, take="added")
    added = "wade, turn to [[3]]. Or turn to [[6]].\n\n== 6\nYou doze. Turn to [[4]]."
    assert tale.text == changed(tale.imported, "wade, turn to [[3]].", added)
    assert "than in the book: 5." in merged.remarks[0]
    expected = changed(tale.text, "doze. Turn to [[4]]", "nap. Turn to [[5]]")
    assert tale.settled("doze. Turn to 5", "nap. Turn to 6") == expected


def test_renumbering_leaves_what_the_author_made_of_doubtful_numbers(tmp_path):
    text = changed(TALE, "to the town.", "to the town. The sign says: go to 3. Turn to 1.")
    tale = Revised(tmp_path, text, rules=())
    tale.rewrite("go to [[3]]", "go to 3")
    swaps = {"3": "4", "4": "3"}
    tale.manuscript = re.sub(r"(?m)(^|urn to )([34])\b", lambda x: x[1] + swaps[x[2]], text)
    expected = tale.text
    assert re.sub(r"// CHECK: .*out of order.*\n", "", tale.settled()) == expected


def test_each_revision_is_merged_against_the_one_before(plain):
    plain.settled("hiss", "whisper")
    plain.settled("whisper", "rattle", "slick", "green")
    plain.rewrite("green", "slimy")
    assert plain.settled("rattle", "hiss") == changed(plain.imported, "slick", "slimy")


def test_a_collision_is_settled_by_merging_again(plain):
    plain.rewrite("hiss", "sigh")
    assert kinds(plain.merge("hiss", "whisper").matters) == ["collision"]
    assert plain.settled(take="all") == changed(plain.imported, "hiss", "whisper")


def test_a_merge_that_was_taken_back_can_be_made_again(plain):
    merged = plain.settled("hiss", "whisper")
    plain.story.write_text(plain.imported, encoding="utf-8")
    assert plain.settled() == merged


def test_a_built_file_that_was_saved_as_opendocument_is_not_taken_for_a_revision(plain, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "returned.odt", "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        package.writestr("content.xml", WRITER_TEXT)
        package.writestr("styles.xml", '<style display-name="Choice Lead-in"/>')
    with pytest.raises(turnto.FileError, match="--sent FILE"):
        turnto.merge(plain.book, path)


def test_a_dry_run_writes_nothing(tale):
    def files():
        return {each: each.read_bytes() for each in tale.book.rglob("*") if each.is_file()}

    before = files()
    assert kinds(tale.merge("Lose 2", "Lose 3", dry_run=True).changes) == ["number", "command"]
    assert files() == before


def test_a_book_that_is_moved_and_cut_into_files_still_merges(plain, tmp_path):
    first, heading, rest = plain.text.partition("== 4")
    plain.book = plain.book.rename(tmp_path / "elsewhere")
    (plain.book / "story.turn").unlink()
    (plain.book / "a.turn").write_text(first, encoding="utf-8")
    (plain.book / "b.turn").write_text(heading + rest, encoding="utf-8")
    assert [each.name for each in plain.merge("dawn", "noon").files] == ["b.turn"]


def test_with_no_kept_text_every_difference_is_asked_about(tale):
    shutil.rmtree(tale.book / ".turnto-imported")
    tale.rewrite("slick", "green")
    merged = tale.merge("hiss", "whisper")
    assert (merged.changes, kinds(merged.matters)) == ([], ["collision", "collision"])
    assert "--sent" in merged.remarks[0]
    tale.merge(take=merged.matters[0].id, keep=merged.matters[1].id)
    pairs = ("slick", "green", "hiss", "whisper", "dawn", "noon")
    assert tale.settled("dawn", "noon") == changed(tale.imported, *pairs)


def test_with_no_kept_text_the_old_manuscript_serves(tale):
    shutil.rmtree(tale.book / ".turnto-imported")
    tale.rewrite("slick", "green")
    expected = changed(tale.text, "hiss", "whisper")
    assert tale.settled("hiss", "whisper", sent=tale.original) == expected


@pytest.mark.parametrize("is_kept", [True, False])
def test_another_books_manuscript_is_refused(plain, is_kept):
    if not is_kept:
        shutil.rmtree(plain.book / ".turnto-imported")
    plain.manuscript = "Orbit\n\n1\nAn alarm sounds. Turn to 2.\n\n2\nAir runs low. Turn to 3.\n\n"
    plain.manuscript += "3\nYour ship drifts on for ever.\n"
    with pytest.raises(turnto.FileError, match="another book"):
        plain.merge()
    assert plain.text == plain.imported


@pytest.mark.parametrize(("fields", "cause"), [({"version": 2}, "newer"), ({"text": 5}, "damaged")])
def test_a_kept_text_that_cannot_be_read_is_named(plain, fields, cause):
    path = plain.book / ".turnto-imported" / "story.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields))
    with pytest.raises(turnto.FileError, match=rf"story\.json.*{cause}"):
        plain.merge()


def test_the_name_of_a_file_is_no_new_title(tmp_path):
    tale = Revised(tmp_path, TALE.partition("\n\n")[2], rules=())
    assert tale.settled("hiss", "sigh") == changed(tale.imported, "hiss", "sigh")


def test_a_word_file_with_tracked_changes_a_comment_and_a_picture(tmp_path):
    file, book = docx.Document(), tmp_path / "book"
    for line in filter(None, TALE.splitlines()):
        file.add_paragraph(line)
    file.save(path := tmp_path / "tale.docx")
    turnto.import_book(path, out=book, rules=["skill_stamina_luck"])
    imported = (book / "story.turn").read_text(encoding="utf-8")
    editor = Editor(path).replace("2", "3", within="Lose 2", tracked=True)
    editor.comment("eel-catcher", "Name him?", author="Ed").file.add_picture(io.BytesIO(png()))
    editor.file.save(path)
    assert turnto.merge(book, path).matters == []
    text = (book / "story.turn").read_text(encoding="utf-8")
    assert (book / "pictures/1.png").read_bytes() == png()
    notes = re.findall(r"(?m)^// (?:Ed|CHECK: The manuscript has).*\n", text)
    assert notes[0] == "// Ed, on “eel-catcher”: Name him?\n"
    assert notes[1].endswith("“![](pictures/1.png)”\n")
    expected = changed(imported, LOSS, LOSS.replace("2", "3"))
    assert changed(text, notes[0], "", notes[1], "") == expected


def test_a_russian_manuscript(tmp_path):
    text = """\
        Болото

        1
        Камыш шумит на ветру. Вы оступились: потеряйте 2 ВЫНОСЛИВОСТИ.
        Пойдёте по гати (2) или вброд (3)?

        2
        Старик зовёт вас в избу. Идите дальше (3).

        3
        На рассвете вы выходите к городу.
        """
    tale = Revised(tmp_path, text)
    source = ("потеряйте 2 ВЫНОСЛИВОСТИ ! потерять 2", "потеряйте 4 ВЫНОСЛИВОСТИ ! потерять 4")
    expected = changed(tale.text, *source, "Старик", "«Леший»")
    assert tale.settled("потеряйте 2", "потеряйте 4", "Старик", "«Леший»") == expected


def test_the_words_of_a_twine_story(tmp_path):
    story = ":: Start\nA gate bars the road.\n[[Knock->Yard]]\n\n:: Yard\nA dog barks at you.\n"
    tale = Revised(tmp_path, story, rules=(), name="tale.twee")
    pairs = ("Knock", "Knock twice", "dog", "hound")
    assert tale.settled(*pairs) == changed(tale.imported, *pairs)
