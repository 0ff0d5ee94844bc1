from textwrap import dedent

import pytest

from turnto.editor.insert.answers import CannotInsert
from turnto.editor.insert.insertion import insert, new_findings
from turnto.editor.insert.options import stock
from turnto.files.starter import system_names
from turnto.syntax.traversal import statements
from turnto.workspace.buffer import Range

# True of any book that is half written, however its lines got there.
UNFINISHED = {"codeword-never-tested", "codeword-never-gained", "unused-declaration"}


def put(desk, marked, form, file="story.turn", **fields):
    snapshot, path, line, column = desk.at(file, marked)
    edits = insert(snapshot, Range(path, line, column, column), form, fields).edits
    desk.apply(snapshot, edits)
    return desk.read(file)


def codes(desk, name="story.turn"):
    return {each.code for each in desk.file(name)[0].diagnostics} - UNFINISHED


def story(desk, text):
    return desk.write({"story.turn": dedent(text).lstrip("\n")})


def test_a_choice_brings_its_paragraph_and_names_and_replaces_the_stopgap_ending(desk):
    story(desk, "== gate\nA gate.\n! end\n")
    text = put(
        desk,
        "A gate.|",
        "choice",
        words="Bribe the guard",
        target="inner yard",
        once=True,
        condition={"tests": [{"test": "lacks", "name": "Alarm"}]},
        prices=[{"name": "gold", "kind": "stat", "label": "coins", "start": "5", "amount": "2"}],
    )
    assert text == dedent("""\
        ! codeword Alarm
        ! stat gold "coins" = 5

        == gate
        A gate.
        * (if not has Alarm, pay 2 gold, once) Bribe the guard -> inner_yard

        == inner_yard

        ! end
        """)
    assert not codes(desk)


def test_keywords_are_in_the_language_of_the_book(desk):
    story(desk, "! язык ru\n\n== вход\nВорота.\n! конец\n")
    tests = [{"name": "Ключ"}, {"test": ">=", "name": "сила", "amount": "3"}]
    text = put(
        desk,
        "Воро|та",
        "condition",
        condition={"joint": "or", "tests": tests},
        then={"target": "двор"},
        otherwise={"words": "Заперто."},
    )
    assert "! слово Ключ\n! параметр сила = 0\n" in text
    assert "! если есть Ключ или сила >= 3 -> двор\n! иначе\n    Заперто.\n! конец\n" in text


BOOK = """
    ! item rope
    == hall
    Dust.
    ! if has rope
        Knots.
    ! else
        Nothing.
    // The ways out.
    * Climb -> roof
    * Rest
        Sleep.

    == roof
    Wind.
    ! end victory
    """


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Du|st", "Dust.\n! gain rope\n! if"),
        ("! if| has", "rope\n    ! gain rope\n    Knots."),
        ("Kno|ts", "    Knots.\n    ! gain rope\n! else"),
        ("! el|se", "! else\n    ! gain rope\n    Nothing."),
        ("Cli|mb", "-> roof\n    ! gain rope\n* Rest"),
        ("Sle|ep", "    Sleep.\n    ! gain rope\n\n"),
        # Below the choices it would make a dead end, and below the ending it would be lost.
        ("Sleep.\n|\n", "    Nothing.\n! gain rope\n// The ways out."),
        ("victory|", "Wind.\n! gain rope\n! end victory"),
        ("== ro|of", "== roof\n! gain rope\nWind."),
    ],
)
def test_a_command_goes_where_it_fits(desk, marked, expected):
    story(desk, BOOK)
    assert expected in put(desk, marked, "change", things=[{"name": "rope"}])
    assert not codes(desk)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Cli|mb", "-> roof\n* Go -> roof\n* Rest"),
        ("Re|st", "    Sleep.\n* Go -> roof\n\n== roof"),
        ("Sle|ep", "    Sleep.\n    * Go -> roof\n\n== roof"),
        ("Sleep.\n|\n", "    Sleep.\n* Go -> roof\n\n== roof"),
    ],
)
def test_a_choice_goes_beside_a_choice_or_within_its_block(desk, marked, expected):
    story(desk, BOOK)
    assert expected in put(desk, marked, "choice", words="Go", target="roof")


FILLED = {
    "choice": {"words": "Go", "target": "new"},
    "link": {"words": "go", "target": "new"},
    "change": {"verb": "lose-all", "things": [{"name": "rope"}]},
    "condition": {"once": True, "then": {"words": "At last."}},
    "roll": {"dice": "1d6", "rows": [{"target": "new"}, {"words": "Missed."}]},
}


