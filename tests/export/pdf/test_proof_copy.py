"""A long proof copy is set in parts, and is one document all the same."""

import re

from pypdf import PdfReader

import turnto
from long_books import long_book
from turnto.export.pdf import proof_copy


def test_pages_links_and_bookmarks_run_on_from_part_to_part(tmp_path, monkeypatch):
    monkeypatch.setattr(proof_copy, "_LONGEST_PART", 4_000)
    book = turnto.load_text('! title "Tides"\n' + long_book(24, words=(5, 9), chapters=2))
    numbers = turnto.graph(book).numbers
    (path,) = turnto.build(book, proof=True, out=tmp_path)
    reader = PdfReader(path)
    texts = [" ".join(page.extract_text().split()) for page in reader.pages]
    assert len(texts) > 2
    for number, text in enumerate(texts, 1):
        assert re.findall(r"page (\d+)", text) == [str(number)]
        assert ("Tides" in text, "Proof copy" in text) == (True, number == 1)
    pages = {name: at for at, text in enumerate(texts) for name in re.findall(r"(p\d+) book", text)}
    assert list(pages) == [f"p{each}" for each in range(24)]

    chapters, paragraphs = reader.outline[::2], [x for its in reader.outline[1::2] for x in its]
    assert [each.title for each in chapters] == ["Part 0", "Part 12"]
    marked = {each.title: reader.get_destination_page_number(each) for each in paragraphs}
    assert marked == {f"{numbers[name]} {name}": page for name, page in pages.items()}

    links = {
        (at, reader.get_page_number(link.get_object()["/A"]["/D"][0].get_object()))
        for at, page in enumerate(reader.pages)
        for link in page["/Annots"]
    }
    # Each paragraph has a choice that leads to the next, and is named in that one's margin.
    steps = {(pages[f"p{each}"], pages[f"p{each + 1}"]) for each in range(23) if each != 11}
    assert links >= steps | {(second, first) for first, second in steps}


def test_a_note_at_the_foot_of_a_page_is_printed_once(tmp_path):
    (path,) = turnto.build(
        turnto.load_text(long_book(200, words=(3, 25))), proof=True, out=tmp_path
    )
    text = " ".join(page.extract_text() for page in PdfReader(path).pages)
    places = re.findall(r"turn:\d+", text)
    assert len(places) == len(set(places)) == 200
