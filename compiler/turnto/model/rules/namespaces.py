"""The names that each rules file sees, where an author's may hide those of a built-in system."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.names import fold
from turnto.resources import reserved_names
from turnto.syntax import ast
from turnto.syntax.rules import tree

_Named = TypeVar("_Named", bound=tree.Named)
Sort = Literal["variables", "attributes", "routines"]


@dataclass
class Namespace:
    """Each table is by every spelling, folded."""

    variables: dict[str, tree.Variable] = field(default_factory=dict)
    attributes: dict[str, tree.Variable] = field(default_factory=dict)
    routines: dict[str, tree.Routine] = field(default_factory=dict)
    word_sets: dict[str, tree.WordSet] = field(default_factory=dict)
    groups: dict[str, tree.Routine] = field(default_factory=dict)

    def over(self, other: "Namespace") -> "Namespace":
        return Namespace(
            other.variables | self.variables,
            other.attributes | self.attributes,
            other.routines | self.routines,
            other.word_sets | self.word_sets,
            other.groups | self.groups,
        )


class Namespaces:
    """A built-in system sees its own names first. The author's files and stories share `top`."""

    def __init__(self, files: list[tree.RulesFile]) -> None:
        self.findings: list[Finding] = []
        self.top = Namespace()
        self._systems = {file.path: file.system for file in files}
        self._bases = {
            (file.system, fold(use.value).partition("/")[0]) for file in files for use in file.uses
        }
        own: dict[str | None, Namespace] = {}
        # A system's last file comes after all that it uses, and the author's build on them all.
        systems = [*dict.fromkeys(file.system for file in reversed(files) if file.system)]
        for system in (*reversed(systems), None):
            for file in (each for each in files if each.system == system):
                for declaration in file.declarations:
                    self._declare(declaration)
            own[system] = self.top.over(Namespace())
        self.gathered = own.pop(None)
        """`top` as it was before any story's names hid some of it."""
        # An author's copy of a system's first file may declare what the built-in parts use.
        whole = {system: each.over(self.top) for system, each in own.items()}
        self._seen = {file.path: whole[file.system] for file in files if file.system}

    def seen_from(self, node: ast.Node) -> Namespace:
        return self._seen.get(node.span.file, self.top)

    def gives_way(self, named: tree.Named, spelling: str) -> bool:
        """Whether it is a name that a built-in system took after books might have taken it."""
        system = self._systems.get(named.span.file)
        reserved = reserved_names().get(system) if system else None
        return reserved is not None and spelling not in reserved[_sort(named)]

    def hide(self, table: dict[str, _Named], spelling: str) -> None:
        """Take it from the author. With its main spelling go the others, and it gets a new id."""
        named = table.pop(spelling)
        if spelling == fold(named.name.text) or not self.gives_way(named, spelling):
            for each in [key for key, other in table.items() if other is named]:
                del table[each]
            named.name.bound = f"{self._systems[named.span.file]}.{fold(named.name.text)}"

    def add(self, table: dict[str, _Named], named: _Named) -> None:
        for name in named.spellings:
            first = table.setdefault(name.key, named)
            if first is not named:
                self.findings.append(self._duplicate(name, named, first))
                return

    def _declare(self, named: tree.Declaration) -> None:
        top = self.top
        if isinstance(named, tree.Variable):
            self._make_room(top.attributes, named)
            if named.kind == "attribute":
                self.add(top.attributes, named)
            else:
                self._make_room(top.variables, named)
                self.add(top.variables, named)
        elif isinstance(named, tree.Routine) and named.kind == "group":
            # No code names a group, so another system's can simply be replaced.
            ours, keys = self._systems[named.span.file], {each.key for each in named.spellings}
            namesakes = (top.groups[key] for key in keys & top.groups.keys())
            theirs = {each for each in namesakes if self._systems[each.span.file] != ours}
            top.groups = {key: each for key, each in top.groups.items() if each not in theirs}
            self.add(top.groups, named)
        elif isinstance(named, tree.Routine | tree.WordSet):
            self._make_room(top.routines, named)
            self._make_room(top.word_sets, named)
            if isinstance(named, tree.Routine):
                self.add(top.routines, named)
            else:
                self.add(top.word_sets, named)

    def _make_room(self, table: dict[str, _Named], named: tree.Named) -> None:
        for spelling in self._hidden_by(named, table):
            self.hide(table, spelling)

    def _hidden_by(self, named: tree.Named, table: dict[str, _Named]) -> Iterator[str]:
        ours = self._systems[named.span.file]
        for key in (each.key for each in named.spellings if each.key in table):
            theirs = self._systems[table[key].span.file]
            builds_on = theirs and (ours is None or (ours, theirs) in self._bases)
            # No code calls a rule, so nothing is left that goes by the old one.
            is_new_rule = builds_on and _is_rule(named) and _is_rule(table[key])
            if theirs != ours and (is_new_rule or self.gives_way(table[key], key)):
                yield key

    def _duplicate(self, name: ast.Name, named: tree.Named, first: tree.Named) -> Finding:
        hint = Message("gathering.duplicate-paragraph-hint")
        if first.span.file != named.span.file and not self._systems[named.span.file]:
            hint = Message(
                "rules.change-it", word=named.span.source_line.split()[0], name=name.text
            )
        where = {"file": first.span.file, "line": first.span}
        message = Message("gathering.duplicate-name", name=name.text, **where)
        return Finding("duplicate-name", name.span, message, hint, name=name.text)


def _is_rule(named: tree.Named) -> bool:
    return isinstance(named, tree.Routine) and named.kind == "rule"


def _sort(named: tree.Named) -> Sort:
    if isinstance(named, tree.Variable):
        return "attributes" if named.kind == "attribute" else "variables"
    return "routines"
