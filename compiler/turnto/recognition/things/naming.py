"""Gives each new thing a name that is free, and the line that declares it."""

import re
from collections.abc import Sequence
from itertools import count

from turnto.model.book import Book
from turnto.names import fold
from turnto.recognition.names.catalogue import Catalogue, Thing
from turnto.recognition.names.nouns import Key
from turnto.recognition.proposals import Declaration
from turnto.recognition.words.vocabulary import Vocabulary
from turnto.syntax import keywords
from turnto.syntax.lines import quoted

_KEYWORDS = {"codeword": "codeword", "skill": "flag"}
_RESERVED = {fold(each) for word in keywords.TABLE["story"] for each in keywords.spellings(word)}
_DICE = re.compile(r"[dкд][0-9]+")


class Namer:
    def __init__(self, book: Book, vocabulary: Vocabulary, catalogue: Catalogue) -> None:
        self._vocabulary, self._catalogue = vocabulary, catalogue
        self._taken = {*book.names, *book.declarations.groups, *book.rules.spellings}
        self._taken |= {*vocabulary.stats, *_RESERVED, "hero"}

    def command(self, key: str) -> str:
        """The kind or the rule that the phrasebooks give under that key, if the book has it."""
        named = self._vocabulary.entries.get((key,), ())
        return next((each for each in named if fold(each) in self._vocabulary.rules.commands), "")

    def name(self, label: str) -> str:
        name = "_".join(re.findall(r"\w+", re.sub(r"['’]", "", label))).lstrip("0123456789_")
        name = f"_{name}" if not name or _DICE.fullmatch(fold(name)) else name
        names = (f"{name}_{each}" if each > 1 else name for each in count(1))
        name = next(each for each in names if fold(each) not in self._taken)
        self._taken.add(fold(name))
        return name

    def add(self, key: Key, label: str, is_wanted: bool, traits: Sequence[str] = ()) -> Thing:
        """Where the rules have no kind for spells, a spell is an item."""
        name = self.name(label.lower() if key.sort == "item" else label)
        kind = self.command("spell-kind") if key.sort == "spell" else ""
        if key.sort == "spell" and not kind:
            label = self._vocabulary.wording("spell-item").format(name=label)
        word = kind or self._vocabulary.keyword(_KEYWORDS.get(key.sort, "item"))
        has_label = label != name.replace("_", " ")
        if key.sort == "codeword" and has_label:
            word = self._vocabulary.keyword("flag")  # A codeword cannot have one.
        line = f"! {word} {name}" + f" {quoted(label)}" * has_label
        line += "".join(f", {each}" for each in traits if kind)
        declarations = (Declaration(name, line),)
        thing = Thing(key, name, label, declarations, is_wanted, bool(kind and traits))
        self._catalogue.add(thing)
        return thing


def group_of(
    vocabulary: Vocabulary, name: str, label: str, members: Sequence[str], *, repeat: bool = False
) -> Declaration:
    """`label` names a cue."""
    word, words = vocabulary.keyword, quoted(vocabulary.wording(label))
    again = f", {word('repeat')}" * repeat
    return Declaration(name, f"! {word('group')} {name} {words}{again}: {', '.join(members)}")
