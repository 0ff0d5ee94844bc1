import pytest

import turnto

END = "== a\n! end"
LOOP = "== a\n* Again -> a"
ONLY_ONE = 'starts = ["one"]'


def found(root):
    return [(each.code, each.paragraph, each.name) for each in turnto.check(root)]


def uses(word):
    return f"! codeword {word}\n== a\n! gain {word}\n! if has {word}\n    Yes.\n! end"


def test_a_codeword_may_be_given_in_one_book_and_tested_in_another(series):
    root = series(
        one="! codeword Anchor\n== a\n! gain Anchor\n-> three/a",
        two=END,
        three="== a\n! if has Anchor -> two/a\n! end",
    )
    assert found(root) == []


@pytest.mark.parametrize(
    ("second", "is_same"),
    [
        ('! параметр GOLD "coins" = 1d6+2, макс = 9', True),
        ('! stat gold "coins" = 1d6 + 3, max = 9', True),
        ('! stat gold "pieces" = 1d6 + 2, max = 9', False),
        ('! stat gold "coins" = 1d6 + 2', True),
        ('! stat gold "coins" = 1d6 + 2, max = 8', False),
        ('! stat gold "coins" = 1d6 + 2, min = 1', False),
        ('! item gold "coins"', False),
    ],
)
def test_a_declaration_may_be_repeated_but_only_its_start_changed(series, second, is_same):
    story = "\n== a\n! gain 1 gold\n! end"
    root = series(one='! stat gold "coins" = 1d6 + 2, max = 9' + story, two=second + story)
    assert found(root) == ([] if is_same else [("duplicate-name", None, "gold")])


def test_one_book_may_not_repeat_itself(series):
    root = series(one=f"! flag x\n{END}", two=f"! flag x\n! flag x\n{END}")
    assert [(each.code, each.line) for each in turnto.check(root)] == [("duplicate-name", 2)]


def test_a_series_has_one_language(series):
    assert found(series(one=f"! language ru\n{END}", two=f"! язык русский\n{END}")) == []
    root = series(one=f"! language ru\n{END}", two=f"! language en\n{END}")
    assert found(root) == [("duplicate-name", None, "en")]


def test_a_bare_target_stays_in_its_book(series):
    root = series(one="== A\n-> Tower", two="== tower\n! end")
    assert found(root) == [("unknown-paragraph", "one/A", "Tower")]
    assert "Did you mean" not in turnto.check(root)[0].message


@pytest.mark.parametrize(
    ("target", "hint"),
    [
        ("second/towr", "“second/tower”"),
        ("secnd/tower", "“second/tower”"),
        ("towr", "“town”"),
        ("elsewhere/tower", "Its folders are: one, second."),
        ("second/31", "in the book “second” with: == 31"),
    ],
)
def test_suggestions_keep_to_the_book_meant(series, target, hint):
    root = series(
        one=f"== a\n* X -> {target}\n* Y -> town\n== town\n! end", second="== tower\n! end"
    )
    [finding] = turnto.check(root)
    assert (finding.code, finding.name) == ("unknown-paragraph", target)
    assert hint in finding.hint


def test_a_misspelt_or_unreadable_link_gives_one_finding(series):
    for line in ("-> two/towr", "! if ( -> two/tower"):
        assert len(found(series(ONLY_ONE, one=f"== a\n{line}", two="== tower\n! end"))) == 1


def test_a_book_starts_in_itself(series):
    assert found(series(one=f"! start one/a\n{END}", two=END)) == []
    root = series(one=f"! start two/a\n{END}", two=END)
    assert found(root) == [("unknown-paragraph", None, "two/a")]


def test_only_ways_in_are_starts(series):
    assert found(series(one=END, two=END)) == []
    assert found(series(ONLY_ONE, one=END, two=END)) == [("unreachable-paragraph", "two/a", "a")]


@pytest.mark.parametrize(
    ("open_book", "trapped"), [(None, ["one/a", "two/a"]), ("two", ["one/a"]), ("one", [])]
)
def test_open_holds_for_its_book_or_from_the_first_for_all(series, open_book, trapped):
    books = {name: "! open\n" * (name == open_book) + LOOP for name in ("one", "two")}
    assert found(series(**books)) == [("no-way-out", name, "a") for name in trapped]


def test_pins_and_typed_numbers_go_by_book(series):
    root = series(
        one="== a\nTurn to 7.\n-> 7\n== 7\n! end",
        two="== a\n-> 7\n== 7\n! end",
        three="== a\nTurn to 7.\n! end",
    )
    assert found(root) == [("typed-number", "three/a", "7")]


@pytest.mark.parametrize(
    "secrets",
    [
        "! secret +4 -> two/b",
        "! secret -> two/b",
        "! secret 9 -> two/b\n! secret 9 -> one/a2",
        "! secret 5 -> two/b",
    ],
)
def test_secrets_that_cannot_cross(series, secrets):
    root = series(one=f"== a\n{secrets}\n-> a2\n== a2\n! end", two="== 5\n-> b\n== b\n! end")
    assert [code for code, *_ in found(root)] == ["number-clash"]


def test_codewords_begin_with_their_books_letter(series):
    root = series(one=uses("anchor"), two=uses("Candle"), three=uses("Çedilla"))
    assert found(root) == [("codeword-letter", None, "Candle")]


def test_russian_letters_skip_five(series):
    letters = [chr(code) for code in range(ord("А"), ord("Я") + 1) if chr(code) not in "ЙЪЫЬ"]
    books = {f"b{n}": f"! язык ru\n{uses(letter + 'ол')}" for n, letter in enumerate(letters)}
    assert found(series(**books)) == []
    books["b8"] = uses("Йод")
    assert found(series(**books)) == [("codeword-letter", None, "Йод")]


def test_a_repeated_codeword_need_suit_only_one_book(series):
    assert found(series(one=uses("Bell"), two=uses("Bell"))) == []


def test_a_planned_book_accepts_any_target_and_has_every_codeword(series):
    root = series(
        one="== a\n! if has Bell -> two/30\nSee [[two/anywhere]].",
        two="! planned\n! codeword Bell, Book",
    )
    assert found(root) == []


def test_drafts_are_checked_line_by_line_and_lead_into_other_books(series):
    root = series(
        one=f"{END}\n== back\n! end",
        two="! planned\n== x\n* Go -> one/back\n* Stay -> y\n== z\n== w\n! gain Nothing",
    )
    assert found(root) == [("undefined-codeword", "two/w", "Nothing")]


@pytest.mark.parametrize("books", [{"one": "== a\n-> two/a", "two": ""}, {"one": "! planned"}])
def test_a_book_must_be_written_or_planned_and_one_written(series, books):
    assert found(series(**books)) == [("empty-book", None, None)]
