"""After any sequence of edits, the workspace says what a cold check of the same text says."""

import random
import re
from pathlib import Path

import pytest
from PIL import Image

import turnto
from books import ROOT
from random_books import random_book
from turnto.cache import OutOfTime
from turnto.checks import sections, suggestions
from turnto.editor.draft import make_draft
from turnto.files.text import tidy
from turnto.model import assembly
from turnto.syntax.chunks import split_story
from turnto.workspace import buffer as buffers
from turnto.workspace.buffer import Buffer
from turnto.workspace.workspace import Workspace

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
    *("! stat luck = 9", "! stat HOUR = 3", "! flag ЧАС", "! ore iron", "! use own", "! planned"),
    *("! start sea", "! item rope, bulk = 2", "== 9", "! exit sea", "![A bell](bell.png)"),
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


@pytest.fixture(autouse=True)
def short_pieces(monkeypatch):
    """So that these small books are cut as a long one is."""
    monkeypatch.setattr(buffers, "_PIECE_LENGTH", 30)


def seen(snapshot):
    """All that an editor can learn of it, as plain data."""
    stories = [each for each in snapshot.files if each.suffix == ".turn"]
    found = [each for path in stories for each in snapshot.occurrences_in(path)]
    symbols = dict.fromkeys(each.symbol for each in found)
    places = [[snapshot.range_of(each.span) for each in snapshot.index.of(own)] for own in symbols]
    # The index must leave out no chunk that has the name.
    assert {snapshot.range_of(each.span) for each in found} <= {e for own in places for e in own}
    return snapshot.diagnostics, snapshot.problems, snapshot.numbers, places


def assert_as_cold(workspace, drafts, language=None, plays=False):
    warm = workspace.snapshot(drafts, language)
    cold = Workspace(workspace.home).snapshot(drafts, language)
    assert seen(warm) == seen(cold)
    if plays:
        assert make_draft(warm) == make_draft(cold)
    return warm, cold


def type_at_random(home, seed, acts):
    chance, drafts, workspace = random.Random(seed), {}, Workspace(home)
    language = chance.choice([None, None, "ru"])
    paths = [each for each in workspace.snapshot().files if each.is_relative_to(home)]
    for act in range(acts):
        drafts = drafts if act % 8 else {}
        path = chance.choice(paths)
        text = drafts[path] if path in drafts else path.read_bytes().decode()
        # Undoing keeps the book near to sound, where most of the checks have their say.
        texts = edits(text, chance)
        is_undone = chance.random() < 0.7 or re.search("\r(?!\n)|\u2028", texts[-1])
        earlier = workspace.trial(drafts, language), Workspace(home).snapshot(drafts, language)
        for typed in texts + [text] * bool(is_undone):
            drafts = drafts | {path: typed}
            assert_as_cold(workspace, drafts, language, plays=chance.random() < 0.3)
        assert seen(earlier[0]) == seen(earlier[1])
    return workspace.snapshot(drafts, language)


def written(folder, files, line_end="\n"):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.replace("\n", line_end).encode())
    return folder


@pytest.mark.search
@pytest.mark.parametrize("seed", range(4))
def test_a_book_full_of_mistakes(tmp_path, seed):
    last = type_at_random(written(tmp_path, FAULTY, "\r\n" if seed == 0 else "\n"), seed, 20)
    for path, text in last.drafts.items():
        path.write_bytes(text.encode())
    assert turnto.check(tmp_path, language=last.language) == last.diagnostics


@pytest.mark.search
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("files", [RUSSIAN, WITH_RULES, SERIES], ids=["guessed", "rules", "series"])
def test_a_guessed_language_own_rules_and_a_series(tmp_path, files, seed):
    type_at_random(written(tmp_path, files), seed, 30)


@pytest.mark.search
@pytest.mark.parametrize("seed", range(4))
def test_random_books(tmp_path, seed):
    type_at_random(written(tmp_path, {"a.turn": random_book(seed)}), seed, 8)


@pytest.mark.search
@pytest.mark.parametrize("name", ["dark-sphere", "drowned-bell", "three-shores"])
def test_the_sample_books(name):
    type_at_random(ROOT / "book" / name, 1, 1)