@pytest.mark.parametrize("form", FILLED)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_no_place_of_the_cursor_breaks_the_book(desk, form, line_end):
    text = dedent(BOOK).lstrip("\n").replace("\n", line_end)
    (desk.folder / "story.turn").write_bytes(text.encode())
    snapshot, path = desk.write({}).file("story.turn")
    for line, words in list(enumerate(snapshot.buffer(path).lines))[1:]:
        edits = insert(
            snapshot, Range(path, line, len(words), len(words)), form, FILLED[form]
        ).edits
        assert {each.code for each in new_findings(snapshot, edits)} <= UNFINISHED, line
        assert "\n" not in snapshot.buffer(path).edited(edits).replace(line_end, "")


def test_a_jump_goes_below_the_rest_of_its_block(desk):
    story(desk, "== a\nOne.\nTwo.\n\n== b\n! end\n")
    assert "Two.\n-> b\n\n== b" in put(desk, "On|e", "jump", target="b")
    assert not codes(desk)


def test_an_indented_empty_line_is_within_the_block_above(desk):
    (desk.folder / "story.turn").write_text("== a\n* Wait\n    Time passes.\n    \n")
    text = put(desk.write({}), "passes.\n    |", "jump", target="b")
    assert text.startswith("== a\n* Wait\n    Time passes.\n    -> b\n\n== b\n")


def test_prose_that_is_indented_for_its_looks_stays_outside_a_new_choice(desk):
    desk.write({"story.turn": "== a\n\tOne.\n\tTwo.\n* Stop\n\t! end\n"})
    put(desk, "One|", "choice", words="Look", result="Nothing.")
    text = put(desk, "Stop|", "choice", words="Again", target="a")
    assert text == ("== a\n\tOne.\n\t* Look\n\t\tNothing.\n\tTwo.\n* Stop\n\t! end\n* Again -> a\n")
    assert not codes(desk)


def test_in_a_series_a_target_may_be_in_another_book(desk):
    files = {
        "series.toml": 'title = "Shores"\nbooks = ["salt", "reed"]\n',
        "salt/story.turn": "== 1\nSalt.\n! end\n",
        "reed/story.turn": "== 1\nReed.\n! end\n",
    }
    offered = stock(*desk.write(files).file("salt/story.turn"))["paragraphs"]
    assert [each["name"] for each in offered] == ["1", "reed/1"]
    text = put(desk, "Salt|", "jump", "salt/story.turn", target="reed/1")
    assert text == "== 1\nSalt.\n-> reed/1\n"


def test_tabs_are_followed(desk):
    desk.write({"story.turn": "== a\n* Try\n\tYou try.\n* Leave\n\t! end\n"})
    text = put(desk, "You t|ry", "roll", dice="1d2", rows=[{"words": "No."}, {}])
    assert "\t! roll 1d2\n\t\t? 1\n\t\t\tNo.\n\t\t? 2\n" in text


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"dice": "2d6", "rows": [{}, {}]}, ("2-6", "7-12")),
        ({"dice": "1d6", "rows": [{}, {}, {}]}, ("1-2", "3-4", "5-6")),
        ({"dice": "2к6", "rows": [{"highest": "2"}, {"highest": "11"}, {}]}, ("2", "3-11", "12")),
        ({"dice": "d6", "bonus": "-3", "rows": [{}, {}]}, ("-2-0", "1-3")),
        (
            {"dice": "2d6", "bonus": "LUCK", "rows": [{"highest": "14"}, {}]},
            ("14 or less", "15 or more"),
        ),
    ],
)
def test_the_outcomes_of_a_roll_cover_its_scores(desk, fields, expected):
    snapshot, path, line, _ = story(desk, "== a\nText.\n! end\n").at("story.turn", "|Text")
    result = insert(snapshot, Range(path, line, 0, 0), "roll", fields)
    assert result.scores == expected
    assert not new_findings(snapshot, result.edits)


@pytest.mark.parametrize("words", ["(Quietly) go -> on", "Read [[it]] \\", "a → b", "! Now"])
def test_words_that_look_like_code_stay_words(desk, words):
    story(desk, "== a\nText.\n* Stop\n    ! end\n")
    put(desk, "Text|", "choice", words=words, result=words)
    snapshot, _ = desk.file("story.turn")
    _, choice, result, *_ = statements(snapshot.book.paragraphs["a"].body)
    assert ["".join(part.text for part in each.parts) for each in (choice, result)] == [words] * 2
    assert not codes(desk)


