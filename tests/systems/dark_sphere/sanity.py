"""What must be true of the map after any move, and a reader who moves at random."""

import random
from collections import Counter

from turnto.runtime.game import Game
from turnto.runtime.offers import Choice

FOOTING = {"void", "tunnel", "cave", "spring", "fountain", "lava"}


def check_state(game: Game) -> None:
    values = game.machine.state.values
    ground, crowd = values["ground"], values["crowd"]
    assert [it["id"] for it in crowd] == list(range(1, len(crowd) + 1))

    covered = Counter(
        (it["x"] + across, it["y"] + down)
        for it in crowd
        if it["x"]
        for across in range(it["size"])
        for down in range(it["size"])
    )
    assert all(count == 1 for count in covered.values()), "two creatures share a cell"
    assert all(min(cell) >= 1 for cell in covered), "a creature is off the map"
    assert all(ground[y - 1][x - 1] in FOOTING for x, y in covered), "a creature is buried"

    living = [it for it in crowd[1:] if it["side"] != "gone"]
    assert all(it["life"] > 0 for it in living), "a dead creature stays"
    assert len({it["tag"] for it in living}) == len(living), "two creatures share a tag"
    serving = Counter(next(iter(it["breed"].values())) for it in living if it["side"] == "own")
    assert serving == Counter(game.kinds["creature"]), "the counts differ from the crowd"


def likely_choice(chance: random.Random, choices: list[Choice]) -> int:
    """Each sort of choice is as likely as another, or the map's many cells would drown the rest."""
    sorts: dict[str, list[int]] = {}
    for number, choice in enumerate(choices, 1):
        sorts.setdefault(choice.text.split()[0], []).append(number)
    return chance.choice(chance.choice(list(sorts.values())))
