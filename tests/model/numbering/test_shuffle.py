import pytest

from books import document, load
from turnto.model.numbering.shuffle import number_paragraphs

SEEDS = range(25)


def paragraphs(prefix, count):
    return "".join(f"== {prefix}{index}\n! end\n" for index in range(count))


def numbers(source, seed):
    return number_paragraphs(load(source), seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_start_pins_and_secrets_all_hold_with_no_gaps(seed):
    found = numbers(
        "! start first\n== 7\n! end\n== first\n! secret 12 -> p0\n! secret +4 -> p1\n"
        "== a\n! secret +9 -> b\n== b\n! secret -3 -> p2\n" + paragraphs("p", 16),
        seed,
    )
    assert sorted(found.values()) == list(range(1, 21))
    assert [found[name] for name in ("first", "7", "p0", "p1")] == [1, 7, 12, 5]
    assert (found["b"] - found["a"], found["p2"] - found["b"]) == (9, -3)


def test_the_seed_decides_the_shuffle():
    source = paragraphs("p", 30)
    assert numbers(source, 1) == numbers(source, 1) != numbers(source, 2)
    assert list(numbers(source, 0).values()) != list(range(1, 31))


def test_a_pin_may_take_number_one():
    assert numbers("== start\n-> 1\n== 1\n! end", 0) == {"start": 2, "1": 1}


def test_only_a_pin_makes_a_gap():
    assert sorted(numbers(paragraphs("p", 3) + "== 400\n! end", 0).values()) == [1, 2, 3, 400]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_distance_longer_than_the_book_forces_one_gap(seed):
    found = numbers("== s\n-> a\n== a\n! secret +40 -> b\n== b\n! end\n== c\n! end", seed)
    assert found == {"s": 1, "a": 2, "b": 42, "c": 3}


@pytest.mark.parametrize("seed", SEEDS)
def test_distances_that_fit_only_one_way_are_found(seed):
    source = "== s\n! end\n== a\n! secret +3 -> b\n== c\n! secret +1 -> d\n== b\n! end\n== d\n! end"
    assert numbers(source, seed) == {"s": 1, "a": 2, "c": 3, "d": 4, "b": 5}


@pytest.mark.parametrize("seed", SEEDS)
def test_chapters_are_shuffled_within_themselves(seed):
    found = numbers(f"= One\n{paragraphs('a', 6)}= Two\n{paragraphs('b', 5)}== 9\n! end", seed)
    assert sorted(found[f"a{index}"] for index in range(6)) == [1, 2, 3, 4, 5, 6]
    assert sorted(found[f"b{index}"] for index in range(5)) == [7, 8, 10, 11, 12]


def test_a_chapter_begins_after_the_last_ones_far_pin():
    found = numbers("= One\n== a\n! end\n== 100\n! end\n= Two\n== b\n! end", 0)
    assert found == {"a": 1, "100": 100, "b": 101}


def test_pages_stand_before_their_own_paragraphs():
    source = f"= Foreword\n= One\n{paragraphs('a', 3)}"
    source += f"= Two\n== 2\n! end\n{paragraphs('b', 2)}= Afterword"
    order = [section.number or section.title for section in document(source).sections]
    assert order == ["Foreword", "One", 1, 2, 3, 4, "Two", 5, 6, "Afterword"]
