"""The names of things in Russian: a noun, the adjectives before it, and what it governs."""

from functools import lru_cache
from typing import TYPE_CHECKING

from turnto.morphology import analyser
from turnto.recognition.names.nouns import Noun, Nouns, Passage, Sort, Token
from turnto.recognition.words.text import Stretch, folded
from turnto.wording.russian.words import every_form, without_dots

if TYPE_CHECKING:
    from pymorphy3.analyzer import Parse

_CASES = ("accs", "nomn", "gent", "ablt", "datv", "loct")
"""The likeliest first, for a thing that is taken or asked for."""
_UNLIKELY = {"Name", "Surn", "Patr", "Geox", "Abbr", "Init", "Arch"}
_LEAST_SCORE = 0.02
_MOST_GOVERNED = 2


class RussianNouns(Nouns):
    def stem(self, word: str) -> str:
        return _stem(word)

    def forms(self, stem: str) -> set[str]:
        return {stem, *every_form(stem)}

    def is_verb(self, token: Token) -> bool:
        tag = _parses(token.folded)[0].tag
        return tag.POS in ("VERB", "PRTS") and "2per" not in tag and "excl" not in tag

    def past_asides(self, passage: Passage, within: Stretch) -> int:
        """As in «взять с собой из его кармана ключ»."""
        position = within.start
        while tokens := passage.tokens(Stretch(position, within.end)):
            part, rest = _parses(tokens[0].folded)[0].tag.POS, tokens[1:]
            if part == "ADVB" or tokens[0].folded in ("себе", "ему", "ей", "им", "вам", "тебе"):
                position = tokens[0].end
                continue
            if part != "PREP" or not rest:
                break
            noun = self.at(passage, Stretch(rest[0].start, within.end))
            is_pronoun = _parses(rest[0].folded)[0].tag.POS == "NPRO"
            is_pronoun &= rest[0].folded not in self.listed("definite")
            position = noun.words.end if noun and not is_pronoun else rest[0].end
        return position

    def _may_qualify(self, token: Token) -> bool:
        return bool(_adjectives(token.folded))

    def _common(self, tokens: list[Token], is_counted: bool) -> Noun | None:
        if not (main := self._group(tokens, _CASES)):
            return None
        last, parse = main[-1]
        tail = self._governed([each for each in tokens if each.start >= last.end])
        head = _stem(last.folded)
        stems = [_stem(each.folded) for each, _ in main]
        more = [_stem(x.folded) for x in tail if len(x.text) > 2]
        is_portable = not self.listed("portable").isdisjoint([head, last.folded])
        if more and head in self.listed("measure"):
            head, stems, is_portable = more[-1], [], True
        is_plural = "plur" in parse.tag and not (is_counted and parse.inflect({"sing"}))
        number = {"plur"} if is_plural else {"sing"}
        gender = {parse.tag.gender} if parse.tag.gender in ("masc", "femn", "neut") else {"masc"}
        words = [
            _inflected(token, own, number if own is parse or is_plural else number | gender)
            for token, own in main
            if own is parse or _stem(token.folded) not in self.listed("praise")
        ]
        key = self.item_key(head, stems + more)
        is_alive = "anim" in parse.tag and not is_portable and key.sort == "item"
        return Noun(
            Stretch(tokens[0].start, (tail or [last])[-1].end),
            key._replace(sort="abstract") if is_alive else key,
            " ".join([*words, *(each.text for each in tail)]).replace("« ", "«").replace(" »", "»"),
            is_plural=is_plural,
            is_marked=last.text.isupper(),
            is_portable=is_portable,
            is_new=parse.tag.case in ("nomn", "accs"),
        )

    def _proper(self, tokens: list[Token], sort: Sort) -> Noun | None:
        is_capital = tokens[0].text[0].isupper()
        noun = self._common(tokens, False)
        if not noun or not (is_capital or self._group(tokens, ("gent",))):
            return None
        key = self.named([each for each in tokens if each.end <= noun.words.end], sort)
        return Noun(noun.words, key, noun.label[0].upper() + noun.label[1:], is_new=noun.is_new)

    def _group(self, tokens: list[Token], cases: tuple[str, ...]) -> list[tuple[Token, "Parse"]]:
        """Adjectives and the noun that they agree with. The longest wins."""
        words: list[Token] = []
        for token in tokens[:6]:
            is_listed = words and _stem(words[-1].folded) in self.listed("size")
            if token.text == "," and is_listed:
                continue
            if not token.text[0].isalpha() or token.folded in self.listed("stop"):
                break
            words.append(token)
            if not _adjectives(token.folded):
                break
        for length in range(len(words), 0, -1):
            *before, last = words[:length]
            # «Верёвки» is rather of one rope than many, but «латы» is listed as it is.
            is_pair = last.folded[-1] in "иы" and last.folded in self.listed("portable")
            nouns = [x for case in cases for x in _nouns(last.folded) if case in x.tag]
            nouns.sort(key=lambda x: (self._is_rare(x), *_oddness(x), ("plur" in x.tag) != is_pair))
            for noun in nouns:
                agreeing = [_agreeing(each.folded, noun) for each in before]
                if all(agreeing):
                    return [*zip(before, filter(None, agreeing), strict=True), (last, noun)]
        return []

    def _is_rare(self, parse: "Parse") -> bool:
        return folded(parse.normal_form) not in self.listed("portable")

    def _governed(self, tokens: list[Token]) -> list[Token]:
        """As in «меч Зелёного рыцаря», «бляха с орлом» and «меч „Гром“»."""
        length = 0
        for _ in range(_MOST_GOVERNED):
            rest = tokens[length:]
            has_with = bool(rest) and rest[0].folded in self.listed("of")
            group = self._group(rest[has_with:], ("ablt",) if has_with else ("gent",))
            if not group or (has_with and _stem(group[-1][0].folded) in self.listed("abstract")):
                break
            length = tokens.index(group[-1][0]) + 1
        while length and tokens[length:] and tokens[length].text.istitle():
            length += 1
        texts = [each.text for each in tokens[length : length + 5]]
        return tokens[
            : length + (texts.index("»") + 1 if texts[:1] == ["«"] and "»" in texts else 0)
        ]


