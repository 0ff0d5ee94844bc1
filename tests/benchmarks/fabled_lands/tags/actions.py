"""Writes what changes the hero, either as a command or as something that the reader may do."""

from benchmarks.fabled_lands.items import is_item, money_in
from benchmarks.fabled_lands.logic import all_of
from benchmarks.fabled_lands.nodes import AFFLICTIONS, ITEM_TAGS, ROLL_TAGS, Unsupported
from benchmarks.fabled_lands.section import Act
from benchmarks.fabled_lands.tags import effects, gains, links, losses, rolls, stores, trade


def _resurrection(section, node):
    return effects.arrange_deal(section, node) if node.peek("section") else Act(["end death"])


_ACTS = {
    "gain": gains.gain,
    "tick": gains.gain,
    "lose": losses.lose,
    "rest": effects.rest,
    "set": effects.set_variable,
    "training": effects.train,
    "resurrection": _resurrection,
    "end": lambda *_: Act(["end"]),
    "lot": lambda _, node: Act([f"lose_by_lot {node.get('dice')}"]),
    "extrachoice": effects.extra_choice,
    "adjustmoney": stores.multiply,
    "transfer": stores.transfer,
    "buy": trade.buy,
    "sell": trade.sell,
    "price": lambda _, node: Act(costs=[f"{node.get('shards')} MONEY"]),
    **dict.fromkeys(ITEM_TAGS, effects.take),
    **dict.fromkeys(AFFLICTIONS, effects.afflict),
    **dict.fromkeys(ROLL_TAGS, rolls.roll),
}
TAGS = (*_ACTS, "group")
_ACTS["moneycache"] = stores.bet  # only within a group


def action(section, node):
    steps = [each for each in node.elements if each.tag in _ACTS] if node.tag == "group" else [node]
    optional = _is_optional(section, node, steps)
    guards = section.guards
    before = dict(guards.latest)
    act = sum((_act(section, step, optional) for step in _in_order(steps)), Act())
    if node.tag == "group" and node.get("swap") is not None:
        act.repeats = section.cues.is_repeated(node) and not node.peek("once")
    node.get("hidden"), node.get("once")
    # Its own guards are about the rolls that came before it.
    after, guards.latest = guards.latest, before
    goto = next((each for each in node.elements if each.tag == "goto"), None)
    try:
        if node.tag == "group" and goto:
            links.act_and_go(section, node, goto, act, optional)
        elif optional and (act.commands or act.costs):
            section.offer(section.words(node), act)
        elif act.commands or act.costs or not node.hidden:
            section.do(section.words(node), act.forced, act.needs)
            section.has_left |= act.commands[-1:] == ["end death"] and not guards.standing
    finally:
        guards.latest = after
    if any(step.tag == "difficulty" for step in steps):
        rolls.cover(section)


def _in_order(steps):
    """A death comes last, and one step's dice before the steps that use them."""
    return sorted(
        steps, key=lambda step: _is_death(step) - bool(step.tag == "random" and step.peek("var"))
    )


def _is_death(step):
    return step.tag == "resurrection" and not step.peek("section")


def _is_optional(section, node, steps):
    force = node.get("force")
    if node.hidden or any(map(_is_death, steps)):
        return False
    if force is not None:
        return not node.flag("force")
    if any(step.peek(name) for step in steps for name in ("price", "flag", "paid")):
        return True
    if node.tag == "buy" and node.peek("shards", "0") == "0" and not is_item(node):
        return bool(node.peek("cargo")) or section.cues.is_offered(node)
    if (
        node.tag in ITEM_TAGS
        and node.peek("quantity", "1").isdigit()
        and node.peek("quantity", "1") != "1"
    ):
        return True
    if node.tag in ("buy", "sell") or (
        node.tag in ("rest", "resurrection") and node.peek("shards")
    ):
        return True
    if node.tag in ITEM_TAGS:
        is_listed = node.peek("group") in [
            each.peek("group") for each in section.root.find("items")
        ]
        return is_listed or (section.cues.is_offered(node) and node.peek("replace") is None)
    if node.tag == "group":
        is_paid = any(step.tag == "lose" and step.peek("shards", "*") != "*" for step in steps)
        is_tried = any(step.tag in ("difficulty", "buy") or step.peek("bonus") for step in steps)
        return is_paid or is_tried or section.cues.is_offered(node)
    if node.tag == "difficulty" or node.peek("god"):
        return section.cues.is_wished(node)
    return bool(node.tag != "lose" and node.peek("cargo"))


def _act(section, step, optional):
    step.seen = True
    step.get("hidden"), step.get("force"), step.get("paid")
    act = _ACTS[step.tag](section, step)
    if token := step.get("price"):
        if step.hidden and not optional:
            section.variables.let(section.variables.name(f"paid_{token}"), "1")
        else:
            act += _turn(section, f"paid_{token}", "0", "1")
            act.repeats = act.repeats and not step.within("group")
    if token := step.get("flag"):
        act += _turn(section, f"paid_{token}", "1", "0")
    return _limited(section, step, act, optional)


def _turn(section, variable, before, after):
    """A price and its reward take turns: each waits for the other."""
    is_set = section.variables.name(variable) in section.variables.lets
    name = section.variables.keep(variable) if is_set else section.variables.counter(variable)
    return Act([f"let {name} = {after}"], needs=f"{name} = {before}", repeats=True)


def _limited(section, step, act, optional):
    """Counts how often it has been taken, if there is a limit."""
    limits = [
        each for each in section.root.find("items") if each.peek("group") == step.peek("group")
    ]
    if limits and step.tag in ITEM_TAGS:
        limits[0].get("group"), step.get("group")
        act += _counted(section, "taken", limits[0].get("limit"))
    quantity = step.get("quantity")
    if quantity is None:
        return act
    quantity = section.variables.number(quantity)
    if not optional:
        if quantity != "1" and not act.commands[-1].startswith("gain "):
            raise Unsupported("several of something that is not an item")
        times = f"{quantity} * " if money_in(step) else f"{quantity} "
        gains = [each.replace("gain ", f"gain {times}", 1) for each in act.commands]
        return act if quantity == "1" else Act(gains, act.costs, act.needs)
    if quantity == "1" and not step.peek("stock"):
        return Act(act.commands, act.costs, act.needs)
    stock = step.get("stock") or section.root.find().index(step)
    act += _counted(section, f"taken_{stock}", quantity)
    return Act(act.commands, act.costs, all_of(act.needs), repeats=True)


def _counted(section, variable, most):
    name = section.variables.counter(variable)
    return Act([f"let {name} = {name} + 1"], needs=f"{name} < {most}")
