"""Attributes of flags that paper states, but that play would never count."""

from collections.abc import Iterator
from typing import NamedTuple

from turnto.cache import Cache
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.declarations import Declarations
from turnto.model.modifiers import modified_stat
from turnto.model.rules.arguments import nearest
from turnto.model.rules.built_ins import BUILT_INS
from turnto.model.rules.scope import Scope
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes


class _Reading(NamedTuple):
    """What the rules do with stats, by their keys."""

    named: set[str]
    counted: set[str]
    handed_on: set[str]
    """To a function or a procedure, as names."""
    counts_any: bool
    """They ask for the modifier of whatever a parameter holds."""
    fields: set[str]
    """Those that they may read of flags by themselves."""


def idle_flag_attributes(book: Book, cache: Cache) -> Iterator[Finding]:
    flags = cache.last(_flags_with_attributes, book.declarations)
    if not flags:
        return
    rules = cache.last(_reading, book.declarations)
    roles = set[tuple[str, str]]().union(*cache.column(_roles, book.summaries))
    for name in (name for flag in flags for name, _ in flag.attributes):
        stat = modified_stat(name, book.names, book.rules)
        if stat is not None:
            phrase = _why_idle(book.names[stat], rules, roles)
            hint: Message | None = Message(f"values.{phrase}-hint", name=name.text)
        else:
            is_read = name.key in rules.fields or (name.key, "field") in roles
            phrase, hint = None if is_read else "not-a-stat", _stat_meant(name, book)
        if phrase:
            message = Message(f"values.{phrase}", name=name.text)
            yield Finding("unknown-attribute", name.span, message, hint, name=name.text)


def _why_idle(stat: ast.Declaration, rules: _Reading, roles: set[tuple[str, str]]) -> str | None:
    key, is_passed = stat.name.key, (stat.name.key, "passed") in roles
    if (stat.origin and stat.origin.kind == "derived") or key in rules.counted | rules.fields:
        return None
    if rules.counts_any and (is_passed or key in rules.handed_on):
        return None
    if is_passed or key in rules.named:
        return "rules-ignore"
    is_read = any((key, role) in roles for role in ("number", "amount", "has"))
    return None if is_read else "nothing-reads"


def _stat_meant(name: ast.Name, book: Book) -> Message | None:
    stats = (each for each in book.names.values() if each.kind == "stat")
    shown = (each for each in stats if not (each.origin and each.origin.kind == "setting"))
    named = (each.origin or tree.Named(each.span, each.name, []) for each in shown)
    return nearest(name, named, book.language)


def _flags_with_attributes(book: Declarations) -> list[ast.Declaration]:
    flags = (each for each in book.names.values() if each.kind == "flag" and each.attributes)
    return [each for each in flags if not book.rules.is_built_in(each)]


def _roles(section: Summary) -> set[tuple[str, str]]:
    fields = {(key, "field") for key in section.bindings.members}
    return {(each.name.key, each.role) for each in section.uses} | fields


def _reading(book: Declarations) -> _Reading:
    rules = book.rules
    named, counted, handed_on, fields = set[str](), set[str](), set[str](), set[str]()
    counts_any = lists_flags = False
    for declaration in (each for file in rules.files for each in file.declarations):
        scope = Scope(book, declaration.parameters if isinstance(declaration, tree.Routine) else ())
        code = declaration.term if isinstance(declaration, tree.Variable) else declaration
        for node in nodes(code):
            if isinstance(node, ast.Name):
                named.add(scope.variable(node) or "")
            elif isinstance(node, tree.Part) and node.field:
                fields.add(rules.field_key(node.field))
            elif isinstance(node, tree.Listing):
                handed_on |= _variables(node.items, scope)
            elif isinstance(node, tree.Call):
                given = _variables([each.value for each in node.arguments], scope)
                function = None if rules.called(node) else BUILT_INS.get(node.name.key)
                counted |= given if function == "modifier" else set()
                handed_on |= given if function in (None, "name") else set()
                counts_any |= function == "modifier" and not given
                lists_flags |= function == "flags" and not rules.is_built_in(node)
    return _Reading(named, counted, handed_on, counts_any, fields | named if lists_flags else set())


def _variables(terms: list[tree.Term], scope: Scope) -> set[str]:
    return {key for each in terms if isinstance(each, ast.Name) and (key := scope.variable(each))}
