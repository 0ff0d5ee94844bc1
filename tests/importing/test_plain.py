"""Plain text as a manuscript."""

import pytest

from turnto.files.encodings import noting_encodings
from turnto.importing.manuscript import Run
from turnto.importing.reader import read_manuscript

RUSSIAN = "1\nЯ стою у ворот. Стража спит, и путь свободен - 2.\n2\nВы дома. Конец пути."


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "tale.txt"
        path.write_bytes(text.encode(encoding))
        return read_manuscript(path).blocks

    return read


@pytest.mark.parametrize("text", [RUSSIAN, RUSSIAN * 50], ids=["short", "long"])
@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8-sig",
        "utf-16",
        "utf-16-be",
        "utf-32",
        "cp1251",
        "koi8-r",
        "cp866",
        "mac-cyrillic",
        "iso8859-5",
    ],
)
def test_any_usual_encoding(read, text, encoding):
    assert [block.text for block in read(text, encoding)] == text.split("\n")


def test_windows_capitals_which_look_like_koi8_can_be_named(read):
    with noting_encodings("windows-1251"):
        blocks = read(RUSSIAN.upper(), "cp1251")
    assert [block.text for block in blocks] == RUSSIAN.upper().split("\n")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_keep_their_numbers_indents_and_gaps(read, end):
    blocks = read(end.join(["1", " ", "  You wake", "and rise.  "]))
    assert [(each.line, each.text, each.after_gap) for each in blocks] == [
        (1, "1", False),
        (3, "  You wake", True),
        (4, "and rise.", False),
    ]


def test_a_form_feed_is_noticed_wherever_it_stands(read):
    blocks = read("a\n\fb\nc\fd\n\f\ne\f\nf\ng")
    assert [(each.text, each.line) for each in blocks if each.after_form_feed] == [
        ("b", 2),
        ("d", 3),
        ("e", 5),
        ("f", 6),
    ]


def test_centring_is_told_from_an_indent(read):
    blocks = read(f"{'12':^70}\n\t\t\t\t13\n    You wake.\n{'14':>70}")
    assert [each.centred for each in blocks] == [True, True, False, False]


def test_emphasis_around_words(read):
    assert read("A *cold* _grey_ **sea**.")[0].runs[1::2] == [
        Run("cold", em=True),
        Run("grey", em=True),
        Run("sea", strong=True),
    ]


@pytest.mark.parametrize("text", ["2*3*4", "* * *", "Name: ____ ____", "a key* or a map*", "a_b_c"])
def test_other_stars_and_underscores_stay(read, text):
    assert read(text)[0].runs == [Run(text)]
