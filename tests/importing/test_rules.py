"""`--rules`: naming the rules, what is applied and taken back, and the report."""

import json
from pathlib import Path

import pytest

import turnto
from turnto.cli.main import run
from turnto.importing import applying
from turnto.recognition.proposals import Answer, Declaration, Patch, Proposal

SAMPLES = Path(__file__).parent / "with_rules"
LUCK = "skill_stamina_luck"
TALE = """\
1
A wasp stings you. Lose 2 STAMINA points. To wade, turn to 7. To wait, turn to 12.

7
The water is cold.

12
The water falls by morning.
"""


@pytest.fixture
def tale(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tale.txt").write_text(TALE)
    return Path("tale.txt")


def said(capsys, *arguments):
    status = run([*map(str, arguments), "--format", "json"])
    return status, json.loads(capsys.readouterr().out)


def story(folder="tale"):
    return Path(folder, "story.turn").read_text(encoding="utf-8")


def test_an_import_enforces_what_is_sure_and_says_so(tale, capsys):
    tale.write_text(TALE.replace("is cold.", "is cold. You lose 1 STAMINA point each round."))
    status, made = said(capsys, "import", tale, "--rules", LUCK, "--rules", "Luck_Numbers")
    assert (status, made["rules"]) == (0, [LUCK, "luck_numbers"])
    assert (made["enforced"]["change"], made["unenforced"]["change"]) == (1, 1)
    assert "[[Lose 2 STAMINA points ! lose 2 STAMINA]]" in story()
    assert f"! use {LUCK}\n! use luck_numbers\n" in story()


def test_a_manuscript_is_played_by_its_rules(tale):
    def stamina(book):
        return turnto.play(book, dice=[1, 1, 1, 1]).to_json()["stats"].get("STAMINA")

    assert (stamina(turnto.load(tale, rules=LUCK)), stamina(turnto.load(tale))) == (12, None)


@pytest.mark.parametrize(
    "command",
    ["check", "build --to json", "play", "test", "graph", "prove", "odds", "playtest --runs 1"],
)
def test_every_command_takes_rules_and_tells_what_was_assumed(tale, capsys, command):
    assert run([*command.split(), str(tale), "--rules", LUCK, "--format", "json"]) == 0
    assert "they start as usual: SKILL, STAMINA, LUCK." in capsys.readouterr().err


def test_the_start_of_money_is_asked_about_in_a_book_that_has_some(tale, capsys):
    tale.write_text(TALE.replace("is cold", "hides 2 gold pieces"))
    assert "LUCK, gold (0)." in " ".join(said(capsys, "import", tale, "--rules", LUCK)[1]["notes"])


def test_findings_point_into_the_manuscript_after_commands_were_written(tale):
    line = "A *wasp* stings. Lose 2 STAMINA points. You lose 1 SKILL point each round. Turn to 8."
    tale.write_text(TALE.replace("A wasp", f"{line}\nA wasp"))
    found = {each.code: each for each in turnto.check(turnto.load(tale, rules=LUCK))}
    dead = found["unknown-paragraph"]
    assert (dead.file, dead.line, dead.source_line[dead.column - 1 :]) == ("tale.txt", 2, "8.")
    tale.write_text(tale.read_text().replace("to 8", "to 7"))
    (left,) = (x for x in turnto.check(turnto.load(tale, rules=LUCK)) if x.line == 2)
    assert left.source_line[left.column - 1 :][: left.length].endswith("lose 1 SKILL point")


def test_the_analyses_point_into_the_manuscript():
    book = turnto.load(path := SAMPLES / "en.txt", rules=LUCK)
    lines = path.read_text().splitlines()
    test = turnto.odds(book).rolls[0]
    assert (test.file, lines[test.line - 1][:15]) == (str(path), "Test your Luck.")
    fatal = turnto.prove(book).fatal_choices[0]
    assert fatal.file == str(path) and fatal.choice in lines[fatal.line - 1]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ("import tale.txt --rules skill_stamina_luk", "Did you mean “skill_stamina_luck”?"),
        ("import tale.txt --rules chess", "The built-in ones are combat_ratio, "),
        ("check tale.txt --rules lost/mine.rules", "neither a built-in rule system nor"),
        (f"check book.turn --rules {LUCK}", "is a Turnto book already"),
        (f"play book.json --rules {LUCK}", "is a Turnto book already"),
        (f"phrases book.turn --rules {LUCK}", "is a Turnto book already"),
        (f"import maze.twee --rules {LUCK}", "is a Twine story"),
        ("import tale.txt --label SKILL=Wit", "give --rules too"),
        (f"import tale.txt --rules {LUCK} --label WIT=Wit", "You can name SKILL, STAMINA, "),
        (f"import tale.txt --rules {LUCK} --label SKILL=", "cannot be the label"),
        (f"import tale.txt --rules {LUCK} --label SKILL", "not written like"),
        (f"import tale.txt --rules {LUCK} --rules combat_ratio", "do not fit together"),
        ("import tale.txt --rules broken", "the rules have errors"),
    ],
)
def test_rules_that_cannot_be_used_are_refused(tale, capsys, arguments, error):
    Path("book.turn").write_text("== 1\n! end\n")
    Path("maze.twee").write_text(":: Start\nHello.\n")
    Path("broken.rules").write_text("stat = 3\n")
    status, answer = said(capsys, *arguments.split())
    assert status and error in answer["error"]
    assert not Path("tale").exists()