def test_a_link_takes_the_place_of_the_selected_words(desk):
    snapshot, path = story(desk, "== a\n😀 Go north now.\n! end\n").file("story.turn")
    fields = {"words": "north", "target": "b"}
    desk.apply(snapshot, insert(snapshot, Range(path, 1, 5, 10), "link", fields).edits)
    assert desk.read("story.turn").startswith("== a\n😀 Go [[north -> b]] now.\n\n")
    assert not codes(desk)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Go nor‹›th.", "Go north [[a]]."),
        ("Go [[up -> ‹›a]].", "Go [[up -> a]] [[a]]."),
        ("‹Go *far **up***›.", "[[a]]."),
        ("Go *‹up›*.", "Go *[[a]]*."),
        *(
            (each, None)
            for each in ("Go ‹nor›th.", "‹Go [[a]]›.", "[[‹up› -> a]]", "‹Go *far› up*")
        ),
    ],
)
def test_a_link_breaks_no_word_or_mark(desk, marked, expected):
    line = marked.replace("‹", "").replace("›", "")
    snapshot, path = story(desk, f"== a\n{line}\n").file("story.turn")
    place = Range(path, 1, marked.index("‹"), marked.index("›") - 1)
    if expected is None:
        with pytest.raises(CannotInsert, match="whole words"):
            insert(snapshot, place, "link", {"target": "a"})
    else:
        desk.apply(snapshot, insert(snapshot, place, "link", {"target": "a"}).edits)
        assert desk.read("story.turn") == f"== a\n{expected}\n"


def test_a_name_is_declared_beside_the_others(desk):
    desk.write({"1.turn": "! item rope\n\n= Front\n", "2.turn": "== a\nText.\n! end\n"})
    text = put(desk, "Text|", "change", "2.turn", things=[{"name": "red key"}])
    assert text == "== a\nText.\n! gain red_key\n! end\n"
    assert desk.read("1.turn") == "! item rope\n! item red_key\n\n= Front\n"


def test_a_book_can_be_begun_in_an_empty_file(desk):
    desk.write({"story.turn": ""})
    snapshot, path = desk.file("story.turn")
    result = insert(snapshot, Range(path, 0, 0, 0), "paragraph", {"name": "a", "title": 'A "B"'})
    assert result.edits[0].text[: result.caret] == '== a "A \\"B\\""\n'
    desk.apply(snapshot, result.edits)
    assert desk.file("story.turn")[0].book.paragraphs["a"].title == 'A "B"'


@pytest.mark.parametrize(
    ("marked", "form", "fields", "complaint"),
    [
        ("! it|em", "jump", {"target": "roof"}, "belongs in a paragraph"),
        ("Du|st", "jump", {"target": "what?"}, "cannot name a paragraph"),
        ("Du|st", "paragraph", {"name": "ROOF"}, "already in use"),
        ("Du|st", "change", {"things": [{"name": "2x"}]}, "cannot be a name"),
        ("Du|st", "roll", {"dice": "1d6", "rows": [{"highest": "6"}, {}]}, "give 1 to 6"),
        ("Du|st", "roll", {"dice": "many", "rows": [{}, {}]}, "Write the dice"),
        ("Du|st", "command", {"command": "fight"}, "no command “fight”"),
        ("Du|st", "choice", {"words": 7}, "cannot be used: words"),
    ],
)
def test_what_cannot_be_inserted_is_explained(desk, marked, form, fields, complaint):
    with pytest.raises(CannotInsert, match=complaint):
        put(story(desk, BOOK), marked, form, **fields)


def answer(parameter, goods):
    """What a writer would put in that field, naming something new wherever that can be."""
    kind, key = parameter["kind"], parameter["key"]
    if parameter["example"] or parameter["words"]:
        return {"text": parameter["example"] or parameter["words"][0]}
    if group := parameter["group"]:
        traits = next(each for each in goods["commands"] if each["key"] == group)["parameters"]
        given = {each["key"]: answer(each, goods) for each in traits if each["isNeeded"]}
        return {"name": f"new {key}", "arguments": given | {"harm": {"text": "2"}}}
    if kind == "condition":
        return {"tests": [{"name": "Seen"}]}
    texts = {"number": "2", "text": "Troll", "paragraph": "elsewhere", "list": "first, second"}
    if kind in texts:
        return {"text": texts[kind], "kind": "flag"}
    return {"name": f"new {key}", "kind": parameter["newKind"]}


def book_with(desk, system, language):
    text = f"! language {language}\n\n= Chapter\n\n== a\nFirst.\n-> b\n\n== b\nText.\n! end\n"
    put(desk.write({"story.turn": text}), "Text|", "rules", system=system)
    return stock(*desk.file("story.turn"))


