"""The words for each statement. Paper and screen both take them from here."""

import re
from collections.abc import Iterable, Mapping
from typing import assert_never

from turnto.model.book import Book
from turnto.model.rules.system import find_named
from turnto.model.values import constant
from turnto.names import is_number, paragraph_key
from turnto.syntax import ast
from turnto.syntax.traversal import own_targets
from turnto.wording.changes import Changes
from turnto.wording.conditions import Conditions
from turnto.wording.groups import GroupWording
from turnto.wording.leads import Leads
from turnto.wording.phrases import (
    Phrases,
    Run,
    Text,
    capitalised,
    joined,
    numeral,
    plain,
    sentence,
    uncapitalised,
)
from turnto.wording.quantities import Quantities

_OPENS_SENTENCE = re.compile(r"(?:^|[.!?…][\"”’»)]*\s)[\s(“«]*$")
_USUAL_OUTCOMES = {"успех": "success", "провал": "failure", "неудача": "failure"}
_USUAL_OUTCOMES |= {"победа": "win", "поражение": "lose"}
_USUAL_OUTCOMES |= {each: each for each in _USUAL_OUTCOMES.values()}
"""The phrase for an outcome that has such a name, and no label."""


class StoryWording:
    def __init__(self, book: Book, numbers: Mapping[str, int]) -> None:
        self._book = book
        self.numbers = numbers
        self.phrases = Phrases(book.style, book.word_forms)
        self.leads = Leads(self.phrases)
        self.quantities = Quantities(book, self.phrases)
        self.groups = GroupWording(book, self.quantities)
        self.quantities.word_group = self.groups.value
        self.conditions = Conditions(book, self.quantities, self.groups)
        self.changes = Changes(book, self.quantities, self.groups)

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
                case ast.Words() | ast.Value(on_screen=False):
                    text.append(self._typed(part))
                case ast.Link():
                    text += self._link(part)
                case ast.Mechanic():
                    text += self._mechanic(part, bool(_OPENS_SENTENCE.search(plain(text))))
                case ast.Value():
                    text.append(Run(part.text, part.em, part.strong, source=part))
                case _:
                    assert_never(part)
        return text

    def _typed(self, words: ast.Words | ast.Value) -> Run:
        return Run(words.text, words.em, words.strong)

    def clauses(self, statement: ast.Statement) -> list[Text] | None:
        """A command as clauses with no capital or full stop; None for other statements."""
        match statement:
            case ast.Change(verb="gain"):
                return self.gains(statement)
            case ast.Change(verb=verb, amounts=amounts):
                return self.changes.change(verb, amounts)
            case ast.Visit():
                return [self.changes.visit(statement.name)]
            case ast.Tick():
                return [self.changes.tick(statement)]
            case ast.Set():
                given = [statement.name.key] * (constant(statement.value) != 0)
                return [self.changes.set(statement.name, statement.value), *self.offsets(given)]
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
            case ast.Guarded() | ast.Secret() | ast.Picture() | ast.SceneBreak() | ast.Medium():
                return None
            case ast.Allow() | ast.Prelude() | ast.Broken():
                return None
        assert_never(statement)

    def ending(self, end: ast.End) -> Text:
        """As a clause."""
        return self.phrases.say(f"end.{'final' if end.final else end.ending}-clause")

    def gains(self, gain: ast.Change) -> list[Text]:
        keys = (key for each in gain.amounts for key in each.keys)
        return [*self.changes.change("gain", gain.amounts), *self.offsets(keys)]

    def offsets(self, keys: Iterable[str]) -> list[Text]:
        """What the reader must know of those names that add to the numbers of paragraphs."""
        offsets = self._book.offsets
        return [
            self.phrases.say(
                "offset.add" if each.number > 0 else "offset.subtract",
                held=self.conditions.clause(ast.Has(each.name.span, each.name)),
                number=abs(each.number),
                when=each.when or self.phrases.raw("offset.when"),
            )
            for each in (filter(None, map(offsets.get, keys)) if offsets else ())
        ]

    def instruction(self, statement: ast.Statement) -> Text:
        """A command as whole sentences, or what its `as` gives instead."""
        if statement.wording is not None:
            return self.prose(statement.wording)
        return joined(map(sentence, self.clauses(statement) or []), " ")

    def guards(self, guards: ast.Guards) -> Text:
        """What a choice asks of the reader, apart from its tick box."""
        say, ties = self.phrases.say, guards.ties
        tests: dict[ast.Node | str, Text] = {}
        if guards.otherwise:
            tests["otherwise"] = say("guard.else")
        if ties.anchor:
            tests["then"] = say("guard.then-action" if ties.anchor.ties.is_action else "guard.then")
        if ties.rolled:
            each_one = (self._outcome_guard(each, ties.rolled) for each in guards.outcomes)
            tests["outcome"] = joined(each_one, self.phrases.raw("condition.or"))
        if unworded := [each for each in guards.conditions if each not in guards.wordings]:
            whole = ast.Logic(unworded[0].span, "and", unworded)
            tests[whole] = say("flow.if", clause=self.conditions.clause(whole))
        own = {key: self.prose(each) for key, each in guards.wordings.items() if key != "once"}
        notes: dict[ast.Node | str, Text]
        notes = {each: self.changes.payment(each) for each in guards.payments}
        notes |= own
        conditions = [text for key, text in tests.items() if key not in own]
        is_forced = guards.must and "must" not in own
        if len(conditions) == 1 and not any(notes.values()):
            return self.leads.then(conditions[0], say("guard.must")) if is_forced else conditions[0]
        if is_forced:
            is_sure = not (guards.is_conditional or guards.looks_back)
            notes["must"] = say("guard.must" if is_sure else "guard.must-if")
        # A bare "if" would seem to say when the price is to be paid.
        only = (say("guard.only", label=each) for each in conditions)
        return joined([*only, *notes.values()], "; ")

    def terms(self, guards: ast.Guards, stays: bool) -> Text:
        """On paper, where a box says "once" by itself, and the reader must be told of `repeat`."""
        once = self.prose(guards.wordings.get("once", []))
        is_repeated = (
            stays and guards.repeat and not guards.once and "repeat" not in guards.wordings
        )
        repeat = self.phrases.say("guard.repeat") if is_repeated else []
        terms = self.guards(guards)
        prices = [plain(self.changes.payment(each)) for each in guards.payments] if repeat else []
        is_priced = any(plain(terms).endswith(each) and ";" not in each for each in prices)
        return joined([once, joined([terms, repeat], ", " if is_priced else "; ")], "; ")

    def _outcome_guard(self, outcome: ast.Outcome, owner: ast.Branching) -> Text:
        if outcome.scores and not outcome.label:
            return self.phrases.say("guard.scores", scores=self.scored(outcome))
        if not (outcome.name or outcome.label):
            return self.phrases.say("guard.other-outcome")
        label = uncapitalised(self.outcome(outcome, owner))
        is_clause = self.leads.is_conditional(label)
        return label if is_clause else self.phrases.say("guard.outcome", label=label)

    def outcome(self, outcome: ast.Outcome, owner: ast.Branching) -> Text:
        if outcome.label:
            return [Run(outcome.label)]
        rule = owner.call.routine if isinstance(owner, ast.RuleCall) else None
        result = find_named(rule.results, outcome.name) if rule and outcome.name else None
        if result is None:
            return self.phrases.say("score.otherwise") if rule else self.scores(outcome)
        language = self._book.language
        if not result.label and (usual := _USUAL_OUTCOMES.get(result.name.key)):
            return self.phrases.say(f"outcome.{usual}")
        spelt = result.spelling(language).replace("_", " ")
        return [Run(result.label.plain(language) if result.label else spelt)]

    def insert(self, insert: ast.Insert) -> Text:
        """When a rule runs it, and what the values that it is handed are."""
        language, label = self._book.language, insert.routine.label
        when = [Run((insert.label or "").rstrip(",:") or (label.plain(language) if label else ""))]
        values = [
            self.phrases.say(
                "flow.handed", name=[Run(name.text, em=True)], words=each.label.plain(language)
            )
            for name, each in insert.handed.items()
            if each.label
        ]
        notes = joined(values, "; ")
        return self.phrases.say("flow.insert-with", when=when, values=notes) if values else when

    def scores(self, outcome: ast.Outcome) -> Text:
        if outcome.scores is None:
            return self.phrases.say("score.else")
        return joined((self._score(low, high) for low, high in outcome.scores), ", ")

    def scored(self, outcome: ast.Outcome) -> Text:
        """Its scores within a sentence: "1, 3 or 5"."""
        *head, last = (self._score(low, high) for low, high in outcome.scores or ())
        return self.phrases.say("list.or", head=joined(head, ", "), last=last) if head else last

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
        return _marked(text, link, link.guards)

    def _mechanic(self, mechanic: ast.Mechanic, opens_sentence: bool) -> Text:
        commands = mechanic.effect.commands
        if text := self.prose(mechanic.words):
            # The reader cannot do without the numbers, and the author cannot know them.
            for target in (target for each in commands for target in own_targets(each)):
                text += [Run(" ("), *self.number(target), Run(")")]
        else:
            said = (clause for each in commands for clause in self._in_sentence(each))
            text = joined(said, self.phrases.raw("flow.then"))
            text = capitalised(text) if opens_sentence else text
        return _marked(text, mechanic, mechanic.effect.guards)

    def _in_sentence(self, command: ast.Statement) -> list[Text]:
        if isinstance(command, ast.End):
            return [self.ending(command)]
        return self.clauses(command) or []


def _marked(text: Text, part: ast.Link | ast.Mechanic, guards: ast.Guards) -> Text:
    box = [Run(" "), Run("", box=True)] if guards.once else []
    return [
        run._replace(em=run.em or part.em, strong=run.strong or part.strong, source=part)
        for run in (*text, *box)
    ]
