"""A change to the book's files moves no start, breaks no mention, and doubles no import."""

import base64
import io

import docx
import pytest
from PIL import Image

import turnto
from turnto.ide.app_state import AppState
from turnto.ide.query import Query
from turnto.ide.routes import documents, importing, settings

STORY = '! title "Mine"\n\n== gate\nA gate.\n-> hall\n\n== hall\n! end\n'
TALE = "Bog\n\n1\nYou set out. Turn to 2.\n\n2\nYou are home.\n"


def png(shade):
    data = io.BytesIO()
    Image.new("L", (4, 4), shade).save(data, "PNG")
    return data.getvalue()


class Opened:
    """The window's routes, without a server."""

    def __init__(self, folder, files, home):
        self.folder, self.home = folder, folder / home
        for name, text in files.items():
            self.write(name, text)
        self.app_state = AppState(self.home)

    def call(self, route, /, **fields):
        routes = documents.ROUTES | importing.ROUTES | settings.ROUTES
        return Query(self.app_state, fields).answer(routes[route])

    def bring(self, name, data, **fields):
        return self.call("import", name=name, data=base64.b64encode(data).decode(), **fields)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def read(self, name="story.turn"):
        return (self.folder / name).read_bytes().decode()

    def versions(self, name):
        kept = self.call("versions", path=name)
        return [self.call("version", path=name, id=each["id"])["text"] for each in kept]

    @property
    def starts(self):
        return [each.start.name.text for each in turnto.load(self.home).volumes]

    @property
    def errors(self):
        return [each.message for each in turnto.check(self.home) if each.severity == "error"]


@pytest.fixture
def book(tmp_path):
    return lambda files, home="": Opened(tmp_path, files, home)


def test_a_new_file_that_is_read_first_cannot_take_the_start_when_it_is_written_in(book):
    opened = book({"story.turn": STORY})
    assert "notes" not in opened.call("create-file", path="tail.turn")
    assert opened.read() == STORY
    (note,) = opened.call("create-file", path="chapter two.turn")["notes"]
    assert "still starts at “gate”" in note
    opened.write("chapter two.turn", "== moor\n! end\n")
    assert opened.starts == ["gate"]
    assert opened.read() == STORY.replace('"Mine"\n', '"Mine"\n! start gate\n')
    assert opened.versions("story.turn") == [STORY]
    assert "notes" not in opened.call("create-file", path="a.turn")


def test_the_line_is_in_the_language_and_the_encoding_of_its_file(book):
    text = "== ворота\r\nВы стоите у ворот старого замка.\r\n! конец\r\n"
    opened = book({"книга.turn": text.encode("cp1251")})
    opened.call("create-file", path="глава 2.turn")
    expected = f"! начало ворота\r\n\r\n{text}".encode("cp1251")
    assert (opened.folder / "книга.turn").read_bytes() == expected


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("rename-file", {"path": "story.turn", "to": "z.turn"}),
        ("rename-file", {"path": "two/moor.turn", "to": "moor.turn"}),
        ("rename-file", {"path": "two", "to": "act"}),
        ("put-back", {"path": "a.turn", "text": "! start old\n== old\n! end"}),
        ("import", {"name": "Chapter two.txt", "data": base64.b64encode(TALE.encode()).decode()}),
    ],
)
def test_the_start_stays(book, route, fields):
    opened = book({"story.turn": STORY, "two/moor.turn": "== moor\n! end\n"})
    opened.call(route, **fields)
    assert (opened.starts, opened.errors) == (["gate"], [])


def test_the_start_stays_when_the_file_that_names_it_is_deleted_and_restored(book):
    opened = book({"a.turn": "! start hall\n", "story.turn": STORY})
    opened.call("delete-file", path="a.turn")
    assert opened.starts == ["hall"]
    opened.call("undelete-file", path="a.turn")
    assert (opened.starts, opened.errors) == (["hall"], [])


