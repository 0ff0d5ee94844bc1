"""Books whose answers can be worked out by hand."""

FERRY = """\
! codeword Friend
! stat coins = 5

== quay
* (pay 3 coins) Buy a pie
* Help the ferryman's boy
    ! gain Friend
* Go down to the ferry -> ferry

== ferry
* (pay 4 coins) Pay the fare -> across
* (if has Friend and coins > 5) Hire the whole boat -> across

== across
! end victory
"""

ROLL = """\
! stat luck = 0

== river
! roll 1d6 + luck
    ? 2 or less -> deep
    ? 3+ -> shore

== deep
Cold water.
! end death

== shore
Dry land.
! end victory

== Attic
Nobody comes here.
! end
"""
