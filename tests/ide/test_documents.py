"""Reading, saving and naming files, through the routes but without a browser."""

import base64
import codecs
import errno
import gzip
import io
import os
import stat
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from books import write_files
from turnto.errors import FileError
from turnto.files.history import Version, surplus
from turnto.files.reencoding import encode_like, text_of
from turnto.files.text import without_controls
from turnto.ide.app_state import AppState
from turnto.ide.query import Query
from turnto.ide.routes.documents import ROUTES
from turnto.ide.storage import autosave

STORY = "== 1\nThe gate is shut.\n! end\n"
RUSSIAN = "== 1\nВорота закрыты.\n! конец\n"


class Book:
    def __init__(self, folder, files, home=""):
        self.folder = folder
        write_files(folder, files)
        self.app_state = AppState(folder / home)

    def call(self, route, **fields):
        return Query(self.app_state, fields).answer(ROUTES[route])

    def append(self, text, path="story.turn", **fields):
        seen = self.call("read", path=path)
        end = len(seen["text"].encode("utf-16-le")) // 2
        return self.splice(end, end, text, path=path, version=seen["version"], **fields)

    def splice(self, start, end, insert, path="story.turn", **fields):
        fields.setdefault("version", self.call("read", path=path).get("version"))
        return self.call("save", path=path, insert=insert, to=end, **{"from": start}, **fields)

    def data(self, name="story.turn"):
        return (self.folder / name).read_bytes()

    def history(self, path="story.turn"):
        return [
            (each["reason"], self.call("version", path=path, id=each["id"])["text"])
            for each in reversed(self.call("versions", path=path))
        ]

    def refusal(self, route, **fields):
        with pytest.raises(FileError) as caught:
            self.call(route, **fields)
        return caught.value.message.key.split(".")[1]


@pytest.fixture
def book(tmp_path):
    def make(files=STORY, home=""):
        files = files if isinstance(files, dict) else {"story.turn": files}
        return Book(tmp_path / "book", files, home)

    return make


def png(colour):
    stream = io.BytesIO()
    Image.new("RGB", (2, 2), colour).save(stream, "PNG")
    return stream.getvalue()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (codecs.BOM_UTF32_BE, "utf-32-be"),
        (b"", "cp1251"),
        (b"", "koi8-r"),
    ],
)
def test_a_save_keeps_the_encoding_the_mark_and_the_line_ends(book, mark, encoding, line_end):
    def stored(text):
        return mark + text.replace("\n", line_end).encode(encoding)

    story = RUSSIAN * 20
    opened = book(stored(story))
    assert opened.call("read", path="story.turn")["text"] == story
    assert opened.append("Ещё строка.\n")["abandonedEncoding"] is None
    assert opened.data() == stored(story + "Ещё строка.\n")


def test_a_guessed_encoding_is_told_until_it_is_named(book):
    opened = book((RUSSIAN * 20).encode("koi8-r"))
    note = opened.call("read", path="story.turn", language="en")["encodingNote"]
    assert note.startswith("“story.turn” is not in Unicode, and was read as KOI8-R.")
    (opened.folder / "book.toml").write_text('[files]\nencoding = "KOI8-R"')
    assert "encodingNote" not in opened.call("read", path="story.turn")


def test_text_that_was_misread_is_not_saved_once_the_encoding_is_named(book):
    opened = book((story := RUSSIAN.upper()).encode("cp1251"))
    misread = opened.call("read", path="story.turn")
    assert misread["text"] != story
    (opened.folder / "book.toml").write_text('[files]\nencoding = "cp1251"')
    assert opened.splice(0, 0, "ф", version=misread["version"]) == {"state": "stale"}
    assert opened.call("read", path="story.turn", version=misread["version"])["text"] == story
    assert opened.append("ДА.\n")["abandonedEncoding"] is None
    assert opened.data() == (story + "ДА.\n").encode("cp1251")


