"""Names that are declared and then go to waste."""

from collections import defaultdict
from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.mentions import Mention
from turnto.checks.names import misuse
from turnto.checks.survey import Survey
from turnto.diagnostics import Finding
from turnto.model.book import Book
from turnto.model.rules.data import all_asked_for
from turnto.model.values import constant
from turnto.names import fold
from turnto.syntax import ast

Uses = list[tuple[ast.Declaration, list[Mention]]]
_GIVING = ("gain", "set", "visit", "passed")


def find_uses(survey: Survey) -> Uses:
    """Each name with its mentions, misspelt ones too, unless an error leaves its use unclear."""
    unclear = survey.doubtful | {
        fold(word) for section in survey.sections for line in section.broken for word in line.words
    }
    # What a planned book will do with its names is not known yet.
    unclear.update(*(volume.declared for volume in survey.book.volumes if volume.planned))
    # The rules may do anything with their own names, and with the book's that they mention.
    unclear.update(key for key, each in survey.book.names.items() if each.origin)
    unclear.update(survey.book.rules.words, survey.book.rules.refused)
    unclear.update(_listed_by_rules(survey.book))
    uses = defaultdict(list)
    for mention in survey.mentions:
        key: str | None = mention.name.key
        if mention.meaning == "unknown":
            key = None if mention.role == "braces" else survey.speller.meant(mention.name.key)
        if key is not None:
            uses[key].append(mention)
            is_wrong = mention.role in ("let", "braces") or misuse(survey, mention)
            if is_wrong or mention.meaning in ("doubtful", "declared-below"):
                unclear.add(key)
    return [(each, uses[key]) for key, each in survey.book.names.items() if key not in unclear]


def _listed_by_rules(book: Book) -> list[str]:
    """The names of each kind that some `declared(…)` goes through."""
    grouped = {key: each.group for key, each in book.names.items() if each.group}
    code = [file.declarations for file in book.rules.files] if grouped else []
    kinds = all_asked_for(book.rules, code, "kind")
    return [key for key, kind in grouped.items() if kind in kinds]


def unused_declarations(uses: Uses) -> Iterator[Finding]:
    for declaration, mentions in uses:
        if not mentions:
            yield about("unused-declaration", declaration.name, "unused", say("use-or-remove"))


def names_never_gained(uses: Uses) -> Iterator[Finding]:
    for declaration, mentions in uses:
        if not _starts_at_zero(declaration) or any(each.role in _GIVING for each in mentions):
            continue
        # A stat that stays 0 may be a bonus that is yet to be tuned.
        roles = ("has", "pay", "lose") + ("number",) * (declaration.kind != "stat")
        if name := next(filter(None, (_first(mentions, role) for role in roles)), None):
            hint = say("visit-it" if declaration.kind == "counter" else "gain-it", name=name.text)
            if declaration.kind == "codeword":
                yield about("codeword-never-gained", name, "never-gained", hint)
            else:
                yield about("never-gained", name, "name-never-gained", hint)


def _starts_at_zero(declaration: ast.Declaration) -> bool:
    """And can rise only where the story says so: the rules may hand out their own kinds."""
    start = constant(declaration.start) if declaration.start else 0
    return start == 0 and declaration.minimum is None and not declaration.group


def codewords_never_tested(uses: Uses) -> Iterator[Finding]:
    for declaration, mentions in uses:
        is_untested = all(mention.role in ("gain", "lose") for mention in mentions)
        if declaration.kind == "codeword" and is_untested and (name := _first(mentions, "gain")):
            hint = say("test-it", name=name.text)
            yield about("codeword-never-tested", name, "never-tested", hint)


def _first(mentions: list[Mention], role: str) -> ast.Name | None:
    """A misspelling has its finding already, so it is passed over."""
    return next((m.name for m in mentions if m.role == role and m.meaning == "declared"), None)
