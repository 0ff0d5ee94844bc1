"""Small books that call every rule of the built-in systems, and loop so that play goes on."""

from functools import cache

import turnto
from books import ROOT, sample
from player.interpreters import compiled

FABLED_LANDS = """\
! title "The Salt Road"
! use fabled_lands
! stat RANK = 3
! stat COMBAT = 4
! stat AGILITY = 4
! stat STAMINA = 12
! stat MONEY = 200
! item mail "chain mail", defence = 3, price = 60
! item sword, combat = 1, price = 50
! item picks "lockpicks", agility = 2, price = 20
! item rope, price = 4
! item pebble, price = 2

== town
The gates of Marlock stand open.
* Visit the market -> bazaar
* Take the cliff path -> cliff
* Hunt the goblin -> goblin
* Face the wolves -> wolves
* Enter the ring -> ring
* Pray at the temple -> temple
* Go home -> home

== bazaar
The traders call out their prices.
! market mail, sword, picks, rope
* Leave -> town

== cliff
! gain mail
! gain 5 pebble
! check AGILITY, difficulty = 9
    ? success -> town
    ? failure
        ! lose 1d6 STAMINA
        -> town

== goblin
A goblin drops from the rocks.
! fight "Goblin", combat = 5, defence = 7, stamina = 6
    ? win -> town

== wolves
! fight "Wolf", combat = 3, defence = 5, stamina = 4, count = 2
    ? win -> town
    ? flee -> town

== ring
! fight "Champion", combat = 4, defence = 9, stamina = 15, rounds = 3
    ? win
        ! promote
        -> town
    ? stop
        ! train COMBAT
        -> town

== temple
! blessing AGILITY
! deal temple, "The temple at Marlock"
! rank_check
    ? success
        ! rest
        -> town
    ? failure -> town

== home
! inn price = 1
! store "The house at Marlock"
* Go out -> town
* Retire
    ! end victory
"""

SKILL_STAMINA_LUCK = """\
! use skill_stamina_luck
! stat PROVISIONS = 3

== yard
* Climb -> wheel
* Creep -> creep
* Face the rats -> rats
* Face the troll -> troll

== wheel
! test_skill bonus = 1
    ? success -> yard
    ? failure
        ! lose 2 STAMINA
        ! meal
        * Go on -> yard

== creep
! test_luck
    ? lucky -> yard
    ? unlucky -> troll

== rats
! fight "Rat", skill = 5, stamina = 2, count = 2, rounds = 4
    ? win -> yard
    ? stop -> yard
    ? flee -> yard

== troll
! fight "Troll", skill = 8, stamina = 6, damage = 3, luck = yes
    ? win -> yard
"""

SKILL_STAMINA_SPELLS = """\
! use skill_stamina_spells
! stat BAG = 4
! spell might, bonus = 2
! spell blight, weakens = 1, harm = 1
! spell double, copy = yes
! spell mending, heals = 8
! spell flight
! item ladder, places = 3
! item pear, heals = 2
! item loaf, heals = 3

== yard
* Study
    ! gain 2 of spell
* Forage
    ! gain ladder, pear, loaf
* (pay flight) Fly -> ice
* Face the guards -> guards

== ice
! test_luck
    ? lucky -> yard
    ? unlucky
        ! next_fight bonus = -1, harm = 2
        ! gain 1 LUCK
        -> guards

== guards
! fight "Guard", 5, 6, count = 2, loyalty = 6, panic = 2, with = [foe("Dog", 4, 2, joins = 2)]
    ? each_wound
        ! lose 1 LUCK
    ? win -> yard
    ? rout -> ice
    ? flee -> yard
"""

COMBAT_RATIO = """\
! use combat_ratio
! stat MEALS = 1
! flag Foraging, Swordplay, Tracking

== fort
! disciplines Foraging, Swordplay, Tracking, count = 2
! results \\
    ratio(-1, enemy = [1, 2, 2, 3, 3, 4, 4, 5, 6, 7], hero = [5, 4, 4, 3, 3, 2, 2, 1, 1, 0]), \\
    ratio(5, enemy = [4, 5, 5, 6, 7, 8, 9, 9, 9, 99], hero = [3, 2, 2, 1, 1, 1, 0, 0, 0, 0])
-> ridge

== ridge
* Eat
    ! meal unless = Foraging
* Slide -> gorge
* Fight -> bridge

== gorge
! pick
! roll RANDOM
    ? 0-4 -> bridge
    ? 5-9 -> ridge

== bridge
! fight "Raider", combat_skill = 14, endurance = 12, discipline = Swordplay
    ? each_round
        ! if round = 3 -> gorge
    ? each_wound
        The blade is foul: [[roll a die ! roll 1d10]], and [[(? 1-2) weaken ! lose 1 COMBAT_SKILL]].
        [[(else) You shrug it off !]].
    ? parting_blow
        ! lose 1d10 ENDURANCE
    ? win -> ridge
    ? evade -> gorge
"""

