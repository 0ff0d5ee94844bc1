"""Attributes of flags that paper states, but that play would never count."""

from collections.abc import Iterator

from turnto.cache import Cache
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.declarations import Declarations
from turnto.model.modifiers import modified_stat
from turnto.model.rules.arguments import nearest
from turnto.model.rules.modifier_uses import ModifierUses
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes

_Roles = set[tuple[str, str]]
"""Keys, each with a role that the story gives it, or `field`, or `counted` by a rule."""


def idle_flag_attributes(book: Book, cache: Cache) -> Iterator[Finding]:
    flags = cache.last(_flags_with_attributes, book.declarations)
    if not flags:
        return
    rules = cache.last(ModifierUses, book.declarations)
    roles = _Roles().union(*cache.column(_roles, book.summaries, rules))
    for name in (name for flag in flags for name, _ in flag.attributes):
        stat = modified_stat(name, book.names, book.rules)
        if stat is not None:
            phrase = _why_idle(book.names[stat], rules, roles)
            hint: Message | None = Message(f"values.{phrase}-hint", name=name.text)
        else:
            is_read = name.key in rules.read_by_hand or (name.key, "field") in roles
            phrase, hint = None if is_read else "not-a-stat", _stat_meant(name, book)
        if phrase:
            message = Message(f"values.{phrase}", name=name.text)
            yield Finding("unknown-attribute", name.span, message, hint, name=name.text)


def _why_idle(stat: ast.Declaration, rules: ModifierUses, roles: _Roles) -> str | None:
    key, is_derived = stat.name.key, stat.origin and stat.origin.kind == "derived"
    if is_derived or key in rules.counted | rules.read_by_hand or (key, "counted") in roles:
        return None
    if (key, "passed") in roles or key in rules.named:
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


def _roles(section: Summary, rules: ModifierUses) -> _Roles:
    roles: _Roles = {(each.name.key, each.role) for each in section.uses}
    roles |= {(key, "field") for key in section.bindings.members}
    for call in nodes(section.tree.body) if section.bindings.called else ():
        passed = call.passed.items() if isinstance(call, ast.Call) else ()
        counted = nodes([value for each, value in passed if each.name in rules.counting])
        roles |= {(each.name.key, "counted") for each in counted if isinstance(each, ast.Handle)}
    return roles
