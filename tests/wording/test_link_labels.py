import pytest

from books import labels, play


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        (
            "Rain. To go on, turn to [[2]]. To stay, see [[3]]!",
            ["To go on, turn to 2.", "To stay, see 3!"],
        ),
        (
            "If you run, turn to [[2]]; if you hide, turn to [[3]].",
            ["If you run, turn to 2", "if you hide, turn to 3."],
        ),
        ("Пойдёте налево ([[2]]) или направо ([[3]])?", ["Пойдёте налево (2)", "или направо (3)?"]),
        ("It is late. Will you knock? Turn to [[2]].", ["Will you knock? Turn to 2."]),
        ("You may [[climb the *old* wall -> 2]].", ["climb the old wall"]),
    ],
)
def test_an_inline_link_is_called_by_its_sentence(line, wanted):
    assert labels(play(f"== 1\n{line}\n== 2\n! end\n== 3\n! end")) == wanted
