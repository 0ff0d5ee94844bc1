"""Rolls and checks, and the elements that wait for their outcomes."""

import re

from benchmarks.fabled_lands.guards import Outcome, Roll, Test
from benchmarks.fabled_lands.logic import all_of, any_of, choose, compare, total
from benchmarks.fabled_lands.names import CREWS
from benchmarks.fabled_lands.nodes import Unsupported
from benchmarks.fabled_lands.section import Act
from benchmarks.fabled_lands.tags.conditions import tally, tests
from benchmarks.fabled_lands.variables import score


def roll(section, node):
    variable = node.get("var")
    bonus = total(*adjustments(section, node))
    rows = [row for row in section.root.find("outcome") if row.peek("range")]
    if node.tag == "random" and not any(row.peek("var") == variable for row in rows):
        name = section.variables.keep(variable or "roll")
        return Act([*_travel(node), f"let {name} = {_dice(node, bonus)}"])
    made = begin(section, variable, scored=node.tag == "random")
    kept = section.guards.kept
    if made.name in kept:
        section.variables.lets.add(made.name)
    if node.tag == "random":
        dice = _dice(node, bonus)
        made.is_adjusted = bonus != "0"
        commands = _travel(node)
        if made.name in kept or ("outcomes", made.name) not in kept:
            commands.append(f"let {made.name} = {dice}")
            dice = made.name
        return Act(commands + [f"roll {dice}"] * (("outcomes", made.name) in kept))
    made.outcomes = {"success", "failure"}
    if node.tag == "rankcheck":
        if made.name in kept:
            raise Unsupported("a Rank check whose result is needed later")
        return Act([f"rank_check {node.get('dice', 1)}, {total(node.get('add', '0'), bonus)}"])
    made.words = node.get("ability").upper().replace("|", " or ")
    call = "check_any" if made.words == "?" else f"check {made.words},"
    arguments = [node.get("level"), *([f"bonus = {bonus}"] if bonus != "0" else [])]
    if node.peek("modifier") == "noweapon" == node.get("modifier"):
        arguments.append("tools = no")
    commands = [f"{call} {', '.join(arguments)}"]
    if made.name in kept:
        commands.append(f"let {made.name} = margin()")
        if (made.name, "made") in kept:
            commands.append(f"let {made.name}_made = 1")
    return Act(commands)


def cover(section):
    """Turnto wants a check's outcomes named, even where only its margin is used."""
    made = section.guards.latest[False]
    if ("outcomes", made.name) not in section.guards.kept and not section.guards.is_closed:
        section.page.let(["? else"], None)
        section.guards.break_chain()


def _dice(node, bonus):
    return total(f"{node.get('dice', 2)}d6", bonus)


def _travel(node):
    return ["travel"] if node.get("type") == "travel" else []


def begin(section, variable, *, scored):
    """The Roll that this belongs to: a new one, unless it is another way to make the last."""
    guards = section.guards
    last, path = guards.latest.get(scored), guards.path
    if last and section.rolls.get(variable) is last and not last.named:
        last.path = tuple(each for each in last.path if each in path)
        return last
    count = len({*section.rolls.values()}) + len(section.past_rolls)
    name = section.variables.name(variable) if variable else f"roll_{count + 1}"
    is_first = last is None
    if variable in section.rolls:
        section.past_rolls.append(section.rolls[variable])
    made = section.rolls[variable] = guards.latest[scored] = Roll(name, scored, path, is_first)
    made.since = len(guards.changes)
    return made


def adjustments(section, node):
    """The terms that its <adjust> elements add."""
    adjusts = [each for each in node.elements if each.tag == "adjust"]
    by_crew = dict.fromkeys(CREWS, "0")
    terms = []
    for adjust in adjusts:
        amount = adjust.get("amount") or adjust.get("value")
        if amount is None:
            terms.append(_added_score(section, adjust))
        elif adjust.peek("crew") in by_crew:
            by_crew[adjust.get("crew")] = amount
        else:
            found = tests(section, adjust)
            terms.append(choose(any_of(*found or [True]), section.variables.number(amount), "0"))
    if set(by_crew.values()) != {"0"}:
        terms.append(f"by_crew({', '.join(by_crew.values())})")
    return terms


def _added_score(section, adjust):
    if word := adjust.get("name"):
        return tally(section, word)
    if title := adjust.get("titleVal"):
        count = section.names.tally(title)
        return choose(f"{count} > 0", count, adjust.get("default", "0"))
    return score(adjust.get("ability"), adjust.get("modifier"))


def checked(section, node):
    """The clause for a <success> or a <failure>."""
    variable = node.get("var")
    made = section.rolls.get(variable)
    if made is None and variable in section.variables.values:
        value = section.variables.value(variable)
        holds = node.tag == "success"
        return Test(
            f"sign_{variable}", compare(value, ">", "0"), len(section.guards.changes), holds
        )
    if made is None:
        raise Unsupported("an outcome with no roll")
    if node.peek("ability") and node.peek("ability").upper() != made.words:
        section.faults.append("an outcome that depends on which ability was tested")
    node.get("ability")
    name = made.name
    if node.tag == "success":
        outcome = Outcome(made, "success", f"{name} > 0")
    else:
        outcome = Outcome(made, "failure", f"{name} <= 0 and {name}_made = 1")
        section.guards.kept.add((name, "made"))
    if any(each.peek("var") == variable for each in section.root.find("set")) and variable:
        section.variables.keep(variable)
        return outcome._replace(is_guard=False)
    return outcome


def scored(section, node):
    """The clause for an <outcome> with a range."""
    made = section.rolls.get(node.get("var"))
    if made is None:
        raise Unsupported("an outcome with no roll")
    spans = _spans(node.get("range"))
    rows = [_spans(row.peek("range")) for row in node.parent.elements if row.peek("range")]
    lows = [low for row in rows for low, _ in row]
    if made.is_adjusted:  # the books' tables stop at scores that can be passed
        spans = [(None if a == min(lows) else a, None if a == max(lows) else b) for a, b in spans]
    words = ", ".join(_span_words(*span) for span in spans)
    return Outcome(made, words, any_of(*(_span_test(made.name, *span) for span in spans)))


def _spans(text):
    spans = []
    for part in text.split(","):
        found = re.fullmatch(r"(\d+)(?:-(\d+)|(\+))?", part.strip())
        if not found:
            raise Unsupported("a range that is not understood")
        spans.append((int(found[1]), None if found[3] else int(found[2] or found[1])))
    return spans


def _span_words(low, high):
    if low is None or high is None:
        return f"{high} or less" if low is None else f"{low}+"
    return str(low) if low == high else f"{low}-{high}"


def _span_test(name, low, high):
    if low == high:
        return f"{name} = {low}"
    return all_of(low is None or f"{name} >= {low}", high is None or f"{name} <= {high}")
