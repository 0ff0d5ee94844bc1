"""What the editor does about Russian cases."""

from turnto.editor.completion import completions
from turnto.editor.fixes import fixes
from turnto.editor.hover import hover

STORY = """\
! язык ru
! правила own
! склонение зюк как слон
! предмет г «глорп»

== а
! получить г
! meet «Зюк»
! конец
"""
RULES = 'rule meet (foe: text)\n    paper "Бейте {foe:acc.anim}, {foe:дат}."\n'


def test_a_fix_gives_the_forms_and_the_note_returns_without_them(desk):
    desk.write({"a.turn": STORY, "own.rules": RULES})
    snapshot, path = desk.file("a.turn")
    (problem,) = snapshot.problems[path]
    desk.apply(snapshot, [next(fixes(snapshot, *problem)).edits[0]])
    assert "«глорп»\n! склонение «глорп, глорпа, глорпу, глорп," in desk.read("a.turn")
    assert desk.file("a.turn")[0].diagnostics == []
    desk.write({"a.turn": STORY})
    assert [each.code for each in desk.file("a.turn")[0].diagnostics] == ["unsure-form"]


def test_hover_shows_forms_and_completion_offers_cases(desk):
    desk.write({"a.turn": STORY, "own.rules": RULES})
    assert "- винительный: глорп (?), глорпы (?)" in hover(*desk.at("a.turn", "получить |г"))
    assert "- творительный: зюком, зюками" in hover(*desk.at("a.turn", "з|юк как"))
    assert hover(*desk.at("own.rules", "a|cc.anim")) == "винительный, одушевлённое"

    def offered(cursor):
        return [each.text for each in completions(*desk.at("own.rules", cursor))[1]]

    assert offered("{foe:|acc") == ["nom", "gen", "dat", "acc", "ins", "loc"]
    assert "anim" in offered("acc.|anim")
    assert "дат" in offered("{foe:д|ат")
