"""The form that gives words a command, and the other forms beside such words."""

import json

import pytest

from books import ROOT
from editor.test_inserting import codes, put
from turnto.editor.draft import make_draft
from turnto.editor.insert.answers import Answers, CannotInsert
from turnto.editor.insert.insertion import first_answers, insert
from turnto.editor.insert.mechanic import read_mechanic, write_mechanic
from turnto.editor.insert.source_text import Writer
from turnto.syntax.brackets import brackets_in
from turnto.workspace.buffer import Edit, Range
from turnto.workspace.workspace import Workspace

SKILL = """\
! use skill_stamina_luck
! stat gold "Gold Piece|Gold Pieces" = 9
! item rope "coil of rope"
! item sword
! item magic_sword "magic sword"
! item lantern
! codeword Anchor
! counter Quay
! item cross_staff
! item axe_2
! codeword Gai_River, mark_1_6
! group light "a light": lantern
"""
LANDS = "! use fabled_lands\n"
RUSSIAN = """\
! язык ru
! правила skill_stamina_luck
! параметр золото "монета|монеты|монет" = 9
! предмет верёвка
! предмет меч
! слово Якорь
"""


def selecting(desk, head, marked):
    """`marked` has bars round the selection, or one at the cursor."""
    text = f"{head}== a\n{marked.replace('|', '')}\n! end\n"
    snapshot, path = desk.write({"story.turn": text}).file("story.turn")
    before, selected = (*marked.split("|"), "")[:2]
    line = head.count("\n") + 1 + before.count("\n")
    start = len(before.rpartition("\n")[2])
    return snapshot, Range(path, line, start, start + len(selected) * (marked.count("|") - 1))


def sent(desk, head, marked, **changed):
    """The line after the form is sent with its first answers, as they come back from a window."""
    snapshot, selection = selecting(desk, head, marked)
    answers = json.loads(json.dumps(first_answers(snapshot, selection)[0])) | changed
    desk.apply(snapshot, insert(snapshot, selection, "mechanic", answers).edits)
    return desk.read("story.turn").partition("== a\n")[2].split("\n")[-3]


@pytest.mark.parametrize(
    ("head", "marked", "guards", "commands"),
    [
        (SKILL, "|lose 2 Stamina points|", "", "lose 2 STAMINA"),
        (SKILL, "|Deduct one point from your *Luck*|", "", "lose 1 LUCK"),
        (SKILL, "|Reduce your STAMINA by three|", "", "lose 3 STAMINA"),
        (SKILL, "|regain 1-6 Stamina points|", "", "gain 1d6 STAMINA"),
        (SKILL, "|lose two dice of Stamina and 1 Skill|", "", "lose 2d6 STAMINA, 1 SKILL"),
        (SKILL, "|gain 1 Luck, but lose your sword|", "", "gain 1 LUCK ! lose sword"),
        (SKILL, "You find |twenty-five Gold Pieces|", "", "gain 25 gold"),
        (SKILL, "|cross off the magic sword|", "", "lose magic_sword"),
        (SKILL, "|lose all your gold|", "", "lose all gold"),
        (SKILL, "|lose all your items|", "", "lose all items"),
        (SKILL, "|Get the codeword *Anchor*|", "", "gain Anchor"),
        (SKILL, "You may |take the coil of rope|", "(may) ", "gain rope"),
        (SKILL, "|buy a lantern for 3 Gold Pieces|", "(pay 3 gold) ", "gain lantern"),
        (SKILL, "If you have a light, |lose 1 Luck|", "(if has any light) ", "lose 1 LUCK"),
        (SKILL, "If you have no rope, |you die|", "(if not has rope) ", "end death"),
        (SKILL, "It holds. Otherwise |lose the rope|", "(else) ", "lose rope"),
        (SKILL, "|Roll two dice and add your Skill|", "", "roll 2d6 + SKILL"),
        (SKILL, "|Roll a die and lose that many Stamina points|", "", "lose 1d6 STAMINA"),
        (SKILL, "|Roll a die, add 2, and lose that much Luck|", "", "lose 1d6 + 2 LUCK"),
        (SKILL, "The lantern breaks. |Cross it off|", "", "lose lantern"),
        (SKILL, "She will pay you |10 gold|", "", "gain 10 gold"),
        (SKILL, "|Put a tick in the box|", "", "tick"),
        (SKILL, "|Roll a die|", "", "roll 1d6"),
        (SKILL, "|Test your Luck|", "", "test_luck"),
        (SKILL, "! test_luck\nIf you are unlucky, |lose 1 Skill|", "(? unlucky) ", "lose 1 SKILL"),
        (
            SKILL,
            "|**Cave troll** SKILL 8 STAMINA 9|",
            "",
            'fight "Cave troll", skill = 8, stamina = 9',
        ),
        (
            LANDS,
            "|Make a SCOUTING roll at a Difficulty of 10|",
            "",
            "check SCOUTING, difficulty = 10",
        ),
        (LANDS, "! check MAGIC, 9\nIf you fail, |lose 1 MAGIC|", "(? failure) ", "lose 1 MAGIC"),
        (
            LANDS,
            "|Goblin, COMBAT 5, Defence 7, Stamina 6|",
            "",
            'fight "Goblin", combat = 5, defence = 7, stamina = 6',
        ),
        (RUSSIAN, "|Потеряйте 2 Выносливости|", "", "потерять 2 ВЫНОСЛИВОСТЬ"),
        (RUSSIAN, "|уменьшите Мастерство на три|", "", "потерять 3 МАСТЕРСТВО"),
        (RUSSIAN, "|прибавьте к Удаче одно очко|", "", "получить 1 УДАЧА"),
        (RUSSIAN, "Можете |взять верёвку и пять монет|", "(можно) ", "получить верёвка, 5 золото"),
        (RUSSIAN, "|купить меч за две монеты|", "(заплатить 2 золото) ", "получить меч"),
        (RUSSIAN, "Если у вас нет меча, |вы погибаете|", "(если не есть меч) ", "конец гибель"),
        (RUSSIAN, "|Бросьте два кубика|", "", "бросок 2к6"),
        (RUSSIAN, "|Проверьте свою Удачу|", "", "проверка_удачи"),
        (
            RUSSIAN,
            "! проверка_удачи\nЕсли не повезло, |вычеркните меч|",
            "(? не_повезло) ",
            "потерять меч",
        ),
        (
            RUSSIAN,
            "|Гоблин: Мастерство 6, Выносливость 5|",
            "",
            'бой "Гоблин", мастерство = 6, выносливость = 5',
        ),
    ],
)
def test_the_first_answers_are_what_the_words_say(desk, head, marked, guards, commands):
    before, words, _ = marked.rpartition("\n")[2].split("|")
    assert sent(desk, head, marked) == f"{before}[[{guards}{words} ! {commands}]]"


