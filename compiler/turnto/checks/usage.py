"""Names that are declared and then go to waste."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from turnto.cache import Cache
from turnto.checks.finding import about, say
from turnto.checks.lookups import BookLookups
from turnto.checks.mentions import Mention
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.declarations import Declarations
from turnto.model.operands import Role
from turnto.model.rules.arguments import nearest, problem
from turnto.model.rules.calls import Bindings
from turnto.model.rules.data import all_asked_for
from turnto.model.values import constant
from turnto.names import fold
from turnto.syntax import ast

Roles = dict[str, set[Role]]
"""By key, what the story does with each declared name whose use is clear."""
_GIVING = {"gain", "set", "visit", "passed"}


class Usage(NamedTuple):
    roles: set[tuple[str, Role]]
    """Those of misspellings count for the names that were meant."""
    unclear: set[str]
    """The keys of the names whose use an error leaves in doubt."""
    mentions: list[Mention]


def usage_in(
    mentions: list[Mention], broken: Iterable[ast.Broken], bindings: Bindings, book: BookLookups
) -> Usage:
    unclear = bindings.refused | {fold(word) for line in broken for word in line.words}
    usage = Usage(set(), unclear, mentions)
    for mention in mentions:
        name: ast.Name | None = mention.name
        if mention.meaning == "unknown":
            name = None if mention.role == "braces" else book.name_meant(mention.name.key)
        if name:
            usage.roles.add((name.key, mention.role))
            is_wrong = mention.role in ("let", "braces") or mention.misuse
            if is_wrong or mention.meaning in ("doubtful", "declared-below"):
                unclear.add(name.key)
    return usage


def find_roles(book: Book, usages: list[Usage], cache: Cache) -> Roles:
    unclear = set[str]().union(*filter(None, cache.column(_unclear, usages)))
    # What a planned book will do with its names is not known yet.
    unclear.update(*(book.declared_in(volume) for volume in book.volumes if volume.planned))
    return cache.last(_roles, book.declarations, cache.column(_used, usages), unclear)


def _used(usage: Usage) -> set[tuple[str, Role]]:
    return usage.roles


def _unclear(usage: Usage) -> set[str] | None:
    return usage.unclear or None


def _roles(declared: Declarations, used: list[set[tuple[str, Role]]], unclear: set[str]) -> Roles:
    # The rules may do anything with their own names, and with the book's that they mention.
    rules, groups = declared.rules, {each.group for each in declared.names.values()}
    unclear = unclear | declared.doubtful | rules.words
    code = [file.declarations for file in rules.files] if any(groups) else []
    listed = all_asked_for(rules, code, "kind")
    roles: Roles = {
        key: set()
        for key, each in declared.names.items()
        if not (key in unclear or each.origin or each.group in listed)
    }
    for key, role in set[tuple[str, Role]]().union(*used):
        if key in roles:
            roles[key].add(role)
    return roles


def wasted_names(book: Book, usages: list[Usage], cache: Cache) -> Iterator[Finding]:
    wasted = cache.last(_wasted, book.declarations, find_roles(book, usages, cache))
    wanted = {(each.name.key, role) for each, roles in wasted for role in roles}
    first: dict[tuple[str, Role], ast.Name] = {}
    for usage in cache.where(_has_any, usages, wanted) if wanted else ():
        for name, role, meaning, *_ in usage.mentions:
            if meaning == "declared":  # A misspelling has its finding already.
                first.setdefault((name.key, role), name)
    for declaration, roles in wasted:
        places = (first.get((declaration.name.key, role)) for role in roles)
        if not roles:
            yield about(
                "unused-declaration", declaration.name, "unused", _advice(declaration, book)
            )
        elif place := next(filter(None, places), None):
            yield _half_used(declaration, place, is_gained=roles == ("gain",))


def _advice(unused: ast.Declaration, book: Book) -> Message:
    theirs = book.rules.namespaces.gathered.variables.get(unused.name.key)
    if unused.kind == "stat" and theirs and theirs.kind in ("stat", "setting"):
        return Message("rules.adjust-it", name=unused.name.text)
    return say("use-or-remove")


def _has_any(usage: Usage, roles: set[tuple[str, Role]]) -> bool:
    return not roles.isdisjoint(usage.roles)


def _wasted(declared: Declarations, found: Roles) -> list[tuple[ast.Declaration, tuple[Role, ...]]]:
    """Each with the roles at whose first use it is to be reported, if it is used at all."""
    wasted: list[tuple[ast.Declaration, tuple[Role, ...]]] = []
    for key, roles in found.items():
        each = declared.names[key]
        if not roles:
            wasted.append((each, ()))
        elif roles.isdisjoint(_GIVING) and all(map(_starts_at_zero, declared.variants(key))):
            # A stat that stays 0 may be a bonus that is yet to be tuned.
            more: tuple[Role, ...] = ("number", "listed") if each.kind != "stat" else ()
            wasted.append((each, ("has", "pay", "lose", *more)))
        elif each.kind == "codeword" and roles <= {"gain", "lose"}:
            wasted.append((each, ("gain",)))
    return wasted


def _half_used(declaration: ast.Declaration, name: ast.Name, is_gained: bool) -> Finding:
    if is_gained:
        return about("codeword-never-tested", name, "never-tested", say("test-it", name=name.text))
    hint = say("visit-it" if declaration.kind == "counter" else "gain-it", name=name.text)
    if declaration.kind == "codeword":
        return about("codeword-never-gained", name, "never-gained", hint)
    return about("never-gained", name, "name-never-gained", hint)


def _starts_at_zero(declaration: ast.Declaration) -> bool:
    """And can rise only where the story says so: the rules may hand out their own kinds."""
    start = constant(declaration.start) if declaration.start else 0
    return start == 0 and declaration.minimum is None and not declaration.group


def unread_attributes(book: Book) -> Iterator[Finding]:
    """A misspelt `defence` would quietly make armour useless."""
    rules, names = book.rules, book.names
    odd = [
        name
        for declaration in (names.values() if rules.attributes else ())
        for name, _ in (declaration.attributes if declaration.kind == "item" else ())
        if name.bound is None and name.key not in rules.words
        if name.key not in names or names[name.key].kind != "stat"
    ]
    read = set[str]().union(*[each.bindings.members for each in book.summaries] if odd else ())
    for name in (each for each in odd if each.key not in read):
        stats = (each for each in rules.variables.values() if each.kind == "stat")
        meant = [*rules.attributes.values(), *stats]
        hint = nearest(name, meant, book.language)
        yield problem("unknown-attribute", name, "unknown-attribute", hint)
