"""The commands for the elements that change the hero: <gain>, <tick>, <lose> and their like."""

from benchmarks.fabled_lands.conditions import price, tally
from benchmarks.fabled_lands.items import asks_for_items, money_in
from benchmarks.fabled_lands.logic import choose, total
from benchmarks.fabled_lands.names import CREWS, quoted
from benchmarks.fabled_lands.nodes import ABILITIES, AFFLICTIONS, Unsupported
from benchmarks.fabled_lands.rolls import adjustments
from benchmarks.fabled_lands.section import Act
from benchmarks.fabled_lands.variables import score


def gain(section, node):
    if not set(node.attributes) - {"force"}:
        return Act([f"tick {section.root.get('boxes')}"])
    return _each(section, node, _GAINS)


def lose(section, node):
    act = _each(section, node, _LOSSES)
    return act + _lose_items(section, node) if asks_for_items(node) else act


def rest(section, node):
    amount = node.get("stamina")
    act = Act([f"rest {section.variables.number(amount)}" if amount else "rest"])
    if cost := node.get("shards"):
        act += Act([], [f"{cost} MONEY"], "STAMINA < MAX_STAMINA", repeats=True)
    return act


def take(section, node):
    """An item, or a sum of money that is listed among items."""
    act = Act()
    if (old := node.get("replace")) is not None:
        replaced = section.items.named(old or node.peek("name"))
        (plain,) = [item for item in replaced if item.kind != node.tag or old][:1]
        act = Act([f"lose {plain.name}"], needs=f"has {plain.name}")
    if money := money_in(node):
        node.get("name")
        return act + Act([f"gain {money[0]} {section.names.currency(money[1])}"])
    (item,) = section.items.given(node)
    if worth := node.get("sell"):
        section.items.describe(item, resale=worth)
    for curse in node.find("curse"):
        _declare_affliction(section, curse, carrier=item.name)
    return act + Act([f"gain {item.name}", *uses(section, node, item)])


def uses(section, node, item):
    """The standing choices of an item that leads to a section."""
    for effect in node.find("effect"):
        if effect.find("image"):
            effect.excuse()  # the section that gives the item prints the picture
        for goto in effect.find("goto"):
            effect.get("type")
            words = quoted(f"{effect.get('verb', 'Use')} the {item.words}")
            rule = "extra_detour" if section.world.is_detour(section.book, goto) else "extra_choice"
            command = f"{rule} {words}, {section.target(goto)}, needs = {item.name}"
            if charges := effect.get("uses"):
                section.items.describe(item, charges=charges)
            yield command + (", spends = yes" if charges else "")


def afflict(section, node):
    name = _declare_affliction(section, node)
    return Act([f"{'afflict' if node.flag('cumulative') else 'gain'} {name}"])


def train(section, node):
    ability = node.get("ability", "?").upper().replace("|", " or ")
    arguments = [f"{word} = {node.get(name)}" for name, word in _TRAINING if node.peek(name)]
    if variable := node.get("var"):
        roll = section.variables.keep(variable)
        dice = total(f"{node.get('dice', 2)}d6", node.get("add", "0"))
        return Act([f"let {roll} = {dice}", f"gain ({roll} > bare({ability})) {ability}"])
    if ability in "?*":
        return Act([f"train_any {', '.join(arguments)}".strip()])
    return Act([", ".join([f"train {ability}", *arguments])])


def arrange_deal(section, node):
    place = quoted(node.get("text") or node.text.strip())
    command = f"deal {section.target(node)}, {place}"
    if god := node.get("god"):
        command += f", god = {section.names.god(god)}"
    command += ", extra = yes" * node.flag("supplemental")
    cost = node.get("shards")
    return Act([command], [f"{section.variables.number(cost)} MONEY"] if cost else [])


def extra_choice(section, node):
    key = node.get("remove") or node.get("key")
    note = section.names.declare("flag", f"note_{key}", f"a note of the choice {key}")
    if node.peek("remove"):
        return Act([f"lose {note}"])
    words = quoted(node.get("text") or node.text.strip())
    place = section.names.site(node.get("tag") or f"{node.get('atbook')}/{node.get('atsection')}")
    rule = "extra_detour" if section.world.is_detour(section.book, node) else "extra_choice"
    command = f"{rule} {words}, {section.target(node)}, needs = {note}, at = {place}"
    return Act([f"gain {note}", command])


def _each(section, node, table):
    found = [name for name in table if node.peek(name) is not None]
    return sum((table[name](section, node, node.get(name)) for name in found), Act())


