"""Whatever the damage to a file, a command works or refuses. TURNTO_MUTATIONS sets the rounds."""

import json
import os
import random
import shutil
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

import turnto
from books import ROOT
from importing.office_files import zipped
from limits.damage import damaged_json, damaged_text, damaged_xml
from player.interpreters import Play, assert_same, in_javascript, in_python
from random_books import random_book
from rules.test_mutations import BOARD_RULES, BOARD_STORY, RULES, STORY
from turnto.bundle.validation import check_bundle
from turnto.cli.main import run
from turnto.errors import TurntoError
from turnto.walks.runner import run_walk_file

pytestmark = pytest.mark.search

ROUNDS = int(os.environ.get("TURNTO_MUTATIONS", "8"))
STARTERS = ROOT / "templates" / "starter"
OWN_RULES = [(STORY, RULES), (BOARD_STORY, BOARD_RULES)]
MARKDOWN = """\
---
title: The Well
---
# 1
Go *down* to [2](#2), or **turn to 3**.[^a] ![Map](map.png)

> A sign says `no`. <b>Really</b> &amp; truly.

| Foe | Skill |
|---|---|
| Rat | 4 |

# 2
1. If you have the rope, turn to 3.
- Otherwise [go back][top].

# 3
The end.

[top]: #1
[^a]: A note.
"""
HARLOWE = """\
:: StoryData
{"format": "Harlowe", "start": "Gate"}
:: Gate [start]
(set: $gold to 5, $name to "Al")(set: $luck to (random: 1, 6))
You have $gold. (if: $gold > 2 and not $rope)[ [[Buy->Shop]] ](else:)[''No.'']
[[Well<-Leave]] (display: "Sign")
:: Shop
(set: $gold to it - 2 * 1, $rope to true)(link: "Back")[(goto: "Gate")]
:: Sign
//Old// (either: "a", "b") (print: $gold + 1)
:: Well
(unless: (history:) contains "Shop")[The end.]
"""
SUGARCUBE = """\
:: StoryData
{"format": "SugarCube", "start": "Gate"}
:: StoryInit
<<set $gold to 5>><<set $rope = false>>
:: Gate
<<if $gold gt 2 && !$rope>>[[Buy|Shop][$gold -= 2]]<<elseif visited("Shop") > 1>>No.<</if>>
<<link "Leave" "Well">><<set $luck to random(1, 6)>><</link>> <<print $gold / 2>>
:: Shop
<<switch $gold>><<case 3>>Three<<default>><<include "Well">><</switch>><<back>>
:: Well
''The'' <b>end</b>. [img[map.png]]
"""
FB2 = """\
<FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0"
 xmlns:l="http://www.w3.org/1999/xlink">
<description><title-info><book-title>Колодец</book-title><lang>ru</lang></title-info></description>
<body><section id="p1"><title><p>1</p></title><p>Идите на <a l:href="#p2">2</a>.
<a l:href="#n" type="note">1</a></p><image l:href="#m"/>
<table><tr><td colspan="2">Крыса</td><td>4</td></tr></table></section>
<section id="p2"><title><p>2</p></title><poem><stanza><v><emphasis>Конец</emphasis></v></stanza>
</poem></section></body><body name="notes"><section id="n"><p>Сноска</p></section></body>
<binary id="m" content-type="image/png">AAAA</binary></FictionBook>
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURNTO_DEBUG", "1")


@pytest.fixture(params=range(ROUNDS))
def chance(request):
    return random.Random(request.node.name)


def build_and_play(path, chance):
    """Any failure but a refusal is raised. What is built must be a sound bundle."""
    run(["check", str(path), "--language", chance.choice(["en", "ru"])])
    if run(["build", str(path), "--to", "json", "--out", "out"]) == 0:
        (built,) = Path("out").iterdir()
        play(turnto.load_bundle(built), chance)


def play(bundle, chance):
    """Some random moves, which are then made in the terminal. Gives the last save."""
    moves, save = [], None
    with suppress(TurntoError):
        game = turnto.play(bundle)
        for _ in range(chance.randint(1, 12)):
            save = game.save()
            wanted = game.number_wanted
            moves.append(f"@{wanted[0]}" if wanted else chance.randint(1, len(game.choices) or 1))
            game.turn_to(wanted[0]) if wanted else game.choose(moves[-1])
    write(Path("played.json"), json.dumps(bundle))
    for form in ("text", "json"):
        choose = ",".join(map(str, moves or [1]))
        run(["play", "played.json", "--choose", choose, "--format", form, "--save", "last.json"])
    return save


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path


@cache
def compiled_starter(name):
    return turnto.compile(STARTERS / name)


def any_bundle(chance, folder):
    if chance.random() < 0.5:
        return turnto.compile(turnto.load_text(random_book(chance.randrange(1000))))
    story, rules = chance.choice(OWN_RULES)
    write(folder / "book/own.rules", rules)
    return turnto.compile(write(folder / "book/story.turn", story))


def test_a_story(chance, tmp_path):
    starter = STARTERS / chance.choice(["en", "ru", "skill_stamina_luck-ru", "combat_ratio-en"])
    texts = [(starter / "story.turn").read_text("utf-8"), random_book(chance.randrange(1000))]
    build_and_play(write(tmp_path / "a.turn", damaged_text(chance.choice(texts), chance)), chance)


def test_rules_or_their_use(chance, tmp_path):
    texts = list(chance.choice(OWN_RULES))
    which = chance.randrange(2)
    texts[which] = damaged_text(texts[which], chance)
    write(tmp_path / "book/own.rules", texts[1])
    build_and_play(write(tmp_path / "book/story.turn", texts[0]), chance)


def test_a_walk(chance, tmp_path):
    name = chance.choice(["en", "ru", "fabled_lands-ru", "dark_sphere-en", "dark_sphere-ru"])
    text = (STARTERS / name / "victory.walk").read_text("utf-8")
    text = chance.choice(["", "", "seed 3\nstart 1\ngiven LUCK = 2\nset LUCK = 3\n"]) + text
    walk = write(tmp_path / "a.walk", damaged_text(text, chance))
    if failure := run_walk_file(compiled_starter(name), walk).failure:
        assert failure.message.render("en") != failure.message.render("ru")


def test_frozen_numbers_and_settings(chance, tmp_path):
    book = shutil.copytree(STARTERS / "ru", tmp_path / "book")
    settings = '[numbering]\norder = "source"\n[lint]\ntyped-number = "off"\n[print]\ncolumns = 2\n'
    path = chance.choice([*turnto.freeze(book) * 3, write(book / "book.toml", settings)])
    write(path, damaged_text(path.read_text("utf-8"), chance))
    build_and_play(book, chance)
    run(["freeze", "book"])


def test_a_bundle(chance, tmp_path):
    sound = any_bundle(chance, tmp_path)
    for _ in range(10):
        path = write(tmp_path / "a.json", json.dumps(damaged_json(sound, chance)))
        try:
            bundle = turnto.load_bundle(path)
        except turnto.FileError:
            continue
        play(bundle, chance)


def can_be_compared(bundle, save):
    """JavaScript's JSON has no infinity, and a report needs a sheet that can be worked out."""
    try:
        in_python(Play(bundle, [{"load": save}, "1"]))
    except turnto.PlayError:
        return False
    return "Infinity" not in json.dumps(save)


