"""A story's calls, each joined to its rule or function and its arguments made what that takes."""

import re
from dataclasses import dataclass, field, replace

from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.lookups import Lookups
from turnto.model.rules.arguments import (
    changes_argument,
    match_arguments,
    nearest,
    problem,
    slip_for,
)
from turnto.model.rules.blocks import bind_inserts
from turnto.model.rules.functions import (
    bind_built_in,
    built_in_for,
    is_min_or_max,
    numbers_as_tests,
    repeated_options,
)
from turnto.model.rules.system import CONSTANTS, find_named
from turnto.model.rules.traits import is_fixed, number_trait
from turnto.model.ticks import bind_ticks
from turnto.model.values import constant
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.expressions import as_number
from turnto.syntax.rules import tree
from turnto.syntax.rules.steps import NAME_KINDS
from turnto.syntax.traversal import nodes

_Bound = ast.RuleCall | ast.Call | ast.Member | ast.Value | ast.Declaration | ast.Holds
_TARGET = re.compile(r"[-\w]+(?:/[-\w]+)?")


@dataclass
class Bindings:
    """What binding learns besides what it writes into the tree."""

    findings: list[Finding] = field(default_factory=list)
    refused: set[str] = field(default_factory=set)
    """The keys of the names in arguments that no parameter took."""
    wanted: dict[ast.Name, tree.Routine] = field(default_factory=dict)
    """The undeclared names that are passed where one of a kind is needed, with that kind."""
    members: set[str] = field(default_factory=set)
    """The `b` of each `a.b`, folded."""
    called: set[tree.Routine] = field(default_factory=set)
    groups: set[ast.Group] = field(default_factory=set)
    targets: set[str] = field(default_factory=set)
    """The keys of the paragraphs that are passed."""
    detours: set[ast.Target] = field(default_factory=set)
    """The paragraphs that are passed for the reader to come back from."""

    def add(self, other: "Bindings") -> None:
        self.findings += other.findings
        self.refused |= other.refused
        self.wanted |= other.wanted


NO_BINDINGS = Bindings()


def bind_calls(root: object, book: Lookups, found: Bindings = NO_BINDINGS) -> Bindings:
    """Adds to what is `found` already."""
    binder = _Binder(book, Bindings() if found is NO_BINDINGS else found)
    ticks = []
    for node in nodes(root):
        if isinstance(node, ast.Tick):
            ticks.append(node)
        if isinstance(node, ast.Member):
            binder.found.members.add(fold(node.field.text))
        if isinstance(node, _Bound):
            binder.visit(node)
    binder.found.findings += numbers_as_tests(binder.tests)
    binder.found.findings += bind_ticks(root, ticks, book) if ticks else ()
    return binder.found


