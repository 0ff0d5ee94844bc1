"""What only a series can get wrong."""

import unicodedata
from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.lookalikes import mixes_alphabets
from turnto.checks.survey import Survey
from turnto.diagnostics import Finding
from turnto.names import fold
from turnto.syntax import ast

_ALPHABETS = {"en": "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ru": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ"}


def codeword_letters(survey: Survey) -> Iterator[Finding]:
    """A codeword that several books declare need only suit one of them."""
    book = survey.book
    if not book.is_series:
        return
    letters = dict(zip(book.volumes, _ALPHABETS[book.language], strict=False))
    for key, declaration in book.names.items():
        name = declaration.name
        if declaration.kind != "codeword" or key in survey.doubtful or mixes_alphabets(name.text):
            continue
        # É is an E, but Й is no И.
        initial = unicodedata.normalize("NFD", key)[0] if book.language == "en" else key[0]
        homes = [volume for volume in book.volumes if key in volume.declared]
        if homes and all(initial != fold(letters.get(volume, initial)) for volume in homes):
            hint = say("rename-codeword", letter=letters[homes[0]])
            place = book.volumes.index(homes[0]) + 1
            values = {"place": place, "letter": letters[homes[0]]}
            yield about("codeword-letter", name, "codeword-letter", hint, **values)


def rival_secrets(survey: Survey) -> Iterator[Finding]:
    """The reader types only a number, so it must not fit secrets into two books."""
    for section in survey.sections if survey.book.is_series else ():
        holders: dict[int, ast.Target] = {}
        for secret in section.clauses:
            if isinstance(secret, ast.Secret) and secret.target.key in survey.pins.fixed:
                target, number = secret.target, survey.pins.fixed[secret.target.key]
                first = holders.setdefault(number, target)
                if first.key != target.key:
                    values = {"number": number, "other": first.text}
                    yield about("number-clash", target, "rival-secrets", say("renumber"), **values)
