"""Changes to the character sheet, as clauses that can stand alone or follow an "if"."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from turnto.model.book import Book
from turnto.model.ticks import row_size
from turnto.model.values import cases_of, constant, has_plain_cases
from turnto.syntax import ast
from turnto.syntax.traversal import names_in
from turnto.wording.groups import GroupWording
from turnto.wording.nouns import Noun
from turnto.wording.phrases import Run, Text, joined
from turnto.wording.quantities import Quantities, dice_range


class Changes:
    def __init__(self, book: Book, quantities: Quantities, groups: GroupWording) -> None:
        self._book = book
        self.groups = groups
        self.names = book.names
        self.rules = book.rules
        self._modified = book.declarations.modifiers
        self.quantities = quantities
        self.phrases = quantities.phrases
        self._worded: dict[tuple[str, str, int], Text] = {}

    def with_names(self, names: dict[str, ast.Declaration]) -> "Changes":
        """One that takes their limits from those declarations."""
        other = Changes(self._book, self.quantities, self.groups)
        other.names = names
        return other

    def change(self, verb: str, amounts: list[ast.Amount]) -> list[Text]:
        nouns = [self.quantities.noun(amount.name) for amount in amounts]
        notes = [self.groups.in_place_of(each.name) if verb == "gain" else [] for each in amounts]
        is_plain = not any(notes) and not any(each.group for each in amounts)
        if len(nouns) > 1 and is_plain and all(noun.kind == "codeword" for noun in nouns):
            words = self.phrases.listed([[Run(noun.label, em=True)] for noun in nouns])
            return [self.phrases.say(f"{verb}.codewords", all=words)]
        return [
            self.groups.change(verb, each)
            if each.group
            else _with_notes(self._cached(verb, each), note)
            for each, note in zip(amounts, notes, strict=True)
        ]

    def _cached(self, verb: str, amount: ast.Amount) -> Text:
        """A book says "gain 2 gold" again and again. Rules may word it anew each time."""
        if self.rules.files or not isinstance(amount.quantity, ast.Number):
            return self._gain_or_lose(verb, amount)
        key = verb, amount.name.text, amount.quantity.value
        if key not in self._worded:
            self._worded[key] = self._gain_or_lose(verb, amount)
        return self._worded[key].copy()

    def _gain_or_lose(self, verb: str, amount: ast.Amount) -> Text:
        noun = self.quantities.noun(amount.name)
        is_noted = verb == "gain" and noun.kind == "flag" and not noun.is_qualified
        effects = (
            [Run(said)] if is_noted and (said := self.quantities.qualities(amount.name)) else []
        )
        if own := self.quantities.word_kind(amount.name, verb, amount.quantity):
            return _with_notes(own, effects)
        quantity = amount.quantity
        say = self.phrases.say
        if noun.kind in ("codeword", "flag"):
            text = say(f"{verb}.{noun.kind}", label=noun.label, thing=self.quantities.thing(noun))
            return _with_notes(text, effects)
        limit = self._limits(amount.name, upper=verb == "gain", lower=verb == "lose")
        if verb == "gain" and noun.kind == "item":
            qualities = "" if noun.is_qualified else self.quantities.qualities(amount.name)
            limit = [Run(qualities)] if qualities else []
        subject = partial(self.quantities.held, amount.name)
        if quantity is None:
            key = "all-counted" if noun.counted else "all-item" if noun.kind == "item" else "all"
            text = say(f"lose.{key}", label=noun.label, many=noun.many, subject=subject())
            debt = say("limit.stays") if self.quantities.may_be_negative(amount.name) else []
            return _with_notes(text, debt, [] if self._may_be_zero(amount.name) else limit)
        goods = "item" if noun.kind == "item" else "counted" if noun.counted else None

        def plainly(number: int) -> Text:
            if not goods:
                return say(f"{verb}.score", subject=subject(), amount=number)
            return say(f"{verb}.{goods}", what=self._goods(noun, number, quantity))

        if has_plain_cases(quantity) and constant(quantity.otherwise) == 0:
            only_if = say("guard.if", clause=self.quantities.word_condition(quantity.condition))
            return _with_notes(plainly(constant(quantity.then) or 0), only_if, limit)
        if text := self._by_number(quantity, plainly):
            return _with_notes(text, limit)
        bounds = dice_range(quantity)
        if bounds and goods and noun.forms:
            form = self.phrases.plural(noun.forms, bounds[1])
            what = say("value.count", number=f"{bounds[0]}–{bounds[1]}", form=form)
            steps = self.quantities.steps(quantity)
            return _with_notes(say(f"{verb}.{goods}", what=what), steps, limit)
        text = self._after_working_out(quantity, say(f"{verb}.result", subject=subject()))
        return _with_notes(text, self._floor(quantity), limit)

    def payment(self, amount: ast.Amount) -> Text:
        assert amount.quantity is not None
        if amount.group:
            return self.groups.change("pay", amount)
        if own := self.quantities.word_kind(amount.name, "pay", amount.quantity):
            return own
        noun = self.quantities.noun(amount.name)
        price, say = amount.quantity, self.phrases.say
        key = "guard.pay-item" if noun.kind == "item" else "guard.pay"
        text = self._by_number(
            price, lambda number: say(key, what=self._goods(noun, number, price))
        )
        if not text:
            subject = self.quantities.held(amount.name)
            text = say("guard.pay-value", value=self.quantities.value(price), subject=subject)
        limit = self._limits(amount.name, upper=False)
        return joined([text, self._floor(amount.quantity), limit], "; ")

    def visit(self, name: ast.Name) -> Text:
        return self.phrases.say("set.visit", label=self.quantities.noun(name).label)

    def tick(self, tick: ast.Tick) -> Text:
        return self.phrases.say("row.tick-one" if row_size(tick.row.key) == 1 else "row.tick")

    def set(self, name: ast.Name, value: ast.Expression) -> Text:
        # Nothing need be said of an upper limit to one who writes 0.
        limit = self._limits(name, upper=constant(value) != 0)
        is_reread = name.key in self._modified and any(x.key == name.key for x in names_in(value))
        bare = self.phrases.say("limit.bare") if is_reread else []
        return _with_notes(self._new_value(name, value), bare, limit)

    def let(self, name: ast.Name, value: ast.Expression) -> Text:
        return self._after_working_out(value, self.phrases.say("set.let", label=name.text))

    def bounds(self, name: ast.Name, upper: bool = True, lower: bool = True) -> Text:
        """A stat's limits. That nothing goes below 0 is said once, at the front of the book."""
        declaration = self.names.get(name.key)
        if declaration is None:
            return []
        low, high = declaration.minimum, declaration.maximum
        if low is not None and not isinstance(low, str) and constant(low) == 0:
            low = None
        wanted = (("min", low if lower else None), ("max", high if upper else None))
        bounds = (self._bound(which, limit) for which, limit in wanted if limit is not None)
        return joined(bounds, self.phrases.raw("condition.or"))

    def _new_value(self, name: ast.Name, value: ast.Expression) -> Text:
        say = self.phrases.say
        noun = self.quantities.noun(name)
        subject = self.quantities.held(name)
        number = constant(value)
        if number is not None and self.quantities.is_owned(name):
            count = self.quantities.count(noun, number)
            return say("set.counted" if number else "set.none", count=count, many=noun.many)
        if number is not None or isinstance(value, ast.Name) or has_plain_cases(value):
            key = "set.like" if isinstance(value, ast.Name) else "set.score"
            return say(key, subject=subject, value=self.quantities.value(value))
        match value:
            case ast.Arithmetic(
                operator="+" | "-", left=ast.Name(key=name.key), right=ast.Number(value=by)
            ) if by >= 0:
                key = "gain.score" if value.operator == "+" else "lose.score"
                return say(key, subject=subject, amount=by)
            case ast.Arithmetic(
                operator="*" | "/", left=ast.Name(key=name.key), right=ast.Number()
            ):
                key = "set.multiply" if value.operator == "*" else "set.divide"
                return say(key, subject=subject, value=self.quantities.value(value.right))
        return self._after_working_out(value, say("set.result", subject=subject))

    def _after_working_out(self, value: ast.Expression, then: Text) -> Text:
        return joined([self.quantities.steps(value), then], self.phrases.raw("flow.then"))

    def _bound(self, which: str, limit: ast.Expression | Literal["start"]) -> Text:
        if isinstance(limit, str):
            return self.phrases.say(f"limit.{which}-start")
        form = "value" if constant(limit) is None else "number"
        return self.phrases.say(f"limit.{which}-{form}", value=self.quantities.value(limit))

    def _limits(self, name: ast.Name, upper: bool = True, lower: bool = True) -> Text:
        bounds = self.bounds(name, upper, lower)
        return bounds and self.phrases.say("limit.but", limits=bounds)

    def _by_number(self, quantity: ast.Expression, clause: Callable[[int], Text]) -> Text:
        """The clause for a plain number, or for one of several; nothing for any other amount."""
        if (number := constant(quantity)) is not None:
            return clause(number)
        if not has_plain_cases(quantity):
            return []
        if constant(quantity.otherwise) == 0:
            # "5 coins, or none if …" reads better than "0 coins, or 5 if …".
            denied = ast.Not(quantity.span, quantity.condition)
            quantity = ast.IfElse(quantity.span, denied, quantity.otherwise, quantity.then)
        say = self.phrases.say

        def amount(value: ast.Expression) -> Text:
            return self.quantities.value(value) if constant(value) else say("case.none")

        usual = clause(constant(cases_of(quantity)[1]) or 0)
        return say("case.amount", usual=usual, others=self.quantities.exceptions(quantity, amount))

    def _goods(self, noun: Noun, number: int, quantity: ast.Expression) -> Text:
        if noun.kind == "item" and constant(quantity) == 1 and not noun.counted:
            return self.quantities.thing(noun)
        return self.quantities.count(noun, number)

    def _floor(self, amount: ast.Expression) -> Text:
        may_be = self.quantities.may_be_negative(amount)
        return self.phrases.say("limit.not-negative") if may_be else []

    def _may_be_zero(self, name: ast.Name) -> bool:
        low = self.names[name.key].minimum if name.key in self.names else None
        least = None if isinstance(low, str) else constant(low) if low else 0
        return least is not None and least <= 0


def _with_notes(text: Text, *notes: Text) -> Text:
    note = joined(notes, "; ")
    return [*text, Run(" ("), *note, Run(")")] if note else text