@pytest.mark.parametrize(
    ("words", "declaration", "command"),
    [
        ("take the silver key", "! item silver_key", "gain silver_key"),
        (
            "a **witch’s egg-cup (+1)**",
            '! item witchs_egg_cup "witch’s egg-cup"',
            "gain witchs_egg_cup",
        ),
        ("Note the codeword Ashes", "! codeword Ashes", "gain Ashes"),
        ("gain 2 Honour points", "! stat Honour = 0", "gain 2 Honour"),
    ],
)
def test_a_name_that_the_book_lacks_is_declared(desk, words, declaration, command):
    assert sent(desk, SKILL, f"|{words}|.") == f"[[{words} ! {command}]]."
    assert f"{declaration}\n" in desk.read("story.turn")


WRITTEN = [
    "[[lose 2 ! lose 2 STAMINA, all gold ! gain rope]]",
    "[[! gain 1 rope]]",
    "[[(once, may) it ! получить 1d6 + 1 gold ! visit Quay ! set LUCK = LUCK / 2]]",
    '[[(? 2, 4-5, if has rope or gold >= 2, pay 2 of light) a rat ! fight "Rat, big", 5, 4]]',
    '[[(else, if (gold + 1) * 2 > 3 as "rich, or not") it ! let x = 2 ! end death final]]',
    '[[rats ! fight "A", 1, 2, with = [foe("B", 3, 4)], together = has rope, luck = no]]',
    "[[(then) read *on* !]]",
    "[[it \\! ! lose 2 nonsense ! frobnicate ( ! fight 3]]",
]


@pytest.mark.parametrize("written", WRITTEN)
def test_what_is_not_changed_in_the_form_stays_as_it_was_written(desk, written):
    assert sent(desk, SKILL, f"So {written[:3]}|{written[3:]}.") == f"So {written}."
    reworded = sent(desk, SKILL, f"So |{written}|.", words="new")
    assert reworded.partition("new ")[2] == written[written.replace("\\!", "..").index("!") :] + "."


def test_a_written_mechanic_fills_the_forms_own_fields(desk):
    answers, is_written = first_answers(*selecting(desk, SKILL, f"|{WRITTEN[3]}"))
    tests = [{"test": "has", "name": "rope"}, {"test": ">=", "name": "gold", "amount": "2"}]
    scores = {"name": {"text": "Rat, big"}, "skill": {"text": "5"}, "stamina": {"text": "4"}}
    assert is_written and answers == {
        "words": "a rat",
        "actions": [{"action": "rule", "command": "fight", "arguments": scores}],
        "outcome": "2, 4-5",
        "condition": {"joint": "or", "tests": tests},
        "prices": [{"name": "light", "amount": "2"}],
    }


def test_a_guard_is_added_beside_those_that_the_form_has_no_field_for(desk):
    line = sent(desk, SKILL, "[[(if gold * 2 > 3) i|t ! lose rope]]", once=True)
    assert line == "[[(once, if gold * 2 > 3) it ! lose rope]]"


def test_with_its_commands_taken_away_the_words_are_plain_again(desk):
    assert sent(desk, SKILL, "So [[lose| it ! lose rope]].", actions=[]) == "So lose it."


