"""A paragraph's tree as the flat code that interpreters run."""

from collections.abc import Mapping
from typing import Any, assert_never

from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression
from turnto.codegen.expressions import Formula, call_arguments, compile_expression, listed_outcomes
from turnto.codegen.jumps import land, open_test
from turnto.codegen.literals import literal
from turnto.codegen.paper_text import BookWording, PaperLine
from turnto.model.book import Book, Volume
from turnto.model.flow import Pauses, always_leaves, pauses
from turnto.model.image import Image
from turnto.model.rules.system import find_named
from turnto.names import fold, unique_key
from turnto.runtime.processor import Event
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
        self.code: ops.Code = []
        self.boxes: list[str] = []
        self._keys: dict[str, int] = {}
        self._pauses: Pauses = {}
        self._links_are_choices = False
        self._lines_above = 0

    def page(self, page: ast.Page) -> list[ops.PageOperation]:
        self._lines_above = self.book.line(page.span) - page.span.row
        self._block([each for each in page.body if not isinstance(each, ast.DataLine)])
        shown = [*filter(ops.is_shown, self.code)]
        assert shown == self.code, "the checks allow nothing else on a page"
        return shown

    def paragraph(self, paragraph: ast.Paragraph) -> ops.Code:
        self._lines_above = self.book.line(paragraph.span) - paragraph.span.row
        self._pauses = pauses(paragraph.body)
        self._links_are_choices = True
        self._block(paragraph.body)
        if not always_leaves(paragraph.body):
            for choice in self.wording.paper_text.program.everywhere:
                self._added_choice(choice, paragraph, [], [])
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
        self.code.append(operation)

    def _key(self, words: str) -> str:
        return unique_key(words, self._keys)

    def _expression(self, node: Formula) -> Expression:
        return compile_expression(node, self.book)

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
            self._emit({"op": "offer", "key": self._key("pause"), "readOn": label})

    def _instruction(self, statement: ast.Statement) -> None:
        if text := self.wording.instruction(statement):
            self._emit({"op": "text", "text": self._text(text), "style": "instruction"})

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
            case ast.Allow() | ast.Broken():
                pass
            case _:
                assert_never(statement)

    def _turn(self, statement: ast.Jump | ast.Detour | ast.Return | ast.Secret) -> None:
        """The screen turns its own pages, so it shows only the author's own words for that."""
        if statement.wording is not None:
            self._instruction(statement)
        if isinstance(statement, ast.Jump):
            self._emit({"op": "goto", "to": statement.target.key}, statement)
        elif isinstance(statement, ast.Return):
            self._emit({"op": "return"}, statement)
        elif isinstance(statement, ast.Detour):
            to = statement.target.key
            self._emit({"op": "detour", "key": self._key(f"detour {to}"), "to": to}, statement)
        else:
            to = statement.target.key
            self._emit({"op": "secret", "key": self._key(f"secret {to}"), "to": to}, statement)

    def _assign(self, name: ast.Name, value: Expression) -> None:
        if name.key in self.book.names:
            self._emit({"op": "set", "variable": name.key, "value": value}, name)
        else:
            self._emit({"op": "let", "local": name.key, "value": value}, name)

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
            self._emit({"op": "let", "local": "#amount", "value": quantity}, name)
            quantity = ["local", "#amount"]
        self._assign(name, ["+" if verb == "gain" else "-", current, quantity])

    def _prose(self, prose: ast.Prose) -> None:
        if words := _plain_words(prose.parts):
            self._emit({"op": "text", "text": [words]})
            return
        text = self.wording.prose(prose.parts)
        keys = {
            link: self._key(f"-> {link.target.key}")
            for link in (links(prose) if self._links_are_choices else ())
        }
        has_value = any(isinstance(run.source, ast.Value) for run in text)
        self._emit({"op": "text", "text": self._text(text, keys)}, prose if has_value else None)
        labels = link_labels(text) if keys else {}
        for link, key in keys.items():
            body: ast.Block = [ast.Jump(link.span, link.target)]
            self._offered(link, key, self._text(labels[link]), {"inline": True}, body)

    def _choice(self, choice: ast.Choice) -> None:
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
        if choice.guards.conditions or choice.guards.payments:
            terms["note"] = self._text(self.wording.guards(choice.guards))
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
        tests = list(map(self._expression, guards.conditions))
        if guards.payments:
            tests += self._affordable(guards.payments)
        if guards.once:
            tests.append(["not", ["ticked", key]])
        if tests:
            terms["condition"] = tests[0] if len(tests) == 1 else ["and", *tests]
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
        if guards.once:
            self._tick(key)
        for payment in guards.payments:
            self._change("lose", payment)
        self._block(body)
        if not body or not isinstance(body[-1], ast.Jump):
            self._emit({"op": "again"})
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
        self._emit({"op": "tick", "box": key})

    def _conditional(self, conditional: ast.Conditional) -> None:
        exits = []
        for branch in conditional.branches:
            test = self._branch(branch)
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
        self._block(branch.body)
        return test

    def _first_line(self, branch: ast.Branch) -> str:
        return (branch.body[0] if branch.body else branch).span.source_line

    def _roll(self, roll: ast.Roll) -> None:
        value, line = self._expression(roll.value), self._lines_above + roll.span.row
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
            self._block(outcome.body)
            exits.append(self._exit())
        land(self.code, *exits)
        test["else"] = test["else"] or len(self.code)

    def _rule_call(self, statement: ast.RuleCall) -> None:
        call, rule = statement.call, statement.call.routine
        assert rule is not None
        if statement.wording is None:
            self.code += self.paper_lines(self.wording.paper_text.of_call(call, statement.outcomes))
        listed = listed_outcomes(rule, statement.outcomes)
        arguments = [*call_arguments(call, self.book, self._expression), listed]
        if rule.body:
            self._call(rule.name.key, arguments, statement)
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
            "next": len(self.code) + 3,
        }
        self._emit(operation)
        self._call(name, arguments, at)
        self._emit({"op": "again"})

    def _call(self, routine: str, arguments: list[Expression], at: ast.Node) -> None:
        self._emit({"op": "call", "routine": routine, "arguments": arguments, "into": _OUTCOME}, at)

    def _outcomes(self, rule: tree.Routine, outcomes: list[ast.Outcome]) -> None:
        exits = []
        for outcome in sorted(outcomes, key=lambda each: each.name is None):
            test = None
            if outcome.name and (result := find_named(rule.results, outcome.name)):
                came = ["=", ["local", _OUTCOME], ["text", result.name.key]]
                test = open_test(self.code, came, self._lines_above + outcome.span.row)
            self._block(outcome.body)
            exits.append(self._exit())
            land(self.code, test)
        land(self.code, *exits)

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
