"""A paragraph's tree as the flat code that interpreters run."""

from collections.abc import Mapping
from typing import Any, assert_never

from turnto.bundle import format as bundle
from turnto.bundle.format import Expression, Operation
from turnto.codegen.expressions import Formula, call_arguments, compile_expression, listed_outcomes
from turnto.codegen.literals import literal
from turnto.codegen.paper_text import BookWording, PaperLine
from turnto.model.book import Book, Volume
from turnto.model.flow import Pauses, always_leaves, pauses
from turnto.model.image import Image
from turnto.model.rules.system import find_named
from turnto.names import fold, unique_key
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import has_dice, links
from turnto.wording.link_labels import link_labels
from turnto.wording.phrases import Text, plain

_OUTCOME = "#outcome"


class CodeWriter:
    """Writes one paragraph or page."""

    def __init__(self, book: Book, wording: BookWording) -> None:
        self.book = book
        self.wording = wording
        self.code: list[Operation] = []
        self.boxes: list[str] = []
        self._keys: dict[str, int] = {}
        self._pauses: Pauses = {}
        self._links_are_choices = False

    def page(self, page: ast.Page) -> list[Operation]:
        self._block([each for each in page.body if not isinstance(each, ast.DataLine)])
        return self.code

    def paragraph(self, paragraph: ast.Paragraph) -> list[Operation]:
        self._pauses = pauses(paragraph.body)
        self._links_are_choices = True
        self._block(paragraph.body)
        if not always_leaves(paragraph.body):
            for choice in self.wording.paper_text.program.everywhere:
                self._added_choice(choice, paragraph, [], [])
        self._emit("offer", key="last")
        return self.code

    def paper_lines(self, lines: list[PaperLine]) -> list[Operation]:
        for kind, cells, drawn in lines:
            if drawn:
                parts = {
                    "grid": drawn["rows"],
                    "legend": drawn["legend"],
                    "pieces": drawn["pieces"],
                }
                self._emit("map", None, **{name: literal(part) for name, part in parts.items()})
            elif kind in ("head", "row"):
                self._emit("row", cells=[*map(self._text, cells)], head=kind == "head")
            else:
                self._emit("text", text=self._text(cells[0]), style=kind)
        return self.code

    def stub(self, volume: Volume) -> list[Operation]:
        text = self.wording.phrases.say("series.goes-on", title=volume.title)
        self._emit("text", text=self._text(text), style="instruction")
        self._emit("end", ending="end")
        return self.code

    def _emit(self, op: str, at: ast.Node | None = None, **fields: Any) -> Operation:
        operation = {"op": op, **fields}
        if at:
            operation["line"] = at.span.line
        self.code.append(operation)
        return operation

    def _key(self, words: str) -> str:
        return unique_key(words, self._keys)

    def _expression(self, node: Formula) -> Expression:
        return compile_expression(node, self.book)

    def _text(self, text: Text, keys: Mapping[Any, str] | None = None) -> bundle.Text:
        runs: bundle.Text = []
        for run in text:
            if not (run.em or run.strong or run.source):
                _add_plain(runs, run.text)
                continue
            styled: bundle.StyledRun = {"text": run.text}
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
            if styled.keys() != {"text"}:
                runs.append(styled)
            else:
                _add_plain(runs, run.text)
        return runs

    def _block(self, block: ast.Block) -> None:
        for statement in block:
            if statement in self._pauses:
                self._pause(statement)
            self._statement(statement)

    def _pause(self, node: ast.Node) -> None:
        if node in self._pauses:
            label = self.wording.phrases.raw("choice.read-on")
            self._emit("offer", key=self._key("pause"), readOn=label)

    def _instruction(self, statement: ast.Statement) -> None:
        if text := self.wording.instruction(statement):
            self._emit("text", text=self._text(text), style="instruction")

    def _statement(self, statement: ast.Statement) -> None:
        match statement:
            case ast.Prose():
                self._prose(statement)
            case ast.Choice():
                self._choice(statement)
            case ast.Jump() | ast.Detour() | ast.Return() | ast.Secret():
                self._turn(statement)
            case ast.Change():
                self._instruction(statement)
                for amount in statement.amounts:
                    self._change(statement.verb, amount)
            case ast.Visit():
                self._instruction(statement)
                self._assign(statement.name, ["+", self._expression(statement.name), 1])
            case ast.Set() | ast.Let():
                self._instruction(statement)
                self._assign(statement.name, self._expression(statement.value))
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
                for routine in on_death if statement.ending == "death" else ():
                    self._emit("call", statement, routine=routine)
                self._emit("end", ending=statement.ending)
            case ast.Picture():
                image = self.book.images[statement.span]
                assert isinstance(image, Image)
                self._emit("picture", picture=image.name, caption=statement.caption)
            case ast.SceneBreak():
                self._emit("break")
            case ast.Medium():
                self._block(statement.body if statement.medium == "screen" else [])
            case ast.Allow() | ast.Broken():
                pass
            case _:
                assert_never(statement)

    def _turn(self, statement: ast.Jump | ast.Detour | ast.Return | ast.Secret) -> None:
        """The screen turns its own pages, so it shows only the author's own words for that."""
        if statement.wording is not None:
            self._instruction(statement)
        if isinstance(statement, ast.Jump):
            self._emit("goto", statement, to=statement.target.key)
        elif isinstance(statement, ast.Return):
            self._emit("return", statement)
        else:
            op = "detour" if isinstance(statement, ast.Detour) else "secret"
            key = self._key(f"{op} {statement.target.key}")
            self._emit(op, statement, key=key, to=statement.target.key)

    def _assign(self, name: ast.Name, value: Expression) -> None:
        if name.key in self.book.names:
            self._emit("set", name, variable=name.key, value=value)
        else:
            self._emit("let", name, local=name.key, value=value)

    def _quantity(self, quantity: ast.Expression) -> Expression:
        """Never below 0: a loss that armour outweighs must not heal."""
        compiled = self._expression(quantity)
        is_safe = isinstance(compiled, int) or isinstance(quantity, ast.Dice)
        return compiled if is_safe else ["max", compiled, 0]

    def _change(self, verb: str, amount: ast.Amount) -> None:
        name = amount.name
        current = self._expression(name)
        if amount.quantity is None:
            self._assign(name, ["min", current, 0])
            return
        quantity = self._quantity(amount.quantity)
        if has_dice(amount.quantity):
            # Worked out apart, so that the roll's total is the amount and not the new value.
            self._emit("let", name, local="#amount", value=quantity)
            quantity = ["local", "#amount"]
        self._assign(name, ["+" if verb == "gain" else "-", current, quantity])

    def _prose(self, prose: ast.Prose) -> None:
        if words := _plain_words(prose.parts):
            self.code.append({"op": "text", "text": [words]})
            return
        text = self.wording.prose(prose.parts)
        keys = {
            link: self._key(f"-> {link.target.key}")
            for link in (links(prose) if self._links_are_choices else ())
        }
        has_value = any(isinstance(run.source, ast.Value) for run in text)
        self._emit("text", prose if has_value else None, text=self._text(text, keys))
        labels = link_labels(text) if keys else {}
        for link, key in keys.items():
            fields = {"key": key, "text": self._text(labels[link]), "inline": True}
            self._offered(link, link.guards, fields, [ast.Jump(link.span, link.target)])

    def _choice(self, choice: ast.Choice) -> None:
        shown: bundle.Text
        if words := _plain_words(choice.parts):
            shown, key = [words], "* " + fold(words)
        elif text := self.wording.prose(choice.parts):
            shown, key = self._text(text), "* " + fold(plain(text))
        else:
            jump = choice.body[-1]
            assert isinstance(jump, ast.Jump)
            shown, key = self._text(self.wording.instruction(jump)), f"-> {jump.target.key}"
        fields: dict[str, Any] = {"key": self._key(key), "text": shown}
        guards = choice.guards
        if guards.conditions or guards.payments:
            fields["note"] = self._text(self.wording.guards(guards))
        self._offered(choice, guards, fields, choice.body)

    def _offered(
        self, node: ast.Node, guards: ast.Guards, fields: dict[str, Any], body: ast.Block
    ) -> None:
        tests = list(map(self._expression, guards.conditions))
        if guards.payments:
            tests += self._affordable(guards.payments)
        if guards.once:
            tests.append(["not", ["ticked", fields["key"]]])
        if tests:
            fields["condition"] = tests[0] if len(tests) == 1 else ["and", *tests]
        if guards.repeat:
            fields["repeat"] = True
        choice: Operation = {"op": "choice", **fields, "line": node.span.line}
        self.code.append(choice)
        if guards.once:
            self._tick(fields["key"])
        for payment in guards.payments:
            self._change("lose", payment)
        self._block(body)
        if not body or not isinstance(body[-1], ast.Jump):
            self._emit("again")
        choice["next"] = len(self.code)

    def _affordable(self, payments: list[ast.Amount]) -> list[Expression]:
        """A payment must be made in full, without going below the minimum."""
        left: dict[str, Expression] = {}
        for payment in payments:
            assert payment.quantity is not None
            held = left.get(payment.name.key, self._expression(payment.name))
            left[payment.name.key] = ["-", held, self._quantity(payment.quantity)]
        tests: list[Expression] = []
        for key, remainder in left.items():
            minimum = self.book.names[key].minimum
            if isinstance(minimum, str):
                tests.append([">=", remainder, ["start", key]])
            else:
                tests.append([">=", remainder, self._expression(minimum) if minimum else 0])
        return tests

    def _tick(self, key: str) -> None:
        self.boxes.append(key)
        self._emit("tick", box=key)

    def _conditional(self, conditional: ast.Conditional) -> None:
        exits = []
        for branch in conditional.branches:
            test = self._branch(branch)
            if branch is not conditional.branches[-1]:
                exits.append(self._emit("skip"))
            if test is not None:
                test["else"] = len(self.code)
        self._land(exits)

    def _branch(self, branch: ast.Branch) -> Operation | None:
        test = None
        if branch.condition is not None:
            test = self._emit("if", branch, condition=self._expression(branch.condition))
        elif branch.kind == "once":
            key = self._key(f"once {fold(self._first_line(branch))}")
            test = self._emit("if", branch, condition=["not", ["ticked", key]])
            self._pause(branch)
            self._tick(key)
        self._block(branch.body)
        return test

    def _first_line(self, branch: ast.Branch) -> str:
        span = branch.body[0].span if branch.body else branch.span
        file = next(file for file in self.book.files if file.path == span.file)
        return file.lines[span.line - 1]

    def _roll(self, roll: ast.Roll) -> None:
        operation = self._emit("roll", roll, value=self._expression(roll.value), outcomes=[])
        exits = []
        for outcome in roll.outcomes:
            if outcome.scores is None:
                operation.setdefault("else", len(self.code))
            else:
                label = plain(self.wording.scores(outcome))
                scores = [list(score) for score in outcome.scores]
                operation["outcomes"].append(
                    {"label": label, "scores": scores, "next": len(self.code)}
                )
            self._block(outcome.body)
            exits.append(self._emit("skip"))
        self._land(exits)
        operation.setdefault("else", len(self.code))

    def _rule_call(self, statement: ast.RuleCall) -> None:
        call, rule = statement.call, statement.call.routine
        assert rule is not None
        if statement.wording is None:
            self.paper_lines(self.wording.paper_text.of_call(call, statement.outcomes))
        listed = listed_outcomes(rule, statement.outcomes)
        arguments = [*call_arguments(call, self.book, self._expression), listed]
        if rule.body:
            self._emit("call", statement, routine=rule.name.key, arguments=arguments, into=_OUTCOME)
        self._outcomes(rule, statement.outcomes)
        # A choice's heading is worked out at every offer, so it must not roll an argument's dice.
        without_dice = call_arguments(
            call, self.book, lambda each: 0 if has_dice(each) else self._expression(each)
        )
        for choice in rule.choices:
            self._added_choice(choice, statement, arguments, [*without_dice, listed])

    def _added_choice(
        self,
        choice: tree.Choice,
        at: ast.Node,
        arguments: list[Expression],
        without_dice: list[Expression],
    ) -> None:
        name = self.wording.paper_text.program.choices[choice]
        text = [{"value": ["call", f"{name}#text", *without_dice]}]
        operation = self._emit("choice", at, key=self._key(f"+ {name}"), text=text, repeat=True)
        if choice.condition:
            operation.update(condition=["call", f"{name}#if", *without_dice], quiet=True)
        self._emit("call", at, routine=name, arguments=arguments, into=_OUTCOME)
        self._emit("again")
        operation["next"] = len(self.code)

    def _outcomes(self, rule: tree.Routine, outcomes: list[ast.Outcome]) -> None:
        exits = []
        for outcome in sorted(outcomes, key=lambda each: each.name is None):
            test = None
            if outcome.name and (result := find_named(rule.results, outcome.name)):
                came = ["=", ["local", _OUTCOME], ["text", result.name.key]]
                test = self._emit("if", outcome, condition=came)
            self._block(outcome.body)
            exits.append(self._emit("skip"))
            if test:
                test["else"] = len(self.code)
        self._land(exits)

    def _land(self, exits: list[Operation]) -> None:
        for skip in exits:
            skip["next"] = len(self.code)


def _plain_words(parts: list[ast.Inline]) -> str:
    """Nothing, unless it is all one stretch of words with no style."""
    if len(parts) == 1 and type(only := parts[0]) is ast.Words and not (only.em or only.strong):
        return only.text
    return ""


def _add_plain(runs: bundle.Text, words: str) -> None:
    if runs and isinstance(runs[-1], str):
        runs[-1] += words
    elif words:
        runs.append(words)
