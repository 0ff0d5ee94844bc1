"""What `odds` has found, in words."""

from turnto.analysis.odds.result import Odds, RollOdds
from turnto.messages import Message

_OWN_OUTCOMES = ("death", "victory", "end", "fault", "endless", "done")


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
