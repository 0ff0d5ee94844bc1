"""`[print]` in book.toml, as far as no page need be set."""

from collections import Counter
from itertools import islice, product

import pytest

import turnto
from turnto.export.pdf.dice import PIPS, throws
from turnto.export.pdf.tables import arranged
from turnto.paper.document import Grid
from turnto.wording.phrases import Run, plain


@pytest.fixture
def design(tmp_path):
    folder = tmp_path / "book"
    folder.mkdir()
    (folder / "a.turn").write_text("== a\n! end")
    (folder / "style.css").write_text("")
    (tmp_path / "outside.css").write_text("")
    (folder / "link.css").symlink_to(tmp_path / "outside.css")

    def read(settings):
        (folder / "book.toml").write_text(f"[print]\n{settings}", encoding="utf-8")
        return turnto.load(folder).volumes[0].design

    return read


@pytest.mark.parametrize(
    ("trim", "size"),
    [
        ("a4", (210, 297)),
        ("А5", (148, 210)),
        ("6×9", (152.4, 228.6)),
        ("6 x 9 in", (152.4, 228.6)),
        ("pocket", (110, 178)),
        ("130x200", (130, 200)),
        ("12,5х20 см", (125, 200)),
    ],
)
def test_trims(design, trim, size):
    read = design(f'trim = "{trim}"')
    assert (read.width, read.height) == size


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("colums = 2", "Did you mean: columns"),
        ('theme = "modren"', "Did you mean “modern”"),
        ("theme = 3", '"classic", "modern", "antique"'),
        ('trim = "poket"', "Did you mean “pocket”"),
        ('trim = "5x8"', "5.5x8.5in"),
        ("columns = 3", "1, 2"),
        ("bleed = nan", "from 0 to 15"),
        ("bleed = true", "from 0 to 15"),
        ("type_size = 2", "from 7 to 24"),
        ('dice = "yes"', "true, false"),
        ("margin_inside = 70\nmargin_outside = 70", "too little"),
        ("cover = 1", "name of a file"),
        ('cover = "style.css"', "is not a PNG"),
        ('css = "stile.css"', "Did you mean “style.css”"),
        ('css = "../outside.css"', "not inside"),
        ('css = "link.css"', "not inside"),
        ('css = "https://book.invalid/a.css"', "not inside"),
        ('fonts = ["style.css"]', "is not a TrueType"),
        ('templates = "style.css"', "not a folder of templates"),
    ],
)
def test_a_wrong_setting_is_explained_in_both_languages(design, settings, said):
    with pytest.raises(turnto.FileError) as caught:
        design(settings)
    assert said in str(caught.value)
    assert "book.toml" in caught.value.message.render("ru")


def test_the_dice_are_fair_in_every_six_and_every_thirty_six():
    thrown = list(islice(throws(0), 72))
    for start in (0, 36):
        assert Counter(thrown[start : start + 36]) == Counter(product(range(1, 7), repeat=2))
    for start, die in product(range(0, 72, 6), (0, 1)):
        assert {each[die] for each in thrown[start : start + 6]} == set(range(1, 7))
    assert all(len(set(pips)) == face for face, pips in PIPS.items())


def grid(*rows):
    return Grid([(not at, [[Run(cell)] for cell in row]) for at, row in enumerate(rows)])


def test_a_long_narrow_table_is_folded_under_two_headers():
    table = grid(["Roll", "Find"], *([str(each), "coal"] for each in range(13)))
    (shelf,) = arranged([table], 32, is_tight=True)
    (left,), (right,) = shelf.stacks
    assert left.head == right.head == [table.rows[0][1]]
    assert left.rows + right.rows == table.rows[1:]


def test_a_table_too_wide_for_its_column_is_turned():
    (fitted,) = arranged([grid(["Stamina"] * 7, list("1234567"))], 14, is_tight=False)
    assert [[plain(cell) for cell in cells] for _, cells in fitted.rows] == [
        ["Stamina", each] for each in "1234567"
    ]
