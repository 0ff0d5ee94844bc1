"""What a name means in the code of a rules file."""

from collections.abc import Iterable

from turnto.model.declarations import Declarations
from turnto.model.rules.system import CONSTANTS
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.rules.steps import NAME_KINDS


class Scope:
    """Letter case counts here alone, so that the argument `combat` can stand beside `COMBAT`."""

    def __init__(self, book: Declarations, parameters: Iterable[tree.Parameter] = ()) -> None:
        self._book = book
        self._locals: dict[str, str] = {}
        self.handles: set[str] = set()
        """The parameters that hold a declared name."""
        for parameter in parameters:
            self._locals.update({name.text: parameter.name.text for name in parameter.spellings})
            if parameter.kind in NAME_KINDS:
                self.handles.add(parameter.name.text)

    def declare(self, name: ast.Name) -> str:
        return self._locals.setdefault(name.text, name.text)

    def local(self, name: ast.Name) -> str | None:
        if name.text in self._locals:
            return self._locals[name.text]
        if self._shared(name):
            return None
        key = fold(name.text)
        return next((local for text, local in self._locals.items() if fold(text) == key), None)

    def variable(self, name: ast.Name) -> str | None:
        """Its key in the book. The rules' own names come before the book's."""
        return None if name.text in self._locals else self._shared(name)

    def kind(self, name: ast.Name) -> str | None:
        """Of a variable."""
        key = self.variable(name)
        own = self._book.rules.variable(name)
        return key and (own.kind if own else self._book.names[key].kind)

    def holds_name(self, term: tree.Term) -> bool:
        """Whether it is a declared name, or a parameter that is sure to hold one."""
        return isinstance(term, ast.Name) and (
            self.local(term) in self.handles or self.kind(term) not in (None, "memory")
        )

    def is_constant(self, name: ast.Name) -> bool:
        """`yes`, `no` or `none`. A book's name does not change what the rules mean by these."""
        key = fold(name.text)
        return key in CONSTANTS and not self.local(name) and not self._book.rules.variable(name)

    def spellings(self) -> dict[str, str]:
        """All that a misspelling could have meant."""
        known = (name for each in self._book.rules.variables.values() for name in each.spellings)
        names = [*self._locals, *(name.text for name in known)]
        return {fold(name): name for name in reversed(names)}

    def _shared(self, name: ast.Name) -> str | None:
        rules, key = self._book.rules, fold(name.text)
        is_local = any(fold(text) == key for text in self._locals)
        if variable := rules.variable(name):
            is_authors = is_local and not rules.is_built_in(name)
            if not (is_authors and rules.namespaces.gives_way(variable, key)):
                return rules.ids.get(variable, key)
        return key if key in self._book.names and not is_local and key not in CONSTANTS else None