def test_mixed_line_ends_stay_on_their_lines(book):
    opened = book(b"one\r\ntwo\nthree\r\nfour")
    opened.splice(0, 0, "new\n")
    assert opened.data() == b"new\r\none\r\ntwo\nthree\r\nfour"


@pytest.mark.parametrize(
    ("story", "encoding", "typed"), [(RUSSIAN, "cp1251", "Café 🗝"), ("Café\n", "cp1252", "Ключ")]
)
def test_an_encoding_that_cannot_hold_the_text_gives_way_to_utf8(book, story, encoding, typed):
    opened = book(story.replace("\n", "\r\n").encode(encoding))
    assert opened.append(typed)["abandonedEncoding"] == encoding
    assert opened.data() == (story.replace("\n", "\r\n") + typed).encode()


@given(
    st.text(st.sampled_from("aé я🗝\n\x00\x1b\ufeff\u2028")).map("%PDF".__add__) | st.text(),
    st.sampled_from(
        [b"", b"a\rb\nc\r\n\r\n", b"Caf\xe9", RUSSIAN.encode("cp1251"), RUSSIAN.encode("utf-16")]
    ),
)
def test_whatever_is_typed_reads_back(text, old):
    text = text.replace("\r", "")
    read = text_of(encode_like(text, old, Path("a.turn")).data, Path("a.turn"))
    assert without_controls(read) == without_controls(text)


def test_a_change_may_begin_inside_an_emoji(book):
    opened = book("😀!")
    opened.splice(1, 2, "\ude01")
    assert opened.data().decode() == "😁!"


def test_opening_and_saving_nothing_write_nothing(book):
    opened = book(b"\x1b[1mone\r\ntwo\n")
    before = (opened.folder / "story.turn").stat()
    opened.append("")
    after = (opened.folder / "story.turn").stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert os.listdir(opened.folder) == ["story.turn"]  # noqa: PTH208


def test_a_save_keeps_permissions_and_links(book):
    opened = book({"real/text.turn": STORY})
    (opened.folder / "real/text.turn").chmod(0o640)
    (opened.folder / "story.turn").symlink_to("real/text.turn")
    opened.append("More.")
    assert (opened.folder / "story.turn").is_symlink()
    assert opened.data("real/text.turn").decode() == STORY + "More."
    assert stat.S_IMODE((opened.folder / "real/text.turn").stat().st_mode) == 0o640


def test_a_save_from_an_old_version_writes_nothing(book):
    opened = book()
    version = opened.call("read", path="story.turn")["version"]
    (opened.folder / "story.turn").write_text("Theirs.")
    assert opened.splice(0, 0, "Mine.", version=version) == {"state": "stale"}
    assert opened.data() == b"Theirs."


def test_a_change_made_while_the_save_is_being_written_wins(book, monkeypatch):
    opened, staged = book(), autosave.staged

    def overtaken(path, data):
        path.write_text("Theirs.")
        return staged(path, data)

    monkeypatch.setattr(autosave, "staged", overtaken)
    assert opened.append("Mine.") == {"state": "stale"}
    assert opened.data() == b"Theirs."
    assert not list(opened.folder.glob("*.part"))


def no_room(_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    ("call", "stand_in", "said"),
    [("fsync", no_room, "The disk is full"), ("access", lambda *_: False, "is read-only")],
)
def test_a_failed_save_says_why_and_leaves_the_file_whole(book, monkeypatch, call, stand_in, said):
    opened = book()
    with monkeypatch.context() as patch, pytest.raises(FileError, match=said):
        patch.setattr(os, call, stand_in)
        opened.append("More.")
    assert opened.data().decode() == STORY
    assert not list(opened.folder.rglob("*.part"))


def test_a_later_server_knows_which_save_got_through(book):
    book().append("More.", writer="tab", serial=7)
    later = book({})
    assert later.call("read", path="story.turn", writer="tab", serial=7)["hasLanded"]
    assert not later.call("read", path="story.turn", writer="tab", serial=8)["hasLanded"]


