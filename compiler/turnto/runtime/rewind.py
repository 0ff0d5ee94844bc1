"""Takes a waiting call back to where it began to put its question.

The options are then worked out afresh on loading, by the book's present words and numbers, and a
save need not hold them. On a board they are most of its size.
"""

from turnto.bundle.expressions import Expression, forms, locals_in
from turnto.bundle.operations import Code, shown, targets, traits, used, written_local
from turnto.runtime.places import passed
from turnto.runtime.state import Call, Story


def rewound(story: Story, call: Call, position: int) -> Call:
    """`position` is that of the operation which waits."""
    code, locals_ = call.code, call.locals
    if code[position]["op"] != "ask":
        position -= _has_lead_in(code, position)
    elif not _is_in_loop(code, position) and _can_repeat(story, code[:position]):
        parameters = call.routine["parameters"]
        position, locals_ = 0, {name: locals_[name] for name in locals_ if name in parameters}
    elif _can_repeat(story, gathering := code[_options_start(code, position) : position]):
        # The compiler's own locals are always set before they are read.
        spare = {name for name in _set_in(gathering) if name.startswith("#")}
        position -= len(gathering)
        locals_ = {name: locals_[name] for name in locals_ if name not in spare}
    return Call(call.routine, locals_, call.into, position)


def _has_lead_in(code: Code, position: int) -> bool:
    """Whether the operation before it says what the dice or the number are for."""
    lead_in = "text" if code[position]["op"] == "ask-number" else "cue"
    is_passed = lead_in == "text" or position - 1 in passed(code, position)
    return position > 0 and code[position - 1]["op"] == lead_in and is_passed


def _is_in_loop(code: Code, position: int) -> bool:
    return any(target <= position for each in code[position:] for target in targets(each))


def _options_start(code: Code, position: int) -> int:
    for at, operation in reversed([*enumerate(code[:position])]):
        is_list = operation["op"] == "let" and operation["value"] == ["list"]
        if is_list and used(code[position]) == [["local", written_local(operation)]]:
            return at
    return position


def _set_in(code: Code) -> set[str]:
    return {operation["local"] for operation in code if operation["op"] == "let"}


def _can_repeat(story: Story, code: Code) -> bool:
    """Whether it only works out locals, and each of them from scratch."""
    unset = _set_in(code)
    for operation in code:
        if unset & locals_in(*_expressions([operation])):
            return False
        unset.discard(written_local(operation))
    return _is_harmless(story, code, set())


def _is_harmless(story: Story, code: Code, seen: set[str]) -> bool:
    """Whether it, and the functions that it calls, change nothing and roll nothing."""
    for name, *operands in forms(*_expressions(code)):
        if name == "dice":
            return False
        if name == "call" and operands[0] not in seen:
            seen.add(operands[0])
            if not _is_harmless(story, story.routines[operands[0]]["code"], seen):
                return False
    return all("repeatable" in traits(operation) for operation in code)


def _expressions(code: Code) -> list[Expression]:
    return [each for operation in code for each in (*used(operation), *shown(operation))]
