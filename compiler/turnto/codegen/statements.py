"""A paragraph's tree as the flat code that interpreters run."""

from collections.abc import Mapping
from typing import Any, assert_never

from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression
from turnto.bundle.expressions import has_dice as rolls_dice
from turnto.codegen import guards as guard_code
from turnto.codegen.alternatives import PICK, alternatives_in, ask_which, picked_name
from turnto.codegen.expressions import Formula, call_arguments, compile_expression, listed_outcomes
from turnto.codegen.groups import change_call, losses_before
from turnto.codegen.inserts import Copy, Inserts, parameter_local, told_values
from turnto.codegen.jumps import land, open_test
from turnto.codegen.literals import literal
from turnto.codegen.paper_text import BookWording, PaperLine
from turnto.codegen.ticks import box_keys, shown_row, tick_next
from turnto.model.book import Book, Volume
from turnto.model.flow import Pauses, always_leaves, forced, is_plain, may_leave, pauses
from turnto.model.image import Image
from turnto.model.rules.system import find_named
from turnto.model.ticks import row_in, row_size
from turnto.names import fold, unique_key
from turnto.runtime.processor import Event
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import returns_a_value
from turnto.syntax.traversal import has_dice, links, mechanics, statements
from turnto.wording.link_labels import link_labels, mechanic_label
from turnto.wording.phrases import Text, joined, plain

_OUTCOME = "#outcome"


