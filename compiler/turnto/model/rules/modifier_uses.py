"""Which stats the rules use, and for which of them they count bonuses and penalties."""

from collections.abc import Iterator

from turnto.model.declarations import Declarations
from turnto.model.rules.arguments import match_arguments
from turnto.model.rules.built_ins import BUILT_INS
from turnto.model.rules.scope import Scope
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes


class ModifierUses:
    """Stats are given by their keys."""

    def __init__(self, book: Declarations) -> None:
        self._book, rules = book, book.rules
        self.named: set[str] = set()
        self.counted: set[str] = set()
        self.counting: set[ast.Name] = set()
        """The names of the parameters whose argument comes to `modifier`."""
        self.read_by_hand: set[str] = set()
        """The attributes that an author's own loop over `flags()` may read."""
        self._listed: dict[tree.Declaration, set[str]] = {}
        """Those that each one puts in a list, or takes the name of."""
        written = (each for file in rules.files for each in file.declarations)
        code = {each: [*_code_of(each)] for each in (*written, *rules.originals.values())}
        for owner, parts in code.items():
            self._note(owner, parts)
        calls = {x: [each for each in code[x] if isinstance(each, tree.Call)] for x in code}
        known = -1
        while known < (known := len(self.counting)):
            for owner, own in calls.items():
                for term in [term for call in own for term in self._counted_by(call)]:
                    self._follow(term, owner)
        authors = [each for x in code if not rules.is_built_in(x) for each in code[x]]
        if "flags" in map(self._built_in, authors):
            fields = (each.field for each in authors if isinstance(each, tree.Part))
            self.read_by_hand = self.named | {rules.field_key(each) for each in fields if each}

    def _note(self, owner: tree.Declaration, parts: list[ast.Node]) -> None:
        scope = Scope(self._book, _parameters(owner))
        wholes = (each for each in parts if isinstance(each, tree.Part) and each.field)
        unread = {part for each in wholes for part in (each.whole, each.field)}
        lists = [x for x in parts if isinstance(x, tree.Listing) or self._built_in(x) == "name"]
        listed = {*nodes(lists)}
        self._listed[owner] = set()
        for name in (each for each in parts if isinstance(each, ast.Name) and each not in unread):
            (self._listed[owner] if name in listed else self.named).add(scope.variable(name) or "")

    def _built_in(self, node: ast.Node) -> str | None:
        if not isinstance(node, tree.Call) or self._book.rules.called(node):
            return None
        return BUILT_INS.get(node.name.key)

    def _counted_by(self, call: tree.Call) -> list[tree.Term]:
        routine = self._book.rules.called(call)
        if routine is None:
            return [each.value for each in call.arguments if self._built_in(call) == "modifier"]
        wanted = [each for each in routine.parameters if each.name in self.counting]
        matched = match_arguments(call.name, routine, call.arguments, "en")[0] if wanted else {}
        return [matched[each].value for each in wanted if each in matched]

    def _follow(self, term: tree.Term, owner: tree.Declaration) -> None:
        """A local of any other sort may hold whatever was passed, or was put in a list there."""
        if isinstance(term, tree.Call) and self._built_in(term) == "name" and term.arguments:
            term = term.arguments[0].value
        parameters = _parameters(owner)
        scope = Scope(self._book, parameters)
        if isinstance(term, ast.Name) and scope.kind(term) not in (None, "memory"):
            self.counted.add(scope.variable(term) or "")
            return
        local = scope.local(term) if isinstance(term, ast.Name) else None
        holders = [each for each in parameters if each.name.text == local]
        if not holders:
            self.counted |= self._listed[owner]
        for parameter in holders or parameters:
            self.counting.add(parameter.name)
            if isinstance(parameter.default, ast.Name):
                self.counted.add(Scope(self._book).variable(parameter.default) or "")


def _code_of(declaration: tree.Declaration) -> Iterator[ast.Node]:
    return nodes(declaration.term if isinstance(declaration, tree.Variable) else declaration)


def _parameters(declaration: tree.Declaration) -> list[tree.Parameter]:
    return declaration.parameters if isinstance(declaration, tree.Routine) else []
