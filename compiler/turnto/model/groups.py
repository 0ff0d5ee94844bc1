"""A book's groups, gathered from its stories and its rules, each with its members."""

from collections.abc import Iterator, Mapping

from turnto.diagnostics import Finding
from turnto.messages import with_hint
from turnto.model.rules.system import RuleSystem
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.keywords import spellings
from turnto.syntax.rules import tree

Groups = dict[str, ast.Group]
"""By every spelling, folded. All but a story's are also there by id."""

ITEMS = "items"


def gather_groups(
    listed: Mapping[str, ast.Declaration],
    names: Mapping[str, ast.Declaration],
    rules: RuleSystem,
    language: str,
) -> tuple[Groups, list[Finding]]:
    """A story's group hides the rules' of that name, which hides a kind, which hides `items`."""

    def of_kind(kind: tree.Routine | None) -> tuple[ast.GroupMember, ...]:
        own = (key for key, each in names.items() if each.group is kind)
        return tuple(ast.GroupMember(key) for key in own if kind or names[key].kind == "item")

    items = ast.Group(ITEMS, "items", None, of_kind(None))
    groups = dict.fromkeys((*spellings(ITEMS), items.id), items)
    kinds = (each for each in rules.routines.values() if each.kind == "kind")
    things = tuple(key for key, each in names.items() if each.kind in ("item", "flag"))
    for table in ({name.key: kind for kind in kinds for name in kind.spellings}, rules.groups):
        made = {
            each: ast.Group(
                each.name.key,
                "kind" if each.kind == "kind" else "computed",
                each.label.plain(language) if each.label else each.spelling(language),
                of_kind(each) if each.kind == "kind" else (),
                routine=each if each.kind == "group" else None,
                within=() if each.kind == "kind" or "lose" in each.changes else things,
                exclusive="exclusive" in each.picking,
                repeats="repeat" in each.picking,
            )
            for each in set(table.values())
        }
        # A kind stays exclusive though another group takes its name.
        groups |= {made[each].id: made[each] for each in table.values()}
        groups |= {key: made[each] for key, each in table.items()}
    gatherer = _Gatherer(listed, names, groups)
    return groups | {key: gatherer.group(key) for key in listed}, gatherer.findings


def each_group(groups: Groups) -> list[ast.Group]:
    return list({each.id: each for each in groups.values()}.values())


class _Gatherer:
    """Opens out the groups that a story's groups have as members."""

    def __init__(
        self,
        listed: Mapping[str, ast.Declaration],
        names: Mapping[str, ast.Declaration],
        others: Groups,
    ) -> None:
        self._listed, self._names, self._others = listed, names, others
        self._made: dict[str, ast.Group | None] = {}
        """None while its own members are being gathered."""
        self.findings: list[Finding] = []

    def group(self, key: str) -> ast.Group:
        if made := self._made.get(key):
            return made
        self._made[key] = None
        declaration, members = self._listed[key], dict[str, ast.GroupMember]()
        exclusive, written = "exclusive" in declaration.picking, set[str]()
        for amount in declaration.members:
            if amount.name.key in written:
                self._report("duplicate-name", amount.name, "member-twice")
            written.add(amount.name.key)
            for member in self._members(amount):
                members.setdefault(member.key, member)
                if exclusive and self._names[member.key].kind in ("stat", "counter"):
                    self._report("wrong-kind", amount.name, "exclusive-number")
        self._made[key] = group = ast.Group(
            key,
            "listed",
            declaration.label,
            tuple(members.values()),
            exclusive=exclusive,
            repeats="repeat" in declaration.picking,
        )
        return group

    def _members(self, amount: ast.Amount) -> Iterator[ast.GroupMember]:
        """A name that is not declared is left out, and is reported like any other."""
        name, size = amount.name, amount.quantity and constant(amount.quantity)
        if not size:
            self._report("impossible-value", name, "no-amount")
        elif name.key in self._names:
            yield ast.GroupMember(name.key, size)
        elif name.key in self._made and not self._made[name.key]:
            self._report("impossible-value", name, "within-itself")
        elif name.key in self._listed or name.key in self._others:
            inner = self.group(name.key) if name.key in self._listed else self._others[name.key]
            if inner.routine or size != 1:
                self._report("wrong-kind", name, "not-fixed" if inner.routine else "group-amount")
            yield from inner.members

    def _report(self, code: str, name: ast.Name, phrase: str) -> None:
        message, hint = with_hint(f"groups.{phrase}", name=name.text)
        self.findings.append(Finding(code, name.span, message, hint, name=name.text))
