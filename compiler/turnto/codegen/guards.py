"""The tests that say whether a guarded choice, link or command is open."""

from collections.abc import Iterator

from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression
from turnto.codegen.expressions import compile_expression
from turnto.model.book import Book
from turnto.syntax import ast
from turnto.syntax.traversal import statements

FORCED = "#must"
"""The local that says which of a paragraph's `must` guards was open, counting from 1."""


def roll_local(roll: ast.Branching) -> str:
    """Holds the place of the outcome that came up."""
    return f"#roll{roll.number}"


def done_local(guards: ast.Guards) -> str:
    """Set once the command has run, or the action has been taken."""
    return f"#done{guards.ties.number}"


def done_locals(block: ast.Block) -> list[str]:
    """Those that the block sets, which a loop must clear each time round."""
    commands = (each.guards for each in statements(block) if isinstance(each, ast.Guarded))
    return [done_local(each) for each in commands if each.ties.number]


def _noted_local(guards: ast.Guards) -> str:
    """0 while a choice or a link waits. Once it is given up: 2 if it was open, or else 1."""
    return f"#open{guards.ties.number}"


def all_of(tests: list[Expression]) -> Expression:
    return 1 if not tests else tests[0] if len(tests) == 1 else ["and", *tests]


def quantity(amount: ast.Expression, book: Book) -> Expression:
    """Never below 0: a loss that armour outweighs must not heal."""
    compiled = compile_expression(amount, book)
    is_safe = isinstance(compiled, int) or isinstance(amount, ast.Dice)
    return compiled if is_safe else ["max", compiled, 0]


class GuardTests:
    """Those of one paragraph, asked for in the order in which play meets them."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._own: dict[ast.Guards, list[Expression]] = {}
        self._whole: dict[ast.Guards, list[Expression]] = {}

    def of(self, guards: ast.Guards, box: str) -> list[Expression]:
        ties = guards.ties
        tests: list[Expression] = []
        if ties.rolled:
            came: list[Expression] = [
                ["=", ["local", roll_local(ties.rolled)], each] for each in ties.places
            ]
            tests.append(came[0] if len(came) == 1 else ["or", *came])
        tests += (["not", ["local", done_local(each)]] for each in ties.rivals)
        if ties.anchor:
            tests.append(self._followed(ties.anchor))
        tests += (compile_expression(each, self._book) for each in guards.conditions)
        tests += self._affordable(guards.payments)
        if guards.once:
            tests.append(["not", ["ticked", box]])
        # Had a `must` been open, play would not have come here.
        earlier = (each for each in ties.earlier if not each.must)
        closed: list[Expression] = [["not", was] for each in earlier for was in self._was(each)]
        self._own[guards], self._whole[guards] = tests, closed + tests
        return closed + tests

    def note(self, guards: ast.Guards) -> ops.Let:
        """For when the reader reads on: whether it was open must outlast later changes."""
        noted: Expression = ["local", _noted_local(guards)]
        value: Expression = ["if", noted, noted, ["if", all_of(self._whole[guards]), 2, 1]]
        return {"op": "let", "local": _noted_local(guards), "value": value}

    def _followed(self, anchor: ast.Guards) -> Expression:
        if anchor.ties.is_command or anchor.ties.is_action:
            return ["local", done_local(anchor)]
        return _is_or_was(anchor, self._whole[anchor])

    def _was(self, guards: ast.Guards) -> Iterator[Expression]:
        """Any of these says that it was open."""
        if guards.ties.is_command or guards.ties.is_action:
            yield ["local", done_local(guards)]
        if not guards.ties.is_command:
            yield _is_or_was(guards, self._own[guards])

    def _affordable(self, payments: list[ast.Amount]) -> list[Expression]:
        """A payment must be made in full, without going below the minimum."""
        book = self._book
        left: dict[str, Expression] = {}
        tests: list[Expression] = []
        for payment in payments:
            assert payment.quantity is not None
            if payment.group:
                price = quantity(payment.quantity, book)
                tests.append([">=", compile_expression(payment.group, book), price])
                continue
            held = left.get(payment.name.key, compile_expression(payment.name, book, book.names))
            left[payment.name.key] = ["-", held, quantity(payment.quantity, book)]
        for key, remainder in left.items():
            minimum = book.names[key].minimum
            if isinstance(minimum, str):
                tests.append([">=", remainder, ["start", key]])
            else:
                least = compile_expression(minimum, book, book.names) if minimum else 0
                tests.append([">=", remainder, least])
        return tests


def _is_or_was(guards: ast.Guards, tests: list[Expression]) -> Expression:
    """A choice or a link that is still on offer is judged afresh."""
    noted: Expression = ["local", _noted_local(guards)]
    return ["if", noted, ["=", noted, 2], all_of(tests)] if guards.ties.is_noted else all_of(tests)
