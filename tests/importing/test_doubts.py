"""What may be a link is never passed over in silence, and a plain count raises no doubt."""

import random
import re

import pytest

import turnto
from importing.marked import load, prose, read
from turnto.cli.main import run
from turnto.importing.manuscript import Block, Manuscript, Run
from turnto.importing.writer import write_manuscript


def story(texts, way="Turn to {}.", count=60):
    """Every paragraph is reached, and but for `texts` leads to the next."""
    lines = {each: f"The road goes on. {way.format(each + 1)}" for each in range(1, count)}
    lines[count] = "You are home."
    for each in texts:
        lines[1] += f"\n{way.format(each + 1)}"
    return "".join(f"{number}\n{text}\n\n" for number, text in (lines | texts).items())


def story_with(line, number):
    way = "Дальше – {}." if re.search("[а-я]", line) else "Turn to {}."
    return story({20: line.replace("NN", str(number))}, way)


def doubts(book):
    found = turnto.check(book)
    return [(each.paragraph, each.name) for each in found if each.code == "doubtful-reading"]


def targets(book, paragraph):
    return {target for source, target in read(book)[1] if source == paragraph}


@pytest.mark.parametrize("number", [4, 37])
@pytest.mark.parametrize(
    "line",
    [
        "If you go north, turn NN.",
        "Go NN.",
        "Turn too NN.",
        "Turn to NN¹.",
        "A calm voyageturn to NN",
        "Your story continues at NN.",
        "Можно отдать деньги – NN и уйти.",
        "Проверить удачу – NN.",
        "Бегите к реке (п. NN)",
        "Бегите к реке (см.\nNN).",
    ],
)
def test_a_loosely_worded_link_is_a_link(tmp_path, line, number):
    book = load(story_with(line, number), tmp_path)
    assert (targets(book, 20), doubts(book)) == ({number}, [])


@pytest.mark.parametrize("number", [4, 37])
@pytest.mark.parametrize(
    "line",
    [
        "Вы выходите через заднюю дверь. NN",
        "The door shuts.\nNN",
        "You may take the well, NN, or the ladder, 8.",
        "Trun to NN.",
        "Turn to NNand fight.",
    ],
)
def test_a_bare_number_is_an_endings_way_on(tmp_path, line, number):
    book = load(story_with(line, number), tmp_path)
    assert number in targets(book, 20)
    assert ("20", str(number)) in doubts(book)


@pytest.mark.parametrize("number", [4, 37])
@pytest.mark.parametrize("other_exit", ["", "\nOr turn to 30."])
@pytest.mark.parametrize(
    "line",
    [
        "Head for NN.",
        "If you win NN",
        "Go to NN carrying the lamp.",
        "Вам дорога в NN.",
        "Next: NN",
        "If you are lucky NN, otherwise you drown.",
    ],
)
def test_a_number_that_may_be_a_link_stops_strict_renumbering(tmp_path, line, other_exit, number):
    book = load(story_with(line + other_exit, number), tmp_path)
    assert doubts(book) == [("20", str(number))]
    command = ["build", str(tmp_path / "tale.txt"), "--renumber", "--strict", "--to", "json"]
    assert run([*command, "--out", str(tmp_path / "dist")]) == 1
    assert not (tmp_path / "dist").exists()


@pytest.mark.parametrize(
    "line",
    [
        "Try NN if you dare.\nOr turn to 30.",
        "Откройте NN, если есть ключ.\nДальше – 30.",
        "Читайте NN.\nДальше – 30.",
        "The left-hand door is NN.",
    ],
)
def test_a_small_number_after_a_bare_verb_or_closing_an_ending_is_doubtful(tmp_path, line):
    assert doubts(load(story_with(line, 4), tmp_path)) == [("20", "4")]


@pytest.mark.parametrize(
    "words", ["turn to ???.", "turn to forty-two.", "turn to l2.", "turn to XX"]
)
def test_a_link_with_no_readable_number_is_doubtful(tmp_path, words):
    (doubt,) = turnto.check(load(story({20: f"If you dare, {words}"}), tmp_path))
    assert (doubt.code, doubt.paragraph) == ("doubtful-reading", "20")


@pytest.mark.parametrize("number", [4, 37])
def test_scores_counts_throws_and_cells_raise_no_doubt(tmp_path, number):
    lines = [
        "You have NN arrows left.",
        "GOBLIN SKILL NN STAMINA 5",
        "Wolf: Might NN, Vigour 8.",
        "Гоблин: Мастерство NN, Выносливость – 8.",
        "Orc\nSkill\nNN\nStamina\n8\nHe wins.",
        "Miller | NN | 8",
        "Miller     NN     8",
        "Мельник NN 8",
        "Goods\tPrice\nSword\tNN",
        "If you roll NN or more, you live. On 2-NN you do not.",
        "Your score is NN.",
        "Add NN to your roll.",
        "У вас осталось NN патронов.",
        "Хлеб стоит 2 экю, фонарь — 4, а верёвки нет.",
    ]
    texts = {place * 2 + 10: each.replace("NN", str(number)) for place, each in enumerate(lines)}
    book = load(story(texts), tmp_path)
    assert doubts(book) == []
    assert not any(targets(book, each) for each in texts)


def test_choices_named_after_scores_are_doubted(tmp_path):
    book = load(story_with("Чем ответите?\nСила – 37\nЛовкость – 45", 0), tmp_path)
    assert doubts(book) == [("20", "37"), ("20", "45")]


def test_a_books_own_money_is_learnt(tmp_path):
    book = load(story({20: "For sale:\nRope—14 Groats\nLamp: 30 Groats\nTurn to 50."}), tmp_path)
    assert (targets(book, 20), doubts(book)) == ({50}, [])


