"""`odds`, `prove` and `playtest` on books that use the larger parts of `fabled_lands`."""

import random
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest

import turnto
from books import load
from systems.fabled_lands.hero import GOBLIN, HERO

HERE = Path(__file__).parent
VOYAGES = [HERE / "voyage-en", HERE / "voyage-ru"]
TEST = "! check AGILITY, 9\n    ? success\n    ? failure\n        ! end death"


def book(body, head=""):
    return load(f"{HERO}{head}\n== a\n{body}\n! end victory\n")


def best(source):
    return turnto.odds(source, seconds=120).to_json()["victory"]["best_play"]


def throws(count):
    return [sum(each) for each in product(range(1, 7), repeat=count)]


def chance_to_win(dice=2, attacks=1, guard=7):
    """Against the goblin, from the rules: Combat 4 and Stamina 12 against 5, 7 and 6."""

    @cache
    def blows(count):
        """The chance of each total harm that so many of the goblin's blows do."""
        totals = {0: Fraction(1)}
        for _ in range(count):
            before, totals = totals, {}
            for (total, chance), roll in product(before.items(), throws(2)):
                harm = total + max(roll + 5 - guard, 0)
                totals[harm] = totals.get(harm, 0) + chance / 36
        return totals

    @cache
    def win(mine, theirs):
        total, stays, each = Fraction(0), Fraction(0), Fraction(1, 6**dice)
        for dealt in (max(roll + 4 - 7, 0) for roll in throws(dice)):
            for harm, chance in blows(attacks).items():
                if dealt >= theirs:
                    total += each * chance
                elif not (dealt or harm):
                    stays += each * chance
                elif harm < mine:
                    total += each * chance * win(mine - harm, theirs - dealt)
        return total / (1 - stays)

    return float(win(12, 6))


@pytest.mark.parametrize(
    ("extra", "terms"),
    [
        (", attacks = 2", {"attacks": 2}),
        (", dice = 1", {"dice": 1}),
        (", guard = MAGIC", {"guard": 3}),
        (", drains = MAX_STAMINA", {}),
        ("\n    ? instead_of_wound\n        ! lose harm STAMINA", {}),
    ],
)
def test_the_odds_of_a_variant_are_exact(extra, terms):
    assert best(book(GOBLIN + extra)) == pytest.approx(chance_to_win(**terms))


@pytest.mark.parametrize(
    ("head", "chance"),
    [
        ("! boon it, reroll = yes", 1 - (10 / 36) ** 2),
        ("! item it, boost = 1, agility = 1", 30 / 36),
        ("! disease it, AGILITY = -1", 21 / 36),
        ("! curse it, one_die = yes", 1 / 6),
    ],
)
def test_the_odds_of_a_check(head, chance):
    assert best(book(f"! gain it\n{TEST}", head)) == pytest.approx(chance)


def test_the_odds_of_a_bet():
    body = (
        "! bet step = 5\n! roll 1d6\n    ? 1-4\n        ! payout 0\n"
        "    ? 5-6\n        ! payout 200\n! if MONEY < 20\n    ! end death"
    )
    assert best(book(body, "! stat MONEY = 10")) == pytest.approx(1 / 3)


@pytest.mark.parametrize(("money", "verdict"), [(60, "winnable"), (59, "unwinnable")])
def test_a_cargo_run_is_proved(money, verdict):
    head = f"! stat MONEY = {money}\n! ship cog, 1\n! cargo salt\n! place Quay"
    body = (
        "! harbour Quay\n! market ware(cog, 50, 0), ware(salt, 10, 0)\n"
        "* (if can_sail()) Sail -> sea\n* Stay\n    ! end\n"
        "== sea\n! sail\n! if not has salt\n    ! end death"
    )
    assert turnto.prove(book(body, head), seconds=120).to_json()["verdict"] == verdict


def test_random_readers_meet_no_fault_in_a_book_with_everything():
    report = turnto.playtest(VOYAGES[0], runs=12, max_choices=150).to_json()
    assert not report["stuck"] and not report["faults"]


def test_the_russian_names_play_as_the_english_do():
    def played(bundle, seed):
        chance, game, seen = random.Random(seed), turnto.play(bundle, seed=seed), []
        while not game.ending and len(seen) < 120:
            if game.number_wanted:
                game.turn_to(chance.randint(*game.number_wanted))
            else:
                game.choose(chance.randint(1, len(game.choices)))
            seen.append([*game.stats.values()])
        return seen

    english, russian = map(turnto.compile, VOYAGES)
    for seed in range(6):
        assert played(english, seed) == played(russian, seed)


def test_a_plain_book_has_none_of_the_larger_parts():
    bundle = turnto.compile(book(f"{TEST}\n{GOBLIN}"))
    memories = {each["id"] for each in bundle["variables"] if each["kind"] == "memory"}
    assert {"blessings", "deal", "stores", "spared"} <= memories
    assert not memories & {"vessel", "extras", "doses", "charges_spent", "wager", "enchantments"}
    assert [each["title"] for each in bundle["manual"]] == [
        "Your hero",
        "Testing an ability",
        "Fights",
    ]
