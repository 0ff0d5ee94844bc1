"""The commands for <gain> and <tick>, by attribute."""

from benchmarks.fabled_lands.logic import total
from benchmarks.fabled_lands.names import CREWS
from benchmarks.fabled_lands.nodes import ABILITIES, Unsupported
from benchmarks.fabled_lands.section import Act
from benchmarks.fabled_lands.tags.effects import (
    amount_of,
    assign,
    change_codewords,
    each_attribute,
    unsupported,
)


def gain(section, node):
    if not set(node.attributes) - {"force"}:
        return Act([f"tick {section.root.get('boxes')}"])
    return each_attribute(section, node, _GAINS)


def _gain_ability(section, node, ability):
    ability = ability.upper()
    if effect := node.get("effect"):
        return _mar(section, ability, effect)
    if node.peek("tool"):
        return Act()
    amount = amount_of(section, node, node.get("amount"))
    if ability == "STAMINA":
        return Act([f"toughen {amount}"])
    if ability == "?":
        return Act(["gain 1 of abilities"] if amount == "1" else unsupported("several points"))
    return Act([f"gain {amount} {each}" for each in (ABILITIES if ability == "*" else [ability])])


def _mar(section, ability, effect):
    """An ability that is fixed at 1, or whose tests fail. A mask hides a marred face."""
    masks = [item.name for item in section.items.items if item.words.endswith("mask")]
    attributes = {{"fixed": "fixes", "cursed": "fails"}[effect[1:]]: ability}
    if ability == "CHARISMA" and masks:
        attributes["unless"] = f"[{', '.join(masks)}]"
    words = f"{ability.capitalize()} {effect[1:]}"
    name = section.names.affliction("curse", words, **attributes)
    return Act([f"{'gain' if effect[0] == '+' else 'lose'} {name}"])


def _gain_money(section, node, amount):
    amount = section.variables.number(amount)
    if cache := node.get("cache"):
        return Act([f"credit {section.world.stores.place(cache)}, {amount}"])
    return Act([f"gain {amount} MONEY"])


def _add_to_tally(section, node, word):
    amount = section.variables.number(node.get("amount") or node.get("count"))
    if word in section.world.passing_marks:
        return assign(section, node, word, total(section.variables.keep(word), amount))
    return Act([f"gain {amount} {section.names.tally(word)}"])


def _gain_title(section, node, words):
    if node.get("titlePattern"):
        if (node.get("titleValue"), node.get("titleAdjust")) != ("1", "1"):
            raise Unsupported("a title that does not count from 1")
        return Act([f"gain 1 {section.names.tally(words)}"])
    return Act([f"gain {section.names.title(words)}"])


def _gain_god(section, node, god):
    if not god:
        return Act(["lose all god"])
    bonuses = {each.get("ability").upper(): each.get("bonus") for each in node.find("effect")}
    return Act([f"gain {section.names.god(god, **bonuses)}"])


def _gain_blessing(section, node, word):
    if word == "defence" and node.peek("bonus") == "3":
        node.get("bonus")
    lasting = ", permanent = yes" * node.flag("permanent")
    return Act([f"blessing {section.names.blessing(word)}{lasting}"])


def _gain_profession(section, _, words):
    names = [section.names.profession(word) for word in words.split("|")]
    if len(names) == 1:
        return Act([f"gain {names[0]}"])
    return Act([f"gain 1 of {section.names.group('new_profession', 'profession', names)}"])


def _gain_crew(section, _, quality):
    return Act([f"crew {quality}"] if quality in CREWS else unsupported("an unknown crew"))


def gain_cargo(section, node, kind):
    """A swap makes its own room."""
    is_swap = node.parent.tag == "group" and node.parent.peek("swap")
    return Act([f"gain {section.names.cargo(kind)}"], needs=bool(is_swap) or "room() > 0")


def _special(section, node, kind):
    if kind in ("attack", "defence"):
        if not section.root.find("fight"):
            raise Unsupported("a bonus for a fight in another section")
        bonus = section.variables.number(node.get("bonus", "3"))
        return assign(section, node, f"{kind}_bonus", bonus)
    if kind.startswith("difficulty"):
        name = section.names.affliction("curse", "Tests on one die", one_die="yes")
        return Act([f"{'gain' if kind.endswith('Curse') else 'lose'} {name}"])
    if kind == "godless":
        return Act(["forsake_gods"])
    # The hero always uses the best weapon and armour, so there is no swap to forbid.
    return Act() if kind in ("weaponlock", "armourlock") else unsupported(f"special {kind}")


def _enchant(section, node, bonus):
    what, whole = section.items.meant(node)
    if what != "weapons" or whole:
        raise Unsupported("a bonus for an item in a store")
    return Act(["pick weapons", f"enchant {bonus}"])


_GAINS = {
    "codeword": change_codewords("gain"),
    "shards": _gain_money,
    "ability": _gain_ability,
    "name": _add_to_tally,
    "title": _gain_title,
    "god": _gain_god,
    "blessing": _gain_blessing,
    "profession": _gain_profession,
    "crew": _gain_crew,
    "cargo": gain_cargo,
    "special": _special,
    "addbonus": _enchant,
}
