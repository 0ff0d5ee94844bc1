"""An editor and an author change different sentences of a seeded book, and both sets of changes
must be in the merged source. `TURNTO_RANDOM_BOOKS=200` tries more books."""

import os
import random
import re
from copy import deepcopy
from dataclasses import dataclass

import pytest

from merging.editing import Trip, cut, text_of
from turnto import load
from turnto.model.numbering.shuffle import number_paragraphs

WORDS = {
    "en": "the the a of and in it door wind stone river dark old slowly falls waits you see near"
    " cold lamp under boat rope bell far",
    "ru": "и и в на не дверь ветер камень река тёмный старый медленно падает ждёт вы видите рядом"
    " холод лампа под лодка верёвка колокол далеко",
}
COMMAND = {"en": "[[lose some gold ! lose 1 gold]]", "ru": "[[потеряйте монету ! lose 1 gold]]"}
PARAGRAPHS = 10


@dataclass
class Sentence:
    """Each of its words is source text, and may be a link or a command."""

    words: list[str]
    owner: str
    """Who may change it."""

    @property
    def source(self):
        return " ".join(self.words) + "."


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.language = "ru" if seed % 2 else "en"
        self.vocabulary = WORDS[self.language].split()

    def words(self, least, most):
        return self.random.choices(self.vocabulary, k=self.random.randint(least, most))

    def sentence(self, owner=None):
        words = self.words(7, 12)
        words[0] = words[0].capitalize()
        if owner is None:
            link = f"[[p{self.random.randrange(PARAGRAPHS)}]]"
            marks = [link, COMMAND[self.language], f"*{words[3]}*", f'"{words[3]}"', "--", words[3]]
            words[3] = self.random.choice(marks)
        return Sentence(words, owner or self.random.choice(["editor", "author"]))

    def paragraph(self):
        count = self.random.randint
        return [[self.sentence() for _ in range(count(1, 4))] for _ in range(count(1, 3))]

    def reword(self, sentence):
        """Gives the stretch of its words that has changed, and what took their place."""
        start = self.random.choice([1, *range(4, len(sentence.words))])
        end = min(start + self.random.randint(0, 2), len(sentence.words))
        sentence.words[start:end] = new = self.words(start == end, 2)
        return start, end, new


def source_of(language, paragraphs, names):
    text = f"! language {language}\n! stat gold = 5\n! start p0\n"
    for name, lines in paragraphs.items():
        prose = (" ".join(each.source for each in line) for line in lines if line)
        text += "\n".join([f"\n== {name}", "// A note.", *prose, "! end\n"])
    return re.sub(r"\bp\d+\b", lambda each: names.get(each[0], each[0]), text)


def printed(words, numbers):
    """But for the shape of quotes."""
    text = re.sub(r"\[\[(p\d+)\]\]", lambda each: str(numbers[each[1]]), " ".join(words))
    return re.sub(r"\[\[| ! .*?\]\]|\*", "", text).replace("--", "—")


def edit(writer, trip, paragraphs):
    """In the Word file, and in the model of what the source should come to."""
    numbers, rng = number_paragraphs(load(trip.book)), writer.random
    in_file = {re.sub("[“”«»]", '"', text_of(each)): each for each in trip.editor.lines}

    def replace(line, start, end, text):
        for each in cut(line, start, end):
            each.getparent().remove(each)
        (last,) = cut(line, start - 1, start)
        last = last if last.getparent() is line._p else last.getparent()
        last.addnext(line.add_run(text)._r)

    for lines in paragraphs.values():
        for line in lines.copy():
            texts = [printed(each.words, numbers) + "." for each in line]
            own = in_file[" ".join(texts)]
            for at, sentence in reversed([*enumerate(line)]):
                offset = sum(len(each) + 1 for each in texts[:at])
                end_of_it, luck = offset + len(texts[at]), rng.random()
                if sentence.owner == "author":
                    continue
                if luck < 0.6:
                    old = sentence.words.copy()
                    start, end, new = writer.reword(sentence)
                    edges = (offset + len(printed(old[:each], numbers)) for each in (start, end))
                    replace(own, *edges, "".join(f" {each}" for each in new))
                elif luck < 0.75:
                    line.insert(at + 1, added := writer.sentence("editor"))
                    replace(own, end_of_it, end_of_it, f" {added.source}")
                elif luck < 0.9 and at and "[[" not in sentence.source:
                    del line[at]
                    replace(own, offset - 1, end_of_it, "")
            if rng.random() < 0.15:
                below = [writer.sentence("editor")]
                lines.insert(next(n for n, each in enumerate(lines, 1) if each is line), below)
                own._p.addnext(own.insert_paragraph_before(below[0].source, own.style)._p)
                below[0].owner = "nobody"


@pytest.mark.parametrize("seed", range(int(os.environ.get("TURNTO_RANDOM_BOOKS", "8"))))
def test_independent_changes_all_land(tmp_path, seed):
    writer = Writer(seed)
    rng, language = writer.random, writer.language
    own = {f"p{each}": writer.paragraph() for each in range(PARAGRAPHS)}
    trip = Trip(tmp_path, source_of(language, own, {}))
    # The author's sentences are shared between the two, and so change in both.
    merged = {
        name: [[x if x.owner == "author" else deepcopy(x) for x in line] for line in lines]
        for name, lines in own.items()
    }
    twins = {id(a): b for name in own for a, b in zip(own[name], merged[name], strict=True)}
    edit(writer, trip, merged)
    for name, lines in [*own.items()]:
        for line in lines:
            for sentence in line:
                if sentence.owner == "author" and rng.random() < 0.6:
                    writer.reword(sentence)
            if rng.random() < 0.2:
                line.insert(0, added := writer.sentence("author"))
                twins[id(line)].insert(0, added)
        if len(lines) > 2 and merged[name][-1] is twins[id(lines[-1])]:
            own[f"{name}-rest"], merged[f"{name}-rest"] = [lines.pop()], [merged[name].pop()]
    names = {name: f"renamed-{name}" for name in rng.sample([*own], 4) if "-" not in name}
    order = rng.sample([*own], len(own))
    trip.write(source_of(language, {each: own[each] for each in order}, names))
    assert trip.settled() == source_of(language, {each: merged[each] for each in order}, names)