def test_a_change_of_score_is_no_link_and_hides_none(tmp_path):
    book = load(story_with("Магия: -25.\n+1 СИЛА – NN.", 37), tmp_path)
    assert (targets(book, 20), doubts(book)) == ({37}, [])


def test_a_books_own_scores_are_learnt(tmp_path):
    texts = {
        each: f"A wolf leaps.\nferocity: {each // 5}\nTurn to 50." for each in (15, 20, 25, 30)
    }
    assert doubts(load(story(texts), tmp_path)) == []
    assert doubts(load(story({15: texts[15]}), tmp_path)) == [("15", "3")]


@pytest.mark.parametrize("way", ["Walk on {}", "Walk on: {}", "Идти дальше (п. {})", "Walk on\t{}"])
def test_a_books_own_way_of_linking_is_learnt(tmp_path, way):
    book = load(story({20: way.format(4) + "\n" + way.format(61)}, way), tmp_path)
    assert targets(book, 20) == {4, 61}
    assert doubts(book) == []


def test_a_minus_is_no_link_in_a_book_that_links_by_colons(tmp_path):
    texts = {each: f"You feel ill.\nVIGOUR -{each // 5}.\nWalk on: 50" for each in range(15, 40, 5)}
    book = load(story(texts, "Walk on: {}"), tmp_path)
    assert {target for each in texts for target in targets(book, each)} == {50}


def test_a_paragraph_that_nothing_names_is_found_between_its_neighbours(tmp_path):
    texts = dict.fromkeys((20, 30), "[to be written]")
    text = story(texts).replace("Turn to 21.", "").replace("Turn to 31.", "")
    assert read(load(text, tmp_path))[0] == list(range(1, 61))


def test_bold_scores_are_no_links_where_links_are_bold():
    blocks = []
    for number in range(1, 20):
        runs = ["SKILL ", "7", ". Lose ", "2", " STAMINA, and seek ", str(number + 1), " at dawn."]
        blocks += [Block([Run(str(number))], 1)]
        blocks += [Block([Run(each, strong=each.isdigit()) for each in runs], 1)]
    script = write_manuscript(
        Manuscript([*blocks, Block([Run("20")], 1), Block([Run("End.")], 1)]), ""
    )
    assert re.findall(r"\[\[(\d+)", script.text) == [str(each) for each in range(2, 21)]
    assert script.doubts == []


def test_a_link_into_another_book_keeps_its_number_and_is_told_once(tmp_path):
    texts = {
        10: "Sail on, and turn to 30 in The Salt Road. Or turn to 5.",
        20: "Turn to 45 in The Salt Road, or turn to 7 in The Old Mill.",
    }
    book = load("The Old Mill\n\n" + story(texts), tmp_path)
    assert (targets(book, 10), targets(book, 20), doubts(book)) == ({5}, {7}, [("10", "30")])


@pytest.mark.parametrize("line", ["Head for NN.", "Вас ждёт NN."])
def test_an_imported_doubt_stops_strict_renumbering_until_it_is_settled(tmp_path, line):
    load(story_with(line, 37), tmp_path)
    source = turnto.import_book(tmp_path / "tale.txt", out=tmp_path / "book").files[0]
    assert turnto.check(source) == []
    assert doubts(turnto.load(source).unpinned()) == [("20", "37")]
    source.write_text(re.sub("(?m)^//.*", "", source.read_text("utf-8")), "utf-8")
    assert turnto.check(turnto.load(source).unpinned()) == []


@pytest.mark.parametrize("heading", ["{}\n", "{}. "])
def test_the_steps_of_a_rule_do_not_fill_in_for_missing_paragraphs(tmp_path, heading):
    steps = [
        "1. Roll for the foe.",
        "2. Roll for yourself.",
        "3. Compare.",
        "4. The loser is hurt.",
    ]
    texts = {3: "He sleeps. Turn to 5.", 4: "It is far. Turn to 5.", 5: "Home."}
    book = load(
        "\n".join(["Fight like this.", *steps, "", "To go in, turn to 3. Or turn to 4.", ""])
        + "".join(f"\n{heading.format(number)}{text}\n" for number, text in texts.items()),
        tmp_path,
    )
    assert read(book)[0] == [3, 4, 5]
    assert prose(book.sections[0])[1:5] == steps
    assert "front matter" in turnto.check(book)[0].message


def test_with_no_paragraph_1_the_story_begins_where_the_front_matter_says(tmp_path):
    book = load("Now turn to 20.\n\n10\nHome.\n\n20\nA road. Turn to 10.\n", tmp_path)
    assert turnto.check(book) == []
    assert turnto.graph(book.unpinned()).numbers == {"20": 1, "10": 2}


@pytest.mark.parametrize(
    ("last_line", "feed"), [("Good luck.", ""), ("Part One", "\f"), ("and so on", "")]
)
@pytest.mark.parametrize("page_length", [37, 60, 1000])
@pytest.mark.parametrize("is_at_top", [True, False])
def test_page_1_is_not_paragraph_1(tmp_path, is_at_top, page_length, last_line, feed):
    rules = random.Random(1).choices(
        [
            "Keep your sheet beside you, and write on it in pencil.",
            "A fight goes on until one falls.",
        ],
        k=220,
    )
    lines = [*rules, last_line, *story({}).split("\n")]
    pages = ["\n".join(lines[at : at + page_length]) for at in range(0, len(lines), page_length)]
    text = "".join(
        f"{number}\n{page}\n{feed}" if is_at_top else f"{page}\n{number}\n{feed}"
        for number, page in enumerate(pages, 1)
    )
    book = load(text, tmp_path)
    assert read(book)[0] == list(range(1, 61))
    for number in range(1, 60):
        assert prose(book.paragraphs[str(number)]) == [f"The road goes on. Turn to {number + 1}."]
