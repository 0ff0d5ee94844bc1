"""Codewords and items: where they are gained, lost and asked for, and which are the same."""

import re
from collections import Counter

import pytest

from recognition.enforcing import Enforced
from turnto.cache import Cache
from turnto.files.loading import book_of_one_story
from turnto.files.sources import Sources
from turnto.model.book import Volume
from turnto.recognition import book as reading
from turnto.recognition.words.vocabulary import _CUES
from turnto.resources import catalogue

GOLD = '! stat gold "gold piece|gold pieces" = 5'


def read(prose, *others, top=""):
    """`others` are further paragraphs."""
    more = "".join(f"== {number}\n{each} [[2]]\n" for number, each in enumerate(others, 10))
    result = Enforced(prose, top=top, more=more)
    assert result.errors == []
    return result


def commands(result):
    found = re.findall(r"\[\[(\([^\]]*?\) )?[^\]]*? ! ([^\]]*)\]\]", result.prose)
    return [guards + command for guards, command in found]


def guards(result):
    return [each[1:-2] for each in re.findall(r"\[\[(\([^\]!]*\) )?\d\]\]", result.prose)]


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Note the codewords Ash and Bell.", ["gain Ash", "gain Bell"]),
        ('Write the word "Wolf" on your sheet.', ["gain Wolf"]),
        ("Запишите ключевое слово «Ворон».", ["получить Ворон"]),
        ("You may take the lantern.", ["(may) gain lantern"]),
        ("Under the mat lies an iron key. Add it to your Adventure Sheet.", ["gain iron_key"]),
        ("You pick up the *silver amulet*.", ["gain silver_amulet"]),
        ("The hermit gives you a bone whistle.", ["gain bone_whistle"]),
        ("In the moss is a toad stone, which you may keep.", ["(may) gain toad_stone"]),
        ("The Hill Giant was armed with a Mace. You may take this weapon.", ["(may) gain mace"]),
        ("You find a *large ruby*, which of course you take.", ["gain large_ruby"]),
        (
            "You find a *silver ring*. To go, turn to [[3]]. Note the silver ring on your sheet.",
            ["gain silver_ring"],
        ),
        ("You receive the Sword of Dawn.", ["gain sword_of_dawn"]),
        ("She presses a pearl into your hand.", ["gain pearl"]),
        ("You take the ring. (Note the Ring of Kings on your sheet.)", ["gain ring_of_kings"]),
        ("Add a +2 AXE to your possessions.", ["gain axe"]),
        (
            "You find four arrows and a comb. Take any of them.",
            ["(may) gain 4 arrow", "(may) gain comb"],
        ),
        (
            "The chest holds:\nRope (if kept, it is heavy)\nMirror\nYou may keep any of the above.",
            ["(may) gain rope", "(may) gain mirror"],
        ),
        ("You may take one of these: a sword or a shield.", ["(may) gain shield_or_sword"]),
        ("You may buy a lamp for 3 gold pieces.", ["(pay 3 gold) gain lamp"]),
        (
            "Under the bench lies a dagger. If you take it, note it on your sheet.",
            ["(may) gain dagger"],
        ),
        ("На полке лежит медный ключ. Можете взять его с собой.", ["(можно) получить медный_ключ"]),
        ("Возьмите три стрелы и верёвку.", ["получить 3 стрела", "получить верёвка"]),
        ("Кузнец дарит вам старую подкову.", ["получить старая_подкова"]),
        ("Можете забрать из его сумки перо цапли.", ["(можно) получить перо_цапли"]),
    ],
)
def test_a_gain_is_read_however_it_is_worded(prose, expected):
    result = read(f"{prose}\n[[2]]", top=GOLD)
    assert (commands(result), result.doubts) == (expected, [])


@pytest.mark.parametrize(
    "prose",
    [
        "You take a deep breath, and take the left path. [[2]]",
        "You note the word DANGER on the door. [[2]]",
        "The goblins take a lantern and give you a good beating. [[2]]",
        "He hands you a telescope, and you know that you must retrieve the Seal. [[2]]",
        "You pick up a stone and throw it. [[2]]",
        "Note this fact on your sheet. [[2]]",
        "You try to take the crown, and cannot take the sword. [[2]]",
        "Will you take the sword ([[2]]) or take the shield ([[3]])?",
        "If you have been here before, turn to [[2]]. If you have killed him, turn to [[3]].",
        "If you have time, turn to [[2]]. If the guards have a dog, turn to [[3]].",
        "Вы берёте себя в руки и берёте правее. Если у вас есть время, то [[2]], иначе [[3]].",
    ],
)
def test_the_story_is_left_alone(prose):
    result = read(prose)
    assert (result.prose, result.doubts) == (prose, [])


