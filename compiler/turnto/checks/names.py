"""Names that are not declared, are declared twice, or are used as what they are not."""

from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.lookalikes import did_you_mean
from turnto.checks.lookups import BookLookups
from turnto.checks.mentions import Mention
from turnto.checks.suggestions import Speller
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.declarations import Declarations
from turnto.model.labels import label_of, same_label_groups
from turnto.model.rules.calls import Bindings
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


def misused_names(
    mentions: list[Mention], bindings: Bindings, book: BookLookups
) -> Iterator[Finding]:
    lets = {each.name.key: each.name.text for each in mentions if each.role == "let"}
    speller = Speller(lets) if lets else None
    for mention in mentions:
        name, role, meaning, _ = mention
        code = "undefined-codeword" if role in _CODEWORD_ROLES else "undefined-name"
        if role == "let" and meaning == "declared" and (first := book.declaration(name.key)):
            hint, where = say("set-or-rename", name=name.text), first.span
            yield about("duplicate-name", name, "let-declared", hint, file=where.file, line=where)
        elif role == "braces" and meaning in ("declared", "local"):
            yield about("syntax", name, "value-off-screen", say("screen-or-escape", name=name.text))
        elif role in ("let", "braces"):
            continue
        elif meaning == "unknown":
            declared = book.name_meant(name.key)
            meant = (
                declared.text if declared else speller and lets.get(speller.meant(name.key) or "")
            )
            hint = (
                did_you_mean(name.text, meant)
                if meant
                else _how_to_declare(mention, bindings, book)
            )
            yield about(code, name, "undeclared", hint)
        elif meaning in ("let-below", "declared-below"):
            yield about(code, name, meaning, say(f"{meaning}-hint"))
        elif phrase := misuse(mention, book):
            hint, kind = say(f"{phrase}-hint", name=name.text), say(f"kind-{_kind(name, book)}")
            yield about("wrong-kind", name, phrase, hint, kind=kind)


def repeated_attributes(declarations: list[ast.Declaration]) -> Iterator[Finding]:
    for declaration in declarations:
        seen = set()
        for name, _ in declaration.attributes:
            if name.key in seen:
                yield about("duplicate-name", name, "attribute-twice", say("keep-one"))
            seen.add(name.key)


def misuse(mention: Mention, book: BookLookups) -> str | None:
    """The phrase for what is wrong, if the name is not of a kind that can be used so."""
    if mention.meaning not in ("declared", "local"):
        return None
    kind, role = _kind(mention.name, book), mention.role
    if role == "visit":
        return None if kind == "counter" else "not-a-counter"
    if kind == "local" and role in ("passed", "member"):
        return "not-declared-name"
    declared = book.declaration(mention.name.key)
    if declared and declared.origin and declared.origin.kind == "derived":
        return "derived" if role in ("gain", "lose", "pay", "set") else None
    if kind == "local":
        return "cannot-pay-local" if role == "pay" else None
    if kind not in _HELD_OR_NOT:
        return None
    if role in ("gain", "lose"):
        # In `gain Anchor Ashes` the mistake is reported at the first name.
        quantity = mention.quantity
        lacks_comma = isinstance(quantity, ast.Name) and _kind(quantity, book) in _HELD_OR_NOT
        return None if _is_one(mention) or lacks_comma else "no-quantity"
    return _NUMBERS_ONLY.get(role)


def _is_one(mention: Mention) -> bool:
    return mention.quantity is None or constant(mention.quantity) == 1


def _kind(name: ast.Name, book: BookLookups) -> str:
    declared = book.declaration(name.key)
    return declared.kind if declared else "local"


def _how_to_declare(mention: Mention, bindings: Bindings, book: BookLookups) -> Message:
    name, kind = mention.name, _likely_kind(mention)
    if group := bindings.wanted.get(name):
        return say("declare-own", kind=group.spelling(book.language()), name=name.text)
    declare = say(f"declare-{kind}", name=name.text)
    if book.has_paragraph(ast.target_key(name.text, name.span.chunk.home)):
        return say("that-is-a-paragraph", kind=say(f"kind-{kind}"), declare=declare)
    return declare


def _likely_kind(mention: Mention) -> str:
    if mention.role == "visit":
        return "counter"
    return "codeword" if mention.role in _CODEWORD_ROLES and _is_one(mention) else "stat"


def same_labels(declared: Declarations) -> Iterator[Finding]:
    own = {each for each in declared.written if not each.guessed}
    for first, *others in same_label_groups(declared) if own else ():
        for each in (each for each in others if each in own and not each.origin):
            label = label_of(each)
            hint = say("relabel")
            yield about(
                "same-label", each.name, "same-label", hint, other=first.name.text, label=label
            )