@lru_cache(maxsize=1 << 15)
def _parses(word: str) -> list["Parse"]:
    parses: list[Parse] = analyser().parse(word)
    return parses


@lru_cache(maxsize=1 << 15)
def _nouns(word: str) -> list["Parse"]:
    """The likeliest for a thing first."""
    parses = _parses(word)
    if len(word) < 2 or parses[0].tag.POS in ("PREP", "CONJ", "PRCL", "NPRO", "ADVB"):
        return []
    nouns = [x for x in parses if x.tag.POS == "NOUN" and x.score >= _LEAST_SCORE]
    return sorted(nouns, key=lambda each: (*_oddness(each), folded(each.normal_form) != word))


def _oddness(parse: "Parse") -> tuple[bool, bool]:
    return not _UNLIKELY.isdisjoint(parse.tag.grammemes), "anim" in parse.tag


@lru_cache(maxsize=1 << 15)
def _adjectives(word: str) -> list["Parse"]:
    return [x for x in _parses(word) if x.tag.POS in ("ADJF", "PRTF") and "Apro" not in x.tag]


@lru_cache(maxsize=1 << 15)
def _stem(word: str) -> str:
    parses = _parses(word)
    is_pronoun = "Apro" in parses[0].tag
    best = (parses if is_pronoun else _adjectives(word) or _nouns(word) or parses)[0]
    if _nouns(word) and parses[0].tag.POS == "NOUN" and "Qual" not in best.tag:
        best = _nouns(word)[0]
    if best.tag.POS == "PRTF":
        best = best.inflect({"nomn", "masc", "sing"}) or best
        return folded(best.word)
    return folded(best.normal_form)


def _agreeing(word: str, noun: "Parse") -> "Parse | None":
    """After «два» the adjective is in the plural, and the noun in the singular."""
    own = [each for each in _adjectives(word) if each.tag.case == noun.tag.case]
    same = (x for x in own if x.tag.number == noun.tag.number)
    fitting = [x for x in same if x.tag.gender in (None, noun.tag.gender)]
    counted = [x for x in _adjectives(word) if "plur" in x.tag and {"gent", "sing"} in noun.tag]
    return next(iter(fitting or counted), None)


def _inflected(token: Token, parse: "Parse", grammemes: set[str]) -> str:
    """In the nominative, with the author's capital and choice of «е» or «ё»."""
    form = parse.inflect({"nomn", *grammemes})
    word: str = form.word if form else token.text.lower()
    word = word if "ё" in token.text.lower() else without_dots(word)
    return word.capitalize() if token.text.istitle() else word
