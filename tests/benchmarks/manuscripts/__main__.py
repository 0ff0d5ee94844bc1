"""`python -m benchmarks.manuscripts FOLDER` imports books with rules, and scores them."""

import random
import re
import tempfile
from argparse import ArgumentParser
from collections import Counter, defaultdict
from pathlib import Path

import turnto
from benchmarks.manuscripts.convert import BOOKS
from benchmarks.manuscripts.facts import KINDS, facts_of
from benchmarks.manuscripts.keys import key_of, kind_of
from turnto.cache import Cache
from turnto.recognition.book import proposals_of
from turnto.recognition.proposals import patched

# A command in a sentence, a guarded link, or a command of its own other than a plain ending.
_APPLIED = re.compile(
    r"\[\[(?:\(|(?:(?!\]\]).)*?(?:(?<=\[\[)| )!)(?:(?!\]\]).)*\]\]"
    r"|^ *! (?!end as|конец как|table|таблица|picture|картинка).*",
    re.MULTILINE,
)


class Imported:
    def __init__(self, manuscript, out):
        entry = BOOKS[manuscript.name]
        self.name, self.key = manuscript.stem, key_of(manuscript)
        turnto.import_book(manuscript, out=out, rules=[entry["rules"]], labels=entry.get("names"))
        self.book = turnto.load(out)
        self.group = f"{entry['rules']} {self.book.language}" + " (reworded)" * ("style" in entry)
        story = re.sub(r"(?m)^ *//.*\n", "", (out / "story.turn").read_text(encoding="utf-8"))
        self.texts = dict(re.findall(r"(?ms)^== (\d+)[^\n]*\n(.*?)(?=^=|\Z)", story))

    def with_first_answers(self):
        """The book as it would be if the author accepted every proposal that is left."""
        patches, declared = defaultdict(list), {}
        for each in proposals_of(self.book, Cache()):
            for answer in each.answers[:1]:
                patches[each.span.chunk] += answer.patches
                declared |= dict(answer.declarations)
        lines = (
            x for own in self.book.summaries for x in patched(own.chunk.lines, patches[own.chunk])
        )
        return turnto.load_text("\n".join([*declared.values(), *lines]))

    def compared(self, kinds, book):
        """For each paragraph and kind that the key covers: the facts found, missed and extra."""
        facts = {n: facts_of(book, each) for n, each in book.paragraphs.items()}
        for kind in kinds:
            for number, expected in self.key.get(kind, {}).items():
                wanted = Counter(expected)
                got = Counter(fact for fact in facts.get(number, []) if kind_of(fact) == kind)
                yield kind, number, wanted & got, wanted - got, got - wanted

    def applied(self):
        return [(self, n, hit) for n, text in self.texts.items() for hit in _APPLIED.finditer(text)]


def main():
    options = _parser().parse_args()
    names = [name for name in BOOKS if any(part in name for part in options.books or [""])]
    totals, applied = defaultdict(Counter), []
    with tempfile.TemporaryDirectory() as scratch:
        for manuscript in filter(Path.is_file, (options.folder / name for name in names)):
            book = Imported(manuscript, (options.out or Path(scratch)) / manuscript.stem)
            applied += (own := book.applied())
            counts = _score(book, options) + Counter(applied=len(own))
            totals[book.group] += counts
            totals["all"] += counts
            _report(book.name, counts)
    print()
    for group, counts in sorted(totals.items(), key=lambda pair: (pair[0] == "all", pair[0])):
        _report(group, counts)
    matching = [each for each in applied if re.search(options.matching, each[2][0])]
    sample = random.Random(options.seed).sample(matching, min(options.sample, len(matching)))
    for place, (book, number, hit) in enumerate(sample, 1):
        text = f"{hit.string[: hit.start()]}⟪{hit[0]}⟫{hit.string[hit.end() :]}"
        print(f"\n#{place} {book.name} {number}\n{_shortened(text, options.width)}")


def _score(book, options):
    counts = Counter()
    for kind, _, found, _, _ in book.compared(options.kinds, book.with_first_answers()):
        counts[kind, "offered"] += found.total()
    for kind, number, found, missed, extra in book.compared(options.kinds, book.book):
        counts.update({kind: found.total() + missed.total(), (kind, "found"): found.total()})
        counts[kind, "extra"] += extra.total()
        for word, facts in (("missed", missed), ("extra", extra)):
            if facts and word in options.list:
                print(f"--- {book.name} {number} {word}: {'; '.join(facts.elements())}")
                print(_shortened(book.texts.get(number, ""), options.width))
    return counts


def _report(name, counts):
    figures = [
        f"{kind} {counts[kind, 'found']}/{counts[kind]} {counts[kind, 'found'] / counts[kind]:.0%}"
        + f" ({counts[kind, 'offered'] / counts[kind]:.0%})"
        + (f" +{counts[kind, 'extra']}" if counts[kind, "extra"] else "")
        for kind in KINDS
        if counts[kind]
    ]
    print(f"{name:34} applied {counts['applied']:<5}", *figures, sep="  ")


def _shortened(text, width):
    """Without the middle of any long stretch that has no number and no markup."""
    stretch = rf"([^\d\[\]\n]{{{width}}})[^\d\[\]\n]{{20,}}([^\d\[\]\n]{{{width}}})"
    return re.sub(stretch, r"\1…\2", re.sub(r"\n+", "\n", text.strip()))


def _parser():
    parser = ArgumentParser(prog="python -m benchmarks.manuscripts", description=__doc__)
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=Path, help="one of those that `convert` wrote")
    add("books", metavar="BOOK", nargs="*", help="only those with this in their file's name")
    add("--kinds", nargs="+", choices=KINDS, default=KINDS, help="score only these")
    add("--list", nargs="+", choices=("missed", "extra"), default=(), help="show those paragraphs")
    add("--sample", type=int, default=0, metavar="N", help="show N applied commands and guards")
    add("--matching", default="", metavar="REGEX", help="draw the sample only from those")
    add("--seed", type=int, default=0, help="decides the sample")
    add("--width", type=int, default=90, help="how much prose to show around numbers and markup")
    add("--out", type=Path, help="a new folder in which to keep the imported books")
    return parser


if __name__ == "__main__":
    main()
