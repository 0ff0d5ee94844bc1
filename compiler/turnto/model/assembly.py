"""Makes one book of its files, or of the books of a series."""

import re
from collections import Counter
from itertools import islice

from turnto.diagnostics import Finding, Span
from turnto.messages import Message
from turnto.model.book import Book, Chapter, Volume
from turnto.model.rules.calls import bind_calls
from turnto.model.rules.data import bind_data
from turnto.model.rules.system import RuleSystem
from turnto.model.rules.variables import adopt_variables, bind_names
from turnto.model.series import authors, find_stubs, has_same_traits, is_same
from turnto.names import fold, unique_key
from turnto.syntax import ast
from turnto.syntax.traversal import statements

_LANGUAGES = {
    **dict.fromkeys(("en", "english", "английский"), "en"),
    **dict.fromkeys(("ru", "russian", "русский"), "ru"),
}
_LINES_TO_GUESS_FROM = 500
_OF_A_VOLUME = ("title", "author", "start", "open", "planned")


def gather_book(name: str, files: list[ast.StoryFile], rules: RuleSystem | None = None) -> Book:
    return gather_volumes(name, [Volume("", files, title=name)], rules=rules)


def gather_volumes(
    name: str, volumes: list[Volume], title: str | None = None, rules: RuleSystem | None = None
) -> Book:
    book = Book(name, volumes, title=title or name, rules=rules or RuleSystem())
    bind_names(book)
    for volume in volumes:
        _gather(book, volume)
    if not book.is_series:
        book.title = volumes[0].title
    book.author = authors(volumes)
    _choose_language(book)
    adopt_variables(book)
    bind_calls(book)
    _compare_traits(book)
    bind_data(book)
    book.stubs = find_stubs(book)
    written = [volume for volume in volumes if not volume.unwritten] or volumes[:1]
    if empty := [volume for volume in written if not volume.paragraphs]:
        # Whatever else is wrong comes of the missing heading.
        book.findings = [_empty(volume) for volume in empty]
    return book


def _gather(book: Book, volume: Volume) -> None:
    for file in volume.files:
        book.findings += file.findings
        for declaration in file.declarations:
            _declare(book, volume, declaration)
    settings = _settings(book, volume.files, _OF_A_VOLUME)
    values = {name: setting.value for name, setting in settings.items()}
    volume.title = values.get("title") or volume.title
    volume.author = values.get("author") or None
    volume.open_world = "open" in settings
    volume.planned = "planned" in settings
    if volume.unwritten:
        volume.entry = False
        return
    for file in volume.files:
        for section in file.sections:
            _add_section(book, volume, section)
    _name_chapters(volume)
    if "start" not in settings:
        volume.start = next(iter(volume.paragraphs), None)
    elif book.volume_of(key := volume.key(values["start"])) is volume:
        volume.start = book.paragraphs.get(key)


def _name_chapters(volume: Volume) -> None:
    titles: Counter[str] = Counter()
    prefix = f"{fold(volume.folder)}/" if volume.folder else ""
    for chapter in volume.chapters:
        if chapter.pages:
            chapter.key = prefix + unique_key(fold(chapter.pages[0].title), titles)


def _empty(volume: Volume) -> Finding:
    phrase, hint = "empty-book", "paragraph-or-planned" if volume.folder else "first-paragraph"
    if volume.unwritten:
        phrase, hint = "all-planned", "write-one"
    span = Span(volume.files[0].path, 1, 1, 1)
    return Finding("empty-book", span, Message(f"gathering.{phrase}"), Message(f"gathering.{hint}"))


def _duplicate(phrase: str, name: str, span: Span, first: Span, **where: str) -> Finding:
    message = Message(f"gathering.{phrase}", name=name, file=first.file, line=first.line)
    code = "duplicate-paragraph" if phrase == "duplicate-paragraph" else "duplicate-name"
    return Finding(code, span, message, Message(f"gathering.{phrase}-hint"), name=name, **where)


def _declare(book: Book, volume: Volume, declaration: ast.Declaration) -> None:
    name = declaration.name
    first = book.names.setdefault(name.key, declaration)
    is_new_here = name.key not in volume.declared
    volume.declared.add(name.key)
    if first is declaration or declaration.guessed:
        return
    if first.guessed:
        book.names[name.key] = declaration
    elif is_new_here and ((first.details and declaration.details) or is_same(first, declaration)):
        book.repeats.add(declaration)
    else:
        phrase = "declared-otherwise" if is_new_here else "duplicate-name"
        book.findings.append(_duplicate(phrase, name.text, name.span, first.span))


def _compare_traits(book: Book) -> None:
    """Whether two books declare a name of a kind alike is known only once the traits are bound."""
    faulty = {finding.span[:2] for finding in book.findings}
    for repeat in [each for each in book.repeats if each.details]:
        first, name = book.names[repeat.name.key], repeat.name
        if not has_same_traits(first, repeat):
            book.repeats.remove(repeat)
            if faulty.isdisjoint([first.span[:2], repeat.span[:2]]):
                book.findings.append(
                    _duplicate("declared-otherwise", name.text, name.span, first.span)
                )


def _add_section(book: Book, volume: Volume, section: ast.Paragraph | ast.Page) -> None:
    chapters = volume.chapters
    if not chapters or (isinstance(section, ast.Page) and chapters[-1].paragraphs):
        chapters.append(Chapter())
    if isinstance(section, ast.Page):
        chapters[-1].pages.append(section)
        return
    name = section.name
    first = book.paragraphs.setdefault(name.key, section)
    if first is section:
        chapters[-1].paragraphs.append(section)
        return
    book.duplicates.append(section)
    if not first.unreadable and not section.unreadable:
        book.findings.append(
            _duplicate("duplicate-paragraph", name.text, name.span, first.span, paragraph=name.full)
        )


def _settings(
    book: Book, files: list[ast.StoryFile], names: tuple[str, ...]
) -> dict[str, ast.Setting]:
    settings: dict[str, ast.Setting] = {}
    for setting in (each for file in files for each in file.settings if each.name in names):
        first = settings.setdefault(setting.name, setting)
        if _meaning(first) != _meaning(setting):
            is_one_book = book.volume_at(first.span) is book.volume_at(setting.span)
            phrase = "duplicate-setting" if is_one_book else "two-languages"
            book.findings.append(_duplicate(phrase, setting.value, setting.span, first.span))
    return settings


def _meaning(setting: ast.Setting) -> str:
    value = fold(setting.value)
    return _LANGUAGES.get(value, value) if setting.name == "language" else value


def _choose_language(book: Book) -> None:
    setting = _settings(book, book.files, ("language",)).get("language")
    language = _LANGUAGES.get(fold(setting.value)) if setting else None
    book.language = language or guess_language(book)
    if setting and language is None:
        message = Message("gathering.unknown-language", name=setting.value)
        hint = Message("gathering.languages")
        book.findings.append(Finding("syntax", setting.span, message, hint, name=setting.value))


def guess_language(book: Book) -> str:
    prose = (
        part.text
        for section in book.sections
        for statement in statements(section.body)
        if isinstance(statement, (ast.Prose, ast.Choice))
        for part in statement.parts
        if isinstance(part, ast.Words)
    )
    sample = " ".join(islice(prose, _LINES_TO_GUESS_FROM))
    sample = sample or " ".join(book.files[0].lines[:_LINES_TO_GUESS_FROM])
    return language_by_letters(sample)


def language_by_letters(sample: str) -> str:
    cyrillic, latin = (len(re.findall(letters, sample)) for letters in ("[А-яЁё]", "[A-Za-z]"))
    return "ru" if cyrillic > latin else "en"
