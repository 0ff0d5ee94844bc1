"""An imported story plays as it did in Twine."""

import operator
import random
import re

import pytest

import turnto
from turnto.importing.convert import convert
from turnto.importing.loading import book_of


@pytest.fixture
def load(tmp_path):
    def run(text):
        (path := tmp_path / "tale.twee").write_text(text, encoding="utf-8")
        return book_of(convert(path), path)

    return run


def offered(game):
    return [each.text for each in game.choices]


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("(set: $n to it - 7)", -2),
        ("(put: $n * (2 + 1) into $n)", 15),
        ("(set: $n += 2, $n -= -1)", 8),
        ("(set: $n to (floor: $n / 2))", 2),
        ("(set: $n to (min: it + 9, 10))", 10),
        ("(if: $n is 4 or 5)[(set: $n to 0)]", 0),
        ("(if: $n > 1 and < 4)[(set: $n to 0)](else:)[(set: $n to 1)]", 1),
        ("(unless: $n is not 5)[(set: $n to 0)]", 0),
        ("(set: $big to $n > 3)(if: $big is true)[(set: $n to 0)]", 0),
        ('(set: $w to "axe")(if: $w is "bow")[(set: $n to 0)](set: $w to "bow")', 5),
        ("<<set $n++>><<set $n *= 2>>", 12),
        ("<<set $hero to {luck: 7, 'wit': 1}>><<set $n to $hero.luck + $hero.wit>>", 8),
        ("<<set $n = 10 - ($n - 1)>>", 6),
        ("<<if $n gt 9 && $n lt 1 || $n eq 5>><<set $n to 0>><<endif>>", 0),
        ("<<set $n to Math.clamp($n - 9, -1, 3)>>", -1),
        ("<<switch $n>><<case 4 5>><<set $n to 1>><<default>><<set $n to 2>><</switch>>", 1),
        ('<<goto "End">><<set $n to 0>>', 0),
    ],
)
def test_arithmetic(load, code, value):
    start = "StoryInit\n<<set $n to 5>>" if "<<" in code else "Init [startup]\n(set: $n to 5)"
    assert turnto.play(load(f":: {start}\n:: Start\n{code}\n:: End\nEnd.")).stats["n"] == value


@pytest.mark.parametrize(("die", "where"), [(1, "Start"), (3, "Start"), (4, "Win")])
def test_random_ranges_are_dice(load, die, where):
    book = load(':: Start\n(if: (random: 3, 6) is 6)[(go-to: "Win")]\n:: Win\nYes.')
    assert turnto.play(book, dice=[die]).paragraph == where


def test_startup_runs_once_and_a_header_every_time(load):
    book = load(
        ":: Init [startup]\n(set: $lamp to true)\n:: Top [header]\n(set: $moves to it + 1)\n"
        ":: Start\n(if: $lamp)[[[Dark]]](else:)[[[Out]]]\n"
        ":: Dark\n[[Start]](set: $lamp to false)\n:: Out\nFree."
    )
    game = turnto.play(book, choose=[1, 1, 1])
    assert (game.path, game.stats) == (["Start", "Dark", "Start", "Out"], {"moves": 4})


@pytest.mark.parametrize(
    "link",
    [
        "You may [[Buy|Shop][$n to 3]] here.",
        '<<link "Buy" "Shop">><<set $n to 3>><</link>>',
        "<<button [[Buy|Shop]]>><<set $n to 3>><</button>>",
        '<<link "Buy">><<goto "Shop">><<set $n to 3>><</link>>',
        '(link: "Buy")[(set: $n to 3)(goto: "Shop")]',
        '(link-reveal-goto: "Buy", "Shop")[(set: $n to 3)]',
    ],
)
def test_a_link_changes_things_only_when_taken(load, link):
    game = turnto.play(load(f":: Start\n{link}\n:: Shop\nSold."))
    assert (offered(game), game.stats) == (["Buy"], {"n": 0})
    game.choose(1)
    assert (game.paragraph, game.stats) == ("Shop", {"n": 3})


def test_visits_and_the_way_back(load):
    book = load(
        ":: Start\n[[Map]] [[Hall]]\n:: Hall\n[[Map]] <<if visited('Map') gte 2>>[[Out]]<</if>>\n"
        ":: Map\n<<return 'Back'>>\n:: Out\nFree."
    )
    game = turnto.play(book, choose=[1, 1, 2, 1, 1])
    assert game.path == ["Start", "Map", "Start", "Hall", "Map", "Hall"]
    assert offered(game) == ["Map", "Out"]


