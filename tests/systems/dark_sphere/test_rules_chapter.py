"""The worked turn is played with the numbers that it prints, and must come out as it says."""

import re

import pytest

import turnto
from books import document, load, outline
from turnto.walks.runner import run_walk_file

LANGUAGES = {"en": "A worked turn", "ru": "Пример хода"}
LEVEL = "= Cave\n! level 1\n! digging\n    ? 2-12: earth\n== start\n! dungeon\n"


def chapter(language, declarations=""):
    rules = document(f"! language {language}\n! use dark_sphere\n{declarations}\n{LEVEL}").rules
    return {part.title: outline(part.blocks) for part in rules}


def worked_numbers(language, declarations=""):
    """Line by line, without the numbers of the steps."""
    lines = chapter(language, declarations)[LANGUAGES[language]]
    return [[int(each) for each in re.findall(r"\d+", line[2:])] for line in lines]


def dice(*scores):
    return "dice " + " ".join(f"{score // 2} {score - score // 2}" for score in scores)


def test_both_languages_work_the_same_turn():
    assert worked_numbers("ru") == worked_numbers("en")


@pytest.mark.parametrize("setting", ["", "! stat REST = 5"])
def test_the_worked_turn_is_true(setting, tmp_path):
    scene, _, first, second, third, digging, _, upkeep = worked_numbers("en", setting)
    hour, mushrooms, attack, defence, life, loyalty, hurt, *rat = scene
    stone, gem, hours, filling = digging
    rested, hungry, next_hour = upkeep
    book = load(f"""\
        ! use dark_sphere
        {setting}
        ! stat MUSHROOMS = {mushrooms}
        ! creature goblin "Goblin", {attack}, {defence}, {life}, loyalty = {loyalty}
        ! creature third "Third", {attack}, {defence}, {life}, loyalty = {loyalty}
        ! creature rat "Rat", {rat[0]}, {rat[1]}, {rat[2]}
        = Cave
        ! level 1, size = 9, stone = {hours}, eat = {hour}, drink = 0, sleep = 0
        ! digging
            ? {stone}: stone
            ? else: earth
        ! stone
            ? {gem}: gem
            ? else: rock
        ! neutral goblin, 2, 8
        ! neutral goblin, 5, 4
        ! enemy rat, 1, 8
        == start
        ! recruit goblin
        ! gain third
        ! hurt {life - hurt}, third
        ! set TURN = {hour}
        ! dungeon
        """)
    walk = f"""\
        {dice(7, 7, 7, 7)}
        {dice(*first[0:2], *first[5:7])}
        choose Fight the round
        expect text Goblin 1 → Rat A: {first[2]} against {first[3]}, a wound
        expect sheet Rat A, Life = {first[4]}
        expect text Rat A → Goblin 1: {first[7]} against {first[8]}, a wound
        expect sheet Goblin 1, Life = {first[9]}
        {dice(*second[0:2], *second[4:6])}
        choose Fight the round
        expect text Goblin 1 → Rat A: {second[2]} against {second[3]}, a miss
        expect text Rat A → Goblin 1: {second[6]} against {second[7]}, a miss
        {dice(*third[0:2])}
        choose Fight the round
        expect text Goblin 1 → Rat A: {third[2]} against {third[3]}, a wound
        expect text Rat A dies
        expect sheet Goblin 1, Loyalty = {third[4]}
        {dice(stone)} {gem}
        choose Goblin 2
        choose Dig north
        expect cell 5 3 gem
        choose End the hour
        expect TURN = {next_hour} and MUSHROOMS = 0 and DIAMONDS = 0
        expect sheet Goblin 1, Life = {first[9]}
        expect sheet Goblin 2, Loyalty = {loyalty}
        expect sheet Third 3, Life = {rested}
        expect sheet Third 3, Loyalty = {hungry}
        choose End the hour
        expect DIAMONDS = 1
        choose Goblin 2
        cell 5 4
        choose End the hour
        choose Goblin 2
        choose Fill in a cell
        expect text Filling in 5:3 takes {filling} hours
        """
    (path := tmp_path / "turn.walk").write_text(walk, encoding="utf-8")
    assert run_walk_file(turnto.compile(book), path).failure is None


@pytest.mark.parametrize(
    ("language", "word", "other"),
    [("en", "paragraph", r"\bpoints?\b"), ("ru", "параграф", "пункт")],
)
def test_a_paragraph_is_called_what_the_rest_of_the_book_calls_it(language, word, other):
    text = " ".join(line for lines in chapter(language).values() for line in lines).lower()
    assert word in text
    assert not re.search(other, text)
