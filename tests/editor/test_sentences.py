"""What an editor does with commands in a sentence, and with their guards."""

import pytest

import turnto
from editor.test_draft import draft_of, play, stop_of
from turnto.bundle.format import plain_text
from turnto.editor.completion import completions
from turnto.editor.fixes import fixes
from turnto.editor.highlighting import colours
from turnto.editor.hover import hover
from turnto.editor.overview import entries
from turnto.editor.preview import preview_at
from turnto.editor.rename import rename
from turnto.editor.search import Search, matches, replacement
from turnto.editor.walk_quotes import edits_to_walks

HEAD = """\
! use skill_stamina_luck
! stat SKILL = 7
! item net
! stat gold = 5
"""
STORY = f"""{HEAD}== marsh
If you lose heart, [[(if has net as "with a net") lose the net ! lose net ! gain 2 gold]].
[[Roll one die ! roll 1d6]] and [[test your Skill ! test_skill]].
On a 1, [[(? 1) pay 1 gold ! lose 1 gold]]; [[(else) read on !]].
You may [[(may) take a net ! gain net]], or [[(? failure) ford]]. Else [[(? success) go -> end]].

== ford
[[Fight the rat ! fight "Marsh rat", 5, \\
    4]] to the end, and [[look round ! detour well]].
-> end

== well
! return
== end
! end
"""


@pytest.fixture
def story(desk):
    desk.write({"a.turn": STORY, "walks/a.walk": "dice 1 1 1 1 1 1 1\nchoose take a net\n"})
    assert [each.code for each in desk.file("a.turn")[0].diagnostics] == []
    return desk


def test_colours_tell_words_from_guards_and_commands(story):
    snapshot, path = story.file("a.turn")
    found = [(at.line, story.text(snapshot, at), colour) for at, colour in colours(snapshot, path)]

    def on(*lines):
        return " ".join(f"{text}:{colour[:3]}" for line, text, colour in found if line in lines)

    assert on(5) == (
        '[[:ope if:key has:key net:nam as:key "with a net":str !:ope lose:key net:nam '
        "!:ope gain:key 2:num gold:nam ]]:ope"
    )
    assert "?:ope failure:out ford:par ]]:ope" in on(8)
    assert on(11, 12).startswith('[[:ope !:ope fight:rou "Marsh rat":str 5:num 4:num ]]:ope [[')


@pytest.mark.parametrize(
    ("line", "offered", "not_offered"),
    [
        ("Now [[lose heart ! ", {"lose", "roll", "fight"}, {"if", "item", "net", "marsh"}),
        ("Now [[! lo", {"lose"}, {"title"}),
        ('"Run," she says, "and [[fall ! lose 2 ', {"STAMINA"}, {"lose"}),
        ("[[(may) take it ! lose net ! ga", {"gain"}, {"net"}),
        ('[[A rat ! fight "Rat ! x", ', {"skill = "}, {"lose"}),
        ('[[A rat ! fight "Rat", \\\n  sk', {"skill = "}, {"lose"}),
        ("[[See it ! detour ", {"well"}, {"net"}),
        ("[[(m", {"may", "must", "then", "else"}, {"marsh"}),
        ("[[(if (gold + 1) > 2 and has ", {"net"}, {"marsh"}),
        ("[[(must, if (gold) > 2) ", {"marsh"}, {"net"}),
        ("[[Test it ! test_luck]], and [[(? ", {"lucky", "unlucky", "else"}, {"net", "win"}),
        ("! test_skill\n* (must, ? s", {"success"}, {"lucky", "win"}),
        ('[[Rat ! fight "Rat", 5, 5]]\n    ? ', {"win"}, {"lucky"}),
        ("[[Done ! lose net]] Run ! lo", set(), {"lose", "net", "marsh"}),
        ("[[lose two ", set(), {"lose", "net", "marsh"}),
    ],
)
def test_completion(desk, line, offered, not_offered):
    text = f"{STORY}== new\n{line}"
    snapshot, path = desk.write({"a.turn": text}).file("a.turn")
    lines = text.split("\n")
    texts = {each.text for each in completions(snapshot, path, len(lines) - 1, len(lines[-1]))[1]}
    assert (offered - texts, not_offered & texts) == (set(), set())


def test_hover_gives_the_odds_of_the_roll_under_the_cursor(story):
    assert hover(*story.at("a.turn", "Roll o|ne")).endswith("- 1: 16.7%\n- else: 83.3%")
    # Two dice show 7 or less in 21 ways of 36.
    assert hover(*story.at("a.turn", "test y|our")).endswith("- success: 58.3%\n- failure: 41.7%")
    assert hover(*story.at("a.turn", "1d6]] a|nd")) is None
    assert "Gained in: marsh\n\nLost in: marsh" in hover(*story.at("a.turn", "! lose n|et"))


