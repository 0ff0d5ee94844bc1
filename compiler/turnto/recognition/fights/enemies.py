"""The names and scores of enemies, however they are laid out."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from turnto.recognition.fights.names import Name, name_before, names_above
from turnto.recognition.fights.rules import FightRule
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import LINK, Stretch
from turnto.syntax.rules.tree import Parameter

_FIGURE = rf"(?<![0-9+])(?<! [-−–])[0-9]{{1,3}}(?![0-9]|[dкд][0-9]|(?:st|nd|rd|th)\b| *{LINK})"
_FURTHER_FIGURE = re.compile(rf"[ \t|/]+({_FIGURE})")
_FIGURE_BEFORE = re.compile(rf"({_FIGURE}) +$")
_OTHER_SCORE = re.compile(
    r"[ \t,;|/]*\n? *([^\W\d]+(?: [^\W\d]+)?[ :=]+[0-9]+)(?= *(?:[,;|/.)]|$))", re.M
)
_CELL = re.compile(r"[^|]+")
_ROW_FIGURES = re.compile(rf"(?<![^\s/:,(]){_FIGURE}(?![^\s/,.;)])")
_TIMES = re.compile(r"(?i)\(? ?(?<!\w)[x×х] ?([1-9][0-9]?)\b\)?")
_SHORTEST_WORD = 3
_MOST_JOINING = 5
_MOST_ALIKE = 100


@dataclass
class Enemy:
    name: Name
    words: Stretch
    """Of its scores."""
    scores: dict[Parameter, int]
    needed: list[Parameter]
    is_labelled: bool = True
    """The words say what each number is, in the usual way."""
    unread: list[Stretch] = field(default_factory=list)
    """Scores that the rule does not have."""
    count: int = 1
    is_uncounted: bool = False
    """There are several like it, and it is not known how many."""

    @property
    def is_whole(self) -> bool:
        return self.scores.keys() >= {*self.needed}

    @property
    def whole(self) -> Stretch:
        parts = [self.words, self.name.words or self.words, *self.unread]
        return Stretch(min(each.start for each in parts), max(each.end for each in parts))


class _Label(NamedTuple):
    parameter: Parameter
    words: Stretch
    figures: list[Stretch]

    @property
    def end(self) -> int:
        return (self.figures or [self.words])[-1].end


def enemies_in(prose: Prose, rule: FightRule) -> list[Enemy]:
    found: list[Enemy] = []
    for run in _runs(prose, [*_labels(prose, rule)]):
        since = found[-1].whole.end if found else 0
        if run[0].words.start >= since:
            found += _of_run(prose, rule, run, since)
    found = [each for each in found or _unlabelled(prose, rule) if not _is_the_hero(prose, each)]
    for each in found:
        _count(prose, rule, each, is_alone=len(found) == 1)
    return found


def _is_the_hero(prose: Prose, enemy: Enemy) -> bool:
    if enemy.name.words:
        return bool(prose.is_just("hero", enemy.name.words))
    start = prose.text.sentence_at(enemy.words.start).start
    return bool(prose.ends("hero", Stretch(start, enemy.words.start)))


def _count(prose: Prose, rule: FightRule, enemy: Enemy, is_alone: bool) -> None:
    """As in "Goblin × 3" and "three goblins, each with…". Plain "3 Goblins" fight as one."""
    text = prose.text
    start = enemy.whole.start if enemy.name.words else text.sentence_at(enemy.words.start).start
    around = Stretch(start, text.sentence_at(enemy.words.end - 1).end)
    if times := _TIMES.search(text.plain, *around):
        enemy.name = enemy.name._replace(text=_TIMES.sub("", enemy.name.text).strip())
        enemy.count = int(times[1])
    elif is_alone and prose.has("each-enemy", around):
        numbers = rule.numbers_in(text, Stretch(start, enemy.words.start))
        enemy.is_uncounted = len(numbers) != 1 or not 1 < numbers[0][1] < _MOST_ALIKE
        enemy.count = 1 if enemy.is_uncounted else numbers[0][1]


def _labels(prose: Prose, rule: FightRule) -> Iterator[_Label]:
    text = prose.text
    joint = prose.vocabulary.cue("before-a-score").expression
    first = rf"(?:{joint})*(?:[ \t:=|.(–—-]*({_FIGURE}|\b(?:{rule.spelt})\b)|\n({_FIGURE})$)"
    # Without the figures, a label that is run together with one is still a word.
    for match in rule.labels.finditer(re.sub("[0-9]", " ", text.folded)):
        start, end = match.span()
        is_initial = text.plain[start].isupper() and not text.plain[start - 1 : start].isdigit()
        if end - start < _SHORTEST_WORD and not is_initial:
            continue
        figures = []
        figure = re.compile(first, re.M).match(text.folded, end)
        if figure and re.match(r"\. +[^\W\d]", figure[0]):
            figure = None
        while figure:
            figures.append(Stretch(*figure.span(figure.lastindex or 0)))
            figure = _FURTHER_FIGURE.match(text.folded, figure.end())
        assert match.lastgroup
        yield _Label(rule.scores[int(match.lastgroup[1:])], Stretch(start, end), figures)


def _runs(prose: Prose, labels: list[_Label]) -> Iterator[list[_Label]]:
    run: list[_Label] = []
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        if run and not _goes_on(prose, run, label, following):
            yield run
            run = []
        run.append(label)
    yield from [run] if run else ()


def _goes_on(prose: Prose, run: list[_Label], label: _Label, following: _Label | None) -> bool:
    """Only punctuation, joining words or one other score may stand between two of an enemy's."""
    text, last = prose.text, run[-1]
    gap = Stretch(last.end, max(last.end, label.words.start))
    words = re.findall(r"\w+", text.plain[gap.start : gap.end])
    is_repeated = any(each.parameter is label.parameter for each in run)
    if len(words) > _MOST_JOINING or (is_repeated and last.figures and not label.figures):
        return False
    if "\n" in text.plain[gap.start : gap.end]:
        # A sentence may end with a score's name, just above an enemy.
        is_in_prose = text.words(Stretch(text.line_at(last.end).start, run[0].words.start))
        is_again = following and label.end <= following.words.start <= label.end + _MOST_JOINING
        is_again = is_repeated or (is_again and following and following.parameter is last.parameter)
        if (is_in_prose and is_again) or (not last.figures and (is_in_prose or words)):
            return False
    is_other = len(words) <= 2 and (not last.figures or any(map(str.isdigit, words[1:])))
    return (is_other and not is_repeated) or len(words) == len(prose.all("between-scores", gap))


