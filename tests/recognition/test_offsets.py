"""Things that add to a paragraph's number, and the paragraphs that nothing else leads to."""

import pytest

import turnto
from turnto.cache import Cache
from turnto.recognition.book import proposals_of
from turnto.recognition.proposals import patched

BOOK = """\
! item key "{key}"
== 1
[[{key} ! gain key]]. {told} [[10]] [[20]]
== 10
{door}
! end as ""
== 20
{cliff} [[10]]
== 50
{opened}
! end victory
"""
ENGLISH = {
    "key": "brass key",
    "door": "The door is locked.",
    "cliff": "A cliff.",
    "opened": "The brass key opens the door.",
}
RUSSIAN = {
    "key": "медный ключ",
    "door": "Дверь заперта.",
    "cliff": "Обрыв.",
    "opened": "Медным ключом вы отпираете дверь.",
}


def offsets(text):
    book = turnto.load_text(text)
    return [each for each in proposals_of(book, Cache()) if each.kind == "offset"]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (ENGLISH, "At a lock, add 40 to the number of the paragraph. With a rope, add 30 to it."),
        (ENGLISH, "It is marked (+40). You see a rope (+30)."),
        (RUSSIAN, "У замка прибавьте 40 к номеру параграфа."),
        (RUSSIAN, "У замка прибавьте к номеру параграфа 40."),
    ],
)
def test_the_secret_is_suggested_where_it_fits_and_then_works(words, told):
    text = BOOK.format(told=told, **words)
    (proposal,) = offsets(text)
    assert proposal.doubt and proposal.span.chunk.lines[0] == "== 10"
    answer, lines = proposal.answers[0], proposal.span.chunk.lines
    text = text.replace("\n".join(lines), "\n".join(patched(lines, answer.patches)))
    text = "\n".join([*(each.line for each in answer.declarations), text])
    book = turnto.load_text(text)
    assert (book.offsets["key"].number, offsets(text)) == (40, [])
    assert turnto.play(book, choose=[1, "@50"]).to_json()["ending"] == "victory"


def test_a_subtraction_that_fits_nothing_suggests_nothing():
    assert offsets(BOOK.format(told="Subtract 40 from the paragraph number.", **ENGLISH)) == []
