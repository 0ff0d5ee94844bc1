"""A hero, a goblin, and ways to play and print a few lines about them."""

from textwrap import dedent

import turnto
from books import document, load, outline
from player.interpreters import Play, choices, compiled, in_both, in_python, said
from turnto.paper.document import Grid
from turnto.wording.phrases import plain

HERO = """\
! use fabled_lands
! stat RANK = 3
! stat COMBAT = 4
! stat AGILITY = 4
! stat STAMINA = 12
! item mail "chain mail", defence = 3, price = 100
! item jerkin, defence = 1
! item sword, combat = 2, price = 51
! item knife, combat = 1
! item picks, agility = 2
! item rope
! item ring, small = 1, price = 10
"""
ГЕРОЙ = """\
! правила fabled_lands
! язык ru
! параметр СТАТУС = 3
! параметр СРАЖЕНИЕ = 4
! параметр ЛОВКОСТЬ = 4
! параметр ВЫНОСЛИВОСТЬ = 12
! предмет кольчуга, защита = 3, цена = 100
! предмет меч, сражение = 2, цена = 51
"""
ENDS = "".join(f"== {name}\n* Wait -> {name}\n" for name in ("won", "lost", "stopped", "fled"))
GOBLIN = '! fight "Goblin", combat = 5, defence = 7, stamina = 6'
MISS = [1, 1]
"""With 2, the hero makes 6 against 7, and the goblin 7 against 10."""
CHECK = "! check AGILITY, difficulty = 9{}\n    ? success -> won\n    ? failure -> lost"
ПРОВЕРКА = "! проверка ЛОВКОСТЬ, сложность = 9\n    ? успех -> won\n    ? провал -> lost"
WORKED = [4, 4, 3, 3, 2, 2]
MARKET = (
    "! market sword, ring, ware(mail, buy = no), ware(rope, buy = 1, sell = no){}\n"
    "* Go -> won\n== b"
)


def story(body, head=""):
    return f"{HERO}{head}\n== a\n{dedent(body)}\n! end\n{ENDS}"


def сказка(body):
    return f"{ГЕРОЙ}\n== а\n{dedent(body)}\n! конец\n{ENDS}"


def fight(extra="", *outcomes, before="", head=""):
    places = {"win": "won", "lose": "lost", "stop": "stopped", "flee": "fled"}
    listed = "".join(f"\n    ? {name} -> {places[name]}" for name in ("win", *outcomes))
    return story(f"! gain mail\n{before}\n{GOBLIN}{extra}{listed}", head)


class Seen:
    """A game that both interpreters have played. A move may be a choice's words."""

    def __init__(self, source, dice=(), *moves, **options):
        play = Play(compiled(source), dice=list(dice), **options)
        for move in moves:
            if isinstance(move, str) and move not in ("reload", "rest") and move[0] != "@":
                move = str(choices(in_python(play)[-1]).index(move) + 1)
            play.moves.append(move)
        reports = in_both(play)
        assert [each["error"] for each in reports if each["error"]] == []
        self.last = last = reports[-1]
        if dice:
            assert last["unused_dice"] == []
            assert last["save"]["drawn"] == 0, "more dice were rolled than were given"
        self.at, self.ending, self.values = last["paragraph"], last["ending"], last["values"]
        self.stats, self.choices = last["stats"], choices(last)
        self.stamina = self.values["stamina"]
        self.log = said(reports)
        self.sheet = {title: [*map(_shown, lines)] for title, lines in last["sections"]}


def _shown(event):
    """A line of the sheet, or the cells of a row."""

    def words(runs):
        return "".join(run if isinstance(run, str) else run["text"] for run in runs)

    return [*map(words, event["cells"])] if event["type"] == "row" else words(event["text"])


def mistakes(source):
    return [each.code for each in turnto.check(load(source)) if each.severity == "error"]


def printed(source):
    """The first paragraph's lines, with a table's row as its cells."""
    (first,) = (each for each in document(source).sections if each.number == 1)
    lines = []
    for block in first.blocks:
        rows = block.rows if isinstance(block, Grid) else ()
        lines += [[plain(cell) for cell in cells] for _, cells in rows] or outline([block])
    return lines


def chapter(source):
    return " ".join(line for part in document(source).rules for line in outline(part.blocks))
