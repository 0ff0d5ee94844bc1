"""What the declarations, steps, terms and built-in functions of a rules file do."""

from textwrap import dedent, indent

import pytest
from lark import Lark

import turnto
from books import labels, outline, play
from player.interpreters import said
from rules.reading import first_printed, played
from turnto.errors import PlayError
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.paper.assembly import make_document
from turnto.syntax.grammar import STARTS, source_of

NAMES = """\
attribute weight (ru вес)
stat LUCK (ru УДАЧА) = 5, max = 9
item coin, weight = 2
    label en "coin|coins" ru "монета|монеты|монет"
flag brave
memory kept = []
function twice (x, by (ru на): number = 2)
    return x * by
"""


@pytest.fixture
def run(load):
    """The log of a rule with these steps."""

    def steps(body, *moves, dice=(), language="en"):
        rules = f'{NAMES}rule go\n    paper "Go."\n{indent(dedent(body), "    ")}\n'
        book = load(f"! use own\n! language {language}\n== a\n! go\n! end", rules)
        return said(played(book, *moves, dice=dice))

    return steps


@pytest.mark.parametrize("grammar", STARTS)
def test_no_grammar_is_ambiguous(grammar):
    Lark(source_of(grammar), parser="lalr", start=STARTS[grammar], strict=True)


TERMS = {
    "1 + 2 * 3 - -1": "8",
    "-7 / 2": "-4",
    "mod(-7, 2) + остаток(7, 4)": "4",
    "min(1, 2) + max(3, 4) + мин(5, 6) + макс(7, 8)": "18",
    "(1 < 2) + (2 <= 1) + (1 != 1) + (2 не меньше 2)": "2",
    "not 0 and (no or yes)": "1",
    "не нет и (ничего или да)": "1",
    "none": "",
    "has brave": "0",
    "LUCK + удача": "10",
    "LUCK.max - LUCK.start + УДАЧА.макс": "13",
    "name(LUCK)": "LUCK",
    "coin.weight + coin.вес + coin[LUCK]": "4",
    "[4, 5, 6][2]": "5",
    "{a: 1, b: [2, {c: 3}]}.b[2].c": "3",
    "{a: 1}.b = none": "1",
    "[1, {a: 2}] = [1, {a: 2}]": "1",
    "size(append([1], 2)) + длина(добавить([], 1))": "3",
    "without([4, 5], 1)[1] + без([4, 5], 2)[1]": "9",
    "find([4, 5], 5) + найти([4], 5)": "2",
    "range(3, 5)[3] + size(ряд(1, 0))": "5",
    "fill(2, 7)[2] + заполнить(1, 1)[1]": "8",
    '"{size(grid(3, 2, 0))} of {size(сетка(3, 2, 0)[1])}"': "2 of 3",
    "either(1, 2, 1 / 0) + либо(0, 1, 3)": "5",
    "amount(1, coin)": "1 coin",
    "количество(2, coin)": "2 coins",
    "size(items()) + size(предметы()) + size(flags()) + size(метки())": "4",
    "twice(4) + twice(1, на = 10)": "18",
    'en "one" ru "один"': "one",
    'ru "один"': "один",
    '"{1|day|days}, {2|day|days}, \\{1}"': "day, days, {1}",
}


def test_terms(run):
    shown = run("\n".join(f"log {term}" for term in TERMS))
    assert dict(zip(TERMS, shown, strict=True)) == TERMS


def test_dice(run):
    assert run("log 2d6 + 1\nlog dice(2, 4) + кубики(1, 8)", dice=[1, 2, 3, 4, 8]) == ["4", "15"]


def test_russian_plurals(run):
    body = "for n in [1, 2, 5, 11, 21, 112, -3]\n    log amount(n, coin)"
    forms = [line.split()[1] for line in run(body, language="ru")]
    assert forms == ["монета", "монеты", "монет", "монет", "монета", "монет", "монеты"]


def test_loops_and_branches(run):
    body = """\
        let n = 0
        while yes
            let n = n + 1
            if n = 1
                log "one"
            else if n = 2
                for each in [7, 8, 9]
                    if each = 9
                        break
                    log each
            else
                break
        log n"""
    assert run(body) == ["one", "7", "8", "3"]


def test_values_are_copied_and_parts_are_set(run):
    body = """\
        set kept = grid(2, 2, {dug: no})
        let before = kept
        set kept[2][1].dug = yes
        set before[1] = []
        log "{kept[2][1].dug}{kept[1][1].dug}{before[2][1].dug}{size(kept[1])}" """
    assert run(body) == ["1002"]


def test_changes_keep_within_limits(run):
    body = "gain 9 LUCK\ngain coin\ngain brave\nlose -1 coin\nlog LUCK + coin + brave\n"
    assert run(body + "lose all LUCK\nlog LUCK") == ["11", "0"]


def test_questions(run):
    body = """\
        ask way: "Which?"
            for n in [1, 2]
                option n * 10: "Door {n}"
        ask sum: "How many?" from 1 to 5
        ask nothing: "Never asked."
            if no
                option 1: "One"
        log "{way} {sum} {nothing}." """
    assert run(body, "2", "@4") == ["20 4 ."]


