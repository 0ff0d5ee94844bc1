"""`turnto odds` as it is typed."""

import json
import subprocess
import sys

import pytest

from books import ROOT
from turnto.cli.main import run
from turnto.resources import catalogue

STORY = """\
! язык ru
! правила fabled_lands
== Мост
! проверка ЛОВКОСТЬ, сложность = 9
    ? успех
        ! конец победа
    ? провал
! конец гибель
"""


@pytest.fixture
def said(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "story.turn").write_text(STORY, encoding="utf-8")

    def say(*arguments, status=0, path="story.turn"):
        assert run(["odds", str(path), *arguments]) == status
        captured = capsys.readouterr()
        return json.loads(captured.out) if "json" in arguments else captured.out + captured.err

    return say


def test_json_names_a_rules_files_outcomes_in_english(said):
    document = said("--format", "json")
    (roll,) = document["rolls"]
    assert roll["paragraph"] == "Мост"
    assert roll["outcomes"] == pytest.approx({"success": 26 / 36, "failure": 10 / 36})
    assert document["victory"] == pytest.approx({"best_play": 26 / 36, "random_play": 26 / 36})


def test_text_is_in_the_books_language_unless_another_is_asked_for(said):
    assert "story.turn:4: Мост: проверка ЛОВКОСТЬ, сложность = 9\n  успех     72,2%" in said()
    assert "  success    72.2%  ██████████████        26/36\n" in said("--language", "en")


@pytest.mark.parametrize("name", ["AGILITY", "ловкость", "Thievery "])
def test_a_stat_is_set_by_any_of_its_names(said, name):
    document = said("--set", "RANK=2", "--set", f"{name}=6,COMBAT=1", "--format", "json")
    assert document["rolls"][0]["fractions"]["success"] == "33/36"


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("AGILITY", "is not a setting"),
        ("AGILITY=1d6", "is not a setting"),
        ("AGILTY=3", "Did you mean “AGILITY”?"),
        ("zzz=3", "It has these: RANK, STAMINA"),
        ("DEFENCE=3", "worked out from other stats"),
        ("AGILITY=-1", "cannot be less than 0"),
        ("AGILITY=" + "9" * 18, "cannot be more than"),
    ],
)
def test_a_bad_setting_is_wrong_usage(said, setting, words):
    assert (
        words in said("--set", setting, "--language", "en", "--format", "json", status=2)["error"]
    )


def test_a_book_with_errors_is_refused(said, tmp_path):
    (tmp_path / "story.turn").write_text("== a\n-> nowhere\n")
    assert said("--format", "json", status=1)["diagnostics"][0]["code"] == "unknown-paragraph"


def test_too_many_states_point_to_playtest(said):
    output = said("--seconds", "0.2", "--book", "reed", path=ROOT / "book/three-shores")
    assert "turnto playtest" in output
    assert "copper/берлога: проверка ВЫЖИВАНИЕ, сложность = 12\n  успех" in output


def test_both_languages_have_every_phrase():
    assert catalogue("en", "odds").keys() == catalogue("ru", "odds").keys()


def test_the_command_line_starts_without_numpy():
    code = "import sys, turnto.cli.odds; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(("command", "words"), [("odds", "72,2"), ("prove", "Мост")])
def test_the_report_has_what_the_command_found(tmp_path, command, words):
    (story := tmp_path / "story.turn").write_text(STORY, encoding="utf-8")
    assert run([command, str(story), "--report", str(page := tmp_path / "page.html")]) == 0
    assert words in page.read_text(encoding="utf-8")
