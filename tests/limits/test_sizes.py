"""Files at and past the limits of size."""

import json

import pytest

import turnto
from limits.processes import capped
from turnto import limits
from turnto.cli import main
from turnto.files import size_limits

STORY = "== a\n! end\n"


@pytest.mark.parametrize(
    ("name", "piece", "count", "cause"),
    [
        ("a.turn", "a", limits.LARGEST_TEXT + 1, "the most is 64 MB"),
        ("a.turn", "a\n", limits.MOST_LINES + 1, "over 500000 lines"),
        ("a.turn", "*", limits.MOST_SIGNS + 1, "over 2000000 brackets"),
        ("a.turn", "== a\n", limits.MOST_PARAGRAPHS + 1, "over 100000"),
        ("a.twee", ":: a\n", limits.MOST_LINES + 1, "over 500000 lines"),
        ("a.txt", "a\n", limits.MOST_MANUSCRIPT_LINES + 1, "too large to import"),
        ("a.fb2", "<p>a</p>", limits.MOST_LINES + 1, "too large to import"),
        ("a.json", "[", limits.MOST_JSON_SIGNS + 1, "over 12000000 brackets"),
        ("a.json", "[", 100_000, "JSON"),
    ],
)
def test_too_much_is_refused(tmp_path, name, piece, count, cause):
    (tmp_path / name).write_text(piece * count)
    done = capped(tmp_path, "play", name)
    (tmp_path / name).unlink()
    assert (done.returncode, name in done.stderr, cause in done.stderr) == (2, True, True)


@pytest.mark.parametrize(
    ("arguments", "name", "limit"),
    [
        (["big.json"], "big.json", limits.LARGEST_BUNDLE),
        (["a.turn", "--load", "big.json"], "big.json", limits.LARGEST_SAVE),
        (["big.docx"], "big.docx", limits.LARGEST_FILE),
    ],
)
def test_a_large_file_is_refused_unread(tmp_path, monkeypatch, capsys, arguments, name, limit):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.turn").write_text(STORY)
    with (tmp_path / name).open("wb") as file:
        file.truncate(limit + 1)
    assert main.run(["play", *arguments]) == 2
    assert f"the most is {limit >> 20} MB" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("limit", "total"),
    [("LARGEST_TEXT", 56), ("MOST_LINES", 7), ("MOST_SIGNS", 7), ("MOST_PARAGRAPHS", 2)],
)
def test_all_of_a_books_files_count_together(tmp_path, monkeypatch, limit, total):
    (tmp_path / "1.turn").write_text("! use own\n== a\n-> b\n")
    (tmp_path / "2.turn").write_text("== b\nЯ.\n! end\n", "utf-8")
    (tmp_path / "own.rules").write_text("stat LUCK = 12345678\n")
    monkeypatch.setattr(size_limits, limit, total)
    assert len(turnto.load(tmp_path).paragraphs) == 2
    monkeypatch.setattr(size_limits, limit, total - 1)
    with pytest.raises(turnto.FileError, match="separate books"):
        turnto.load(tmp_path)


def test_running_out_of_memory_is_said_plainly(tmp_path):
    (tmp_path / "a.turn").write_text(STORY)
    greedy = """\
from turnto.files import sources
sources.read_text = lambda _: [bytes(2**24) for _ in range(2**10)]
"""
    done = capped(tmp_path, "check", "a.turn", prelude=greedy)
    assert (done.returncode, done.stderr.split(".")[0]) == (
        2,
        "There is not enough memory for this",
    )


def test_a_long_chain_of_rules_files_is_refused_plainly(tmp_path, capsys):
    (tmp_path / "a.turn").write_text(f"! use r0\n{STORY}")
    for number in range(600):
        (tmp_path / f"r{number}.rules").write_text(f"use r{number + 1}\n")
    assert main.run(["check", str(tmp_path)]) == 2
    assert "too long a chain" in capsys.readouterr().err


def test_half_of_a_surrogate_pair_is_replaced(tmp_path):
    bundle = turnto.compile(turnto.load_text(STORY)) | {"title": "\ud800 😀 \\ud800 \udc00"}
    (tmp_path / "a.json").write_text(json.dumps(bundle))
    assert turnto.load_bundle(tmp_path / "a.json")["title"] == "\ufffd 😀 \\ud800 \ufffd"
