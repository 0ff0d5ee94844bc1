"""What must come out alike from every kind of manuscript: lost links, styles and pictures."""

import base64

import pytest

import turnto
from importing.office_files import png, zipped
from importing.test_docx import USUAL, bookmark, field, p, r
from importing.test_fb2 import book, section
from importing.test_odt import document
from turnto.importing.convert import convert

WRITER_STYLES = {
    "struck": 'style:text-line-through-style="solid"',
    "sup": 'style:text-position="super 58%"',
    "sub": 'style:text-position="-33% 58%"',
}
MARKUP = {
    "docx": {
        "struck": lambda text: r(text, strike=1),
        "sup": lambda text: r(text, vertAlign="superscript"),
        "sub": lambda text: r(text, vertAlign="subscript"),
        "link": lambda name, *text: f'<w:hyperlink w:anchor="{name}">{runs(text)}</w:hyperlink>',
        "ref": lambda name, text: field(rf"REF {name} \h", r(text)),
    },
    "fodt": {
        **{
            name: lambda text, name=name: f'<text:span text:style-name="{name}">{text}</text:span>'
            for name in WRITER_STYLES
        },
        "link": lambda name, *text: f'<text:a xlink:href="#{name}">{"".join(text)}</text:a>',
        "ref": '<text:bookmark-ref text:ref-name="{}">{}</text:bookmark-ref>'.format,
    },
    "fb2": {
        "struck": "<strikethrough>{}</strikethrough>".format,
        "sup": "<sup>{}</sup>".format,
        "sub": "<sub>{}</sub>".format,
        "link": lambda name, *text: f'<a l:href="#{name}">{"".join(text)}</a>',
    },
    "md": {
        "struck": "~~{}~~".format,
        "sup": "<sup>{}</sup>".format,
        "sub": "~{}~".format,
        "link": lambda name, *text: f"[{''.join(text)}](#{name})",
    },
    "txt": {},
}
STYLED = ["docx", "fodt", "fb2", "md"]


def runs(pieces):
    return "".join(each if each.startswith("<") else r(each) for each in pieces)


def marked(kind, piece):
    if isinstance(piece, str):
        return piece
    name, *inside = piece
    return MARKUP[kind][name](*(marked(kind, each) for each in inside))


@pytest.fixture
def write(tmp_path):
    def write(kind, *pieces):
        """Paragraph 1 leads to 2, which holds the pieces, and to the ending, 3."""
        path = tmp_path / f"tale.{kind}"
        texts = [["Turn to 2, or turn to 3."], [marked(kind, each) for each in pieces], ["Home."]]
        whole = list(enumerate(map("".join, texts), 1))
        if kind == "docx":
            body = "".join(
                p(bookmark(f"p{at}", r(str(at)))) + p(*text) for at, text in enumerate(texts, 1)
            )
            space = USUAL.format("wordprocessingml", "main")
            xml = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
            return zipped(path, {"word/document.xml": xml})
        if kind == "fodt":
            styles = "".join(
                f'<style:style style:family="text" style:name="{name}">'
                f"<style:text-properties {look}/></style:style>"
                for name, look in WRITER_STYLES.items()
            )
            body = "".join(
                f'<text:h><text:bookmark text:name="p{at}"/>{at}</text:h><text:p>{text}</text:p>'
                for at, text in whole
            )
            source = document(
                f"<office:styles>{styles}</office:styles>"
                f"<office:body><office:text>{body}</office:text></office:body>"
            )
        elif kind == "fb2":
            source = book("".join(section(*each) for each in whole))
        else:
            source = "".join(f"{at}\n\n{text}\n\n" for at, text in whole)
        path.write_text(source, encoding="utf-8")
        return path

    return write


def codes(path):
    return [each.code for each in turnto.check(turnto.load(path))]


def second(path):
    """The lines of paragraph 2 that are not comments."""
    lines = convert(path).text.split("== 2\n")[1].split("== 3")[0].splitlines()
    return [each for each in lines if each and not each.startswith("//")]


@pytest.mark.parametrize("kind", ["docx", "fodt"])
@pytest.mark.parametrize("shown", ["3", "Villa! Tilvísun fannst ekki.", ""])
def test_a_cross_reference_without_its_bookmark_is_dead(write, kind, shown):
    path = write(kind, "Turn to ", ("ref", "gone", shown), ".")
    assert second(path) == ["Turn to [[lost_link]]."]
    assert codes(path) == ["unknown-paragraph"]