def _amount(section, node, text):
    amount = total(section.variables.number(text), *adjustments(section, node))
    return f"({amount})" if " " in amount and node.find("adjust") else amount


def _declare_affliction(section, node, **attributes):
    for effect in node.find("effect"):
        effect.get("type")
        ability = effect.get("ability").upper()
        if effect.peek("divide") == "2" == effect.get("divide"):
            attributes["halves"] = ability
        elif effect.peek("target") == "1" == effect.get("target"):
            attributes["fixes"] = ability
        elif ability == "STAMINA":
            attributes["saps"] = effect.get("bonus").lstrip("-")
        else:
            abilities = ABILITIES if ability == "*" else [ability]
            attributes |= dict.fromkeys(abilities, effect.get("bonus"))
    return section.names.affliction(node.tag, node.get("name"), **attributes)


def _gain_ability(section, node, ability):
    ability = ability.upper()
    if effect := node.get("effect"):
        return _mar(section, ability, effect)
    if node.peek("tool"):
        return Act()
    amount = _amount(section, node, node.get("amount"))
    if ability == "STAMINA":
        return Act([f"toughen {amount}"])
    if ability == "?":
        return Act(["gain 1 of abilities"] if amount == "1" else _unsupported("several points"))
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


def _lose_ability(section, node, ability):
    ability = ability.upper()
    amount = _amount(section, node, node.get("amount"))
    fatal = node.flag("fatal", ability == "STAMINA")
    if ability == "STAMINA":
        return Act([f"weaken {amount}" + ", fatal = no" * (not fatal)])
    if ability == "?":
        return Act(["lose 1 of abilities"] if amount == "1" else _unsupported("several points"))
    commands = []
    for each in ABILITIES if ability == "*" else [ability]:
        if fatal:
            harm = choose(f"{score(each, 'natural')} <= {amount}", "STAMINA", "0")
            commands.append(f"lose {harm} STAMINA")
        commands.append(f"lose {amount} {each}")
    return Act(commands)


def _unsupported(reason):
    raise Unsupported(reason)


def _gain_money(section, node, amount):
    amount = section.variables.number(amount)
    if cache := node.get("cache"):
        return Act([f"credit {section.world.stores.place(cache)}, {amount}"])
    return Act([f"gain {amount} MONEY"])


def _lose_money(section, node, amount):
    if cache := node.get("cache"):
        return section.world.stores.empty(cache, "money", amount)
    if amount == "*":
        return Act(["lose all MONEY"])
    return Act(costs=[f"{section.variables.number(amount)} MONEY"])


def _lose_items(section, node):
    what, whole = section.items.meant(node)
    if cache := node.get("cache"):
        if what != "possessions":
            raise Unsupported("a kind of item in a store")
        return section.world.stores.empty(cache, "possessions", "*" if whole else "?")
    if chance := node.get("chance"):
        part, sides = map(int, chance.split("/"))
        return Act([f"scatter {7 - 6 * part // sides}"])
    if whole:
        return Act([f"lose all {what}{'()' * (what == 'armour')}"])  # Armour is also a codeword
    count = section.variables.number(node.get("multiple", "1"))
    if what == "possessions" and section.cues.is_in_sheet_order(node.within("group") or node):
        return Act([f"lose_first {count}"])
    if section.cues.is_best(node):
        what = {"weapons": "wielded", "armour": "worn"}.get(what, what)
    return Act(costs=[price(section, what, count)])


def _codewords(verb):
    def change(section, node, words):
        act = Act()
        for word in words.split("|"):
            if word in section.world.passing_marks:
                act += _set(section, node, word, "1" if verb == "gain" else "0")
            elif word in section.world.tallies and verb == "lose":
                act += Act([f"set {section.names.tally(word)} = 0"])
            else:
                act += Act([f"{verb} {section.names.codeword(word)}"])
        return act

    return change


def _set(section, node, variable, value):
    if node.hidden and not node.within("group"):
        section.variables.assign(variable, value)
        return Act()
    return Act([f"let {section.variables.keep(variable)} = {value}"])


def set_variable(section, node):
    if port := node.get("dock"):
        return Act([f"send_ship {section.names.place(port)}"])
    if word := node.get("codeword"):
        value = tally(section, word)
    else:
        value = section.variables.number(
            node.get("value"), lambda word: _known(section, node, word)
        )
    if not node.text.strip():
        node.attributes["hidden"] = "t"
    return _set(section, node, node.get("var"), value)


