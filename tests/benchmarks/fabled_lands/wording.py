"""An element's words: the authors' own, or those that the Java program supplies for it."""

import re

from benchmarks.fabled_lands.items import is_item, money_in
from benchmarks.fabled_lands.names import blessing_words
from benchmarks.fabled_lands.nodes import AFFLICTIONS, ITEM_TAGS, Node
from benchmarks.fabled_lands.page import styled

STARS = {"i": "*", "b": "**"}
_COUNTS = {"1": "one die", "2": "two dice", "3": "three dice", "4": "four dice"}


class Prose(str):
    """Words that are Turnto's source already."""


def words_of(node, capital=False, stars=""):
    """As Turnto's prose. `capital` says that they begin a sentence."""
    if node.text.strip():
        return _prose(node, stars)
    if node.hidden:
        return ""
    words = _supplied(node)
    return words[:1].upper() + words[1:] if capital else words


def _prose(node, stars):
    if node.tag == "effect":
        return ""
    node.seen = node.seen or node.tag in (*STARS, "text")
    stars = STARS.get(node.tag, stars)
    return "".join(_part(child, stars) for child in node.children)


def _part(child, stars):
    if isinstance(child, Node):
        return _prose(child, stars)
    return child if isinstance(child, Prose) else styled(child, stars)


def _supplied(node):
    peek = node.peek
    if node.tag in ITEM_TAGS and money_in(node):
        return peek("name")
    if is_item(node) or (node.tag in ("lose", "sell") and peek("item", "?") not in "?*"):
        return _item(node)
    if node.tag == "difficulty":
        abilities = peek("ability").upper().replace("|", " or ")
        return f"make a {abilities} roll at Difficulty {peek('level')}"
    if node.tag in ("random", "training", "rankcheck"):
        return "roll " + _COUNTS[peek("dice", "1" if node.tag == "rankcheck" else "2")]
    if node.tag == "reroll":
        return "roll again"
    if node.tag in AFFLICTIONS:
        return peek("name")
    if node.tag in ("resurrection", "extrachoice"):
        return peek("text", "")
    if peek("codeword") and node.tag != "set":
        return f"{'erase' if node.tag == 'lose' else 'tick'} the codeword *{peek('codeword')}*"
    if amount := peek("stamina"):
        verb = "lose" if node.tag == "lose" else "regain"
        return f"{verb} {_amount(amount)} Stamina point{'s' * (amount != '1')}"
    if peek("shards", "").isdigit():
        return f"{peek('shards')} Shard{'s' * (peek('shards') != '1')}"
    if peek("blessing"):
        return blessing_words(peek("blessing"))
    if node.tag == "tick" and not node.attributes:
        return "put a tick there now"
    return next(filter(None, map(peek, ("title", "god", *AFFLICTIONS))), "")


def _item(node):
    name = node.peek("name") or node.peek("item") or node.peek("tool") or node.tag
    quality = {"weapon": "COMBAT", "armour": "Defence"}.get(node.tag, node.peek("ability", ""))
    bonus = int(node.peek("bonus", 0))
    quality = "all abilities" if quality == "*" else quality
    note = f" ({quality if quality == 'Defence' else quality.upper()} {bonus:+})" if bonus else ""
    for effect in node.find("effect"):
        if effect.peek("type") == "use" and effect.peek("ability"):
            note = f" ({effect.peek('ability').upper()} +1)"
    return f"**{name.replace('|', ' or ')}{note}**"


def _amount(amount):
    dice = re.fullmatch(r"(\d)[dD]", amount)
    return f"{dice[1]}–{int(dice[1]) * 6}" if dice else amount
