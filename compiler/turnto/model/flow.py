"""How control moves through a paragraph. Paper and screen both take it from here."""

from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import always_ends
from turnto.syntax.traversal import blocks, has_dice, links, statements

Waiting = frozenset[str]
"""What may be waiting: any of `choice`, `link` and `secret`."""

_NOTHING: Waiting = frozenset()


def always_leaves(block: ast.Block) -> bool:
    """Whether no play can run past the end of this block."""
    return any(map(statement_leaves, block))


def statement_leaves(statement: ast.Statement) -> bool:
    if isinstance(statement, (ast.Jump, ast.End, ast.Return)):
        return True
    if isinstance(statement, ast.Conditional):
        return statement.branches[-1].kind == "else" and all(map(always_leaves, blocks(statement)))
    if isinstance(statement, ast.RuleCall) and not statement.outcomes:
        rule = statement.call.routine
        return (
            rule is not None and not rule.results and always_ends(rule.body, (tree.Goto, tree.End))
        )
    if isinstance(statement, ast.Branching):
        return bool(statement.outcomes) and all(map(always_leaves, blocks(statement)))
    return False


def interrupts(statement: ast.Statement) -> bool:
    """Whether waiting choices are offered before it: it leaves, rolls or changes the state."""
    if isinstance(statement, (ast.Prose, ast.Choice)):
        return False
    if isinstance(statement, ast.Let):
        return has_dice(statement.value)
    if isinstance(statement, ast.RuleCall):
        # A rule that only adds choices is one more choice among those that wait.
        rule = statement.call.routine
        return rule is None or bool(rule.body) or not rule.choices
    return isinstance(
        statement,
        (ast.Jump, ast.End, ast.Return, ast.Detour, ast.Roll, ast.Change, ast.Set, ast.Visit),
    )


def added_choices(statement: ast.Statement) -> list[tree.Choice]:
    """Those that a rule call adds to its paragraph."""
    rule = statement.call.routine if isinstance(statement, ast.RuleCall) else None
    return rule.choices if rule else []


def _offers(statement: ast.Statement) -> bool:
    """Whether this line itself gives the reader a way on, or an action."""
    is_choice = isinstance(statement, (ast.Choice, ast.Secret))
    return is_choice or bool(links(statement) or added_choices(statement))


def offers_choices(block: ast.Block) -> bool:
    return any(map(_offers, statements(block)))


def is_action(statement: ast.Statement) -> bool:
    """Whether it offers something after which the reader may choose again."""
    if isinstance(statement, ast.Choice):
        return not always_leaves(statement.body)
    return bool(added_choices(statement))


def pauses(block: ast.Block) -> dict[ast.Node, Waiting]:
    """The statements, and the `once` branches, that choices may be waiting in front of."""
    found: dict[ast.Node, Waiting] = {}
    _waiting_after(block, _NOTHING, found)
    return found


def _waiting_after(block: ast.Block, waiting: Waiting, found: dict[ast.Node, Waiting]) -> Waiting:
    for statement in block:
        if waiting and interrupts(statement):
            found[statement] = waiting
            waiting = _NOTHING
        if isinstance(statement, ast.Choice):
            # The choices around it are set aside while its own block runs.
            _waiting_after(statement.body, _NOTHING, found)
            waiting |= {"choice"}
        elif isinstance(statement, ast.Secret):
            waiting |= {"secret"}
        elif isinstance(statement, ast.Conditional):
            after = _NOTHING if statement.branches[-1].kind == "else" else waiting
            for branch in statement.branches:
                ticks = branch.kind == "once"
                if ticks and waiting:
                    found[branch] = waiting
                after |= _waiting_after(branch.body, _NOTHING if ticks else waiting, found)
            waiting = after
        elif isinstance(statement, ast.Branching):
            for outcome in statement.outcomes:
                waiting |= _waiting_after(outcome.body, _NOTHING, found)
            if added_choices(statement):
                waiting |= {"choice"}
        elif links(statement):
            waiting |= {"link"}
    return waiting


def heading_boxes(paragraph: ast.Paragraph) -> list[ast.Branch]:
    """The `once` branches, whose boxes stand by the paragraph's number."""
    return [
        statement.branches[0]
        for statement in statements(paragraph.body)
        if isinstance(statement, ast.Conditional) and statement.branches[0].kind == "once"
    ]