def filled(command, goods):
    needed = (each for each in command["parameters"] if each["isNeeded"] or each["example"])
    return {
        "command": command["key"],
        "arguments": {each["key"]: answer(each, goods) for each in needed},
        "outcomes": {
            each["key"]: {"target": f"on {each['key']}", "isWanted": True}
            for each in command["outcomes"]
        },
        "rows": [{}, {}],
    }


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("system", system_names())
def test_every_rule_of_a_built_in_system_checks_clean(desk, system, language):
    goods = book_with(desk, system, language)
    assert not codes(desk)
    snapshot, path, line, _ = desk.at("story.turn", "|Text")
    rules = [each for each in goods["commands"] if each["kind"] == "rule"]
    assert rules
    for rule in rules:
        edits = insert(snapshot, Range(path, line, 0, 0), "command", filled(rule, goods)).edits
        assert f"! {rule['name']}" in edits[0].text
        # The way out of a dungeon is an event, which is inserted by itself.
        allowed = UNFINISHED | ({"no-way-out"} if rule["key"] == "dungeon" else set())
        assert {each.code for each in new_findings(snapshot, edits)} <= allowed, edits


def test_an_outcome_is_listed_only_if_it_can_happen_and_is_wanted(desk):
    book_with(desk, "skill_stamina_luck", "ru")
    arguments = {"name": {"text": "Тролль"}, "skill": {"text": "9"}, "stamina": {"text": "8"}}
    outcomes = {"win": {"target": "a"}, "stop": {"target": "a"}, "flee": {"target": "a"}}
    text = put(desk, "Text|", "command", command="fight", arguments=arguments, outcomes=outcomes)
    assert 'Text.\n! бой "Тролль", мастерство = 9, выносливость = 8\n    ? победа -> a\n' in text
    assert text.endswith("-> a\n")
    arguments["rounds"] = {"text": "3"}
    text = put(desk, "First|", "command", command="fight", arguments=arguments, outcomes={})
    assert "раунды = 3\n    ? победа\n    ? остановка\n-> b" in text


def test_the_first_fight_on_a_results_table_puts_one_in_the_first_paragraph(desk):
    goods = book_with(desk, "combat_ratio", "en")
    fight = filled(next(each for each in goods["commands"] if each["key"] == "fight"), goods)
    put(desk, "Text|", "command", **fight)
    text = put(desk, "Text|", "command", **fight | {"outcomes": {}})
    assert "First.\n! results [" in text
    assert text.count("! results") == 1
    assert not codes(desk)


def test_data_goes_on_the_page_of_the_chapter(desk):
    book_with(desk, "dark_sphere", "en")
    rows = [{"word": "gem", "highest": "2"}, {"word": "rock"}]
    put(desk, "Text|", "command", command="stone", rows=rows)
    arguments = {"turn": {"text": "3"}, "point": {"text": "raid"}}
    text = put(desk, "Text|", "command", command="on_turn", arguments=arguments)
    assert "= Chapter\n! level 1\n" in text
    assert "! stone\n    ? 1-2: gem\n    ? 3-6: rock\n! on_turn 3, point = raid\n\n== a" in text
    put(desk, "Text|", "command", command="dungeon")
    assert not codes(desk)


def test_a_system_that_needs_a_page_makes_one(desk):
    text = put(story(desk, "== a\nText.\n! end\n"), "Text|", "rules", system="dark_sphere")
    assert text.startswith("! use dark_sphere\n\n")
    assert "= The first level\n! level 1\n" in text
    assert not codes(desk)


def test_the_forms_follow_a_book_s_own_rules(desk):
    rules = """
        rule dive (depth: number, gear: item, then: paragraph)
            outcomes bottom, surface
            label bottom "If you reach the bottom"
            paper "Dive to {depth} fathoms."
            if has gear
                -> then
            if 1d6 >= depth
                outcome bottom
            outcome surface
        """
    desk.write({"diving.rules": rules, "story.turn": "! use diving\n== a\nText.\n! end\n"})
    goods = stock(*desk.file("story.turn"))
    (dive,) = goods["commands"]
    assert dive["about"] == "Dive to … fathoms."
    assert [each["label"] for each in dive["outcomes"]] == ["If you reach the bottom", "surface"]
    text = put(desk, "Text|", "command", **filled(dive, goods))
    assert "! dive 2, gear = new_gear, then = elsewhere\n    ? bottom -> on_bottom\n" in text
    assert not codes(desk)


