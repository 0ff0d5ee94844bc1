"""Plays a few lines of a story with fixed dice, in both interpreters."""

from player.interpreters import Play, compiled, in_both


def branches(call, *outcomes):
    """A call whose outcomes each lead to an ending of the same name."""
    listed = "".join(f"    ? {each} -> {each}\n" for each in outcomes)
    return f"{call}\n{listed}" + "".join(f"== {each}\n! end\n" for each in outcomes)


def play_through(source, dice, moves, **options):
    """The last report. No move may fail, and just the given dice must be rolled."""
    reports = in_both(Play(compiled(source), list(moves), dice=list(dice), **options))
    assert [each["error"] for each in reports] == [None] * len(reports)
    assert reports[-1]["unused_dice"] == []
    # A die that was not given would have come from the generator.
    assert reports[-1]["save"]["drawn"] == 0
    return reports[-1]
