"""The links between paragraphs, and those that lead nowhere."""

from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.lookalikes import did_you_mean
from turnto.checks.survey import Survey
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.grammar import command_word


def unknown_paragraphs(survey: Survey) -> Iterator[Finding]:
    book, wanted = survey.book, []
    for setting in survey.settings("start"):
        start = ast.Target(setting.span, setting.value, book.volume_at(setting.span).folder)
        if start.is_external:
            yield about("unknown-paragraph", start, "start-abroad", say("list-starts"))
        else:
            wanted.append(start)
    wanted += [each.target for section in survey.sections for each in section.references]
    destinations = survey.destinations
    for target in wanted:
        key = target.key
        if key in book.paragraphs or key in destinations.guesses or book.is_unwritten(key):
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
    book, key, word = survey.book, target.key, fold(target.text)
    volume = survey.destinations.volume_meant(key)
    if volume is None:
        folders = ", ".join(each.folder for each in book.volumes)
        return say("no-such-book", name=target.text.partition("/")[0], folders=folders)
    if meant := survey.destinations.meant(key):
        name = book.paragraphs[meant].name.text if meant in book.paragraphs else target.local
        folder = f"{volume.folder}/" if volume.folder and "/" in word else ""
        return did_you_mean(target.text, folder + name, "in-heading")
    if key in survey.destinations.pages:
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
