"""Seeded random books with few enough states to list them all, and the listing of them."""

import random
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from unittest.mock import patch

import networkx as nx

import random_groups
import random_heroes
import turnto
from random_sentences import Parts, sentences
from turnto.runtime import machine as reference
from turnto.runtime.offers import DiceWanted, Offer

AMPLE = 300
"""Seconds. A proof that has decided everything stops at once."""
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
function hurt
    paper "you are hurt"
    return LIFE < 2
rule shelter (where: paragraph)
    paper "Note {where}."
    set haven = where
block slip (depth: number)
    label "When you slip"
    lose 1 LIFE
rule wade
    paper "Wade."
    for depth in [1, 2]
        if 1d2 = 1
            slip(depth)
change rule wade (toll: number = 0)
    lose toll GIFT
    original()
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
OPENINGS = [
    "",
    """\
on start
    ask gift: "Which?"
        option name(LIFE): "Life"
        option name(GIFT): "Gift"
    gain 1 gift
""",
    """\
on start
    ask wish: "How many?" from 0 to 2
    if wish > 1d2
        lose 1 LIFE
    else
        gain wish GIFT
""",
]


GROUPS = ("pair", "loot")


def small_rules(seed):
    return f"stat GIFT, max = 1\n{RULES}{OPENINGS[seed % len(OPENINGS)]}"


def small_book(seed, has_rules=False, is_plain=False):
    """Each `if` shows "Held" and each choice "Pick", followed by the number of its line.

    A plain book keeps to commands on lines of their own, and the simplest values.
    """
    text = "\n".join(_Writer(seed, has_rules, is_plain).book())
    return "".join(
        line.replace("§", str(at - ("Held" in line))) + "\n"
        for at, line in enumerate(text.split("\n"), 1)
    )