def test_a_dead_link_is_placed_and_outlasts_the_import(write, tmp_path):
    path = write("docx", "Turn to ", ("ref", "gone", "3"), ".")
    (dead,) = turnto.check(turnto.load(path))
    assert (dead.severity, dead.line, dead.column, dead.length) == ("error", 4, 9, 1)
    assert "lost_link" not in dead.message
    (story := tmp_path / "story.turn").write_text(convert(path).text, encoding="utf-8")
    assert codes(story) == ["unknown-paragraph"]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        *((kind, "Error! Reference source not found.") for kind in MARKUP),
        ("txt", "Error! Bookmark not defined."),
        ("txt", "Error: Reference source not found"),
        ("txt", "Ошибка! Источник ссылки не найден."),
        ("txt", "Ошибка! Закладка не определена."),
        ("txt", "Ошибка! Недопустимый объект гиперссылки."),
        ("txt", "Ошибка: источник перекрёстной ссылки не найден"),
        ("txt", "Помилка! Джерело посилання не знайдено."),
        ("txt", "Fehler! Verweisquelle konnte nicht gefunden werden."),
        ("txt", "Erreur\u00a0! Source du renvoi introuvable."),
        ("txt", "¡Error! No se encuentra el origen de la referencia."),
        ("txt", "错误!未找到引用源。"),
    ],
)
def test_the_error_text_alone_is_a_dead_link(write, kind, text):
    path = write(kind, f"The bridge is long and narrow, so you turn to {text}.")
    assert second(path)[0].rstrip(".").endswith("you turn to [[lost_link]]")
    assert codes(path) == ["unknown-paragraph"]


def test_a_machine_in_the_story_may_say_error(write):
    assert (
        codes(write("txt", "Error! Pilot not found. Error! Check the bookmark. Turn to 3.")) == []
    )


@pytest.mark.parametrize("kind", STYLED)
def test_a_hyperlink_without_its_target(write, kind):
    path = write(kind, "You may ", ("link", "gone", "swim"), ".")
    assert second(path) == ["You may [[swim -> lost_link]]."]
    assert codes(path) == ["unknown-paragraph"]
    path = write(kind, "Turn to ", ("link", "gone", "3"), ".")
    assert (second(path), codes(path)) == (["Turn to [[3]]."], ["link-mismatch"])


@pytest.mark.parametrize("kind", STYLED)
def test_struck_words_are_kept_apart_and_reported(write, kind):
    path = write(kind, "It is ", ("struck", "warm, so turn to 1"), " cold. Turn to 3.")
    assert (second(path), codes(path)) == (["It is cold. Turn to [[3]]."], ["not-imported"])
    assert "// warm, so turn to 1" in convert(path).lines


@pytest.mark.parametrize("kind", STYLED)
@pytest.mark.parametrize(
    ("pieces", "line"),
    [
        (
            ["Some H", ("sub", "2"), "O, 5 m", ("sup", "2"), ". Go to 3."],
            "Some H₂O, 5 m². Go to [[3]].",
        ),
        (["Turn to 3", ("sup", "1"), "."], "Turn to [[3]]¹."),
        (["Turn to ", ("link", "p3", "3", ("sup", "1")), "."], "Turn to [[3]]¹."),
        (["Swim", ("link", "p3", ("sup", "3")), "."], "Swim[[3]]."),
        (["Go ", ("link", "p1", "1"), ("link", "p3", "3")], "Go [[1]] [[3]]"),
        (
            ["Up ", ("link", "p1", "(1),"), "down ", ("link", "p3", "(3)")],
            "Up ([[1]]), down ([[3]])",
        ),
    ],
)
def test_nothing_runs_into_a_number(write, kind, pieces, line):
    assert second(write(kind, *pieces)) == [line]


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("Go up ([[2]]),down ([[3]])or out ([[4]])?", ["Go up (2)", "down (3)", "or out (4)?"]),
        (
            "Go up ([[2]]) and down ([[3]]).Or out ([[4]])",
            ["Go up (2)", "and down (3).", "Or out (4)"],
        ),
    ],
)
def test_choices_are_whole_words(tmp_path, line, labels):
    endings = "".join(f"== {at}\n! end\n" for at in (2, 3, 4))
    (path := tmp_path / "story.turn").write_text(f"== 1\n{line}\n{endings}")
    assert [each.text for each in turnto.play(turnto.load(path)).choices] == labels


@pytest.mark.parametrize(
    ("kind", "picture", "lines"),
    [
        ("fb2", '<image l:href="#m" alt="A mill"/>', ["![](pictures/1.png)", "// A mill"]),
        ("fb2", '<image l:href="#m" alt="m.png" title="Mill"/>', ["![Mill](pictures/1.png)"]),
        ("md", '<img src="m.png" alt="A mill">', ["![](pictures/1.png)", "// A mill"]),
        ("md", "![https://example.invalid/m](m.png)", ["![](pictures/1.png)"]),
        ("md", "![A mill](m.png)", ["![A mill](pictures/1.png)"]),
    ],
)
def test_a_description_is_no_caption(write, tmp_path, kind, picture, lines):
    (tmp_path / "m.png").write_bytes(png())
    path = write(kind, picture)
    binary = f'<binary id="m">{base64.b64encode(png()).decode()}</binary>'
    path.write_text(path.read_text().replace("</body>", f"</body>{binary}"))
    assert convert(path).text.split("== 2\n")[1].split("\n! end")[0].splitlines() == lines
