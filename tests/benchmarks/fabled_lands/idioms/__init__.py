"""Rewrites the ways in which the XML works round its own program, as what they mean."""

from benchmarks.fabled_lands.idioms import boxes, fights, flow, outcomes, prices


def rewrite(root, stores):
    flow.plain_returns(root)
    prices.immunities(root)
    fights.deaths(root)
    fights.flights(root)
    fights.bare_handed(root)
    fights.gather_fights(root)
    prices.swaps(root)
    outcomes.lots(root)
    boxes.locks(root, stores)
    flow.spent_marks(root)
    outcomes.silent_outcomes(root)
    outcomes.silent_uses(root)
    outcomes.missing_outcomes(root)
    flow.nest_branches(root)
