"""The names of things in English, which end where a word comes that cannot be part of one."""

import re
from functools import lru_cache
from itertools import takewhile

from turnto.recognition.names.nouns import Key, Noun, Nouns, Sort, Token
from turnto.recognition.words.text import Stretch
from turnto.wording.nouns import singular_of

_PARTICIPLE = re.compile(r"\w{3,}(?:ed|ing|ly)")
_VERB = re.compile(r"is|are|was|were|has|will|may|can|must|\w+[^sui']s")
_SAME = {"golden": "gold", "wooden": "wood", "magical": "magic", "armor": "armour"}
_LONGEST = 5


class EnglishNouns(Nouns):
    def stem(self, word: str) -> str:
        return _stem(word)

    def forms(self, stem: str) -> set[str]:
        return {stem, f"{stem}s", f"{stem}es"}

    def is_verb(self, token: Token) -> bool:
        return bool(_VERB.fullmatch(token.folded)) and token.folded not in ("as", "unless", "plus")

    def _common(self, tokens: list[Token], is_counted: bool) -> Noun | None:
        if not (main := self._run(tokens)):
            return None
        rest = [each for each in tokens if each.start >= main[-1].end]
        if rest and self.stem(rest[0].folded) == "point":
            return Noun(Stretch(main[0].start, rest[0].end), Key("stat"))
        joint = [*takewhile(lambda x: x.folded in ("made", "of", "the"), rest)]
        has_tail = any(each.folded == "of" for each in joint)
        tail = self._run(rest[len(joint) :]) if has_tail else []
        whole = [*main, *joint, *tail] if tail else main
        is_measure = bool(tail) and self.stem(main[-1].folded) in self.listed("measure")
        head = (tail if is_measure else main)[-1]
        stems = [self.stem(each.folded) for each in (tail if is_measure else (*main, *tail))]
        key = self.item_key(self.stem(head.folded), stems)
        is_plural = main[-1].folded.endswith("s") and self.stem(main[-1].folded) != main[-1].folded
        words = [x for x in whole if x is head or x.folded not in self.listed("praise")]
        label = " ".join(
            singular_of(x.text.lower())
            if is_counted and x is main[-1]
            else x.text.lower()
            if x.text.isupper()
            else x.text
            for x in words
        )
        return Noun(
            Stretch(whole[0].start, whole[-1].end),
            key,
            label,
            is_plural=is_plural and not is_counted,
            is_marked=head.text[0].isupper(),
            is_portable=self._is_portable(main[-1]) or self._is_portable(head),
        )

    def _proper(self, tokens: list[Token], sort: Sort) -> Noun | None:
        has_of = tokens[0].folded == "of"
        run = self._run(tokens[has_of:])
        if run and run[0].text[0].isupper():
            run = [*takewhile(lambda x: x.text[0].isupper(), run)]
        elif not has_of:
            return None
        if not run or not (has_of or sort == "spell" or len(run) > 1 or run[0].text.isupper()):
            return None
        if not has_of and self._is_portable(run[-1]):
            return None
        label = " ".join(each.text for each in run)
        return Noun(
            Stretch(tokens[0].start, run[-1].end), self.named(run, sort), label, is_new=not has_of
        )

    def _run(self, tokens: list[Token]) -> list[Token]:
        run: list[Token] = []
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            lists = ("size", "praise") if token.text == "," and run else ()
            if any(run[-1].folded in self.listed(each) for each in lists):
                continue
            if not self._is_word(token, bool(run)) or (
                run and self._ends(run[-1], token, following)
            ):
                break
            run.append(token)
        return run if len(run) <= _LONGEST else []

    def _is_word(self, token: Token, is_inner: bool) -> bool:
        if token.text[0] == "+":
            return not is_inner and len(token.text) > 1
        is_stop = token.folded in self.listed("stop") and not (is_inner and token.text.istitle())
        return token.text[0].isalpha() and not is_stop

    def _ends(self, last: Token, token: Token, following: Token | None) -> bool:
        """Whether the token is rather a verb, of which the name so far is the subject."""
        if last.text.isupper() and len(last.text) > 1:
            return not token.text.isupper()
        if token.text[0].isupper() or self._is_portable(token):
            return False
        if _PARTICIPLE.fullmatch(token.folded):
            return self._is_portable(last) or not (following and self._is_word(following, True))
        return self._is_portable(last) and self.is_verb(token)

    def _is_portable(self, token: Token) -> bool:
        return self.stem(token.folded) in self.listed("portable")


@lru_cache(maxsize=1 << 14)
def _stem(word: str) -> str:
    return _SAME.get(word) or singular_of(word.removesuffix("'s"))