class _Writer:
    def __init__(self, seed, has_rules, is_plain):
        self.is_plain = is_plain
        self.chance = random.Random(seed)
        self.has_rules = has_rules
        self.places = [f"p{each}" for each in range(self.chance.randint(4, 8))]
        self.has_groups = self.sometimes(0.35)

    def sometimes(self, share):
        """Whether to use something that a plain book does not have."""
        return not self.is_plain and self.chance.random() < share

    def book(self):
        yield from ["! use small"] * self.has_rules
        yield "! allow dead-end"
        yield "! codeword A, B, C"
        yield "! stat cap = 1d2 + 1, max = start"
        most = self.chance.choice(["4", "cap + 1"])
        yield f"! stat gold = {self.chance.randint(0, 3)}, max = {most}"
        yield "! stat debt, min = -2, max = 1"
        self.has_flag = self.sometimes(0.4)
        yield from ["! flag curse, gold = -1, cap = 1"] * self.has_flag
        # Nothing tests these two, but they can have faults.
        yield from ["! stat hoard = 1000", "! stat share = 1, max = 1"]
        if self.has_groups:
            yield from ["! item gem", "! group pair, exclusive: A, B", "! group loot: 2 gold, C"]
        yield from self.hero() if self.sometimes(0.3) else []
        door = self.chance.choice(self.places) if self.sometimes(0.3) else None
        yield from ["! offset C +1"] * bool(door)
        for at, place in enumerate(self.places):
            onward = [*self.places[at + 1 :], "home", "pit"]
            yield f"== {place}"
            yield from ["! let score = 1d2 + gold"] * (has_score := self.chance.random() < 0.2)
            self.numbers = ["gold", "cap", "debt", *["score"] * 2 * has_score]
            self.numbers += ["GIFT"] * self.has_rules
            self.numbers += ["ticks"] * 2 * (has_row := self.sometimes(0.15))
            self.numbers += self.values() if self.sometimes(0.3) else []
            yield from self.block(onward, 0, self.chance.randint(1, 3))
            yield from [f"! tick {self.chance.randint(1, 2)}"] if has_row else []
            yield from self.loop() if self.sometimes(0.1) else []
            yield from self.sentences(onward) if self.sometimes(0.3) else []
            yield from self.passage(onward) if self.has_rules and self.sometimes(0.25) else []
            yield from ["! secret C -> nook"] * (place == door)
            yield from self.table(onward) if self.sometimes(0.1) else []
            yield from self.oddities(place, onward)
            for _ in range(self.chance.randint(1, 2)):
                target = self.chance.choice([*self.places, *onward[:2]])
                yield f"* {self.guards()}Pick § -> {target}"
        self.numbers = ["gold", "cap", "debt", *["GIFT"] * self.has_rules]
        yield from ["== nook", "! gain B", "-> home"] * bool(door)
        yield "== aside"
        yield from self.block(["pit", "home"], 1, 2, may_detour=False)
        yield from [
            "! return",
            "== home",
            f"! if {self.condition()}",
            "    Held §",
            "    ! end victory",
        ]
        yield from ["! detour aside", "-> pit", "== pit"]
        yield "! end death final" if self.sometimes(0.3) else "! end death"

    def hero(self):
        names = (f"Hero {'x' * each}" for each in count(1))
        stats, things = ["cap", "gold"], ["A", "B", "C"]
        return random_heroes.hero(self.chance, names.__next__, stats, things, die="1d2", most=2)

    def table(self, onward):
        return ["! table", f"    A row | [[Pick § -> {self.chance.choice(onward)}]]"]

    def sentences(self, onward):
        rolls = [("roll 1d2 + gold", ["2 or less", "3+"]), ("dare A", ["won", "lost"])]
        numbers = count()
        parts = Parts(
            self.chance,
            words=lambda: f"Say {'x' * next(numbers)}§",
            condition=self.condition,
            command=lambda: self.change().removeprefix("! "),
            price=lambda: "1 gold",
            target=lambda: self.chance.choice(onward),
            roll=lambda: self.chance.choice(rolls[: 1 + self.has_rules]),
        )
        return sentences(parts)

    def passage(self, onward):
        yield from [f"! wade {self.chance.randint(0, 1)}", "    ? slip"]
        outside, self.numbers = self.numbers, [*self.numbers, "depth"]
        for _ in range(self.chance.randint(1, 3)):
            lines = [
                self.change(),
                self.change(),
                f"! if {self.condition()} -> {self.chance.choice(onward)}",
                "! dare A\n            ? won\n            ? lost",
                *["! let score = depth"] * ("score" in outside),
            ]
            yield f"        {self.chance.choice(lines)}"
        self.numbers = outside

    def values(self):
        return [
            f"(2 if {self.condition(1)} else gold)",
            f"(has {self.chance.choice('ABC')})",
            f"{self.chance.choice(['min', 'max'])}(gold, debt + 1)",
        ]

    def loop(self):
        if self.chance.random() < 0.5:
            return ["! while debt < 1", "    ! gain dice(cap, 2) - 2 debt"]
        roll = "! let hit = 1d2"
        return [roll, "! while hit = 2", f"    {roll}", f"    {self.change()}"]

    def oddities(self, place, onward):
        secret = f"! secret {50 + len(onward)} -> {onward[0]}"
        kinds = [
            [secret, secret],
            [secret, f"! if {self.condition()}", "    Held §", f"    {secret}"],
            ["! set hoard = hoard * 1000000"],
            ["! gain 400000000000000 hoard"],
            ["! screen", "    {hoard * hoard * gold * 500000000}"],
            ["! lose 1 share", "! set hoard = hoard / (share + debt)"],
            [f"! if {self.condition()}", "    Held §", f"    -> {place}"],
            [f"! if {self.condition()}", "    Held §", "    ! gain 1d2 gold", f"    -> {place}"],
        ]
        return self.chance.choice(kinds) if self.chance.random() < 0.3 else []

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
                prize = "A or C" if self.sometimes(0.3) else self.chance.choice("ABC")
                yield from [f"! dare {prize}", "    ? lost", "    ? won"]
                yield from (f"    {each}" for each in inner(1))

    def change(self):
        if self.has_groups and self.sometimes(0.4):
            change = random_groups.change(self.chance, GROUPS, "1d2")
            return "! set gem = 1" if self.sometimes(0.2) else f"! {change}"
        if self.has_flag and self.sometimes(0.2):
            return f"! {self.chance.choice(['gain', 'gain', 'lose'])} curse"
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
        if self.has_groups and self.sometimes(0.3):
            return random_groups.condition(self.chance, GROUPS)
        if self.has_rules and self.sometimes(0.1):
            return self.chance.choice(["hurt()", "not hurt()"])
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
        if self.has_groups and self.sometimes(0.15):
            return f"({', '.join([*guards, f'pay {random_groups.price(self.chance, GROUPS)}'])}) "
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
    faults: set = field(default_factory=set)
    """Their phrases."""
    graph: nx.DiGraph = field(default_factory=nx.DiGraph)
    moves: dict = field(default_factory=dict)
    """By state, the first one first: whether the reader decides, and the next states."""
    picks: list = field(default_factory=list)
    """Each state, the words picked in it, and the next state."""

    def winning(self, *also):
        """The states that can lead to victory or, if it can be had at all, to those others."""
        ends = {"victory", *also} & set(self.graph) if "victory" in self.graph else set()
        return ends.union(*(nx.ancestors(self.graph, each) for each in ends))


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