def test_a_parameter_that_holds_a_name_changes_that_variable(load):
    rules = """\
        rule swap (first: stat, second: stat)
            paper "Swap {first} and {second}."
            let held = first + 0
            set first = second
            top_up(second, held)
        procedure top_up (what: stat, to: number)
            lose all what
            gain to what
        """
    book = load("! use own\n! stat x = 1\n! stat y = 2\n== a\n! swap x, y\n! end", rules)
    assert played(book)[-1]["stats"] == {"x": 2, "y": 1}
    assert first_printed(book)[0] == "Swap X and Y."


def test_every_keyword_in_russian(load):
    rules = """\
        спросить, кто бросает
        свойство вес
        параметр СИЛА = 1к6, мин = 0, макс = начало
            подпись "Сила"
            бумага "Не растёт."
        настройка ШАГ = 2
        вычисляемый МОЩЬ = СИЛА * ШАГ
        память след = []
        предмет камень, вес = 1
        метка герой
        слово Арка
        счётчик Город
        при старте
            журнал "старт"
        при изменении СИЛА, предмет
            журнал "перемена"
        при гибели
            журнал "гибель"
        функция вдвое (х: число)
            вернуть х * 2
        процедура пасть
            конец гибель
        правило рыть (куда: параграф, чем: предмет, слова: текст, если_так: условие = да)
            исходы успех
            необязательные исходы обвал при если_так
            подпись успех "Удача"
            бумага
                шапка "Что"
                строка слова
            для шаг из ряд(1, 9)
                если шаг больше ШАГ
                    прервать
                иначе
                    пауза "Рыть"
                    получить чем
            пока есть чем
                потерять всё чем
            задать СИЛА = 1
            спросить ответ: "Сколько?" от 1 до 3
            спросить путь: "Куда?"
                вариант да: "Вниз"
            пусть итог = вдвое(ответ) + МОЩЬ
            сказать "Готово."
            журнал итог
            если предусмотрен(обвал)
                -> куда
            исход успех
        выбор "Сдаться" если СИЛА
            пасть()
        лист "След", строки = 3
            сказать длина(след)
        глава "Правила" для рыть
            Шаг равен {ШАГ}.
        """
    story = '! правила own\n! язык ru\n== а\n! рыть б, камень, "яма", если_так = да\n'
    book = load(story + "    ? успех\n    ? обвал\n! конец\n== б\n* Ждать -> б", rules)
    reports = played(book, "@3", "1", "2", dice=[4])
    assert said(reports) == ["старт", *["перемена"] * 4, "8", "гибель"]
    assert (reports[-1]["paragraph"], reports[-1]["ending"]) == ("б", "death")
    paper = make_document(book, number_paragraphs(book))
    assert outline(paper.rules[0].blocks) == ["Шаг равен 2."]
    assert [(part.title, part.lines) for part in paper.sheet.sections] == [("След", 3)]


def test_else_stands_for_the_needed_outcomes_that_are_not_listed(load):
    rules = """\
        rule toss
            outcomes low, middle, high
            optional outcomes lucky
            paper "Toss."
            let score = 1d4
            if score = 4 and handles(lucky)
                outcome lucky
            if score = 1
                outcome low
            if score = 2
                outcome middle
            outcome high
        """
    story = "! use own\n== a\n! toss\n    ? else -> b\n    ? low -> c\n{}== b\n! end\n== c\n! end"
    for extra, places in (("", "cbbb"), ("    ? lucky -> c\n", "cbbc")):
        book = load(story.format(extra), rules)
        assert "".join(turnto.play(book, dice=[n]).paragraph for n in range(1, 5)) == places


def test_a_function_has_its_own_wording_on_paper(load):
    rules = """\
        function half (x: number)
            paper
                say "half of"
                say x
            return x / 2
        """
    book = load("! use own\n! stat gold = 9\n== a\n! lose half(gold) gold\n! end", rules)
    assert played(book)[-1]["stats"] == {"gold": 5}
    assert "half of " in first_printed(book)[0]


def test_start_values_come_after_those_that_they_need(load):
    rules = """\
        memory pack = fill(room(), 0)
        stat SPARE = POWER
        derived POWER = STRENGTH * 2
        stat STRENGTH = 1
        function room
            return STRENGTH
        """
    story = "! use own\n! stat copy = POWER\n! stat STRENGTH = 1d6\n== a\n! end"
    values = played(load(story, rules), dice=[3])[-1]["values"]
    assert values == {"pack": [0, 0, 0], "spare": 6, "copy": 6, "strength": 3}


def test_a_later_file_does_not_take_a_built_in_function_from_an_earlier(load):
    rules = """\
        use fabled_lands
        function find (x)
            return x + 1
        rule fill
            paper "Fill."
            log find(size(fill(2, 0)))
        """
    assert said(played(load("! use own\n== a\n! blessing MAGIC\n! fill\n! end", rules))) == ["3"]


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("    while yes\n        let x = 1", "[34]"),
        ("    log deep(1)", "5"),
        ("    log [][1]", "3"),
    ],
)
def test_a_fault_in_play_names_its_line(load, body, line):
    rules = f'rule go\n    paper "Go."\n{body}\nfunction deep (x)\n    return deep(x)'
    book = load("! use own\n== a\n! go\n! end", rules)
    with pytest.raises(PlayError, match=rf"own\.rules, line {line}, in “a”"):
        turnto.play(book)


def test_braces_that_hold_no_value_are_text_in_a_book_with_no_rules():
    game = play("== a\n! screen\n    See {notes.txt} and {f(x)}.\n* Go -> a")
    assert labels(game) == ["Go"]
    assert game.events[-1]["text"] == ["See {notes.txt} and {f(x)}."]
