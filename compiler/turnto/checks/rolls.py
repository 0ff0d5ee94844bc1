"""Tables of scores that leave some out, or count some twice."""

from collections.abc import Iterator

from turnto.checks.finding import say
from turnto.checks.survey import Survey
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.integer_sets import UNBOUNDED, IntegerSet, listed_scores
from turnto.syntax import ast

_MOST_RUNS_NAMED = 8


def missing_outcomes(survey: Survey) -> Iterator[Finding]:
    for roll, _ in _rolls(survey):
        if not roll.outcomes and not roll.incomplete:
            what = "rows" if isinstance(roll, ast.DataLine) else "outcomes"
            yield Finding("missing-outcome", roll.span, say(f"no-{what}"), say(f"add-{what}"))


def roll_gaps(survey: Survey) -> Iterator[Finding]:
    for roll, value in _rolls(survey):
        if roll.incomplete or not roll.outcomes or not all(each.scores for each in roll.outcomes):
            continue
        if missing := survey.ranges.in_play(value) - listed_scores(roll):
            hint = "close-gap-unbounded" if missing.highest == UNBOUNDED else "close-gap"
            phrase = "roll-gap"
            if isinstance(roll, ast.DataLine):
                phrase, hint = "table-gap", "close-gap-in-table"
            message = say(phrase, scores=_in_words(missing))
            yield Finding("roll-gap", roll.span, message, say(hint))


def roll_overlaps(survey: Survey) -> Iterator[Finding]:
    for roll, value in _rolls(survey):
        possible = survey.ranges.in_play(value)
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


def _rolls(survey: Survey) -> Iterator[tuple[ast.Branching, ast.Expression]]:
    """The rolls, and the tables that pages give to the rules, each with what is rolled."""
    yield from ((roll, roll.value) for _, roll in survey.sections.each(ast.Roll))
    for _, line in survey.sections.each(ast.DataLine):
        if (data := line.call.routine) and data.table:
            yield line, data.table.dice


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
