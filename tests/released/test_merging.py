"""A Word file that an earlier Turnto built can still be merged."""

import shutil

import turnto
from merging.editing import changed
from released.stored import FIRST


def test_a_file_from_libreoffice_is_merged(tmp_path):
    book = shutil.copytree(FIRST.with_name("0.4") / "ford", tmp_path / "ford")
    story = book / "story.turn"
    before = story.read_text(encoding="utf-8")
    assert turnto.merge(book, book / "returned.docx").matters == []
    assert story.read_text(encoding="utf-8") == changed(
        before,
        *("heron", "crane", "across", "over", "nothing at all", "*nothing at all*"),
        *("The river", "// Editor, on “bridge”: Which bridge?\nThe river"),
        *("You think it over.\n", "", "fish.\n", "fish.\nIt leaks.\n"),
    )


def test_a_manuscript_is_merged_against_the_text_that_was_kept(tmp_path):
    stored = FIRST.with_name("0.4")
    story = shutil.copytree(stored / "marsh", tmp_path / "marsh") / "story.turn"
    before = story.read_text(encoding="utf-8")
    assert turnto.merge(story.parent, stored / "marsh.txt").matters == []
    expected = before.replace("hiss", "whisper").replace("ose 2", "ose 3")
    assert story.read_text(encoding="utf-8") == expected != before