def test_odds_names_each_roll_of_a_sentence(story):
    rolls = turnto.odds(turnto.load(story.folder), seconds=2).rolls
    assert [each.command for each in rolls] == ["roll 1d6", "test_skill", 'fight "Marsh rat", 5, 4']


@pytest.mark.parametrize(
    ("cursor", "changes"),
    [
        ("has n|et", ["item net", "has net", "! lose net", "! gain net"]),
        ("detour w|ell", ["detour well", "== well"]),
        ("failure) f|ord", ["failure) ford", "== ford"]),
    ],
)
def test_a_rename_changes_the_code_and_not_the_words(story, cursor, changes):
    snapshot, *at = story.at("a.turn", cursor)
    story.apply(snapshot, rename(snapshot, *at, "new"))
    expected = STORY
    for old in changes:
        expected = expected.replace(old, old.rpartition(" ")[0] + " new")
    assert story.read("a.turn") == expected


@pytest.mark.parametrize(
    ("words", "count"), [("lose", 2), ("net", 3), ("rat", 2), ("may", 1), ("else", 1), ("4", 0)]
)
def test_a_search_of_the_prose_finds_the_words_and_not_the_code(story, words, count):
    search = Search(words, prose_only=True, whole_words=True)
    assert len([*matches(story.file("a.turn")[0], search)]) == count


def test_a_walk_follows_the_words_of_an_action(story):
    snapshot, search = story.file("a.turn")[0], Search("net", prose_only=True)
    edits = [replacement(snapshot, search, at, "creel") for at in matches(snapshot, search)]
    story.apply(snapshot, [*edits, *edits_to_walks(snapshot, edits, search, "creel", True)])
    assert "[[(may) take a creel ! gain net]]" in story.read("a.turn")
    assert "choose take a creel" in story.read("walks/a.walk")


def test_lists_and_the_map_have_a_sentences_words_and_links(story):
    marsh, ford, *_ = entries(story.file("a.turn")[0])
    assert (ford.opening, ford.words) == ("Fight the rat to the end, and look round.", 9)
    assert (marsh.leads_to, ford.leads_to) == (["ford", "end"], ["well", "end"])


@pytest.mark.parametrize(
    ("line", "title", "mended"),
    [
        ("[[Pay ! lsoe gold]].", "Change to “lose”", "[[Pay ! lose gold]]."),
        ("[[(may) Pay ! lose gild]].", "Change to “gold”", "[[(may) Pay ! lose gold]]."),
        ("[[Take it ! gain rope]].", "Declare the item “rope”", "! item rope\n== a\n[[Take"),
        ("[[See ! detour cave]].", "Create the paragraph “cave”", "! end\n\n== cave\n"),
    ],
)
def test_quick_fixes(desk, line, title, mended):
    snapshot, path = desk.write({"a.turn": f"{HEAD}== a\n{line}\n! end\n"}).file("a.turn")
    found = {
        x.title: x.edits[0] for each in snapshot.problems[path] for x in fixes(snapshot, *each)
    }
    assert mended in snapshot.buffer(path).edited([found[title]])


@pytest.mark.parametrize(
    "faulty",
    [
        "Or [[(? 2, 3-6) pay ! lose 2 gild]].",
        "Or [[(else) pay ! lose (]].",
        'Or [[(if has nit, ? 2+ as "if so") pay ! lose 1 gold]].',
    ],
)
def test_a_draft_plays_a_roll_whose_other_outcome_is_on_a_faulty_line(tmp_path, faulty):
    lines = f"[[Roll ! roll 1d6]]. [[(? 1) Take it ! gain net]].\n* Wait\n! gain 1 gold\n{faulty}"
    draft = draft_of(tmp_path, f"{HEAD}== a\n{lines}\n! end\n")
    shown = [plain_text(each["text"]) for each in play(draft).events if each["type"] == "text"]
    assert shown == ["Roll. Take it."]
    assert stop_of(draft, 2)[2] == 9


def test_a_draft_offers_a_faulty_choice_on_its_own_outcome(tmp_path):
    lines = "! roll 1d2 + 1\n* (? 2-3, if has nit) Swim -> b\n* (? else) Walk -> b"
    draft = draft_of(tmp_path, f"{HEAD}== a\n{lines}\n== b\n! end\n")
    assert [each.text for each in play(draft).choices] == ["⚠ Swim"]


@pytest.mark.parametrize("command", ["gain net", "gain nit", "gain (", "fight 3", "roll 1d6"])
def test_the_print_preview_survives_a_faulty_command(desk, command):
    text = f"{HEAD}== a\nMud.\nNow [[take it ! {command}]] or [[(? win) go -> a]].\n! end\n"
    preview = preview_at(*desk.write({"a.turn": text}).at("a.turn", "M|ud")[:3])
    assert preview.errors and "Mud." in repr(preview.excerpt)