def test_words_that_look_like_marks_stay_words(desk):
    actions = [{"action": "visit", "thing": {"name": "Quay"}}]
    line = sent(desk, SKILL, "Say |(ah) go ! -> [x]|.", actions=actions)
    assert line == "Say [[\\(ah) go \\! -\\> \\[x\\] ! visit Quay]]."
    assert not codes(desk) - {"never-gained", "command-as-prose"}


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("* |Lose it| -> a", "need-prose"),
        ("! lose |rope|", "need-prose"),
        ("! table\n    |lose it|", "need-prose"),
        ("// |lose it|", "need-prose"),
        ("Lo|se it|", "need-plain-words"),
        ("|Go to [[a]]|", "need-plain-words"),
        ("[[it ! lose rope]|] and|", "need-plain-words"),
        ("[[i|t ! lose \\\n  rope]]", "on-two-lines"),
    ],
)
def test_a_place_that_cannot_hold_one_is_refused(desk, marked, reason):
    with pytest.raises(CannotInsert) as caught:
        first_answers(*selecting(desk, SKILL, marked))
    assert caught.value.message.key == f"ide-editor.{reason}"


@pytest.mark.parametrize(
    ("lines", "cursor", "expected"),
    [
        ("You may [[(may) take it ! gain rope]].", "ta|ke", "\n! gain sword\nYou may"),
        ("[[(if has rope) Pull ! lose rope]].", "Pu|ll", "rope]].\n! gain sword\n"),
        ("[[Roll ! roll 1d2]]: [[(? 1-2) so !]].", "Ro|ll", "so !]].\n! gain sword\n"),
        ("! test_luck\n[[(? lucky) So !]] [[(else) no !]].", "S|o", "no !]].\n! gain sword\n"),
        ("! roll 1d2\n[[(? 1-2) So !]].", "S|o", "So !]].\n! gain sword\n"),
        ("So \\\n  [[it ends ! end]].", "en|ds", "! gain sword\nSo \\\n  [[it"),
        ("[[Roll ! roll 1d2]].\n    ? 1\n    ? 2", "? |1", "? 1\n        ! gain sword\n"),
        ("[[Roll ! roll 1d2]].\n    ? 1\n    ? 2", "Ro|ll", "? 2\n! gain sword\n"),
    ],
)
def test_another_form_leaves_a_sentence_whole(desk, lines, cursor, expected):
    desk.write({"story.turn": f"{SKILL}== a\n{lines}\n* On -> a\n"})
    text = put(desk, cursor, "change", things=[{"name": "sword"}])
    assert expected in text
    assert "syntax" not in codes(desk)


def test_an_ending_within_a_sentence_is_not_replaced_by_a_choice(desk):
    desk.write({"story.turn": "== a\nRain.\nSo [[it ends ! end]].\n"})
    assert "So [[it ends ! end]]." in put(desk, "Ra|in", "choice", words="Wait", target="a")


@pytest.mark.parametrize(
    ("form", "fields", "written"),
    [
        ("link", {"must": True, "outcome": "2-6"}, "]]] [[(must, ? 2-6) a]]"),
        ("link", {"follows": "then"}, "]]] [[(then) a]]"),
        (
            "choice",
            {"follows": "else", "condition": {"tests": [{"name": "rope"}]}, "conditionWords": "so"},
            '* (else, if has rope as "so") Go -> a',
        ),
    ],
)
def test_links_and_choices_take_the_same_guards(desk, form, fields, written):
    desk.write({"story.turn": f'{SKILL}== a\n[[Rats ! fight "A", 1, 2, with = []]]\n-> a\n'})
    words = "Go" if form == "choice" else ""
    assert written in put(desk, "with| =", form, target="a", words=words, **fields)


@pytest.mark.parametrize("sample", ["drowned-bell", "three-shores"])
def test_the_form_writes_each_mechanic_of_a_sample_so_that_it_plays_the_same(sample):
    """From its answers alone, with nothing kept of how it was spelt."""
    snapshot = Workspace(ROOT / "book" / sample).snapshot()
    edits = []
    for volume in snapshot.book.volumes:
        writer = Writer(snapshot.book, volume)
        for path in (snapshot.path_of(each.path) for each in volume.files):
            for number, text in enumerate(snapshot.buffer(path).lines):
                for found in (each for each in brackets_in(text) if each.commands):
                    answers = Answers(read_mechanic(writer, text, found))
                    written = write_mechanic(writer, answers, text, None)
                    edits.append(Edit(Range(path, number, *found.whole), written))
    assert len(edits) > 10
    before, after = (make_draft(each).bundle for each in (snapshot, snapshot.edited(edits)))
    assert after["paragraphs"] == before["paragraphs"]


def test_a_group_is_not_taken_for_an_item_of_the_same_name(desk):
    marked = "[[(if has any armour) i|t ! lose 1 of armour]]"
    line = sent(desk, f"{LANDS}! item armour\n", marked, once=True)
    assert line == "[[(once, if has any armour) it ! lose 1 of armour]]"


def test_a_group_with_a_word_keeps_its_count(desk):
    actions = [{"action": "lose", "thing": {"name": "blessing MAGIC", "amount": "2"}}]
    assert sent(desk, LANDS, "|Gone|", actions=actions) == "[[Gone ! lose 2 of blessing(MAGIC)]]"
    assert not codes(desk)