GIVING = {
    "en": [
        "Record the codewords Ash and Bell.",
        "You may take the coil of rope and the ladder.",
        "You find a golden key and put it in your pocket.",
        "Add the **Iron Key** to your sheet.",
    ],
    "ru": ["Запишите слова «Сова» и «Ёж».", "Вы находите моток верёвки и крюк. Возьмите их."],
}


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("If you have a rope, turn to [[2]]. If not, [[3]].", ["if has rope", "if not has rope"]),
        (
            "Do you have the gold key? If so, turn to [[2]]. Otherwise turn to [[3]].",
            ["if has gold_key", "if not has gold_key"],
        ),
        ("If you have a key, turn to [[2]]. Or [[3]].", ["if has golden_key or has iron_key", ""]),
        (
            "If the codeword Ash is on your sheet, turn to [[2]]. Run to [[3]].",
            ["must, if has Ash", ""],
        ),
        (
            "Run to [[3]]. If you have the codeword Ash but not Bell, [[2]].",
            ["", "if has Ash and not has Bell"],
        ),
        (
            "If you have a rope, or if you have a ladder, turn to [[2]]. Otherwise turn to [[3]].",
            ["if has rope or has ladder", "if not (has rope or has ladder)"],
        ),
        (
            "If you can fly, or if you have a rope, turn to [[2]]. Otherwise turn to [[3]].",
            ["", ""],
        ),
        ("If you have a rope, a ladder or something else, turn to [[2]]. If not, [[3]].", ["", ""]),
        (
            "If you have a rope, turn to [[2]]. If you do not, or prefer to jump, [[3]].",
            ["if has rope", ""],
        ),
        (
            "If you have a rope, turn to [[2]]. If not, but you have a ladder, [[3]]. [[4]]",
            ["if has rope", "", ""],
        ),
        (
            "You are lost, unless you have a rope, in which case turn to [[2]]. Otherwise [[3]].",
            ["if has rope", "if not has rope"],
        ),
        ("Use a rope, if you have one ([[2]]), or jump ([[3]]).", ["if has rope", ""]),
        (
            "What will you give him?\nA ladder? Turn to [[2]].\nAn iron key? Turn to [[3]].\n"
            "If you have neither of these, turn to [[4]].",
            ["if has ladder", "if has iron_key", ""],
        ),
        (
            "Есть ли у вас верёвка и крюк? Если да — [[2]], если нет — [[3]].",
            ["если есть верёвка и есть крюк", "если не (есть верёвка и есть крюк)"],
        ),
        (
            "Если у вас нет ни веревки, ни крюка, то [[2]]. Иначе [[3]].",
            ["если не (есть веревка или есть крюк)", "если есть веревка или есть крюк"],
        ),
        (
            "Если крюка у вас нет, то [[2]]. Если есть — [[3]].",
            ["если не есть крюк", "если есть крюк"],
        ),
        (
            "Если у вас записано ключевое слово «Сова» или «Ёж», то [[2]], иначе [[3]].",
            ["если есть Сова или есть Ёж", "если не (есть Сова или есть Ёж)"],
        ),
        (
            "Что вы ему предложите?\nКрюк — [[2]].\nВерёвку — [[3]].\nНичего — [[4]].",
            ["если есть крюк", "если есть верёвка", ""],
        ),
    ],
)
def test_what_is_asked_for_is_what_is_given_elsewhere(prose, expected):
    assert guards(read(prose, *GIVING["en" if prose.isascii() else "ru"])) == expected


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Erase the codeword Ash.", ["lose Ash"]),
        ("The rope snaps. Cross it off your Adventure Sheet.", ["lose coil_of_rope"]),
        ("You lose the ladder.", ["lose ladder"]),
        ("Lose all your possessions.", ["lose all items"]),
        ("Cross off one item of your choice.", ["lose 1 of items"]),
        ("Крюк ломается: вычеркните его.", ["потерять крюк"]),
    ],
)
def test_a_loss_is_read(prose, expected):
    giving = GIVING["en" if prose.isascii() else "ru"]
    assert commands(read(f"{prose} [[2]]", *giving)) == expected