def test_what_is_no_text_is_named_and_left_alone(book):
    opened = book(b"PK\x03\x04 zipped")
    sight = opened.call("read", path="story.turn")
    assert sight["state"] == "unreadable"
    assert "“story.turn” is a word processor’s document" in sight["cause"]
    fields = {"from": 0, "to": 0, "insert": "x", "version": sight["version"]}
    assert opened.refusal("save", path="story.turn", **fields) == "document"
    assert opened.refusal("put-back", path="story.turn", text="x") == "changed-again"
    assert opened.data() == b"PK\x03\x04 zipped"


@pytest.mark.parametrize("path", [".git/config.toml", "run.sh", ".turnto-history/format.json"])
def test_only_a_books_own_kinds_of_file_are_read(book, path):
    assert book({"story.turn": STORY, path: "x"}).refusal("read", path=path) == "not-of-book"


def test_the_history_has_the_text_before_an_edit_a_deletion_and_an_outside_change(book):
    opened, long = book(), "A long passage. " * 20
    opened.append("One.")
    opened.append(long)
    opened.splice(len(STORY) + 4, len(STORY) + 4 + len(long), "")
    (opened.folder / "story.turn").write_text("Overwritten.")
    opened.call("read", path="story.turn")
    assert opened.history() == [
        ("first", STORY),
        ("deletion", f"{STORY}One.{long}"),
        ("outside", f"{STORY}One."),
    ]
    history = opened.folder / ".turnto-history"
    assert (history / ".gitignore").read_text() == "*\n"
    first = min((history / "versions/story.turn").iterdir())
    assert gzip.decompress(first.read_bytes()).decode() == STORY


@pytest.mark.parametrize("link", ["", "/versions", "/versions/story.turn"])
def test_the_history_follows_no_link_and_the_save_goes_on(book, tmp_path, link):
    opened = book()
    (tmp_path / "elsewhere").mkdir()
    place = opened.folder / f".turnto-history{link}"
    place.parent.mkdir(parents=True, exist_ok=True)
    place.symlink_to(tmp_path / "elsewhere")
    assert "is a link" in opened.append("More.")["historyFailure"]
    assert opened.refusal("delete-file", path="story.turn") == "history-link"
    assert opened.data().decode() == STORY + "More."
    assert not list((tmp_path / "elsewhere").iterdir())


def test_a_newer_history_is_left_alone(book):
    label = '{"format": "turnto-history", "version": 2}'
    opened = book({"story.turn": STORY, ".turnto-history/format.json": label})
    assert "newer Turnto" in opened.append("More.")["historyFailure"]
    assert not (opened.folder / ".turnto-history/versions").exists()


def test_old_versions_are_thinned_but_never_the_first_or_a_side_not_chosen():
    now = datetime(2030, 6, 1, 12, tzinfo=UTC)

    def made(reason="writing", **ago):
        return Version(now - timedelta(**ago), reason, "")

    dropped = [
        made("deletion", days=90, minutes=30),
        made(days=10, hours=3),
        made(hours=5, minutes=40),
    ]
    kept = [
        made(days=90, minutes=50),
        made("not-chosen", days=90, minutes=40),
        made(days=90, minutes=10),
        made("deletion", days=10, hours=4),
        made(days=10, hours=1),
        made(hours=5, minutes=10),
        *(made(minutes=minutes) for minutes in (50, 45, 40, 0)),
    ]
    assert sorted(surplus(kept + dropped, now)) == dropped


@pytest.mark.parametrize(
    ("name", "refusal"),
    [
        (" ", "no-name"),
        ("part/", "no-name"),
        ("what?.turn", "bad-sign"),
        ("../up.turn", "name-outside"),
        ("/top.turn", "name-outside"),
        (".secret.turn", "hidden-name"),
        ("con.turn", "not-for-windows"),
        ("я" * 130 + ".turn", "long-name"),
        ("notes.docx", "bad-ending"),
        ("STORY.turn", "taken"),
        ("story.turn/more.turn", "not-a-folder"),
    ],
)
def test_a_bad_name_is_refused(book, name, refusal):
    opened = book({"story.turn": STORY, "other.turn": "Other."})
    assert opened.refusal("create-file", path=name) == refusal
    assert opened.refusal("rename-file", path="other.turn", to=name) == refusal
    assert opened.call("files")["files"] == ["other.turn", "story.turn"]
    assert opened.data().decode() == STORY


