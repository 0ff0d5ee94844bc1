"""A damaged rules file or call gives findings, or else a book that prints and plays."""

import os
import random
import re
from contextlib import suppress

import pytest

import turnto
from turnto.bundle.validation import check_bundle
from turnto.errors import TurntoError
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.paper.assembly import make_document

ROUNDS = int(os.environ.get("TURNTO_MUTATIONS", "60"))

RULES = """\
attribute weight (ru вес)
    label "weight"
stat LUCK (ru УДАЧА) = 1d6 + 2, max = start
    label en "Luck" ru "Удача"
    paper "Below {LIMIT}."
setting LIMIT = 9, min = 1
derived POWER = LUCK + twice(1)
memory cave = grid(2, 2, {dug: no})
item pick, weight = 2
flag brave
on start
    gain pick
on change LUCK, item
    if LUCK = 0
        end death
on death
    log "Alas."
function twice (x: number, by = 2)
    paper "twice {x}"
    return x * by
procedure dig (depth: number)
    for place in range(1, depth)
        set cave[1][place].dug = yes
        if place > LIMIT
            break
    return size(cave)
rule test (ru проба) (what: stat, goal: number = 7, away: paragraph = none, tools: list = [])
    outcomes pass, fail
    optional outcomes fall with away
    label pass "Passed"
    paper
        head "Test", "Goal"
        row what.label, goal
        if handles(fall)
            say "Or turn to {away}, with {amount(2, pick)}."
    let found = dig(2)
    ask way: "Which way?"
        option what: "Up {found} {found|step|steps}"
    ask count: "How far?" from 1 to 2
    pause "Roll"
    while 2d6 + way < goal
        lose count what
        if away
            -> away
        else
            outcome fail
    outcome pass
rule camp (price: number, safe: condition = yes, note: text = "")
    paper "Camp for {price}. {note}"
    choice "Sleep for {price}" if safe
        gain price LUCK
choice "Pray" if not has brave
    gain brave
sheet "Cave", lines = 2
    for line in cave
        row line[1].dug, line[2].dug
chapter "Tests" for test
    Your {LUCK.label} is below {LIMIT}.
"""
STORY = """\
! use own
! stat LUCK = 6
! stat gold "coin|coins" = POWER, max = LIMIT
! item rope, вес = 1
= Foreword
! screen
    You have {twice(gold)} and {rope.weight}.
== a
! camp 1d6, safe = has rope and gold > twice(1), note = "Sleep well"
! test gold, goal = LUCK.max + 1, away = old-b, tools = [rope, twice(2), "x"]
    ? pass
        ! lose twice(rope.weight) gold
    ? else -> old-b
    ? fall -> a
* (if twice(LUCK) > 3, pay twice(1) gold) On -> old-b
== old-b
! roll 1d6 + twice(gold.start)
    ? 5 or less -> a
    ? else
! set gold = twice(1d6)
! проба УДАЧА as "Try."
    ? pass -> a
    ? fail
! end death
"""
FABLED = """\
! use fabled_lands
! stat STAMINA = 1d6 + 9
! stat MONEY = 50
! item mail, defence = 3, price = 20
! item sword, combat = 1
! codeword Anchor
== a
! deal b, "Temple"
! blessing AGILITY
! check AGILITY, difficulty = RANK + 8, bonus = mail.defence
    ? success
        ! promote
    ? failure
        ! rest amount = 1d6
! fight "Rat", 3, 5, 1d6, count = 2, with = [foe("Bat", 1, 2, 3)], first = has Anchor, rounds = 3
    ? win -> b
    ? stop
    ? flee -> b
-> b
== b
! train COMBAT
! inn price = 1
! market mail, ware(sword, buy = 5, sell = no)
! store "House"
* Go -> a
"""
BOARD_RULES = """\
words ground (ru почва): rock (ru камень), sand
stat HOUR = 0, max = 9
memory here = {x: 1, y: 1}
kind herb (ru трава) (worth (ru цена): number, soil: ground = "sand", twin: herb = none, tags = [])
    like item
    wording gain "pick {amount(count, it)}"
    wording lose
        if count = none
            say "drop {it}"
    wording has en "you hold {it}" ru "есть {it}"
    wording count "your {it}"
    if worth < 1
        reject "Worthless: {worth}."
kind oath
    like flag
data fen (size: number = 2)
    once
data patch (plant: herb, x: number, y: number)
    if x > given(fen).size
        reject "Outside."
data floor
    once
    table 2d6: ground
data dusk (hour: number, then: paragraph)
view chart (land)
    let pieces = [{x: here.x, y: here.y, label: "You", sign: "@", size: 1}]
    draw land, [{key: "rock", label: "Rock", colour: "#888"}], pieces
opening
    for each in given(dusk)
        say "At {each.hour}, turn to {each.then}."
    paper
        for line in given(floor).rows
            row line.low, line.high, line.entry
        chart(grid(given(fen).size, 2, "rock"))
board
    chart(grid(2, 2, "sand"))
on change herb
    for each in given(dusk)
        if HOUR >= each.hour
            -> each.then
rule wander (over: ground = "камень")
    paper "Wander over {over}."
    ask goal: "Where?"
        for cell in cells(distances(grid(2, 2, over), [here], [over]), [1])
            option cell at cell, "+": "Go"
    set here = goal
    cue "Roll."
    gain 1d6 HOUR
    for each in given(patch)
        gain each.plant.worth HOUR
sheet "Day" for HOUR, lines = 1
    for plant in declared(herb)
        row plant, plant.soil
    paper
        head "Herb", "Soil"
        say "Keep count."
chapter "Herbs" for herb, patch
    Pick them.
"""
BOARD_STORY = """\
! use own
! herb mint "mint|mints", 2, soil = rock, tags = [1, "a"]
! трава rue, цена = 1 + 2, twin = mint
! oath vow "a vow"
! stat gold = mint + 1, max = rue + 5
= Fen
! fen size = 3
! patch mint, 1, y = HOUR + 2
! floor
    ? 2-4, 12: камень
    ? else: sand
! dusk 5 -> old-b
== a
! wander sand
! gain mint.worth rue, vow
* (if has mint or rue > 1, pay rue) On -> a
* Back
    ! lose all mint
    ! set rue = rue * 2
    -> old-b
= End
== old-b
! end
"""
TOKEN = re.compile(r"\w+|[^\w\s]")


