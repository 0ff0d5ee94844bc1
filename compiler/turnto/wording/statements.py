"""The words for each statement. Paper and screen both take them from here."""

from collections.abc import Mapping
from typing import assert_never

from turnto.model.book import Book
from turnto.model.rules.system import find_named
from turnto.names import is_number, paragraph_key
from turnto.syntax import ast
from turnto.wording.changes import Changes
from turnto.wording.conditions import Conditions
from turnto.wording.phrases import Phrases, Run, Text, joined, numeral, sentence
from turnto.wording.quantities import Quantities


class StoryWording:
    def __init__(self, book: Book, numbers: Mapping[str, int]) -> None:
        self._book = book
        self.numbers = numbers
        self.phrases = Phrases(book.language)
        self.quantities = Quantities(book, self.phrases)
        self.conditions = Conditions(self.quantities)
        self.changes = Changes(book, self.quantities)

    def number(self, target: ast.Target) -> Text:
        """Its number, and its book if that is another. A planned book may have no number yet."""
        number = self._printed_number(target)
        text = [] if number is None else [Run(str(number), strong=True, number=number)]
        if target.is_external:
            key = "series.number-in" if text else "series.somewhere-in"
            text = self.phrases.say(key, number=text, title=self._title(target))
        return [run._replace(target=target) for run in text]

    def jump(self, target: ast.Target) -> Text:
        if self._printed_number(target) is None:
            return self.phrases.say("series.jump-to-book", title=self._title(target))
        return self.phrases.say("flow.jump", number=self.number(target))

    def secret(self, secret: ast.Secret) -> Text:
        """A secret prints nothing, except which book its number is for."""
        if secret.wording is None and secret.target.is_external:
            return self.phrases.say("series.secret", title=self._title(secret.target))
        return self.instruction(secret)

    def _printed_number(self, target: ast.Target) -> int | None:
        if not self._book.is_unwritten(target.key):
            return self.numbers[target.key]
        return int(paragraph_key(target.local)[:20]) if is_number(target.local) else None

    def _title(self, target: ast.Target) -> str:
        volume = self._book.volume_of(target.key)
        assert volume is not None
        return volume.title

    def prose(self, parts: list[ast.Inline]) -> Text:
        """The author's own words, with the numbers filled in."""
        text: Text = []
        for part in parts:
            match part:
                case ast.Words():
                    text.append(Run(part.text, part.em, part.strong))
                case ast.Link():
                    text += self._link(part)
                case ast.Value():
                    source = part if part.on_screen else None
                    text.append(Run(part.text, part.em, part.strong, source=source))
                case _:
                    assert_never(part)
        return text

    def clauses(self, statement: ast.Statement) -> list[Text] | None:
        """A command as clauses with no capital or full stop; None for other statements."""
        match statement:
            case ast.Change(verb=verb, amounts=amounts):
                return self.changes.change(verb, amounts)
            case ast.Visit():
                return [self.changes.visit(statement.name)]
            case ast.Set():
                return [self.changes.set(statement.name, statement.value)]
            case ast.Let():
                return [self.changes.let(statement.name, statement.value)]
            case ast.Roll():
                return [self.quantities.steps(statement.value)]
            case ast.Jump():
                return [self.jump(statement.target)]
            case ast.Detour() if statement.target.is_external:
                return [self.phrases.say("series.detour", jump=self.jump(statement.target))]
            case ast.Detour():
                return [self.phrases.say("flow.detour", number=self.number(statement.target))]
            case ast.Return():
                table = "series" if self._book.has_external_detours else "flow"
                return [self.phrases.say(f"{table}.return")]
            case ast.Prose() | ast.Choice() | ast.Conditional() | ast.RuleCall() | ast.End():
                return None
            case ast.Secret() | ast.Picture() | ast.SceneBreak() | ast.Medium():
                return None
            case ast.Allow() | ast.Broken():
                return None
        assert_never(statement)

    def instruction(self, statement: ast.Statement) -> Text:
        """A command as whole sentences, or what its `as` gives instead."""
        if statement.wording is not None:
            return self.prose(statement.wording)
        return joined(map(sentence, self.clauses(statement) or []), " ")

    def guards(self, guards: ast.Guards) -> Text:
        """What a choice asks of the reader, apart from its tick box."""
        notes = [self.changes.payment(payment) for payment in guards.payments]
        if guards.conditions:
            whole = ast.Logic(guards.conditions[0].span, "and", guards.conditions)
            notes.append(self.phrases.say("guard.if", clause=self.conditions.clause(whole)))
        return joined(notes, "; ")

    def outcome(self, outcome: ast.Outcome, owner: ast.Branching) -> Text:
        rule = owner.call.routine if isinstance(owner, ast.RuleCall) else None
        result = find_named(rule.results, outcome.name) if rule and outcome.name else None
        if result is None:
            return self.phrases.say("score.otherwise") if rule else self.scores(outcome)
        language = self._book.language
        return [Run(result.label.plain(language) if result.label else result.spelling(language))]

    def scores(self, outcome: ast.Outcome) -> Text:
        if outcome.scores is None:
            return self.phrases.say("score.else")
        return joined((self._score(low, high) for low, high in outcome.scores), ", ")

    def _score(self, low: int | None, high: int | None) -> Text:
        if low is None or high is None:
            key = "score.or-less" if low is None else "score.or-more"
            return self.phrases.say(key, number=(high if low is None else low) or 0)
        if low == high:
            return [Run(numeral(low))]
        return self.phrases.say("score.range" if low >= 0 else "score.from-to", low=low, high=high)

    def _link(self, link: ast.Link) -> Text:
        text = self.number(link.target)
        if link.words:
            text = [*self.prose(link.words), Run(" ("), *text, Run(")")]
        if link.guards.once:
            text += [Run(" "), Run("", box=True)]
        return [
            run._replace(em=run.em or link.em, strong=run.strong or link.strong, source=link)
            for run in text
        ]
