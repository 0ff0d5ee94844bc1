"""What numbering needs to know of a section, without setting it: its length and its links."""

from dataclasses import dataclass, field

from turnto.model.sections import Numbered
from turnto.syntax import ast
from turnto.syntax.traversal import blocks, within

_HEADING_LINES = 2
_LETTERS_IN_A_LINK = 3
_LETTERS_IN_A_COMMAND = 12


@dataclass(slots=True)
class Outline:
    lines: int = _HEADING_LINES
    """No more than it will take in print."""
    targets: list[str] = field(default_factory=list)
    is_ending: bool = False


def outline_of(section: Numbered, letters_in_a_line: int) -> Outline:
    outline = Outline()
    letters_of_commands = 0
    waiting = [section.body]
    while waiting:
        for statement in waiting.pop():
            if isinstance(statement, (ast.Prose, ast.Choice)):
                outline.lines += 1 + _letters(statement.parts, outline) // letters_in_a_line
                if type(statement) is ast.Choice:
                    waiting.append(statement.body)
                continue
            if isinstance(statement, (ast.Jump, ast.Detour, ast.Secret)):
                outline.targets.append(statement.target.key)
                letters_of_commands += _LETTERS_IN_A_COMMAND * (statement.wording is None)
                continue
            if isinstance(statement, ast.Conditional):
                outline.lines += len(statement.branches)
                moved = [
                    section.asides[each] for each in statement.branches if each in section.asides
                ]
                outline.targets += moved
                waiting += (each.body for each in statement.branches if each not in section.asides)
                continue
            elif isinstance(statement, ast.Branching):
                outline.lines += 1 + len(statement.outcomes)
                passed = within(statement.call) if isinstance(statement, ast.RuleCall) else ()
                outline.targets += (each.key for each in passed if isinstance(each, ast.Target))
            elif isinstance(statement, ast.Medium) and statement.medium == "screen":
                continue
            elif isinstance(statement, ast.End):
                outline.is_ending = True
                outline.lines += 1
            elif not isinstance(statement, ast.Allow | ast.Medium):
                letters_of_commands += _LETTERS_IN_A_COMMAND * (statement.wording is None)
            waiting += blocks(statement)
    outline.lines += letters_of_commands // letters_in_a_line
    return outline


def _letters(parts: list[ast.Inline], outline: Outline) -> int:
    """Notes the links among them too."""
    letters = 0
    for part in parts:
        if type(part) is ast.Words:
            letters += len(part.text)
        elif type(part) is ast.Link:
            outline.targets.append(part.target.key)
            letters += _LETTERS_IN_A_LINK + _letters(part.words, outline)
    return letters
