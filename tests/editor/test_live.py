"""Findings that follow typing are those of a whole check of the same text."""

import random
import re
from pathlib import Path

import pytest

from books import ROOT
from random_books import random_book
from turnto.checks import suggestions
from turnto.checks.report import check_book
from turnto.diagnostics import Span
from turnto.editor.project import Project
from turnto.paper.dry_run import dry_run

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
WITH_RULES = {
    "own.rules": """\
stat HOUR (ru ЧАС)
data level (depth: number)
    once
data exit (to: paragraph)
    once
kind ore
    wording gain "dig to {given(level).depth}"
rule dig (depth: number)
    paper
        if depth > 3
            reject "No."
        say "Dig {6 / depth}."
rule leave
    paper "Leave for {given(exit).to}."
    -> given(exit).to
""",
    "a.turn": """\
! use own
! ore tin
! item rope
== quay
Rain.
! dig 3
! gain 1 ЧАС
* On -> sea
= One
! level 5
! exit stray
== sea
! gain tin
Waves.
! dig 2 as "Dig."
! leave
== stray
Quiet.
! end
""",
}
SERIES = {
    "series.toml": 'books = ["one", "two", "three"]\n',
    "book.toml": '[lint]\ntyped-number = "error"\ndead-end = "warning"\n',
    "one/numbers.toml": 'format = "turnto-numbers"\nversion = 1\n[paragraphs]\nquay = 1\nold = 9\n',
    "one/a.turn": "! codeword Amber\n== quay\nRain.\n* On -> sea\n* Far -> three/9\n\n"
    "== sea\nTurn to 9.\n! gain Amber\n-> two/stray\n",
    "two/a.turn": "== stray\nDust.\n* Back -> one/quay\n* Rest\n    ! end\n",
    "three/a.turn": "! planned\n== 9\nSoon.\n-> one/sea\n",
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
    *("! dig 4", "! dig 0", "! dig 1, rope", "! gain tin", "-> three/1", "! level 2"),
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


def after(project, drafts, language=None):
    """The same project if it could follow, and else a new one. Either must agree with `check`."""
    fresh = Project(project.home, drafts, language)
    problems = project.problems_after(drafts)
    if problems is None:
        project, problems = fresh, fresh.problems
    if not fresh.failure:
        found = [each for own in problems.values() for _, each in own]
        expected = check_book(fresh.book, language, dry_run)
        assert found == [each for each in expected if Path(each.file) in problems]
        for place, each in (pair for own in problems.values() for pair in own):
            span = Span("", each.line, each.column, each.length)
            assert place == fresh.buffer(place.path).stretch(span)
    return project


def type_at_random(home, seed, acts):
    """Gives the share of the keystrokes that were followed without reading the book again."""
    chance, drafts, followed = random.Random(seed), {}, []
    language = chance.choice([None, None, "ru"])
    project = Project(home, {}, language)
    paths = [each for each in project.files if each.suffix == ".turn"]
    for act in range(acts):
        # A mistake that stays may have every later keystroke read the whole book.
        drafts = drafts if act % 8 else {}
        path = chance.choice(paths)
        text = drafts[path] if path in drafts else path.read_bytes().decode()
        # Undoing keeps the book near to sound, where most of the checks have their say.
        texts = edits(text, chance)
        is_undone = chance.random() < 0.7 or re.search("\r(?!\n)|\u2028", texts[-1])
        for typed in texts + [text] * bool(is_undone):
            drafts = drafts | {path: typed}
            later = after(project, drafts, language)
            followed.append(later is project)
            project = later
    return sum(followed) / len(followed)


def written(folder, files, line_end="\n"):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.replace("\n", line_end).encode())
    return folder


@pytest.mark.parametrize("seed", range(4))
def test_a_book_full_of_mistakes(tmp_path, seed):
    written(tmp_path, FAULTY, "\r\n" if seed == 0 else "\n")
    assert type_at_random(tmp_path, seed, 40) > 0.2


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("files", [RUSSIAN, WITH_RULES, SERIES], ids=["guessed", "rules", "series"])
def test_a_guessed_language_own_rules_and_a_series(tmp_path, files, seed):
    assert type_at_random(written(tmp_path, files), seed, 30) > 0.1


@pytest.mark.parametrize("seed", range(4))
def test_random_books(tmp_path, seed):
    assert type_at_random(written(tmp_path, {"a.turn": random_book(seed)}), seed, 10) > 0.2


@pytest.mark.parametrize("name", ["dark-sphere", "drowned-bell", "three-shores"])
def test_the_sample_books(name):
    assert type_at_random(ROOT / "book" / name, 1, 3) > 0.2


@pytest.mark.parametrize(
    ("files", "line", "is_followed"),
    [
        (FAULTY, "Words, and [[a link -> marke]]. Go to 5.", True),
        (FAULTY, "* (if has Amber) Leave -> stray", True),
        (FAULTY, "! allow no-way-out", True),
        (FAULTY, "! gain 9 luck", False),
        (FAULTY, "! secret 3 -> sea", False),
        (FAULTY, "== attic", False),
        (FAULTY, "! flag lit", False),
        (WITH_RULES, "! dig 40", True),
        (WITH_RULES, "! gain tin", True),
        (WITH_RULES, "Очень много русских слов, гораздо больше прочих.", False),
    ],
)
def test_a_line_is_typed_letter_by_letter_and_rubbed_out(tmp_path, files, line, is_followed):
    first = project = Project(written(tmp_path, files), {})
    for stop in [*range(len(line)), *range(len(line), -1, -1)]:
        text = files["a.turn"].replace("== quay\n", f"== quay\n{line[:stop]}\n")
        project = after(project, {tmp_path / "a.turn": text})
    assert (project is first) == is_followed


def test_hints_run_out_at_the_same_misspelling(tmp_path, monkeypatch):
    monkeypatch.setattr(suggestions, "_WIDE_SEARCH_BUDGET", 4)
    text = "== lighthouse\n\n* A -> lihgthuose\n* B -> harbuormastre\n== harbourmaster\n! end\n"
    project = Project(written(tmp_path, {"a.turn": text}), {})
    for line in ("[[ligthhuose]]", "", "[[harbuormastre]]", "[[zzz]] [[yyy]]", ""):
        drafts = {tmp_path / "a.turn": text.replace("\n\n", f"\n{line}\n")}
        assert after(project, drafts) is project
