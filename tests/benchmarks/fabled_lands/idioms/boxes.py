"""Where in a section its box for money and possessions is offered."""

from benchmarks.fabled_lands.nodes import ROLL_TAGS
from benchmarks.fabled_lands.tags.stores import CACHES


def locks(root, stores):
    """A box is locked while the dice decide what becomes of it. So it is offered after them."""
    keys = [node for node in root.find("tick") if node.peek("special") in ("lock", "unlock")]
    for box in root.find(*CACHES):
        cache = box.peek("name")
        own = [node for node in keys if node.peek("cache") == cache]
        if stores.is_stake(cache):
            _place_stake(root, box)
        elif own and own[-1].peek("special") == "lock" and not own[-1].within("if"):
            box.attributes["locked"] = "t"
        elif own and own[-1].within("if") and own[-1].peek("special") == "unlock":
            box.replace()
            own[-1].parent.insert(own[-1].position + 1, box)
        elif not box.later:
            _move_above_exit(root, box)
    for node in keys:
        if not node.text.strip():
            node.replace()


def _move_above_exit(root, box):
    """The books print a box last, where a reader would already have turned the page."""
    last = root.elements[-2] if box.parent is root and len(root.elements) > 1 else box
    rules = [node for node in last.find() if node.tag not in ("p", "b", "i") and not node.hidden]
    if last.tag == "p" and [node.tag for node in rules] == ["goto"]:
        box.replace()
        root.insert(last.position, box)


def _place_stake(root, box):
    """The stake is named before the dice are rolled or the side is picked."""
    first = next((node for node in root.find() if node.tag in ROLL_TAGS or node.peek("flag")), None)
    if first and first.parent.tag == "group":
        box.replace()
        first.parent.insert(0, box)
    elif first:
        while first.parent is not root:
            first = first.parent
        box.replace()
        root.insert(first.position, box)
