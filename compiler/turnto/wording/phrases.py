"""Styled text, and the phrases of one language that sentences are made from."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from turnto.model.style.house import HouseStyle, dotted
from turnto.syntax import ast
from turnto.syntax.cases import CASES, SLOT, Form, read_form
from turnto.wording.russian.declension import PLURAL, count_form
from turnto.wording.russian.labels import Label, Labels, four_forms
from turnto.wording.russian.own_words import own_words


class Run(NamedTuple):
    """A stretch of text in one style. It is never markup."""

    text: str
    em: bool = False
    strong: bool = False
    number: int | None = None
    """The paragraph that it leads to."""
    box: bool = False
    """It is a tick box, and has no text."""
    source: ast.Link | ast.Value | ast.Mechanic | None = None
    target: ast.Target | None = None
    """It is part of the words that say where this is: a number, and perhaps a book's title."""
    label: Label | None = None
    """A phrase that takes it may still put it in another case."""
    is_link: bool = False
    """It is part of our own "turn to 57", which a house style may shorten."""
    origin: ast.Node | None = None
    """Only for a merge: the author's `Words` that it is, or else the line that it words."""


Text = list[Run]

STOPS = (".", "!", "?", "…")


def plain(text: Text) -> str:
    return "".join([run.text for run in text])


def capitalised(text: Text) -> Text:
    """A declared name is in italics, and keeps its spelling even at the head of a sentence."""
    if not text or text[0].em:
        return text
    first = text[0].text
    return [text[0]._replace(text=first[:1].upper() + first[1:]), *text[1:]]


def uncapitalised(text: Text) -> Text:
    """For a sentence that has to stand within another. A word in capitals stays so."""
    if not text or text[0].em or text[0].text[1:2].isupper():
        return text
    first = text[0].text
    return [text[0]._replace(text=first[:1].lower() + first[1:]), *text[1:]]


def ends_sentence(words: str) -> bool:
    """Closing quotes and brackets may follow the stop."""
    return words.rstrip('"”’»)').endswith(STOPS)


def unstopped(text: Text) -> Text:
    if plain(text).endswith((".", ":", ",")) and not plain(text).endswith(".."):
        return [*text[:-1], text[-1]._replace(text=text[-1].text[:-1])]
    return text


def stopped(text: Text, stop: str = ".") -> Text:
    return text if plain(text).endswith(stop) else [*text, Run(stop)]


def sentence(text: Text, stop: str = ".") -> Text:
    return stopped(capitalised(text), stop)


def joined(texts: Iterable[Text], separator: str) -> Text:
    whole: Text = []
    for text in texts:
        if whole and text:
            whole.append(Run(separator))
        whole += text
    return whole


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else numeral(value)


def numeral(value: int) -> str:
    return str(value).replace("-", "−")


class Named(Protocol):
    @property
    def text(self) -> Text: ...


