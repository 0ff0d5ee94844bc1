"""What the forms can offer: a book's paragraphs and names, and the commands of its rules."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from turnto.editor.completion import paragraph_completions, rules_called_above
from turnto.editor.insert.source_text import Writer
from turnto.files.rules import built_in_system
from turnto.files.starter import system_names
from turnto.model.book import Book
from turnto.model.rules.blocks import offered_blocks
from turnto.model.rules.system import find_named
from turnto.resources import catalogue
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes
from turnto.workspace.snapshot import Snapshot

Data = dict[str, Any]


def stock(snapshot: Snapshot, path: Path) -> Data:
    book = snapshot.book
    groups = Writer(book, book.volumes[0]).groups
    return {
        "paragraphs": [
            {"name": each.text, "detail": each.detail}
            for each in paragraph_completions(snapshot, path)
        ],
        "names": [
            *(_name(book, each) for each in book.names.values()),
            *(_group(name, each) for name, each in groups.items()),
        ],
        "commands": [
            _command(snapshot, each) for each in dict.fromkeys(book.rules.commands.values())
        ],
        "systems": [] if book.rules.files else system_names(),
    }


def advice(book: Book, routine: tree.Routine, topic: str, language: str | None = None) -> str:
    """What the wording knows of a built-in rule, and its rules file has no way to say."""
    if not book.rules.is_built_in(routine):
        return ""
    phrases, key = (
        catalogue(language or book.language, "ide-editor"),
        f"{routine.name.text}-{topic}",
    )
    # One system may have added parameters to another's rule.
    systems = [built_in_system(each.span.file) for each in (routine, *routine.parameters)]
    keys = (f"{system}-{key}" for system in (*systems, "any"))
    return next((str(phrases[each]) for each in keys if each in phrases), "")


def table_words(book: Book, routine: tree.Routine) -> list[str]:
    return _words(book, routine.table.words if routine.table else None)


def _words(book: Book, name: ast.Name | None) -> list[str]:
    words = book.rules.word_set(name)
    return [each.spelling(book.language) for each in words.words] if words else []


def _name(book: Book, declaration: ast.Declaration) -> Data:
    origin, group = declaration.origin, declaration.group
    return {
        "name": origin.spelling(book.language) if origin else declaration.name.text,
        "kind": group.name.text if group else declaration.kind,
        "label": declaration.label or "",
        "isCounted": declaration.kind not in ("codeword", "flag"),
        "isFixed": bool(origin and origin.kind == "derived"),
        "hasOffset": declaration.name.key in book.offsets,
    }


def _group(name: str, group: ast.Group) -> Data:
    label = (group.label or "").partition("|")[0]
    return {"name": name, "kind": "group", "label": label, "isCounted": True, "isFixed": False}


def outcomes_above(snapshot: Snapshot, path: Path, line: int, column: int) -> list[Data]:
    """Those that a guard at the cursor could name, with the latest rule's first."""
    language = snapshot.book.language
    results = (x for rule in rules_called_above(snapshot, path, line, column) for x in rule.results)
    labels = {x.spelling(language): x.label.plain(language) if x.label else "" for x in results}
    return [{"name": name, "detail": label} for name, label in labels.items()]


def _command(snapshot: Snapshot, routine: tree.Routine) -> Data:
    book, language, table = snapshot.book, snapshot.book.language, routine.table
    return {
        "key": routine.name.text,
        "name": routine.spelling(language),
        "kind": routine.kind,
        "isCounted": routine.like == "item",
        "about": next(_wordings(routine, language), ""),
        "parameters": [_parameter(snapshot, routine, each) for each in routine.parameters],
        "outcomes": [
            {
                "key": each.name.text,
                "label": _label(each, language),
                "isOptional": each.optional,
                "needs": [parameter.name.text for parameter in needed_with(routine, each)],
            }
            for each in routine.results
        ],
        "blocks": [
            {"key": each.name.text, "label": _label(each, language)}
            for each in offered_blocks(book.rules, routine)
        ],
        "tableWords": table_words(book, routine) if table else None,
    }


def _label(named: tree.Named, language: str) -> str:
    return named.label.plain(language) if named.label else named.spelling(language)


def needed_with(routine: tree.Routine, result: tree.Result) -> list[tree.Parameter]:
    return [found for each in result.needed_with if (found := find_named(routine.parameters, each))]


def _parameter(snapshot: Snapshot, routine: tree.Routine, parameter: tree.Parameter) -> Data:
    book = snapshot.book
    group, default = book.rules.named(parameter.own_kind, "kind"), parameter.default
    return {
        "key": parameter.name.text,
        "name": parameter.spelling(book.language),
        "label": advice(book, routine, f"{parameter.name.text}-label", snapshot.language),
        "kind": parameter.kind,
        "group": group.name.text if group else None,
        "newKind": advice(book, routine, f"{parameter.name.text}-kind"),
        "words": _words(book, parameter.own_kind),
        "isNeeded": default is None,
        "usual": str(default.value) if isinstance(default, ast.Number) else "",
        "example": advice(book, routine, parameter.name.text),
    }


def _wordings(routine: tree.Routine, language: str) -> Iterator[str]:
    """The sentences that it always prints, with a gap for each value."""
    for step in routine.paper:
        if isinstance(step, tree.Show) and step.kind == "say":
            for text in (each for each in nodes(step) if isinstance(each, tree.Text)):
                parts = text.versions[text.language_for(language)]
                yield "".join(each.text if isinstance(each, ast.Words) else "…" for each in parts)
