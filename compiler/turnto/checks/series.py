"""What only a series can get wrong."""

import unicodedata
from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.lookalikes import mixes_alphabets
from turnto.checks.lookups import BookLookups
from turnto.diagnostics import Finding
from turnto.model.declarations import Declarations
from turnto.model.summary import Summary
from turnto.names import fold
from turnto.syntax import ast

_ALPHABETS = {"en": "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ru": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ"}


def codeword_letters(book: Declarations, folders: list[str]) -> Iterator[Finding]:
    """A codeword that several books declare need only suit one of them."""
    if not folders:
        return
    letters = dict(zip(folders, _ALPHABETS[book.language], strict=False))
    for key, declaration in book.names.items():
        name = declaration.name
        if declaration.kind != "codeword" or key in book.doubtful or mixes_alphabets(name.text):
            continue
        # É is an E, but Й is no И.
        initial = unicodedata.normalize("NFD", key)[0] if book.language == "en" else key[0]
        homes = [each for each in folders if key in book.by_home.get(each, ())]
        if homes and all(initial != fold(letters.get(each, initial)) for each in homes):
            hint = say("rename-codeword", letter=letters[homes[0]])
            place = folders.index(homes[0]) + 1
            values = {"place": place, "letter": letters[homes[0]]}
            yield about("codeword-letter", name, "codeword-letter", hint, **values)


def rival_secrets(section: Summary, book: BookLookups) -> Iterator[Finding]:
    """The reader types only a number, so it must not fit secrets into two books."""
    holders: dict[int, ast.Target] = {}
    for target in (each.target for each in section.each(ast.Secret)):
        number = book.pinned_number(target.key)
        if number is not None and (first := holders.setdefault(number, target)).key != target.key:
            values = {"number": number, "other": first.text}
            yield about("number-clash", target, "rival-secrets", say("renumber"), **values)
