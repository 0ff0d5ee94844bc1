"""`build --to json` against inkjs's compiler, and how the costs grow with the book."""

import shutil
from itertools import pairwise

from benchmarks.equivalents import Tale
from benchmarks.measuring import INK, TURNTO, cost, head, in_turn, row

GOALS = {400: 0.6, 4_000: 0.33, 40_000: 0.33}
ROUNDS = {400: 5, 4_000: 2, 40_000: 1}


def ink_compiler(source):
    heap = "--max-old-space-size=16000"
    return [
        "node",
        heap,
        INK / "bin" / "inkjs-compiler.js",
        "-o",
        source.with_suffix(".json"),
        source,
    ]


def run(folder):
    costs = {}
    head("Paragraphs", "Turnto", "inkjs", "Ratio", "Goal", "Turnto's memory", "inkjs's", "Ratio")
    for size, goal in GOALS.items():
        tale = Tale(size)
        story, ink, manuscript = (folder / f"tale.{each}" for each in ("turn", "ink", "txt"))
        for path, text in (
            (story, tale.turn()),
            (ink, tale.ink()),
            (manuscript, tale.manuscript()),
        ):
            path.write_text(text, encoding="utf-8")
        build = [TURNTO, "build", story, "--strict", "--to", "json", "--out", folder / "dist"]
        ours, theirs, check = in_turn(
            build, ink_compiler(ink), [TURNTO, "check", story], times=ROUNDS[size]
        )
        times = [
            f"{ours.seconds:.2f} s",
            f"{theirs.seconds:.2f} s",
            f"{ours.seconds / theirs.seconds:.2f}",
        ]
        memory = [f"{each.megabytes:,.0f} MB" for each in (ours, theirs)]
        row(f"{size:,}", *times, goal, *memory, f"{ours.megabytes / theirs.megabytes:.2f}")
        imported = cost(TURNTO, "import", manuscript, "--out", folder / "imported")
        shutil.rmtree(folder / "imported")
        costs[size] = {"`check`": check, "`build --to json`": ours, "`import`": imported}
    steps = list(pairwise(GOALS))
    head("Command", *(f"{a:,} to {b:,}: {what}" for a, b in steps for what in ("time", "memory")))
    for name in costs[400]:
        growth = (costs[b][name][at] / costs[a][name][at] for a, b in steps for at in (0, 1))
        row(name, *(f"{each:.1f}" for each in growth))
