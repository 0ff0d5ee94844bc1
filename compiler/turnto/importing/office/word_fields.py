"""Word's fields: a code, and usually the result that it last had.

Either may be cut across runs and paragraphs, and may hold other fields.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from turnto.importing.office.builder import ManuscriptBuilder
from turnto.importing.office.numerals import in_word
from turnto.importing.office.paragraphs import Paragraph, Reference, TextStyle, one_line
from turnto.importing.office.symbols import UNKNOWN, symbol
from turnto.importing.office.trees import whole

_TOKEN = re.compile(r'"([^"]*)"?|(\\[^\s"\\]|[^\s"]+)')
_REFERENCES = ("REF", "PAGEREF")
_COUNTERS = ("SEQ", "AUTONUM", "AUTONUMLGL", "AUTONUMOUT", "LISTNUM")
_UNSEEN = (
    *("", "ADDIN", "ADVANCE", "ASK", "FORMTEXT", "HYPERLINK", "IF", "INCLUDEPICTURE", "INDEX"),
    *("EMBED", "PAGE", "PRIVATE", "RD", "SET", "SHAPE", "TA", "TC", "TOC", "XE"),
)
"""Fields that may rightly show no text."""


@dataclass(slots=True)
class _Field:
    look: TextStyle
    anchor: str | None
    is_contents: bool
    outer_code: list[str] | None
    """The code of another field, if this one's result is a part of it."""
    code: list[str] = field(default_factory=list)
    words: list[str] | None = None
    """The code, once it is complete."""
    result: list[str] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.word(0).upper()

    def word(self, index: int) -> str:
        return self.words[index] if self.words and index < len(self.words) else ""

    def switch(self, letter: str) -> str | None:
        """What follows a switch, or None if there is no such switch."""
        for index, word in enumerate(self.words or ()):
            if word.lower() == f"\\{letter}" and self.word(index + 1).upper() != "MERGEFORMAT":
                return self.word(index + 1)
        return None


class Fields:
    def __init__(
        self, builder: ManuscriptBuilder, bookmarks: set[str], facts: dict[str, str]
    ) -> None:
        self._builder = builder
        self._bookmarks = {name.lower(): name for name in bookmarks}
        self._facts = facts
        self._counts: Counter[str] = Counter()
        self.open: list[_Field] = []

    def bookmark(self, name: str | None) -> str | None:
        """Word ignores the case of a bookmark's name."""
        return self._bookmarks.get(name.lower(), name) if name and name != "_top" else None

    @property
    def in_contents(self) -> bool:
        return bool(self.open) and self.open[-1].is_contents

    def begin(self, look: TextStyle, code: str = "") -> None:
        anchor = self.open[-1].anchor if self.open else None
        self.open.append(_Field(look, anchor, self.in_contents, self._open_code(), [code]))

    def add_code(self, text: str) -> None:
        if (code := self._open_code()) is not None:
            code.append(text)

    def separate(self, paragraph: Paragraph) -> None:
        if not self.open or (own := self.open[-1]).words is not None:
            return
        own.words = [quoted or bare for quoted, bare in _TOKEN.findall("".join(own.code))]
        # A bookmark's name alone is short for a reference to it.
        is_bookmark = own.word(0).lower() in self._bookmarks or own.word(0).startswith("_Ref")
        if is_bookmark and not re.fullmatch("[A-Z]+", own.word(0)):
            own.words.insert(0, "REF")
        if own.kind == "HYPERLINK":
            address = "" if own.word(1).startswith("\\") else own.word(1)
            name = self._builder.anchor_of(paragraph, address, own.switch("l") or "")
            own.anchor = self.bookmark(name)
        elif own.kind in (*_REFERENCES, "GOTOBUTTON"):
            own.anchor = own.anchor or self.bookmark(own.word(1))
        if own.kind in _REFERENCES and not own.is_contents:
            self._builder.references.add(self.bookmark(own.word(1)) or "")
        own.is_contents |= own.kind in ("TOC", "INDEX")

    def write(self, paragraph: Paragraph, text: str, look: TextStyle, anchor: str | None) -> None:
        """Text goes to the page, unless it is a part of a field's code."""
        if self.open:
            self.open[-1].result += [text] if self.open[-1].words is not None else []
            anchor = anchor or self.open[-1].anchor
        if (code := self._open_code()) is not None:
            code.append(text)
        else:
            self._builder.write(paragraph, text, look, anchor)

    def end(self, paragraph: Paragraph, anchor: str | None) -> None:
        if not self.open:
            return
        self.separate(paragraph)
        own = self.open[-1]
        saved = "".join(own.result).strip()
        text = self._counted(own, saved) if own.kind in _COUNTERS else ""
        if not saved:
            self.write(paragraph, text or self._worked_out(own, paragraph), own.look, anchor)
        self.open.pop()
        if self.open:
            self.open[-1].result.append(saved[:1] or text)

    def _open_code(self) -> list[str] | None:
        if not self.open:
            return None
        own = self.open[-1]
        return own.code if own.words is None else own.outer_code

    def _counted(self, own: _Field, saved: str) -> str:
        is_named = own.kind in ("SEQ", "LISTNUM") and not own.word(1).startswith("\\")
        name = f"{own.kind} {own.word(1).lower() if is_named else ''}"
        following = self._counts[name] + (own.switch("c") is None)
        start = own.switch("s" if own.kind == "LISTNUM" else "r")
        number = self._counts[name] = whole(saved, whole(start, following))
        text = in_word(number, own.switch("*") or "decimal")
        if own.kind == "SEQ":
            zeros = (own.switch("#") or "").count("0")
            return "" if own.switch("h") is not None else text.zfill(zeros)
        if own.kind == "LISTNUM":
            return text + (". " if own.word(1).lower() == "legaldefault" else ") ")
        return text + ("" if own.switch("e") is not None else (own.switch("s") or ".")[0])

    def _worked_out(self, own: _Field, paragraph: Paragraph) -> str:
        kind, words = own.kind, own.words or []
        if kind in _REFERENCES:
            if name := self.bookmark(own.word(1)):
                by_number = kind == "PAGEREF" or any(own.switch(s) is not None for s in "rnw")
                if own.outer_code is None and not own.look.hidden:
                    paragraph.pieces.append(Reference(name, own.look, by_number))
        elif kind in ("MACROBUTTON", "GOTOBUTTON"):
            return " ".join(words[2:])
        elif kind == "QUOTE":
            return own.word(1)
        elif kind == "FORMCHECKBOX":
            return "□"
        elif kind == "SYMBOL":
            is_hex = re.fullmatch("0[xX][0-9a-fA-F]{1,4}", own.word(1))
            code = int(own.word(1), 16) if is_hex else whole(own.word(1), 0)
            return symbol(code, own.switch("f") or "") or UNKNOWN
        elif kind in self._facts:
            return self._facts[kind]
        elif kind not in (*_UNSEEN, *_COUNTERS):
            self._builder.lose(paragraph, "field", code=one_line(" ".join(words[:2])))
        return ""
