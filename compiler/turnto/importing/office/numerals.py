"""A count, written as a list or a field writes it."""

from string import ascii_lowercase

LATIN = ascii_lowercase
RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"
BULLET = "•"

_ROMAN = (
    *(("m", 1000), ("cm", 900), ("d", 500), ("cd", 400)),
    *(("c", 100), ("xc", 90), ("l", 50), ("xl", 40)),
    *(("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1)),
)
_LARGEST_IN_LETTERS = 3999


def roman(number: int) -> str:
    if not 0 < number <= _LARGEST_IN_LETTERS:
        return str(number)
    letters = ""
    for sign, worth in _ROMAN:
        times, number = divmod(number, worth)
        letters += sign * times
    return letters


def repeated(number: int, alphabet: str) -> str:
    """After z come aa and bb."""
    if not 0 < number <= _LARGEST_IN_LETTERS:
        return str(number)
    times, place = divmod(number - 1, len(alphabet))
    return alphabet[place] * (times + 1)


def positional(number: int, alphabet: str) -> str:
    """After z come aa and ab."""
    letters, rest = "", number
    while rest > 0:
        rest, place = divmod(rest - 1, len(alphabet))
        letters = alphabet[place] + letters
    return letters or str(number)


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def in_word(number: int, form: str) -> str:
    """A form that is not known here, such as a number in words, is written in digits."""
    match form:
        case "none":
            return ""
        case "lowerRoman" | "roman":
            return roman(number)
        case "upperRoman" | "ROMAN" | "Roman":
            return roman(number).upper()
        case "lowerLetter" | "alphabetic":
            return repeated(number, LATIN)
        case "upperLetter" | "ALPHABETIC" | "Alphabetic":
            return repeated(number, LATIN).upper()
        case "russianLower":
            return repeated(number, RUSSIAN)
        case "russianUpper":
            return repeated(number, RUSSIAN).upper()
        case "ordinal" | "Ordinal":
            return ordinal(number)
        case "numberInDash" | "ArabicDash":
            return f"- {number} -"
        case "decimalZero":
            return f"{number:02}"
    return _padded(number, form)


def in_writer(number: int, form: str, repeats: bool = False) -> str:
    """`form` is an example, such as `i` or `А, Б, .., Аа, Аб, ... (ru)`."""
    first = form[:1]
    if first in ("i", "I"):
        letters = roman(number)
    elif first in ("a", "A", "а", "А"):
        spell = repeated if repeats or "бб" in form.lower() else positional
        letters = spell(number, LATIN if first.isascii() else RUSSIAN)
    elif form.startswith("1st"):
        return ordinal(number)
    else:
        return _padded(number, form) if form else ""
    return letters.upper() if first.isupper() else letters


def _padded(number: int, example: str) -> str:
    """An example such as `001, 002, 003, ...` gives the width."""
    return str(number).zfill(min(len(example) - len(example.lstrip("0")), 8) + 1)
