"""A section's variables, and the numbers that its attributes give.

A variable's value is written out wherever it is used, as in `pay (5 if has Sig else 20) MONEY`.
It becomes a `let` only if it depends on dice or on the reader, or if what it reads has changed.
"""

import re

from benchmarks.fabled_lands.guards import Test
from benchmarks.fabled_lands.logic import all_of, choose
from benchmarks.fabled_lands.nodes import ABILITIES, Unsupported


class Variables:
    def __init__(self, section):
        self.names, self.guards = section.names, section.guards
        self._section = section
        self.values = {}
        self.lets = set()

    def name(self, variable):
        return self.names.local(variable)

    def keep(self, variable):
        """The name of the `let` that now holds it."""
        self.guards.kept.add(self.name(variable))
        self.lets.add(self.name(variable))
        return self.name(variable)

    def is_kept(self, variable):
        return self.name(variable) in self.guards.kept

    def value(self, variable):
        if self.is_kept(variable) or variable in self._section.rolls:
            is_set = self.name(variable) in self.lets or variable in self._section.rolls
            return self.keep(variable) if is_set else self.counter(variable)
        value, since = self.values.get(variable, ("0", 0))
        return self.keep(variable) if self.guards.has_changed(value, since) else value

    def assign(self, variable, value):
        tests = [each for each in self.guards.enclosing if isinstance(each, Test)]
        if len(tests) < len(self.guards.enclosing):
            self.keep(variable)
        if not self.is_kept(variable):
            earlier = self.values.get(variable, (None, len(self.guards.changes)))[1]
            self.values[variable] = (value, min([earlier, *(test.since for test in tests)]))
        elif not self.guards.is_closed:
            self.let(self.name(variable), value)

    def let(self, name, value):
        """It goes unguarded if it can, since it will ride on words that are not its own."""
        guards, before = [], name if name in self.lets else "0"
        if all(isinstance(each, Test) for each in self.guards.enclosing):
            value = choose(
                all_of(*map(self.guards.condition, self.guards.enclosing)), value, before
            )
        else:
            guards = self.guards.spell()
        self.lets.add(name)
        self._section.page.let(guards, f"let {name} = {value}")
        self.guards.note([f"let {name}"])

    def counter(self, variable):
        """The name of a `let` that is read before it is set, and so must be given 0 first."""
        self.guards.kept.add(("zero", self.name(variable)))
        return self.keep(variable)

    def merge(self, test, otherwise):
        """Joins the values that follow an <if>'s branch with those that follow its <else>."""
        for variable in dict.fromkeys([*self.values, *otherwise]):
            pair = [each.get(variable, ("0", test.since)) for each in (self.values, otherwise)]
            if pair[0] != pair[1]:
                since = min(test.since, pair[0][1], pair[1][1])
                self.values[variable] = (choose(test.condition, pair[0][0], pair[1][0]), since)

    def number(self, text, known=lambda word: None):
        """An attribute's number, dice or sum. `known` gives the words that are not variables."""
        if dice := re.fullmatch(r"(\d+)[dD]", text):
            return f"{dice[1]}d6"
        if re.fullmatch(r"-?\d+", text):
            return text
        if re.fullmatch(r"[\w.]+", text):
            return known(text) or self.value(text)
        if not re.fullmatch(r"[\w()*/+-]+", text):
            raise Unsupported("a number that is not understood")
        spaced = re.sub(r"(?<=[\w)])([*/+-])", r" \1 ", text)
        words = re.sub(r"[A-Za-z]\w*", lambda word: str(self.number(word[0], known)), spaced)
        return f"({words})"


def score(ability, modifier=None):
    """An ability as a number, with or without what adds to it."""
    ability = ability.upper()
    if ability == "STAMINA":
        return "STAMINA" if modifier in (None, "current") else "MAX_STAMINA"
    if ability == "DEFENCE" and modifier is None:
        return ability
    if ability in ABILITIES and modifier == "noweapon":
        return f"score({ability}, tools = no)"
    if ability not in (*ABILITIES, "RANK") or modifier not in (None, "natural"):
        raise Unsupported("a score that is not understood")
    return f"{'bare' if modifier else 'score'}({ability})"
