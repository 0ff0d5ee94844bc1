import json

import pytest

import turnto
from turnto.bundle.format import plain_text
from turnto.bundle.validation import check_bundle
from turnto.cli.main import run


@pytest.fixture
def saga(series):
    return series(
        'title = "The Saga"\nstarts = ["one", "two"]',
        one="""
            ! title "Book One"
            ! codeword Anchor
            = Foreword
            == Port
            ! gain Anchor
            ! secret 137 -> three/vault
            ! secret 44 -> four/cave
            * Sail -> two/port
            * Shop
                ! detour three/market
            * Fly -> four/030
            * Dig -> four/mine
            """,
        Two="= Foreword\n== port\n! if has Anchor\n    ! end victory\n! end death",
        three="== market\n! return\n== vault\n! end",
        four='! title "Book Four"\n! planned\n== mine\n! end victory',
    )


def test_the_bundle_lists_every_book(saga):
    bundle = check_bundle(turnto.compile(saga))
    assert (bundle["id"], bundle["title"]) == ("saga", "The Saga")
    assert bundle["books"] == [
        {"id": "one", "title": "Book One", "start": "one/port", "front": "one/foreword"},
        {"id": "two", "title": "Two", "start": "two/port", "front": "two/foreword"},
        {"id": "three", "title": "three", "start": "three/market", "entry": False},
        {"id": "four", "title": "Book Four", "entry": False, "planned": True},
    ]
    assert all(each["id"].startswith(each["book"] + "/") for each in bundle["paragraphs"])


def test_one_hero_goes_from_book_to_book(saga):
    game = turnto.play(saga, choose=[1])
    assert (game.path, game.ending) == (["one/Port", "Two/port"], "victory")
    assert turnto.play(saga, choose=[2]).path == ["one/Port", "three/market", "one/Port"]
    assert turnto.play(saga, choose=["@137"]).paragraph == "three/vault"


@pytest.mark.parametrize(("move", "place"), [(3, "030"), (4, "mine"), ("@44", "cave")])
def test_a_planned_book_ends_play(saga, move, place):
    game = turnto.play(saga, choose=[move])
    assert (game.paragraph, game.ending) == (f"four/{place}", "end")
    shown = [plain_text(each["text"]) for each in game.events if each["type"] == "text"]
    assert "goes on in Book Four" in shown[-1]


def test_play_begins_in_any_way_in(saga, capsys):
    assert turnto.play(saga, book="TWO").ending == "death"
    assert run(["play", str(saga), "--book", "Two/", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["path"] == ["Two/port"]
    for name in ("three", "four", "five"):
        assert run(["play", str(saga), "--book", name, "--format", "json"]) == 2


def test_a_save_crosses_books(saga):
    saved = turnto.play(saga, choose=[2]).save()
    assert turnto.play(saga, save=saved, choose=[1]).ending == "victory"


@pytest.mark.parametrize(
    ("walk", "status"),
    [
        ("choose Sail\nexpect paragraph port\nexpect visited ONE/port", 0),
        ("книга two\nожидать параграф two/port\nожидать финал гибель", 0),
        ("choose Fly\nexpect paragraph 30", 0),
        ("expect paragraph two/port", 1),
        ("book three", 1),
        ("book one\nbook two", 1),
    ],
)
def test_walks(saga, walk, status):
    (saga / "one/it.walk").write_text(walk, encoding="utf-8")
    assert run(["test", str(saga), "--strict"]) == status


def test_the_graph_covers_the_series(saga):
    graph = turnto.graph(saga)
    numbers = {each["name"]: each["number"] for each in graph.to_json()["paragraphs"]}
    assert numbers == {
        **{"one/Port": 1, "Two/port": 1, "three/market": 1, "three/vault": 137},
        **{"four/cave": 44, "four/030": 30, "four/mine": None},
    }
    assert sorted(graph.links) == [
        ("one/Port", name) for name in sorted(numbers.keys() - {"one/Port"})
    ]
    assert graph.to_dot().count("penwidth") == 2
    assert "four/mine" in graph.to_text()


def test_editing_one_book_does_not_renumber_another(series):
    def numbers(length):
        def chain(count):
            return "".join(f"== p{n}\n-> p{n + 1}\n" for n in range(count)) + f"== p{count}\n! end"

        graph = turnto.graph(series(one=chain(length), two=chain(20)), seed=3)
        return {name: number for name, number in graph.numbers.items() if name.startswith("two/")}

    assert numbers(5) == numbers(9)
    assert sorted(numbers(5).values()) == list(range(1, 22))