class CodeWriter:
    """Writes one paragraph or page."""

    def __init__(self, book: Book, wording: BookWording) -> None:
        self.book = book
        self.wording = wording
        self.code: ops.Code = []
        self.boxes: list[str] = []
        self.inserts = Inserts()
        self._paragraph: ast.Paragraph | None = None
        self._in_rules: set[ast.Statement] = set()
        """The statements of the passages that rules run."""
        self._keys: dict[str, int] = {}
        self._pauses: Pauses = {}
        self._links_are_choices = False
        self._lines_above = 0
        self._tests = guard_code.GuardTests(book)
        self._offers: dict[ast.Link | ast.Mechanic, tuple[str, ops.Text]] = {}
        """The key and the label of each link and action in the sentences so far."""
        self._worded: dict[ast.Prose, ops.Text] = {}
        self._marks: dict[ast.Link | ast.Mechanic | None, int] = {}
        self._mark = 0
        """That of the mechanic that is being carried out."""
        self._forced_met = self._forced_ahead = 0
        self._to_note: list[ast.Guards] = []
        """Those of the waiting choices that an `else` or a `then` looks back to past a change."""

    def page(self, page: ast.Page) -> list[ops.PageOperation]:
        self._lines_above = self.book.line(page.span) - page.span.row
        self._block([each for each in page.body if not isinstance(each, ast.DataLine)])
        shown = [*filter(ops.is_shown, self.code)]
        assert shown == self.code, "the checks allow nothing else on a page"
        return shown

    def paragraph(self, paragraph: ast.Paragraph) -> ops.Code:
        self._lines_above = self.book.line(paragraph.span) - paragraph.span.row
        self._paragraph = paragraph
        self._pauses = pauses(paragraph.body)
        self._links_are_choices = True
        if not all(map(is_plain, paragraph.body)):
            for each in statements(paragraph.body):
                for insert in each.inserts if isinstance(each, ast.RuleCall) else ():
                    self._in_rules.update(statements(insert.body))
                self._forced_ahead += bool(forced(each)) and each not in self._in_rules
                # An action may carry out a command of a later line.
                if isinstance(each, ast.Prose) and each.whole_line:
                    self._worded[each] = self._sentences(each)
            if size := row_in(paragraph):
                self.boxes += box_keys(size)
                self._emit(shown_row(size))
        self._block(paragraph.body)
        if not always_leaves(paragraph.body):
            for choice in self.wording.paper_text.program.everywhere:
                self._added_choice(choice, paragraph, [], [], Copy())
        self._emit({"op": "offer", "key": "last"})
        return self.code

    def paper_lines(self, lines: list[PaperLine]) -> list[ops.PageOperation]:
        return [self._paper_line(*each) for each in lines]

    def _paper_line(self, kind: str, cells: list[Text], drawn: Event | None) -> ops.PageOperation:
        if drawn:
            grid, legend, pieces = (literal(drawn[part]) for part in ("rows", "legend", "pieces"))
            return {"op": "map", "grid": grid, "legend": legend, "pieces": pieces}
        if kind in ("head", "row"):
            return {"op": "row", "cells": [*map(self._text, cells)], "head": kind == "head"}
        style: ops.Style = "prose" if kind == "prose" else "instruction"
        return {"op": "text", "text": self._text(cells[0]), "style": style}

    def stub(self, volume: Volume) -> ops.Code:
        text = self.wording.phrases.say("series.goes-on", title=volume.title)
        self._emit({"op": "text", "text": self._text(text), "style": "instruction"})
        self._emit({"op": "end", "ending": "end"})
        return self.code

    def _emit(self, operation: ops.Operation, at: ast.Node | None = None) -> None:
        if at:
            operation["line"] = self._lines_above + at.span.row
        if self._mark:
            operation["mark"] = self._mark
        self.code.append(operation)

    def _key(self, words: str) -> str:
        return unique_key(words, self._keys)

    def _expression(self, node: Formula) -> Expression:
        return compile_expression(node, self.book)

    def _stored(self, name: ast.Name) -> Expression:
        """What a change starts from, which is without any modifiers."""
        return compile_expression(name, self.book, bare=(name.key,))

    def _text(self, text: Text, keys: Mapping[Any, str] | None = None) -> ops.Text:
        runs: ops.Text = []
        for run in text:
            if not (run.em or run.strong or run.source):
                _add_plain(runs, run.text)
                continue
            styled: ops.StyledRun = {"text": run.text}
            if isinstance(run.source, ast.Value):
                styled = {"value": self._expression(run.source.expression)}
            elif not run.text:
                continue
            if run.em:
                styled["em"] = True
            if run.strong:
                styled["strong"] = True
            if keys and run.source in keys:
                styled["choice"] = keys[run.source]
            if isinstance(run.source, ast.Mechanic):
                styled["mark"] = self._marks[run.source]
            if styled.keys() != {"text"}:
                runs.append(styled)
            else:
                _add_plain(runs, run.text)
        return runs

    def _block(self, block: ast.Block) -> None:
        for statement in block:
            if statement in self._pauses:
                self._pause(statement)
            if isinstance(statement.said, ast.Mechanic):
                self._said(statement, statement.said)
            else:
                self._statement(statement)

    def _said(self, statement: ast.Statement, mechanic: ast.Mechanic) -> None:
        """Only what runs once the guards have passed is marked, so the page can tell it ran."""
        is_command = not isinstance(statement, ast.Guarded | ast.Choice)
        self._mark = self._marks[mechanic] if is_command else 0
        self._statement(statement)
        self._mark = 0

    def _pause(self, node: ast.Node | ast.Guards) -> None:
        if node in self._pauses:
            label = self.wording.phrases.raw("choice.read-on")
            self._emit({"op": "offer", "key": self._key("pause"), "readOn": label})
            for guards in self._to_note:
                self._emit(self._tests.note(guards), node if isinstance(node, ast.Node) else None)

    def _instruction(self, statement: ast.Statement) -> None:
        if not statement.said and (text := self.wording.instruction(statement)):
            self._emit({"op": "text", "text": self._text(text), "style": "instruction"})

    def _statement(self, statement: ast.Statement) -> None:
        match statement:
            case ast.Prose():
                self._prose(statement)
            case ast.Choice():
                self._choice(statement)
            case ast.Guarded():
                self._guarded(statement)
            case ast.Jump() | ast.Detour() | ast.Return() | ast.Secret():
                self._turn(statement)
            case ast.Change():
                self._instruction(statement)
                for amount in statement.amounts:
                    self._change(statement.verb, amount)
            case ast.Visit():
                self._instruction(statement)
                self._assign(statement.name, ["+", self._stored(statement.name), 1])
            case ast.Tick():
                self._instruction(statement)
                size = row_size(statement.row.key)
                tick_next(self.code, size, self._lines_above + statement.span.row)
                self._emit(shown_row(size))
            case ast.Set() | ast.Let():
                self._instruction(statement)
                value = compile_expression(statement.value, self.book, bare=(statement.name.key,))
                self._assign(statement.name, value)
            case ast.Conditional():
                self._conditional(statement)
            case ast.Roll():
                self._instruction(statement)
                self._roll(statement)
            case ast.RuleCall():
                self._instruction(statement)
                self._rule_call(statement)
            case ast.End():
                self._instruction(statement)
                on_death = self.wording.paper_text.program.on_death
                may_be_undone = statement.ending == "death" and not statement.final
                for routine in on_death if may_be_undone else ():
                    self._emit({"op": "call", "routine": routine}, statement)
                self._emit({"op": "end", "ending": statement.ending})
            case ast.Picture():
                image = self.book.images[statement.span]
                assert isinstance(image, Image)
                self._emit({"op": "picture", "picture": image.name, "caption": statement.caption})
            case ast.SceneBreak():
                self._emit({"op": "break"})
            case ast.Medium():
                self._block(statement.body if statement.medium == "screen" else [])
            case ast.Allow() | ast.Prelude() | ast.Broken():
                pass
            case _:
                assert_never(statement)

    def _turn(self, statement: ast.Jump | ast.Detour | ast.Return | ast.Secret) -> None:
        """The screen turns its own pages, so it shows only the author's own words for that."""
        if statement.wording is not None:
            self._instruction(statement)
        if isinstance(statement, ast.Jump):
            if statement in self._in_rules:
                self.code += ops.calls_of(self.wording.paper_text.program.on_interrupt)
            self._emit({"op": "goto", "to": statement.target.key}, statement)
        elif isinstance(statement, ast.Return):
            self._emit({"op": "return"}, statement)
        elif isinstance(statement, ast.Detour):
            to = statement.target.key
            self._emit({"op": "detour", "key": self._key(f"detour {to}"), "to": to}, statement)
        else:
            to = statement.target.key
            secret: ops.Secret = {"op": "secret", "key": self._key(f"secret {to}"), "to": to}
            if held := [self._expression(ast.Has(each.span, each)) for each in statement.names]:
                secret["condition"] = guard_code.all_of(held)
            self._emit(secret, statement)

    def _thrown(self, value: Expression, at: ast.Node, local: str = "#thrown") -> Expression:
        """Its dice are rolled first, for as long as a reaction asks to have them rolled again."""
        reactions = self.wording.paper_text.program.on_roll
        if not reactions or not rolls_dice(value):
            return value
        top = len(self.code)
        self._emit({"op": "let", "local": local, "value": value}, at)
        for routine in reactions:
            self._emit({"op": "call", "routine": routine, "into": "#again"}, at)
            test = self._gate([["local", "#again"]], at)
            self._emit({"op": "skip", "next": top})
            land(self.code, test)
        return ["local", local]

    def _assign(self, name: ast.Name, value: Expression) -> None:
        value = self._thrown(value, name)
        if name.key in self.book.names:
            self._emit({"op": "set", "variable": name.key, "value": value}, name)
        else:
            self._emit({"op": "let", "local": name.key, "value": value}, name)

    def _change(self, verb: str, amount: ast.Amount) -> None:
        name = amount.name
        for key in losses_before(verb, amount, self.book):
            self._emit({"op": "set", "variable": key, "value": ["min", ["get", key], 0]}, name)
        if amount.group:
            given = call_arguments(amount.group, self.book, self._expression)
            count = guard_code.quantity(amount.quantity, self.book) if amount.quantity else None
            if call := change_call(verb, amount, given, self._thrown(count, name)):
                self._emit(call, name)
            return
        current = self._stored(name)
        if amount.quantity is None:
            self._assign(name, ["min", current, 0])
            return
        quantity = guard_code.quantity(amount.quantity, self.book)
        if has_dice(amount.quantity):
            quantity = self._thrown(quantity, name)
            # Worked out apart, so that the roll's total is the amount and not the new value.
            self._emit({"op": "let", "local": "#amount", "value": quantity}, name)
            quantity = ["local", "#amount"]
        self._assign(name, ["+" if verb == "gain" else "-", current, quantity])

    def _prose(self, prose: ast.Prose) -> None:
        if isinstance(prose, ast.Row):
            cells = [self.wording.prose(each) for each in prose.cells]
            keys = self._link_keys(prose, joined(cells, ", "))
            shown = [self._text(each, keys) for each in cells]
            self._emit({"op": "row", "cells": shown, "head": prose.is_head}, prose)
        elif words := _plain_words(prose.shown):
            self._emit({"op": "text", "text": [words]})
        elif prose.shown:
            text = self._worded.get(prose) or self._sentences(prose)
            has_value = any(not isinstance(run, str) and "value" in run for run in text)
            self._emit({"op": "text", "text": text}, prose if has_value else None)
        for link in links(prose) if self._links_are_choices else ():
            if prose in self._in_rules:
                self._forced_jump(link)
                continue
            key, label = self._offers[link]
            self._offered(link, key, label, {"inline": True}, [ast.Jump(link.span, link.target)])

    def _forced_jump(self, link: ast.Link) -> None:
        """A rule offers no choices, so within one a link that must be taken is taken at once."""
        gate = self._gate(self._tests.of(link.guards, ""), link)
        self._take(link, "")
        self._in_rules.add(jump := ast.Jump(link.span, link.target))
        self._turn(jump)
        land(self.code, gate)

    def _link_keys(self, prose: ast.Prose, text: Text) -> dict[ast.Link | ast.Mechanic, str]:
        own = [each for each in prose.shown if isinstance(each, ast.Link)]
        keys: dict[ast.Link | ast.Mechanic, str] = {
            link: self._key(f"-> {link.target.key}")
            for link in own
            if self._links_are_choices and prose not in self._in_rules
        }
        for link, label in link_labels(text).items() if keys else ():
            self._offers[link] = keys[link], self._text(label)
        return keys

    def _sentences(self, prose: ast.Prose) -> ops.Text:
        text = self.wording.prose(prose.shown)
        keys = self._link_keys(prose, text)
        for mechanic in mechanics(prose):
            self._marks[mechanic] = len(self._marks) + 1
            if mechanic.effect.guards.is_offered:
                label = mechanic_label(text, mechanic)
                keys[mechanic] = self._key(f"* {fold(plain(label))}")
                self._offers[mechanic] = keys[mechanic], self._text(label)
        return self._text(text, keys)

    def _guarded(self, guarded: ast.Guarded) -> None:
        guards, span = guarded.guards, guarded.span
        written = span.source_line[span.column - 1 :][: span.length]
        box = self._key(f"once {fold(written)}") if guards.once else ""
        test = self._gate(self._tests.of(guards, box), guarded)
        self._pause(guards)
        self._take(guarded, box)
        self._block(guarded.body)
        land(self.code, test)

    def _gate(self, tests: list[Expression], at: ast.Node) -> ops.If | None:
        line = self._lines_above + at.span.row
        return open_test(self.code, guard_code.all_of(tests), line) if tests else None

    def _take(self, at: ast.Link | ast.Choice | ast.Guarded, box: str) -> None:
        """What follows from the guards themselves, once they have let the reader through."""
        guards = at.guards
        if guards.ties.number and (guards.ties.is_command or guards.ties.is_action):
            self._emit({"op": "let", "local": guard_code.done_local(guards), "value": 1})
        mechanic = None if isinstance(at, ast.Link) else at.said
        self._mark = self._marks.get(mechanic, 0)
        if guards.once:
            self._tick(box)
        for payment in guards.payments:
            self._change("lose", payment)
        if isinstance(mechanic, ast.Mechanic) and not mechanic.effect.commands:
            land(self.code, self._exit())
        self._mark = 0

    def _choice(self, choice: ast.Choice) -> None:
        if choice.said:
            self._offered(choice, *self._offers[choice.said], {"inline": True}, choice.body)
            return
        shown: ops.Text
        if words := _plain_words(choice.parts):
            shown, key = [words], "* " + fold(words)
        elif text := self.wording.prose(choice.parts):
            shown, key = self._text(text), "* " + fold(plain(text))
        else:
            jump = choice.body[-1]
            assert isinstance(jump, ast.Jump)
            shown, key = self._text(self.wording.instruction(jump)), f"-> {jump.target.key}"
        terms: ops.ChoiceTerms = {}
        if choice.guards is not ast.NO_GUARDS and (note := self.wording.guards(choice.guards)):
            terms["note"] = self._text(note)
        self._offered(choice, self._key(key), shown, terms, choice.body)

    def _offered(
        self,
        at: ast.Choice | ast.Link,
        key: str,
        text: ops.Text,
        terms: ops.ChoiceTerms,
        body: ast.Block,
    ) -> None:
        guards, line = at.guards, self._lines_above + at.span.row
        tests = [] if guards is ast.NO_GUARDS else self._tests.of(guards, key)
        gate = None
        if guards.must:
            gate = self._gate(tests, at)
            self._forced_met, self._forced_ahead = self._forced_met + 1, self._forced_ahead - 1
            self._emit({"op": "let", "local": guard_code.FORCED, "value": self._forced_met})
            tests = []
        if self._forced_ahead and not guards.must and may_leave(body):
            tests = [["<=", ["local", guard_code.FORCED], self._forced_met], *tests]
        if tests:
            terms["condition"] = guard_code.all_of(tests)
        if guards.wordings and "note" not in terms:
            terms["note"] = self._text(
                joined(map(self.wording.prose, guards.wordings.values()), "; ")
            )
        if guards.repeat:
            terms["repeat"] = True
        choice: ops.Choice = {
            "op": "choice",
            "key": key,
            "text": text,
            **terms,
            "line": line,
            "next": 0,
        }
        self._emit(choice)
        if guards is not ast.NO_GUARDS:
            self._take(at, key)
        around, self._to_note = self._to_note, []
        self._block(body)
        self._to_note = [*around, guards] if guards.ties.is_noted and not guards.must else around
        if not body or not isinstance(body[-1], ast.Jump):
            self._emit({"op": "again"})
        choice["next"] = len(self.code)
        if guards.must:
            self._emit({"op": "offer", "key": self._key("must")})
            land(self.code, gate)

    def _tick(self, key: str) -> None:
        self.boxes.append(key)
        self._emit({"op": "tick", "box": key})

    def _conditional(self, conditional: ast.Conditional) -> None:
        exits, top = [], len(self.code)
        for branch in conditional.branches:
            test = self._branch(branch)
            if conditional.is_loop:
                self._emit({"op": "skip", "next": top}, branch)
            if branch is not conditional.branches[-1]:
                exits.append(self._exit())
            land(self.code, test)
        land(self.code, *exits)

    def _branch(self, branch: ast.Branch) -> ops.If | None:
        test = None
        if branch.condition is not None:
            test = open_test(
                self.code, self._expression(branch.condition), self._lines_above + branch.span.row
            )
        elif branch.kind == "once":
            key = self._key(f"once {fold(self._first_line(branch))}")
            test = open_test(
                self.code, ["not", ["ticked", key]], self._lines_above + branch.span.row
            )
            self._pause(branch)
            self._tick(key)
        if branch.kind == "while":
            for local in guard_code.done_locals(branch.body):
                self._emit({"op": "let", "local": local, "value": 0})
        self._block(branch.body)
        return test

    def _first_line(self, branch: ast.Branch) -> str:
        return (branch.body[0] if branch.body else branch).span.source_line

    def _roll(self, roll: ast.Roll) -> None:
        value, line = self._expression(roll.value), self._lines_above + roll.span.row
        value = self._thrown(value, roll)
        test: ops.Roll = {"op": "roll", "value": value, "outcomes": [], "line": line, "else": 0}
        self._emit(test)
        exits = []
        for outcome in roll.outcomes:
            if outcome.scores is None:
                test["else"] = test["else"] or len(self.code)
            else:
                label = plain(self.wording.scores(outcome))
                scores = [list(score) for score in outcome.scores]
                test["outcomes"].append({"label": label, "scores": scores, "next": len(self.code)})
            self._outcome(roll, outcome)
            exits.append(self._exit())
        land(self.code, *exits)
        test["else"] = test["else"] or len(self.code)

    def _rule_call(self, statement: ast.RuleCall) -> None:
        call, rule = statement.call, statement.call.routine
        assert rule is not None
        if statement.wording is None and not statement.said:
            self.code += self.paper_lines(self.wording.paper_text.of_call(call, statement.listed))
        listed = listed_outcomes(rule, statement.listed)
        picked = {each: self._pick(each) for each in alternatives_in(call)}
        arguments = [*call_arguments(call, self.book, self._expression, picked), listed]
        copy = self._copy_for(statement)
        if rule.body:
            thrown = [self._thrown(x, statement, f"#thrown{n}") for n, x in enumerate(arguments)]
            self._call(rule.name.key, thrown, statement, copy)
        self._outcomes(rule, statement)
        # A choice's heading is worked out at every offer, so it must not roll an argument's dice.
        without_dice = call_arguments(
            call, self.book, lambda each: 0 if has_dice(each) else self._expression(each), picked
        )
        for choice in rule.choices:
            self._added_choice(choice, statement, arguments, [*without_dice, listed], copy)

    def _copy_for(self, call: ast.RuleCall) -> Copy:
        if not call.inserts:
            return Copy()
        assert self._paragraph is not None
        outer, codes = (self.code, self._mark, self._to_note), list[ops.Code]()
        self._mark, self._to_note = 0, []
        for insert in call.inserts:
            self.code = []
            for name, parameter in insert.handed.items():
                self._assign(name, ["local", parameter_local(parameter)])
            self.code += told_values(insert)
            self._block(insert.body)
            codes.append([*self.code, {"op": "leave"}])
        self.code, self._mark, self._to_note = outer
        return self.inserts.add(call, codes, self._paragraph, self.wording.paper_text.program)

    def _pick(self, alternatives: ast.Alternatives) -> Expression:
        local, noun = self._key(PICK), self.wording.quantities.noun
        labels = [noun(each.name).heading for each in alternatives.options]
        self._emit(ask_which(labels, local), alternatives)
        return picked_name(alternatives, local)

    def _added_choice(
        self,
        choice: tree.Choice,
        at: ast.Node,
        arguments: list[Expression],
        without_dice: list[Expression],
        copy: Copy,
    ) -> None:
        name = self.wording.paper_text.program.choices[choice]
        terms: ops.ChoiceTerms = {}
        if choice.condition:
            terms = {"condition": ["call", f"{name}#if", *without_dice], "quiet": True}
        operation: ops.Choice = {
            "op": "choice",
            "key": self._key(f"+ {name}"),
            "text": [{"value": ["call", f"{name}#text", *without_dice]}],
            "repeat": True,
            "line": self._lines_above + at.span.row,
            **terms,
            "next": 0,
        }
        self._emit(operation)
        self._call(name, arguments, at, copy)
        for to in self.book.detours_by_rules if returns_a_value(choice.body) else ():
            test = self._gate([["=", ["local", _OUTCOME], ["paragraph", to]]], at)
            self._emit({"op": "detour", "key": self._key(f"+ detour {to}"), "to": to}, at)
            land(self.code, test)
        self._emit({"op": "again"})
        operation["next"] = len(self.code)

    def _call(self, routine: str, arguments: list[Expression], at: ast.Node, copy: Copy) -> None:
        routine, arguments = routine + copy.suffix, [*arguments, *copy.arguments]
        self._emit({"op": "call", "routine": routine, "arguments": arguments, "into": _OUTCOME}, at)
        self.code += (each.copy() for each in copy.after)

    def _outcomes(self, rule: tree.Routine, statement: ast.RuleCall) -> None:
        exits = []
        for outcome in sorted(statement.outcomes, key=lambda each: each.name is None):
            test = None
            if outcome.name and (result := find_named(rule.results, outcome.name)):
                came = ["=", ["local", _OUTCOME], ["text", result.name.key]]
                test = open_test(self.code, came, self._lines_above + outcome.span.row)
            self._outcome(statement, outcome)
            exits.append(self._exit())
            land(self.code, test)
        land(self.code, *exits)

    def _outcome(self, owner: ast.Branching, outcome: ast.Outcome) -> None:
        self._mark = 0
        if owner.asked:
            place = owner.outcomes.index(outcome) + 1
            self._emit({"op": "let", "local": guard_code.roll_local(owner), "value": place})
        self._block(outcome.body)

    def _exit(self) -> ops.Skip:
        skip: ops.Skip = {"op": "skip", "next": 0}
        self._emit(skip)
        return skip


def _plain_words(parts: list[ast.Inline]) -> str:
    """Nothing, unless it is all one stretch of words with no style."""
    if len(parts) == 1 and type(only := parts[0]) is ast.Words and not (only.em or only.strong):
        return only.text
    return ""


def _add_plain(runs: ops.Text, words: str) -> None:
    if runs and isinstance(runs[-1], str):
        runs[-1] += words
    elif words:
        runs.append(words)
