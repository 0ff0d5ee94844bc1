"""What the work on one chunk may ask about the book's names and rules."""

from collections.abc import Mapping
from functools import cached_property

from turnto.cache import Context, lookup
from turnto.model.modifiers import by_flag, find_modifiers
from turnto.model.rules.system import RuleSystem
from turnto.syntax import ast
from turnto.syntax.rules import tree


class Lookups(Context):
    def __init__(
        self,
        rules: RuleSystem,
        language: str,
        names: Mapping[str, ast.Declaration],
        groups: Mapping[str, ast.Group] | None = None,
    ) -> None:
        super().__init__()
        self._rules, self._language, self._names = rules, language, names
        self._groups = groups or {}
        exclusive = (each for each in self._groups.values() if each.exclusive)
        self._exclusive = {member.key for each in exclusive for member in each.members}
        self._group_spellings = {key for key in self._groups if key not in names and "#" not in key}

    @lookup
    def rules(self) -> RuleSystem:
        return self._rules

    @lookup
    def command(self, key: str) -> tree.Routine | None:
        return self._rules.commands.get(key)

    @lookup
    def spellings(self) -> dict[str, str]:
        return self._rules.spellings

    @lookup
    def language(self) -> str:
        return self._language

    @lookup
    def declaration(self, key: str) -> ast.Declaration | None:
        return self._names.get(key)

    @lookup
    def modifying_flags(self) -> dict[str, tuple[str, ...]]:
        return self._modifying_flags

    @cached_property
    def _modifying_flags(self) -> dict[str, tuple[str, ...]]:
        return by_flag(find_modifiers(self._names, self._rules))

    @lookup
    def group(self, key: str) -> ast.Group | None:
        return self._groups.get(key)

    @lookup
    def group_spellings(self) -> set[str]:
        """Those that the book has not taken for other names."""
        return self._group_spellings

    @lookup
    def exclusive_names(self) -> set[str]:
        """The keys of the members of exclusive groups."""
        return self._exclusive
