"""A guess at selected words that fit no pattern, from the names, numbers and verbs among them."""

import re
from typing import NamedTuple

from turnto.checks.prose_mentions import stems_of
from turnto.editor.insert.answers import Fields
from turnto.editor.insert.source_text import KINDS, Writer
from turnto.recognition.prose import Prose
from turnto.recognition.rolls.dice import dice_in
from turnto.recognition.rolls.modifiers import modifiers_of
from turnto.recognition.words.patterns import number_in
from turnto.recognition.words.text import Stretch
from turnto.syntax.rules import tree

_WORD = re.compile(r"[^\W_]+(?:[-'’][^\W\d_]+)*")
_STRESSED = re.compile(r"\*+([^*(]+)")
_ENDING = re.compile(r"|e|y|s|es|ies|'s|[а-я]{1,4}")
_NEW_NAME_WORDS = 2


class _Found(NamedTuple):
    """A word, a number, a verb or a name."""

    at: Stretch
    value: str


class LooseWords:
    def __init__(self, writer: Writer, prose: Prose, whole: Stretch, read: list[Stretch]) -> None:
        """What is `read` already is passed over."""
        self._writer, self._prose, self._whole = writer, prose, whole
        words = _WORD.finditer(prose.text.folded, *whole)
        self._words = _without([_Found(Stretch(*x.span()), x[0]) for x in words], read)
        numbers = prose.all("any-amount", whole)
        self._numbers = _without([_Found(x.words, self._amount(x.slots)) for x in numbers], read)
        self.names = self._known_names()

    def _amount(self, slots: dict[str, Stretch]) -> str:
        ((slot, words),), text = slots.items(), self._prose.text
        if slot == "dice":
            return text.words(words)
        return with_dice(self._writer, f"{number_in(text, words)}{'d6' * (slot == 'count')}")

    def _find(self, *cues: str, within: Stretch | None = None) -> list[_Found]:
        """In order, and the longer last of two that begin together."""
        found = ((x, cue) for cue in cues for x in self._prose.all(cue, within or self._whole))
        return sorted(_Found(each.words, cue) for each, cue in found)

    def _saying(self, phrase: str) -> tuple[float, list[_Found]]:
        """How much of a name or a label it has, in any number or case, and in which words."""
        stems = stems_of([phrase])
        found = {
            stem: word
            for word in reversed(self._words)
            for stem in stems
            if word.value.startswith(stem) and _ENDING.fullmatch(word.value[len(stem) :])
        }
        return len(found) / (len(stems) or 1), sorted(found.values())

    def _known_names(self) -> list[_Found]:
        """Each word counts for the one name that it fits best."""
        spent = [*self._find("any-gain", "any-loss", "filler"), *self._numbers]
        plain, rivals = set(_without(self._words, [each.at for each in spent])), []
        for name, phrases in self._writer.known_names():
            share, words = max(map(self._saying, phrases))
            rivals += [(share, len(words), words, name)] if plain.intersection(words) else []
        # A part of a name will do only where nothing is named in full.
        least = 1 if any(each[0] == 1 for each in rivals) else 0.5
        taken, found = set[_Found](), []
        for share, _, words, name in sorted(rivals, key=lambda each: each[:2], reverse=True):
            if share >= least and taken.isdisjoint(words):
                taken.update(words)
                found.append(_Found(Stretch(words[0].at.start, words[-1].at.end), name))
        return sorted(found)

    def _verb(self, position: int) -> str | None:
        """The last in the sentence before that, or else the first after it."""
        start = self._prose.text.sentence_at(self._whole.start).start
        verbs = self._find("any-gain", "any-loss", within=Stretch(start, self._whole.end))
        earlier = (each for each in reversed(verbs) if each.at.start <= position)
        cue = next((each.value for each in (*earlier, *verbs)), None)
        return cue and ("lose" if cue == "any-loss" else "gain")

    def _rolled(self) -> str:
        """The first dice, with whatever is added to them before an amount is named."""
        end = next((each.at.start for each in self._find("rolled-amount")), self._whole.end)
        for dice in (each for each in dice_in(self._prose) if each.words.overlaps(self._whole)):
            sums = modifiers_of(self._prose, dice.words, max(end, dice.words.end), ())
            return with_dice(self._writer, dice.expression + sums.written())
        return ""

    def changes(self) -> list[tuple[Stretch, Fields]]:
        """Of the names that the book has. A number goes with the next of them, or the last."""
        amounts = {
            next((x for x in self.names if x.at.end >= number.at.end), self.names[-1]): number
            for number in _without(self._numbers, [each.at for each in self.names])
            if self.names
        }
        found: list[tuple[Stretch, Fields]] = []
        for name in self.names:
            amount = self._rolled() or (amounts[name].value if name in amounts else "")
            thing = {"name": name.value, "amount": amount}
            if verb := self._verb(name.at.start):
                is_all = self._prose.ends("all", Stretch(self._whole.start, name.at.start))
                action = "lose-all" if verb == "lose" and is_all else verb
                found.append((name.at, {"action": action, "thing": thing}))
        return found

    def conditions(self) -> list[str]:
        """As a guard, if the words ask whether the reader has something."""
        word, asked = self._writer.word, self._find("holding")
        opening = [word("if"), *[word("not")] * bool(self._find("lacking")), word("has")]
        return [" ".join([*opening, each.value]) for each in self.names[:1] if asked]

    def actions(self) -> list[Fields]:
        """At least one, since the author has said that the words are a mechanic."""
        changes = [each for _, each in self.changes()]
        rules = dict.fromkeys(self._writer.book.rules.commands.values())
        calls = [self._as_call(each) for each in rules if each.kind == "rule"]
        weight, call = max(calls, key=lambda each: each[0], default=(0, {}))
        # Where the words also read as a gain or a loss, a rule needs more to show.
        if weight >= (4 if changes else 2):
            return [call]
        if (rolled := self._rolled()) and not (changes and self._find("rolled-amount")):
            return [{"action": "roll", "dice": rolled}]
        if self._find("ticking") and not (self.names or self._find("codeword")):
            return [{"action": "tick"}]
        verb = self._verb(self._whole.end)
        return changes or [{"action": verb or "gain", "thing": self._thing(bool(verb))}]

    def _thing(self, has_verb: bool) -> Fields:
        """One that the book lacks is named by the words that say nothing else."""
        text, names = self._prose.text, self.names
        amount = self._numbers[0].value if self._numbers else ""
        if not names and self._find("that-thing"):
            before = Stretch(text.line_at(self._whole.start).start, self._whole.start)
            names = LooseWords(self._writer, self._prose, before, []).names[-1:]
        if names:
            return {"name": names[0].value, "amount": amount * bool(self.names)}
        # Authors set a possession in italics or bold, and put its scores in brackets after it.
        if stressed := _STRESSED.search(text.source, *self._whole):
            words = [x for x in self._words if Stretch(*stressed.span(1)).holds(x.at.start)]
            amount *= bool(self._numbers) and self._numbers[0].at.start < stressed.start()
        else:
            spent = [*self._find("any-gain", "any-loss", "filler", "codeword"), *self._numbers]
            words = _without(self._words, [x.at for x in spent])[-_NEW_NAME_WORDS:] * has_verb
        label = " ".join(text.words(each.at) for each in words)
        name = re.sub(r"\W+", " ", re.sub("['’]", "", label))
        kind = "codeword" if self._find("codeword") else "stat" if self._find("points") else "item"
        return {"name": name, "kind": kind, "amount": amount, "label": label * (label != name)}

    def _as_call(self, rule: tree.Routine) -> tuple[int, Fields]:
        """With the weight of its evidence: its name, and the numbers after a parameter's name."""
        share, named = max(self._saying(each.text) for each in rule.spellings)
        named = named if share == 1 else []
        arguments: Fields = {}
        numbers, labels = self._numbers.copy(), list[_Found]()
        for parameter in (each for each in rule.parameters if each.kind == "number"):
            share, words = max(self._saying(each.text) for each in parameter.spellings)
            after = (x for x in numbers if share == 1 and self._follows(words[-1], x))
            if number := next(after, None):
                arguments[parameter.name.text] = {"text": number.value}
                numbers.remove(number)
                labels += words
        weight = 2 * len(arguments) + (len(named) + 1 if named else 0)
        names = _without(self.names, [each.at for each in labels])
        scores = min((x.at.start for x in (*labels, *self._numbers)), default=self._whole.end)
        title = self._title(Stretch(named[-1].at.end if named else self._whole.start, scores))
        for parameter in (each for each in rule.parameters if each.default is None):
            if parameter.name.text in arguments:
                continue
            if parameter.kind == "number" and numbers:
                arguments[parameter.name.text] = {"text": numbers.pop(0).value}
            elif parameter.kind in (*KINDS, "name") and names:
                arguments[parameter.name.text] = {"name": names.pop(0).value}
            elif parameter.kind == "text" and title:
                arguments[parameter.name.text], title = {"text": title}, ""
            elif not named:
                weight -= 2
        return weight, {"action": "rule", "command": rule.name.text, "arguments": arguments}

    def _follows(self, label: _Found, number: _Found) -> bool:
        """As in "Difficulty 10" and "a Difficulty of 10"."""
        between = self._prose.text.plain[label.at.end : number.at.start]
        is_next = "," not in between and len(_WORD.findall(between)) <= 1
        return number.at.start >= label.at.end and is_next

    def _title(self, within: Stretch) -> str:
        """An enemy's name, without the words and marks around it."""
        words = [each for each in self._words if within.holds(each.at.start)]
        words = _without(words, [each.at for each in self._find("filler")])
        name = self._prose.text.words(Stretch(words[0].at.start, words[-1].at.end)) if words else ""
        return name[:1].upper() + name[1:]


def with_dice(writer: Writer, code: str) -> str:
    """Spelt as the book's language spells them."""
    return re.sub(r"(?<=\b\d)d(?=\d)", "к", code) if writer.book.language == "ru" else code


def _without(found: list[_Found], taken: list[Stretch]) -> list[_Found]:
    return [each for each in found if not any(map(each.at.overlaps, taken))]
