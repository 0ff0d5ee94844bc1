"""An author's own phrasebook, and what may be wrong with it."""

import pytest

import turnto
from turnto.cache import Cache
from turnto.errors import FileError
from turnto.recognition.book import proposals_of

RULES = """
stat NERVE = 6
setting CARD = 0
words school: fire, frost
rule dare (odds: number, way: school = fire, blind: condition = no, foe: text = "")
    outcomes bold, shy
    paper "Dare."
    outcome bold
rule deal
    paper "Draw a card."
    set CARD = 1d4
"""
DARE = '[en.dare]\nsays = ["dare [{way}] at {odds}"]\nwith.blind = "in the dark"\n'
OUTCOMES = 'outcomes.bold = "you hold"\noutcomes.shy = "you flinch"\n'
STORY = "Dare frost at five in the dark. If you hold, [[2]]. If you flinch, [[2]]."


def markup(folder, phrasebook, story=STORY, encoding="utf-8"):
    (folder / "own.rules").write_text(RULES)
    (folder / "own.prose.toml").write_text(phrasebook, encoding=encoding)
    (folder / "story.turn").write_text(f"! use own\n== 1\n{story}\n== 2\n! end")
    (proposal,) = proposals_of(turnto.load(folder), Cache())
    assert proposal.doubt is None
    return "".join(each.text for each in proposal.answers[0].patches)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (DARE + OUTCOMES, "utf-8"),
        (DARE + OUTCOMES, "utf-16"),
        (DARE + "outcomes.bold = “you hold”\noutcomes.SHY = [“you flinch”]\n", "utf-8-sig"),
    ],
)
def test_a_rule_of_ones_own_is_read(tmp_path, text, encoding):
    expected = "[[ ! dare 5, way = frost, blind = 1]](? bold) (? shy) "
    assert markup(tmp_path, text, encoding=encoding) == expected


def test_a_rule_may_give_a_number_to_branch_on(tmp_path):
    text = '[en.deal]\nsays = "draw a card"\ngives = "CARD"\nscores = "1-4"'
    story = "Draw a card. If it is 1, [[2]]. If not, [[2]]."
    assert markup(tmp_path, text, story) == "[[ ! deal ! roll CARD]](? 1) (? 2-4) "


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[en.words]\n[en.dair]\nsays = 'x'", 2, "no rule “dair”. Did you mean “dare”?"),
        (DARE + "outcomes.bald = 'x'", 4, "no outcome “bald”"),
        (DARE + "hints = ['at {ods}']", 4, "no parameter “ods”"),
        (DARE + "hints = ['against {foe}']", 4, "“foe”"),
        (DARE + "adds = 'bonus'", 4, "no parameter “bonus”"),
        (DARE + "sais = 'x'", 4, "cannot have “sais”"),
        (DARE + "kind = 'tset'", 4, "not a kind"),
        (DARE + "outcomes = ['x']", 4, "one name must follow"),
        (DARE + "hints = 5", 4, "must be a phrase"),
        (DARE + "hints = ['(a|b']", 4, "brackets do not match"),
        (DARE + "hints = ['<NERV>']", 4, "<NERV>"),
        (DARE + "hints = some words", 4, "cannot be read"),
        (DARE + "says = ['again']", 4, "already set"),
        ("[en.deal]\ngives = 'CART'\nscores = '1-4'", 2, "no stat or setting “CART”"),
        ("[en.deal]\ngives = 'CARD'\nscores = 'many'", 3, "not a range"),
        ("[en.deal]\ngives = 'CARD'", 2, "scores"),
        ("[en.words]\nNERV = ['pluck']", 2, "“NERV” is not a stat"),
        ("[dare]\nsays = ['x']", 1, "begins with a language"),
        ("[ru.dare]\nsays = ['x']", None, "nothing in the book’s language"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, line, words):
    with pytest.raises(FileError) as raised:
        markup(tmp_path, text)
    message = raised.value.message.render("en")
    assert f"own.prose.toml, line {line}:" in message if line else "own.prose.toml:" in message
    assert words in message
