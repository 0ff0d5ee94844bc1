"""One generated book, written for Turnto and for each of its peers."""

import random
from dataclasses import dataclass
from itertools import accumulate

WORDS_TO_A_PARAGRAPH = 110
_COMMON = "the a of and to you in it is that with on your as at from but by for into"
_RARE = """river stair lantern gate shadow stone wind harbour keeper cellar rope bridge morning
tower narrow silent broken distant climbs waits turns opens remembers slowly beneath against
nothing somebody weather passage iron water light floor voice market forest window letter
threshold unfamiliar carefully overgrown whispering staircase battlements afternoon"""
_VOCABULARY = [*_COMMON.split(), *_RARE.split()]
_WEIGHTS = list(accumulate(1 / (rank + 4) for rank in range(len(_VOCABULARY))))


@dataclass
class Choice:
    words: str
    target: int
    codeword: int | None = None
    lacks: bool = False
    gold: int | None = None


@dataclass
class Paragraph:
    prose: list[str]
    choices: list[Choice]
    codeword: int | None
    gold: int


class Tale:
    """Each paragraph leads to the next and to one or two others. One in a hundred is an ending."""

    def __init__(self, size, seed=0):
        self._dice = dice = random.Random(seed)
        self.size, self.codewords = size, size // 10
        self.paragraphs = []
        for index in range(size):
            is_ending = index % 100 == 99 or index == size - 1
            onward = [index + 1, index + 2 if index % 100 == 98 else dice.randrange(size)]
            targets = [] if is_ending else onward + [dice.randrange(size)] * (index % 2)
            choices = [Choice(self._sentence(5)[:-1], each % size) for each in targets]
            if choices and index % 100 != 98:
                self._guard(choices[-1], index)
            prose = [" ".join(self._sentence(11) for _ in range(5)) for _ in range(2)]
            codeword = index // 10 if index % 10 == 0 else None
            self.paragraphs.append(
                Paragraph(prose, choices, codeword, dice.choice([0, 0, 0, 1, 3]))
            )

    def _guard(self, choice, index):
        kind = index % 10
        if kind in (1, 3, 5, 7):
            choice.codeword = index // 10 if kind == 1 else self._dice.randrange(self.codewords)
            choice.lacks = kind == 5
        if kind in (6, 7):
            choice.gold = self._dice.randrange(1, 40)

    def _sentence(self, length):
        words = self._dice.choices(_VOCABULARY, cum_weights=_WEIGHTS, k=length)
        return " ".join(words).capitalize() + "."

    def turn(self):
        lines = ['! title "A Long Way"', "! language en", "! stat gold = 5"]
        lines += [f"! codeword Word{each}" for each in range(self.codewords)]
        for index, each in enumerate(self.paragraphs):
            lines += ["", f"== p{index}", *each.prose]
            lines += [f"! gain Word{each.codeword}"] * (each.codeword is not None)
            lines += [f"! gain {each.gold} gold"] * bool(each.gold)
            for choice in each.choices:
                test = _test(choice, "has Word")
                lines.append(
                    f"* {f'(if {test}) ' if test else ''}{choice.words} -> p{choice.target}"
                )
            lines += [] if each.choices else ["! end victory"]
        return "\n".join(lines) + "\n"

    def ink(self):
        lines = ["VAR gold = 5", *(f"VAR Word{each} = false" for each in range(self.codewords))]
        lines.append("-> p0")
        for index, each in enumerate(self.paragraphs):
            lines += ["", f"=== p{index} ===", *each.prose]
            lines += [f"~ Word{each.codeword} = true"] * (each.codeword is not None)
            lines += [f"~ gold += {each.gold}"] * bool(each.gold)
            for choice in each.choices:
                test = _test(choice, "Word")
                lines.append(
                    f"+ {f'{{{test}}} ' if test else ''}[{choice.words}] -> p{choice.target}"
                )
            lines += [] if each.choices else ["-> END"]
        return "\n".join(lines) + "\n"

    def manuscript(self):
        lines = []
        for index, each in enumerate(self.paragraphs, 1):
            offers = (f"{choice.words}, turn to {choice.target + 1}." for choice in each.choices)
            lines += [str(index), *each.prose, " ".join(offers), ""]
        return "\n".join(lines)


def _test(choice, has):
    tests = [f"{'not ' * choice.lacks}{has}{choice.codeword}"] * (choice.codeword is not None)
    return " and ".join(tests + [f"gold >= {choice.gold}"] * (choice.gold is not None))
