"""Times `turnto prove` on the books that it must decide, each as a whole process."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from analysis.hard_books import adventure, forks, open_world
from books import ROOT

TURNTO = Path(sys.executable).with_name("turnto")
GENERATED = [
    ("60 forks, one winning route", forks(60), 10),
    ("60 forks, exclusive codewords", forks(60, is_winnable=False), 10),
    ("400 paragraphs, winnable", adventure(400, 40), 10),
    ("400 paragraphs, unwinnable", adventure(400, 40, is_winnable=False), 10),
    ("Open world of 4,400", open_world(4400), 60),
]


def timed(*arguments):
    began = time.perf_counter()
    done = subprocess.run([TURNTO, *arguments, "--format", "json"], capture_output=True)
    return time.perf_counter() - began, json.loads(done.stdout)


def row(title, path, goal):
    checking, _ = timed("check", path)
    proving, proof = timed("prove", path)
    figures = [f"{proving:.1f} s", f"{goal} s" if goal else "", f"{proving / checking:.0f}"]
    print(f"| {title} | {proof['verdict']} | {len(proof['undecided']):,} | {' | '.join(figures)} |")


def main():
    print("| Book | Verdict | Undecided | Time | Goal | Times `check` |\n|---|---|---|---|---|---|")
    for name in ("drowned-bell", "three-shores"):
        row(f"`{name}`", ROOT / "book" / name, None)
    with tempfile.TemporaryDirectory() as folder:
        for title, text, goal in GENERATED:
            (path := Path(folder, "book.turn")).write_text(text, encoding="utf-8")
            row(title, path, goal)


if __name__ == "__main__":
    main()
