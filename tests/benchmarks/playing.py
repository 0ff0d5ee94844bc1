"""`playtest` against inkjs's runtime, both making random choices in the same book."""

import json
import os
from pathlib import Path

from benchmarks.compiling import ink_compiler
from benchmarks.equivalents import Tale
from benchmarks.measuring import TURNTO, cost, head, row

SIZES = (400, 4_000)
GOAL = 25
# Enough that starting up is a small part of the time, for either.
RUNS, INK_CHOICES = 60_000, 100_000
INK_READER = Path(__file__).with_name("peers") / "ink_reader.cjs"


def run(folder):
    cores = sorted(os.sched_getaffinity(0))
    story, ink = folder / "tale.turn", folder / "tale.ink"
    head("Paragraphs", "Cores", "`playtest`, choices a second", "inkjs", "Ratio", "Goal")
    for size in SIZES:
        tale = Tale(size)
        story.write_text(tale.turn(), encoding="utf-8")
        ink.write_text(tale.ink(), encoding="utf-8")
        cost(*ink_compiler(ink))
        # inkjs plays on one core, but Node may collect and compile on the others.
        peer = cost("node", INK_READER, ink.with_suffix(".json"), INK_CHOICES, cores=cores[:2])
        theirs = INK_CHOICES / peer.seconds
        for count in range(1, len(cores[:2]) + 1):
            playtest = (TURNTO, "playtest", story, "--runs", RUNS, "--format", "json")
            played = cost(*playtest, cores=cores[:count])
            ours = json.loads(played.output)["choices"] / played.seconds
            row(f"{size:,}", count, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.0f}", GOAL)
