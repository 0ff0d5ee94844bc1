"""Places in code, described so that they can be found again after the book is edited."""

import zlib
from collections.abc import Iterable
from typing import Any

from turnto.bundle.format import Routine
from turnto.bundle.operations import Code, Operation, targets, traits

Place = dict[str, Any]

_NAMING = ("routine", "variable", "local", "into", "ending")


def digest(lines: Iterable[str]) -> int:
    return zlib.crc32("\n".join(lines).encode(errors="replace"))


def _step(operation: Operation) -> str:
    """What an operation does, without its words and numbers."""
    names = [str(operation.get(field)) for field in _NAMING if field in operation]
    return " ".join([operation["op"], *names, *(["on"] if "readOn" in operation else [])])


def shape(routine: Routine) -> int:
    """While this stays the same, so does the meaning of the routine's positions and locals."""
    return digest([*routine["parameters"], *map(_step, routine["code"])])


def blocks(code: Code) -> list[str | None]:
    """For each operation, the key of the innermost choice whose block holds it."""
    keys: list[str | None] = [None] * len(code)
    for position, operation in enumerate(code):
        if operation["op"] == "choice":
            for inner in range(position + 1, operation["next"]):
                keys[inner] = operation["key"]
    return keys


def _alike(code: Code, block: str | None, step: str) -> list[int]:
    return [at for at, key in enumerate(blocks(code)) if key == block and _step(code[at]) == step]


def describe(code: Code, position: int) -> Place:
    block, step = blocks(code)[position], _step(code[position])
    alike = _alike(code, block, step)
    return {"block": block, "step": step, "index": alike.index(position), "of": len(alike)}


def find(code: Code, place: Place) -> int | None:
    alike = _alike(code, place["block"], place["step"])
    return alike[int(place["index"])] if place["index"] < place["of"] == len(alike) else None


def passed(code: Code, position: int) -> list[int]:
    """The operations that every way from the top to that position has done."""
    done, reach = [], 0
    for at, operation in enumerate(code[:position]):
        if at >= reach:
            done.append(at)
        reach = max([reach, *(each for each in targets(operation) if each <= position)])
    return done


def collected(code: Code, position: int) -> list[int]:
    """The choices and secrets that are sure to be waiting at that position, unless spent."""
    keys = blocks(code)
    offers = [at for at in range(position) if code[at]["op"] == "offer"]
    return [
        at
        for at in passed(code, position)
        if "option" in traits(code[at])
        and keys[at] == keys[position]
        and at > max(offers, default=-1)
    ]
