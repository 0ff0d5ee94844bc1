"""Deaths, flights, and what belongs to a fight."""

import re

from benchmarks.fabled_lands.cues import Cues
from benchmarks.fabled_lands.nodes import Node
from benchmarks.fabled_lands.wording import Prose, words_of


def deaths(root):
    """Every death in Turnto uses a resurrection deal by itself, so none needs to ask for one."""
    endings = [node for node in root.find("resurrection") if not node.peek("section")]
    cues = Cues(root)
    for node in endings:
        test = node.within("if")
        if test and test.peek("resurrection"):
            for other in test.later[:1]:
                if other.tag == "else":
                    other.replace(*other.children)
            test.replace(*test.children)
    for fight in root.find("fight")[-1:]:
        for node in fight.later:
            is_marked = node.peek("dead") or node.within("if", "else", "group")
            is_rule = node.tag in ("lose", "goto") and cues.follows_defeat(node)
            if not is_marked and (is_rule or node in endings):
                node.wrap("if", dead="t")


def flights(root):
    """A choice that opens when the hero flees is marked by a codeword that nothing else uses."""
    fights = root.find("fight")
    if not fights:
        return
    cues = Cues(root)
    for choice in root.find("choice"):
        marks = [
            node
            for node in root.find("tick", "lose")
            if choice.peek("box") and node.peek("codeword") == choice.peek("box")
        ]
        for mark in marks:
            if mark.parent.tag == "group":
                mark.parent.wrap("flee").elements[0].attributes["force"] = "t"
            mark.replace(*mark.children)
        if marks:
            del choice.attributes["box"]
        if marks or cues.is_flight(choice):
            choice.attributes["flee"] = "t"
    for flee in root.find("flee"):
        if flee not in fights[-1].later:
            _move_after(flee, fights[-1])


def bare_handed(root):
    """Gear that is put away for a fight and brought back is a condition of that fight."""
    moves = [node for node in root.find("transfer") if node.hidden]
    caches = {node.peek("to") for node in moves} & {node.peek("from") for node in moves} - {None}
    moves = [node for node in moves if (node.peek("to") or node.peek("from")) in caches]
    kinds = [kind for kind in ("weapon", "armour") if any(node.peek(kind) for node in moves)]
    for fight in root.find("fight")[: bool(moves)]:
        fight.attributes["modifiers"] = " ".join(f"no{kind}" for kind in kinds)
    for node in moves:
        node.replace()


def gather_fights(root):
    """Puts within a fight the enemies that follow it at once, and its hooks."""
    for fight in root.find("fight"):
        before = fight.parent.children[: fight.position]
        before = [each for each in before if isinstance(each, Node) or each.strip()]
        if before and getattr(before[-1], "tag", None) == "fight":
            fight.replace()
            before[-1].insert(len(before[-1].children), fight)
    for hook in root.find("fightround", "fightdamage"):
        fight = root.find("fight")[0]
        _move_after(hook, fight)
        hook.replace()
        fight.insert(len(fight.children), hook)


def _move_after(node, anchor):
    """Moves its rules. Its words stay, unless they are whole sentences."""
    if re.match(r"\W*[A-Z]", node.text) or not node.text.strip():
        node.replace()
    else:
        node.replace(Prose(words_of(node)))
        for each in node.find():
            each.children = [] if each.tag == "text" else each.elements
            if each is not node and each.tag not in ("effect", "text", "b", "i"):
                each.attributes["hidden"] = "t"
    anchor.parent.insert(anchor.position + 1, node)