def every_move(game, offer):
    """The words of each, and how to make it."""
    if offer.dice:
        return [("", partial(game.enter_dice, [each + 1])) for each in range(offer.dice.sides)]
    paragraphs = game.machine.story.paragraphs
    typed = sorted({paragraphs[each]["number"] for each in offer.secrets})
    typed = range(offer.number[0], offer.number[1] + 1) if offer.number else typed
    return [
        *((each.text, partial(game.choose, at)) for at, each in enumerate(offer.choices, 1)),
        *((str(each), partial(game.turn_to, each)) for each in typed),
    ]


# No move of a small book is so long unless it is endless, and waiting for that is slow.
@patch.object(reference, "MOST_STEPS", 500)
def brute_force(bundle, most_states=4000):
    """None if there are more states than that."""
    truth, game = Truth(), turnto.Game(bundle, real_dice=True)
    machine = game.machine

    def note(events):
        for event in events:
            truth.entered.update([event["paragraph"]] if event["type"] == "enter" else [])
            truth.gained.update([event["variable"]] if event.get("to", 0) > 0 else [])
        words = f"{[each.get('text') for each in events if each['type'] == 'text']} {game.choices}"
        truth.held.update(map(int, re.findall(r"(?:Held|Pick) (\d+)", words)))
        truth.stuck.update([game.paragraph] * game.stuck)
        return state_of(game), (machine.state.copy(), machine.dice.copy(), machine.offer)

    def made(move):
        depth = len(machine.state.frames)
        # A fault takes the move back, and with it what was shown on the way.
        with patch.object(game, "undo", lambda: None):
            try:
                move()
            except turnto.PlayError as error:
                phrase = error.message.values["cause"].key.split(".")[1]
                # With all its steps, a circle that opens detours would meet their limit first.
                if phrase == "endless" and len(machine.state.frames) > depth + 4:
                    phrase = "too-many-detours"
                truth.faults.add(phrase)
                machine.offer = Offer(dice=DiceWanted(0, 0))
                return f"fault {phrase}", note(machine.events)[1]
        return note(game.events)

    waiting = [note(game.events)]
    truth.graph.add_node(waiting[0][0])
    while waiting and len(truth.graph) <= most_states:
        key, (state, dice, offer) = waiting.pop()
        truth.moves[key] = (not offer.dice, [])
        for words, move in every_move(game, offer):
            machine.state, machine.dice, machine.offer = state.copy(), dice.copy(), offer
            after = made(move)
            waiting += [after] * (after[0] not in truth.graph)
            truth.graph.add_edge(key, after[0])
            truth.moves[key][1].append(after[0])
            if not (offer.dice or offer.answers or offer.number):
                truth.picks.append((key, words, after[0]))
    if waiting:
        return None
    # The program's own dice would go round such a circle until the move had too many steps.
    rests = [key for key, (decides, after) in truth.moves.items() if decides or not after]
    leaving = set().union(*nx.bfs_layers(truth.graph.reverse(copy=False), rests))
    for key in truth.moves.keys() - leaving:
        truth.faults.add("endless")
        truth.moves[key] = (False, ["fault endless"])
        truth.moves["fault endless"] = (False, [])
    return truth


def listable(folder, seed, has_rules, most_states=4000, is_wanted=bool, is_plain=False):
    """The first book from that seed on that has few enough states."""
    (folder / "small.rules").write_text(small_rules(seed))
    for attempt in range(50):
        text = small_book(seed * 50 + attempt, has_rules, is_plain)
        (folder / "story.turn").write_text(text)
        book = turnto.load(folder)
        if all(each.severity != "error" for each in turnto.check(book)):
            bundle = turnto.compile(book)
            # A fault before the first move leaves no game to try the moves in.
            with suppress(turnto.PlayError):
                if (truth := brute_force(bundle, most_states)) and is_wanted(truth):
                    return text, book, bundle, truth
    raise AssertionError("no book could be listed")
