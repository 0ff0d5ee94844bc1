"""Twine's files, names, links and markup."""

import base64
import html
import io
import random
import re

import pytest
from PIL import Image

import turnto
from turnto.importing.convert import convert as convert_file
from turnto.importing.loading import book_of


@pytest.fixture
def convert(tmp_path):
    def run(text, name="tale.twee", story=None, encoding="utf-8"):
        (path := tmp_path / name).write_bytes(text.encode(encoding))
        script = convert_file(path, story)
        return script, book_of(script, path)

    return run


def errors(book):
    return [each.code for each in turnto.check(book) if each.severity == "error"]


def page(name, passages, start=1):
    rows = "".join(
        f'<tw-passagedata pid="{pid}" name="{html.escape(title)}" tags="">'
        f"{html.escape(text)}</tw-passagedata>"
        for pid, (title, text) in enumerate(passages.items(), 1)
    )
    return (
        f'<tw-storydata name="{name}" startnode="{start}" ifid="" format="Harlowe" hidden>'
        f'<style type="text/twine-css">b {{ color: teal }}</style>{rows}</tw-storydata>'
    )


@pytest.mark.parametrize("story_format", ["Harlowe", "SugarCube", "Snowman"])
@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("[[The Well]]", "The Well"),
        ("[[Climb|The Well]]", "Climb"),
        ("[[Climb->The Well]]", "Climb"),
        ("[[The Well<-Climb]]", "Climb"),
        ("[[ Climb -> The Well ]]", "Climb"),
        ("[[The Well <- Climb]]", "Climb"),
        ("[[a->b->The Well]]", "a->b"),
        ("[[The Well<-a<-b]]", "a<-b"),
        ("[[a|b->The Well]]", "a|b"),
        ("[[(Quietly) go [on] now->The Well]]", "(Quietly) go [on] now"),
        ("* [[Climb->The Well]].", "Climb"),
        ('<a data-passage="The Well">Climb</a>', "Climb"),
    ],
)
def test_link_forms(convert, story_format, link, words):
    data = f':: StoryData\n{{"ifid": "", "format": "{story_format}"}}\n'
    game = turnto.play(convert(f"{data}:: Start\n{link}\n:: The Well\nWet.")[1])
    assert [(each.text, each.inline) for each in game.choices] == [(words, False)]
    game.choose(1)
    assert (game.paragraph, game.ending) == ("The_Well", "end")


def test_a_link_stays_in_its_sentence(convert):
    script, _ = convert(":: Start\nYou may [[swim->7]], or turn to [[7]].\n:: 7\nWet.")
    assert "You may [[swim -> 7]], or turn to [[7]]." in script.lines


def test_names_stay_distinct(convert):
    names = [
        "Cave",
        "cave",
        "Cave!",
        "ёж",
        "еж",
        "🙂",
        "???",
        "7",
        "007",
        "0",
        "9" * 30,
        "a b",
        "a_b",
    ]
    names += ["Room [1]", "{x}", "-", "d6", "x²"]
    links = "\n".join(f"[[go->{each}]]" for each in names)
    escaped = [re.sub(r"[][{}]", r"\\\g<0>", each) for each in names]
    passages = "".join(f":: {each} [tag] {{}}\nPlace{at}.\n" for at, each in enumerate(escaped))
    _, book = convert(f":: Start\n{links}\n{passages}")
    assert errors(book) == []
    for at in range(len(names)):
        assert f"Place{at}." in str(turnto.play(book, choose=[at + 1]).events)
    assert turnto.play(book, choose=[names.index("7") + 1]).number == 7


def test_dead_and_external_links(convert):
    script, book = convert(":: Start\n[[cave]]\n[[Map->https://example.com/m]]\n:: Cave\nDark.")
    (dead,) = [each for each in turnto.check(book) if each.severity == "error"]
    assert (dead.code, dead.line) == ("unknown-paragraph", 2)
    assert "Map (https://example.com/m)" in script.lines


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_russian_in_any_encoding(convert, encoding):
    text = ":: Начало\r\n(set: $ключ to true)(if: $ключ)[[[Войти->Двор]]]\r\n:: Двор\r\nТихо."
    script, book = convert(text, encoding=encoding)
    assert "! получить ключ" in script.lines
    assert turnto.play(book, choose=[1]).paragraph == "Двор"


def test_a_folder_with_special_passages(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "a.tw").write_text(
        ':: StoryTitle\nThe "Well"\n:: StoryAuthor\nAnon\n:: StoryData\n{"start": "Gate",}\n'
        ":: Start\nLater.\n:: Code [script]\nvar x = [[1]];\n:: Tools [widget]\n<<widget hi>>"
    )
    (tmp_path / "parts/b.twee").write_text(":: Gate\n[[Start]]\n:: StoryCaption\nSidebar")
    script = convert_file(tmp_path, None)
    book = book_of(script, tmp_path)
    assert (book.title, book.author) == ('The "Well"', "Anon")
    assert set(book.paragraphs) == {"start", "gate"}
    assert turnto.play(book).paragraph == "Gate"
    assert script.counts["twine.count-passages"] == 3
    assert {"// var x = [[1]];", "// Sidebar"} <= set(script.lines)


