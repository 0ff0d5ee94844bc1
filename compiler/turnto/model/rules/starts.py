"""The order in which start values are worked out, and those that depend on themselves."""

from collections.abc import Iterator

from turnto.model.declarations import Declarations
from turnto.model.rules.attributes import MEMORIES
from turnto.model.rules.scope import Scope
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import declared_local, labels
from turnto.syntax.traversal import names_in, nodes


class Starts:
    """The rules' own first, then the book's as it declares them, and each after those it needs."""

    def __init__(self, book: Declarations) -> None:
        self._book = book
        self._variables = {key: each for each, key in book.rules.ids.items()}
        self.circles: list[list[str]] = []
        """In each, every key needs the next, and the last needs the first."""
        self._order: dict[str, None] = {}
        ours = dict.fromkeys(each.name.key for each in book.written if each.kind != "group")
        theirs = [key for key in self._variables if key not in ours]
        for key in (*(key for key in theirs if not self._needs(key)), *ours, *theirs):
            self._add(key)

    @property
    def order(self) -> list[str]:
        derived = {key for key, each in self._variables.items() if each.kind == "derived"}
        first = MEMORIES if self._book.rules.may_change() else ()
        return [*first, *(key for key in self._order if key not in derived)]

    @property
    def with_derived(self) -> list[str]:
        return [*self._order]

    def _add(self, first: str) -> None:
        begun = {} if first in self._order else {first: iter(self._needs(first))}
        while begun:
            key = next(reversed(begun))
            needed = next(begun[key], None)
            if needed is None:
                self._order[key] = None
                del begun[key]
            elif needed in begun:
                self.circles.append([*begun][[*begun].index(needed) :])
            elif needed not in self._order:
                begun[needed] = iter(self._needs(needed))

    def _needs(self, key: str) -> list[str]:
        """In any book of a series."""
        return self.needs(key, self._book.variants(key))

    def needs(self, key: str, declarations: list[ast.Declaration]) -> list[str]:
        variable = self._variables.get(key)
        if variable and variable.term:
            return list(dict.fromkeys(self._read_by(variable.term, key)))
        names = (name for each in declarations for name in names_in(each.start))
        return list(dict.fromkeys(name.key for name in names if name.key in self._book.names))

    def _read_by(self, term: tree.Term, own: str) -> Iterator[str]:
        """The variables that it names, and that the functions which it calls name."""
        waiting: list[tuple[object, Scope]] = [(term, Scope(self._book))]
        called = set()
        while waiting:
            code, scope = waiting.pop()
            unread: set[ast.Name | None] = set()
            for node in nodes(code):
                if isinstance(node, tree.Step) and (local := declared_local(node)):
                    scope.declare(local)
                elif isinstance(node, ast.Name):
                    key = None if node in unread else scope.variable(node)
                    # A built-in formula may pass its own name, to look up bonuses to it.
                    if key and not (key == own and self._book.rules.is_built_in(node)):
                        yield key
                elif isinstance(node, tree.Term):
                    unread.update(labels(node))
                routine = self._book.rules.called(node) if isinstance(node, tree.Call) else None
                if routine and routine not in called:
                    called.add(routine)
                    waiting.append((routine.body, Scope(self._book, routine.parameters)))
