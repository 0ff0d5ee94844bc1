"""Files that are not in Unicode: how they are read, what is said of them, and naming one."""

import json
from pathlib import Path

import pytest

import turnto
from turnto.cli.main import run
from turnto.errors import FileError
from turnto.files.text import read_text

SAMPLES = Path(__file__).parents[2] / "book"
CYRILLIC = ["cp1251", "koi8-r", "cp866", "mac-cyrillic", "iso8859-5"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENGLISH = (SAMPLES / "drowned-bell/3-apron.turn").read_text(encoding="utf-8") * 16
RUSSIAN = (SAMPLES / "dark-sphere/1-cellar.turn").read_text(encoding="utf-8") * 16
ASCII = ENGLISH.encode("ascii", "ignore").decode()
LINE = "Ворота закрыты, и стража спит у огня."
STORY = f"! language en\n== 1\n{LINE}\n! end\n"
MANUSCRIPT = f"1\n{LINE} Идите на 2.\n\n2\nВы дома. Конец.\n"


@pytest.fixture
def save(tmp_path):
    def save(text, encoding="utf-8", name="story.turn"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def name_it(save):
    return lambda name, folder=".": save(
        f'[files]\nencoding = "{name}"\n', name=f"{folder}/book.toml"
    )


@pytest.fixture
def command(capsys):
    def command(*arguments):
        return run(list(map(str, arguments))), *capsys.readouterr()

    return command


@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        *(("ru", each) for each in UNICODE + CYRILLIC),
        *(("en", each) for each in [*UNICODE, "cp1252"]),
    ],
)
def test_a_whole_book_is_read_in_any_encoding(save, language, encoding):
    text = (RUSSIAN if language == "ru" else ENGLISH).encode(encoding, "ignore").decode(encoding)
    assert read_text(save(text, encoding)) == text


@pytest.mark.parametrize("place", [0, 0.5, 1])
@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        *((LINE, each) for each in ["utf-8", *CYRILLIC]),
        *((f"You read {sign} on the wall.", "cp1252") for sign in ["it’s", "“No”", "£5", "café"]),
    ],
)
def test_one_line_decides_wherever_it_is_in_a_long_book(save, line, encoding, place):
    lines = ASCII.splitlines()
    lines.insert(int(place * len(lines)), line)
    text = "\n".join(lines) + "\n"
    assert read_text(save(text, encoding)) == text


@pytest.mark.parametrize("place", [0, 0.5, 1])
def test_one_russian_line_outweighs_any_number_of_curly_quotes(save, place):
    lines = ENGLISH.encode("cp1251", "ignore").decode("cp1251").splitlines()
    lines.insert(int(place * len(lines)), LINE)
    text = "\n".join(lines) + "\n"
    assert text.count("’") > 1000
    assert read_text(save(text, "cp1251")) == text


def test_the_mark_that_ends_a_dos_file_does_not_make_it_binary(save):
    assert read_text(save(f"{ASCII}It’s over.\x1a", "cp1252")) == f"{ASCII}It’s over."


@pytest.mark.parametrize("words", ["Вы дома.", "Дверь открыта", "Конец пути", "Идти на север"])
def test_a_short_file_in_koi8(save, words):
    assert read_text(save(f"== 1\n{words}\n", "koi8-r")) == f"== 1\n{words}\n"


@pytest.mark.parametrize(
    ("words", "encoding", "name"),
    [
        ("Я и ты.", "cp1251", "Windows-1251"),
        ("Я.", "cp1251", " cp1251"),
        ("It’s £5…", "cp1252", "windows-1252"),
        ("Voilà.", "cp1252", "1252"),
        ("ДА", "koi8-r", "KOI8-R"),
        ("Да", "mac-cyrillic", "MacCyrillic"),
        ("Да", "utf-8", "KOI8-R"),
        ("Да", "utf-16", "KOI8-R"),
    ],
)
@pytest.mark.parametrize("file", ["story.turn", "parts/own.rules", "walks/a.walk", "print.css"])
def test_a_named_encoding_holds_for_all_that_is_not_unicode(
    save, name_it, words, encoding, name, file
):
    name_it(name)
    assert read_text(save(f"== a\n{words}\n", encoding, file)) == f"== a\n{words}\n"


def test_a_book_of_a_series_may_name_its_own(save, name_it):
    name_it("cp866")
    name_it("koi8-r", "two")
    assert read_text(save("ДА\n", "cp866", "one/story.turn")) == "ДА\n"
    assert read_text(save("ДА\n", "koi8-r", "two/story.turn")) == "ДА\n"


