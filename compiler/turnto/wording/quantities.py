"""Numbers, dice and arithmetic in words."""

from collections.abc import Callable
from typing import assert_never

from turnto.model.book import Book
from turnto.model.labels import same_label_groups
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.wording.nouns import Noun, noun_for
from turnto.wording.phrases import Phrases, Run, Text, numeral

_OPERATORS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}


class Quantities:
    def __init__(self, book: Book, phrases: Phrases) -> None:
        self.phrases = phrases
        self.word_function: Callable[[ast.Call], Text] = lambda call: [Run(call.name.text)]
        self.word_group: Callable[[ast.Call], Text] = self.word_function
        self.word_kind: Callable[[ast.Name, str, ast.Expression | None], Text] = lambda *_: []
        """The clause that a rules file gives for a name of one of its own kinds, if any."""
        self._book = book
        self.declared = {key: noun_for(each, book.language) for key, each in book.names.items()}
        """As labelled. Walks and saves quote these labels, so only sentences add to them."""
        self._nouns = self.declared.copy()
        for group in same_label_groups(book.declarations):
            for each in group:
                key = each.name.key
                self._nouns[key] = self._nouns[key].qualified(self.qualities(each.name))

    def noun(self, name: ast.Name) -> Noun:
        return self._nouns.get(name.key) or Noun("local", name.text)

    def qualities(self, name: ast.Name) -> str:
        """The attributes that a reader must know of: bonuses to stats, and those with wording."""
        language = self.phrases.language
        notes = []
        for attribute, value in self._book.names[name.key].attributes:
            declared = self._book.rules.attributes.get(attribute.key)
            amount = constant(value) or 0
            usual = declared.term.value if declared and isinstance(declared.term, ast.Number) else 0
            if amount == usual or attribute.bound is None:
                continue
            if declared is None:
                label = self.noun(attribute).label
            elif declared.label:
                label = declared.label.plain(language)
            else:
                notes += [declared.paper.plain(language)] if declared.paper else []
                continue
            if len(forms := label.split("|")) > 1:
                notes.append(f"{numeral(amount)} {self.phrases.plural(forms, amount)}")
            else:
                notes.append(f"{label} {'+' * (amount > 0)}{numeral(amount)}")
        return ", ".join(notes)

    def may_be_negative(self, value: ast.Expression) -> bool:
        if (known := constant(value)) is not None:
            return known < 0
        match value:
            case ast.Arithmetic(left=left, right=right):
                return value.operator == "-" or any(map(self.may_be_negative, (left, right)))
            case ast.Name() | ast.Member():
                return self._may_go_below_zero(value if isinstance(value, ast.Name) else value.name)
            case ast.Call():
                return not value.group
            case ast.Number() | ast.Dice():
                return False
        assert_never(value)

    def _may_go_below_zero(self, name: ast.Name) -> bool:
        declaration = self._book.names.get(name.key)
        if declaration is None:
            return True
        low = declaration.start if isinstance(declaration.minimum, str) else declaration.minimum
        if low is None or (least := constant(low)) is None:
            # A limit may name its own stat, so names are not followed.
            return low is not None and dice_range(low) is None
        return least < 0

    def is_owned(self, name: ast.Name) -> bool:
        """Whether "you have 3" or "you have none" can be said of it. That leaves no room for −2."""
        return (
            bool(self.noun(name).forms)
            and not self.may_be_negative(name)
            and not self.word_kind(name, "count", None)
        )

    def thing(self, noun: Noun) -> Text:
        """One item or flag: "the coil of rope"."""
        if noun.kind == "flag" and not noun.has_label:
            return self.phrases.say("value.mark", label=noun.label)
        bare = noun.kind == "flag" or noun.has_determiner
        return [Run(noun.label)] if bare else self.phrases.say("value.the", label=noun.label)

    def count(self, noun: Noun, number: int) -> Text:
        """So many of it: "3 gold pieces"."""
        if noun.forms:
            form = self.phrases.plural(noun.forms, number)
            return self.phrases.say("value.count", number=number, form=form)
        kind = "item" if noun.kind == "item" else "score"
        return self.phrases.say(f"value.count-{kind}", number=number, label=noun.label)

    def subject(self, noun: Noun) -> Text:
        """The number that the reader has written down for it."""
        if noun.forms and noun.kind in ("stat", "item"):
            key = "stuff" if len(noun.forms) == 1 else "counted"
            return self.phrases.say(f"subject.{key}", label=noun.many)
        return self.phrases.say(f"subject.{noun.kind}", label=noun.label)

    def held(self, name: ast.Name) -> Text:
        """The same, in its kind's own words if there are any."""
        return self.word_kind(name, "count", None) or self.subject(self.noun(name))

    def value(self, expression: ast.Expression) -> Text:
        """As a noun phrase: "your Luck plus 2"."""
        if (known := constant(expression)) is not None:
            expression = ast.Number(expression.span, known)
        match expression:
            case ast.Number():
                return [Run(numeral(expression.value))]
            case ast.Name():
                return self.held(expression)
            case ast.Dice():
                return self.phrases.say("value.dice", dice=self.dice(expression))
            case ast.Call():
                return (self.word_group if expression.group else self.word_function)(expression)
            case ast.Member():
                subject = self.subject(self.noun(expression.name))
                return self.phrases.say(f"value.{expression.field.key}-of", subject=subject)
            case ast.Arithmetic(operator=sign, left=left):
                is_sum = isinstance(left, ast.Arithmetic) and {left.operator, sign} <= {"+", "-"}
                return self.phrases.say(
                    f"value.{_OPERATORS[sign]}",
                    left=self.value(left) if is_sum else self._operand(left),
                    right=self._operand(expression.right),
                )
        assert_never(expression)

    def steps(self, expression: ast.Expression) -> Text:
        """As something to do: "roll two dice and add your Luck"."""
        return self.phrases.listed(self._step_list(expression))

    def _step_list(self, expression: ast.Expression) -> list[Text]:
        if isinstance(expression, ast.Dice):
            return [self.phrases.say("step.roll", dice=self.dice(expression))]
        if not isinstance(expression, ast.Arithmetic) or constant(expression) is not None:
            return [self.phrases.say("step.take", value=self.value(expression))]
        left, right = expression.left, expression.right
        is_plain = isinstance(left, ast.Name | ast.Number)
        if expression.operator in "+*" and isinstance(right, ast.Dice) and is_plain:
            left, right = right, left
        step = self.phrases.say(
            f"step.{_OPERATORS[expression.operator]}", value=self._operand(right)
        )
        return [*self._step_list(left), step]

    def dice(self, dice: ast.Dice) -> Text:
        words = self.phrases.raw("dice.numbers")
        number = words[dice.count - 1] if dice.count <= len(words) else str(dice.count)
        forms = self.phrases.raw("dice.usual" if dice.sides == 6 else "dice.other")
        return self.phrases.fill(
            self.phrases.plural(forms, dice.count), number=number, sides=dice.sides
        )

    def _operand(self, expression: ast.Expression) -> Text:
        text = self.value(expression)
        if isinstance(expression, ast.Arithmetic) and constant(expression) is None:
            return [Run("("), *text, Run(")")]
        return text


def dice_range(expression: ast.Expression) -> tuple[int, int] | None:
    """The least and the most of `2d6` or `1d6 + 2`; None for anything less simple."""
    if isinstance(expression, ast.Dice):
        return expression.count, expression.count * expression.sides
    if isinstance(expression, ast.Arithmetic) and expression.operator == "+":
        bounds, bonus = dice_range(expression.left), constant(expression.right)
        if bounds and bonus is not None and bonus >= 0:
            return bounds[0] + bonus, bounds[1] + bonus
    return None
