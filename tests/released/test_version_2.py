"""A bundle of version 2, its source, and a game that was saved while its hero was being made."""

import pytest

import turnto
from player.interpreters import Play, in_both
from released.stored import FIRST, read, values

FOLDER = FIRST.with_name("0.3")


@pytest.fixture(params=["ferry", "ferry.json"])
def bundle(request):
    path = FOLDER / request.param
    return (turnto.load_bundle if path.suffix else turnto.compile)(path)


@pytest.mark.parametrize(("hero", "rowing", "ending"), [("1", 8, "victory"), ("2", 4, None)])
def test_a_hero_is_made_and_uses_his_key(bundle, hero, rowing, ending):
    garden = next(each["number"] for each in bundle["paragraphs"] if each["id"] == "east/garden")
    end = in_both(Play(bundle, [hero, "1", "1", "1", f"@{garden}"]))[-1]
    assert (values(end, "oars wind"), end["ending"]) == ([rowing, rowing + 1], ending)


def test_the_game_goes_on_from_the_last_point_to_spend(bundle):
    """It began in the second book, with the Clerk and a point for Rowing."""
    end = in_both(Play(bundle, [{"load": read("saves/making.json", "0.3")}, "2"]))[-1]
    assert (values(end, "oars rank wind"), end["notices"]) == ([3, 4, 7], [])
    assert end["path"] == ["west/bank"]