def mutated(text, chance):
    lines = text.split("\n")
    tokens = TOKEN.findall(text)
    for _ in range(chance.choice([1, 1, 2])):
        place = chance.randrange(len(lines))
        line, kind = lines[place], chance.randrange(10)
        if kind == 0:
            del lines[place]
        elif kind == 1:
            lines.insert(place, chance.choice(lines))
        elif kind == 2:
            lines[place] = " " * chance.choice([0, 4, 8]) + line.lstrip()
        elif found := list(TOKEN.finditer(line)):
            token = chance.choice(found)
            alike = [each for each in tokens if each[0].isalnum() == token[0][0].isalnum()]
            new = "" if kind == 3 else chance.choice([*alike, "0", "-1", "none", "[]", '""'])
            lines[place] = line[: token.start()] + new + line[token.end() :]
    return "\n".join(lines)


def exercise(book, chance):
    """Whether it was sound."""
    for language in ("ru", "en"):
        findings = turnto.check(book, language=language)
    if any(each.severity == "error" for each in findings):
        return False
    bundle = check_bundle(turnto.compile(book))
    make_document(book, number_paragraphs(book))
    with suppress(TurntoError):
        game = turnto.play(bundle, seed=chance.randrange(99))
        for _ in range(12):
            _ = game.stats, game.sections(), game.board()
            if game.number_wanted:
                game.turn_to(game.number_wanted[0])
            elif game.choices:
                game.choose(chance.randint(1, len(game.choices)))
    return True


def test_the_originals_are_sound(load):
    assert exercise(load(STORY, RULES), random.Random(0))
    assert exercise(load(FABLED), random.Random(0))
    assert exercise(load(BOARD_STORY, BOARD_RULES), random.Random(0))


@pytest.mark.search
@pytest.mark.parametrize("part", ["rules", "story", "fabled", "board rules", "board story"])
def test_damage_never_crashes(part, load):
    sound = 0
    story, rules = (BOARD_STORY, BOARD_RULES) if "board" in part else (STORY, RULES)
    story = FABLED if part == "fabled" else story
    for seed in range(ROUNDS // 3 if part == "fabled" else ROUNDS):
        chance = random.Random(f"{part} {seed}")
        if part.endswith("rules"):
            texts = story, mutated(rules, chance)
        else:
            texts = mutated(story, chance), rules
        try:
            sound += exercise(load(*texts), chance)
        except Exception as error:
            changed = set("\n".join(texts).split("\n")) ^ set(f"{story}\n{rules}".split("\n"))
            error.add_note(f"Seed {seed} changed: {sorted(changed)}")
            raise
    assert sound