@pytest.mark.search
@pytest.mark.parametrize(
    ("files", "line"),
    [
        (FAULTY, "Words, and [[a link -> marke]]. Go to 5."),
        (FAULTY, "* (if has Amber) Leave -> stray"),
        (FAULTY, "! allow no-way-out"),
        (FAULTY, "! gain 9 luck"),
        (FAULTY, "! secret 3 -> sea"),
        (FAULTY, "== markte"),
        (FAULTY, "! flag Anchr"),
        (WITH_RULES, "! dig 40"),
        (WITH_RULES, "! gain tin"),
        (WITH_RULES, "Очень много русских слов, гораздо больше прочих."),
    ],
)
def test_a_line_is_typed_letter_by_letter_and_rubbed_out(tmp_path, files, line):
    workspace = Workspace(written(tmp_path, files))
    for stop in [*range(len(line) + 1), *range(len(line), -1, -4)]:
        text = files["a.turn"].replace("== quay\n", f"== quay\n{line[:stop]}\n")
        assert_as_cold(workspace, {tmp_path / "a.turn": text})


def test_edits_that_change_what_the_rules_are(tmp_path):
    files = {
        "own.rules": "use combat_ratio\nuse smith\nchange rule meal\n    original()\n",
        "smith.rules": "only if used\nattribute edge\nstat FORGE = 1\nrule hone (blade: item)\n"
        '    paper "Hone."\n    set blade.edge = 2\n',
        "a.turn": "! use own\n! item axe\n== a\n\n-> b\n== b\n! let n = 1\n"
        '! fight "Rat", 1, 1\n    ? each_wound\n        ! lose n ENDURANCE\n! end\n',
    }
    workspace = Workspace(written(tmp_path, files))
    fight = '! fight "Cat", 1, 1\n    ? each_round\n        ! lose round MEALS'
    lines = [
        "",
        "Rain.\nSnow.",
        "! gain axe.edge MEALS",
        "! hone axe\n! gain axe.edge MEALS",
        fight,
        "",
    ]
    for line in lines:
        text = files["a.turn"].replace("\n\n", f"\n{line}\n")
        assert_as_cold(workspace, {tmp_path / "a.turn": text}, plays=True)


def test_edits_to_the_hero_and_to_an_offset(tmp_path):
    story = "! stat A = 1, max = start\n! item key\n! offset key +2\n! hero\n    * X: A = 1\n"
    story += "== a\n! gain key\n! roll A\n    ? 0-1\n! secret key -> b\n* Wait -> a\n== b\n! end\n"
    workspace = Workspace(written(tmp_path, {"a.turn": story}))
    edits = [("+2", "+3"), ("A = 1\n==", "key\n=="), ("X:", "X"), ("! offset", "//"), ("", "")]
    for old, new in edits:
        assert_as_cold(workspace, {tmp_path / "a.turn": story.replace(old, new)}, plays=True)


def test_hints_run_out_at_the_same_misspelling(tmp_path, monkeypatch):
    monkeypatch.setattr(suggestions, "_WIDE_SEARCH_BUDGET", 4)
    text = "== lighthouse\n\n* A -> lihgthuose\n* B -> harbuormastre\n== harbourmaster\n! end\n"
    workspace = Workspace(written(tmp_path, {"a.turn": text}))
    for line in ("[[ligthhuose]]", "", "[[harbuormastre]]", "[[zzz]] [[yyy]]", ""):
        assert_as_cold(workspace, {tmp_path / "a.turn": text.replace("\n\n", f"\n{line}\n")})


@pytest.mark.parametrize("seed", range(3))
def test_a_buffer_is_cut_as_its_whole_text_would_be(seed):
    chance = random.Random(seed)
    buffer = Buffer(Path("a.turn"), FAULTY["a.turn"])
    for _ in range(300):
        text = edits(buffer.text, chance)[-1] if buffer.text else FAULTY["a.turn"]
        buffer = Buffer(buffer.path, text, buffer)
        assert buffer.lines == re.split("\r\n|\r|\n", text)
        assert buffer.chunks == split_story(tidy(text))
        start, line = buffer.find_line(row := chance.randrange(len(buffer.lines)))
        assert (line, len(re.findall("\r\n|\r|\n", text[:start]))) == (buffer.lines[row], row)


