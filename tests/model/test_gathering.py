import pytest

from stories import book


def test_the_defaults_come_from_the_file_and_its_first_paragraph():
    story = book("== a\n== b")
    assert (story.title, story.author, story.start.name.text) == ("book", None, "a")
    assert not story.open_world and not story.planned


def test_settings_replace_the_defaults():
    story = book('! title "T"\n! author "A"\n! start B\n! open\n! language RU\n== a\n== b')
    assert (story.title, story.author, story.start.name.text) == ("T", "A", "b")
    assert (story.open_world, story.language) == (True, "ru")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("== harbour\nИдёт дождь.\n! end victory", "ru"),
        ("== гавань\nIt rains.\n! конец победа", "en"),
        ("== гавань\n! конец", "ru"),
    ],
)
def test_the_language_is_guessed_from_the_prose(text, language):
    assert book(text).language == language


def test_a_page_after_paragraphs_begins_a_chapter():
    chapters = book("= One\n= Two\n== a\n== b\n= Three\n== c\n= Last").chapters
    assert [(len(each.pages), len(each.paragraphs)) for each in chapters] == [
        (2, 2),
        (1, 1),
        (1, 0),
    ]


@pytest.mark.parametrize(
    ("first", "second"), [("well", "WELL"), ("ёж", "Еж"), ("й", "и\u0306"), ("7", "007")]
)
def test_spellings_of_one_paragraph_name(first, second):
    story = book(f"== {first}\n== {second}")
    [finding] = story.findings
    assert (finding.code, story.line(finding.span)) == ("duplicate-paragraph", 2)


def test_paragraphs_and_declarations_have_separate_names():
    story = book("! item Well\n== well")
    assert (story.findings, story.names["well"].name.text) == ([], "Well")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('! title "A"\n! title "B"', ["duplicate-name"]),
        ('! title "A"\n! title "A"', []),
        ("! counter a\n! stat A", ["duplicate-name"]),
        ("! language fr", ["syntax"]),
    ],
)
def test_declarations_that_cannot_hold(text, expected):
    assert [finding.code for finding in book(f"{text}\n== a").findings] == expected


@pytest.mark.parametrize("text", ["", "// nothing", "Words.", "= Page\nWords."])
def test_a_book_needs_a_paragraph(text):
    assert [finding.code for finding in book(text).findings] == ["empty-book"]
