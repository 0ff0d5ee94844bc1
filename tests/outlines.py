"""Syntax trees as plain data that a test can write out."""

import dataclasses

from turnto.files.text import tidy
from turnto.syntax import ast
from turnto.syntax.story import parse_story, syntax_findings
from turnto.syntax.traversal import blocks


def story(text):
    return parse_story("book.turn", tidy(text))


def faults(tree):
    return [*syntax_findings(tree.trees)]


def body(text):
    """The statements of a paragraph that has no error."""
    tree = story(f"== here\n{text}")
    assert [finding.message.render("en") for finding in faults(tree)] == []
    return tree.sections[0].body


def meaning(node):
    """A tree without its places, and with its names folded."""
    if isinstance(node, ast.Name | ast.Target):
        return node.key
    if isinstance(node, ast.StoryFile):
        return meaning(node.trees)
    if isinstance(node, list | tuple):
        return [meaning(each) for each in node]
    if not dataclasses.is_dataclass(node):
        return node
    names = [field.name for field in dataclasses.fields(node)]
    kept = [name for name in names if name not in ("span", "line", "chunk")]
    return {"is": type(node).__name__, **{name: meaning(getattr(node, name)) for name in kept}}


def outline(text):
    """Prose as its text, and blocks as lists."""
    return _block(body(text))


def _block(block):
    return [_statement(statement) for statement in block]


def _statement(statement):
    match statement:
        case ast.Prose():
            return "".join(part.text for part in statement.parts)
        case ast.Jump():
            return f"-> {statement.target.text}"
        case ast.Choice():
            return [f"* {statement.parts[0].text}", *_block(statement.body)]
        case ast.Conditional():
            return [[branch.kind, *_block(branch.body)] for branch in statement.branches]
        case ast.Roll():
            return [["?", *_block(block)] for block in blocks(statement)]
    return meaning(statement)
