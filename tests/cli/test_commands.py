import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from turnto.cli.main import run
from turnto.files.starter import system_names

BOOK = """! codeword Anchor
! item rope
! counter Port
! stat gold = 2d6
== harbour
! visit Port
* (pay 3 gold) Buy ropes
    ! gain 2 rope
    ! gain Anchor
* Sail -> sea
== sea
! secret 4 -> vault
! if has Anchor and has rope and Port > 0 -> harbour
* Sink -> wreck
== wreck
! end death
== vault
! end victory
"""
BROKEN = "! codeword Anchor\n== a\n! gain Ancor\n! if has Anchor -> b\n! end\n== b\n! end\n"


@pytest.fixture
def turnto(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURNTO_DEBUG", "1")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    Path("sea.turn").write_text(BOOK)
    Path("broken.turn").write_text(BROKEN)

    def invoke(line, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = run(line.split() if isinstance(line, str) else line)
        output = capsys.readouterr()
        return status, json.loads(
            output.out
        ) if "--format json" in line else output.out + output.err

    return invoke


def test_check_underlines_the_place_and_says_how_to_mend_it(turnto):
    status, text = turnto("check broken.turn")
    assert status == 1
    assert text.startswith("broken.turn:3:8: error: ")
    assert "  3 | ! gain Ancor\n    |        ^^^^^\n" in text
    assert "Anchor" in text


def test_check_as_json_in_either_language(turnto):
    (finding,) = turnto("check broken.turn --format json --language ru")[1]["diagnostics"]
    assert not finding.pop("message").isascii()
    assert finding == {
        "code": "undefined-codeword", "severity": "error", "file": "broken.turn",
        "line": 3, "column": 8, "paragraph": "a", "name": "Ancor",
    }  # fmt: skip


def test_warnings_fail_only_when_strict(turnto):
    Path("w.turn").write_text("== a\n! end\n== orphan\n! end\n")
    for command in ("check w.turn", "build w.turn --to json"):
        assert (turnto(f"{command} --strict")[0], Path("dist").exists()) == (1, False)
        assert turnto(command)[0] == 0


def test_scripted_play_of_a_source_and_of_its_bundle(turnto):
    assert turnto("build sea.turn --to json --seed 4")[0] == 0
    for path in ("sea.turn", "dist/sea.json"):
        assert turnto(f"play {path} --choose 1,1,@4 --dice 4,6 --format json") == (
            0,
            {
                "paragraph": "vault", "path": ["harbour", "sea", "vault"], "ending": "victory",
                "choices": [], "codewords": ["Anchor"], "flags": [], "items": ["rope", "rope"],
                "stats": {"gold": 7}, "counters": {"Port": 1},
            },
        )  # fmt: skip


def test_graph_has_the_numbers_of_build(turnto):
    turnto("build sea.turn --to json --seed 7")
    built = json.loads(Path("dist/sea.json").read_text())["paragraphs"]
    status, graph = turnto("graph sea.turn --seed 7 --format json")
    assert graph["paragraphs"] == [{"name": p["name"], "number": p["number"]} for p in built]
    assert [(link["from"], link["to"]) for link in graph["links"]] == [
        ("harbour", "sea"), ("sea", "vault"), ("sea", "harbour"), ("sea", "wreck"),
    ]  # fmt: skip
    status, dot = turnto("graph broken.turn --format dot")
    assert (status, '"a" -> "b";' in dot) == (0, True)


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("check nowhere.turn", 2, "no file or folder"),
        ("check picture.turn", 2, "not a text file"),
        ("check hollow", 2, "no .turn files"),
        ("check notepad", 2, "has added “.txt”"),
        ("test sea.turn nope.walk", 2, "no file or folder"),
        ("check sea.turn --loud", 2, "--loud"),
        ("build sea.turn --to pdf,doc", 2, "doc"),
        ("build sea.turn --to json --out sea.turn", 2, "cannot be written"),
        ("build broken.turn", 1, "has errors"),
        ("build empty.turn", 1, "has errors"),
        ("play broken.turn", 1, "has errors"),
        ("play cut.json", 2, "damaged"),
        ("play other.json", 2, "not a Turnto bundle"),
        ("play sea.turn --choose 9", 2, "Choice 9 is not open"),
        ("play sea.turn --choose x", 2, "not a move"),
        ("play sea.turn --dice 7", 2, "cannot show 7"),
        ("play sea.turn --dice 0", 2, "--dice"),
        ("play sea.turn --load other.json", 2, "not a saved"),
        ("play sea.turn --choose 1 --save sea.turn", 2, "left alone"),
    ],
)
def test_a_failure_is_one_message_in_text_and_in_json(turnto, line, status, message):
    Path("picture.turn").write_bytes(bytes(range(256)) * 4)
    Path("empty.turn").touch()
    Path("cut.json").write_text('{"format": "turnto-bu')
    Path("other.json").write_text("null")
    Path("hollow").mkdir()
    Path("notepad").mkdir()
    Path("notepad/story.turn.txt").touch()
    code, text = turnto(line)
    assert (code, message in text) == (status, True), text
    code, document = turnto(f"{line} --format json")
    assert (code, message in document["error"]) == (status, True)
    assert not Path("dist").exists()
    assert Path("sea.turn").read_text() == BOOK