def test_a_threat_is_no_otherwise():
    prose = "If you have a rope, you must drop it or else you lose 4 STAMINA points. [[2]]"
    assert commands(read(prose, "Take the rope.")) == []


def test_a_thing_is_not_free_because_its_price_was_not_read():
    result = read("He shows you an axe. If you buy it, add it to your sheet. [[2]]")
    assert (commands(result), result.doubts) == ([], ["maybe-gained"])


def test_a_name_that_the_book_has_declared_comes_first():
    top = '! item line "rope"\n! item key "iron key"'
    result = read("You may take the stout rope, the Iron Key and the gold key. [[2]]", top=top)
    assert commands(result) == ["(may) gain line", "(may) gain key", "(may) gain gold_key"]


def test_a_new_name_is_not_one_that_is_taken():
    result = read("Note the codeword Luck, and add the luck charm to your sheet. [[2]]")
    assert commands(result) == ["gain Luck_2", "gain luck_charm"]
    assert '! flag Luck_2 "Luck"' in result.top


def test_a_misspelt_name_is_the_one_that_is_asked_for():
    result = read("If you have a silver whistle, [[2]]. Run to [[3]].", "Take the sliver whistle.")
    assert guards(result) == ["if has silver_whistle", ""]


@pytest.mark.parametrize(
    ("others", "doubts"),
    [
        ([], ["never-gained"]),
        (["Take the rope.", "The trader sells a rope, dear."], ["gains-first", "maybe-gained"]),
        (
            ["Take the rope.", "If he is asleep, take the rope."],
            ["gains-first", "unknown-condition"],
        ),
    ],
)
def test_a_way_is_not_shut_until_every_gain_is_enforced(others, doubts):
    result = read("If you have a rope, turn to [[2]]. Run to [[3]].", *others)
    assert (guards(result), result.doubts) == (["", ""], doubts)
    assert "(if has rope)" in result.left[0].answers[0].patches[0].text


def test_a_gain_that_only_comes_afterwards_is_no_ground_for_a_guard():
    result = read("If you have a rope, turn to [[2]]. Run to [[10]].", "Take the rope.")
    assert (guards(result), result.doubts) == ([""], ["gained-later"])


def test_dismissing_a_doubtful_gain_frees_the_guard():
    doubtful = "// Not a mechanic: “a rope”\nThe trader sells a rope, dear."
    result = read("If you have a rope, turn to [[2]]. Run to [[3]].", "Take the rope.", doubtful)
    assert guards(result) == ["if has rope", ""]


@pytest.mark.parametrize(
    ("top", "other", "doubt"),
    [("", "Wait.", "unknown-money"), (GOLD, "If he is asleep, take 4 gold pieces.", "gains-first")],
)
def test_a_price_waits_for_the_start_money_and_its_gains(top, other, doubt):
    result = read("You may buy a lamp for 3 gold pieces. [[2]]", other, top=top)
    assert (commands(result), result.doubts[0]) == ([], doubt)


def test_the_findings_about_one_thing_are_alike():
    asks = "If you have a {}, turn to [[3]]. Run to"
    result = read("[[2]]", asks.format("rope"), asks.format("Rope"), asks.format("lamp"))
    assert sorted(Counter(each.likeness for each in result.left).values()) == [1, 2]


def test_what_cannot_be_read_is_a_finding():
    result = read(
        "Note on your sheet that you have met the king. If you have a weapon, [[2]]. [[3]]"
    )
    assert result.doubts == ["unclear-thing", "unclear-thing"]


def test_declaring_a_name_has_only_its_own_paragraphs_read_again(monkeypatch):
    story = "== 1\nTake the rope. [[2]]\n== 2\nTake the lamp. [[3]]\n== 3\nRest.\n! end"
    cache, seen, actions_in = Cache(), [], reading._actions_in
    monkeypatch.setattr(
        reading,
        "_actions_in",
        lambda prose: seen.append(prose.text.section.key) or actions_in(prose),
    )
    for top in ("! item torch", "! item torch\n! item rope"):
        seen.clear()
        text = f"! language en\n{top}\n{story}"
        book = book_of_one_story(
            Volume("", "tale"), "tale.turn", text, None, Sources(), cache=cache
        )
        reading.proposals_of(book, cache)
    assert seen == ["1"]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_file_of_cues_hides_a_cue_of_another(language):
    names = Counter(name for file in _CUES for name in catalogue(language, file))
    assert [name for name, times in names.items() if times > 1] == []