DARK_SPHERE = """\
! use dark_sphere
! stat LIFE = 30
! stat MAGIC = 9
! stat GOLD = 2
! stat SILVER = 2
! stat IRON = 2
! stat MUSHROOMS = 4
! spell spark "Spark", cost = 2, harm = 3, rating = 7
! spell balm "Balm", cost = 1, heal = 2
! note toll "The ogre's price", text = "One diamond"
! creature goblin "Goblin", attack = 3, defence = 2, life = 8, loyalty = 2
! creature shaman "Shaman", attack = 1, defence = 1, life = 6, magic = 4, spell = spark
! creature slinger "Slinger", attack = 2, defence = 1, life = 6, range = 3
! creature ogre "Ogre", attack = 4, defence = 1, life = 12, harm = 3, size = 2, charm = 3
! creature ghoul "Ghoul", attack = 2, defence = 0, life = 8, loyalty = 1, undead = yes

== gate
! gain 2 goblin, shaman, spark, balm, toll
* Go down to the barrow -> barrow
* Go down to the pit -> pit

= The Barrow
! level 1, size = 7, cave_in = 2, eat = 4, drink = 5, sleep = 6, magic = 2
! digging
    ? 2-3: fountain
    ? 4-5: stone
    ? 6: void
    ? 7: earth
    ? 8-9: spring
    ? 10-11: metal
    ? 12: mushrooms
! stone
    ? 1-4: gem
    ? else: rock
! metal
    ? 1-4: iron
    ? else: silver
! enemy ghoul, x = 1, y = 1, tunnels = yes
! neutral ogre, x = 6, y = 4
! on_turn 3, every = 5 -> raid
! on_turn 12 -> pit
! on_find gem -> quake
! on_meeting ogre -> parley
! on_cell 4, 2 -> quake
! on_defeat ghoul -> quake
! on_condition followers() = 0 -> gate
! action "Hail the ogre" -> parley
! action "Look round" -> barrow

== barrow
! dungeon

== raid
! appear ghoul, x = 2, y = 6, count = 2
! appear slinger, x = 5, y = 5, side = ally
! dungeon

== quake
! test RESISTANCE
    ? success
        ! reshape lava, 2, 2, 2, 1
        ! heal 2
    ? failure
        ! reshape rock, 3, 3, 3, 1
        ! hurt 1d6, goblin
        ! morale -1
! dungeon

== parley
* Duel
    ! duel ogre
        ? win
        ? failure
            ! provoke ogre
* Pay
    ! recruit ogre
* Make a pact
    ! ally ogre
* Frighten
    ! cast spark
        ? success
            ! dismiss ogre
        ? failure
            ! pacify ghoul
! dungeon

= The Pit
! level 2, size = 7, cave = 7, sleep = 0
! digging
    ? else: earth
! terrain lake, 1, 4, 2, 1
! terrain fountain, 6, 4
! enemy ghoul, x = 3, y = 2, count = 3
! enemy slinger, x = 1, y = 7, guards = yes
! enemy shaman, x = 4, y = 7
! enemy ogre, x = 6, y = 6
! on_condition enemies() = 0 -> gate
! on_death -> dark
// A reload replays every move since the last point, so points come often.
! on_turn 2, every = 1 -> pit
! action "Look round" -> pit

== pit
! dungeon

== dark
! end death
"""

BOOKS = {
    "fabled_lands": FABLED_LANDS,
    "voyage": (ROOT / "tests/systems/fabled_lands/voyage-en/story.turn").read_text("utf-8"),
    "skill_stamina_luck": SKILL_STAMINA_LUCK,
    "skill_stamina_spells": SKILL_STAMINA_SPELLS,
    "luck_numbers": f"! use luck_numbers\n{SKILL_STAMINA_SPELLS}",
    "combat_ratio": COMBAT_RATIO,
    "dark_sphere": DARK_SPHERE,
}


@cache
def bundle_of(name):
    """One of these books, or a sample book."""
    return compiled(BOOKS[name]) if name in BOOKS else turnto.compile(sample(name))