def test_a_sentence_that_forks_stays_whole(load):
    book = load(":: Start\nDusk. The door is (if: $open)[open](else:)[shut] tonight. Wait.")
    assert "The door is shut tonight." in str(turnto.play(book).events)


SIGNS = {">": operator.gt, "<=": operator.le, "is": operator.eq}


class Tale:
    """A random story, as Twine source and as steps that do what Twine's manuals say."""

    def __init__(self, chance, is_harlowe):
        self.chance, self.is_harlowe, self.words = chance, is_harlowe, 0

    def test(self, depth=0):
        pick = self.chance.choice
        flag, stat, sign, other = pick("ab"), pick("mn"), pick(list(SIGNS)), pick([0, 1, "m"])
        if depth < 1 and self.chance.random() < 0.3:
            (left, one), (right, two), word = self.test(1), self.test(1), pick(["and", "or"])
            return f"({left}) {word} ({right})", lambda s: {"and": all, "or": any}[word](
                [one(s), two(s)]
            )
        return pick(
            [
                (f"${flag}", lambda s: s[flag]),
                (f"not ${flag}", lambda s: not s[flag]),
                (
                    f"${stat} {sign} {'$m' if other == 'm' else other}",
                    lambda s: SIGNS[sign](s[stat], s.get(other, other)),
                ),
            ]
        )

    def block(self, depth=0):
        parts = [self.part(depth) for _ in range(self.chance.randint(1, 5 - depth))]
        return self.chance.choice(["\n", " "]).join(t for t, _ in parts), [s for _, s in parts]

    def part(self, depth):
        self.words += 1
        word, pick = f"w{self.words}x", self.chance.choice
        kind = pick(["text", "link", "link", "set", *["goto"][:depth], *["if", "if"][: 2 - depth]])
        if kind == "text":
            return word + pick([".", ""]), lambda s: s["seen"].append(word)
        if kind == "link":
            target = f"P{self.chance.randrange(4)}"
            return f"[[{word}->{target}]]", lambda s: s["links"].update({word: target})
        if kind == "goto":
            target = pick(["E0", "E1"])
            text = f'(go-to: "{target}")' if self.is_harlowe else f'<<goto "{target}">>'
            return text, lambda s: s["jumps"].append((target, dict(s)))
        if kind == "set":
            name = pick("abmn")
            step = pick([-2, 1])
            code, value = (
                self.test() if name in "ab" else (f"${name} + {step}", lambda s: s[name] + step)
            )
            text = f"(set: ${name} to {code})" if self.is_harlowe else f"<<set ${name} to {code}>>"
            return text, lambda s: s.update({name: value(s)})
        tests = [self.test() for _ in range(pick([1, 1, 2]))] + pick([[], [("", lambda s: True)]])
        blocks = [self.block(depth + 1) for _ in tests]
        text = ""
        for (code, _), (inner, _) in zip(tests, blocks, strict=True):
            macro = "if" if not text else "elseif" if code else "else"
            text += (
                f"({macro}: {code})[ {inner} ]" if self.is_harlowe else f"<<{macro} {code}>>{inner}"
            )

        def run(state):
            taken = (
                steps for (_, holds), (_, steps) in zip(tests, blocks, strict=True) if holds(state)
            )
            for step in next(taken, ()):
                step(state)

        return text + ("" if self.is_harlowe else "<</if>>"), run


@pytest.mark.search
@pytest.mark.parametrize("seed", range(80))
def test_random_stories_play_alike(load, seed):
    chance = random.Random(seed)
    tale = Tale(chance, is_harlowe=seed % 2 == 0)
    passages = {f"P{at}": tale.block() for at in range(4)}
    source = "".join(f":: {key}\n{text}\n" for key, (text, _) in passages.items())
    game = turnto.play(load(f"{source}:: E0\nOut.\n:: E1\nOut."))
    state, where = {"a": False, "b": False, "m": 0, "n": 0}, "P0"
    for _ in range(12):
        state |= {"seen": [], "links": {}, "jumps": []}
        for step in passages[where][1]:
            step(state)
        if state["jumps"]:
            # Harlowe stops at the first goto. SugarCube runs on, and takes the last.
            where, state = state["jumps"][0] if tale.is_harlowe else (state["jumps"][-1][0], state)
            assert game.paragraph == where
            assert all(game.stats.get(name, 0) == state[name] for name in "mn")
            break
        assert (game.paragraph, sorted(offered(game))) == (where, sorted(state["links"]))
        assert set(re.findall(r"w\d+x", str(game.events))) - {
            *state["links"],
            state.get("took"),
        } == set(state["seen"])
        assert all(game.stats.get(name, 0) == state[name] for name in "mn")
        assert (game.ending == "end") == (not state["links"])
        if game.ending:
            break
        state["took"] = chance.choice(offered(game))
        where = state["links"][state["took"]]
        game.choose(offered(game).index(state["took"]) + 1)


