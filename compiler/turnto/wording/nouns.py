"""What a declared name is called in a sentence."""

import re
from dataclasses import dataclass, replace

import inflection

from turnto.syntax import ast
from turnto.wording.phrases import Run, Text
from turnto.wording.russian.labels import Label

_DETERMINER = re.compile(r"(a|an|the|some|your|his|her|their|this)\s+", re.IGNORECASE)
_OWNER = re.compile(r"(?:[A-Z]\S*\s+)*[A-Z]\S*(?:['’]s|s['’])\s")
_ARTICLE = re.compile(r"(a|an|the|some)\s+", re.IGNORECASE)
_TAIL = re.compile(r"\s+(?:of|for|with|from|in|to)\s|\s*[(,]")

# What a gamebook's hero carries or meets, and `inflection` gets wrong.
_IRREGULAR = {
    "axe": "axes",
    "battleaxe": "battleaxes",
    "pickaxe": "pickaxes",
    "die": "dice",
    "foot": "feet",
    "goose": "geese",
    "leaf": "leaves",
    "loaf": "loaves",
    "potato": "potatoes",
    "staff": "staffs",
    "thief": "thieves",
    "tooth": "teeth",
    "penny": "pennies",
    "pie": "pies",
    "cookie": "cookies",
    "lens": "lenses",
    "knife": "knives",
    "life": "lives",
    "wolf": "wolves",
    "elf": "elves",
    "dwarf": "dwarves",
    "scarf": "scarves",
    "talisman": "talismans",
    "shaman": "shamans",
    "caiman": "caimans",
    "hero": "heroes",
    "cyclops": "cyclopes",
    "undead": "undead",
}
_SINGULARS = {plural: singular for singular, plural in _IRREGULAR.items()}


@dataclass(frozen=True)
class Noun:
    kind: str
    """A kind of declaration, or `local`."""
    label: str
    """For one of it."""
    forms: tuple[str, ...] = ()
    """For use after a number. A score such as Luck has none."""
    counted: bool = False
    """It is thought of in numbers ("1 meal") rather than as one thing ("the rope")."""
    name: str | None = None
    """What heads it on the sheet, where no form of its label can."""
    has_label: bool = True
    is_qualified: bool = False

    def qualified(self, qualities: str) -> "Noun":
        """For one of several with the same label: "sword (Combat +1)"."""
        if not qualities:
            return self
        label, *forms = (f"{each} ({qualities})" for each in (self.label, *self.forms))
        return replace(self, label=label, forms=tuple(forms), is_qualified=True)

    @property
    def text(self) -> Text:
        """The label, for a phrase to decline."""
        return [Run(self.label, label=Label(self.label, self.kind, self.forms))]

    @property
    def many(self) -> str:
        return self.forms[-1] if self.forms else self.label

    @property
    def has_determiner(self) -> bool:
        return bool(_DETERMINER.match(self.label) or _OWNER.match(self.label))

    @property
    def heading(self) -> str:
        """On the character sheet."""
        if self.kind != "stat":
            return self.label
        heading = self.name or self.many
        return heading[:1].upper() + heading[1:]


def noun_for(declaration: ast.Declaration, language: str) -> Noun:
    kind, name = declaration.kind, declaration.name.text
    if kind in ("codeword", "counter"):
        return Noun(kind, (declaration.label or name).split("|")[0].strip() or name)
    forms = _forms(declaration.label or "")
    if len(forms) > 1:
        # No Russian form is the nominative plural, but the stat's own name usually is.
        own = declaration.origin.spelling(language).lower() if declaration.origin else name
        heading = own.replace("_", " ") if language == "ru" and not own.isascii() else None
        return Noun(kind, forms[0], forms, counted=True, name=heading)
    label = forms[0] if forms else name.replace("_", " ").strip() or name
    return replace(labelled_noun(kind, label, language), has_label=bool(forms))


def _forms(label: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, label.split("|"))))


def labelled_noun(kind: str, label: str, language: str) -> Noun:
    if len(forms := _forms(label)) > 1:
        return Noun(kind, forms[0], forms, counted=True)
    if language != "en" or kind == "flag":
        return Noun(kind, label)
    singular, plural, is_plural = _english_forms(label)
    if kind == "item":
        return Noun(kind, label, (singular, plural))
    if is_plural:
        return Noun(kind, label, (singular, plural), counted=True)
    # "gold" is stuff that one has some of; "Luck" is a score.
    return Noun(kind, label, (label,), counted=True) if label.islower() else Noun(kind, label)


def singular_of(word: str) -> str:
    if word in _SINGULARS or word in _IRREGULAR or not re.search(r"[^sui]s$", word):
        return _SINGULARS.get(word, word)
    # `inflection` would make "nerf" of "nerves".
    return word[:-1] if word.endswith("ves") else inflection.singularize(word)


def _english_forms(label: str) -> tuple[str, str, bool]:
    """The singular and the plural, by the head noun: "coil of rope", "coils of rope"."""
    article = _ARTICLE.match(label)
    label = label[article.end() :] if article else label
    tail = _TAIL.search(label)
    phrase, rest = (label[: tail.start()], label[tail.start() :]) if tail else (label, "")
    before, space, head = phrase.rpartition(" ")
    word = head.lower()
    if not (word.isascii() and word[-1:].isalpha()):
        return label, label, False
    singular = singular_of(word)
    is_plural = singular != word
    plural = word if is_plural else _IRREGULAR.get(word) or inflection.pluralize(word)
    if plural == word and word.endswith(("ss", "us")):
        plural += "es"

    def respelt(form: str) -> str:
        form = form.upper() if head.isupper() else head[:1] + form[1:]
        return before + space + form + rest

    return respelt(singular), respelt(plural), is_plural
