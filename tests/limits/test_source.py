"""What is written just within a limit builds and plays, and just past it is an error."""

import pytest

import turnto
from player.interpreters import Play, in_both
from turnto import limits


def setting(value):
    return f"! stat a = 1\n== 1\n! set a = {value}\n! end\n"


def blocks(count):
    """The paragraph is the first."""
    depth = count - 1
    tests = "".join(f"{' ' * level}! if a > 0\n" for level in range(depth))
    return f"! stat a = 1\n== 1\n{tests}{' ' * depth}! gain 1 a\n! end\n"


def command(length):
    """`set a = a` is four, a minus before it one more, and each `+ a` two."""
    return setting("-" * (length % 2) + "a" + " + a" * ((length - 4) // 2))


@pytest.mark.parametrize(
    ("limit", "story"),
    [
        (limits.LARGEST_INTEGER, setting),
        (limits.LARGEST_INTEGER, lambda size: setting(-size)),
        (limits.MOST_DICE, lambda count: setting(f"{count}d6")),
        (limits.MOST_SIDES, lambda sides: setting(f"1d{sides}")),
        (limits.LARGEST_PARAGRAPH_NUMBER, lambda pin: f"== a\n-> {pin}\n== {pin}\n! end\n"),
        (limits.DEEPEST_BRACKET, lambda depth: setting("(a + " * depth + "1" + ")" * depth)),
        (limits.DEEPEST_BLOCK, blocks),
        (limits.MOST_CODE_TOKENS, command),
    ],
    ids=["integer", "negative", "dice", "sides", "pin", "brackets", "blocks", "command"],
)
def test_the_limit_is_exact(tmp_path, limit, story):
    (built,) = turnto.build(turnto.load_text(story(limit)), to="json", out=tmp_path)
    assert in_both(Play(turnto.load_bundle(built)))[0]["ending"]
    with pytest.raises(turnto.BookError):
        turnto.compile(turnto.load_text(story(limit + 1)))
