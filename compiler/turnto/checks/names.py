"""Names that are not declared, are declared twice, or are used as what they are not."""

from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.lookalikes import did_you_mean, mixed_alphabets
from turnto.checks.lookups import BookLookups
from turnto.checks.mentions import Mention, is_one
from turnto.checks.suggestions import Speller
from turnto.diagnostics import Finding
from turnto.messages import Message, with_hint
from turnto.model.declarations import Declarations
from turnto.model.labels import label_of, same_label_groups
from turnto.model.rules.calls import Bindings
from turnto.model.ticks import is_ticks
from turnto.syntax import ast

_CODEWORD_ROLES = ("has", "gain", "lose")


def misused_names(
    mentions: list[Mention], bindings: Bindings, book: BookLookups
) -> Iterator[Finding]:
    lets = {each.name.key: each.name.text for each in mentions if each.role == "let"}
    speller = Speller(lets) if lets else None
    for mention in mentions:
        name, role, meaning = mention.name, mention.role, mention.meaning
        code = "undefined-codeword" if role in _CODEWORD_ROLES else "undefined-name"
        if role == "let" and meaning == "declared" and (first := mention.declaration):
            hint, where = say("set-or-rename", name=name.text), first.span
            yield about("duplicate-name", name, "let-declared", hint, file=where.file, line=where)
        elif role == "braces" and meaning in ("declared", "local"):
            yield about("syntax", name, "value-off-screen", say("screen-or-escape", name=name.text))
        elif role == "let" and meaning == "let-below":
            yield from mixed_alphabets([name])
        elif role in ("let", "braces"):
            continue
        elif meaning == "unknown" and (group := book.group(name.key)) and group.source == "listed":
            message, hint = with_hint("groups.is-a-group", name=name.text)
            yield Finding("wrong-kind", name.span, message, hint, name=name.text)
        elif meaning == "unknown" and role in ("has", "number", "amount") and is_ticks(name):
            yield about("undefined-name", name, "no-row", say("no-row-hint"))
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
        elif phrase := mention.misuse:
            kind = say(f"kind-{mention.declaration.kind if mention.declaration else 'local'}")
            yield about(
                "wrong-kind", name, phrase, say(f"{phrase}-hint", name=name.text), kind=kind
            )


def repeated_attributes(declarations: list[ast.Declaration]) -> Iterator[Finding]:
    for declaration in declarations:
        seen = set()
        for name, _ in declaration.attributes:
            if name.key in seen:
                yield about("duplicate-name", name, "attribute-twice", say("keep-one"))
            seen.add(name.key)


def _how_to_declare(mention: Mention, bindings: Bindings, book: BookLookups) -> Message:
    name, kind = mention.name, _likely_kind(mention)
    if group := bindings.wanted.get(name):
        return say("declare-own", kind=group.spelling(book.language()), name=name.text)
    declare = say(f"declare-{kind}", name=name.text)
    if book.has_paragraph(ast.target_key(name.text, name.span.chunk.home)):
        return say("that-is-a-paragraph", kind=say(f"kind-{kind}"), declare=declare)
    return declare


def _likely_kind(mention: Mention) -> str:
    if mention.role in ("visit", "listed"):
        return "counter" if mention.role == "visit" else "item"
    return "codeword" if mention.role in _CODEWORD_ROLES and is_one(mention.quantity) else "stat"


def same_labels(declared: Declarations) -> Iterator[Finding]:
    own = {each for each in declared.written if not each.guessed}
    for first, *others in same_label_groups(declared) if own else ():
        for each in (each for each in others if each in own and not each.origin):
            label = label_of(each)
            hint = say("relabel")
            yield about(
                "same-label", each.name, "same-label", hint, other=first.name.text, label=label
            )
