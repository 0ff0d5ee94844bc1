"""Small books that call every rule of the built-in systems, and loop so that play goes on."""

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
    ? win -> ridge
    ? evade -> gorge
"""

BOOKS = {
    "fabled_lands": FABLED_LANDS,
    "skill_stamina_luck": SKILL_STAMINA_LUCK,
    "combat_ratio": COMBAT_RATIO,
}