def test_a_save_fares_alike_in_both_players(chance, tmp_path):
    bundle = check_bundle(any_bundle(chance, tmp_path))
    if (sound := play(bundle, chance)) is None:
        return
    saves = [damaged_json(sound, chance) for _ in range(20)]
    for save in saves[:5]:
        write(tmp_path / "save.json", json.dumps(save))
        run(["play", "played.json", "--load", "save.json", "--choose", "1", "--save", "last.json"])
    saves = [save for save in saves if can_be_compared(bundle, save)]
    both = Play(bundle, [move for save in saves for move in ({"load": save}, "1")])
    reports = in_javascript([both])[0], in_python(both)
    for report in (*reports[0], *reports[1]):
        if report["error"] and report["error"]["key"] == "errors.save-damaged":
            del report["error"]["values"]
    assert_same(both, *reports)


def test_a_manuscript_in_text(chance, tmp_path):
    typed = chance.choice(sorted((ROOT / "tests/importing/manuscripts").iterdir()))
    name, text = chance.choice(
        [
            ("a.txt", typed.read_text("utf-8")[:3000]),
            ("a.md", MARKDOWN),
            ("a.twee", HARLOWE),
            ("a.twee", SUGARCUBE),
            ("a.fb2", FB2),
        ]
    )
    import_and_play(write(tmp_path / name, damaged_text(text, chance)), chance)


@pytest.fixture(scope="module")
def word_parts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("word")
    (path,) = turnto.build(STARTERS / "en", to="docx", out=folder)
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_manuscript_in_xml(chance, tmp_path, word_parts):
    if chance.random() < 0.3:
        path = write(tmp_path / "a.fb2", damaged_xml(FB2, chance).decode())
    else:
        parts = [name for name in word_parts if name.endswith((".xml", ".rels"))]
        name = chance.choice([*parts, *["word/document.xml"] * len(parts)])
        damaged = {name: damaged_xml(word_parts[name], chance)}
        path = zipped(tmp_path / "a.docx", word_parts | damaged)
    import_and_play(path, chance)


def import_and_play(path, chance):
    if run(["import", path.name, "--out", "book"]) != 2:
        build_and_play("book", chance)
