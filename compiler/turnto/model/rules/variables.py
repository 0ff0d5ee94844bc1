"""The rules' variables among the book's own names."""

from turnto.model.book import Book
from turnto.model.rules.arguments import nearest, problem
from turnto.model.rules.system import RuleSystem
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes


def bind_names(book: Book) -> None:
    """Give each spelling of a rules file's name one key. The book's own names win over them all."""
    rules = book.rules
    if not rules.files:
        return
    declarations = [each for file in book.files for each in file.declarations]
    own = {each.name.key for each in declarations if not _redeclares(each, rules)}
    for variable in rules.ids:
        if variable.name.key in own:
            rules.ids[variable] = f"rules.{variable.name.key}"
    shared = rules.shared
    keys = {key: rules.ids[each] for key, each in rules.variables.items() if each in shared}
    theirs = [each.declaration for each in shared]
    _bind(theirs, keys)
    story = [declarations, [file.preamble for file in book.files], book.sections]
    _bind(story, {key: keys[key] for key in keys.keys() - own})
    for declaration in (*theirs, *declarations):
        for name, _ in declaration.attributes:
            name.bound = rules.attribute_key(name)


def adopt_variables(book: Book) -> None:
    """Put them first among the book's names. Where the book redeclares one, its own parts win."""
    adopted = {}
    for variable, key in book.rules.shared.items():
        theirs = variable.declaration
        theirs.label = _label(variable, book.language)
        ours = adopted[key] = book.names.get(key, theirs)
        if ours is not theirs:
            _complete(book, ours, theirs, variable)
        ours.origin = variable
    book.names = {**adopted, **book.names}
    book.findings += book.rules.findings
    book.findings += (finding for file in book.rules.files for finding in file.findings)
    if book.rules.attributes:
        _check_attributes(book)


def _redeclares(declaration: ast.Declaration, rules: RuleSystem) -> bool:
    variable = rules.variables.get(declaration.name.key)
    theirs = variable.declaration if isinstance(variable, ast.SharedVariable) else None
    return bool(theirs and theirs.kind == declaration.kind and not declaration.details)


def _bind(root: object, keys: dict[str, str]) -> None:
    for node in nodes(root):
        if isinstance(node, ast.Name):
            node.bound = keys.get(fold(node.text))


def _label(variable: tree.Variable, language: str) -> str:
    return variable.label.plain(language) if variable.label else variable.spelling(language)


def _complete(
    book: Book, ours: ast.Declaration, theirs: ast.Declaration, variable: tree.Variable
) -> None:
    if variable.kind == "derived":
        book.findings.append(problem("wrong-kind", ours.name, "derived-redeclared"))
    # A book that says THIEVERY for AGILITY wants it printed so.
    second_names = [name for language, name in variable.aliases if language == book.language]
    usual = fold(variable.spelling(book.language))
    chosen = next(
        (name for name in second_names if name.key == fold(ours.name.text) != usual), None
    )
    ours.label = ours.label or (chosen.text if chosen else theirs.label)
    ours.start = ours.start or theirs.start
    ours.minimum = ours.minimum or theirs.minimum
    ours.maximum = ours.maximum or theirs.maximum
    given = {name.key for name, _ in ours.attributes}
    ours.attributes += [each for each in theirs.attributes if each[0].key not in given]


def _check_attributes(book: Book) -> None:
    """A misspelt `defence` would quietly make armour useless."""
    rules = book.rules
    odd = [
        name
        for declaration in book.names.values()
        for name, _ in declaration.attributes
        if name.bound is None and name.key not in rules.words and not _is_stat(book, name)
    ]
    if not odd:
        return
    read = {fold(each.field.text) for each in nodes(book.sections) if isinstance(each, ast.Member)}
    known = [*rules.attributes.values(), *(each for each in rules.ids if each.kind == "stat")]
    for name in odd:
        if name.key not in read:
            hint = nearest(name, known, book.language)
            book.findings.append(problem("unknown-attribute", name, "unknown-attribute", hint))


def _is_stat(book: Book, name: ast.Name) -> bool:
    return name.key in book.names and book.names[name.key].kind == "stat"
