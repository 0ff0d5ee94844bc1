"""An import prints the manuscript's words and no others, with rules or without."""

import re
import zipfile
from pathlib import Path

import pytest

import turnto
from books import pdf_text

FOLDER = Path(__file__).parent / "with_rules"


def words(text):
    return re.findall(r"[^\W_]+", re.sub(r"\xad|[-‐]\n\s*", "", text))


def written(path):
    """Each paragraph's text, by its number."""
    _, *parts = re.split(r"(?m)^([0-9]+)$", path.read_text(encoding="utf-8"))
    return {n: x.replace("*", "") for n, x in zip(parts[::2], parts[1::2], strict=True)}


def on_screen(paragraph):
    shown = [each for each in paragraph["code"] if each["op"] in ("text", "row")]
    texts = [text for each in shown for text in each.get("cells") or [each["text"]]]
    pieces = ("".join(x if isinstance(x, str) else x["text"] for x in text) for text in texts)
    return " ".join(pieces).split()


def in_archive(path):
    with zipfile.ZipFile(path) as archive:
        names = [x for x in archive.namelist() if x.endswith(("/document.xml", ".xhtml"))]
        markup = "".join(archive.read(each).decode() for each in names)
    markup = re.sub(r"<(w:instrText|title)\b.*?</\1>", "", markup)
    return re.sub(r"<[^<>]*>|&\w+;", "", re.sub(r"</(?:w:p|p|t[dh]|h[1-6])>", " ", markup))


@pytest.fixture(scope="module", params=["en", "ru"])
def manuscript(request):
    return FOLDER / f"{request.param}.txt"


@pytest.fixture(scope="module", params=[(), ["skill_stamina_luck"]], ids=["plain", "rules"])
def book(request, manuscript):
    loaded = turnto.load(manuscript, rules=request.param)
    assert ("stamina" in loaded.summaries[-8].changed) == bool(request.param)
    return loaded


def test_the_screen_shows_them(book, manuscript):
    shown = {each["name"]: on_screen(each) for each in turnto.compile(book)["paragraphs"]}
    assert shown == {number: text.split() for number, text in written(manuscript).items()}


@pytest.mark.printing
@pytest.mark.parametrize("edition", ["docx", "epub", "pdf"])
def test_each_edition_prints_them(book, manuscript, edition, tmp_path):
    (path,) = turnto.build(book, to=edition, out=tmp_path)
    printed = " ".join(words(pdf_text(path) if edition == "pdf" else in_archive(path)))
    paragraphs = [" ".join([number, *words(own)]) for number, own in written(manuscript).items()]
    # A page's head and number come between the paragraphs of a PDF.
    for each in paragraphs if edition == "pdf" else [" ".join(paragraphs)]:
        assert each in printed
