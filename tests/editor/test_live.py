"""Findings that follow typing are those of a whole check of the same text."""

import random
from pathlib import Path

import pytest

from books import ROOT
from random_books import random_book
from turnto.checks.report import check_book
from turnto.diagnostics import Span
from turnto.editor.project import Project
from turnto.export.rehearsal import rehearse

FAULTY = {
    "a.turn": """\
! codeword Anchor
! codeword Ashes
! codeword Amber
! item rope
! stat gold = 3
! stat luck = 2

= Before you begin
Take a pencil, and turn to [[quay]].

== quay
Gulls. Turn to 77. {gold}
! gain Anchor
* (if has Ashes) Swim -> sea
* Walk -> markte
* Pray -> chapel

== market
! let gold = 2
! if has Anchr
    -> quay
! roll 1d6 + luck
    ? 3-5 -> sea
    ? 5-7 -> marked

== marked
! if has rope
- Go back -> quay
-> quay
Never read.

== chapel
! detour bell
! if gold > 2 -> sea
""",
    "b.turn": """\
== sea
! allow typed-number
Waves. Go to 12.
! end victory

== bell
It rings. ![A bell](bell.png)
! return

== stray
! return

== sea
Again.

== loop
Round [[again -> loop]].

== 40
! secret 41 -> loop
! end
""",
}
RUSSIAN = {
    "книга.turn": "! слово Якорь\n== пристань\nЧайки.\n* Go -> море\n\n== море\nSea.\n! конец\n"
}
PIECES = [
    *'aeя .*[]{}()!?=\\"\n\n\t',
    *("\n\n", "    ", "\r\n", "\r", "\u2028", "е\u0308", "\u200b", "🔔", "// ", " -> ", "[[", "]]"),
    *(" turn to 9.", " Много русских слов подряд.", " plenty of English words", "{gold}"),
]
LINES = [
    *("== new", "== sea", '== quay "Title"', "= Page", "! codeword Late", "! language ru"),
    *("! end", "! return", "! else", "! once", "! allow dead-end", "! allow unreachable-paragraph"),
    *("! gain Amber", "! lose luck", "! gain rope", "! set gold = 1 / 0", "! if has Amber"),
    *("! let n = 1d6", "! roll n", "    ? 1-3 -> sea", "! secret 7 -> sea", "! gain f(rope)"),
    *("* On -> stray", "-> marke", "See [[the sea -> sea]].", "! detour stray", "-> Before"),
]


def edits(text, chance):
    """The texts on the way through one act of typing."""
    lines = text.split("\n")
    at, row = chance.randrange(len(text) + 1), chance.randrange(len(lines))
    start = sum(len(each) + 1 for each in lines[:row])
    match chance.randrange(7):
        case 0 | 1:
            return [text[:at] + chance.choice(PIECES) + text[at:]]
        case 2:
            return [text[:at] + text[at + chance.choice([1, 1, 2, 9, 60]) :]]
        case 3:
            return ["\n".join(lines[:row] + lines[row + 1 :])]
        case 4:
            return [text[:start] + chance.choice(lines) + "\n" + text[start:]]
    line = chance.choice(LINES if chance.random() < 0.5 else lines)[:80]
    stops = sorted({*chance.choices(range(len(line) + 1), k=3), len(line)})
    return [text[:start] + line[:stop] + "\n" + text[start:] for stop in stops]


def type_at_random(home, seed, acts):
    """Gives the share of the keystrokes that were followed without reading the book again."""
    chance, drafts, followed = random.Random(seed), {}, []
    language = chance.choice([None, None, "ru"])
    project = Project(home, {}, language)
    paths = [each for each in project.files if each.suffix == ".turn"]
    for _ in range(acts):
        path = chance.choice(paths)
        text = drafts[path] if path in drafts else path.read_bytes().decode()
        # Undoing keeps the book near to sound, where most of the checks have their say.
        for typed in edits(text, chance) + [text] * (chance.random() < 0.7):
            drafts = drafts | {path: typed}
            fresh = Project(home, drafts, language)
            problems = project.problems_after(drafts)
            followed.append(problems is not None)
            if problems is None:
                project, problems = fresh, fresh.problems
            if not fresh.failure:
                found = [each for own in problems.values() for _, each in own]
                expected = check_book(fresh.book, language, rehearse)
                assert found == [each for each in expected if Path(each.file) in problems]
                for own, (place, each) in ((p, e) for p in problems for e in problems[p]):
                    assert place == fresh.buffer(own).stretch(
                        Span("", each.line, each.column, each.length)
                    )
    return sum(followed) / len(followed)


def written(folder, files, line_end="\n"):
    for name, text in files.items():
        (folder / name).write_bytes(text.replace("\n", line_end).encode())
    return folder


@pytest.mark.parametrize("seed", range(6))
def test_a_book_full_of_mistakes(tmp_path, seed):
    written(tmp_path, FAULTY, "\r\n" if seed == 0 else "\n")
    assert type_at_random(tmp_path, seed, 50) > 0.2


@pytest.mark.parametrize("seed", range(3))
def test_a_book_whose_language_is_guessed(tmp_path, seed):
    type_at_random(written(tmp_path, RUSSIAN), seed, 40)


@pytest.mark.parametrize("seed", range(4))
def test_random_books(tmp_path, seed):
    assert type_at_random(written(tmp_path, {"a.turn": random_book(seed)}), seed, 15) > 0.2


@pytest.mark.parametrize("name", ["dark-sphere", "drowned-bell", "three-shores"])
def test_the_sample_books(name):
    assert type_at_random(ROOT / "book" / name, 1, 5) > 0.2
