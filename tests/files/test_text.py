import codecs
import random
import unicodedata

import pytest

from turnto.errors import FileError
from turnto.files.text import read_json, read_text

RUSSIAN = "== гавань\nЁжик — «мой» герой.\n! конец\n"
WESTERN = "== café\n“Naïve,” said the señor — à la carte.\n! end\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.fixture
def saved(tmp_path):
    def save(data):
        path = tmp_path / "моя книга.turn"
        path.write_bytes(data)
        return path

    return save


def refusal(read, path):
    with pytest.raises(FileError) as caught:
        read(path)
    assert path.name in caught.value.message.render("ru")
    return str(caught.value)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, encoding) for text in (RUSSIAN, WESTERN) for encoding in UNICODE),
        (RUSSIAN, "cp1251"),
        (WESTERN, "cp1252"),
    ],
)
def test_each_way_of_saving_gives_the_same_text(saved, text, encoding, line_end):
    assert read_text(saved(text.replace("\n", line_end).encode(encoding))) == text


def test_big_endian_with_a_mark(saved):
    assert read_text(saved(codecs.BOM_UTF16_BE + RUSSIAN.encode("utf-16-be"))) == RUSSIAN


@pytest.mark.parametrize("text", [RUSSIAN, WESTERN])
def test_decomposed_letters_are_composed(saved, text):
    assert read_text(saved(unicodedata.normalize("NFD", text).encode())) == text


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", bytes(64), random.Random(0).randbytes(2000)],
    ids=["picture", "zeros", "noise"],
)
def test_a_binary_file_is_refused(saved, data):
    assert "not a text file" in refusal(read_text, saved(data))


@pytest.mark.parametrize("data", [b"PK\x03\x04rest", b"%PDF-1.7", b"{\\rtf1 text}"])
def test_a_document_is_refused_with_advice(saved, data):
    assert "plain text" in refusal(read_text, saved(data))


def test_damage_is_placed_on_its_line(saved):
    data = RUSSIAN.encode().replace("мой".encode(), b"\xff")
    assert "line 2" in refusal(read_text, saved(data))


def test_a_file_cut_in_the_middle_of_a_letter_is_damaged(saved):
    assert "damaged" in refusal(read_text, saved(RUSSIAN.encode("utf-16")[:-1]))


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    assert "no file" in refusal(read_text, tmp_path / "gone.turn")
    assert "not an ordinary file" in refusal(read_text, tmp_path)


@pytest.mark.parametrize("data", [b'{"a": [1,', b"[" * 100_000, b""], ids=["cut", "deep", "empty"])
def test_damaged_json_is_refused(saved, data):
    assert "JSON" in refusal(read_json, saved(data))


def test_colour_codes_pasted_from_a_terminal_are_dropped(tmp_path):
    (tmp_path / "a.turn").write_text("\x1b[1;31m== start\x1b[0m")
    assert read_text(tmp_path / "a.turn") == "== start"


def test_a_stray_nul_is_refused_with_its_line(tmp_path):
    (tmp_path / "a.turn").write_text("== start\nRain falls on the roof.\x00\n! end")
    with pytest.raises(FileError, match="line 2 holds a NUL"):
        read_text(tmp_path / "a.turn")


def test_koi8_is_told_from_windows_1251(tmp_path):
    text = "Дождь стучит по крыше старой таможни. " * 10
    for encoding in ("koi8-r", "cp1251"):
        (tmp_path / "a.turn").write_bytes(text.encode(encoding))
        assert read_text(tmp_path / "a.turn") == text
