"""A paragraph's tree as the flat code that interpreters run."""

from collections.abc import Mapping
from typing import Any

from turnto.bundle import format as bundle
from turnto.bundle.format import Expression, Operation
from turnto.codegen.expressions import compile_expression
from turnto.codegen.literals import literal
from turnto.codegen.paper_text import BookWording, PaperLine
from turnto.codegen.rule_calls import write_call, write_choice
from turnto.model.book import Book, Volume
from turnto.model.flow import Pauses, always_leaves, pauses
from turnto.model.image import Image
from turnto.names import fold, unique_key
from turnto.syntax import ast
from turnto.syntax.traversal import has_dice, links
from turnto.wording.link_labels import link_labels
from turnto.wording.phrases import Text, plain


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
        self.block([each for each in page.body if not isinstance(each, ast.DataLine)])
        return self.code

    def paragraph(self, paragraph: ast.Paragraph) -> list[Operation]:
        self._pauses = pauses(paragraph.body)
        self._links_are_choices = True
        self.block(paragraph.body)
        if not always_leaves(paragraph.body):
            for choice in self.wording.paper_text.program.everywhere:
                write_choice(self, choice, paragraph, [], [])
        self.emit("offer", key="last")
        return self.code

    def paper_lines(self, lines: list[PaperLine]) -> list[Operation]:
        for kind, cells, drawn in lines:
            if drawn:
                parts = {
                    "grid": drawn["rows"],
                    "legend": drawn["legend"],
                    "pieces": drawn["pieces"],
                }
                self.emit("map", None, **{name: literal(part) for name, part in parts.items()})
            elif kind in ("head", "row"):
                self.emit("row", cells=[*map(self._text, cells)], head=kind == "head")
            else:
                self.emit("text", text=self._text(cells[0]), style=kind)
        return self.code

    def stub(self, volume: Volume) -> list[Operation]:
        text = self.wording.phrases.say("series.goes-on", title=volume.title)
        self.emit("text", text=self._text(text), style="instruction")
        self.emit("end", ending="end")
        return self.code

    def emit(self, op: str, at: ast.Node | None = None, **fields: Any) -> Operation:
        operation = {"op": op, **fields}
        if at:
            operation["line"] = at.span.line
        self.code.append(operation)
        return operation

    def key(self, words: str) -> str:
        return unique_key(words, self._keys)

    def expression(self, node: ast.Passed) -> Expression:
        return compile_expression(node, self.book)

    def _text(self, text: Text, keys: Mapping[Any, str] | None = None) -> bundle.Text:
        runs: bundle.Text = []
        for run in text:
            if not (run.em or run.strong or run.source):
                _add_plain(runs, run.text)
                continue
            styled: bundle.StyledRun = {"text": run.text}
            if isinstance(run.source, ast.Value):
                styled = {"value": self.expression(run.source.expression)}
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

    def block(self, block: ast.Block) -> None:
        for statement in block:
            if statement in self._pauses:
                self._pause(statement)
            # Nearly all of a book is these three, and they have no instruction to announce.
            if type(statement) is ast.Prose:
                self._prose(statement)
            elif type(statement) is ast.Choice:
                self._choice(statement)
            elif type(statement) is ast.Jump and statement.wording is None:
                self._goto(statement)
            else:
                self._announce(statement)
                self._statement(statement)

    def _goto(self, jump: ast.Jump) -> None:
        self.code.append({"op": "goto", "to": jump.target.key, "line": jump.span.line})

    def _pause(self, node: ast.Node) -> None:
        if node in self._pauses:
            label = self.wording.phrases.raw("choice.read-on")
            self.emit("offer", key=self.key("pause"), readOn=label)

    def _announce(self, statement: ast.Statement) -> None:
        """The screen turns its own pages, so it need not be told to."""
        turns_page = isinstance(statement, ast.Jump | ast.Detour | ast.Return)
        if statement.wording is not None or not turns_page:
            text = self.wording.instruction(statement)
            if text:
                self.emit("text", text=self._text(text), style="instruction")

    def _statement(self, statement: ast.Statement) -> None:
        match statement:
            case ast.Change():
                for amount in statement.amounts:
                    self._change(statement.verb, amount)
            case ast.Picture():
                image = self.book.images[statement.span]
                assert isinstance(image, Image)
                self.emit("picture", picture=image.name, caption=statement.caption)
            case ast.SceneBreak():
                self.emit("break")
            case ast.Medium(medium="screen"):
                self.block(statement.body)
            case ast.Conditional():
                self._conditional(statement)
            case ast.Roll():
                self._roll(statement)
            case ast.RuleCall():
                write_call(self, statement)
            case ast.Visit():
                self._assign(statement.name, ["+", self.expression(statement.name), 1])
            case ast.Set() | ast.Let():
                self._assign(statement.name, self.expression(statement.value))
            case ast.Jump():
                self._goto(statement)
            case ast.Detour() | ast.Secret():
                op = "detour" if isinstance(statement, ast.Detour) else "secret"
                key = self.key(f"{op} {statement.target.key}")
                self.emit(op, statement, key=key, to=statement.target.key)
            case ast.Return():
                self.emit("return", statement)
            case ast.End():
                on_death = self.wording.paper_text.program.on_death
                for routine in on_death if statement.ending == "death" else ():
                    self.emit("call", statement, routine=routine)
                self.emit("end", ending=statement.ending)

    def _assign(self, name: ast.Name, value: Expression) -> None:
        if name.key in self.book.names:
            self.emit("set", name, variable=name.key, value=value)
        else:
            self.emit("let", name, local=name.key, value=value)

    def _quantity(self, quantity: ast.Expression) -> Expression:
        """Never below 0: a loss that armour outweighs must not heal."""
        compiled = self.expression(quantity)
        is_safe = isinstance(compiled, int) or isinstance(quantity, ast.Dice)
        return compiled if is_safe else ["max", compiled, 0]

    def _change(self, verb: str, amount: ast.Amount) -> None:
        name = amount.name
        current = self.expression(name)
        if amount.quantity is None:
            self._assign(name, ["min", current, 0])
            return
        quantity = self._quantity(amount.quantity)
        if has_dice(amount.quantity):
            # Worked out apart, so that the roll's total is the amount and not the new value.
            self.emit("let", name, local="#amount", value=quantity)
            quantity = ["local", "#amount"]
        self._assign(name, ["+" if verb == "gain" else "-", current, quantity])

    def _prose(self, prose: ast.Prose) -> None:
        if words := _plain_words(prose.parts):
            self.code.append({"op": "text", "text": [words]})
            return
        text = self.wording.prose(prose.parts)
        keys = {
            link: self.key(f"-> {link.target.key}")
            for link in (links(prose) if self._links_are_choices else ())
        }
        has_value = any(isinstance(run.source, ast.Value) for run in text)
        self.emit("text", prose if has_value else None, text=self._text(text, keys))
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
        fields: dict[str, Any] = {"key": self.key(key), "text": shown}
        guards = choice.guards
        if guards.conditions or guards.payments:
            fields["note"] = self._text(self.wording.guards(guards))
        self._offered(choice, guards, fields, choice.body)

    def _offered(
        self, node: ast.Node, guards: ast.Guards, fields: dict[str, Any], body: ast.Block
    ) -> None:
        tests = list(map(self.expression, guards.conditions))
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
        self.block(body)
        if not body or not isinstance(body[-1], ast.Jump):
            self.emit("again")
        choice["next"] = len(self.code)

    def _affordable(self, payments: list[ast.Amount]) -> list[Expression]:
        """A payment must be made in full, without going below the minimum."""
        left: dict[str, Expression] = {}
        for payment in payments:
            assert payment.quantity is not None
            held = left.get(payment.name.key, self.expression(payment.name))
            left[payment.name.key] = ["-", held, self._quantity(payment.quantity)]
        tests: list[Expression] = []
        for key, remainder in left.items():
            minimum = self.book.names[key].minimum
            if isinstance(minimum, str):
                tests.append([">=", remainder, ["start", key]])
            else:
                tests.append([">=", remainder, self.expression(minimum) if minimum else 0])
        return tests

    def _tick(self, key: str) -> None:
        self.boxes.append(key)
        self.emit("tick", box=key)

    def _conditional(self, conditional: ast.Conditional) -> None:
        exits = []
        for branch in conditional.branches:
            test = self._branch(branch)
            if branch is not conditional.branches[-1]:
                exits.append(self.emit("skip"))
            if test is not None:
                test["else"] = len(self.code)
        self.land(exits)

    def _branch(self, branch: ast.Branch) -> Operation | None:
        test = None
        if branch.condition is not None:
            test = self.emit("if", branch, condition=self.expression(branch.condition))
        elif branch.kind == "once":
            key = self.key(f"once {fold(self._first_line(branch))}")
            test = self.emit("if", branch, condition=["not", ["ticked", key]])
            self._pause(branch)
            self._tick(key)
        self.block(branch.body)
        return test

    def _first_line(self, branch: ast.Branch) -> str:
        span = branch.body[0].span if branch.body else branch.span
        file = next(file for file in self.book.files if file.path == span.file)
        return file.lines[span.line - 1]

    def _roll(self, roll: ast.Roll) -> None:
        operation = self.emit("roll", roll, value=self.expression(roll.value), outcomes=[])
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
            self.block(outcome.body)
            exits.append(self.emit("skip"))
        self.land(exits)
        operation.setdefault("else", len(self.code))

    def land(self, exits: list[Operation]) -> None:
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
