"""Markdown as a manuscript."""

import zipfile

import pytest
from PIL import Image

from turnto.importing.manuscript import Run
from turnto.importing.reader import read_manuscript


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "book" / "tale.md"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return read_manuscript(path)

    return read


def texts(manuscript):
    return [block.text for block in manuscript.blocks if not block.is_comment]


@pytest.mark.parametrize(
    "heading", ["# 12", "## 12 ##", "#12", "###12", "12\n==", "12\n---", "<h2>12</h2>", "# 12 {#x}"]
)
def test_headings(read, heading):
    first, second = read(f"{heading}\nYou wake.").blocks
    assert (first.text, bool(first.heading), second.heading) == ("12", True, 0)


@pytest.mark.parametrize(
    "text",
    [
        "12.",
        "7. One\n7. Two\n3) Three",
        "то\n- 211",
        "turn to\n#12",
        "Say <your name>.",
        "[Guard]: Halt",
    ],
)
def test_what_commonmark_would_change_stays_as_typed(read, text):
    assert texts(read(text)) == text.split("\n")


def test_emphasis_and_links_cross_lines_that_keep_their_numbers(read):
    blocks = read("\n    A *cold\n> sea*, `a\nb` [turn\nto 5](#5)").blocks
    assert [(each.line, each.text) for each in blocks] == [
        (2, "A cold"),
        (3, "sea, a"),
        (4, "b turn"),
        (5, "to 5"),
    ]
    assert blocks[1].runs[0] == Run("sea", em=True)
    assert blocks[3].runs == [Run("to 5", anchor="5")]


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("[on](#45)", "## 45"),
        ("[on](#45)", "**45.**"),
        ("[on](#p45)", "## 45. The Cave"),
        ("[on](#45-пещера)", "## 45. Пещера"),
        ("[on](tale.md#-45)", "## § 45"),
        ("[on](#Cave)", "## 45 {#cave}"),
        ("[on](#cave)", '<a name="cave"></a>\n\n45'),
        ("<a href='#cave'>on</a>", '## <a id="cave"></a>45'),
        ("[on][there]", "## 45\n\n[there]: #45"),
        ("[[#45|on]]", "## 45"),
    ],
)
def test_a_link_finds_its_target(read, link, target):
    source, found = read(f"{link}\n\n{target}").blocks
    assert source.text == "on"
    assert source.runs[0].anchor in found.anchors


def test_links_that_lead_outside_are_reported(read):
    manuscript = read("[in](#cave)\n[out](https://example.org/)")
    assert texts(manuscript) == ["in", "out"]
    assert [loss.line for loss in manuscript.losses] == [2]


def test_front_matter_and_comments(read):
    manuscript = read(
        '---\ntitle: "Salt: a Tale"\nauthor:\n  - One\n  - Two\nyear: 3\n---\n'
        "A <!-- mend\n12\nthis --> door &amp; 2\\*3\n<!-- open"
    )
    assert (manuscript.title, manuscript.author) == ("Salt: a Tale", "One, Two")
    assert texts(manuscript) == ["A", "door & 2*3", "<!-- open"]
    comments = [each.text for each in manuscript.blocks if each.is_comment]
    assert comments == ["year: 3", "mend", "12", "this"]


def test_a_footnote_is_an_aside_with_a_raised_mark(read):
    blocks = read("An ell[^1].\n\n[^1]: A measure.").blocks
    assert [(each.text, each.is_aside) for each in blocks] == [
        ("An ell¹.", False),
        ("¹ A measure.", True),
    ]


def test_a_table_shares_rows(read):
    blocks = read("Foe | Skill\n--|--:\nRat | 5\n\nOn.").blocks
    assert [each.text for each in blocks] == ["Foe", "Skill", "Rat", "5", "On."]
    assert blocks[0].row == blocks[1].row != blocks[2].row == blocks[3].row != blocks[4].row


def test_a_rule_under_a_sentence_is_no_heading(read):
    blocks = read("Now turn to 2.\n---\n# 2\nA.\n\n***\n\nB.").blocks
    assert [each.text for each in blocks] == ["Now turn to 2.", "2", "A.", "* * *", "B."]
    assert not blocks[0].heading


def test_pictures_come_only_from_the_folder(read, tmp_path):
    (tmp_path / "book").mkdir()
    Image.new("RGB", (2, 2)).save(tmp_path / "book" / "my map.bmp")
    Image.new("RGB", (2, 2)).save(tmp_path / "far.png")
    (tmp_path / "book" / "near.png").symlink_to(tmp_path / "far.png")
    manuscript = read(
        f"![Map](my%20map.bmp)\n![](../far.png)\n![](near.png)\n![]({tmp_path}/far.png)"
    )
    (block,) = manuscript.blocks
    assert (block.picture.suffix, block.picture.caption) == (".png", "Map")
    assert [loss.line for loss in manuscript.losses] == [2, 3, 4]


def test_a_zipped_manuscript_brings_its_pictures(tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "map.png")
    with zipfile.ZipFile(tmp_path / "tale.zip", "w") as archive:
        archive.writestr("tale/tale.md", "![](art/map.png)")
        archive.write(tmp_path / "map.png", "tale/art/map.png")
    (block,) = read_manuscript(tmp_path / "tale.zip").blocks
    assert block.picture.data == (tmp_path / "map.png").read_bytes()