THREE = "! stat gold\n! flag lit\n== a\n! gain lit\n-> b\n== b\n! gain 1 gold\n-> c\n== c\n! end\n"


@pytest.mark.parametrize(
    ("old", "new", "parsed", "checked"),
    [
        ("== b\n", "== b\nRain.\n\n", ["== b"], ["== b"]),
        ("-> c", "-> a", ["== b"], ["== b"]),
        ("== c", "== d\n! end\n== c", ["== d"], ["== d"]),
        ("! stat gold", "! stat gold = 3", ["! stat gold = 3"], ["! stat gold = 3", "== b"]),
        ("! flag lit\n", "", [], ["== a"]),
    ],
)
def test_only_what_an_edit_can_reach_is_done_again(
    tmp_path, monkeypatch, old, new, parsed, checked
):
    done = {"parsed": [], "checked": []}

    def noting(name, function):
        def noted(chunk, *more):
            done[name].append(getattr(chunk, "chunk", chunk).lines[0])
            return function(chunk, *more)

        return noted

    monkeypatch.setattr(assembly, "parse_chunk", noting("parsed", assembly.parse_chunk))
    monkeypatch.setattr(sections, "_of_lines", noting("checked", sections._of_lines))
    workspace = Workspace(written(tmp_path, {"a.turn": THREE}))
    assert workspace.snapshot().diagnostics == []
    done = {"parsed": [], "checked": []}
    assert not workspace.snapshot({tmp_path / "a.turn": THREE.replace(old, new)}).failure
    workspace.snapshot({tmp_path / "a.turn": THREE.replace(old, new)}).diagnostics.copy()
    assert done == {"parsed": parsed, "checked": checked}


def test_a_check_that_runs_out_of_time_goes_on_from_where_it_was(tmp_path):
    workspace, tries = Workspace(written(tmp_path, WITH_RULES)), 0
    workspace.cache.deadline = 0
    while True:
        try:
            found = workspace.snapshot().diagnostics
            break
        except OutOfTime:
            tries += 1
    assert tries > 5
    assert found == turnto.check(tmp_path)


def test_changes_on_disk_are_followed(tmp_path):
    workspace = Workspace(written(tmp_path, WITH_RULES))
    changes = [
        lambda: (tmp_path / "a.turn").write_text(
            WITH_RULES["a.turn"] + "== bell\n![](b.png)\n! end"
        ),
        lambda: Image.new("L", (2, 2)).save(tmp_path / "b.png"),
        lambda: (tmp_path / "book.toml").write_text('[lint]\nunreachable-paragraph = "off"\n'),
        lambda: (tmp_path / "own.rules").write_text(WITH_RULES["own.rules"].replace("> 3", "> 1")),
        lambda: (tmp_path / "b.turn").write_text("== sea\n! end\n"),
        lambda: (tmp_path / "b.turn").unlink(),
    ]
    for change in changes:
        before = workspace.snapshot().diagnostics
        change()
        workspace.disk_changed()
        assert before != workspace.snapshot().diagnostics == turnto.check(tmp_path)


def test_a_story_that_is_changed_or_deleted_is_noticed_without_being_told(tmp_path):
    workspace = Workspace(written(tmp_path, {"a.turn": "== a\n-> b\n", "b.turn": "== b\n! end\n"}))

    def codes(prose):
        snapshot = workspace.snapshot({tmp_path / "a.turn": f"== a\n{prose}\n-> b\n"})
        return [each.code for each in snapshot.diagnostics]

    assert codes("Rain.") == []
    (tmp_path / "b.turn").write_text("== b\n")
    assert codes("Snow.") == ["dead-end"]
    (tmp_path / "b.turn").unlink()
    assert codes("Hail.") == ["unknown-paragraph"]


def test_a_dead_end_does_not_hide_a_faulty_wording_from_play(tmp_path):
    story = WITH_RULES["a.turn"].replace("! dig 3", "! dig 0").replace("! end\n", "")
    draft = make_draft(Workspace(written(tmp_path, WITH_RULES | {"a.turn": story})).snapshot())
    assert [(each.code, each.line) for each in draft.stops] == [("rule-fault", 6)]
    assert list(draft.dead_ends) == ["stray"]
