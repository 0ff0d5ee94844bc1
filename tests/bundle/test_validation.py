import contextlib
import copy
import json
import random

import jsonschema
import pytest

import turnto
from books import ROOT
from turnto.bundle.validation import check_bundle, schema


def test_the_sample_and_its_save_fit_their_schemas():
    bundle = turnto.compile(ROOT / "book" / "drowned-bell")
    jsonschema.validate(bundle, schema("bundle"))
    jsonschema.validate(turnto.play(bundle, choose=[1, 1]).save(), schema("save"))
    assert check_bundle(bundle) == bundle


@pytest.fixture(scope="module")
def starter():
    return turnto.compile(ROOT / "templates" / "starter" / "en")


def test_a_newer_bundle_asks_for_an_update(starter):
    with pytest.raises(turnto.FileError, match="Update Turnto"):
        check_bundle(starter | {"version": 99})


def test_a_bundle_whose_integers_were_rewritten_as_floats_still_plays(starter, tmp_path):
    (tmp_path / "b.json").write_text(json.dumps(json.loads(json.dumps(starter), parse_int=float)))
    assert turnto.play(tmp_path / "b.json", choose=[1]).stats["coins"] == 2


def test_a_page_of_the_manual_may_name_only_what_exists(starter):
    page = {"title": "", "file": "", "code": [{"op": "text", "text": [{"value": ["call", "x"]}]}]}
    with pytest.raises(turnto.FileError, match="manual"):
        check_bundle(starter | {"manual": [page]})


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.search
def test_a_damaged_bundle_is_refused_or_plays_without_crashing(starter):
    chance = random.Random(0)
    refused = 0
    for _ in range(1500):
        damaged = copy.deepcopy(starter)
        node, key = chance.choice(list(places(damaged)))
        if chance.random() < 0.3:
            del node[key]
        else:
            node[key] = chance.choice(
                [None, 0, 3, 3.5, 999, -1, True, "x", "again", [], {}, ["get"]]
            )
        try:
            bundle = check_bundle(damaged)
        except turnto.FileError:
            refused += 1
            continue
        with contextlib.suppress(turnto.TurntoError):
            game = turnto.play(bundle)
            for _ in range(6):
                game.choose(chance.randint(1, len(game.choices) or 1))
                turnto.play(bundle, save=game.save())
    assert refused > 750