def test_restoring_the_starts_file_brings_the_start_back_unless_another_was_chosen(book):
    opened = book({"a.turn": "== old\n! end\n", "story.turn": STORY})
    opened.call("delete-file", path="a.turn")
    opened.call("undelete-file", path="a.turn")
    assert (opened.starts, opened.read()) == (["old"], STORY)
    opened.call("delete-file", path="a.turn")
    opened.write("story.turn", f"== new\n-> gate\n{STORY.partition(chr(10))[2]}")
    opened.call("undelete-file", path="a.turn")
    assert opened.starts == ["new"]


def test_each_book_of_a_series_keeps_its_start(book):
    opened = book(
        {
            "series.toml": 'books = ["one", "two"]',
            "one/story.turn": "== gate\n! end\n",
            "one/the moor.turn": "== moor\n! end\n",
            "two/story.turn": "== quay\n! end\n",
        }
    )
    opened.call("rename-file", path="one/the moor.turn", to="two/moor.turn")
    assert (opened.starts, opened.errors) == (["gate", "quay"], [])
    with pytest.raises(turnto.FileError, match="finds it by its name"):
        opened.call("rename-file", path="two", to="second")


ILLUSTRATED = {
    "story.turn": """! use house
! start gate
== gate
![A gate](pictures/Gate.png) pictures/gate.png
-> moor
""",
    "part/moor.turn": "== moor\n![](fog.png)\n![](pictures\\gate.png)\n! end\n",
    "house.rules": "use base\n",
    "base.rules": "",
    "part/fog.png": png(1),
    "pictures/gate.png": png(2),
    "looks/own.css": "@page { background: url(../pictures/gate.png) }",
    "book.toml": """# Mine
[print]
cover = “pictures/gate.png” # not "pictures/gate.png"
full_page = [
  'pictures/gate.png',
]
description = "pictures/gate.png"
css = "looks/own.css"
""",
}


def test_the_mentions_of_a_picture_follow_it_and_nothing_else_changes(book):
    opened = book(ILLUSTRATED)
    opened.call("rename-file", path="pictures/gate.png", to="art/old door.png")
    new = "art/old door.png"
    assert opened.read() == ILLUSTRATED["story.turn"].replace("pictures/Gate.png", new)
    assert opened.read("part/moor.turn") == f"== moor\n![](fog.png)\n![]({new})\n! end\n"
    assert opened.read("looks/own.css") == f'@page {{ background: url("../{new}") }}'
    expected = ILLUSTRATED["book.toml"].replace("“pictures/gate.png”", f'"{new}"')
    assert opened.read("book.toml") == expected.replace("'pictures/gate.png'", f'"{new}"')
    assert opened.versions("book.toml") == [ILLUSTRATED["book.toml"]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("pictures", "art/plates"),
        ("part", "second part"),
        ("part/moor.turn", "moor.turn"),
        ("part/fog.png", "part/fog) 50%.png"),
        ("pictures/gate.png", "part/pictures/gate.png"),
        ("story.turn", "a/b/story.turn"),
        ("house.rules", "my rules/house rules.rules"),
        ("base.rules", "rules/основа.rules"),
        ("looks/own.css", "own.css"),
    ],
)
def test_the_book_means_the_same_after_a_move(book, old, new):
    def seen():
        loaded = turnto.load(opened.folder)
        images = {
            (span.file[-9:], loaded.line(span)): each.data for span, each in loaded.images.items()
        }
        return images, len(loaded.rules.files), loaded.volumes[0].design.cover.data, opened.errors

    opened = book(ILLUSTRATED)
    before = seen()
    opened.call("rename-file", path=old, to=new)
    assert not (opened.folder / old).exists()
    assert seen() == before
    assert before[1:] == (2, png(2), [])


def test_a_picture_that_takes_a_nearer_name_does_not_hide_another(book):
    opened = book(ILLUSTRATED)
    opened.call("rename-file", path="part/fog.png", to="part/pictures/gate.png")
    shown = "== moor\n![](pictures/gate.png)\n![](../pictures/gate.png)\n! end\n"
    assert opened.read("part/moor.turn") == shown