def test_a_published_page_with_decoys(convert):
    decoy = f"<script>var t = '{page('Decoy', {'No': 'no'})}';</script><!-- <tw-storydata> -->"
    story = page("Tale", {"End": "Fish & <b>chips</b>", "It's <here>": "[[On->End]]"}, start=2)
    script, book = convert(f"<html>{decoy}{story}{decoy}</html>", "tale.html")
    assert (book.title, turnto.play(book, choose=[1]).path) == ("Tale", ["Its_here", "End"])
    assert {"Fish & **chips**", "// b { color: teal }"} <= set(script.lines)
    assert script.doubts == []


def test_an_archive(convert):
    archive = page("One", {"A": "a"}) + page("Two", {"B": "b"})
    script, book = convert(archive, "all.html")
    assert book.title == "One"
    assert "Two" in script.doubts[0][1].message.render("ru")
    assert list(convert(archive, "all.html", "two")[1].paragraphs) == ["b"]
    with pytest.raises(turnto.FileError, match="One, Two"):
        convert(archive, "all.html", "Three")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.twee", "", "No story passages"),
        ("a.twee", ":: StoryTitle\nOnly", "No story passages"),
        ("a.html", "<p>Hello</p>", "no Twine story"),
        ("a.html", '<div id="storeArea"></div>', "Twine 1"),
    ],
)
def test_refusals(convert, name, text, cause):
    with pytest.raises(turnto.FileError, match=cause):
        convert(text, name)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("//a// ''b'' *c* **d** 3*3*3", r"*a* **b** *c* **d** 3\*3\*3"),
        ("<<set $x to 1>>//a// ''b'' *c*", r"*a* **b** \*c\*"),
        (
            "See http://a.example/b and http://c.example",
            "See http://a.example/b and http://c.example",
        ),
        ("<i>a</i> &amp; <Enter> [sic] (note: cold)", "*a* & <Enter> [sic] (note: cold)"),
        ("`[[a]]` costs $5", r"\[[a]] costs $5"),
        ("{one\ntwo} th\\\nree", "one two three"),
        ("-> not a jump", r"\-> not a jump"),
    ],
)
def test_markup(convert, text, line):
    assert line in convert(f":: Start\n{text}")[0].lines


def test_pictures(convert):
    Image.new("RGB", (2, 2)).save(data := io.BytesIO(), "PNG")
    source = f"data:image/png;base64,{base64.b64encode(data.getvalue()).decode()}"
    script, book = convert(f':: Start\n<img alt="Map" src="{source}"><img src="gone.png">')
    assert script.pictures == {"pictures/1.png": data.getvalue()}
    assert {"![](pictures/1.png)", "// Map"} <= set(script.lines)
    assert (errors(book), len(script.doubts)) == ([], 1)


@pytest.mark.parametrize(
    "text",
    [
        "(for: each _a, ...$bag)[Inside [[On]]](if: $bag contains 1)[Maybe (goto: 'On')]",
        "<<for _a range $bag>>Inside [[On]]<</for>><<if $bag.has(1)>>Maybe <<goto 'On'>><</if>>",
    ],
)
def test_other_macros_are_comments_and_keep_their_prose(convert, text):
    script, book = convert(f":: Start\n{text}\n:: On\nDone.")
    assert script.counts["twine.count-macros"] == 2
    assert sum("// TWINE:" in line for line in script.lines) == 2
    game = turnto.play(book)
    assert len(game.choices) == 2
    assert "Inside" in str(game.events) and "Maybe" in str(game.events)


PIECES = [
    *("[[", "]]", "[", "]", "(", ")", "<<", ">>", "\n", "\n", "//", "''", "*", "{", "}", '"', "\\"),
    *("->", "|", "`", "/*", "*/", "<!--", "-->", "<i>", "</i>", "$a", "$b", "!", "= ", "[[Start]]"),
    *("(if: $a)[", "(else:)[", "(else-if: $b > 1)[", "(set: $a to true)", "(set: $b to it - 1)"),
    *('(link: "x")[', '(goto: "B")', '(display: "B")', "(odd: 1)[", "(if: false)[", "[[B]]"),
    *("<<if $a>>", "<<else>>", "<</if>>", "<<set $b to random(3)>>", '<<link "x">>', "<</link>>"),
    *("<<switch $b>>", "<<case 1>>", "<</switch>>", "<<back>>", "<<goto B>>", "<<silently>>"),
]


