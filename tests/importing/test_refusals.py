"""Files that cannot be imported say why, and what to do."""

import io
import random
import struct
import zipfile
from contextlib import suppress

import pytest

from turnto.errors import FileError
from turnto.importing.formats import archives
from turnto.importing.reader import read_manuscript
from turnto.limits import LARGEST_ARCHIVE_FILE, MOST_MANUSCRIPT_LINES, MOST_XML_NODES

BOOK = b'<FictionBook><body><p id="a">1</p><p>Go <a href="#a">on</a></p></body></FictionBook>'
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(64)
ENTITY = b'<!DOCTYPE a [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>'


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def patched(offset, form, value):
    """A zipped book with one field of its directory changed."""
    data = bytearray(zipped({"a.fb2": BOOK}))
    struct.pack_into(form, data, data.index(b"PK\x01\x02") + offset, value)
    return bytes(data)


REFUSALS = [
    ("a.doc", OLD_OFFICE, "save it as .docx"),
    ("a.docx", OLD_OFFICE, "old .doc format"),
    ("a.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
    ("a.doc", b"{\\rtf1 a}", "RTF"),
    ("a.doc", b"<html><p>1", "web page"),
    ("a.txt", b"%PDF-1.7", "is a PDF"),
    ("a.pages", zipped({"Index/Document.iwa": ""}), "Export To"),
    ("a.epub", zipped({"META-INF/container.xml": ""}), "EPUB"),
    ("a.docx", b"words", "not the kind of file"),
    ("a.md", b" \n", "empty"),
    ("a.txt", b"\n" * MOST_MANUSCRIPT_LINES + b"1", "too large"),
    ("a.zip", b"Rar!\x1a\x07", "Unpack it"),
    ("a.zip", zipped({"a.png": ""}), "no manuscript"),
    ("a.zip", zipped({"a.fb2": BOOK, "b.fb2": BOOK}), "a.fb2, b.fb2"),
    ("a.zip", zipped({"a.fb2": BOOK})[:-30], "damaged"),
    ("a.zip", zipped({"a.fb2": BOOK}, zipfile.ZIP_BZIP2), "Unpack it"),
    ("a.zip", patched(8, "<H", 1), "password"),
    ("a.zip", patched(24, "<I", LARGEST_ARCHIVE_FILE + 1), "too large"),
    ("a.zip", patched(24, "<I", 5), "damaged"),
    ("a.fb2", ENTITY + BOOK, "entities"),
    ("a.fb2", b"junk" + ENTITY + BOOK, "entities"),
    ("a.fb2", (ENTITY + BOOK).decode().encode("utf-16"), "entities"),
    ("a.fb2", b'<!DOCTYPE a [<!ENTITY a SYSTEM "b.txt">]>' + BOOK, "entities"),
    ("a.fb2", b'<!DOCTYPE a [<!ATTLIST p a CDATA "b">]>' + BOOK, "entities"),
    ("a.fb2", BOOK.replace(b"Go", b"<b>" * 5000 + b"</b>" * 5000), "nested"),
    ("a.fb2", BOOK.replace(b"Go", b"<b/>" * MOST_XML_NODES), "too large"),
    ("a.fb2", b"\n\n" + BOOK[:50], "line 3"),
    ("a.fb2", b"<a/>", "not an FB2"),
]


@pytest.mark.parametrize(("name", "data", "cause"), REFUSALS, ids=range(len(REFUSALS)))
def test_a_refusal_names_the_file_and_the_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(FileError) as caught:
        read_manuscript(tmp_path / name)
    assert cause in str(caught.value).replace(str(tmp_path), "")
    assert name in caught.value.message.render("ru")


def test_all_that_is_unpacked_counts_together(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_UNPACKED", 150)
    (tmp_path / "a.zip").write_bytes(zipped({"a": bytes(100), "b": bytes(100)}))
    archive = archives.Archive(tmp_path / "a.zip")
    assert archive.read("a") == bytes(100)
    with pytest.raises(FileError, match="too large"):
        archive.read("b")


@pytest.mark.parametrize(
    ("name", "sound"),
    [
        ("a.fb2", BOOK),
        ("a.zip", zipped({"a.fb2": BOOK})),
        ("a.md", b"---\ntitle: a\n---\n# 1\n*a* [b](#1) <b>c</b>\n\n|a|\n|-|\n![a](b)<!-- c -->"),
    ],
    ids=["fb2", "zip", "md"],
)
def test_a_damaged_file_is_read_or_refused(tmp_path, name, sound):
    chance = random.Random(1)
    for _ in range(200):
        data = bytearray(sound)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.choice([*sound, chance.randrange(256)])
        (tmp_path / name).write_bytes(data)
        with suppress(FileError):
            blocks = read_manuscript(tmp_path / name).blocks
            assert all(each.text.strip() and "\n" not in each.text for each in blocks)
