"""Every item in the books, and which of them an element's attributes mean."""

import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from benchmarks.fabled_lands.nodes import ABILITIES, ITEM_TAGS, Unsupported

_WILD = ("?", "*")
_GROUPS = {"item": "possessions", "weapon": "weapons", "armour": "armour", "tool": "tools"}


@dataclass
class Item:
    kind: str
    words: str
    bonus: int
    ability: str | None
    origin: str | None  # set where the story later asks for this very one
    effects: tuple
    tags: set = field(default_factory=set, compare=False)
    name: str = field(default="", compare=False)


class Catalogue:
    def __init__(self, names, roots):
        self.names = names
        nodes = [node for root in roots for node in root.find()]
        asking = [node for node in nodes if node.tag in ("if", "lose")]
        self.origins = {node.peek("group") for node in asking} | {
            node.peek("xgroup") for node in nodes
        }
        self.origins.discard(None)
        self.origins |= {tag for node in asking for tag in _tags(node) if tag[0].isdigit()}
        self.items = []
        # Those with effects go first: a market lists the same things without them.
        for node in sorted(filter(is_item, nodes), key=lambda node: not node.find("effect")):
            for words in _spellings(node):
                self._enter(node, words)

    def given(self, node):
        """The items that an element gives or lists: several, if it has several names."""
        for attribute in ("name", "item", "tool", "bonus", "ability", "tags", "group"):
            node.get(attribute)
        found = [self._enter(node, words) for words in _spellings(node)]
        for item in found:
            self.describe(item, **_attributes(self, item, node))
        return found

    def describe(self, item, **attributes):
        self.names.declare("item", item.words, key=self.items.index(item), **attributes)

    def named(self, words):
        return [item for item in self.items if _same(item.words, words)]

    def meant(self, node, prefix=""):
        """The item or the group that the attributes pick out, and whether they mean all of it."""
        kind = next(kind for kind in ITEM_TAGS if node.peek(prefix + kind) is not None)
        pattern = node.get(prefix + kind)
        if node.flag("using"):
            if pattern != "?":
                return f"wielded({self._group(node, prefix, pattern)})", False
            return {"weapon": "wielded", "armour": "worn"}[kind], False
        narrowed = node.peek(prefix + "tags") or node.peek(prefix + "group")
        if pattern in _WILD and not narrowed:
            bonus = node.get(prefix + "bonus", "")
            argument = f"least = {bonus[:-1]}" if bonus.endswith("+") else f"bonus = {bonus}"
            return _GROUPS[kind] + (f"({argument})" if bonus else ""), pattern == "*"
        return self._group(node, prefix, narrowed or pattern), pattern == "*"

    def _group(self, node, prefix, words):
        members = [item.name for item in self.matching(node, prefix)]
        if len(members) == 1:
            return members[0]
        words = words.replace("*", "").strip()
        return self.names.group(f"any_{words}", " or ".join(re.split("[|,]", words)), members)

    def matching(self, node, prefix=""):
        kind = next(kind for kind in ITEM_TAGS if node.peek(prefix + kind) is not None)
        patterns = node.get(prefix + kind).replace("?", "*").lower().split("|")
        bonus, ability = node.get(prefix + "bonus"), None
        if kind == "tool":
            ability = node.get("ability")
        tags = {*_tags(node, prefix), node.get(prefix + "group")} - {None}
        node.get(prefix + "tags")
        found = [
            item
            for item in self.items
            if kind in ("item", item.kind)
            and any(fnmatchcase(_plain(item.words), _plain(pattern)) for pattern in patterns)
            and (bonus is None or item.bonus == int(bonus))
            and (ability is None or item.ability == ability.upper())
            and tags <= item.tags | {item.origin}
        ]
        if not found and (tags or "*" in patterns[0]):
            raise Unsupported("an item that is told by a passing tag")
        # What no book of the copy gives may come from a later one.
        return found or [self._add(Item("item", words, 0, None, None, ())) for words in patterns]

    def _enter(self, node, words):
        kind = node.tag if node.tag in ITEM_TAGS else "tool" if node.peek("tool") else "item"
        tags = _tags(node) | _tags(node, "buy")
        origin = next((mark for mark in (node.peek("group"), *tags) if mark in self.origins), None)
        if node.peek("sell") and not node.within("market"):
            origin = f"sells anywhere for {node.peek('sell')}"
        ability = (node.peek("ability") or "").upper() or None
        effects = tuple(
            (each.tag, *(each.peek(key) for key in ("ability", "bonus", "stamina", "section")))
            for effect in node.find("effect")
            for each in effect.find("effect", "rest", "lose", "tick", "goto")
        )
        item = Item(kind, words, int(node.peek("bonus", 0)), ability, origin, effects)
        for known in self.named(words):
            alike = (known.kind, known.bonus, known.ability, known.origin)
            if alike == (kind, item.bonus, ability, origin) and effects in ((), known.effects):
                known.tags |= tags
                return known
        item.tags = tags
        return self._add(item)

    def _add(self, item):
        stem = item.words.lower() + (f" {item.bonus}" if item.bonus > 0 else "")
        item.name = self.names.declare("item", stem, item.words, key=len(self.items))
        self.items.append(item)
        self.describe(item, **_bonuses(item))
        return item