def _of_run(prose: Prose, rule: FightRule, run: list[_Label], since: int) -> Iterator[Enemy]:
    text, needed = prose.text, rule.needed_scores
    if not {each.parameter for each in run} >= {*needed}:
        yield from _lone_score(prose, rule, run, since)
        return
    before = [_FIGURE_BEFORE.search(text.plain, since, each.words.start) for each in run]
    is_reversed = all(before) and not run[-1].figures
    if is_reversed:
        figures = [[Stretch(*each.span(1))] for each in before if each]
    elif not any(each.figures for each in run):
        yield from _rows(prose, rule, run)
        return
    elif len(run[-1].figures) == len(run) and not any(each.figures for each in run[:-1]):
        figures = [[each] for each in run[-1].figures]
    else:
        figures = [each.figures for each in run]
    columns: dict[Parameter, list[Stretch]] = {each.parameter: [] for each in run}
    for label, own in zip(run, figures, strict=True):
        columns[label.parameter] += own
    count = max(1, min(len(columns[each]) for each in needed))
    parts = [*(x.words for x in run), *(x for own in columns.values() for x in own[:count])]
    words = Stretch(min(each.start for each in parts), max(each.end for each in parts))
    names = names_above(prose, words, since, count) if count > 1 else []
    names = names or [name_before(prose, words, since)] * count
    if not (all(columns[each] for each in needed) or names[0].is_heading):
        return
    if is_reversed and any(prose.has(x, text.sentence_at(words.start)) for x in ("lose", "gain")):
        return
    times = Counter(each.parameter for each in run if each.parameter in needed)
    columns = {x: own for x, own in columns.items() if len(own) >= count and times[x] <= count}
    unread = [x.words for x in run if x.parameter not in columns and x.parameter not in needed]
    unread += [] if is_reversed else _other_scores(prose, rule, run, words.end)
    for index, name in enumerate(names):
        scores = {key: rule.number_in(text, own[index]) for key, own in columns.items()}
        yield Enemy(name, words, scores, needed, not is_reversed, unread if index == 0 else [])


