"""Makes one book of its stories' chunks, or of the books of a series."""

import re
from collections import Counter
from dataclasses import replace
from itertools import chain, islice

from turnto.cache import Cache
from turnto.diagnostics import Chunk, Finding
from turnto.messages import Message
from turnto.model.book import Book, Chapter, Volume
from turnto.model.declarations import declarations_in, duplicate
from turnto.model.lookups import Lookups
from turnto.model.numbering.frozen import frozen_numbers
from turnto.model.rules.data import link_data
from turnto.model.rules.system import RuleSystem
from turnto.model.sections import numbered_sections
from turnto.model.summary import summarise
from turnto.names import fold, unique_key
from turnto.syntax import ast
from turnto.syntax.story import parse_chunk, story_file
from turnto.syntax.traversal import statements

Stories = dict[Volume, list[list[Chunk]]]
"""For each volume, which is as its settings describe it, the chunks of each of its files."""

_LANGUAGES = {
    **dict.fromkeys(("en", "english", "английский"), "en"),
    **dict.fromkeys(("ru", "russian", "русский"), "ru"),
}
_LINES_TO_GUESS_FROM = 500
_OF_A_VOLUME = ("title", "author", "start", "open", "planned")


def assemble(name: str, stories: Stories, rules: RuleSystem, cache: Cache) -> Book:
    chunks = [*chain.from_iterable(file for files in stories.values() for file in files)]
    trees = cache.each_in(Lookups(rules, "", {}), _parsed, chunks)
    findings: list[Finding] = []
    language = _language(trees, findings, cache)
    declaring = [each for each in trees if each.declarations]
    declared = cache.last(declarations_in, declaring, rules, language, cache)
    summaries = cache.each_in(Lookups(declared.rules, language, declared.names), summarise, trees)
    bound = iter([each.tree for each in summaries])
    volumes = [
        replace(each, files=[story_file([*islice(bound, len(own))]) for own in files], chapters=[])
        for each, files in stories.items()
    ]
    written = iter(declared.written)
    for file in (each for volume in volumes for each in volume.files):
        file.declarations = [*islice(written, len(file.declarations))]
    book = Book(name, volumes, declared, summaries, title=name, findings=findings)
    for volume in volumes:
        _gather(book, volume)
    if not book.is_series:
        book.title = volumes[0].title
    book.author = ", ".join(dict.fromkeys(each.author for each in volumes if each.author)) or None
    book.findings += declared.bindings.findings
    book.findings += (
        each for own in summaries if own.tree.has_calls for each in own.bindings.findings
    )
    link_data(book, cache)
    book.stubs = _stubs(book)
    begun = [volume for volume in volumes if not volume.unwritten] or volumes[:1]
    if empty := [each for each in begun if not any(own.paragraphs for own in each.chapters)]:
        # Whatever else is wrong comes of the missing heading.
        book.findings = [_empty(volume) for volume in empty]
    return book


def _parsed(chunk: Chunk, book: Lookups) -> ast.ChunkTree:
    return parse_chunk(chunk, book.command)


def _gather(book: Book, volume: Volume) -> None:
    book.findings += (each for file in volume.files for each in file.findings)
    written = (each for file in volume.files for each in file.settings)
    settings = _settings([each for each in written if each.name in _OF_A_VOLUME], book.findings)
    values = {name: setting.value for name, setting in settings.items()}
    volume.title = values.get("title") or volume.title
    volume.author = values.get("author") or None
    volume.open_world = "open" in settings
    volume.planned = "planned" in settings
    if volume.unwritten:
        volume.entry = False
        return
    _add_chapters(book, volume)
    if "start" not in settings:
        volume.start = next((own for each in volume.chapters for own in each.paragraphs), None)
    elif book.volume_of(key := volume.key(values["start"])) is volume:
        volume.start = book.paragraphs.get(key)
    if volume.frozen_entries:
        volume.frozen = frozen_numbers(volume.frozen_entries, numbered_sections(volume))