def test_a_renamed_file_takes_its_history_along(book):
    opened = book()
    opened.append("More.")
    opened.call("rename-file", path="story.turn", to="part/Ворота.turn")
    assert opened.call("files") == {"files": ["part/Ворота.turn"], "deleted": [], "isLone": False}
    assert opened.history("part/Ворота.turn") == [("first", STORY)]
    assert opened.call("read", path="story.turn")["to"] == "part/Ворота.turn"


def test_a_copy_is_not_taken_for_a_move(book):
    opened = book({"story.turn": STORY, "copy.turn": STORY})
    opened.call("read", path="story.turn")
    (opened.folder / "story.turn").unlink()
    assert opened.call("read", path="story.turn")["state"] == "missing"
    assert opened.call("files")["deleted"] == ["story.turn"]


def test_a_lone_story_lists_only_its_own_and_is_renamed_with_its_numbers_and_walks(book):
    own = ["art/gate.png", "gate-win.walk", "gate.numbers.toml", "gate.turn", "house.rules"]
    others = ["moor.turn", "moor.numbers.toml", "moor.walk", "holiday.png", "spare.rules"]
    story = '! use "house"\n== 1\n![A gate](art/gate.png)\n! end\n'
    opened = book(dict.fromkeys(own + others, "") | {"gate.turn": story}, home="gate.turn")
    assert sorted(opened.call("files")["files"]) == own
    assert opened.refusal("create-file", path="more.turn") == "lone-story"
    assert opened.refusal("delete-file", path="gate.turn") == "only-story"
    opened.call("rename-file", path="gate.turn", to="door.turn")
    assert opened.app_state.home.name == "door.turn"
    moved = {"door-win.walk", "door.numbers.toml", "door.turn"}
    assert set(opened.call("files")["files"]) == {"art/gate.png", "house.rules", *moved}


def test_a_renamed_lone_story_is_read_under_its_new_name(book):
    opened = book({"gate.turn": STORY}, home="gate.turn")
    assert [path.name for path in opened.app_state.snapshot({}, "en").files] == ["gate.turn"]
    opened.call("rename-file", path="gate.turn", to="door.turn")
    assert [path.name for path in opened.app_state.snapshot({}, "en").files] == ["door.turn"]


def test_a_story_is_not_renamed_if_its_numbers_cannot_follow(book):
    opened = book(dict.fromkeys(["a.turn", "a.numbers.toml", "b.numbers.toml"], ""))
    assert opened.refusal("rename-file", path="a.turn", to="b.turn") == "taken"
    assert (opened.folder / "a.turn").exists()


def test_a_deleted_file_comes_back_byte_for_byte_and_never_over_another(book):
    data = RUSSIAN.replace("\n", "\r\n").encode("cp1251")
    opened = book(data)
    opened.call("delete-file", path="story.turn")
    assert opened.call("files") == {"files": [], "deleted": ["story.turn"], "isLone": False}
    opened.call("undelete-file", path="story.turn")
    assert opened.data() == data
    opened.append("Ещё.")
    assert opened.refusal("undelete-file", path="story.turn") == "taken"


def test_a_picture_gets_a_free_name_and_is_kept_once(book):
    opened = book()

    def add(name, data):
        return opened.call("add-picture", name=name, data=base64.b64encode(data).decode())["path"]

    assert add("Ёлка (1).PNG", png("red")) == "pictures/ёлка-1.png"
    assert add("Ёлка (1).PNG", png("blue")) == "pictures/ёлка-1-2.png"
    assert add("Ёлка (1).PNG", png("red")) == "pictures/ёлка-1.png"
    assert opened.data("pictures/ёлка-1.png") == png("red")
    with pytest.raises(FileError, match="is damaged"):
        add("cut.png", png("red")[:30])
