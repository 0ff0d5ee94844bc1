"""The commands and guards that an author's selected words state, as the answers of a form."""

import re
from collections.abc import Iterator

from turnto.cache import Cache
from turnto.diagnostics import Span
from turnto.editor.insert.answers import Fields
from turnto.editor.insert.loose_words import LooseWords, with_dice
from turnto.editor.insert.reading import read_command, read_guards
from turnto.editor.insert.source_text import KINDS, Writer
from turnto.recognition.actions import Action
from turnto.recognition.book import read_alone
from turnto.recognition.guards.branches import conditions_of
from turnto.recognition.guards.scopes import Scope
from turnto.recognition.prose import Prose
from turnto.recognition.rolls.calls import outcomes_of
from turnto.recognition.words.phrasebooks import SaidRule
from turnto.recognition.words.text import folded
from turnto.syntax.grammar import command_word
from turnto.syntax.rules import tree

_NO_VERB = "recognition.unclear-change"
_DECLARATION = re.compile(r'! (?P<kind>\w+) (?P<name>\w+)(?: "(?P<label>[^"]*)")?')


def guess(writer: Writer, cache: Cache, selected: Span, called: list[tree.Routine]) -> Fields:
    """`called` has the rules that are called above the words, the latest first.

    The author has said that the words are a mechanic, so the reader's doubts do not count.
    """
    prose, scopes = read_alone(writer.book, cache, selected)
    if not (words := prose.text.stretch_of(selected)):
        return {"actions": [{"action": "gain"}]}
    found = (each for scope in scopes for each in scope.branch.actions)
    read = [each for each in found if words.overlaps(each.words) and _is_read(each)]
    placed = [(x.words, each) for x in read for each in _actions(writer, prose, x)]
    # A thing accounts for the whole list that it is in, of which the rest may be unread.
    covered = (x for each in read if each.cost or each.kind != "item" for x in each.covers)
    loose = LooseWords(writer, prose, words, [*(each.words for each in read), *covered])
    placed += loose.changes() if read else [(words, each) for each in loose.actions()]
    answers: Fields = {"actions": [each for _, each in sorted(placed, key=lambda x: x[0])]}
    for scope in [each for each in scopes if each.branch.whole.start <= words.start][-1:]:
        prices = (f"{writer.word('pay')} {each.cost}" for each in read if each.cost)
        guards = [*_guards(writer, prose, scope, called), *prices]
        answers |= read_guards(writer, f"({', '.join(guards)})")
    return answers


def _is_read(action: Action) -> bool:
    return bool(action.commands) and getattr(action.doubt, "key", "") != _NO_VERB


def _actions(writer: Writer, prose: Prose, action: Action) -> Iterator[Fields]:
    """A name that the book lacks comes with what the form needs to declare it."""
    lines = (_DECLARATION.match(each.line) for each in action.declarations)
    new = {each["name"]: each for each in lines if each}
    for word, arguments in ((x.word, with_dice(writer, x.arguments)) for x in action.commands):
        amount, _, name = arguments.rpartition(" ")
        if word in ("gain", "lose") and name in new and "," not in amount:
            kind = next(
                (x for x in KINDS if x == command_word(new[name]["kind"])), new[name]["kind"]
            )
            thing = {
                "name": name,
                "kind": kind,
                "label": new[name]["label"] or "",
                "amount": amount,
            }
            yield {"action": word, "thing": thing}
        else:
            yield from read_command(writer, f"{prose.vocabulary.keyword(word)} {arguments}".strip())


def _guards(
    writer: Writer, prose: Prose, scope: Scope, called: list[tree.Routine]
) -> Iterator[str]:
    if scope.is_choice:
        yield writer.word("may")
    if outcome := next((x for rule in called for x in _outcomes(prose, scope, rule)), None):
        yield f"? {outcome}"
    elif scope.branch.opener == "otherwise":
        yield writer.word("else")
    elif scope.test and scope.test.condition and not scope.test.declarations:
        yield f"{writer.word('if')} {scope.test.condition}"
    elif scope.branch.opener and (words := conditions_of(prose, scope.branch)):
        yield from LooseWords(writer, prose, words[0], []).conditions()


def _outcomes(prose: Prose, scope: Scope, rule: tree.Routine) -> Iterator[str]:
    """By the phrasebook, or else by the rule's own words for them."""
    outcomes = outcomes_of(prose, SaidRule(rule, prose.vocabulary.entries))
    language = prose.vocabulary.language
    for words in conditions_of(prose, scope.branch) if scope.branch.opener else ():
        yield from map(str, outcomes.named_by(words, True))
    lead = prose.text.folded[scope.branch.whole.start : scope.branch.lead.end]
    for each in rule.results:
        spelt = each.spelling(language)
        said = each.label.plain(language) if each.label else spelt.replace("_", " ")
        if re.search(rf"\b{re.escape(folded(said))}\b", lead):
            yield spelt
