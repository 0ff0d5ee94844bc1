"""What the names of styles mean, and which of a document's properties an author chose."""

import re

_HEADING = re.compile(r"(?:heading|заголовок) ?([1-9])")
_CONTENTS = re.compile(
    r"(?:toc|contents|оглавление|содержание) ?(?:[1-9]|heading)|заголовок оглавления"
)
_TITLES = ("title", "название", "заглавие", "заголовок")
_STOCK_TITLE = re.compile(
    r"(?:(?:microsoft|ms|office|word|new|document|untitled|title|normal|default|python-docx"
    r"|документ|новый|без имени|безымянный|название|заголовок)[\s\d]*)+"
    r"|microsoft word - .*|.*\.(?:docx?|dot[mx]?|odt|rtf|txt)|[\W_]*",
    re.IGNORECASE,
)
_STOCK_AUTHOR = re.compile(
    r"\b(?:user|admin|administrator|owner|author|unknown|microsoft|windows|office|apache|pc"
    r"|home|guest|acer|asus|dell|lenovo|samsung|toshiba|openxml|un-named|админ|дом|гость"
    r"|пользователь|администратор|автор|владелец|учетная)\b|[\d@_\\]",
    re.IGNORECASE,
)


def heading_level(style: str) -> int:
    found = _HEADING.fullmatch(style.lower())
    return int(found[1]) if found else 0


def is_title(style: str) -> bool:
    return style.lower() in _TITLES


def is_contents(style: str) -> bool:
    return bool(_CONTENTS.fullmatch(style.lower()))


def chosen_title(title: str) -> str:
    return "" if _STOCK_TITLE.fullmatch(title[:200]) else title


def chosen_author(author: str) -> str:
    """One word that is not spelt as a name is taken for a computer's account."""
    is_name = " " in author or (author.istitle() and "." not in author)
    return author if is_name and not _STOCK_AUTHOR.search(author) else ""
