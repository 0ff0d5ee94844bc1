"""Headings, page numbers and links, in the forms that real manuscripts have."""

import random
import re
import textwrap
from collections import Counter

import pytest

import turnto
from importing.marked import SAMPLES, expected, load, plain, prose, read

REST = "".join(f"\n⟦{number}⟧\nIt is over.\n" for number in (2, 3, 4, 5, 6, 7, 8, 27, 45, 211, 416))


def assert_read(marked, folder):
    book = load(marked, folder)
    assert read(book) == expected(textwrap.dedent(marked))
    return book


@pytest.mark.parametrize(
    "line",
    [
        "Turn to ⟨45⟩. Or turn to⟨27⟩, turning to ⟨4⟩ at once if hurt.",
        "Go to ⟨45⟩, go back to ⟨27⟩ or return to ⟨4⟩.",
        "Turn to section ⟨45⟩; turn immediately to paragraph ⟨27⟩; turn to page ⟨4⟩",
        "Will you fight (⟨45⟩) or run (⟨27⟩)?",
        "If you win, turn to ⟨45⟩; if not, to ⟨27⟩.",
        "Turn to ⟨45⟩, ⟨27⟩ or ⟨4⟩.",
        "On 1-3, turn to ⟨45⟩; on 4–6, turn to ⟨27⟩.",
        "Proceed to step 4. GOBLIN SKILL 7 STAMINA 5. Turn to ⟨45⟩.",
        "Your STAMINA will return to 8. You go to 3 inns, and pay three (3) coins. Turn to ⟨45⟩.",
        "You may (1) fight or (2) flee. SKILL (7). It was built long ago (1604). Turn to ⟨45⟩.",
        "So the legend says.[2] Now run [⟨45⟩].",
        "Lead turns to 4 gold pieces. It is 3.5 miles, at 4:27. Turn to ⟨45⟩.",
        "Пойдёте налево (⟨416⟩) или направо — ⟨211⟩?",
        "Налево - ⟨211⟩, направо – ⟨45⟩, прямо—⟨27⟩, назад -- ⟨4⟩.",
        "Если ключ есть, то ⟨45⟩, если нет — на ⟨27⟩. Иначе ⟨4⟩.",
        "Откройте параграф ⟨45⟩ или переходите к ⟨5⟩. Вернитесь на ⟨27⟩-й параграф.",
        "Хлеб — 3 золотых, меч — 8 монет. Уйти — ⟨45⟩.",
        "Запишите: ключ (+40), перо (- 211), кольцо (−27). Дальше — ⟨45⟩.",
        "Уменьшите Выносливость на 2 и идите на ⟨27⟩. Удача увеличится на 3.",
        "Орк: Мастерство — 7, Выносливость — 8. Победили — ⟨45⟩.",
        "Если выпало 1–3 — ⟨45⟩, если 4 – 6, то ⟨27⟩.",
        "Если у вас есть Сила — ⟨45⟩. На 27 шагов вокруг пусто.",
    ],
)
def test_links_are_told_from_other_numbers(tmp_path, line):
    book = assert_read(f"⟦1⟧\n{line}\n{REST}", tmp_path)
    assert prose(book.paragraphs["1"]) == [plain(line)]


@pytest.mark.parametrize(
    "form",
    ["N\n", "      N\n", "N.\n", "§ N\n", "§N. ", "#N\n", "N: ", "N. ", "- N -\n", "Section N\n"],
)
def test_every_form_of_heading_is_found_after_numbered_rules(tmp_path, form):
    rules = "How to fight:\n1. Roll two dice.\n2. Add your SKILL.\n3. Go back to step 1.\n\n"
    texts = {
        1: "Turn to ⟨2⟩ or ⟨5⟩",
        2: "Turn to ⟨3⟩.",
        3: "You die.",
        5: "Turn to ⟨104⟩.",
        104: "Won.",
    }
    story = "".join(f"{form.replace('N', f'⟦{n}⟧')}{text}\n" for n, text in texts.items())
    book = assert_read(rules + story, tmp_path)
    assert prose(book.sections[0])[-3:] == rules.split("\n")[1:4]
    assert turnto.check(book) == []


