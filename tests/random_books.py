"""Seeded random source text that uses the whole story language and has no errors.

The books may have warnings, strand a reader, or divide by zero in play. They never loop without a
choice, because a jump that the reader did not pick always goes to a later paragraph.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

import random_groups
import random_heroes
from random_sentences import Parts, sentences

_KEYWORDS = """
title: название, author: автор, language: язык, start: начало, codeword: слово, flag: метка,
item: предмет, counter: счётчик, stat: параметр, min: мин, max: макс, open: открытый,
gain: получить, lose: потерять, all: всё, set: задать, let: пусть, visit: посетить, if: если,
else: иначе, once: однажды, roll: бросок, detour: зайти, return: вернуться, secret: секрет,
as: как, paper: бумага, screen: экран, end: конец, victory: победа, death: гибель, has: есть,
not: не, and: и, or: или, pay: заплатить, repeat: повторно, or less: или меньше, >: больше,
<: меньше, >=: не меньше, <=: не больше, may: можно, must: обязательно, then: тогда,
tick: отметить, ticks: отметки, while: пока, final: окончательно, dice: кубики
"""
_RUSSIAN = dict(pair.strip().split(": ") for pair in _KEYWORDS.split(","))

# Some of these names mean something to JavaScript's objects.
CODEWORDS = ("Anchor", "Ёлка", "constructor")
FLAGS = ("paladin", "toString", "hex", "boon")
ITEMS = ("rope", "монета", "__proto__")
COUNTERS = ("Marlock", "Город")
STATS = ("gold", "LUCK", "СИЛА", "debt", "valueOf")
_PLACES = ("harbour", "Брод", "constructor", "__proto__", "north-gate", "2nd", "пещёра", "length")
_WORDS = {
    "en": "rain gull lamp *rope* **tide** bell 3*3 <b> & </script> door old cold the a 🔔",
    "ru": "дождь чайка фонарь *канат* **прилив** колокол <!-- & дверь старый ёж и на 🔔",
}


def random_book(seed: int) -> str:
    """The same text for the same seed. Odd seeds are in Russian."""
    return _Writer(seed).book()


@dataclass(frozen=True)
class _Scope:
    onward: tuple[str, ...]
    """Where a jump may go from here."""
    detours: tuple[str, ...]
    returns: bool = False
    locals: tuple[str, ...] = ()
    depth: int = 0
    has_row: bool = False


def _indent(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


class _Writer:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.language = "ru" if seed % 2 else "en"
        self.places = [*self.random.sample(_PLACES, self.random.randint(3, 7)), "40", "last"]
        self.asides = ["shop", "лавка"]
        self.door = self.random.choice(self.places) if self.chance(0.4) else None
        """Where a codeword adds to the number."""

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def word(self, keyword: str) -> str:
        """Mostly in the book's language, though either works in any book."""
        russian = self.chance(0.8 if self.language == "ru" else 0.1)
        spelt = _RUSSIAN.get(keyword, keyword) if russian else keyword
        return spelt.upper() if self.chance(0.03) else spelt

    def command(self, keyword: str, rest: str = "") -> str:
        return f"! {self.word(keyword)} {rest}".rstrip()

    def name(self, *kinds: tuple[str, ...]) -> str:
        name = self.random.choice(self.random.choice(kinds))
        return name.upper().replace("Ё", "Е") if self.chance(0.1) else name

    def words(self) -> str:
        first = "Вот" if self.language == "ru" else "Here"
        rest = self.random.choices(_WORDS[self.language].split(), k=self.random.randint(1, 5))
        return " ".join([first, *rest])

    def arrow(self, targets: tuple[str, ...] | list[str]) -> str:
        return f"{self.random.choice(['->', '->', '→'])} {self.random.choice(targets)}"

    def book(self) -> str:
        lines = self.declarations()
        lines += self.hero() if self.chance(0.35) else []
        lines += [f"! offset {CODEWORDS[0]} +3"] * bool(self.door)
        if self.chance(0.7):
            lines += [f"= {self.words()}", self.words()]
        for index, place in enumerate(self.places):
            if index and self.chance(0.15):
                lines += [f"= {self.words()}", self.words(), "* * *", self.words()]
            later = tuple(self.places[index + 1 :])
            lines += self.paragraph(place, _Scope(later, tuple(self.asides)))
        for index, aside in enumerate(self.asides):
            lines += self.paragraph(aside, _Scope((), tuple(self.asides[index + 1 :]), True))
        lines += ["== nook", *self.choices_out()] if self.door else []
        lines += ["== vault", self.command("secret", "+2 -> crypt"), *self.choices_out()]
        # It is an error to return from a paragraph that no detour leads to.
        lines += ["== crypt", *(self.command("detour", aside) for aside in self.asides)]
        lines += self.choices_out()
        if self.chance(0.3):
            lines += [f"= {self.words()}", self.words()]
        return "\n".join(lines) + "\n"

    def declarations(self) -> list[str]:
        low, high, start = self.word("min"), self.word("max"), self.word("start")
        return [
            "// Made at random.",
            self.command("title", f'"Book {self.seed}"'),
            self.command("author", "«A. Writer»"),
            self.command("language", self.language),
            *([self.command("start", self.places[1])] if self.chance(0.2) else []),
            *([self.command("open")] if self.chance(0.1) else []),
            self.command("codeword", ", ".join(CODEWORDS)),
            self.command("flag", 'paladin "the title Paladin"'),
            self.command("flag", "toString"),
            self.command("flag", "hex, MIGHT = -4, boon, MIGHT = 1"),
            self.command("item", 'rope "coil of rope", defence = 1'),
            self.command("item", 'монета "монета|монеты|монет"'),
            self.command("item", "__proto__"),
            *(self.command("counter", counter) for counter in COUNTERS),
            self.command("stat", f'gold "coin|coins" = {self.random.randint(0, 12)}'),
            self.command("stat", f'LUCK "Luck" = 1d6 + 6, {high} = {start}'),
            self.command("stat", f"СИЛА = 2к6, {low} = 1, {high} = LUCK + 2"),
            self.command("stat", f"debt = -3, {low} = -50, {high} = 50"),
            self.command("stat", "valueOf"),
            self.command("stat", f"MIGHT = 4, {low} = 1"),
            *random_groups.declarations(),
        ]

    def hero(self) -> list[str]:
        stats, things = STATS[:3], [*CODEWORDS[:2], *FLAGS[:2], *ITEMS]
        steps = random_heroes.hero(self.random, self.hero_name, stats, things, "kit")
        return ["! stat TOP = gold + 1", *steps]

    def hero_name(self) -> str:
        return f"{self.words()} {self.random.getrandbits(30)}"

    def table(self, scope: _Scope) -> list[str]:
        link = "" if scope.returns else f"[[{self.random.choice(self.places)}]]"
        head = [f"{self.words()} | {self.words()}", "--- | ---"] * self.chance(0.5)
        rows = [*head, f"{self.words()} | {link}", f"| {self.words()} | 7 |"]
        return ["! table", *_indent(rows)]

    def paragraph(self, name: str, scope: _Scope) -> list[str]:
        lines = [f'== {name} "A title"' if self.chance(0.2) else f"== {name}"]
        if self.chance(0.3):
            lines.append(self.command("let", f"score = {self.number(scope, dice=True)}"))
            scope = replace(scope, locals=("score",))
        scope = replace(scope, has_row=self.chance(0.25))
        row = [self.command("tick", str(self.random.randint(1, 4)))] * scope.has_row
        lines += [self.command("secret", f"{CODEWORDS[0]} -> nook")] * (name == self.door)
        block = self.block(scope, most=5)
        lines += [*row, *block] if self.chance(0.5) else [*block, *row]
        lines += self.loop() if self.chance(0.15) else []
        if name == "last":
            return [*lines, *self.choices_out(), self.ending()]
        if self.chance(0.25):
            return [*lines, self.exit(scope)]
        return lines + self.choice(scope, leaves=True) + self.choice(scope, leaves=True)

    def loop(self) -> list[str]:
        roll = self.command("let", "hit = 1d6")
        loss = self.command(self.random.choice(["gain", "lose"]), f"hit {self.name(STATS)}")
        return [roll, self.command("while", "hit > 4"), *_indent([roll, loss])]

    def choices_out(self) -> list[str]:
        return [f"* {self.words()} {self.arrow(self.places)}" for _ in range(2)]

    def ending(self) -> str:
        words = self.random.choice(["victory", "death", "death final", ""]).split()
        return self.command("end", " ".join(map(self.word, words)))

    def exit(self, scope: _Scope) -> str:
        if scope.returns:
            return self.command("return")
        return self.arrow(scope.onward) if scope.onward and self.chance(0.9) else self.ending()

    def block(self, scope: _Scope, most: int = 2) -> list[str]:
        """Statements that may leave, but not on every path."""
        kinds: list[Callable[[_Scope], list[str]]] = [self.prose, self.change, self.change]
        if scope.depth < 3:
            kinds += [self.choice, self.choice, self.conditional, self.once, self.roll]
            kinds += [self.link, self.sentences, self.detour, self.secret, self.medium, self.table]
        inner = replace(scope, depth=scope.depth + 1)
        picked = self.random.choices(kinds, k=self.random.randint(1, most))
        return [line for kind in picked for line in kind(inner)]

    def branch(self, head: str, scope: _Scope, may_leave: bool = True) -> list[str]:
        body = self.block(scope)
        if may_leave and self.chance(0.2):
            if scope.onward and self.chance(0.5):
                head += f" {self.arrow(scope.onward)}"
            else:
                body.append(self.exit(scope))
        return [head, *_indent(body)]

    def prose(self, _: _Scope) -> list[str]:
        plain = [f"{self.words()}."]
        return self.random.choice([plain, plain, ["* * *"], [f"{self.words()} \\", *plain]])

    def medium(self, scope: _Scope) -> list[str]:
        shown = f"    {self.words()} {{{self.name(STATS, COUNTERS, scope.locals or ITEMS)}}}."
        return [self.command("screen"), shown, self.command("paper"), f"    {self.words()}."]

    def link(self, scope: _Scope) -> list[str]:
        if scope.returns:
            return self.prose(scope)
        words = self.random.choice(["", f"{self.words()} -> "])
        target = self.random.choice(self.places)
        return [f"{self.words()} [[{self.guards(scope)}{words}{target}]]."]

    def sentences(self, scope: _Scope) -> list[str]:
        if scope.returns:
            return self.prose(scope)
        parts = Parts(
            self.random,
            self.words,
            condition=lambda: self.condition(scope),
            command=lambda: self.plain_change(scope),
            price=lambda: f"1 {self.name(('gold',), ITEMS)}",
            target=lambda: self.random.choice(self.places),
            roll=lambda: (f"{self.word('roll')} 2d6", ["2-5", "6, 8", "7, 9+"]),
            keyword=self.word,
        )
        return sentences(parts)

    def plain_change(self, scope: _Scope) -> str:
        """One that can stand in a sentence."""
        while '"' in (line := self.change(scope)[0]):
            pass
        return line.removeprefix("! ")

    def secret(self, scope: _Scope) -> list[str]:
        if scope.returns:
            return self.prose(scope)
        return [self.command("secret", self.random.choice(["137 -> vault", "-> 40"]))]

    def detour(self, scope: _Scope) -> list[str]:
        if not scope.detours:
            return self.prose(scope)
        return [self.command("detour", self.random.choice(scope.detours))]

    def change(self, scope: _Scope) -> list[str]:
        if scope.has_row and self.chance(0.15):
            return [self.command("tick")]
        amount = self.random.choice(["1", "2", "5", self.dice(), self.cases(scope)])
        keyword, rest = self.random.choice(
            [
                ("gain", self.name(CODEWORDS, FLAGS, ITEMS)),
                ("gain", self.name(CODEWORDS, FLAGS, ITEMS)),
                ("lose", self.name(CODEWORDS, FLAGS, ITEMS)),
                ("gain", f"{amount} {self.name(STATS, ITEMS)}"),
                ("lose", f"{amount} {self.name(STATS, ITEMS)}"),
                ("lose", f"{self.word('all')} {self.name(('gold',), ITEMS)}"),
                ("set", f"{self.name(STATS)} = {self.number(scope, dice=True)}"),
                ("visit", self.name(COUNTERS)),
                random_groups.change(self.random).split(maxsplit=1),
            ]
        )
        if self.chance(0.1):
            rest += f' {self.word("as")} "{self.random.choice(["", "So be it."])}"'
        return [self.command(keyword, rest)]

    def choice(self, scope: _Scope, leaves: bool = False) -> list[str]:
        # Some share their words, as choices in real books do.
        words = "Wait" if self.chance(0.15) else self.words()
        guards = "" if leaves and self.chance(0.7) else self.guards(scope, repeats=not leaves)
        head = f"* {guards}{words}"
        if not leaves and self.chance(0.7):
            return self.branch(head, scope, may_leave=False)
        body = self.block(replace(scope, depth=scope.depth + 1)) if self.chance(0.3) else []
        if scope.returns:
            return [head, *_indent([*body, self.exit(scope)])]
        return [f"{head} {self.arrow(self.places)}", *_indent(body)]

    def guards(self, scope: _Scope, repeats: bool = False) -> str:
        guards = []
        if self.chance(0.35):
            guards.append(f"{self.word('if')} {self.condition(scope)}")
        if self.chance(0.2):
            amount = self.cases(scope) if self.chance(0.2) else self.random.randint(1, 3)
            price = f"{amount} {self.name(('gold',), ITEMS)}"
            price = random_groups.price(self.random) if self.chance(0.2) else price
            guards.append(f"{self.word('pay')} {price}")
        if self.chance(0.35):
            guards.append(self.word("repeat" if repeats and self.chance(0.5) else "once"))
        return f"({', '.join(guards)}) " if guards else ""

    def conditional(self, scope: _Scope) -> list[str]:
        lines = self.branch(self.command("if", self.condition(scope)), scope)
        if self.chance(0.3):
            test = f"{self.word('if')} {self.condition(scope)}"
            lines += self.branch(self.command("else", test), scope)
        return lines + self.otherwise(scope)

    def once(self, scope: _Scope) -> list[str]:
        return self.branch(self.command("once"), scope) + self.otherwise(scope)

    def otherwise(self, scope: _Scope) -> list[str]:
        return self.branch(self.command("else"), scope, False) if self.chance(0.4) else []

    def roll(self, scope: _Scope) -> list[str]:
        value, scores = self.random.choice(
            [
                ("2d6", ["2-5", "6–8", "9+"]),
                ("1д6", ["1, 3, 5", "2, 4, 6"]),
                ("d10 + LUCK", [f"9 {self.word('or less')}", "10", self.word("else")]),
                ("1d20 - debt", [f"0 {self.word('or less')}", "1-12", "13+"]),
            ]
        )
        branches = [self.branch(f"? {each}", scope, each != scores[0]) for each in scores]
        return [self.command("roll", value), *(line for b in branches for line in _indent(b))]

    def dice(self) -> str:
        return self.random.choice(["1d6", "2d6", "d10", "2к6", "3d4"])

    def number(self, scope: _Scope, dice: bool = False, depth: int = 0) -> str:
        if depth < 2 and self.chance(0.4):
            left, right = (self.number(scope, dice, depth + 1) for _ in range(2))
            operator = self.random.choice("+-−*/")
            if operator == "/":
                # A stat may be 0 in play, but a written 0 would be an error.
                right = self.random.choice(["2", "3", "-2", "СИЛА", "debt"])
            return f"({left} {operator} {right})"
        if depth < 2 and self.chance(0.2):
            return self.other_number(scope, dice)
        if dice and self.chance(0.3):
            return self.dice()
        if self.chance(0.35):
            return str(self.random.randint(-2, 9))
        return self.name(STATS, STATS, COUNTERS, ITEMS, scope.locals or STATS)

    def other_number(self, scope: _Scope, dice: bool) -> str:
        """What is neither a sum, nor one of the numbers that everything changes."""
        left, right = (self.number(scope, dice, 2) for _ in range(2))
        test = self.condition(scope, 2)
        values = [
            f"({left} {self.word('if')} {test} {self.word('else')} {right})",
            f"{self.word(self.random.choice(['min', 'max']))}({left}, {right})",
            f"({test})",
            self.cases(scope),
            "MIGHT",
            *[f"{self.word('dice')}(MIGHT, {self.random.choice([4, 6])})"] * dice,
            *[self.word("ticks")] * scope.has_row,
        ]
        return self.random.choice(values)

    def cases(self, scope: _Scope) -> str:
        """Plain numbers, one for each of some conditions."""
        usual, *others = self.random.sample(range(4), self.random.randint(2, 3))
        tests = (
            f"{x} {self.word('if')} {self.condition(scope, 2)} {self.word('else')}" for x in others
        )
        return f"({' '.join(tests)} {usual})"

    def condition(self, scope: _Scope, depth: int = 0) -> str:
        if depth < 2 and self.chance(0.3):
            parts = (self.condition(scope, depth + 1) for _ in range(self.random.randint(2, 3)))
            test = "(" + f" {self.word(self.random.choice(['and', 'or']))} ".join(parts) + ")"
        elif self.chance(0.1):
            test = random_groups.condition(self.random)
        elif scope.has_row and self.chance(0.3):
            sign = self.random.choice(["=", "!=", "<", ">="])
            test = f"{self.word('ticks')} {sign} {self.random.randint(0, 3)}"
        elif self.chance(0.5):
            test = f"{self.word('has')} {self.name(CODEWORDS, FLAGS, ITEMS)}"
        else:
            sign = self.word(self.random.choice(["=", "!=", "≠", "<", "<=", ">", ">=", "≥"]))
            number = self.number(scope, depth=2 * (depth > 1))
            test = f"{self.name(STATS, COUNTERS, ITEMS, ('MIGHT',))} {sign} {number}"
        return f"{self.word('not')} {test}" if self.chance(0.3) else test
