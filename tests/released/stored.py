"""Where the stored files are, and a way to play them in both interpreters."""

import json
from functools import cache
from pathlib import Path

import turnto
from player.interpreters import Play, PythonPlayer, choices, in_both

FIRST = Path(__file__).with_name("0.1")
RELEASES = ("0.1", "0.2")
SYSTEMS = ("fabled_lands", "skill_stamina_luck", "combat_ratio", "dark_sphere")


def read(name, release="0.1"):
    return json.loads((FIRST.with_name(release) / name).read_text(encoding="utf-8"))


@cache
def bundle(name):
    """A stored bundle as it is, or a stored source as today's compiler makes it."""
    return (turnto.load_bundle if name.endswith(".json") else turnto.compile)(FIRST / name)


def played(book, /, *moves, **options):
    """The last report, on which the interpreters agree. A move may be a choice's first words."""
    play = Play(bundle(book), **options)
    player = PythonPlayer(play)
    report = player.move("begin")
    for move in moves:
        starting = [
            str(number)
            for number, words in enumerate(choices(report), 1)
            if isinstance(move, str) and words.startswith(move)
        ]
        play.moves.append(starting[0] if starting else move)
        report = player.move(play.moves[-1])
        assert (report["error"], report["notices"]) == (None, []), move
    return in_both(play)[-1]


def values(report, names):
    return [report["values"][name] for name in names.split()]
