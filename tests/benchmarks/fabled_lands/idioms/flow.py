"""Branches and returns."""

import re

from benchmarks.fabled_lands.nodes import Node


def nest_branches(root):
    """Moves each <elseif> and <else> into an <otherwise> at the end of the branch before it."""
    for node in root.find("elseif", "else"):
        nodes = root.find()
        earlier = [each for each in nodes[: nodes.index(node)] if each.tag in ("if", "elseif")]
        branch = next((each for each in reversed(earlier) if node not in each.find()), None)
        # The one before it is the outermost that does not hold it.
        while branch and (outer := branch.within("if")) and node not in outer.find():
            branch = outer
        while branch and (last := branch.elements[-1:]) and last[0].tag == "otherwise":
            branch = next(each for each in last[0].elements if each.tag == "if")
        if branch is None:
            continue
        start = branch
        while start.parent.tag == "otherwise":
            start = start.parent.parent
        between = _between(start, node)
        node.replace()
        if node.tag == "elseif":
            node.tag = "if"
            node.get("hidden")
        otherwise = Node("otherwise", {}, [node] if node.tag == "if" else node.children)
        branch.insert(len(branch.children), Node("between", {}, between), otherwise)


def _between(first, last):
    """Takes out what stands between two branches."""
    if first.parent is not last.parent:
        return [Node("p")]
    children = first.parent.children
    found = children[first.position + 1 : last.position]
    del children[first.position + 1 : last.position]
    return found


def plain_returns(root):
    """A <return> that names its section is a link."""
    returns = root.find("return")
    numbers = [re.search(r"\d+", node.text) for node in returns]
    if all(numbers):
        for node, number in zip(returns, numbers, strict=True):
            node.tag, node.attributes["section"] = "goto", number[0]


def spent_marks(root):
    """A mark is rubbed out after what it decides, so that the test needs no `let`."""
    for test in root.find("if", "elseif"):
        for first in test.elements[:1]:
            is_spent = first.tag == "lose" and first.peek("codeword") == test.peek("codeword")
            if is_spent and first.hidden and test.peek("codeword"):
                first.replace()
                links = [each.position for each in test.elements if each.find("goto")]
                test.insert(min([*links, len(test.children)]), first)
