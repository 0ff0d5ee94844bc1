"""A book with rules as its readers meet it: checked, printed, and played in both interpreters."""

import turnto
from books import errors, outline
from player.interpreters import Play, in_both
from turnto.bundle.validation import check_bundle
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.paper.assembly import make_document


def problems(book):
    return [each.code for each in turnto.check(book)]


def _assert_sound(book):
    assert errors(book) == []


def played(book, /, *moves, dice=(), **options):
    _assert_sound(book)
    bundle = check_bundle(turnto.compile(book))
    reports = in_both(Play(bundle, list(moves), dice=list(dice), **options))
    assert [each["error"] for each in reports if each["error"]] == []
    return reports


def printed(book, volume=0):
    _assert_sound(book)
    return make_document(book, number_paragraphs(book), book.volumes[volume])


def first_printed(book):
    return outline(printed(book).sections[0].blocks)