def test_a_group_is_declared_after_its_new_members_and_then_serves_the_other_forms(desk):
    story(desk, "! item lamp\n\n== a\nDark.\n! end\n")
    members = [{"name": "lamp"}, {"name": "candle"}]
    text = put(
        desk, "Da|rk", "group", name="light", label="a light", members=members, exclusive=True
    )
    assert '! item candle\n! group light "a light", exclusive: lamp, candle\n' in text
    put(desk, "Da|rk", "change", verb="lose", things=[{"name": "light", "amount": "1"}])
    put(desk, "Da|rk", "condition", condition={"tests": [{"name": "light"}]}, then={"words": "So."})
    text = put(desk, "Da|rk", "change", things=[{"name": "light", "amount": "2"}])
    assert "! gain 2 of light\n! if has any light\n    So.\n! lose 1 of light\n" in text
    assert not codes(desk)
    with pytest.raises(CannotInsert):
        put(desk, "Da|rk", "group", name="Light", members=members)


def test_a_hero_is_made_once_and_later_names_go_above_him(desk):
    story(desk, "! язык ru\n! правила skill_stamina_luck\n\n== а\nТьма.\n! конец\n")
    things = [{"name": "УДАЧА", "amount": "8"}, {"name": "посох"}]
    fields = {
        "title": "Кто вы",
        "heroes": [{"name": "Жрец", "about": "Вы молитесь.", "things": things}],
        "points": "3",
        "wares": [{"name": "МАСТЕРСТВО"}, {"name": "ВЫНОСЛИВОСТЬ", "amount": "2"}],
        "things": [{"name": "хлеб", "amount": "2"}],
    }
    put(desk, "Ть|ма", "hero", **fields)
    scores = [{"name": "УДАЧА", "amount": "-1"}]
    assert put(desk, "Ть|ма", "declaration", name="порча", kind="flag", scores=scores).split("\n")[
        2:12
    ] == [
        *("! предмет посох", "! предмет хлеб", "! метка порча, УДАЧА = -1", "", '! герой "Кто вы"'),
        *("    * Жрец: УДАЧА = 8, посох", "        Вы молитесь."),
        *("    ! распределить 3: МАСТЕРСТВО, 2 ВЫНОСЛИВОСТЬ", "    ! получить 2 хлеб", ""),
    ]
    assert not codes(desk)
    with pytest.raises(CannotInsert):
        put(desk, "Ть|ма", "hero", **fields)


def test_a_table_loses_its_empty_rows_and_columns_and_other_lines_go_below_it(desk):
    story(desk, "== a\nBoats.\n! end\n")
    cells = [["", "Days", ""], ["", "", ""], ["! *Heron*", "1 | 2", ""]]
    rows = [{"cells": [{"text": each} for each in row]} for row in cells]
    table = "! table\n    |  | Days |\n    | --- | --- |\n    | ! *Heron* | 1 \\| 2 |\n"
    assert f"Boats.\n{table}! end" in put(desk, "Bo|ats", "table", rows=rows, hasHeader=True)
    for cursor in ("! ta|ble", "Da|ys", "He|ron"):
        assert f"{table}! gain oar\n" in put(desk, cursor, "change", things=[{"name": "oar"}])
    assert not codes(desk)
    assert "| Days [[a]] |" in put(desk, "Days|", "link", target="a")


@pytest.mark.parametrize(
    ("fields", "written"),
    [
        ({"number": "7"}, "! secret 7 -> vault"),
        ({"way": "added", "number": "3"}, "! secret +3 -> vault"),
        ({"way": "thing", "thing": {"name": "key"}}, "! secret key -> vault"),
        (
            {"way": "thing", "thing": {"name": "ring"}, "number": "+5", "where": "at a well"},
            '! item ring\n! offset ring +5 "at a well"\n== a\nA door.\n! secret ring -> vault',
        ),
    ],
)
def test_a_secret_is_found_by_a_number_or_by_a_thing(desk, fields, written):
    story(desk, "! item key\n! offset key +4\n== a\nA door.\n* Leave\n    ! end\n")
    assert written in put(desk, "do|or", "secret", target="vault", **fields)
    assert not [each for each in desk.file("story.turn")[0].diagnostics if each.severity == "error"]


def test_a_fight_takes_lines_of_the_storys_own(desk):
    book_with(desk, "skill_stamina_luck", "en")
    arguments = {"name": {"text": "Crab"}, "skill": {"text": "5"}, "stamina": {"text": "4"}}
    blocks = {"each_round": {"isWanted": True, "words": "It hisses."}}
    text = put(desk, "Text|", "command", command="fight", arguments=arguments, blocks=blocks)
    assert "stamina = 4\n    ? each_round\n        It hisses.\n    ? win\n" in text
    assert "hisses.\n        ! gain net" in put(desk, "his|ses", "change", things=[{"name": "net"}])
    assert not codes(desk)
