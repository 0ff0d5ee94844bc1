"""What validation asks of maps, grids and the board."""

import pytest

from player.routines import keep, op, with_rule
from turnto.bundle.validation import check_bundle
from turnto.errors import FileError


@pytest.mark.parametrize(
    "operation",
    [
        op("map", grid=0, legend=0),
        op("map", grid=0, legend=0, pieces=["get", "nothing"]),
        op("cue"),
        op("reject"),
        keep(["chapter", 1]),
        keep(["cells", 0]),
        keep(["distances", 0, 0]),
    ],
)
def test_damaged_code_is_refused(operation):
    with pytest.raises(FileError, match="routines"):
        with_rule(operation)


def test_the_board_must_be_a_routine():
    with pytest.raises(FileError, match="routines"):
        check_bundle({**with_rule(), "board": "nothing"})


def test_an_attribute_is_any_value_but_a_fraction():
    bundle = with_rule()
    bundle["variables"][0]["attributes"] = {"a": ["x", None, {"@name": "life"}, -1]}
    check_bundle(bundle)
    bundle["variables"][0]["attributes"] = {"a": [0.5]}
    with pytest.raises(FileError, match="variables"):
        check_bundle(bundle)
