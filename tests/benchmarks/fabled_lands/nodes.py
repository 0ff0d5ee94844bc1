"""XML elements that remember what was read of them, so that nothing is dropped unnoticed."""

import re
from xml.etree import ElementTree

ITEM_TAGS = ("item", "weapon", "armour", "tool")
AFFLICTIONS = ("curse", "disease", "poison")
ROLL_TAGS = ("random", "difficulty", "rankcheck")
ABILITIES = ("CHARISMA", "COMBAT", "MAGIC", "SANCTITY", "SCOUTING", "THIEVERY")

# Misspellings in the books' files.
_ATTRIBUTES = {"items": "item", "safeAddGodd": "safeAddGod", "titalAdjust": "titleAdjust"}

# What carries no rule, and so need not be read.
NO_RULE = {
    ("section", "name"): "the file's name gives the number",
    ("section", "image"): "an illustration",
    ("section", "start"): "play begins at 1 in every book",
    ("goto", "visit"): "the target's <return> says the same",
    ("goto", "hidden"): "only hides the link's words",
    ("elseif", "hidden"): "the Java program ignores it",
    ("if", "dice"): "the Java program ignores it",
    ("item", "verb"): "the Java program ignores it",
    ("effect", "text"): "describes the effect",
    ("effect", "description"): "describes the effect",
    ("difficulty", "hidden"): "only hides the roll's words",
    ("trade", "name"): "the reader may rename a ship",
    ("market", "buy"): "hides a column that has no prices",
    ("market", "sell"): "hides a column that has no prices",
    ("header", "*"): "column headings",
    ("desc", "*"): "describes an effect",
    ("field", "*"): "shows a number that the sheet shows",
}


class Unsupported(Exception):
    """A rule that the converter cannot state. The message is the reason that it reports."""


class Node:
    """An element. `children` holds its texts and elements in order."""

    def __init__(self, tag, attributes=(), children=()):
        self.tag, self.attributes, self.parent = tag, dict(attributes), None
        self.children = []
        self.seen, self.read = False, set()
        self.insert(0, *children)

    def get(self, name, default=None):
        """The attribute, which now counts as translated."""
        self.seen = True
        self.read.add(name)
        return self.attributes.get(name, default)

    def peek(self, name, default=None):
        return self.attributes.get(name, default)

    def flag(self, name, default=False):
        value = self.get(name)
        return default if value is None else is_true(value)

    @property
    def hidden(self):
        return is_true(self.peek("hidden"))

    @property
    def elements(self):
        return [child for child in self.children if isinstance(child, Node)]

    def find(self, *tags):
        """This element and those within it, in order; only those with the tags, if any."""
        found = [self] if not tags or self.tag in tags else []
        return found + [node for child in self.elements for node in child.find(*tags)]

    def within(self, *tags):
        """The nearest enclosing element with one of the tags."""
        node = self.parent
        while node and node.tag not in tags:
            node = node.parent
        return node

    @property
    def text(self):
        """The authors' words within it."""
        if self.tag == "effect":
            return ""
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    @property
    def later(self):
        """The elements of its section that come after it and all that it holds."""
        if self.parent is None:
            return []
        following = self.parent.elements[self.parent.elements.index(self) + 1 :]
        return [node for each in following for node in each.find()] + self.parent.later

    @property
    def position(self):
        return next(n for n, child in enumerate(self.parent.children) if child is self)

    def insert(self, position, *children):
        for child in children:
            if isinstance(child, Node):
                child.parent = self
        self.children[position:position] = children

    def replace(self, *children):
        parent, position = self.parent, self.position
        del parent.children[position]
        parent.insert(position, *children)

    def wrap(self, tag, **attributes):
        wrapper = Node(tag, attributes)
        self.replace(wrapper)
        wrapper.insert(0, self)
        return wrapper

    def unread(self):
        """The reasons why something within it has not been translated."""
        if (self.tag, "*") in NO_RULE:
            return []
        if not self.seen:
            return [f"<{self.tag}> in <{self.parent.tag}>"]
        left = [name for name in self.attributes if name not in self.read]
        reasons = [f"{name} of <{self.tag}>" for name in left if (self.tag, name) not in NO_RULE]
        return reasons + [reason for child in self.elements for reason in child.unread()]

    def excuse(self):
        """Spares it the report of `unread`, when a reason has been given already."""
        for node in self.find():
            node.seen = True
            node.read.update(node.attributes)


def is_true(value):
    return (value or "").lower().startswith("t")


def parse(xml):
    return _node(ElementTree.fromstring(xml))


def _node(element):
    children = [element.text]
    for child in element:
        children += [_node(child), child.tail]
    attributes = {_ATTRIBUTES.get(name, name): value for name, value in element.items()}
    tidied = [re.sub(r"\s+", " ", each) if isinstance(each, str) else each for each in children]
    return Node(element.tag.lower(), attributes, [child for child in tidied if child])