def _other_scores(prose: Prose, rule: FightRule, run: list[_Label], end: int) -> Iterator[Stretch]:
    """Those among an enemy's scores, or just after them, that the rule does not have."""
    text = prose.text
    gaps = (Stretch(x.end, y.words.start) for x, y in pairwise(run) if x.figures)
    yield from (text.trimmed(each) for each in gaps if re.search("[0-9]", text.words(each)))
    while other := _OTHER_SCORE.match(text.plain, end):
        end = other.end()
        is_more = "\n" in other[0] and text.words(Stretch(end, text.line_at(end).end))
        # "Guard 2" is the next enemy's name.
        following = text.trimmed(Stretch(end, text.whole.end)).start
        if is_more or rule.labels.match(text.folded, following):
            return
        yield Stretch(*other.span(1))


def _lone_score(prose: Prose, rule: FightRule, run: list[_Label], since: int) -> Iterator[Enemy]:
    """A line with a name and only some of the scores."""
    text = prose.text
    words = Stretch(run[0].words.start, run[-1].end)
    is_last = not text.words(Stretch(words.end, text.line_at(words.end).end))
    if is_last and all(each.figures for each in run):
        name = name_before(prose, words, since)
        if name.is_heading and name.words:
            yield Enemy(
                name,
                words,
                {x.parameter: rule.number_in(text, x.figures[0]) for x in run},
                rule.needed_scores,
            )


def _rows(prose: Prose, rule: FightRule, head: list[_Label]) -> Iterator[Enemy]:
    """Under a line that names the scores, in a table or not."""
    text = prose.text
    line = text.line_at(head[0].words.start)
    cells = _cells(prose, line)
    places = [n for each in head for n, x in enumerate(cells) if x.holds(each.words.start)]
    is_table = len(cells) > 1 and len({*places}) == len(head)
    has_found = False
    for start in text.starts[text.index_at(head[-1].words.start) + 1 : -1]:
        row = text.line_at(start)
        own = _cells(prose, row)
        if is_row := is_table and len(own) == len(cells):
            found = [_ROW_FIGURES.search(text.plain, *own[each]) for each in places]
        else:
            found = [*[*_ROW_FIGURES.finditer(text.plain, *row)][-len(head) :]]
        figures = {x.parameter: Stretch(*y.span()) for x, y in zip(head, found, strict=False) if y}
        if not figures.keys() >= {*rule.needed_scores}:
            # A name may have a line of its own.
            if figures or text.words(row).endswith((".", "!", "?")) or LINK in text.words(row):
                break
            continue
        words = Stretch(min(figures.values()).start, max(figures.values()).end)
        if not is_row and re.search(r"[^\W\d]", text.words(words)):
            break
        name = name_before(prose, words, line.end)
        if not (is_table or name.is_heading):
            break
        rest = [
            x
            for x in own
            if is_table and x.start > words.start and re.search("[0-9]", text.words(x))
        ]
        unread = [text.trimmed(x) for x in rest if not any(map(x.overlaps, figures.values()))]
        scores = {key: rule.number_in(text, each) for key, each in figures.items()}
        has_found = True
        yield Enemy(
            name._replace(is_heading=True), words, scores, rule.needed_scores, unread=unread
        )
    is_bare = len(text.words(line).split()) <= len(
        text.words(Stretch(head[0].words.start, head[-1].end)).split()
    )
    if is_bare and not has_found:
        yield Enemy(Name(None, "", is_heading=True), text.trimmed(line), {}, rule.needed_scores)


def _cells(prose: Prose, line: Stretch) -> list[Stretch]:
    """Empty ones too, but for those outside the first and last bars."""
    cells = [Stretch(*each.span()) for each in _CELL.finditer(prose.text.plain, *line)]
    return cells[1:] if len(cells) > 1 and not prose.text.words(cells[0]) else cells


def _unlabelled(prose: Prose, rule: FightRule) -> Iterator[Enemy]:
    """As in "Goblin 5/6", on a line of its own or with the figures in brackets."""
    text, since = prose.text, 0
    figures = " ?/ ?".join([f"({_FIGURE})"] * max(2, len(rule.needed_scores)))
    for match in re.finditer(rf"(?m)(?<![\w/]){figures}(?=\)|[ .]*$)", text.plain):
        words = Stretch(*match.span())
        scores = dict(zip(rule.needed_scores, map(int, match.groups()), strict=False))
        yield Enemy(
            name_before(prose, words, since), words, scores, rule.needed_scores, is_labelled=False
        )
        since = words.end
