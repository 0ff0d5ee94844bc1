"""What an editor does with the making of a hero, whose lists look like prose and choices."""

import pytest

from turnto.editor.completion import completions
from turnto.editor.highlighting import colours
from turnto.editor.preview import preview_at
from turnto.editor.search import Search, matches

STORY = """\
! stat MIGHT = 3
! item key
! item lamp
! offset key +4
! group gear: key, lamp

! hero "Who you are"
    * Friar of the key: MIGHT = 2, 1 of gear
        A man of few words: none.
    ! spend 2: MIGHT
        // The dear things.
        lamp, cost = 2
    ! roll 1d2
        ? 1-2: key

== gate
! let toll = 2
* Say: more of it -> gate
! secret key -> gate
! lose toll MIGHT
! end
"""


@pytest.fixture
def story(desk):
    return desk.write({"a.turn": STORY})


def test_a_list_is_code_and_the_rest_is_words(story):
    snapshot, path = story.file("a.turn")
    found = [(at.line, story.text(snapshot, at)) for at, _ in colours(snapshot, path)]
    assert [text for line, text in found if line in (7, 8, 11)] == [
        *("*", "MIGHT", "=", "2", "1", "of", "gear"),
        *("lamp", "=", "2"),
    ]
    search = Search("of", whole_words=True, prose_only=True)
    assert [each.line for each in matches(snapshot, search)] == [7, 8, 17]
    assert not [*matches(snapshot, Search("cost", prose_only=True))]


@pytest.mark.parametrize(
    ("cursor", "offered", "not_offered"),
    [
        ("key: M|IGHT", {"MIGHT", "gear", "of"}, {"gate"}),
        ("Friar o|f", set(), {"MIGHT", "of"}),
        ("words: n|one", set(), {"MIGHT"}),
        ("spend 2: M|IGHT", {"MIGHT"}, {"gate"}),
        ("lamp, c|ost", {"cost", "times", "lamp"}, {"gate"}),
        ("1-2: k|ey", {"key"}, {"gate"}),
        ("Say: m|ore", set(), {"MIGHT"}),
        ("offset k|ey", {"key", "lamp"}, {"MIGHT"}),
        ("secret k|ey", {"key"}, {"lamp"}),
        ("lose t|oll", {"toll"}, {"gate"}),
    ],
)
def test_completion(story, cursor, offered, not_offered):
    texts = {each.text for each in completions(*story.at("a.turn", cursor))[1]}
    assert (offered - texts, not_offered & texts) == (set(), set())


@pytest.mark.parametrize("slip", ["", " (", ", nothing"])
def test_the_print_preview_shows_the_heros_page(desk, slip):
    desk.write({"a.turn": STORY.replace("1 of gear", f"1 of gear{slip}")})
    preview = preview_at(*desk.at("a.turn", "few wo|rds")[:3])
    [page] = preview.excerpt.document.sections
    assert (page.title, preview.lines, bool(preview.errors)) == (
        "Who you are",
        range(15),
        bool(slip),
    )
    assert "few words" in repr(page).replace("\\xa0", " ")