def prose(game):
    told = (each for each in game.events if each["type"] == "text" and each["style"] == "prose")
    lines = ([it if isinstance(it, str) else it["text"] for it in each["text"]] for each in told)
    return " ".join(map("".join, lines))


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ('<<if $n gt 2>><<goto "A">><</if>>Unseen.<<set $n to 0>>', "A 0"),
        ('<<if $n gt 9>><<goto "A">><</if>>Seen.<<set $n to 0>>', "Seen."),
        ('<<goto "A">><<goto "B">>', "B 7"),
        ('<<goto "A">><<set $n to 0>><<if $n is 0>><<goto "B">><</if>>', "B 0"),
        ('<<goto "A">><<set $n to 1>><<if $n is 0>><<goto "B">><</if>>', "A 1"),
        ('<<include "C">><<set $n to 0>>\n:: C\n<<if $n>><<goto "A">><</if>>', "A 0"),
        ('<<goto "A">>\n:: PassageDone\n<<if visited("A") is 0>><<set $n to 1>><</if>>', "A 1"),
        ('<<link "x" "B">>Unseen.<<if $n>><<goto "A">><</if>><<set $n to 0>><</link>>', "A 0"),
        ('<<link "x" "B">><<if $n is 0>><<goto "A">><</if>><<set $n to 0>><</link>>', "B 0"),
        ('<<silently>><<include "C">><</silently>><<goto A>>\n:: C\nUnseen.<<set $n++>>', "A 8"),
        ('(if: $n > 2)[(go-to: "A")](set: $n to 0)', "A 7"),
        ('[[C]]\n:: C\n(if: visits is 1)[(go-to: "D")]C.\n:: D\n(go-to: (history:)\'s last)', "C."),
        ("(text: $n) in (str: visits)", "7 in 1"),
        ('(go-to: "A")(go-to: "B")', "A 7"),
        ("(if: $n is 7)[One.]\nTwo.\n(else:)[Three.]", "One. Two."),
        ("(if: $n is 6)[One.]\nTwo.\n(else:)[Three.]", "Two. Three."),
        ("(set: _t to 4)It is _t m^^2^^, _not_ more.", "It is 4 m², _not_ more."),
        ("<<set _t to true>>[[C]]\n:: C\n<<if _t>>Kept.<<else>>Gone.<</if>>", "Gone."),
        ('(display: "C")\n:: C\n(if: visits is 1)[First.]', "First."),
        ("<<nobr>><</nobr>>\n:: PassageHeader\nH $n\n:: PassageReady\n<<set $n++>>", "H 8"),
        ("<<nobr>>Own.<</nobr>>\n:: Top [header]\nUnseen.", "Own."),
    ],
)
def test_code_runs_in_the_order_of_its_format(load, code, shown):
    start = "<<set $n to 7>>" if "<<" in code else "(set: $n to 7)"
    start = f":: StoryInit\n{start}" if "<<" in code else f":: Init [startup]\n{start}"
    game = turnto.play(load(f"{start}\n:: Start\n{code}\n:: A\nA $n\n:: B\nB $n"))
    if game.choices:
        game.choose(1)
    assert prose(game) == shown


@pytest.mark.parametrize(
    "test",
    [
        '(history:) contains "{}"',
        '"{}" is in (history:)',
        'not ((history:) does not contain "{}")',
    ],
)
def test_history_holds_the_passages_before_this_one(load, test):
    book = load(
        f":: Start\n(if: {test.format('Start')})[Again.]\n(if: {test.format('Cave')})[Known.]\n"
        "[[Cave]]\n:: Cave\n[[Start]]"
    )
    game = turnto.play(book)
    assert prose(game) == ""
    game.choose(1)
    game.choose(1)
    assert prose(game) == "Again. Known."


def test_a_condition_is_judged_once_for_a_visit(load):
    text = '(link: "Wait")[(set: $n to 1)]\n(if: $n is 0)[[[A]]]\n(if: $n is 1)[[[B]]]'
    book = load(f":: Start\n{text}\n:: A\nA.\n:: B\nB.")
    assert offered(turnto.play(book, choose=[1])) == ["A"]
    assert turnto.check(book) == []
