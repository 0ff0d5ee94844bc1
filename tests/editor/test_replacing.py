"""Replacing a character's name, with the window's default options."""

import pytest

from turnto.cli.main import run
from turnto.editor.search import Search, matches, replaced, replacement
from turnto.editor.walk_quotes import edits_to_walks


def replace(desk, old, new, which=slice(None)):
    snapshot, search = desk.file("a.turn")[0], Search(old, prose_only=True, word_starts=True)
    found = [replacement(snapshot, search, each, new) for each in matches(snapshot, search)]
    edits = found[which]
    desk.apply(snapshot, edits + edits_to_walks(snapshot, edits, search, new, edits == found))


def test_only_prose_changes(desk):
    """§ marks each place that must change."""
    files = {
        "a.turn": """\
            ! правила "Иван"
            ! название «Сказ «§» и §»
            ! предмет Иван_топор "топор §а"
            ! начало Иван
            = О §е
            == Иван "Дом §а"
            // §: дописать
            На диване *§*, за ним §ов кот. ![§](фото/Иван (1) Иван.png)
            Иди [[Иван]], [[(если (есть Иван_топор) и есть Иван_нет) к §у → Иван]].
            ! экран
                {Иван_топор} у §а
            ! получить Иван_нет как "§ ведёт в [[Иван]]"
            ! Иван_команда Иван, \\
                Иван
            * (однажды) Позвать §а -> Иван/Иван
            """,
        "Иван.rules": """\
            правило звать
                пусть запись = {Иван: 1}
                бумага "Зовите §а."
            глава "§"
                Тут §.
            """,
    }
    desk.write({name: text.replace("§", "Иван") for name, text in files.items()})
    replace(desk, "Иван", "Богдан")
    found = {name: desk.read(name) for name in files}
    desk.write({name: text.replace("§", "Богдан") for name, text in files.items()})
    assert found == {name: desk.read(name) for name in files}


@pytest.mark.parametrize(
    ("old", "new", "text", "expected"),
    [
        ("Иван", "Богдан", "Иван, ИВАНА, иван", "Богдан, БОГДАНА, богдан"),
        ("иван", "богдан", "Иван, ИВАНА, иван", "Богдан, БОГДАНА, богдан"),
        ("ИВАН", "БОГДАН", "Иван, ИВАНА, иван", "Богдан, БОГДАНА, богдан"),
        ("иван", "Иван", "Иван, ИВАН, иван", "Иван, ИВАН, Иван"),
        ("old tom", "young McKay", "Old Tom, OLD TOM", "Young McKay, YOUNG MCKAY"),
        ("the king", "Arthur", "The king, the king", "Arthur, Arthur"),
        ("я", "мы", "Я и я", "Мы и мы"),
        (", сэр", "", "Да, сэр", "Да"),
    ],
)
def test_capitals_are_kept(old, new, text, expected):
    assert replaced(text, Search(old, word_starts=True), new) == expected


STORY = """\
== Иван
Старый Иван спит на диване.
* Будить Ивана -> двор
* Ждать Богдана -> двор
== двор
* Будить Ивана -> поле
== поле
! конец
"""
WALK = """\
ожидать параграф Иван
ожидать текст {} спит на диване
ожидать нет выбора Бить {}
выбрать {}
выбрать {}
ожидать финал конец
"""


@pytest.mark.parametrize(
    ("old", "new", "which", "quote", "expected"),
    [
        ("Иван", "Пётр", slice(None), "Иван", ("Пётр", "Пётра", "Пётр", "Будить Пётра")),
        # What was enough to tell the choices apart no longer is.
        ("Иван", "Богдан", slice(None), "Иван", ("Богдан", "Богдана", *["Будить Богдана"] * 2)),
        ("Иван", "Лев", slice(None), "Ива", ("Лев", "Лева", "Будить Лева", "Будить Лева")),
        ("Ивана", "Льва", slice(1, 2), "Ивана", ("Иван", "Ивана", "Ивана", "Будить Льва")),
        ("старый Иван", "старый Лев", slice(None), "Ива", ("Лев", "Ивана", "Ива", "Будить Ивана")),
    ],
)
def test_walks_follow(desk, old, new, which, quote, expected):
    desk.write({"a.turn": STORY, "a.walk": WALK.format("Иван", "Ивана", quote, "Будить Ивана")})
    replace(desk, old, new, which)
    assert desk.read("a.walk") == WALK.format(*expected)
    assert run(["test", str(desk.folder)]) == 0


def test_words_that_are_not_the_authors_stay_in_a_walk(desk):
    story = "== a\n* Read the map -> b\n-> b\n== b\n* Read the sign -> c\n* Go -> nowhere\n"
    desk.write({"a.turn": story + "== c\n! end", "a.walk": "choose Read on\nchoose read the sign"})
    replace(desk, "Read", "Study")
    assert desk.read("a.walk") == "choose Read on\nchoose study the sign"


@pytest.mark.parametrize(
    ("old", "new", "quote", "expected"),
    [
        ("Иван", "Пётр", "ван спит", "Пётр спит"),
        ("Иван", "Пётр", "старый Ив", "Старый Пётр"),
        ("Старый Иван", "Юный Лев", "рый Ива", "Юный Лев"),
        ("Иван", "Пётр", "ване", "ване"),
    ],
)
def test_a_quoted_piece_of_a_word_follows(desk, old, new, quote, expected):
    desk.write({"a.turn": STORY, "a.walk": f"ожидать текст {quote}"})
    replace(desk, old, new)
    assert desk.read("a.walk") == f"ожидать текст {expected}"
    assert run(["test", str(desk.folder)]) == 0
