"""The book's names, and the rules' own memories, as the bundle's variables."""

from turnto.bundle import format as bundle
from turnto.export.expressions import compile_expression
from turnto.export.rules.program import Program
from turnto.export.rules.terms import TermWriter, three_forms
from turnto.export.wording.quantities import Quantities
from turnto.model.book import Book
from turnto.model.values import constant
from turnto.syntax import ast


def compile_variables(
    book: Book, quantities: Quantities, program: Program
) -> list[bundle.Variable]:
    variables = [_declared(each, quantities, book) for each in book.names.values()]
    for memory, key in book.rules.ids.items():
        if memory.kind == "memory" and memory.term:
            name, start = memory.name.text, TermWriter(book).term(memory.term)
            variables.append(
                {
                    "id": key,
                    "name": name,
                    "kind": "memory",
                    "label": name,
                    "start": start,
                    "min": 0,
                    "hidden": True,
                }
            )
    for variable in variables:
        if reactions := program.on_change.get(variable["id"]):
            variable["reactions"] = reactions
    return variables


def _declared(declaration: ast.Declaration, quantities: Quantities, book: Book) -> bundle.Variable:
    key, origin = declaration.name.key, declaration.origin
    noun = quantities.noun(declaration.name)

    def compiled(value: ast.Expression | str | None) -> bundle.Expression:
        if value is None:
            return 0
        return ["start", key] if isinstance(value, str) else compile_expression(value, book)

    variable: bundle.Variable = {
        "id": key,
        "name": (origin or declaration).name.text,
        "kind": declaration.kind,
        "label": noun.heading,
        "start": compiled(declaration.start),
        "min": compiled(declaration.minimum),
    }
    if declaration.kind in ("codeword", "flag"):
        variable["max"] = 1
    elif declaration.maximum is not None:
        variable["max"] = compiled(declaration.maximum)
    if declaration.attributes:
        variable["attributes"] = {
            name.key: constant(to) or 0 for name, to in declaration.attributes
        }
    if book.rules.files and noun.forms:
        variable["forms"] = three_forms(noun.forms)
    if origin and origin.aliases:
        variable["aliases"] = [name.key for name in origin.spellings]
    if origin and origin.kind == "setting":
        variable["hidden"] = True
    if origin and origin.kind == "derived":
        variable["formula"] = f"{key}#value"
    return variable
