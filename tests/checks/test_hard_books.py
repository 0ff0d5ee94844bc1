"""Damaged, deep and long books are checked without a crash."""

import random
import re
from pathlib import Path

import pytest

from stories import book, codes
from turnto.checks.book import check_book
from turnto.limits import DEEPEST_BLOCK, MOST_CODE_TOKENS
from turnto.model.links import written_links

SEEDS = [
    case.partition("\n")[2]
    for path in sorted(Path(__file__).with_name("cases").glob("*.turn"))
    for case in re.sub(r"(?m)^ *// .*\n", "", path.read_text(encoding="utf-8")).split("//// ")[1:]
]
MARKS = '[[ ]] ( ) { } -> → == = ! ? * ** \\ " « » , - / // 0 007 d6 2к6 ё ٣ ² ß İ ![x](y)'
KEYWORDS = "else once all start has not as let repeat return roll screen secret max"
SPACES = ["\n", "\n    ", "\t", " ", "\u00a0", "\\\n"]
PIECES = [*MARKS.split(), *KEYWORDS.split(), *SPACES, "9" * 30, 'as "[[a]]"']
TOKEN = re.compile(r"\w+|\s+|.")


def mutate(text, chance):
    for _ in range(chance.randint(1, 5)):
        units = text.splitlines(keepends=True) if chance.random() < 0.3 else TOKEN.findall(text)
        place = chance.randrange(len(units) + 1)
        other = chance.choice(SEEDS).splitlines(keepends=True)
        new = [chance.choice(chance.choice([[""], units or [""], PIECES, other]))]
        units[place : place + chance.randint(0, 1)] = new
        text = "".join(units)
    return text


@pytest.mark.search
@pytest.mark.parametrize("seed", range(8))
def test_damaged_books_are_reported_in_both_languages(seed):
    chance = random.Random(seed)
    for _ in range(200):
        text = mutate(chance.choice(SEEDS), chance)
        story = book(text)
        written_links(story)
        for finding in check_book(story, "en") + check_book(story, "ru"):
            assert 1 <= finding.column <= len(finding.source_line) + 1, text
            assert not re.search(r"\b_[A-Z]{2}|\$END|Token|Message\(", finding.message), text


@pytest.mark.parametrize("opener", ["! if gold > 1", "* (repeat) Again", "! once"])
@pytest.mark.parametrize(
    "condition",
    [
        "not " * (MOST_CODE_TOKENS - 10) + "has gold",
        "- " * (MOST_CODE_TOKENS - 10) + "x > 1",
        "x + " * (MOST_CODE_TOKENS // 2 - 10) + "1 > 1",
    ],
    ids=["not", "minus", "sum"],
)
def test_the_deepest_condition_in_the_deepest_block_is_checked(opener, condition):
    depth = DEEPEST_BLOCK - 1
    nest = "".join(f"{' ' * level}{opener}\n" for level in range(depth))
    text = (
        f"! stat gold = 1d6\n== a\n! let x = gold\n{nest}{' ' * depth}! if {condition} -> a\n! end"
    )
    assert codes(text) == []


def test_blocks_past_the_limit_are_one_error():
    nest = "".join(f"{' ' * level}! once\n" for level in range(2000))
    assert codes(f"== a\n{nest}! end") == ["syntax"]


def test_a_long_chain_of_paragraphs_needs_no_deep_stack():
    chain = "".join(f"== p{n}\n! secret +1 -> p{n + 1}\n" for n in range(3000))
    assert codes(f"== a\n! detour p0\n! end\n{chain}== p3000\n! return") == []


def test_a_long_chain_of_limits_needs_no_deep_stack():
    stats = "".join(f"! stat s{n} = 1, max = s{n + 1}\n" for n in range(2000))
    assert codes(f"{stats}! stat s2000 = 1\n== a\n! roll s0\n    ? else\n! end") == []


def test_many_conditions_do_not_hide_that_two_are_complementary():
    flags = [f"f{n}" for n in range(200)]
    tests = "".join(f"! if has {flag} or has A\n    Words.\n" for flag in flags)
    text = f"! allow never-gained\n! flag A, {', '.join(flags)}\n== a\n! if has A -> b\n{tests}"
    assert codes(text + "! if not has A -> b\n== b\n! end") == []
    assert codes(text + "== b\n! end") == ["dead-end"]


def test_slips_are_matched_among_thousands_of_names():
    chain = "".join(f"== cellar{n}\n-> celar{n + 1}\n" for n in range(2000))
    found = check_book(book(f"{chain}== cellar2000\n! end"))
    assert [each.hint for each in found] == [f"Did you mean “cellar{n + 1}”?" for n in range(2000)]


@pytest.mark.parametrize("mark", ["[[", "*a ", "{", "![", "![a](", "(", "*a* \\\n"])
def test_a_very_long_line_of_marks_is_only_prose(mark):
    assert codes(f"== a\nx {mark * 20_000}x\n! end") == []


def test_a_very_long_line_of_arrows_is_one_error():
    assert codes(f"== a\n{'-> ' * 100_000}\n! end") == ["syntax"]
