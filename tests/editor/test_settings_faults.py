"""A mistake in a file of settings is one problem at its line, and the rest is read."""

import pytest

import turnto
from turnto.editor.draft import make_draft
from turnto.workspace.workspace import Workspace

STORY = "== gate\n-> hall\n== hall\n! end\n"
SERIES = {"one/a.turn": "== gate\n-> two/hall\n", "two/a.turn": "== hall\n! end\n"}


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def problems(snapshot):
    found = (each for own in snapshot.problems.values() for each in own)
    return [(place.path.name, place.line + 1, each.summary) for place, each in found]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('cover = "gone.png"', "no file or folder “gone.png”"),
        ("theme = modern", 'Write it as: theme = "modern"'),
        ('theme: "modern"', 'Write it as: theme = "modern"'),
        ('theme = "modern', 'Write it as: theme = "modern"'),
        ("dice = True", "Write it as: dice = true"),
        ("bleed = 3mm # for the printer", 'Write it as: bleed = "3mm"'),
        (r'cover = "art\cover.png"', 'Write it as: cover = "art/cover.png"'),
        ('keywords = ["sea",\n  "bell"', "square brackets"),
        ("the modern theme", "begins with “#”"),
        ("theme =", "a value"),
        ('thme = "modern"', "Did you mean: theme"),
        ('theme = "modren"', "Did you mean “modern”"),
        ("columns = 1", "already set above"),
        ("[print]", "already set above"),
        ('order = "source"', "under a line that says: [numbering]"),
    ],
)
def test_one_bad_line_is_one_problem_and_the_others_hold(tmp_path, line, words):
    settings = f'# Mine\n[print]\ncolumns = 2\n{line}\ntrim = "A4"\n'
    snapshot = Workspace(written(tmp_path, {"a.turn": STORY, "book.toml": settings})).snapshot()
    ((file, number, summary),) = problems(snapshot)
    assert (file, number) == ("book.toml", 4)
    assert words in summary
    assert str(tmp_path) not in summary
    design = snapshot.book.volumes[0].design
    assert (design.columns, design.width) == (2, 210)
    assert len(make_draft(snapshot).bundle["paragraphs"]) == 2
    with pytest.raises(turnto.FileError, match=r"book\.toml, line 4") as caught:
        turnto.load(tmp_path)
    assert "book.toml, строка 4" in caught.value.message.render("ru")


@pytest.mark.parametrize("heading", ["[print", "[prnit]", "[печать]"])
def test_a_bad_heading_is_not_blamed_on_the_lines_under_it(tmp_path, heading):
    settings = f'{heading}\ndice = true\ntrim = "A4"\n[numbering]\norder = "source"\n'
    snapshot = Workspace(written(tmp_path, {"a.turn": STORY, "book.toml": settings})).snapshot()
    assert [each[:2] for each in problems(snapshot)] == [("book.toml", 1)]
    assert snapshot.book.volumes[0].numbering.order == "source"


def test_curly_quotes_are_understood_and_those_within_a_text_are_kept(tmp_path):
    settings = """[print]
        theme = “modern” # not “antique”
        trim = «A4»
        imprint = "The “Bell”, a tale"
        description = “A "true" story”
        keywords = [„море“,
            ‘bell’, "tide”]
    """
    book = turnto.load(written(tmp_path, {"a.turn": STORY, "book.toml": settings}))
    design = book.volumes[0].design
    assert (design.theme, design.width, design.keywords) == (
        "modern",
        210,
        ("море", "bell", "tide"),
    )
    assert (design.imprint, design.description) == ("The “Bell”, a tale", 'A "true" story')


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"series.toml": '\nbooks = ["one", "twoo"]'}, ("series.toml", 2)),
        ({"series.toml": "\nbooks = [one, two]"}, ("series.toml", 2)),
        ({"series.toml": '\nboks = ["one", "two"]'}, ("series.toml", 2)),
        ({"series.toml": '\nbooks = ["one", "two", "third"]'}, ("series.toml", 2)),
        ({"series.toml": 'books = ["one", "two"]\nstarts = ["on"]'}, ("series.toml", 2)),
        ({"stray.turn": ""}, ("stray.turn", 1)),
        ({"book.toml": "[print]\ncolumns = 3"}, ("book.toml", 2)),
        ({"two/book.toml": "%PDF"}, ("book.toml", 1)),
        ({"two/numbers.toml": "hall = "}, ("numbers.toml", 1)),
    ],
)
def test_a_series_is_read_around_a_mistake(tmp_path, files, place):
    listed = {"series.toml": 'books = ["one", "two"]'}
    snapshot = Workspace(written(tmp_path, SERIES | listed | files)).snapshot()
    assert [each[:2] for each in problems(snapshot)] == [place]
    assert list(snapshot.book.paragraphs) == ["one/gate", "two/hall"]
    assert make_draft(snapshot).bundle
    with pytest.raises(turnto.FileError):
        turnto.load(tmp_path)


def test_unsaved_settings_count(tmp_path):
    written(tmp_path, SERIES | {"series.toml": "boks", "book.toml": "[prnt]"})
    drafts = {
        tmp_path / "series.toml": 'title = "Sea"\nbooks = ["one", "two"]',
        tmp_path / "book.toml": '[print]\ntheme = "antique"',
    }
    snapshot = Workspace(tmp_path).snapshot(drafts)
    assert problems(snapshot) == []
    assert (snapshot.book.title, snapshot.book.volumes[1].design.theme) == ("Sea", "antique")
