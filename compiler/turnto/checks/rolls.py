"""Tables of scores that leave some out, or count some twice."""

from collections.abc import Iterator

from turnto.checks.finding import say
from turnto.checks.lookups import BookLookups
from turnto.checks.ranges import Ranges
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.integer_sets import UNBOUNDED, IntegerSet, listed_scores
from turnto.model.summary import Summary
from turnto.syntax import ast

_MOST_RUNS_NAMED = 8


def faulty_tables(section: Summary, book: BookLookups) -> Iterator[Finding]:
    """Those of rolls, and those that pages give to the rules."""
    rolls: list[tuple[ast.Branching, ast.Expression]]
    rolls = [(each, each.value) for each in section.each(ast.Roll)]
    for line in section.each(ast.DataLine):
        if (data := line.call.routine) and data.table:
            rolls.append((line, data.table.dice))
    if rolls:
        ranges = Ranges(section, book)
        for roll, value in rolls:
            yield from () if roll.incomplete else _gaps(roll, ranges.in_play(value))
            yield from _overlaps(roll, ranges.in_play(value))


def _gaps(roll: ast.Branching, possible: IntegerSet) -> Iterator[Finding]:
    if not roll.outcomes:
        what = "rows" if isinstance(roll, ast.DataLine) else "outcomes"
        hint = say("add-guards" if roll.said else f"add-{what}")
        yield Finding("missing-outcome", roll.span, say(f"no-{what}"), hint)
    elif all(each.scores for each in roll.outcomes) and (missing := possible - listed_scores(roll)):
        mend = "close-gap-unbounded" if missing.highest == UNBOUNDED else "close-gap"
        phrase = "roll-gap"
        if isinstance(roll, ast.DataLine):
            phrase, mend = "table-gap", "close-gap-in-table"
        yield Finding("roll-gap", roll.span, say(phrase, scores=_in_words(missing)), say(mend))


def _overlaps(roll: ast.Branching, possible: IntegerSet) -> Iterator[Finding]:
    taken, has_else = IntegerSet(), False
    overlap, mend, twice = "roll-overlap", "one-outcome-each", "else-twice"
    if isinstance(roll, ast.DataLine):
        overlap, mend, twice = "table-overlap", "one-row-each", "else-row-twice"
    for outcome in roll.outcomes:
        if outcome.scores:
            scores = IntegerSet.of(outcome.scores)
            if doubled := scores & taken & possible:
                message = say(overlap, scores=_in_words(doubled))
                yield Finding("roll-overlap", outcome.span, message, say(mend))
            taken |= scores
        elif outcome.name is None:
            if has_else:
                yield Finding("roll-overlap", outcome.span, say(twice), say("keep-one"))
            has_else = True


def _in_words(scores: IntegerSet) -> Message:
    """As an outcome would list them: 4 or less, 7, 9-11, 13 or more."""
    runs = [_run_in_words(*run) for run in scores.runs[:_MOST_RUNS_NAMED]]
    words = runs[0]
    for run in runs[1:]:
        words = say("scores-listed", first=words, then=run)
    return say("scores-and-others", first=words) if len(scores.runs) > len(runs) else words


def _run_in_words(low: int, high: int) -> Message:
    if low == -UNBOUNDED:
        return say("scores-or-less", high=high)
    if high == UNBOUNDED:
        return say("scores-or-more", low=low)
    phrase = "scores-one" if low == high else "scores-between" if low >= 0 else "scores-from-to"
    return say(phrase, low=low, high=high)
