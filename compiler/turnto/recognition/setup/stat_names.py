"""The book's own words for the stats, as its enemies' scores and its prices show them."""

import re
from collections import Counter
from statistics import mean

from turnto.names import fold
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Stretch, Text
from turnto.recognition.words.vocabulary import Stat, Vocabulary

_NAME, _GAP = r"[A-ZА-ЯЁ][^\W\d]{2,}", r"[-–—:=,;.\s]{1,6}"
_BLOCKS = [
    rf"(?P<a>{_NAME}){_GAP}(?P<x>[0-9]{{1,2}}){_GAP}(?P<b>{_NAME}(?: {_NAME})?){_GAP}"
    r"(?P<y>[0-9]{1,3})\b",
    rf"\| +(?P<a>{_NAME}(?: {_NAME})?) +\| +(?P<b>{_NAME}(?: {_NAME})?)[ |]*\n"
    r"[^\n|]*\| +(?P<x>[0-9]{1,2}) +\| +(?P<y>[0-9]{1,3})\b",
]
_FEWEST = 3


def stat_names_in(paragraphs: list[Prose], vocabulary: Vocabulary) -> dict[Stat, str]:
    """Of the two stats that a fight asks for first, where the book calls them otherwise."""
    stats = _of_an_enemy(vocabulary)[:2]
    blocks = [
        (each.text, found)
        for each in paragraphs
        for block in _BLOCKS
        for found in re.finditer(block, each.text.plain)
    ]
    pairs = Counter((fold(found["a"]), fold(found["b"])) for _, found in blocks)
    if len(stats) < 2 or max(pairs.values(), default=0) < _FEWEST:
        return {}
    ((pair, _),) = pairs.most_common(1)
    own = [(text, x) for text, x in blocks if (fold(x["a"]), fold(x["b"])) == pair]
    text, first = own[0]
    known = [_stat_at(vocabulary, text, first.end(each)) for each in "ab"]
    if any(each and each not in stats for each in known) or pair[0] == pair[1]:
        return {}
    is_reversed = known[0] == stats[1] or known[1] == stats[0]
    if not any(known):
        # Health is the higher of the two, and the more often spoken of.
        patterns = (vocabulary.pattern([vocabulary.in_any_form(each)]) for each in pair)
        one, other = (sum(len([*x.all_in(each.text)]) for each in paragraphs) for x in patterns)
        is_reversed = one > other and mean(int(x["x"]) - int(x["y"]) for _, x in own) > 0
    words = [first[each].capitalize() for each in ("ba" if is_reversed else "ab")]
    return {
        stat: word
        for stat, word in zip(stats, words, strict=True)
        if not any(fold(each).endswith(fold(word)) for each in stat.spellings)
    }


def money_name_in(paragraphs: list[Prose], vocabulary: Vocabulary) -> str | None:
    """Of the usual labels for money, the one that most often follows a number."""
    labels = {each.rpartition("|")[2]: each for each in vocabulary.phrases("money-labels") or ()}
    amount = re.compile(rf"[0-9] +({'|'.join(labels)})\b")
    counts = Counter(x for each in paragraphs for x in amount.findall(each.text.folded))
    return next((labels[each] for each, count in counts.most_common(1) if count >= _FEWEST), None)


def _of_an_enemy(vocabulary: Vocabulary) -> list[Stat]:
    rules = vocabulary.rules
    fight = rules.commands.get("fight")
    keys = (rules.spellings.get(each.name.key) for each in (fight.parameters if fight else ()))
    return [vocabulary.stats[key] for key in keys if key in vocabulary.stats]


def _stat_at(vocabulary: Vocabulary, text: Text, end: int) -> Stat | None:
    pattern = vocabulary.pattern(["{stat}"], {"stat": vocabulary.any_stat})
    found = pattern.closing(text, Stretch(text.line_at(end - 1).start, end))
    return vocabulary.stat_in(text, found.words) if found else None