def is_item(node):
    """Whether it gives or lists an item, and not money."""
    if node.tag == "buy":
        return bool(node.peek("item") or node.peek("tool"))
    return node.tag in ITEM_TAGS and not money_in(node)


def asks_for_items(node):
    return any(node.peek(kind) is not None for kind in ITEM_TAGS)


def money_in(node):
    """The amount and the currency of an item that is a sum of money."""
    found = re.fullmatch(r"(\d+) ([A-Z]\w+)s", node.peek("name", ""))
    return found and found.groups()


def _spellings(node):
    return (node.peek("name") or node.peek("item") or node.peek("tool") or node.tag).split("|")


def _tags(node, prefix=""):
    return set(filter(None, node.peek(prefix + "tags", "").split(",")))


def _plain(words):
    return words.lower().replace("’", "'")


def _same(one, other):
    return _plain(one) == _plain(other)


def _bonuses(item):
    quality = {"weapon": "COMBAT", "armour": "defence"}.get(item.kind, item.ability)
    attributes = dict.fromkeys(ABILITIES if quality == "*" else [quality], item.bonus)
    attributes = attributes if item.bonus else {}
    return attributes | ({"weapon": 1} if item.kind == "weapon" and item.bonus <= 0 else {})


def _attributes(catalogue, item, node):
    attributes = {"keep": 1} if "keep" in item.tags else {}
    if item.bonus < 0:
        attributes["cursed"] = 1
    for effect in node.elements:
        if effect.tag == "effect" and not effect.find("goto", "image"):
            attributes |= _effect(catalogue, item, effect)
    return attributes


def _effect(catalogue, item, effect):
    kind = effect.get("type")
    if kind == "use":
        return _use(catalogue, item, effect)
    ability, bonus = effect.get("ability").upper(), effect.get("bonus")
    if ability == "DEFENCE" and (kind == "wielded") == bool(item.bonus):
        return {"ward": bonus}
    if item.bonus or kind != "aura":
        raise Unsupported("a bonus of both kinds on one item")
    return {"aura": 1} | dict.fromkeys(ABILITIES if ability == "*" else [ability], bonus)


def _use(catalogue, item, effect):
    effect.get("verb")
    if ability := effect.get("ability"):
        return {"boost": 1, ability.upper(): 1}
    uses = effect.get("uses")
    if not uses:
        raise Unsupported("an item that is never used up")
    attributes = {} if uses == "1" else {"charges": uses}
    for step in effect.elements:
        step.get("hidden")
        if step.tag == "rest":
            amount = step.get("stamina", "")
            way = "heals_dice" if amount.endswith("d") else "heals" if amount else "restores"
            attributes[way] = amount.rstrip("d") or 1
        elif step.tag == "lose":
            cured = [ill for ill in ("disease", "poison") if step.peek(ill) == "*" == step.get(ill)]
            attributes |= {f"cures_{ill}": 1 for ill in cured}
        elif step.peek("special") == "defence" == step.get("special"):
            attributes |= {"boost": 1, "ward": step.get("bonus")}
        elif step.peek("blessing"):
            boon = catalogue.names.blessing(step.get("blessing"))
            catalogue.names.declare("boon", boon, item=item.name)
    return attributes
