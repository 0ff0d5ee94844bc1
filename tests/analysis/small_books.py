"""Seeded random books with few enough states to list them all, and the listing of them."""

import random
import re
from dataclasses import dataclass, field

import networkx as nx

import turnto

RULES = """\
stat LIFE = 2, max = 2
memory haven = none
on change LIFE
    if LIFE = 0
        end death
on death
    if haven
        let where = haven
        set haven = none
        set LIFE = 1
        -> where
rule shelter (where: paragraph)
    paper "Note {where}."
    set haven = where
rule dare (prize: name)
    outcomes won, lost
    paper "Dare."
    while yes
        let score = 1d3
        if score = 1
            lose 1 LIFE
            outcome lost
        if score = 2 and prize = 0
            gain 1 prize
            outcome won
        ask again: ""
            option yes: "Again"
            option no: "Enough"
        if not again
            outcome lost
"""


def small_book(seed, has_rules=False):
    """Each `if` shows "Held" and each choice "Pick", followed by the number of its line."""
    text = "\n".join(_Writer(seed, has_rules).book())
    return "".join(
        line.replace("§", str(at - ("Held" in line))) + "\n"
        for at, line in enumerate(text.split("\n"), 1)
    )


class _Writer:
    def __init__(self, seed, has_rules):
        self.chance = random.Random(seed)
        self.has_rules = has_rules
        self.places = [f"p{each}" for each in range(self.chance.randint(4, 8))]

    def book(self):
        yield from ["! use small"] * self.has_rules
        yield "! allow dead-end"
        yield "! codeword A, B, C"
        yield "! stat cap = 1d2 + 1, max = start"
        most = self.chance.choice(["4", "cap + 1"])
        yield f"! stat gold = {self.chance.randint(0, 3)}, max = {most}"
        yield "! stat debt, min = -2, max = 1"
        for at, place in enumerate(self.places):
            onward = [*self.places[at + 1 :], "home", "pit"]
            yield f"== {place}"
            yield from ["! let score = 1d2 + gold"] * (has_score := self.chance.random() < 0.2)
            self.numbers = ["gold", "cap", "debt", *["score"] * 2 * has_score]
            yield from self.block(onward, 0, self.chance.randint(1, 3))
            for _ in range(self.chance.randint(1, 2)):
                target = self.chance.choice([*self.places, *onward[:2]])
                yield f"* {self.guards()}Pick § -> {target}"
        self.numbers = ["gold", "cap", "debt"]
        yield "== aside"
        yield from self.block(["pit", "home"], 1, 2, may_detour=False)
        yield from [
            "! return",
            "== home",
            f"! if {self.condition()}",
            "    Held §",
            "    ! end victory",
        ]
        yield from ["! detour aside", "-> pit", "== pit", "! end death"]

    def block(self, onward, depth, length, may_detour=True):
        def inner(length=None):
            lines = self.block(onward, depth + 1, length or self.chance.randint(1, 2), may_detour)
            leaving = [f"-> {self.chance.choice(onward)}"] * (self.chance.random() < 0.4)
            return [f"    {line}" for line in (*lines, *leaving)]

        for _ in range(length):
            kind = self.chance.randrange(12 if depth < 2 else 5)
            if kind < 5:
                yield self.change()
            elif kind < 7:
                yield from [f"! if {self.condition()}", "    Held §", *inner()]
                yield from ["! else", *inner()] if self.chance.random() < 0.3 else []
            elif kind < 9:
                yield from [f"* {self.guards(True)}Pick §", *inner()]
            elif kind == 9:
                yield from self.chance.choice(
                    [["! once", *inner()], ["! detour aside" if may_detour else "Quiet."]]
                )
            elif kind == 10 or not self.has_rules:
                yield from [
                    "! roll 1d2 + gold",
                    "    ? 2 or less",
                    *(f"    {each}" for each in inner(1)),
                    "    ? else",
                ]
            elif self.chance.random() < 0.3:
                yield f"! shelter {self.chance.choice(self.places)}"
            else:
                yield from [f"! dare {self.chance.choice('ABC')}", "    ? lost", "    ? won"]
                yield from (f"    {each}" for each in inner(1))

    def change(self):
        word, number = self.chance.choice("ABC"), self.chance.choice(self.numbers)
        changes = [f"gain {word}"] * 4 + [
            f"lose {word}",
            "gain 1 gold",
            "gain 1d2 gold",
            "lose 2 gold",
        ]
        changes += ["lose 1 cap", f"set debt = {number} - gold * 2", f"set gold = {number} / 2"]
        return f"! {self.chance.choice(changes + ['lose 1 LIFE'] * self.has_rules)}"

    def condition(self, depth=0):
        kind = self.chance.randrange(5 if depth else 8)
        if kind < 3:
            return f"{self.chance.choice(['', '', 'not '])}has {self.chance.choice('ABC')}"
        if kind < 5:
            other = self.chance.choice([*self.numbers, -1, 0, 1, 2, 3, 4])
            sign = self.chance.choice(["=", "!=", "<", ">=", ">"])
            return f"{self.chance.choice(self.numbers)} {sign} {other}"
        return f"{self.condition(1)} {self.chance.choice(['and', 'and', 'or'])} {self.condition(1)}"

    def guards(self, is_action=False):
        guards = [f"if {self.condition()}"] * (self.chance.random() < 0.4)
        guards += self.chance.choice(
            [["pay 2 gold"], ["once"], ["repeat"] * is_action, [], [], [], []]
        )
        return f"({', '.join(guards)}) " if guards else ""


