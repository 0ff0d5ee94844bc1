"""An imported manuscript, made to enforce the rules that its prose states."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from pathlib import Path

from turnto.cache import Cache
from turnto.checks.book import check_book
from turnto.diagnostics import stopping
from turnto.errors import BookError, FileError
from turnto.files.loading import book_of_one_story
from turnto.files.sources import Sources
from turnto.importing.applying import Applier
from turnto.importing.enforcement import Enforcement
from turnto.importing.front_matter import FrontMatter
from turnto.importing.loading import with_pictures
from turnto.importing.output import STORY, Mark, Output
from turnto.importing.systems import Rules
from turnto.messages import Message
from turnto.model.book import Book, Volume
from turnto.recognition.book import proposals_of
from turnto.syntax.gc import collector_paused
from turnto.syntax.lines import quoted


@collector_paused()
def enforced(plain: Output, path: Path, rules: Rules) -> Output:
    """`plain` is left as it is."""
    if not plain.is_manuscript:
        raise FileError(Message("importing.rules-for-twine", path=path))

    def load(lines: list[str], cache: Cache) -> Book:
        text, volume = "\n".join(lines), Volume("", path.stem)
        book = book_of_one_story(volume, STORY, text, rules.folder, Sources(), cache=cache)
        return with_pictures(book, plain)

    output = _with_top(plain, [*_use_lines(plain, rules)])
    applier = Applier(STORY, output.lines, load, cache := Cache())
    _refuse_faulty_rules(applier.book, rules)
    front = FrontMatter(applier, cache)
    front.declare_stats(rules.labels)
    taken = Counter[str](each.kind for each in applier.take_sure())
    front.add_results()
    left = Counter[str](each.kind for each in proposals_of(applier.book, cache))
    checks = [*front.checks, *front.two_accounts()]
    comments = (f"// {plain.say('importing.settle', doubt=each)}" for each in checks)
    output = reduce(Output.edited, applier.history, output)
    output = _with_top(output, [plain.say("importing.code-review"), *comments])
    made = Enforcement(rules.names, rules.folder, taken, left, front.labels(), front.read, checks)
    return replace(output, enforcement=made)


def _use_lines(output: Output, rules: Rules) -> Iterator[str]:
    for name in rules.names:
        yield output.say("importing.code-use", name=name if name.isidentifier() else quoted(name))


def _with_top(output: Output, lines: list[str]) -> Output:
    """They go last above the first heading."""
    added = Mark(0, 0, "".join(f"{each}\n" for each in lines))
    return output.edited({output.lines.index(""): [added]})


def _refuse_faulty_rules(book: Book, rules: Rules) -> None:
    """No mechanic could be tried against them."""
    errors = stopping(check_book(book), strict=False)
    if own := [each for each in errors if not each.file.endswith(STORY)]:
        raise BookError(Message("importing.rules-faulty", names=", ".join(rules.names)), own)
