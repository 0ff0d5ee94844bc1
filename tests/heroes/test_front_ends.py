"""A hero, a table and an offset in the editions and the web page."""

import zipfile

import pytest
from playwright.sync_api import expect

import turnto
from books import load, pdf_text

STORY = """\
! title "The Toll"
! stat MIGHT "Might" = 1d6, max = start
! item key
! offset key +2
! hero
    * Soldier: MIGHT = 6, key
    * Clerk: MIGHT = 2
    ! spend 1: MIGHT, key

== road
! table
    Way | Turn to
    --- | ---
    The *old* gate, which nobody has painted for years | [[the gate -> gate]]

== gate
! secret key -> garden
* (if MIGHT > 0) Go home -> home

== garden
! end victory

== home
! end
"""


@pytest.mark.parametrize(
    "edition", [pytest.param("pdf", marks=pytest.mark.printing), "epub", "docx"]
)
def test_every_edition_has_the_page_and_the_table(edition, tmp_path):
    turnto.build(load(STORY), to=[edition], out=tmp_path)
    (path,) = tmp_path.glob(f"*.{edition}")
    if edition == "pdf":
        text = pdf_text(path)
    else:
        with zipfile.ZipFile(path) as archive:
            parts = (x for x in archive.namelist() if x.endswith((".xhtml", "document.xml")))
            text = "".join(archive.read(each).decode() for each in parts)
    assert [x for x in ("Making your hero", "Soldier", "Clerk", "painted") if x not in text] == []


def test_the_web_page(reader):
    page = reader.open(STORY)
    expect(page.get_by_role("table").first.get_by_role("row")).to_have_count(3)
    reader.choose("Soldier")
    page.reload()
    reader.choose("Might")
    expect(reader.sheet).to_contain_text("Might 7")
    expect(reader.sheet).to_contain_text("key (+2)")
    page.get_by_role("table").last.locator("a.link").click()
    reader.type_number(str(int(reader.number.text_content()) + 2))
    expect(page.locator(".ending.victory")).to_be_visible()
