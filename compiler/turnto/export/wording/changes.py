"""Changes to the character sheet, as clauses that can stand alone or follow an "if"."""

from typing import Literal

from turnto.export.wording.nouns import Noun
from turnto.export.wording.phrases import Run, Text
from turnto.export.wording.quantities import Quantities, dice_range
from turnto.model.book import Book
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.traversal import has_dice


class Changes:
    def __init__(self, book: Book, quantities: Quantities) -> None:
        self.names = book.names
        self.quantities = quantities
        self.phrases = quantities.phrases

    def gain_or_lose(self, verb: str, amount: ast.Amount) -> Text:
        noun = self.quantities.noun(amount.name)
        quantity = amount.quantity
        say = self.phrases.say
        if noun.kind in ("codeword", "flag"):
            return say(f"{verb}.{noun.kind}", label=noun.label)
        limit = self._limits(amount.name, upper=verb == "gain", lower=verb == "lose")
        subject = self.quantities.subject(noun)
        if quantity is None:
            key = "all-counted" if noun.counted else "all-item" if noun.kind == "item" else "all"
            return say(f"lose.{key}", label=noun.label, many=noun.many, subject=subject) + limit
        goods = "item" if noun.kind == "item" else "counted" if noun.counted else None
        number = constant(quantity)
        if number is not None and goods:
            return say(f"{verb}.{goods}", what=self._goods(noun, number)) + limit
        if number is not None:
            return say(f"{verb}.score", subject=subject, amount=number) + limit
        bounds = dice_range(quantity)
        if bounds and goods and noun.forms:
            form = self.phrases.plural(noun.forms, bounds[1])
            what = say("value.count", number=f"{bounds[0]}–{bounds[1]}", form=form)
            aside = say("limit.aside", text=self.quantities.steps(quantity))
            return say(f"{verb}.{goods}", what=what) + aside + limit
        if _may_be_negative(quantity):
            limit = say("limit.aside", text=say("limit.not-negative")) + limit
        last = say(f"{verb}.result", subject=subject)
        return self.phrases.listed([*self.quantities.step_list(quantity), last]) + limit

    def payment(self, amount: ast.Amount) -> Text:
        assert amount.quantity is not None
        noun = self.quantities.noun(amount.name)
        number = constant(amount.quantity)
        if number is None:
            value, subject = self.quantities.value(amount.quantity), self.quantities.subject(noun)
            return self.phrases.say("guard.pay-value", value=value, subject=subject)
        key = "guard.pay-item" if noun.kind == "item" else "guard.pay"
        limit = self._limits(amount.name, upper=False, lower=True)
        return self.phrases.say(key, what=self._goods(noun, number)) + limit

    def visit(self, name: ast.Name) -> Text:
        return self.phrases.say("set.visit", label=self.quantities.noun(name).label)

    def set(self, name: ast.Name, value: ast.Expression) -> Text:
        noun = self.quantities.noun(name)
        subject = self.quantities.subject(noun)
        number = constant(value)
        # Nothing need be said of an upper limit to one who writes 0.
        limit = self._limits(name, upper=number != 0, lower=True)
        if number is not None and noun.forms:
            count = self.quantities.count(noun, number)
            key = "set.counted" if number else "set.none"
            return self.phrases.say(key, count=count, many=noun.many) + limit
        if not has_dice(value):
            new = self.quantities.value(value)
            return self.phrases.say("set.score", subject=subject, value=new) + limit
        last = self.phrases.say("set.result", subject=subject)
        return self.phrases.listed([*self.quantities.step_list(value), last]) + limit

    def let(self, name: ast.Name, value: ast.Expression) -> Text:
        last = self.phrases.say("set.let", label=name.text)
        return self.phrases.listed([*self.quantities.step_list(value), last])

    def bounds(self, name: ast.Name, upper: bool = True, lower: bool = True) -> list[Text]:
        """A stat's limits. That nothing goes below 0 is said once, at the front of the book."""
        declaration = self.names.get(name.key)
        if declaration is None:
            return []
        low, high = declaration.minimum, declaration.maximum
        if low is not None and not isinstance(low, str) and constant(low) == 0:
            low = None
        wanted = (("min", low if lower else None), ("max", high if upper else None))
        return [self._bound(which, limit) for which, limit in wanted if limit is not None]

    def _bound(self, which: str, limit: ast.Expression | Literal["start"]) -> Text:
        if isinstance(limit, str):
            return self.phrases.say(f"limit.{which}-start")
        form = "value" if constant(limit) is None else "number"
        return self.phrases.say(f"limit.{which}-{form}", value=self.quantities.value(limit))

    def _limits(self, name: ast.Name, upper: bool, lower: bool) -> Text:
        bounds = self.bounds(name, upper, lower)
        return self.phrases.say("limit.but", limits=self.phrases.listed(bounds)) if bounds else []

    def _goods(self, noun: Noun, number: int) -> list[Run]:
        if noun.kind == "item" and number == 1 and not noun.counted:
            return self.quantities.thing(noun)
        return self.quantities.count(noun, number)


def _may_be_negative(expression: ast.Expression) -> bool:
    if isinstance(expression, ast.Arithmetic):
        parts = (expression.left, expression.right)
        return expression.operator == "-" or any(map(_may_be_negative, parts))
    return isinstance(expression, ast.Number) and expression.value < 0