@pytest.mark.parametrize(
    ("code", "comment"),
    [
        ("<<silently>><<back>><</silently>>", "// [[Back -> previous()]]"),
        ("<<if false>><<back>><</if>>", "previous()"),
    ],
)
def test_a_way_back_that_no_reader_sees_is_a_readable_comment(convert, code, comment):
    script, book = convert(f":: Start\n{code} <<ring>> [[B]]\n:: B\nEnd")
    assert comment in script.text
    assert "\0" not in script.text
    assert errors(book) == []


@pytest.mark.search
@pytest.mark.parametrize("seed", range(150))
def test_a_damaged_story_loses_no_word(convert, seed):
    chance = random.Random(seed)
    words = [f"w{at}x" for at in range(40)]
    parts = [f"{''.join(chance.choices(PIECES, k=chance.randrange(4)))} {each} " for each in words]
    script, book = convert(f":: Start\n{''.join(parts[:25])}\n:: B\n{''.join(parts[25:])}")
    assert [each for each in words if each not in script.text] == []
    assert set(errors(book)) <= {"unknown-paragraph"}


@pytest.mark.parametrize("link", ["[[In->Cave ]]", "[[In->Cave]]", '(link-goto: "In", "Cave ")'])
@pytest.mark.parametrize("heading", ["Cave", r'Cave\  {"position":"1,1"}', r"\ Cave [dark]"])
def test_a_space_at_the_end_of_a_name(convert, link, heading):
    _, book = convert(f":: Start\n{link}\n:: {heading}\nDark.")
    assert turnto.play(book, choose=[1]).paragraph == "Cave"


def test_the_declared_format_wins_in_a_half_converted_story(convert):
    data = ':: StoryData\n{"format": "SugarCube"}\n'
    _, book = convert(f"{data}:: Start\n<<set $n to 1>>\n:: Old\n(set: $n to 2)(set: $n to 3)")
    assert turnto.play(book).stats == {"n": 1}


def test_chapbook_prints_no_code(convert):
    text = "[JavaScript]\nring();\n\n[continue]\nHello, {name}. [[On]]\n:: On\nDone."
    script, book = convert(f':: StoryData\n{{"format": "Chapbook"}}\n:: Start\n{text}')
    assert len(script.doubts) == 3
    assert not re.search(r"ring\(|name", str(turnto.play(book).events))


def test_a_space_may_tell_two_passages_apart(convert):
    _, book = convert(":: Start\n[[In->Cave ]]\n[[Cave]]\n:: Cave\nDry.\n:: Cave\\ \nWet.")
    assert "Wet." in str(turnto.play(book, choose=[1]).events)


def test_a_dead_link_is_named_as_the_story_names_it(convert):
    _, book = convert(":: Start\n[[old well]]\n:: Old Well\nDry.")
    (dead,) = [each for each in turnto.check(book) if each.severity == "error"]
    assert re.findall("“(.*?)”", dead.message) == ["old well", "Old Well"]


@pytest.mark.parametrize(
    ("text", "doubts"),
    [
        ("One [[not yet|]] and [[|]] and [[x->]]. [[On]]", ["no-target"] * 3),
        ('<<link [[not yet|]]>><</link>> <<goto "">> [[On]]', ["macro", "no-target"]),
        ('\n:: Code [script]\nEngine.play("On");', ["no-way-on", "script"]),
        ("<<begin>>", ["no-way-on", "macro"]),
        ("[[On]]\n:: StoryMenu\n[[Map->On]]", ["sidebar"]),
        ("[[On]]\n:: StoryCaption\nA tale", []),
        ("[[Pay $price->On]]", ["label"]),
        ('(link-goto: "Pay " + (str: $price), "On")', ["label"]),
        ('(set: $foot to "See [[On]]")$foot [[On]]', ["markup"]),
        ('<progress value="3"></progress> [[On]]', ["macro"]),
        ("|later)[Hidden.] [[On]]", ["macro"]),
        ('<b onclick="cheat()">Press</b> [[On]]', ["macro"]),
        ("It is ~~warm~~ cold. [[On]]", ["struck"]),
        ('<<actions "On">>', ["once"]),
        ("(if: $n)[(set: $n to 0)] and (else:)[more] [[On]]", ["macro"]),
        ("<<ring>> <<ring>> <<ring>> [[On]]", ["macro"]),
        ("<<nobr>><</nobr>>[[Site|example.org]] [[Map||https://example.org/m]] [[On]]", []),
    ],
)
def test_what_is_not_translated_is_reported(convert, text, doubts):
    script, book = convert(f":: Start\n{text}\n:: On\nDone.")
    assert [each.message.key for _, each in script.doubts] == [f"twine.doubt-{it}" for it in doubts]
    assert all(each.hint.render("en") != each.hint.render("ru") for _, each in script.doubts)
    assert errors(book) == []
