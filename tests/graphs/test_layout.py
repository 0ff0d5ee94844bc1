import random
from itertools import combinations, pairwise
from xml.etree import ElementTree

import networkx
import pytest

import turnto
from books import ROOT, load
from turnto.cli.main import run
from turnto.graphs.drawing import draw, render_svg, trace
from turnto.graphs.layers import assign_rows
from turnto.graphs.layout import Node, lay_out

SVG = "{http://www.w3.org/2000/svg}"


def overlap(a, b):
    across = a.x < b.x + b.width and b.x < a.x + a.width
    return across and a.y < b.y + b.height and b.y < a.y + a.height


def holds(frame, box):
    across = frame.x <= box.x and box.x + box.width <= frame.x + frame.width
    return across and frame.y <= box.y and box.y + box.height <= frame.y + frame.height


def random_graph(seed):
    chance = random.Random(seed)
    count, groups = chance.randint(1, 90), [(), (0,), (1, 0), (1, 1), (2, 0)][: 1 + seed % 5]
    nodes = [Node(chance.randint(44, 150), chance.choice(groups)) for _ in range(count)]
    pairs = range(count * chance.choice((1, 2, 9)))
    return nodes, sorted({(chance.randrange(count), chance.randrange(count)) for _ in pairs})


@pytest.mark.parametrize("seed", range(30))
def test_nothing_overlaps_and_groups_keep_to_their_frames(seed):
    nodes, links = random_graph(seed)
    layout = lay_out(nodes, links, [0])
    assert layout == lay_out(nodes, links, [0])
    assert not any(overlap(a, b) for a, b in combinations(layout.boxes, 2))
    lanes = [box for lane in layout.lanes.values() for box in lane]
    assert not any(overlap(lane, box) for lane in lanes for box in layout.boxes)
    for node, box in zip(nodes, layout.boxes, strict=True):
        assert 0 < box.x < layout.width - box.width and 0 < box.y < layout.height - box.height
        for group, frame in layout.frames.items():
            is_member = node.group[: len(group)] == group
            assert holds(frame, box) if is_member else not overlap(frame, box)
    assert len(trace(layout, links)) == len(links)


@pytest.mark.parametrize("seed", range(30))
def test_only_a_loop_leads_back_up(seed):
    nodes, links = random_graph(seed)
    rows = assign_rows([[b for a, b in links if a == node] for node in range(len(nodes))], [0])
    graph = networkx.DiGraph(links)
    assert all(rows[a] < rows[b] or networkx.has_path(graph, b, a) for a, b in links)


def test_a_loop_hangs_from_its_start():
    boxes = lay_out([Node(50)] * 3, [(0, 1), (1, 2), (2, 0)], [1]).boxes
    assert boxes[1].y < boxes[2].y < boxes[0].y


def test_a_tree_has_no_crossings():
    links = [(0, 1), (0, 2), (1, 6), (2, 5), (1, 4), (2, 3)]
    x = [box.x for box in lay_out([Node(50)] * 7, links).boxes]
    assert all((x[a] - x[c]) * (x[b] - x[d]) >= 0 for (a, b), (c, d) in combinations(links[2:], 2))


@pytest.mark.search
@pytest.mark.parametrize("shape", ["thread", "star", "world", "chapters"])
def test_a_full_sized_book_fills_a_page(shape):
    count, chance = 4400, random.Random(1)
    links = (
        [(0, each) for each in range(1, count)] if shape == "star" else [*pairwise(range(count))]
    )
    if shape == "world":
        links += [(chance.randrange(count), chance.randrange(count)) for _ in range(5000)]
    nodes = [Node(60, (each // 10,) if shape == "chapters" else ()) for each in range(count)]
    layout = lay_out(nodes, links, [0])
    assert 1 / 4 < layout.width / layout.height < 4
    assert sum(map(len, layout.lanes.values())) <= 4 * count


def test_a_series_is_framed_by_book_and_a_book_by_chapter():
    def titles(book):
        return [each.title for each in draw(turnto.graph(book)).frames]

    assert titles(ROOT / "book/three-shores") == [
        "Соляной берег",
        "Камышовый берег",
        "Медный берег",
    ]
    assert titles(load("= Sea\n== a\n-> b\n= Land\n== b\n! end")) == ["Sea", "Land"]


def test_the_svg_of_a_book_with_errors(tmp_path, capsys):
    story = (
        '! title "<a> & \x01"\n== a\n* On -> b\n* Stay -> a\n* Lost -> nowhere\n== b\n! end death'
    )
    (tmp_path / "x.turn").write_text(story)
    assert run(["graph", str(tmp_path / "x.turn"), "--format", "svg"]) == 0
    picture = ElementTree.fromstring(capsys.readouterr().out)
    title, *rest = (each.text for each in picture.iter(f"{SVG}title"))
    assert (title.strip(), rest) == ("<a> &", ["a → b", "a → a", "a", "b"])
    assert [each.text for each in picture.iter(f"{SVG}text")] == ["1 a", "2 b"]


def test_an_empty_book_is_an_empty_picture():
    assert ElementTree.fromstring(render_svg(turnto.graph(load("")))).find(f".//{SVG}text") is None
