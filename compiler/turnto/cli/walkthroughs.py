"""A walkthrough on a terminal."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from turnto.analysis.walkthroughs import Walkthrough, worded_steps


def route_lines(play: Walkthrough, language: str) -> Iterator[str]:
    for number, (move, entered, notes) in enumerate(worded_steps(play, language)):
        places = "".join(f" → {name}" for name in entered)
        yield f"{f'{number}.' if number else '':>5} {move}{places}{f'  ({notes})' if notes else ''}"


def replay_command(play: Walkthrough, path: Path) -> str:
    words = ["turnto", "play", str(path), *(("--book", play.book) if play.book else ())]
    words += ("--choose", ",".join(play.choose)) if play.choose else ()
    words += ("--dice", ",".join(map(str, play.dice))) if play.dice else ()
    return " ".join(
        word if word.replace("/", "").isalnum() else shlex.quote(word) for word in words
    )
