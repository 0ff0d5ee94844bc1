"""Times `turnto prove` on the books that it must decide, each as a whole process."""

import json

from analysis.hard_books import adventure, forks, open_world
from benchmarks.measuring import TURNTO, cost, head, row
from books import ROOT

GENERATED = [
    ("60 forks, one winning route", forks(60), 10),
    ("60 forks, exclusive codewords", forks(60, is_winnable=False), 10),
    ("400 paragraphs, winnable", adventure(400, 40), 10),
    ("400 paragraphs, unwinnable", adventure(400, 40, is_winnable=False), 10),
    ("Open world of 4,400", open_world(4400), 60),
]


def measure(title, path, goal):
    checking, proving = (
        cost(TURNTO, command, path, "--format", "json", statuses=(0, 1))
        for command in ("check", "prove")
    )
    proof, times = json.loads(proving.output), proving.seconds / checking.seconds
    figures = [f"{proving.seconds:.1f} s", f"{goal} s" if goal else "", f"{times:.0f}"]
    row(title, proof["verdict"], f"{len(proof['undecided']):,}", *figures)


def run(folder):
    head("Book", "Verdict", "Undecided", "Time", "Goal", "Times `check`")
    for name in ("drowned-bell", "three-shores"):
        measure(f"`{name}`", ROOT / "book" / name, None)
    for title, text, goal in GENERATED:
        (path := folder / "book.turn").write_text(text, encoding="utf-8")
        measure(title, path, goal)
