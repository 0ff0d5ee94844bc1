"""Makes one book of its files."""

import re
from itertools import islice

from turnto.diagnostics import Finding, Span
from turnto.messages import Message
from turnto.model.book import Book, Chapter
from turnto.names import fold, paragraph_key
from turnto.syntax import ast
from turnto.syntax.traversal import statements

_LANGUAGES = {
    **dict.fromkeys(("en", "english", "английский"), "en"),
    **dict.fromkeys(("ru", "russian", "русский"), "ru"),
}
_LINES_TO_GUESS_FROM = 500


def gather_book(name: str, files: list[ast.StoryFile]) -> Book:
    book = Book(name, files, title=name)
    for file in files:
        book.findings += file.findings
        for declaration in file.declarations:
            _declare(book, declaration)
    for section in book.sections:
        _add_section(book, section)
    _apply_settings(book)
    if not book.paragraphs:
        span = Span(files[0].path, 1, 1, 1)
        message, hint = Message("gathering.empty-book"), Message("gathering.first-paragraph")
        # Whatever else is wrong comes of the missing heading.
        book.findings = [Finding("empty-book", span, message, hint)]
    return book


def _duplicate(phrase: str, name: str, span: Span, first: Span, **where: str) -> Finding:
    message = Message(f"gathering.{phrase}", name=name, file=first.file, line=first.line)
    code = "duplicate-paragraph" if phrase == "duplicate-paragraph" else "duplicate-name"
    return Finding(code, span, message, Message(f"gathering.{phrase}-hint"), name=name, **where)


def _declare(book: Book, declaration: ast.Declaration) -> None:
    name = declaration.name
    first = book.names.setdefault(name.key, declaration)
    if first.guessed and not declaration.guessed:
        book.names[name.key] = declaration
    elif first is not declaration and not declaration.guessed:
        book.findings.append(_duplicate("duplicate-name", name.text, name.span, first.span))


def _add_section(book: Book, section: ast.Paragraph | ast.Page) -> None:
    is_page = isinstance(section, ast.Page)
    if not book.chapters or (is_page and book.chapters[-1].paragraphs):
        book.chapters.append(Chapter())
    if isinstance(section, ast.Page):
        book.chapters[-1].pages.append(section)
        return
    name = section.name
    first = book.paragraphs.setdefault(name.key, section)
    if first is section:
        book.chapters[-1].paragraphs.append(section)
        return
    book.duplicates.append(section)
    if not first.unreadable and not section.unreadable:
        book.findings.append(
            _duplicate("duplicate-paragraph", name.text, name.span, first.span, paragraph=name.text)
        )


def _apply_settings(book: Book) -> None:
    settings: dict[str, ast.Setting] = {}
    for setting in (setting for file in book.files for setting in file.settings):
        first = settings.setdefault(setting.name, setting)
        if setting.name != "use" and fold(first.value) != fold(setting.value):
            book.findings.append(
                _duplicate("duplicate-setting", setting.value, setting.span, first.span)
            )
    values = {name: setting.value for name, setting in settings.items()}
    book.title = values.get("title") or book.name
    book.author = values.get("author") or None
    book.open_world = "open" in settings
    book.planned = "planned" in settings
    if "start" in settings:
        book.start = book.paragraphs.get(paragraph_key(values["start"]))
    else:
        book.start = next(iter(book.paragraphs.values()), None)
    language = _LANGUAGES.get(fold(values.get("language", "")))
    book.language = language or _guess_language(book)
    if language is None and "language" in settings:
        message = Message("gathering.unknown-language", name=values["language"])
        hint = Message("gathering.languages")
        span = settings["language"].span
        book.findings.append(Finding("syntax", span, message, hint, name=values["language"]))


def _guess_language(book: Book) -> str:
    prose = (
        part.text
        for section in book.sections
        for statement in statements(section.body)
        if isinstance(statement, ast.Prose | ast.Choice)
        for part in statement.parts
        if isinstance(part, ast.Words)
    )
    sample = " ".join(islice(prose, _LINES_TO_GUESS_FROM))
    sample = sample or " ".join(book.files[0].lines[:_LINES_TO_GUESS_FROM])
    cyrillic, latin = (len(re.findall(letters, sample)) for letters in ("[А-яЁё]", "[A-Za-z]"))
    return "ru" if cyrillic > latin else "en"
