"""Names that are not declared, are declared twice, or are used as what they are not."""

from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.lookalikes import did_you_mean
from turnto.checks.mentions import Mention
from turnto.checks.sections import Section
from turnto.checks.suggestions import Speller
from turnto.checks.survey import Survey
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.labels import label_of, same_label_groups
from turnto.model.values import constant
from turnto.syntax import ast

_HELD_OR_NOT = ("codeword", "flag")
_CODEWORD_ROLES = ("has", "gain", "lose")
_NUMBERS_ONLY = {
    "set": "cannot-set",
    "pay": "cannot-pay",
    "number": "not-a-number",
    "amount": "not-an-amount",
}


def undefined_names(survey: Survey) -> Iterator[Finding]:
    hints = _Hints(survey)
    for mention in survey.mentions:
        if mention.role in ("let", "braces"):
            continue
        code = "undefined-codeword" if mention.role in _CODEWORD_ROLES else "undefined-name"
        if mention.meaning == "unknown":
            yield about(code, mention.name, "undeclared", hints.hint(mention))
        elif mention.meaning in ("let-below", "declared-below"):
            yield about(code, mention.name, mention.meaning, say(f"{mention.meaning}-hint"))


def lets_of_declared_names(survey: Survey) -> Iterator[Finding]:
    for name, role, meaning, _ in survey.mentions:
        if role == "let" and meaning == "declared":
            first = survey.book.names[name.key].span
            hint = say("set-or-rename", name=name.text)
            yield about(
                "duplicate-name", name, "let-declared", hint, file=first.file, line=first.line
            )


def repeated_attributes(survey: Survey) -> Iterator[Finding]:
    for declaration in survey.declarations():
        seen = set()
        for name, _ in declaration.attributes:
            if name.key in seen:
                yield about("duplicate-name", name, "attribute-twice", say("keep-one"))
            seen.add(name.key)


def values_off_screen(survey: Survey) -> Iterator[Finding]:
    for name, role, meaning, _ in survey.mentions:
        if role == "braces" and meaning in ("declared", "local"):
            yield about("syntax", name, "value-off-screen", say("screen-or-escape", name=name.text))


def wrong_kinds(survey: Survey) -> Iterator[Finding]:
    for mention in survey.mentions:
        if phrase := misuse(survey, mention):
            kind = _kind(survey, mention)
            hint = say(f"{phrase}-hint", name=mention.name.text)
            yield about("wrong-kind", mention.name, phrase, hint, kind=say(f"kind-{kind}"))


def misuse(survey: Survey, mention: Mention) -> str | None:
    """The phrase for what is wrong, if the name is not of a kind that can be used so."""
    if mention.meaning not in ("declared", "local"):
        return None
    kind, role = _kind(survey, mention), mention.role
    if role == "visit":
        return None if kind == "counter" else "not-a-counter"
    if kind == "local" and role in ("passed", "member"):
        return "not-declared-name"
    if role in ("gain", "lose", "pay", "set") and kind != "local":
        origin = survey.book.names[mention.name.key].origin
        if origin and origin.kind == "derived":
            return "derived"
    if kind == "local":
        return "cannot-pay-local" if role == "pay" else None
    if kind not in _HELD_OR_NOT:
        return None
    if role in ("gain", "lose"):
        # In `gain Anchor Ashes` the mistake is reported at the first name.
        quantity = mention.quantity
        first = survey.book.names.get(quantity.key) if isinstance(quantity, ast.Name) else None
        lacks_comma = first is not None and first.kind in _HELD_OR_NOT
        return None if _is_one(mention) or lacks_comma else "no-quantity"
    return _NUMBERS_ONLY.get(role)


def _is_one(mention: Mention) -> bool:
    return mention.quantity is None or constant(mention.quantity) == 1


def _kind(survey: Survey, mention: Mention) -> str:
    return "local" if mention.meaning == "local" else survey.book.names[mention.name.key].kind


class _Hints:
    """Says how to mend an undeclared name."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._lets: dict[Section, tuple[dict[str, str], Speller]] = {}

    def hint(self, mention: Mention) -> Message:
        survey, name = self._survey, mention.name
        if meant := survey.speller.meant(name.key):
            return did_you_mean(name.text, survey.book.names[meant].name.text)
        spellings, speller = self._lets_in(survey.sections.at(name.span))
        if meant := speller.meant(name.key):
            return did_you_mean(name.text, spellings[meant])
        if group := survey.book.rules.wanted.get(name):
            return say("declare-own", kind=group.spelling(survey.book.language), name=name.text)
        kind = _likely_kind(mention)
        declare = say(f"declare-{kind}", name=name.text)
        if survey.book.volume_at(name.span).key(name.text) in survey.book.paragraphs:
            return say("that-is-a-paragraph", kind=say(f"kind-{kind}"), declare=declare)
        return declare

    def _lets_in(self, section: Section) -> tuple[dict[str, str], Speller]:
        if section not in self._lets:
            lets = {n.key: n.text for role, n, _ in section.operands if n and role == "let"}
            self._lets[section] = lets, Speller(lets)
        return self._lets[section]


def _likely_kind(mention: Mention) -> str:
    if mention.role == "visit":
        return "counter"
    return "codeword" if mention.role in _CODEWORD_ROLES and _is_one(mention) else "stat"


def same_labels(survey: Survey) -> Iterator[Finding]:
    own = {each for file in survey.book.files for each in file.declarations if not each.guessed}
    for first, *others in same_label_groups(survey.book) if own else ():
        for each in (each for each in others if each in own and not each.origin):
            label = label_of(each)
            hint = say("relabel")
            yield about(
                "same-label", each.name, "same-label", hint, other=first.name.text, label=label
            )
