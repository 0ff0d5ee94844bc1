"""The book's names, and the rules' own memories, as the bundle's variables."""

from typing import Any

from turnto.bundle import format as bundle
from turnto.bundle.expressions import Expression
from turnto.codegen.expressions import call_arguments, compile_expression
from turnto.codegen.literals import literal_value
from turnto.codegen.modifiers import formula_of
from turnto.codegen.rules.program import Program
from turnto.codegen.rules.terms import TermWriter, three_forms
from turnto.model.book import Book
from turnto.model.rules.attributes import MEMORIES
from turnto.model.rules.scope import Scope
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.wording.phrases import signed
from turnto.wording.quantities import Quantities


def compile_variables(
    book: Book, quantities: Quantities, program: Program
) -> list[bundle.Variable]:
    variables = [_declared(each, quantities, book) for each in book.names.values()]
    for memory, key in book.rules.ids.items():
        if memory.kind == "memory" and memory.term:
            variables.append(
                memory_variable(key, memory.name.text, TermWriter(book).term(memory.term))
            )
    if book.rules.may_change():
        variables += (memory_variable(key, key, ["list"]) for key in MEMORIES)
    sections = sheet_sections(book)
    for variable in variables:
        if section := sections.get(variable["id"]):
            variable["section"] = section.title.plain(book.language)
        if reactions := program.on_change.get(variable["id"]):
            variable["reactions"] = reactions
    return variables


def sheet_title(book: Book) -> str | None:
    """What the rules call the character sheet. A file prevails over those that it uses."""
    titles = [file.sheet_title for file in book.rules.files if file.sheet_title]
    return titles[-1].plain(book.language) if titles else None


def memory_variable(key: str, name: str, start: Expression) -> bundle.Variable:
    return {
        "id": key,
        "name": name,
        "kind": "memory",
        "label": name,
        "start": start,
        "min": 0,
        "hidden": True,
    }


def sheet_sections(book: Book) -> dict[str | None, tree.SheetSection]:
    """By the key of each name that a part of the sheet lists."""
    scope = Scope(book.declarations)
    sections = book.rules.each(tree.SheetSection)
    return {scope.variable(name): section for section in sections for name in section.stats}


def _traits(details: ast.Call, book: Book) -> dict[str, Any]:
    assert details.routine is not None
    names = (each.spellings for each in details.routine.parameters)
    values = call_arguments(details, book, lambda each: compile_expression(each, book))
    return book.rules.fields(zip(names, map(literal_value, values), strict=True))


def _declared(declaration: ast.Declaration, quantities: Quantities, book: Book) -> bundle.Variable:
    key, origin = declaration.name.key, declaration.origin
    noun = quantities.declared[key]
    assert declaration.kind != "group"

    def compiled(value: ast.Expression | str | None) -> Expression:
        if value is None:
            return 0
        if isinstance(value, str):
            return ["start", key]
        return compile_expression(value, book, bare=book.names)

    variable: bundle.Variable = {
        "id": key,
        "name": (origin or declaration).name.text,
        "kind": declaration.kind,
        "label": noun.heading,
        "start": compiled(declaration.start),
        "min": compiled(declaration.minimum),
    }
    if offset := book.offsets.get(key):
        variable["label"] += f" ({signed(offset.number)})"
    if declaration.kind in ("codeword", "flag"):
        variable["max"] = 1
    elif declaration.maximum is not None:
        variable["max"] = compiled(declaration.maximum)
    if fields := book.rules.attribute_fields(declaration):
        variable["attributes"] = {key: constant(to) or 0 for key, to in fields.items()}
    if declaration.details and declaration.group:
        variable["group"] = declaration.group.name.key
        variable["attributes"] = variable.get("attributes", {}) | _traits(declaration.details, book)
    if book.rules.files and noun.forms:
        variable["forms"] = three_forms(noun.forms)
    if origin and origin.aliases:
        variable["aliases"] = [name.key for name in origin.spellings]
    if origin and (origin.kind == "setting" or book.rules.is_idle(origin)):
        variable["hidden"] = True
    if origin and origin.kind == "derived":
        variable["formula"] = formula_of(key, book)
    return variable
