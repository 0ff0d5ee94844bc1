"""Turns a tally into a result, in an order that does not depend on who counted what."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from turnto.analysis.playtest.reader import ProblemKey, Reader, Tally
from turnto.analysis.playtest.result import OUTCOMES, Deaths, Endings, Outcome, Playtest, Problem
from turnto.analysis.walkthroughs import replay
from turnto.bundle.expressions import has_dice
from turnto.bundle.starts import start_in
from turnto.messages import Message
from turnto.model.book import Book

Key = TypeVar("Key")

_MOST_PROBLEMS = 50
"""Of each sort. Every one costs a replay in the slow interpreter."""


def summarise(book: Book, reader: Reader, tally: Tally, language: str) -> Playtest:
    story = reader.story
    names = {key: each["name"] for key, each in story.paragraphs.items()}
    lengths = _grouped((*key, count) for key, count in sorted(tally.lengths.items()))
    finishes = sorted(tally.finishes.items())
    starts = _starts(reader, tally)
    troubles = sorted(tally.troubles, key=lambda each: (-tally.troubles[each], each))
    faults = [each for each in troubles if each.fault]
    stuck = [each for each in troubles if not each.fault]

    def problems(found: list[ProblemKey]) -> list[Problem]:
        return [_problem(each, book, reader, tally, language) for each in found[:_MOST_PROBLEMS]]

    return Playtest(
        runs=tally.lengths.total(),
        seed=reader.seed,
        max_choices=reader.max_choices,
        book=reader.book["id"] if book.is_series else None,
        choices=sum(length * count for (length, _), count in tally.lengths.items()),
        endings={each: sum(its[each] for its in lengths.values()) for each in OUTCOMES},
        visits={names[key]: tally.visits[key] for key in book.paragraphs if key in names},
        links={(names[a], names[b]): count for (a, b), count in sorted(tally.links.items())},
        last_paragraphs=_grouped((names[key], how, count) for (key, _, how), count in finishes),
        lengths=lengths,
        starts=starts,
        labels={each["name"]: each["label"] for each in story.stored if each["name"] in starts},
        codewords={
            story.variables[key]["name"]: {each: tally.codewords[each][key] for each in OUTCOMES}
            for key in reader.codewords
        },
        deadliest=_deadliest(tally, names),
        faulted=sum(tally.troubles[each] for each in faults),
        faults=problems(faults),
        stuck=problems(stuck),
    )


def _grouped(counts: Iterable[tuple[Key, Outcome, int]]) -> dict[Key, Endings]:
    grouped: dict[Key, Endings] = {}
    for key, outcome, count in counts:
        grouped.setdefault(key, dict.fromkeys(OUTCOMES, 0))[outcome] += count
    return grouped


def _starts(reader: Reader, tally: Tally) -> dict[str, dict[int, Endings]]:
    counts, rolled = sorted(tally.starts.items()), {}
    for key in reader.worked_out:
        values = _grouped((value, how, count) for (of, value, how), count in counts if of == key)
        variable = reader.story.variables[key]
        if len(values) > 1 or (values and has_dice(start_in(reader.book, variable))):
            rolled[variable["name"]] = values
    return rolled


def _deadliest(tally: Tally, names: dict[str, str]) -> list[Deaths]:
    ways: dict[str, dict[str, int]] = defaultdict(dict)
    commonest_first = sorted(tally.finishes.items(), key=lambda each: (-each[1], each[0]))
    for (last, before, outcome), count in commonest_first:
        if outcome == "death":
            ways[last][before] = count
    deaths = [
        Deaths(
            names[key],
            sum(its.values()),
            tally.visits[key],
            {names[before]: count for before, count in its.items() if before},
        )
        for key, its in ways.items()
    ]
    return sorted(deaths, key=lambda each: (-each.deaths, each.paragraph))


def _problem(
    trouble: ProblemKey, book: Book, reader: Reader, tally: Tally, language: str
) -> Problem:
    moves, dice = reader.retrace(tally.shortest[trouble][1])
    play = replay(reader.story.bundle, moves, dice, reader.book["id"])
    paragraph = reader.story.paragraphs[trouble.paragraph]
    if play.error:
        message = play.error.message
    elif not trouble.fault and play.game and play.game.stuck:
        message = Message("playtest.stuck-here", paragraph=paragraph["name"])
    else:
        raise AssertionError(f"the interpreters disagree about {trouble}: {play.to_json()}")
    place, runs = book.place(paragraph["file"], paragraph["line"]), tally.troubles[trouble]
    return Problem(paragraph["name"], *place, runs, message.render(language), play)
