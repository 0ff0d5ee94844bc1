"""Ways through the tree of a rules file."""

from collections.abc import Iterator

from turnto.syntax import ast
from turnto.syntax.rules import tree


def subterms(term: tree.Term) -> list[tree.Term]:
    match term:
        case tree.Operation():
            return term.operands
        case tree.Text():
            parts = (part for version in term.versions.values() for part in version)
            return [part.term for part in parts if isinstance(part, tree.Slot)]
        case tree.Listing():
            return term.items
        case tree.Record():
            return [value for _, value in term.fields]
        case tree.Part():
            return [term.whole, *([term.key] if term.key else [])]
        case tree.Call():
            return [argument.value for argument in term.arguments]
    return []


def is_throw(term: tree.Term) -> bool:
    """Whether it is dice, or a sum made with them, whose total the reader should see."""
    if isinstance(term, tree.Operation) and term.operator in "+-*/":
        return any(map(is_throw, term.operands))
    return isinstance(term, ast.Dice) or (
        isinstance(term, tree.Call) and term.name.key in ("dice", "кубики")
    )


def all_steps(steps: tree.Steps) -> Iterator[tree.Step]:
    for step in steps:
        yield step
        if isinstance(step, tree.If):
            for _, body in step.branches:
                yield from all_steps(body)
        elif isinstance(step, (tree.Loop, tree.Ask)):
            yield from all_steps(step.body)


def is_changed(parameter: tree.Parameter, routine: tree.Routine) -> bool:
    """Whether the routine's own steps change the variable that this parameter names."""
    spellings = {name.text for name in parameter.spellings}
    steps = all_steps([*routine.body, *(step for each in routine.choices for step in each.body)])
    places = (
        step.place if isinstance(step, tree.Set) else step.name
        for step in steps
        if isinstance(step, (tree.Set, tree.Change))
    )
    return any(isinstance(place, ast.Name) and place.text in spellings for place in places)


def always_ends(steps: tree.Steps, endings: tuple[type[tree.Step], ...]) -> bool:
    """Whether every way through meets one of these steps."""
    return any(_ends(step, endings) for step in steps)


def _ends(step: tree.Step, endings: tuple[type[tree.Step], ...]) -> bool:
    if isinstance(step, tree.If):
        has_else = step.branches[-1][0] is None
        return has_else and all(always_ends(body, endings) for _, body in step.branches)
    if isinstance(step, tree.Loop) and step.name is None:
        is_endless = isinstance(step.term, ast.Name) and step.term.key in ("yes", "да")
        return is_endless and not _breaks(step.body)
    return isinstance(step, (*endings, tree.Reject))


def _breaks(steps: tree.Steps) -> bool:
    return any(
        isinstance(step, tree.Break)
        or (isinstance(step, tree.If) and any(_breaks(body) for _, body in step.branches))
        for step in steps
    )
