"""The code that gains, loses and sets."""

from turnto.bundle.expressions import Expression
from turnto.bundle.expressions import has_dice as rolls_dice
from turnto.codegen import guards as guard_code
from turnto.codegen.emitter import Emitter
from turnto.codegen.expressions import call_arguments, compile_expression
from turnto.codegen.groups import change_call, losses_before
from turnto.codegen.jumps import land
from turnto.syntax import ast
from turnto.syntax.traversal import has_dice


class ChangeWriter(Emitter):
    def change(self, verb: str, amount: ast.Amount) -> None:
        name = amount.name
        for key in losses_before(verb, amount, self.book):
            self.emit({"op": "set", "variable": key, "value": ["min", ["get", key], 0]}, name)
        if amount.group:
            given = call_arguments(amount.group, self.book, self.expression)
            count = guard_code.quantity(amount.quantity, self.book) if amount.quantity else None
            if call := change_call(verb, amount, given, self.thrown(count, name)):
                self.emit(call, name)
            return
        current = self.stored(name)
        if amount.quantity is None:
            self.assign(name, ["min", current, 0])
            return
        quantity = guard_code.quantity(amount.quantity, self.book)
        if has_dice(amount.quantity):
            quantity = self.thrown(quantity, name)
            # Worked out apart, so that the roll's total is the amount and not the new value.
            self.emit({"op": "let", "local": "#amount", "value": quantity}, name)
            quantity = ["local", "#amount"]
        self.assign(name, ["+" if verb == "gain" else "-", current, quantity])

    def assign(self, name: ast.Name, value: Expression) -> None:
        value = self.thrown(value, name)
        if name.key in self.book.names:
            self.emit({"op": "set", "variable": name.key, "value": value}, name)
        else:
            self.emit({"op": "let", "local": name.key, "value": value}, name)

    def stored(self, name: ast.Name) -> Expression:
        """What a change starts from, which is without any modifiers."""
        return compile_expression(name, self.book, bare=(name.key,))

    def thrown(self, value: Expression, at: ast.Node, local: str = "#thrown") -> Expression:
        """Its dice are rolled first, for as long as a reaction asks to have them rolled again."""
        reactions = self.wording.paper_text.program.on_roll
        if not reactions or not rolls_dice(value):
            return value
        top = len(self.code)
        self.emit({"op": "let", "local": local, "value": value}, at)
        for routine in reactions:
            self.emit({"op": "call", "routine": routine, "into": "#again"}, at)
            test = self.gate([["local", "#again"]], at)
            self.emit({"op": "skip", "next": top})
            land(self.code, test)
        return ["local", local]
