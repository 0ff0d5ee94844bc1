"""The reference pages leave nothing out, and their links and figures are right."""

import inspect
import json
import re
from urllib.parse import unquote

import click
import pytest

import turnto
from books import ROOT, manual_page, play
from turnto import limits
from turnto.cli.main import cli
from turnto.resources import grammar_text
from turnto.runtime.dice import Dice
from turnto.syntax import keywords

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
ENDING = "== here\n! end"


def text(name):
    return manual_page(name).read_text(encoding="utf-8")


def prose(path):
    return re.sub(r"(?ms)^```.*?^```$", "", path.read_text(encoding="utf-8"))


def code_words(page):
    """Everything that the page sets as code, with a space on each side of every word."""
    code = " ".join(re.findall(r"`+([^`]+)`+", page))
    return " " + " ".join(re.findall(r"[-\w]+", code)) + " "


def missing(words, page):
    shown = code_words(page)
    return [word for word in words if f" {word} " not in shown]


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", prose(path))
    return {re.sub(r"[^-\w ]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_images_resolve(page):
    for link in re.findall(r"\]\(([^)]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if "://" not in link:
            file, _, anchor = unquote(link).partition("#")
            target = page.parent / file if file else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    pages = [page for page in PAGES[1:] if page != index]
    links = [f"({page.relative_to(index.parent).as_posix()})" for page in pages]
    assert [link for link in links if link not in prose(index)] == []


@pytest.mark.parametrize("name", cli.list_commands(click.Context(cli)))
def test_every_option_is_described(name):
    general, *sections = text("commands").split("\n## ")
    own = "".join(each for each in sections if each.startswith(f"{name}\n"))
    if page := re.search(rf"\[`turnto {name}\b[^]]*\]\((\w+)\.md", general):
        own = text(page[1])
    command = cli.get_command(click.Context(cli), name)
    options = [each for each in command.params if isinstance(each, click.Option)]
    assert missing([flag for each in options for flag in each.opts], general + own) == []


def test_every_public_name_is_described():
    game = play(ENDING)
    members = [name for name in dir(game) if not name.startswith("_") and name != "machine"]
    assert missing([*turnto.__all__, *members], text("python")) == []


def test_signatures_are_as_described():
    for name in turnto.__all__:
        function = getattr(turnto, name)
        if inspect.isfunction(function) or function is turnto.Game:
            signature = inspect.signature(function)
            bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
            written = str(inspect.Signature(bare)).replace("'", '"')
            assert f"`{name}{written}`" in text("python")


@pytest.mark.parametrize(
    ("grammar", "page"), [("story", "language"), ("expressions", "language"), ("walk", "walks")]
)
def test_every_keyword_is_described(grammar, page):
    source = grammar_text(f"{grammar}.lark") + "NAME\nPARAGRAPH\n"  # These two are defined apart.
    used = re.findall(r"[A-Z_]+", keywords.terminals(source, "story"))
    words = [name.lower().replace("_", " ").strip() for name in used]
    spelt = [keywords.spelling(word, language) for word in words for language in ("en", "ru")]
    assert spelt
    assert missing(spelt, text(page)) == []


def test_the_limits_are_as_described():
    table = text("limits")
    described = [int(each.replace(",", "")) for each in re.findall(r"([0-9,]+) \|\n", table)]
    actual = {name: value for name, value in vars(limits).items() if name.isupper()}
    del actual["MAX_CHOICES"]  # A playtest's default, which can be raised.
    in_megabytes = (value if value % 2**20 else value >> 20 for value in actual.values())
    assert sorted(described) == sorted(in_megabytes)


@pytest.mark.parametrize("seed", [0, 7, 2**32 - 1])
@pytest.mark.parametrize("sides", [2, 6, limits.MOST_SIDES])
def test_the_dice_formula_gives_the_dice(seed, sides):
    formula = re.search(r"(?s)### Dice.*?```text\n(.*?)```", text("bundle"))[1]
    *mixing, last = formula.replace("2^32", "2**32").splitlines()
    dice = Dice(seed)
    for n in range(50):
        names = {"seed": seed, "n": n, "sides": sides, "floor": int}
        for line in mixing:
            value = line.removeprefix("t = ").replace(" xor ", " ^ ").replace(" or ", " | ")
            names["t"] = eval(value, names) % 2**32
        assert dice.generate(sides) == eval(last.removeprefix("die = ").partition("  ")[0], names)


def test_division_rounds_down_as_the_bundle_page_says():
    page = text("bundle").replace("−", "-")
    division, result = re.search(r"rounds down: (.+?) is (-?\d+)", page).groups()
    game = play(f"! stat x = 0, min = -99\n== here\n! set x = {division}\n! end")
    assert game.stats == {"x": int(result)}


@pytest.mark.parametrize("name", ["bundle", "save"])
def test_every_field_of_a_schema_is_described(name):
    fields = set()

    def collect(node):
        fields.update(node.get("properties", ()))
        return node

    schema = ROOT / f"compiler/turnto/bundle/{name}.schema.json"
    json.loads(schema.read_text(encoding="utf-8"), object_hook=collect)
    assert missing(sorted(fields), text("bundle")) == []
