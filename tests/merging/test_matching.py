import random

from turnto.merging.matching import Features, Matching

TALE = """
1 the gate is shut and the guard is asleep > 2 3
2 a narrow stair winds up into the dark > 4
3 the moat is cold and full of eels > 5
4 you are dead
5 you are dead
"""


def sections(text):
    lines = (line.partition(">") for line in text.strip().splitlines())
    return [Features(own.split()[0], own.split()[1:], links.split()) for own, _, links in lines]


def paired(old, new):
    old, new = sections(old), sections(new)
    return {old[here].name: new[there].name for here, there in Matching(old, new).pairs.items()}


def test_after_a_shuffle_paragraphs_with_the_same_words_are_told_apart_by_their_links():
    shuffled = """
    1 the gate is shut and the guard is asleep > 5 4
    2 you are dead
    3 you are dead
    4 the moat is cold and full of eels > 2
    5 a narrow stair winds up into the dark > 3
    """
    assert paired(TALE, shuffled) == {"1": "1", "2": "5", "3": "4", "4": "3", "5": "2"}


def test_a_paragraph_that_is_renamed_and_wholly_rewritten_is_known_by_its_neighbours():
    mine = TALE.replace("> 2 3", "> tower 3")
    mine = mine.replace("2 a narrow stair winds up into the dark", "tower steps lead skywards")
    assert paired(TALE, mine) == {"1": "1", "2": "tower", "3": "3", "4": "4", "5": "5"}


def test_a_new_paragraph_that_takes_an_old_number_is_not_the_old_paragraph():
    longer = """
    1 the gate is shut and the guard is asleep > 3 4 2
    2 knocking only hurts your knuckles > 1
    3 a narrow stair winds up into the dark > 5
    4 the moat is cold and full of eels > 6
    5 you are dead
    6 you are dead
    """
    assert paired(TALE, longer) == {"1": "1", "2": "3", "3": "4", "4": "5", "5": "6"}


def test_a_deleted_paragraph_has_no_pair():
    kept = [each for each in TALE.splitlines() if not each.startswith(("2", "4"))]
    shorter = "\n".join(kept).replace("> 2 3", "> 3")
    assert paired(TALE, shorter) == {"1": "1", "3": "3", "5": "5"}


def test_another_book_has_little_in_common_though_its_numbers_agree():
    other = "1 the ship is leaving orbit > 2 3\n2 an alarm sounds > 3\n3 you are home"
    assert Matching(sections(TALE), sections(other)).share < 0.2
    assert Matching(sections(TALE), sections(TALE)).share == 1


def test_a_chain_of_identical_paragraphs_is_followed_from_its_start():
    names = [str(each) for each in range(1, 41)]
    shuffled = ["1", *random.Random(1).sample(names[1:], 39)]

    def chain(order):
        words = ["a maze begins here", *["the passage goes on"] * 39]
        lines = zip(order, words, [*order[1:], ""], strict=True)
        return "\n".join(f"{a} {b} > {c}" for a, b, c in sorted(lines, key=lambda x: int(x[0])))

    assert paired(chain(names), chain(shuffled)) == dict(zip(names, shuffled, strict=True))