def test_mentions_follow_in_a_lone_story(book):
    opened = book({"a.turn": "== a\n![](x.png)\n! end", "x.png": png(1)}, "a.turn")
    opened.call("rename-file", path="x.png", to="y.png")
    assert opened.read("a.turn") == "== a\n![](y.png)\n! end"


def test_nothing_is_renamed_if_a_mention_cannot_follow(book):
    files = {"one/a.turn": STORY, "one/book.toml": '[print]\ncover = "c.png"', "one/c.png": png(1)}
    opened = book(files | {"series.toml": 'books = ["one"]'})
    with pytest.raises(turnto.FileError, match="Nothing was renamed"):
        opened.call("rename-file", path="one/c.png", to="c.png")
    assert opened.errors == []


def word_file(ending):
    file, data = docx.Document(), io.BytesIO()
    for line in ("Bog", "1", "You set out. Turn to 2.", "2", ending):
        file.add_paragraph(line)
    file.add_picture(io.BytesIO(png(7)))
    file.save(data)
    return data.getvalue()


def test_a_second_import_is_offered_as_an_update_which_keeps_the_old_text(book):
    opened = book({})
    opened.bring("tale.docx", word_file("You are home."))
    first = opened.read()
    opened.write("story.turn", f'! author "Me"\n{first}')
    later = word_file("You are home at last.")
    offer = opened.bring("tale, final.docx", later)["offer"]
    assert offer == {"path": "story.turn", "shared": 2, "count": 2}
    opened.bring("tale, final.docx", later, over="story.turn")
    assert opened.call("files")["files"] == ["pictures/1.png", "story.turn"]
    assert opened.read() == f'! author "Me"\n{first}'.replace("home.", "home at last.")
    assert f'! author "Me"\n{first}' in opened.versions("story.turn")


def test_an_update_of_a_chapter_leaves_the_book_its_title_and_start(book):
    opened = book({"story.turn": STORY})
    opened.bring("Chapter two.txt", TALE.encode())
    later = TALE.replace("Turn to 2.", "Turn to 2. Or add 40 to the number of this paragraph.")
    path = opened.bring("Chapter two.txt", later.encode())["offer"]["path"]
    (doubt,) = opened.bring("Chapter two.txt", later.encode(), over=path)["doubts"]
    assert "CHECK" in opened.read(path).split("\n")[doubt["place"]["line"]]
    assert (turnto.load(opened.folder).title, opened.starts, opened.errors) == (
        "Mine",
        ["gate"],
        [],
    )
    assert opened.bring("Chapter two.txt", TALE.encode(), isNew=True)["path"] != path


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, '[print]\ntheme = "modern"\n'),
        (
            "# Mine\r\n[print]\r\ntheme = “antique” # yes\r\n",
            '# Mine\r\n[print]\r\ntheme = "modern" # yes\r\n',
        ),
        ("[print]\ndice = true\n\n[lint]\n", '[print]\ndice = true\ntheme = "modern"\n\n[lint]\n'),
    ],
)
def test_the_theme_is_written_into_book_toml(book, before, after):
    opened = book({"story.turn": STORY} | ({"book.toml": before} if before else {}))
    opened.call("set-theme", theme="modern")
    assert opened.read("book.toml") == after


@pytest.mark.parametrize("broken", ["[print", "print = 3"])
def test_the_theme_is_not_written_into_a_broken_file(book, broken):
    opened = book({"story.turn": STORY, "book.toml": broken})
    with pytest.raises(turnto.FileError, match="First mend"):
        opened.call("set-theme", theme="modern")
    assert opened.read("book.toml") == broken


def test_in_a_series_the_theme_is_set_where_it_is_decided(book):
    files = {"one/a.turn": STORY, "two/a.turn": STORY, "two/book.toml": 'print.theme = "antique"'}
    opened = book(files | {"series.toml": 'books = ["one", "two"]'})
    opened.call("set-theme", theme="modern", path="one/a.turn")
    opened.call("set-theme", theme="classic", path="two/a.turn")
    themes = [each.design.theme for each in turnto.load(opened.folder).volumes]
    assert themes == ["modern", "classic"]
