"""The `! hero` block that gives a book's hero his spells, skills and equipment."""

from collections.abc import Mapping, Sequence

from turnto.messages import Message
from turnto.names import fold
from turnto.recognition.names.catalogue import Catalogue, Thing, best_label
from turnto.recognition.names.nouns import Key, Noun, Sort
from turnto.recognition.proposals import Declaration
from turnto.recognition.things.naming import Namer, group_of
from turnto.recognition.things.openings import Entry, Kit, Opening, offered
from turnto.recognition.words.phrasebooks import slots_in
from turnto.recognition.words.vocabulary import Vocabulary

Named = Mapping[Key, Sequence[Noun]]


class Hero:
    def __init__(
        self, vocabulary: Vocabulary, catalogue: Catalogue, namer: Namer, openings: list[Opening]
    ) -> None:
        self._vocabulary, self._catalogue, self._namer = vocabulary, catalogue, namer
        self._openings, self._word = openings, vocabulary.keyword
        self._things: list[Thing] = []
        self._groups: list[Declaration] = []
        self._steps: list[str] = []

    def choose(self, sort: Sort, asked: Named, otherwise: Named) -> None:
        """From the list on the opening pages or, if they have none, from `otherwise`."""
        parts = [each for own in self._openings for each in own.parts]
        known = {key.words for key, own in asked.items() if key.sort == sort or _is_bare(own)}
        entries, number = offered(parts, sort, known)
        entries = entries or {
            key: Entry(best_label(own), key.words, sort, self._traits_named(best_label(own)))
            for key, own in otherwise.items()
            if key.sort == sort
        }
        usual = self._vocabulary.entries.get((f"usual-{sort}s",))
        if not entries or not (number or usual) or any(map(self._catalogue.exactly, entries)):
            return
        things = [self._namer.add(key, x.label, True, x.traits) for key, x in entries.items()]
        if usual and not number:
            number = int(usual[0])
            doubt = Message("importing.settle", doubt=Message(f"recognition.usual-{sort}s"))
            self._steps.append(f"// {doubt.render(self._vocabulary.language)}")
        self._things += things
        names = [each.name for each in things]
        if sort == "skill" and (rule := self._namer.command("skill-rule")):
            self._steps.append(f"! {self._word(rule)} [{', '.join(names)}], {number}")
        elif sort == "spell" and (kind := self._namer.command("spell-kind")):
            self._gain(f"{number} {self._word('of')} {kind}")
        else:
            self._pick(number, sort, names)

    def _traits_named(self, label: str) -> tuple[str, ...]:
        """A spell that is not described has the trait that it is named after, as Copy is."""
        phrases = self._vocabulary.entries.get(("spell-traits", fold(label)))
        is_named = phrases and not slots_in(phrases)
        return (f"{fold(label)} = {self._word('yes')}",) if is_named else ()

    def equip(self) -> None:
        """Of what he simply has, only that which the paragraphs speak of is worth a line."""
        catalogue = self._catalogue
        carried = (catalogue.given(x.key) for own in self._openings for x in own.carried)
        if things := [*dict.fromkeys(each for each in carried if each and each.is_wanted)]:
            self._things += things
            self._gain(", ".join(each.name for each in things))
        for kit in [each for own in self._openings for each in own.kits][:1]:
            self._pick_kit(kit)

    def _pick_kit(self, kit: Kit) -> None:
        members = []
        for each in kit.nouns:
            thing = self._catalogue.given(each.key) or self._namer.add(each.key, each.label, False)
            self._things.append(thing)
            members.append(f"{each.number} {thing.name}" if each.number > 1 else thing.name)
        self._pick(kit.number, "kit", [*members, *kit.amounts])

    def _pick(self, number: int, what: str, members: list[str]) -> None:
        name = self._namer.name(self._vocabulary.wording(f"{what}-group"))
        group = group_of(self._vocabulary, name, f"{what}-label", members, repeat=what == "spell")
        self._groups.append(group)
        self._gain(f"{number} {self._word('of')} {name}")

    def _gain(self, amounts: str) -> None:
        self._steps.append(f"! {self._word('gain')} {amounts}")

    def declare(self) -> None:
        """Whichever of his things is enforced first declares him, and so all the others."""
        block = Declaration("hero", "\n    ".join([f"! {self._word('hero')}", *self._steps]))
        own = (each for thing in self._things for each in thing.declarations)
        shared = (*dict.fromkeys(own), *self._groups, block)
        for each in self._things:
            self._catalogue.things[each.key] = each._replace(declarations=shared, doubt=None)


def _is_bare(nouns: Sequence[Noun]) -> bool:
    return all(not each.article and each.label[0].isupper() for each in nouns)
