"""What `odds` has found."""

from dataclasses import dataclass, field
from typing import Any, Literal

Hero = Literal["random_play", "start"]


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

    def to_json(self) -> dict[str, Any]:
        return {
            "rolls": [each.to_json() for each in self.rolls],
            "victory": {"best_play": self.best_play, "random_play": self.random_play},
            "endings": self.endings,
            "states": self.states,
        }
