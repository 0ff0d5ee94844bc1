"""What `odds` has found, and how to say it in words."""

from dataclasses import dataclass, field
from typing import Any, Literal

from turnto.messages import Message

Hero = Literal["random_play", "start"]

_OWN_OUTCOMES = ("death", "victory", "end", "fault", "endless", "done")


@dataclass(frozen=True)
class RollOdds:
    """A `! roll`, or a call of a rule that rolls."""

    paragraph: str
    file: str
    line: int
    command: str
    """As the author wrote it."""
    hero: Hero | None = None
    """The hero as random play brings him there, or the starting hero."""
    outcomes: dict[str, float] | None = None
    """They add up to 1, with a rule's questions answered at random. None if out of reach."""
    fractions: dict[str, str] = field(default_factory=dict)
    death: float | None = None
    """The chance that the story ends in death before the roll is over."""
    expected_loss: dict[str, float] | None = None
    """This and the next are by stat, and leave out those that cannot change."""
    expected_gain: dict[str, float] | None = None
    best_answers: dict[str, float] | None = None
    """If the rule asks anything: the highest chance that its first outcome can be given."""
    expected_visits: float | None = None
    """How often one random play comes to it, where that is known and finite."""
    spellings: dict[str, dict[str, str]] = field(default_factory=dict, repr=False)
    """By language, the names of its rule's outcomes."""

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "spellings"}


@dataclass(frozen=True)
class Odds:
    rolls: list[RollOdds]
    best_play: float | None
    """This and the next are chances of victory, and None if out of reach."""
    random_play: float | None
    endings: dict[str, float] | None
    """Of random play: `victory`, `death`, `end`, `stuck`, `fault` and `endless`."""
    states: int
    """How many states of the whole book were listed."""
    has_victory: bool = True
    labels: dict[str, str] = field(default_factory=dict, repr=False)
    """By the name of each stat."""
    example_hero: bool = False
    """There were too many ways to make the hero, so all figures are for one of them."""

    def to_json(self) -> dict[str, Any]:
        return {
            "rolls": [each.to_json() for each in self.rolls],
            "victory": {"best_play": self.best_play, "random_play": self.random_play},
            "endings": self.endings,
            "states": self.states,
            "example_hero": self.example_hero,
        }


class OddsWords:
    def __init__(self, found: Odds, language: str) -> None:
        self._odds = found
        self._language = language

    def notes(self, roll: RollOdds) -> list[str]:
        """What there is to say beyond the chance of each outcome."""
        notes = []
        for outcome, chance in (roll.best_answers or {}).items():
            best = self.percent(chance)
            notes.append(self.say("best-answers", name=self.name(roll, outcome), chance=best))
        if roll.death and "death" not in (roll.outcomes or ()):
            notes.append(self.say("dies", chance=self.percent(roll.death)))
        for phrase, amounts in (("loses", roll.expected_loss), ("gains", roll.expected_gain)):
            if amounts:
                notes.append(self.say(phrase, amounts=self._amounts(amounts)))
        if roll.expected_visits == 0:
            notes.append(self.say("never-reached"))
        return notes

    def name(self, roll: RollOdds, outcome: str) -> str:
        own = self.say(f"ending-{outcome}") if outcome in _OWN_OUTCOMES else outcome
        return roll.spellings.get(self._language, {}).get(outcome, own)

    def _amounts(self, amounts: dict[str, float]) -> str:
        return ", ".join(
            f"{self._odds.labels[name]} {self._number(amount, 2)}"
            for name, amount in amounts.items()
        )

    def percent(self, chance: float) -> str:
        """Only what is certain shows as 100, and only what is impossible as 0."""
        if chance in (0, 1):
            return f"{chance:.0%}"
        if chance > 0.999:
            return f">{self._number(99.9, 1)}%"
        return f"{self._number(100 * chance, 1)}%"

    def _number(self, number: float, places: int) -> str:
        least = 10**-places
        text = f"{'<' * (number < least)}{max(number, least):.{places}f}"
        return text.replace(".", self.say("decimal-point"))

    def say(self, phrase: str, /, **values: object) -> str:
        return Message(f"odds.{phrase}", **values).render(self._language)
