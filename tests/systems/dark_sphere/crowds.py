"""Books that put a crowd on the largest map, dug all over, to measure what a move costs."""

from turnto.runtime.game import Game

HEAD = """\
! use dark_sphere
! stat LIFE = 1000
! creature goblin "Goblin", attack = 3, defence = 2, life = 90
! creature slinger "Slinger", attack = 3, defence = 2, life = 90, range = 4
! creature troll "Troll", attack = 3, defence = 2, life = 90, size = 2
! creature giant "Giant", attack = 3, defence = 2, life = 90, size = 3
! creature orc "Orc", attack = 3, defence = 2, life = 90, loyalty = {loyalty}
! creature archer "Archer", attack = 3, defence = 2, life = 90, loyalty = {loyalty}, range = 4
! creature ogre "Ogre", attack = 3, defence = 2, life = 90, loyalty = {loyalty}, size = 2
! creature wyrm "Wyrm", attack = 3, defence = 2, life = 90, loyalty = {loyalty}, size = 3

= The Warren
! level 1, size = 41, x = 21, y = 2, eat = 0, drink = 0, sleep = 0
! digging
    ? 2-4: gem
    ? 5: spring
    ? 6: fountain
    ? else: earth
"""
OURS = ("troll", "slinger", "goblin", "goblin", "giant", "slinger", *["goblin"] * 4)
THEIRS = ("ogre", "archer", "orc", "orc", "wyrm", "archer", *["orc"] * 4)


def warren(creatures: int, *, walled: bool = False, loyalty: int = 5) -> str:
    """Half of them serve the Sphere in the north, and half are enemies in the south.

    Of each ten, two are large and two are archers. Corridors three cells wide leave 1,400 cells
    open, among pillars of which 64 cells are gold. If it is `walled`, the enemies must tunnel.
    """
    lines = [HEAD.format(loyalty=loyalty), "! terrain cave, 1, 1, 41, 41"]
    for y in range(4, 41, 5):
        for x in range(4, 41, 5):
            what = "gold" if y in (14, 19) else "solid"
            lines.append(f"! terrain {what}, {x}, {y}, 2, 2")
    lines.append("! terrain lava, 1, 26, 3, 3")
    if walled:
        lines.append("! terrain solid, 1, 21, 41, 5")
    lines.append("== muster")
    for place in range(creatures // 2):
        x, y = 1 + 5 * (place % 8), 5 * (place // 8)
        ours, theirs = OURS[place % 10], THEIRS[place % 10]
        digs = "yes" if walled and theirs in ("orc", "archer") else "no"
        lines.append(f"! appear {ours}, {x + (x == 21 and y == 0) * 2}, {1 + y}, side = ally")
        lines.append(f"! appear {theirs}, {x}, {39 - y - 3 * (y > 0)}, tunnels = {digs}")
    lines += [f"! recruit {kind}" for kind in dict.fromkeys(OURS)]
    return "\n".join([*lines, "! dungeon", ""])


def pick(game: Game, words: str) -> int:
    """Takes that choice, if it is open, and gives the operations that the move took, or 0."""
    for number, choice in enumerate(game.choices, 1):
        if choice.text == words:
            game.choose(number)
            return game.machine.steps
    return 0


def order_all(game: Game, order: str) -> int:
    """Gives the operations of the dearest move."""
    most = 0
    for name in [choice.text for choice in game.choices if choice.cell]:
        most = max(most, pick(game, name), pick(game, order) or pick(game, "Back"))
    return most


def play_on(game: Game, moves: int) -> dict[str, int]:
    """Takes the longest stride that is offered, and gives the most operations for each sort."""
    strides = ("Let time pass", "End the hour", "Fight out the hour", "Fight the round")
    most: dict[str, int] = {}
    for _ in range(moves):
        for words in (*strides, "Drive it away"):
            if operations := pick(game, words):
                most[words] = max(most.get(words, 0), operations)
                break
    return most
