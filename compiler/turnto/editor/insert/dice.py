"""The scores of a roll, shared out among its outcomes so that each has exactly one."""

import re

from turnto.editor.insert.answers import Answers, CannotInsert
from turnto.editor.insert.source_text import Writer

_DICE = re.compile(r"([0-9]{0,4}) ?[dкд]([0-9]{1,7})(?: ?([-+]) ?([0-9]{1,9}))?", re.IGNORECASE)


def share_scores(writer: Writer, dice: str, rows: list[Answers]) -> list[str]:
    """Each row but the last may give its highest score. Those that do not get even shares."""
    thrown = _DICE.search(dice)
    if thrown is None or not int(thrown[1] or 1) or not int(thrown[2]):
        raise CannotInsert("need-dice")
    count, bonus = int(thrown[1] or 1), int(thrown[3] + thrown[4]) if thrown[3] else 0
    lowest, highest = count + bonus, count * int(thrown[2]) + bonus
    # With a stat in the sum, the first and last outcomes must take whatever may come.
    is_open = thrown[0] != dice
    if len(rows) < 2:
        return [writer.word("else")] * len(rows)
    shares, low = [], lowest
    for place, row in enumerate(rows):
        left = len(rows) - place
        typed = row.text("highest") if left > 1 else ""
        if typed and not re.fullmatch(r"-?[0-9]{1,15}", typed):
            raise CannotInsert("need-number")
        high = int(typed) if typed else low + max((highest - low + 1) // left, 1) - 1
        if is_open and place == 0:
            shares.append(f"{high} {writer.word('or less')}")
        elif is_open and left == 1:
            shares.append(f"{low} {writer.word('or more')}")
        elif high < low or (high > highest - left + 1 and not is_open):
            raise CannotInsert("bad-scores", lowest=lowest, highest=highest)
        else:
            shares.append(f"{low}" if low == high else f"{low}-{high}")
        low = high + 1
    return shares