def _add_chapters(book: Book, volume: Volume) -> None:
    chapters, titles = volume.chapters, Counter[str]()
    prefix = f"{fold(volume.folder)}/" if volume.folder else ""
    for section in chain.from_iterable(file.sections for file in volume.files):
        if isinstance(section, ast.Page):
            if not chapters or chapters[-1].paragraphs:
                chapters.append(Chapter(key=prefix + unique_key(fold(section.title), titles)))
            chapters[-1].pages.append(section)
        elif (first := book.paragraphs.setdefault(section.name.key, section)) is section:
            if not chapters:
                chapters.append(Chapter())
            chapters[-1].paragraphs.append(section)
        else:
            book.duplicates.append(section)
            if not first.unreadable and not section.unreadable:
                name = section.name
                book.findings.append(
                    duplicate("duplicate-paragraph", name.text, name.span, first.span)
                )


def _stubs(book: Book) -> dict[str, ast.Paragraph]:
    """A paragraph for each place in a planned book that a written one leads to."""
    stubs: dict[str, ast.Paragraph] = {}
    if not any(volume.unwritten for volume in book.volumes):
        return stubs
    linking = [each for each in book.summaries if each.external]
    sources = [each for each in linking if book.paragraphs.get(each.key or "") is each.heading]
    for source in (*sources, *(each for each in linking if each.chunk in book.chapters_with_data)):
        for target, kind, _ in source.external:
            volume = book.volume_of(target.key)
            if kind != "printed" and volume and volume.unwritten and target.key not in stubs:
                name = ast.Target(target.span, target.local, volume.folder)
                stubs[target.key] = ast.Paragraph(target.span, name, None)
    return stubs


def _empty(volume: Volume) -> Finding:
    phrase, hint = "empty-book", "paragraph-or-planned" if volume.folder else "first-paragraph"
    if volume.unwritten:
        phrase, hint = "all-planned", "write-one"
    span = volume.files[0].span_at(1)
    return Finding("empty-book", span, Message(f"gathering.{phrase}"), Message(f"gathering.{hint}"))


def _settings(written: list[ast.Setting], findings: list[Finding]) -> dict[str, ast.Setting]:
    settings: dict[str, ast.Setting] = {}
    for setting in written:
        first = settings.setdefault(setting.name, setting)
        if _meaning(first) != _meaning(setting):
            is_one_book = first.span.chunk.home == setting.span.chunk.home
            phrase = "duplicate-setting" if is_one_book else "two-languages"
            findings.append(duplicate(phrase, setting.value, setting.span, first.span))
    return settings


def _meaning(setting: ast.Setting) -> str:
    value = fold(setting.value)
    return _LANGUAGES.get(value, value) if setting.name == "language" else value


def _language(trees: list[ast.ChunkTree], findings: list[Finding], cache: Cache) -> str:
    written = [each for tree in trees for each in tree.settings if each.name == "language"]
    setting = _settings(written, findings).get("language")
    language = _LANGUAGES.get(fold(setting.value)) if setting else None
    if setting and language is None:
        message = Message("gathering.unknown-language", name=setting.value)
        hint = Message("gathering.languages")
        findings.append(Finding("syntax", setting.span, message, hint, name=setting.value))
    return language or cache.last(language_by_letters, _sample(trees))


def _sample(trees: list[ast.ChunkTree]) -> str:
    prose = (
        part.text
        for tree in trees
        if tree.heading
        for statement in statements(tree.body)
        if isinstance(statement, (ast.Prose, ast.Choice))
        for part in statement.parts
        if isinstance(part, ast.Words)
    )
    first_file = (each.chunk for each in trees if each.chunk.file == trees[0].chunk.file)
    lines = (line for each in first_file for line in each.lines)
    return " ".join(islice(prose, _LINES_TO_GUESS_FROM)) or " ".join(
        islice(lines, _LINES_TO_GUESS_FROM)
    )


def language_by_letters(sample: str) -> str:
    cyrillic, latin = (
        sum(map(len, re.findall(letters, sample))) for letters in ("[А-яЁё]+", "[A-Za-z]+")
    )
    return "ru" if cyrillic > latin else "en"
