"""`expect cell`: what the board's map shows."""

from turnto.runtime.maps import covers, first_map
from turnto.runtime.processor import Event
from turnto.syntax.walk import Step
from turnto.walks.failure import Failed, listing
from turnto.walks.matching import best_matches


def expect_cells(board: list[Event], step: Step) -> None:
    drawn = first_map(board)
    if drawn is None:
        raise Failed("no-map")
    left, right, top, bottom = step.numbers
    width, height = len(drawn["rows"][0]), len(drawn["rows"])
    if min(left, top) < 1 or right > width or bottom > height:
        raise Failed("off-map", width=width, height=height)
    keys = {value for row in drawn["rows"] for value in row}
    keys |= {entry["key"] for entry in drawn["legend"] if isinstance(entry["key"], int | str)}
    ground = {key: _ground(drawn, key) for key in keys}
    wanted = best_matches(
        [
            *(name for names in ground.values() for name in names),
            *(piece["label"] for piece in drawn["pieces"]),
        ],
        step.words,
    )
    wrong = []
    for y in range(top, bottom + 1):
        for x in range(left, right + 1):
            pieces = [piece["label"] for piece in drawn["pieces"] if covers(piece, x, y)]
            names = [*ground[drawn["rows"][y - 1][x - 1]], *pieces]
            if wanted.isdisjoint(names) != step.negated:
                wrong.append(f"{x}:{y} {', '.join(names) or '—'}")
    if wrong:
        phrase = "cell-holds" if step.negated else "cell-lacks"
        raise Failed(phrase, words=step.words, cells=listing(wrong))


def _ground(drawn: Event, key: int | str | None) -> list[str]:
    """What a value of the grid is called: itself, and its label in the legend."""
    labels = [entry["label"] for entry in drawn["legend"] if entry["key"] == key]
    names = ["" if key is None else str(key), *labels[:1]]
    return list(filter(None, dict.fromkeys(names)))