def test_own_rules_are_copied_with_their_parts_and_phrasebooks(tale):
    Path("mine").mkdir()
    Path("mine/house.rules").write_text("use body\n")
    Path("mine/body.rules").write_text("stat HEALTH = 9\n")
    Path("mine/body.prose.toml").write_text('[en.words]\nHEALTH = ["stamina"]\n')
    Path("mine/other.rules").write_text("stat WIT = 1\n")
    made = turnto.import_book(tale, rules="mine/house.rules")
    names = {"story.turn", "house.rules", "body.rules", "body.prose.toml"}
    assert {each.name for each in made.files} == names
    assert turnto.play("tale").to_json()["stats"]["HEALTH"] == 7


def test_the_author_names_a_stat_and_the_money(tale):
    tale.write_text("1\nПотеряйте 2 Прыти. Вы находите 5 дукатов. Идите на 2.\n\n2\nТихо.\n")
    labels = {"skill": "Прыть", "деньги": "дукат|дуката|дукатов"}
    game = turnto.play(turnto.load(tale, rules=LUCK, labels=labels), dice=[1, 1, 1, 1])
    values = game.to_json()["stats"]
    assert (values["SKILL"], values["золото"]) == (5, 5)


@pytest.mark.parametrize(
    ("block", "labels"),
    [
        ("ГОБЛИН Прыть 6 Живучесть 9", ["Прыть", "Живучесть"]),
        ("ГОБЛИН\nЖИВУЧЕСТЬ: 9\nПРЫТЬ: 6\nЖивучесть убывает.", ["Прыть", "Живучесть"]),
        ("\tПрыть\tВыносливость\nГоблин\t6\t9", ["Прыть", "Выносливость"]),
        ("ГОБЛИН Мастерство 6 Выносливость 9", ["Мастерство", "Выносливость"]),
    ],
)
def test_the_enemies_scores_show_what_the_stats_are_called(tale, block, labels):
    paragraphs = (f"{at}\nБой.\n{block}\nПереходите к {at + 10}.\n\n" for at in (10, 20, 30))
    tale.write_text("".join(paragraphs) + "40\nТихо.\n")
    names = turnto.load(tale, rules=LUCK).names
    assert [names[each].label for each in ("skill", "stamina")] == labels


@pytest.mark.parametrize(
    ("words", "system"),
    [
        ("Rat SKILL 5 STAMINA 4. Test your Luck.", LUCK),
        ("Огромная злая крыса\nМастерство 5\nВыносливость 4\nПроверьте свою удачу.", LUCK),
        ("Rat SKILL 5 STAMINA 4 LOYALTY 6. Test your Luck.", "skill_stamina_spells"),
        ("Rat: COMBAT SKILL 12 ENDURANCE 9. Pick a random number.", "combat_ratio"),
        ("Rat, COMBAT 3, Defence 5, Stamina 4. Make a roll at Difficulty 9.", "fabled_lands"),
        ("It takes skill and stamina, and some luck.", None),
    ],
)
def test_a_plain_import_says_which_system_it_seems_to_use(tale, capsys, words, system):
    tale.write_text(f"1\n{words}\n(2)\n\n2\n{words}\n")
    _, made = said(capsys, "import", tale)
    assert made.get("likely_rules") == system
    assert " ! " not in story()


def test_a_short_book_with_one_test_of_luck_and_one_spell_is_known_by_its_fights(tale, capsys):
    rat = "Rat SKILL 5 STAMINA 4."
    tale.write_text(f"1\n{rat} Test your Luck.\nA Fire Spell (2)\n\n2\n{rat}\n")
    assert said(capsys, "import", tale)[1]["likely_rules"] == LUCK


@pytest.mark.parametrize(
    ("wrong", "declared"),
    [
        ({"To wade": "[[To wade ! lose 1 NOTHING]]"}, ""),
        ({"To wade": "[[To wade ! gain key]]"}, "! item key = ="),
        ({"wasp": "[[hornet ! lose 1 LUCK]]"}, ""),
        ({"stings you": "[[stings you ! end death]]"}, ""),
        ({"[[7]]": "[[(if has key) 7]]"}, "! item key"),
        ({"[[7]]": "[[(if LUCK > 8) 7]]", "[[12]]": "[[(if SKILL > 8) 12]]"}, ""),
        ({"[[7]]": "[[(pay 1 LUCK) 7]]", "[[12]]": "[[(pay 2 LUCK) 12]]"}, ""),
    ],
)
def test_a_wrong_proposal_is_taken_back_and_its_neighbour_is_kept(
    tale, monkeypatch, wrong, declared
):
    def with_a_wrong_one(book, cache):
        span = book.paragraphs["1"].body[0].span
        places = [(span.source_line.index(old), old, new) for old, new in wrong.items()]
        patches = tuple(Patch(span.row, at, at + len(old), new) for at, old, new in places)
        answer = Answer("", None, patches, (Declaration("key", declared),) * bool(declared))
        return [Proposal(span, "item", "", None, (answer,)), *rightly(book, cache)]

    rightly = applying.proposals_of
    monkeypatch.setattr(applying, "proposals_of", with_a_wrong_one)
    assert turnto.import_book(tale, rules=LUCK).diagnostics == []
    assert "! lose 2 STAMINA]]. To wade, turn to [[7]]. To wait, turn to [[12]]." in story()
    assert "key" not in story() and "A wasp stings you." in story()