def _known(section, node, word):
    if word.upper() in (*ABILITIES, "RANK", "STAMINA", "DEFENCE"):
        return score(word, node.get("modifier"))
    if word == "matches":
        return section.items.meant(node)[0]
    if word == "crew":
        return "by_crew(1, 2, 3, 4)"
    if word in ("weapon", "armour", "shards") and (asks_for_items(node) or node.peek("cache")):
        raise Unsupported("the worth of what is in a store, or was picked")
    return {"weapon": "weapon_bonus()", "armour": "armour_bonus()", "shards": "MONEY"}.get(word)


def _add_to_tally(section, node, word):
    amount = section.variables.number(node.get("amount") or node.get("count"))
    if word in section.world.passing_marks:
        return _set(section, node, word, total(section.variables.keep(word), amount))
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
    return Act([f"crew {quality}"] if quality in CREWS else _unsupported("an unknown crew"))


def _special(section, node, kind):
    if kind in ("attack", "defence"):
        if not section.root.find("fight"):
            raise Unsupported("a bonus for a fight in another section")
        bonus = section.variables.number(node.get("bonus", "3"))
        return _set(section, node, f"{kind}_bonus", bonus)
    if kind.startswith("difficulty"):
        name = section.names.affliction("curse", "Tests on one die", one_die="yes")
        return Act([f"{'gain' if kind.endswith('Curse') else 'lose'} {name}"])
    if kind == "godless":
        return Act(["forsake_gods"])
    # The hero always uses the best weapon and armour, so there is no swap to forbid.
    return Act() if kind in ("weaponlock", "armourlock") else _unsupported(f"special {kind}")


def _enchant(section, node, bonus):
    what, whole = section.items.meant(node)
    if what != "weapons" or whole:
        raise Unsupported("a bonus for an item in a store")
    return Act(["pick weapons", f"enchant {bonus}"])


def _holding(what):
    """Losing something is on offer only to a hero who has it."""

    def loss(section, node, value):
        name, group = what(section, value)
        if value == "*":
            return Act([f"lose all {group}"])
        if value == "?":
            return Act([f"lose 1 of {group}"], needs=_if_chosen(node, f"has any {group}"))
        return Act([f"lose {name}"], needs=_if_chosen(node, f"has {name}"))

    return loss


def _if_chosen(node, condition):
    return condition if node.peek("force") == "f" or node.peek("flag") else True


def _named(method, group, *arguments):
    def what(section, value):
        return value not in "?*" and getattr(section.names, method)(*arguments, value), group

    return _holding(what)


def _lose_cargo(section, node, kind):
    if kind in "?*":
        return Act(["lose all cargo"]) if kind == "*" else Act(costs=["1 of cargo"])
    cargo = section.names.cargo(kind)
    return Act(costs=[cargo]) if node.peek("paid") else Act([f"lose all {cargo}"])


def _lose_ship(section, *_):
    """A hero who is ashore, or a passenger, does not lose the ship that lies in some harbour."""
    if section.name == section.book.death:
        return Act(["lose all fleet()"])
    return Act(["lose ship" if section.root.peek("dock") else "lose (at_sea()) of ship"])


def gain_cargo(section, node, kind):
    """A swap makes its own room."""
    is_swap = node.parent.tag == "group" and node.parent.peek("swap")
    return Act([f"gain {section.names.cargo(kind)}"], needs=bool(is_swap) or "room() > 0")


def _lose_stamina(section, node, amount):
    amount = f"{_amount(section, node, amount)} STAMINA"
    return Act(costs=[amount]) if node.peek("paid") else Act([f"lose {amount}"])


def _blessing_lost(section, word):
    return word not in "?*" and f"blessing {section.names.blessing(word)}", "blessings"


_TRAINING = (("dice", "dice"), ("add", "bonus"))
_GAINS = {
    "codeword": _codewords("gain"),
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
_LOSSES = {
    "codeword": _codewords("lose"),
    "shards": _lose_money,
    "stamina": _lose_stamina,
    "staminato": lambda section, _, to: Act([f"set STAMINA = {section.variables.number(to)}"]),
    "ability": _lose_ability,
    "title": _named("title", None),
    "god": _named("god", "god"),
    "blessing": _holding(_blessing_lost),
    "resurrection": lambda *_: Act(["lose all deal"]),
    "ship": _lose_ship,
    "cargo": _lose_cargo,
    "crew": lambda _, __, n: Act([f"improve_crew {n[1:]}" if n[0] == "-" else f"worsen_crew {n}"]),
    **{kind: _named("affliction", kind, kind) for kind in AFFLICTIONS},
}
