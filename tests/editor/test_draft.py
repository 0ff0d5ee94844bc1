"""The bundle of a book with errors."""

import os
import random
import shutil
from pathlib import Path

import pytest

from turnto.bundle.validation import check_bundle
from turnto.editor.draft import Draft, make_draft
from turnto.editor.patches import STOP
from turnto.errors import PlayError
from turnto.runtime.game import Game
from turnto.workspace.workspace import Workspace

ROOT = Path(__file__).parents[2]
DAMAGED_COPIES = int(os.environ.get("TURNTO_DAMAGED_COPIES", "3"))


def draft_of(folder: Path, story: str, rules: str | None = None) -> Draft:
    (folder / "book.turn").write_text(story, encoding="utf-8")
    if rules is not None:
        (folder / "own.rules").write_text(rules, encoding="utf-8")
    return make_draft(Workspace(folder).snapshot())


def play(draft: Draft, *choices: int) -> Game:
    assert draft.bundle is not None
    game = Game(draft.bundle)
    for number in choices:
        game.choose(number)
    return game


def stop_of(draft: Draft, *choices: int) -> tuple[str, str, int]:
    with pytest.raises(PlayError) as caught:
        play(draft, *choices)
    stop = draft.stops[int((caught.value.rejected or "").removeprefix(STOP))]
    return stop.code, Path(stop.file).name, stop.line


@pytest.mark.parametrize(
    ("lines", "choices", "code", "line"),
    [
        ("! gain (", [], "syntax", 7),
        ("! gain Nothing", [], "undefined-codeword", 7),
        ("-> nowhere", [], "unknown-paragraph", 7),
        ("Go [[up -> good]] or [[down -> nowhere]].", [2], "unknown-paragraph", 7),
        ("* Up -> good\n* (if 3 >) Down -> good", [2], "syntax", 8),
        ("! if 1 = 2 -> good\n! else if ( -> good\n! else -> good", [], "syntax", 8),
        ("! roll 1d6\n    ? 1-3 -> good\n    ? 4- -> good", [], "syntax", 9),
        ("![A view](missing.png)\n! end", [], "bad-picture", 7),
    ],
)
def test_only_the_play_that_meets_an_error_stops(tmp_path, lines, choices, code, line):
    story = f"== hall\n* Left -> good\n* Right -> bad\n== good\n! end victory\n== bad\n{lines}\n"
    draft = draft_of(tmp_path, story)
    assert play(draft, 1).ending == "victory"
    stopped = stop_of(draft, 2, *choices)
    assert stopped == (code, "book.turn", line)


def test_a_bad_declaration_is_blamed_where_its_name_is_used(tmp_path):
    story = (
        "! stat gold = 1d\n! codeword Key,, Bell\n== hall\n! gain Bell\n"
        "* Leave\n    ! end\n* Pay\n    ! lose 1 gold\n    ! end\n"
    )
    draft = draft_of(tmp_path, story)
    assert [each.line for each in draft.left_out] == [1, 2]
    assert play(draft, 1).codewords == ["Bell"]
    assert stop_of(draft, 2) == ("syntax", "book.turn", 1)


def test_a_bad_rule_stops_only_those_who_call_it(tmp_path):
    rules = 'rule rest\n    paper "Rest."\n    let x = = 1\n'
    story = "! use own\n== hall\n* Leave\n    ! end\n* Sleep\n    ! rest\n    ! end\n"
    draft = draft_of(tmp_path, story, rules)
    assert play(draft, 1).ending == "end"
    assert stop_of(draft, 2)[1] == "own.rules"


def test_a_dead_end_plays_to_its_last_word(tmp_path):
    draft = draft_of(tmp_path, "== hall\nIt is dark.\n")
    assert play(draft).stuck
    assert draft.dead_ends["hall"].line == 1


def test_numbers_and_back_pages_are_as_written(tmp_path):
    rooms = "".join(f"== r{n}\n* On -> r{n + 1}\n" for n in range(20))
    draft = draft_of(tmp_path, f"{rooms}= Afterword\nThanks.\n")
    assert draft.bundle is not None
    numbers = {each["id"]: each["number"] for each in draft.bundle["paragraphs"]}
    assert Workspace(tmp_path).snapshot().numbers.items() <= numbers.items()
    assert draft.bundle["books"][0]["back"] == "afterword"


def test_a_book_with_no_paragraph_says_so(tmp_path):
    draft = draft_of(tmp_path, "Once upon a time.\n")
    assert (draft.bundle, draft.stops[0].code) == (None, "empty-book")


def damaged(text: str, chance: random.Random) -> str:
    lines = text.split("\n")
    code = [at for at, line in enumerate(lines) if line.strip() and not line.strip()[0].isupper()]
    for at in chance.choices(code or [0], k=chance.choice([1, 1, 3, 10])):
        line = lines[at]
        cut = chance.randrange(len(line) + 1)
        lines[at] = chance.choice(
            [
                "",
                line[:cut],
                line[:cut] + line[cut + 1 :],
                line[:cut] + chance.choice('x9("[]*=,\\{ ') + line[cut:],
                f"    {line}",
                line.strip(),
                chance.choice(lines),
            ]
        )
    return "\n".join(lines)


@pytest.mark.search
@pytest.mark.parametrize("sample", ["drowned-bell", "three-shores", "dark-sphere"])
def test_damaged_samples_still_make_a_sound_bundle(tmp_path, sample):
    folder = Path(shutil.copytree(ROOT / "book" / sample, tmp_path / sample))
    # Copies beside the book stand in for the built-in rules, so that they can be damaged too.
    shutil.copytree(ROOT / "grammar" / "rules", folder, dirs_exist_ok=True)
    sources = sorted(Workspace(folder).snapshot().files)
    for seed in range(DAMAGED_COPIES):
        chance = random.Random(seed)
        path = chance.choice([each for each in sources if each.is_relative_to(folder)])
        snapshot = Workspace(folder).snapshot({path: damaged(path.read_text("utf-8"), chance)})
        draft = make_draft(snapshot)
        assert draft.bundle is not None, (seed, path.name, draft.stops[0])
        check_bundle(draft.bundle)
        assert {*draft.stops, *draft.left_out} <= set(snapshot.diagnostics)
