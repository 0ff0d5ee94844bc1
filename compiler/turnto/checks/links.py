"""The links between paragraphs, and those that lead nowhere."""

from collections.abc import Iterator

from turnto.checks.destinations import Destinations
from turnto.checks.finding import about, say
from turnto.checks.lookalikes import did_you_mean
from turnto.diagnostics import Chunk, Finding
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.grammar import command_word


def unknown_paragraphs(
    book: Book, destinations: Destinations, faulty: set[Chunk]
) -> Iterator[Finding]:
    for start in (each for each in destinations.starts if each.is_external):
        yield about("unknown-paragraph", start, "start-abroad", say("list-starts"))
    for target in destinations.missing:
        if book.is_unwritten(target.key) or target.key in destinations.guesses:
            continue
        # A page that holds commands already has the error: it should have been a paragraph.
        page = destinations.pages.get(target.key)
        if page is None or book.summaries[page].chunk not in faulty:
            hint = _hint(book, destinations, target)
            yield about("unknown-paragraph", target, "unknown-paragraph", hint)


def guards_on_printed_links(section: Summary) -> Iterator[Finding]:
    for _, kind, link in section.references:
        if kind == "printed" and link and link.guards is not ast.NO_GUARDS:
            yield Finding("syntax", link.span, say("guarded-number"), say("remove-guards"))


def _hint(book: Book, destinations: Destinations, target: ast.Target) -> Message:
    key, word = target.key, fold(target.text)
    volume = destinations.volume_meant(key)
    if volume is None:
        folders = ", ".join(each.folder for each in book.volumes)
        return say("no-such-book", name=target.text.partition("/")[0], folders=folders)
    if meant := destinations.meant(key):
        name = found.name.text if (found := book.paragraph(meant)) else target.local
        folder = f"{volume.folder}/" if volume.folder and "/" in word else ""
        return did_you_mean(target.text, folder + name, "in-heading")
    if key in destinations.pages:
        return say("that-is-a-page", name=target.local)
    if "/" in word and book.is_series:
        return say("write-paragraph-in", name=target.local, folder=volume.folder)
    if "/" in word:
        return say("no-series")
    if command_word(word) in ("end", "return"):
        return say("that-is-a-command", name=word)
    write = say("write-paragraph", name=target.text)
    if word in book.names:
        return say("that-is-a-name", kind=say(f"kind-{book.names[word].kind}"), write=write)
    return write