@dataclass
class Truth:
    """What the reference interpreter does when every choice and every die is tried."""

    entered: set = field(default_factory=set)
    held: set = field(default_factory=set)
    """The lines of the conditions that were true, and of the choices that were open."""
    stuck: set = field(default_factory=set)
    gained: set = field(default_factory=set)
    graph: nx.DiGraph = field(default_factory=nx.DiGraph)
    picks: list = field(default_factory=list)
    """Each state, the words picked in it, and the next state."""

    def winning(self):
        return (
            {"victory", *nx.ancestors(self.graph, "victory")} if "victory" in self.graph else set()
        )


def state_of(game):
    state, dice = game.machine.state, game.machine.dice
    frames = [
        (
            each.paragraph["id"],
            each.position,
            each.locals,
            each.waiting,
            sorted(each.spent),
            each.menus,
        )
        for each in state.frames
    ]
    calls = [(each.routine["id"], each.position, each.locals) for each in state.calls]
    return game.ending or repr(
        (
            state.values,
            state.starts,
            sorted(state.ticks),
            frames,
            calls,
            dice.typed,
            game.dice_wanted,
        )
    )


def brute_force(bundle, most_states=4000):
    """None if there are more states than that."""
    truth, game = Truth(), turnto.Game(bundle, real_dice=True)
    machine = game.machine

    def note():
        for event in game.events:
            truth.entered.update([event["paragraph"]] if event["type"] == "enter" else [])
            truth.gained.update([event["variable"]] if event.get("to", 0) > 0 else [])
        words = (
            f"{[each.get('text') for each in game.events if each['type'] == 'text']} {game.choices}"
        )
        truth.held.update(map(int, re.findall(r"(?:Held|Pick) (\d+)", words)))
        truth.stuck.update([game.paragraph] * game.stuck)
        return state_of(game), (machine.state.copy(), machine.dice.copy(), machine.offer)

    waiting = [note()]
    truth.graph.add_node(waiting[0][0])
    while waiting and len(truth.graph) <= most_states:
        key, (state, dice, offer) = waiting.pop()
        for number in range(1, (offer.dice.sides if offer.dice else len(offer.choices)) + 1):
            machine.state, machine.dice, machine.offer = state.copy(), dice.copy(), offer
            game.enter_dice([number]) if offer.dice else game.choose(number)
            after = note()
            waiting += [after] * (after[0] not in truth.graph)
            truth.graph.add_edge(key, after[0])
            if not offer.dice and not offer.answers:
                truth.picks.append((key, offer.choices[number - 1].text, after[0]))
    return None if waiting else truth