def test_the_settings_may_be_in_the_encoding_that_they_name(save):
    save('[print]\r\nimprint = "ДА"\r\n[files]\r\nencoding = «cp1251»\r\n', "cp1251", "book.toml")
    assert turnto.load(save(STORY)).volumes[0].design.imprint == "ДА"


@pytest.mark.parametrize(
    ("language", "words"), [("en", "was read as KOI8-R"), ("ru", "прочитан как KOI8-R")]
)
def test_a_guess_is_told_once_and_does_not_stop_a_strict_command(
    save, command, tmp_path, language, words
):
    story = save(STORY, "koi8-r")
    for each in (["check"], ["build", "--to", "json", "--out", tmp_path / "dist"]):
        status, _, told = command(*each, story, "--strict", "--language", language)
        assert (status, told.count(words), str(story) in told) == (0, 1, True)
    _, answer, _ = command("check", story, "--format", "json")
    listed = [{"file": str(story), "encoding": "KOI8-R"}]
    assert json.loads(answer) == {"diagnostics": [], "encodings": listed}


def test_a_guess_about_a_walk_is_told_too(save, command):
    save(f"expect text {LINE}\n", "cp866", "a.walk")
    status, _, told = command("test", save(STORY).parent, "--strict")
    assert (status, "a.walk” is not in Unicode, and was read as CP866" in told) == (0, True)


def test_nothing_is_said_of_unicode_or_of_a_named_encoding(save, name_it, command):
    assert command("check", save(STORY, "utf-16"))[::2] == (0, "")
    name_it("koi8-r")
    assert command("check", save(STORY, "koi8-r"))[::2] == (0, "")


def test_a_name_that_looks_wrong_is_obeyed_and_doubted(save, name_it, command):
    name_it("koi8-r")
    _, _, told = command("check", save(STORY.replace(LINE, LINE * 10), "cp1251"))
    assert "was read as KOI8-R, as you asked, but it looks like Windows-1251" in told


@pytest.mark.parametrize("name", ["Windows-1252", "UTF-8"])
def test_a_name_that_cannot_be_right_is_refused_with_the_line(save, name_it, name):
    name_it(name)
    with pytest.raises(FileError, match=f"story.turn, line 3: this is not text in {name}"):
        turnto.load(save(STORY.replace(LINE, f"Бой. {LINE}"), "mac-cyrillic").parent)


@pytest.mark.parametrize("value", ['"klingon"', '"rot13"', '""', "1251", '"a\\u0000"'])
def test_an_unknown_name_is_refused_with_those_that_are_known(save, value):
    save(f"[files]\nencoding = {value}", name="book.toml")
    with pytest.raises(FileError, match=r'line 2: “encoding” cannot be .* "KOI8-R"'):
        turnto.load(save(STORY, "koi8-r"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tale.txt", MANUSCRIPT),
        ("tale.md", MANUSCRIPT),
        ("tale.twee", f":: Start\n{LINE}\n"),
        (
            "tale.html",
            f'<tw-storydata name="A"><tw-passagedata name="Start">{LINE}</tw-passagedata>',
        ),
        (
            "tale.fb2",
            f"<FictionBook><body><p>1</p><p>{LINE} Идите на 2.</p><p>2</p><p>Конец.</p></body>"
            "</FictionBook>",
        ),
    ],
)
def test_an_import_tells_its_guess_and_takes_a_name(save, command, tmp_path, name, text):
    original = save(text, "cp866", name)
    _, said, _ = command("import", original, "--out", tmp_path / "a", "--language", "en")
    assert "was read as CP866" in said
    assert LINE in read_text(tmp_path / "a/story.turn")

    original = save(text.replace(LINE, LINE.upper() * 3), "cp1251", name)
    _, said, _ = command("import", original, "--out", tmp_path / "b", "--encoding", "cp1251")
    assert "Windows-1251" not in said
    assert LINE.upper() in read_text(tmp_path / "b/story.turn")


def test_an_import_refuses_an_unknown_name(save, command, tmp_path):
    original = save(MANUSCRIPT, "cp1251", "tale.txt")
    status, _, told = command("import", original, "--out", tmp_path / "a", "--encoding", "koi9")
    assert (status, (tmp_path / "a").exists()) == (2, False)
    assert "“koi9” is not an encoding that Turnto reads. It can be: UTF-8, Windows-1251" in told
