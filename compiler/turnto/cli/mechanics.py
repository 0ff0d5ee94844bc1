"""Mechanics in the terminal, where nothing can be added to a line once it is printed."""

from collections.abc import Iterator
from itertools import groupby

from turnto.bundle.operations import Text
from turnto.runtime.game import Game
from turnto.runtime.processor import Event
from turnto.runtime.state import Frame


def with_notes(events: list[Event], game: Game) -> Iterator[Event]:
    """Adds a `note` for each mechanic of these lines that rolled, changed something or was skipped.

    A note has the mechanic's `words`, and takes its rolls and changes as `results`. What comes
    with a log, or in a later move than its words, is left as it is.
    """
    for visit in _visits(events):
        ran = {each["mark"] for each in visit if each["type"] == "mechanic"}
        yield from _noted(visit, ran if game.ending else ran | _ahead(game, visit))


def _noted(visit: list[Event], unskipped: set[int]) -> Iterator[Event]:
    words: dict[int, str] = {}
    skipped: list[int] = []

    def skipped_before(mark: int | None) -> Iterator[Event]:
        while skipped and (mark is None or skipped[0] < mark):
            yield {"type": "note", "words": words[skipped.pop(0)], "results": []}

    for mark, group in groupby(visit, lambda event: event.get("mark")):
        told = [each for each in group if each["type"] != "mechanic"]
        if mark in words and told and all(each["type"] != "text" for each in told):
            told = [{"type": "note", "words": words[mark], "results": told}]
        for event in told:
            yield from skipped_before(mark)
            own = _words(event["text"]) if event["type"] == "text" else {}
            words |= own
            skipped += (each for each in own if each not in unskipped)
            yield {**event, "skipped": skipped.copy()} if own else event
    yield from skipped_before(None)


def _visits(events: list[Event]) -> list[list[Event]]:
    visits: list[list[Event]] = [[]]
    for event in events:
        if event["type"] == "enter":
            visits.append([])
        visits[-1].append(event)
    return visits


def _words(text: Text) -> dict[int, str]:
    words: dict[int, str] = {}
    for run in text:
        if not isinstance(run, str) and "mark" in run:
            words[run["mark"]] = words.get(run["mark"], "") + run.get("text", "")
    return words


def _ahead(game: Game, visit: list[Event]) -> set[int]:
    """The marks of the mechanics that the visit may yet carry out."""
    frames = game.machine.state.frames
    if visit and visit[0]["type"] == "enter":
        frames = [each for each in frames if each.paragraph["id"] == visit[0]["paragraph"]]
    # A story's passage within a rule, and the making of a hero, are routines.
    rests = (each for call in game.machine.state.calls for each in call.code[call.position :])
    called = {each["mark"] for each in rests if "mark" in each}
    return called | {mark for frame in frames for mark in _ahead_in(frame)}


def _ahead_in(frame: Frame) -> Iterator[int]:
    code, position = frame.code, frame.position
    waiting = {*frame.waiting, *(at for _, others in frame.menus for at in others)}
    ahead = code[frame.menus[0][0] if frame.menus else position :]
    for at, each in enumerate(code):
        if each["op"] == "choice" and (at in waiting or at < position):
            ahead += code[at if at in waiting else position : each["next"]]
    return (each["mark"] for each in ahead if "mark" in each)
