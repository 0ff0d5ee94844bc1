"""All that other programs and books may rely on, as facts of one line each."""

import dataclasses
import inspect
import io
import json
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

import click

import turnto
from books import ROOT
from released.stored import FIRST, SYSTEMS
from turnto.cli.main import cli, run
from turnto.diagnostics import SEVERITIES
from turnto.syntax.rules import tree
from turnto.syntax.rules.reader import parse_rules

REQUIRED = " is required"

FAULTY = """\
! codeword Friend
! stat coins = 1d6 - 1
== quay
* (pay 3 coins) Buy a pie
* Share the coins
    ! set coins = 6 / coins
* Swim -> sea
* Walk -> ferry
== sea
! roll 1d6
    ? 1-3
        ! end death
    ? else -> ferry
== ferry
! gain Friend
* (pay 4 coins) Pay the fare
    ! end victory
"""
RUNS = (
    "import tale.txt",
    "check broken.turn",
    "build broken.turn",
    "build faulty.turn --to pdf",
    "freeze faulty.turn",
    "graph faulty.turn",
    "graph CANAL",
    "play CANAL --dice 4,3,3,2 --choose 1,1,2,3,1,3",
    "play CANAL --book marsh --choose 2",
    "play MILL --choose 1,2,2",
    "test faulty.turn",
    "prove faulty.turn --reach sea",
    "odds faulty.turn",
    "playtest faulty.turn --runs 200 --jobs 1",
)
KEYED_BY_THE_BOOK = (
    *("stats", "counters", "kinds", "visits", "came_from", "starts", "codewords", "outcomes"),
    *("fractions", "expected_loss", "expected_gain"),
)


def facts():
    return sorted({*python_api(), *command_line(), *findings(), *json_fields(), *built_in_rules()})


def python_api():
    game = turnto.play(FIRST / "canal.json")
    examples = {
        "Game": game,
        "Game.choices[]": game.choices[0],
        "Game.dice_wanted": turnto.Game(game.bundle, real_dice=True).dice_wanted,
        "BookError": turnto.BookError(None, []),
        "PlayError": turnto.PlayError(None),
    }
    for name in turnto.__all__:
        public = getattr(turnto, name)
        yield f"python {name}"
        if inspect.isfunction(public) or public is turnto.Game:
            yield from _parameters(name, public)
        if inspect.isclass(public):
            bases = (each.__name__ for each in public.__mro__[1:] if each is not object)
            yield from (f"python {name} is a {each}" for each in bases if each in turnto.__all__)
            yield from _members(name, public)
    for name, example in examples.items():
        yield from _members(name, example)


def _members(name, owner):
    fields = dataclasses.fields(owner) if dataclasses.is_dataclass(owner) else ()
    inherited = {*dir(Exception), *dir(tuple)}
    for member in {*dir(owner), *(each.name for each in fields)} - inherited:
        if not member.startswith("_"):
            yield f"python {name}.{member}"
            if inspect.isfunction(method := getattr(owner, member, None)):
                yield from _parameters(f"{name}.{member}", method)


def _parameters(name, function):
    parameters = inspect.signature(function).parameters.values()
    for position, each in enumerate((each for each in parameters if each.name != "self"), 1):
        subject = f"python {name}({each.name})"
        yield subject + (REQUIRED if each.default is each.empty else f" = {each.default!r}")
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{subject} is argument {position}"


def command_line():
    top = click.Context(cli, **cli.context_settings)
    for name in ("", *cli.list_commands(top)):
        command = cli.get_command(top, name) if name else cli
        words = f"command turnto {name}".strip()
        yield words
        for position, each in enumerate(command.params, 1):
            about = each.to_info_dict()
            is_option = isinstance(each, click.Option)
            for flag in (*each.opts, *each.secondary_opts) if is_option else [f"#{position}"]:
                subject = f"{words} {flag}"
                yield subject + (REQUIRED if each.required else f" = {_default(about)}")
                if not about.get("is_flag"):
                    yield f"{subject} takes a value"
                if each.multiple or each.nargs == -1:
                    yield f"{subject} may be repeated"
                yield from (f"{subject} takes {one}" for one in about["type"].get("choices", ()))


def _default(about):
    return json.dumps(about["default"], default=str)


def findings():
    return (f"finding {code}: {severity}" for code, severity in SEVERITIES.items())


def json_fields():
    books = {"CANAL": str(FIRST / "canal"), "MILL": str(FIRST / "mill")}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("faulty.turn").write_text(FAULTY)
        Path("faulty.walk").write_text("expect ending victory")
        Path("broken.turn").write_text("== quay\n! gain Nothing\n-> nowhere")
        Path("tale.txt").write_text("1\nTurn to 2, or turn to 9.\n\n2\nTurn to 3.\n\n3\nThe end.")
        for line in RUNS:
            output = io.StringIO()
            with redirect_stdout(output), redirect_stderr(io.StringIO()):
                run([*(books.get(word, word) for word in line.split()), "--format", "json"])
            yield from _fields(f"json {line.split()[0]} ", json.loads(output.getvalue()))


def _fields(path, value):
    if isinstance(value, list):
        for each in value:
            yield from _fields(f"{path}[]", each)
    elif isinstance(value, dict):
        is_open = path.rpartition(".")[2] in KEYED_BY_THE_BOOK
        for key, each in value.items():
            yield (inner := f"{path}.{'*' if is_open else key}")
            yield from _fields(inner, each)
    elif value is not None:
        sort = {bool: "a boolean", str: "a string"}.get(type(value), "a number")
        yield f"{path} is {sort}"


def built_in_rules():
    """The names that stories use. A function counts if it has a second name or a wording."""
    for system in SYSTEMS:
        top = ROOT / "grammar" / "rules" / f"{system}.rules"
        for file in (top, *top.with_suffix("").glob("*.rules")):
            for each in parse_rules(file.name, file.read_text(encoding="utf-8")).declarations:
                yield from (f"rules {system}: {fact}" for fact in _declared(each))


def _declared(declaration):
    if isinstance(declaration, tree.Variable) and declaration.kind != "memory":
        yield from _spellings(declaration)
    elif isinstance(declaration, tree.WordSet):
        yield from (f"word {each}" for word in declaration.words for each in _spellings(word))
    elif isinstance(declaration, tree.Routine) and _is_for_stories(declaration):
        name, *others = _spellings(declaration)
        yield from (name, *others)
        for position, parameter in enumerate(declaration.parameters, 1):
            yield from (f"{name}({each}) is argument {position}" for each in _spellings(parameter))
        for outcome in declaration.results:
            yield from (f"{name} ? {each}" for each in _spellings(outcome))


def _is_for_stories(routine):
    is_offered = routine.kind == "function" and (routine.aliases or routine.paper)
    return is_offered or routine.kind in ("rule", "data", "kind")


def _spellings(named):
    return [name.text for name in named.spellings]


if __name__ == "__main__":
    print(*facts(), sep="\n")