def test_page_numbers_and_tables_are_no_headings(tmp_path):
    book = assert_read(
        """\
        ⟦1⟧
        The road runs down to the river, where a ferryman waits in the
        ⟪2⟫
        rain. To pay him, turn to ⟨2⟩. If you would rather swim, turn to
        ⟨3⟩
        ⟦2⟧
        He is a thief, and draws a knife as soon as you are in the boat.
        SKILL
        4
        STAMINA
        5
        If you beat him before the boat has drifted over the weir, turn to

        ⟪3⟫
        ␌⟨5⟩.
        ⟦3⟧
        The water is too cold for you, and the current is much too strong.
        ⟦5⟧
        You row across.
        """,
        tmp_path,
    )
    assert prose(book.paragraphs["1"]) == [
        "The road runs down to the river, where a ferryman waits in the rain. "
        "To pay him, turn to 2. If you would rather swim, turn to 3"
    ]
    assert prose(book.paragraphs["2"])[1:5] == ["SKILL", "4", "STAMINA", "5"]


def test_paragraphs_may_be_written_in_any_order(tmp_path):
    order = [1, 57, 12, 300, 4, 88, 9]
    story = "".join(
        f"⟦{a}⟧\nTurn to ⟨{b}⟩.\n\n" for a, b in zip(order, [*order[1:], 1], strict=True)
    )
    assert_read(story, tmp_path)


def generated(seed):
    """A scan: hard-wrapped, with page numbers wherever the pages happen to end."""
    dice = random.Random(seed)
    is_russian = seed % 2
    sentences, offers = (
        (
            [
                "Тропа уходит в сырой ельник.",
                "Старик просит за ночлег 3 золотых.",
                "Где-то воет пёс.",
            ],
            ["Можно свернуть к реке (N).", "Если хотите ждать — N.", "Если ключ у вас, то N."],
        )
        if is_russian
        else (
            ["The path sinks into wet firs.", "Old Wren asks 3 gold for a bed.", "A dog howls."],
            ["To make for the river, turn to N.", "If you wait, go to N.", "You may run (N)."],
        )
    )
    numbers = [1, *sorted(dice.sample(range(2, 70), 60))]
    onward = {each: dice.sample(numbers, dice.randrange(3)) for each in numbers}
    for each in numbers[1:]:
        onward[dice.choice(numbers)].append(each)
    width, page_length, gap = dice.randrange(45, 80), dice.randrange(9, 40), dice.random() < 0.5
    lines = []
    for number, targets in onward.items():
        words = dice.choices(sentences, k=dice.randrange(2, 7))
        words += [dice.choice(offers).replace("N", f"⟨{each}⟩") for each in targets]
        text = " ".join(words)
        text = text[:-1] if targets and dice.random() < 0.3 else text
        lines += [*[""] * gap, f"⟦{number}⟧", *textwrap.wrap(text, width, break_on_hyphens=False)]
    feed = dice.choice(["", "␌"])
    starts = range(0, len(lines), page_length)
    pages = ("\n".join(lines[at : at + page_length]) for at in starts)
    return "".join(f"{page}\n⟪{number}⟫\n{feed}" for number, page in enumerate(pages, 1))


@pytest.mark.search
def test_generated_scans_are_read_within_the_goal(tmp_path):
    wrong = total = 0
    for seed in range(30):
        marked = generated(seed)
        (headings, links), (wanted_headings, wanted) = (
            read(load(marked, tmp_path)),
            expected(marked),
        )
        assert (seed, headings) == (seed, wanted_headings)
        wrong += (links - wanted).total() + (wanted - links).total()
        total += wanted.total()
    assert wrong <= 0.01 * total


def test_whole_manuscripts_are_read_within_the_goal(tmp_path):
    right = found = total = 0
    for sample in SAMPLES:
        marked = sample.read_text(encoding="utf-8")
        headings, links = read(load(marked, tmp_path))
        wanted_headings, wanted = expected(marked)
        assert (sample.name, headings) == (sample.name, wanted_headings)
        right += (links & wanted).total()
        found, total = found + links.total(), total + wanted.total()
    assert right >= 0.99 * max(found, total) > 1000


@pytest.mark.parametrize("sample", [*SAMPLES, 1, 2], ids=lambda each: str(each)[-8:])
def test_no_word_is_lost(tmp_path, sample):
    marked = generated(sample) if isinstance(sample, int) else sample.read_text(encoding="utf-8")
    book = load(marked, tmp_path)
    kept = [book.title, *(each for each in book.files[0].lines if each.startswith("//"))]
    for section in book.sections:
        kept += [getattr(section, "title", "") or "", *prose(section)]

    def words(text):
        return Counter(re.findall(r"\w+", text.replace("-", "").replace("_", " ")))

    original = plain(re.sub(r"⟦[0-9]+⟧", " ", marked))
    assert (
        words(re.sub(r"(?<=[^\W\d])-\n\s*(?=[a-zа-яё])", "", original)) - words(" ".join(kept))
        == {}
    )