class _Binder:
    def __init__(self, book: Lookups, found: Bindings) -> None:
        self.found = found
        self._group = book.group
        self._rules, self._language = book.rules(), book.language()
        self._declaration = book.declaration
        self.tests: list[ast.Call] = []
        """The calls that stand as conditions."""
        self._of_rules: set[ast.Call] = set()
        self._passed_whole: set[ast.Node] = set()
        """Calls that are arguments by themselves, whose result the rule words as it likes."""
        self._settled: set[ast.Node] = set()
        """The parts of a paragraph's name, and of whatever has a finding already."""

    def visit(self, node: _Bound) -> None:
        if node in self._settled:
            return
        if isinstance(node, ast.RuleCall):
            self._of_rules.add(node.call)
            if isinstance(node, ast.DataLine):
                self._table(node)
            else:
                bind_inserts(node, self._rules, self._declaration)
                self.found.called.update(each.routine for each in node.inserts)
        elif isinstance(node, ast.Call):
            self._call(node)
        elif isinstance(node, ast.Member):
            self._member(node)
        elif isinstance(node, ast.Value):
            self._braces(node)
        elif isinstance(node, ast.Holds):
            self._test(node.call)
        elif isinstance(node, ast.Declaration) and node.details:
            self._modifiers(node, node.details)
            self._details(node.details)
        else:
            for each in nodes(node):
                if isinstance(each, ast.Call) and built_in_for(each, self._rules):
                    continue
                if isinstance(each, (ast.Call, ast.Member)) and each not in self._settled:
                    self._report("syntax", each, "not-in-declaration")
                    self._refuse(each)

    def _test(self, call: ast.Call) -> ast.Holds:
        self.tests.append(call)
        return ast.Holds(call.span, call)

    def _modifiers(self, flag: ast.Declaration, details: ast.Call) -> None:
        """A name of a kind that is like a flag takes a stat's name as a plain flag does."""
        kind = self._rules.named(details.name, "kind")
        for argument in details.arguments.copy() if kind and flag.kind == "flag" else ():
            name, value = argument.name, argument.value
            if not (kind and name) or find_named(kind.parameters, name):
                continue
            stat = self._declaration(name.key)
            if stat and stat.kind == "stat" and isinstance(value, ast.Expression):
                details.arguments.remove(argument)
                name.bound = self._rules.attribute_key(name)
                flag.attributes.append((name, value))

    def _details(self, details: ast.Call) -> None:
        self._of_rules.add(details)
        self._call(details)
        self._settled.update(nodes(details))
        for parameter, value in details.passed.items():
            if not is_fixed(value):
                # The rules file has the finding for a trait that is a paragraph.
                if parameter.kind != "paragraph":
                    self._report("bad-argument", value, "trait-changes")
                self._refuse(value)
                details.passed[parameter] = ast.Number(value.span, 0)

    def _table(self, line: ast.DataLine) -> None:
        data, call = self._rules.named(line.call.name, "data"), line.call.name.text
        if data is None or data.broken:
            return
        if data.table is None and line.outcomes:
            self._report("syntax", line.outcomes[0], "no-table", call=call)
        words = self._rules.word_set(data.table.words) if data.table else None
        for entry in line.outcomes:
            if words is None or not isinstance(entry, ast.Entry):
                return
            if word := find_named(words.words, entry.word):
                entry.meaning = word.name.text
            else:
                hint = nearest(entry.word, words.words, self._language)
                self._report("undefined-name", entry.word, "no-word", hint, call=call)

    def _refuse(self, node: object) -> None:
        parts = list(nodes(node))
        self._settled.update(parts)
        self.found.refused.update(each.key for each in parts if isinstance(each, ast.Name))

    def _braces(self, value: ast.Value) -> None:
        """In a book with no rules, `{f(x)}` and `{notes.txt}` can only be text."""
        if not self._rules.files and any(
            (isinstance(each, ast.Call) and not is_min_or_max(each, self._rules))
            or (isinstance(each, ast.Member) and not self._declaration(each.name.key))
            for each in nodes(value.expression)
        ):
            value.expression, value.on_screen = ast.Number(value.span, 0), False

    def _report(
        self, code: str, node: ast.Node, phrase: str, hint: Message | None = None, **values: object
    ) -> None:
        self.found.findings.append(problem(code, node, phrase, hint, **values))

    def _member(self, member: ast.Member) -> None:
        declaration = self._declaration(member.name.key)
        if declaration is None or declaration.guessed:
            return
        rules = self._rules
        key = member.field.bound = rules.field_key(member.field)
        attributes = rules.attribute_fields(declaration)
        if declaration.kind == "flag" and (stat := self._declaration(key)) and stat.kind == "stat":
            member.stat = key
        if declaration.details and key not in attributes:
            member.value = number_trait(declaration.details, key, rules)
            if member.value is None:
                self._report("undefined-name", member.field, "no-trait", owner=member.name.text)
        elif declaration.kind in ("item", "flag") and (
            key in attributes or rules.attribute_key(member.field)
        ):
            member.changes = declaration.kind == "item" and rules.may_change(key)
            if not member.changes:
                member.value = (constant(attributes[key]) or 0) if key in attributes else 0
        elif declaration.kind != "stat" or not (
            key == "start" or (key == "max" and declaration.maximum)
        ):
            self._report("undefined-name", member.field, "no-such-part", owner=member.name.text)

    def _call(self, call: ast.Call) -> None:
        rules = self._rules
        if call not in self._of_rules and (function := built_in_for(call, rules)):
            if mistake := bind_built_in(call, function):
                self.found.findings.append(mistake)
                self._refuse(call.arguments)
            return
        routine = rules.routines.get(fold(call.name.text))
        is_worded = routine and (routine.paper or routine.broken or call in self._passed_whole)
        is_taken = call in self._of_rules or (routine and routine.kind == "function" and is_worded)
        group = None if is_taken else self._group(fold(call.name.text))
        if call.of_group or (group and group.source != "kind"):
            self._group_call(call)
            return
        if routine is None or (routine.kind != "function" and call not in self._of_rules):
            if routine:
                self._report("wrong-kind", call.name, f"{routine.kind}-as-value")
            else:
                hint = self._function_meant(call)
                self._report("undefined-name", call.name, "no-function", hint)
            self._refuse(call.arguments)
            return
        if routine.kind == "function" and not is_worded:
            hint = Message(
                "rules.not-for-stories" if rules.is_built_in(routine) else "rules.give-wording"
            )
            self._report("wrong-kind", call.name, "no-wording", hint)
        self._match(call, routine)

    def _group_call(self, call: ast.Call) -> None:
        """The checks report a group that does not exist, with the one that was meant."""
        call.of_group = call.of_group or "count"
        call.group = group = self._group(fold(call.name.text))
        if group:
            self.found.groups.add(group)
        if group and group.routine:
            self._match(call, group.routine)
            return
        if group and call.arguments:
            message = Message("groups.no-arguments", name=call.name.text)
            self.found.findings.append(Finding("bad-argument", call.arguments[0].span, message))
        self._refuse(call.arguments if group else call)

    def _match(self, call: ast.Call, routine: tree.Routine) -> None:
        call.routine, language = routine, self._language
        self.found.called.add(routine)
        arguments = (
            _with_list_gathered(routine, call.arguments)
            if call in self._of_rules
            else call.arguments
        )
        matched, findings = match_arguments(call.name, routine, arguments, language)
        self.found.findings += findings
        self._refuse([each for each in arguments if each not in matched.values()])
        call.passed = {each: self._argument(each, argument) for each, argument in matched.items()}
        for parameter, value in call.passed.items():
            if isinstance(value, ast.Alternatives) and routine.kind != "rule":
                call.passed[parameter] = self._no_alternatives(value)
            for each in value.options if isinstance(value, ast.Alternatives) else [value]:
                is_derived = isinstance(each, ast.Handle) and self._is_derived(each.name)
                if (
                    isinstance(each, ast.Handle)
                    and is_derived
                    and changes_argument(self._rules, parameter, routine)
                ):
                    self._report("wrong-kind", each.name, "derived-passed", call=call.name.text)

    def _no_alternatives(self, value: ast.Alternatives) -> ast.Number:
        self._report("bad-argument", value, "no-alternatives")
        self._refuse(value)
        return ast.Number(value.span, 0)

    def _function_meant(self, call: ast.Call) -> Message | None:
        """One with no wording is the rules' own, unless it makes an argument as `foe` does."""
        rules = self._rules
        functions = [each for each in rules.routines.values() if each.kind == "function"]
        worded = [each for each in functions if each.paper]
        makers = (
            each
            for each in (functions if call in self._passed_whole else ())
            if each.aliases or not rules.is_built_in(each)
        )
        return slip_for(call.name, [*worded, *makers]) or nearest(call.name, worded, self._language)

    def _is_derived(self, name: ast.Name) -> bool:
        variable = self._rules.shared_variable(name)
        return variable is not None and variable.kind == "derived"

    def _argument(
        self, parameter: tree.Parameter, argument: ast.Argument[ast.Passed]
    ) -> ast.Passed:
        kind, value, rules = parameter.kind, argument.value, self._rules
        group = rules.named(parameter.own_kind, "kind")
        if parameter.or_kind and isinstance(value, ast.Name):
            kind, group = "name", rules.named(parameter.or_kind, "kind")
        if words := rules.word_set(parameter.own_kind):
            return self._word(words, parameter, argument)
        if isinstance(value, ast.Alternatives) and kind in ("any", *NAME_KINDS):
            self.found.findings += repeated_options(value)
            each_alone = (replace(argument, value=each.name) for each in value.options)
            given = [self._argument(parameter, each) for each in each_alone]
            names = (each.name if isinstance(each, ast.Handle) else each for each in given)
            fitting = [ast.Handle(each.span, each) for each in names if isinstance(each, ast.Name)]
            return ast.Alternatives(value.span, fitting)
        if kind == "number" and isinstance(value, ast.Condition):
            return as_number(value)
        if kind == "condition" and isinstance(value, ast.Call):
            return self._test(value)
        if kind == "paragraph":
            name = value.text if isinstance(value, ast.Quoted) else "".join(argument.source.split())
            if _TARGET.fullmatch(name):
                self._settled.update(nodes(value))
                target = ast.Target(value.span, name, value.span.chunk.home)
                self.found.targets.add(target.key)
                if parameter.is_detour:
                    self.found.detours.add(target)
                return target
        elif kind == "group" and isinstance(value, ast.Name | ast.Call):
            argument.value = (
                value if isinstance(value, ast.Call) else ast.Call(value.span, value, [])
            )
            argument.value.of_group = "members"
            return argument.value
        elif kind in NAME_KINDS and isinstance(value, ast.Name):
            declared = self._declaration(value.key)
            if declared is None and group:
                self.found.wanted[value] = group
            if declared is None or declared.guessed or self._fits(declared, kind, group):
                return ast.Handle(value.span, value)
        elif (
            kind == "any"
            or (kind == "list" and isinstance(value, ast.Listing))
            or (kind == "text" and isinstance(value, ast.Quoted))
        ):
            return self._as_it_is(value)
        elif kind in ("number", "condition") and (word := self._constant(value)):
            return word
        elif isinstance(
            value, {"number": ast.Expression, "condition": ast.Condition}.get(kind, ())
        ):
            return value
        spelling = parameter.spelling(self._language)
        wanted = Message(f"rules.kind-{kind}")
        if group:
            wanted = Message("rules.kind-own", kind=group.spelling(self._language))
        self._report("bad-argument", value, "wrong-argument", argument=spelling, wanted=wanted)
        self._refuse(value)
        return ast.Number(value.span, 0)

    def _fits(self, declared: ast.Declaration, kind: str, group: tree.Routine | None) -> bool:
        # Its own call may not be bound yet, if it is declared further down.
        own = self._rules.named(declared.details.name, "kind") if declared.details else None
        return own is group if group else kind == "name" or (kind == declared.kind and not own)

    def _word(
        self, words: tree.WordSet, parameter: tree.Parameter, argument: ast.Argument[ast.Passed]
    ) -> ast.Quoted:
        value, language = argument.value, self._language
        self._settled.update(nodes(value))
        name = ast.Name(
            value.span, value.text if isinstance(value, ast.Quoted) else argument.source
        )
        word = find_named(words.words, name)
        if word is None:
            hint = nearest(name, words.words, language)
            self._report("undefined-name", name, "no-word", hint, call=parameter.spelling(language))
        return ast.Quoted(value.span, word.name.text if word else "")

    def _as_it_is(self, value: ast.Passed) -> ast.Passed:
        if isinstance(value, ast.Listing):
            return ast.Listing(value.span, [self._as_it_is(item) for item in value.items])
        if isinstance(value, ast.Alternatives):
            return self._no_alternatives(value)
        if isinstance(value, ast.Name) and self._declaration(value.key):
            return ast.Handle(value.span, value)
        self._passed_whole.add(value)
        return self._constant(value) or value

    def _constant(self, value: ast.Passed) -> ast.Number | None:
        """`yes` or `no`, unless the book has taken the word for a name of its own."""
        if (
            isinstance(value, ast.Name)
            and value.key in CONSTANTS
            and not self._declaration(value.key)
        ):
            return ast.Number(value.span, CONSTANTS[value.key] or 0)
        return None


def _with_list_gathered(
    rule: tree.Routine, arguments: list[ast.Argument[ast.Passed]]
) -> list[ast.Argument[ast.Passed]]:
    """`! market sword, mail` needs no square brackets: a list takes the unnamed that are left."""
    unnamed = [each for each in arguments if each.name is None]
    place = next((index for index, each in enumerate(rule.parameters) if each.kind == "list"), None)
    rest = [] if place is None else unnamed[place:]
    if not rest or isinstance(rest[0].value, ast.Listing):
        return arguments
    listing: ast.Passed = ast.Listing(rest[0].span, [each.value for each in rest])
    gathered = ast.Argument(rest[0].span, None, listing, "")
    return [gathered if each is rest[0] else each for each in arguments if each not in rest[1:]]