class Phrases:
    """`paper.toml`, in which `{slot}` is filled in and `*{slot}*` is filled in in italics.

    In Russian, `{slot:gen}` declines the labels in it, and `{slot|м|ж|с|мн}` agrees with the
    first. `{'число'}` is a phrase's own word, which an outer phrase may decline as a label.
    """

    def __init__(self, style: HouseStyle, word_forms: Iterable[ast.WordForms] = ()) -> None:
        self.language = style.language
        self._phrases = _flattened(style)
        self._marks_links = style.link.is_short
        self.labels = Labels(own_words(word_forms if self.language == "ru" else ()), self._quoted)

    def __contains__(self, key: str) -> bool:
        return key in self._phrases

    def raw(self, key: str) -> Any:
        return self._phrases[key]

    def say(self, key: str, /, **slots: Text | str | int) -> Text:
        """A phrase's `-quoted` version, if it has one, is for labels that cannot be declined."""
        template = self._phrases[key]
        if (quoted := self._phrases.get(f"{key}-quoted")) and not all(
            self.declines(value, piece.form)
            for piece in _pieces(template)
            if isinstance(piece, _Slot) and piece.form
            if isinstance(value := slots.get(piece.name), list)
        ):
            template = quoted
        text = self.fill(template, **slots)
        if self._marks_links and key == "flow.jump":
            return [run._replace(is_link=True) for run in text]
        return text

    def fill(self, template: str, /, **slots: Text | str | int) -> Text:
        text: Text = []
        for piece in _pieces(template):
            if isinstance(piece, Run):
                text.append(piece)
                continue
            value = piece.own or slots[piece.name]
            if piece.variants:
                runs = [self._agreeing(piece, value)]
            elif isinstance(value, list):
                runs = self.declined(value, piece.form) if piece.form else value
            else:
                runs = [Run(numeral(value) if isinstance(value, int) else value)]
            text += [run._replace(em=True) for run in runs] if piece.em else runs
        return text

    def declined(self, text: Text, form: Form) -> Text:
        """Its labels stay in that form, whatever an outer phrase asks."""
        if self.language != "ru":
            return text
        return [
            run._replace(text=self.labels.form(run.label, form), label=None) if run.label else run
            for run in text
        ]

    def declines(self, text: Text, *forms: Form) -> bool:
        """Whether its labels can take those forms, or else every case, without being quoted."""
        return self.language != "ru" or all(
            self.labels.declines(run.label, form)
            for run in text
            if run.label
            for form in forms or map(Form, CASES)
        )

    def count(self, noun: Named, number: int, shown: Text | str | None = None) -> Text:
        """As in "3 coins". `shown` is printed in place of the number: "1–6"."""
        (run,) = noun.text
        assert run.label is not None
        label = run.label._replace(number=number)
        if self.language == "ru":
            run = Run(self.labels.form(label, Form("nom")), label=label)
        else:
            run = Run(self.plural(label.counted or [label.text], number))
        return self.say("value.count", number=shown or number, form=[run])

    def can_count(self, noun: Named) -> bool:
        """Whether its own label can follow a number."""
        (run,) = noun.text
        assert run.label is not None
        if run.label.counted or self.language != "ru":
            return bool(run.label.counted)
        return all(self.labels.declines(run.label._replace(number=n), Form("nom")) for n in (2, 5))

    def is_plural(self, noun: Named) -> bool:
        """Of a Russian label."""
        return any(run.label and self.labels.agreement(run.label) == PLURAL for run in noun.text)

    def listed(self, texts: Sequence[Text]) -> Text:
        """A, B and C."""
        if len(texts) == 1:
            return texts[0]
        return self.say("list.and", head=joined(texts[:-1], ", "), last=texts[-1])

    def plural(self, forms: Sequence[str], count: int) -> str:
        """The form for this count, from `one|other` in English or `one|few|many` in Russian."""
        index = count_form(count) if self.language == "ru" else 0 if abs(count) == 1 else 2
        return forms[min(index, len(forms) - 1)]

    def _agreeing(self, slot: "_Slot", value: Text | str | int) -> Run:
        if isinstance(value, int):
            return Run(self.plural(slot.variants, value))
        labels = (x.label for x in value if isinstance(x, Run) and x.label and not x.label.agreeing)
        label = next(labels, None)
        if label is None or self.language != "ru":
            return Run(slot.variants[0])
        variants = four_forms(slot.variants)
        follows = slot.is_before_label and label.number is None
        word = variants[self.labels.agreement(label)]
        return Run(word, label=label._replace(agreeing=variants) if follows else None)

    def _quoted(self, label: Label) -> str:
        is_unit = label.kind == "stat" and label.number is not None
        phrase = self._phrases.get("generic.unit" if is_unit else f"generic.{label.kind}")
        bare = re.sub("^«([^»]*)»$", r"\1", label.text)
        return plain(self.fill(phrase, label=bare)) if phrase else label.text


class _Slot(NamedTuple):
    name: str
    em: bool
    form: Form | None
    variants: tuple[str, ...]
    own: Text
    is_before_label: bool


@lru_cache(maxsize=1 << 12)
def _pieces(template: str) -> list[Run | _Slot]:
    pieces: list[Run | _Slot] = []
    end = 0
    for slot in SLOT.finditer(template):
        name, own = slot["name"] or "", slot["own"]
        piece = _Slot(
            name,
            em=bool(slot[1]),
            form=read_form(slot["form"] or ""),
            variants=tuple(slot["variants"].split("|")[1:]),
            own=[Run(own, label=Label(own))] if own else [],
            is_before_label=template.startswith(f" {{{name}}}", slot.end()),
        )
        pieces += [Run(template[end : slot.start()]), piece]
        end = slot.end()
    pieces.append(Run(template[end:]))
    return [each for each in pieces if isinstance(each, _Slot) or each.text]


@lru_cache(maxsize=8)
def _flattened(style: HouseStyle) -> dict[str, Any]:
    return {".".join(keys): value for keys, value in dotted(style.catalogue("paper"))}