def test_a_missing_pdf_library_is_explained_and_the_last_build_is_kept(turnto):
    turnto("build sea.turn --to json")
    before = Path("dist/sea.json").read_bytes()
    Path("sea.turn").write_text(BOOK.replace("Sail", "Row"))
    Path("weasyprint.py").write_text("print('banner')\nraise OSError('cannot load library pango')")
    result = subprocess.run(
        [sys.executable, "-c", "from turnto.cli.main import main; main()", "build", "sea.turn"],
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("A PDF needs the Pango library")
    assert [path.read_bytes() for path in Path("dist").iterdir()] == [before]


def test_interactive_play_with_sheet_undo_save_and_load(turnto):
    typed = "1\nsheet\nsave my game.json\nundo\nsheet\nwhat\n9\nload my game.json\n1\n4\nquit\n"
    status, text = turnto("play sea.turn --dice 4,6", typed)
    assert status == 0
    wanted = [
        "[4] [6] → 10", "1. Buy ropes (pay 3 gold)", "Gold: 7", "Possessions: rope ×2",
        "Codewords: Anchor, Port (1)", "Saved in my game.json", "Gold: 10",
        "Type a choice’s number", "9 leads nowhere", "── 4 ──", "Victory",
    ]  # fmt: skip
    for piece in wanted:
        assert piece in text
        text = text.partition(piece)[2]


def test_a_save_whose_paragraph_is_gone_is_kept(turnto):
    turnto("play sea.turn --choose 2 --dice 4,6 --save s.json")
    before = Path("s.json").read_bytes()
    Path("sea.turn").write_text(BOOK.replace("sea", "ocean").replace("Sink", "Dive"))
    status, text = turnto("play sea.turn --load s.json --save s.json")
    assert (status, Path("s.json").read_bytes()) == (2, before)
    assert "no longer has" in text and "sea" not in text


@pytest.mark.printing
@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("rules", [[], *(["--rules", name] for name in system_names())], ids=str)
def test_a_new_book_checks_tests_and_builds(turnto, language, rules):
    name = "моя книга"
    assert turnto(["new", name, "--language", language, *rules])[0] == 0
    for command in ("check", "test", "build"):
        assert turnto([command, name, "--strict"])[0] == 0
    assert sorted(os.listdir("dist")) == [f"{name}.html", f"{name}.json", f"{name}.pdf"]  # noqa: PTH208
    assert turnto(["new", name])[0] == 2


def test_a_failing_walk_fails_the_test(turnto):
    Path("sea.walk").write_text("choose Sail\nexpect paragraph wreck\n")
    status, text = turnto("test sea.turn")
    assert (status, text.startswith("sea.walk:2:1: error")) == (1, True)


def test_help_loads_no_heavy_library():
    script = "import sys, turnto.cli.main; turnto.cli.main.run(['--help']); "
    script += "print({'weasyprint', 'networkx'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("\nset()\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_message_and_status_2(tmp_path):
    (tmp_path / "a.turn").write_text("== a\n! end\n")
    script = "from turnto.cli.main import main; main()"
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-E", "-c", script, "check", tmp_path],
            stdout=full,
            stderr=subprocess.PIPE,
        )
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
