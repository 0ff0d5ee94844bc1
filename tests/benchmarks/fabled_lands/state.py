"""Which parts of the hero's state an expression reads, and which a command changes."""

import re

from benchmarks.fabled_lands.logic import outside_brackets
from benchmarks.fabled_lands.nodes import ABILITIES

_PARTS = {
    "items": "item items possessions weapons armour tools wielded worn weapon_bonus armour_bonus",
    "scores": " ".join(ABILITIES) + " RANK DEFENCE abilities",
    "health": "STAMINA MAX_STAMINA",
    "god": "god may_worship",
    "blessings": "blessing blessings boon",
    "ills": "curse disease poison",
    "ship": "ship cargo crew fleet room can_sail by_crew",
    "stores": "saved stored",
}
_PART_OF = {word: part for part, words in _PARTS.items() for word in words.split()}
_CHANGED_BY = {
    "health": "fight rest toughen",
    "scores": "train train_any afflict",
    "ticks": "tick",
    "blessings": "blessing",
    "items": "confiscate give_back scatter lose_by_lot enchant",
    "MONEY": "confiscate give_back deposit bet payout",
    "stores": "confiscate give_back deposit rob profit loss",
    "ship": "new_ship crew improve_crew worsen_crew sail send_ship harbour",
}
_GRAMMAR = {"has", "any", "not", "and", "or", "if", "else", "of", "all", "gain", "lose", "set"}


def read_by(expression, names):
    words = set(re.findall(r"[^\W\d]\w*", expression)) - _GRAMMAR
    if "blessing" in words:
        words -= set(ABILITIES)
    return {
        _PART_OF.get(word) or _PART_OF.get(names.kinds.get(word.lower()), word) for word in words
    }


def changed_by(command, names):
    verb, _, rest = command.partition(" ")
    if verb in ("let", "set"):
        return read_by(rest.split()[0], names)
    if verb in ("gain", "lose", "pay"):
        words = outside_brackets(rest).split()
        return read_by(" ".join(words if words[0] == "blessing" else words[-1:]), names)
    return {part for part, verbs in _CHANGED_BY.items() if verb in verbs.split()}
