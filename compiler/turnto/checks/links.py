"""The links between paragraphs, and those that lead nowhere."""

from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.lookalikes import did_you_mean
from turnto.checks.survey import Survey
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.book import Book
from turnto.syntax import ast
from turnto.syntax.grammar import command_word
from turnto.syntax.traversal import targets


def written_links(book: Book) -> list[tuple[str, str]]:
    """The distinct pairs of keys that a jump, choice, link, secret or detour joins."""
    pairs = (
        (paragraph.name.key, target.key)
        for paragraph in book.sections
        if isinstance(paragraph, ast.Paragraph)
        for target in sorted(targets(paragraph.body), key=lambda target: target.span)
        if target.key in book.paragraphs
    )
    return list(dict.fromkeys(pairs))


def unknown_paragraphs(survey: Survey) -> Iterator[Finding]:
    wanted = [ast.Target(setting.span, setting.value) for setting in survey.settings("start")]
    wanted += [each.target for section in survey.sections for each in section.references]
    destinations = survey.destinations
    for target in wanted:
        key = target.key
        if key in survey.book.paragraphs or key in destinations.guesses:
            continue
        # A page that holds commands already has the error: it should have been a paragraph.
        if destinations.pages.get(key) not in survey.faulty:
            yield about("unknown-paragraph", target, "unknown-paragraph", _hint(survey, target))


def guards_on_printed_links(survey: Survey) -> Iterator[Finding]:
    for section in survey.sections:
        for _, kind, link in section.references:
            if kind == "printed" and link and _is_guarded(link.guards):
                yield Finding("syntax", link.span, say("guarded-number"), say("remove-guards"))


def _is_guarded(guards: ast.Guards) -> bool:
    return bool(guards.conditions or guards.payments or guards.once or guards.repeat)


def _hint(survey: Survey, target: ast.Target) -> Message:
    book, key = survey.book, target.key
    if meant := survey.destinations.meant(key):
        return did_you_mean(target.text, book.paragraphs[meant].name.text, "in-heading")
    if key in survey.destinations.pages:
        return say("that-is-a-page", name=target.text)
    if "/" in key:
        return say("no-series")
    if command_word(key) in ("end", "return"):
        return say("that-is-a-command", name=key)
    write = say("write-paragraph", name=target.text)
    if key in book.names:
        return say("that-is-a-name", kind=say(f"kind-{book.names[key].kind}"), write=write)
    return write
