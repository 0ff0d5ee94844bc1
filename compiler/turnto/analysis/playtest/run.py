"""`playtest`, from a checked book to its result."""

from collections.abc import Callable, Iterator
from time import perf_counter

from turnto import processes
from turnto.analysis.playtest import workers
from turnto.analysis.playtest.reader import Reader, Tally
from turnto.analysis.playtest.result import Playtest
from turnto.analysis.playtest.summary import summarise
from turnto.codegen.bundle import make_bundle
from turnto.limits import MAX_CHOICES
from turnto.model.book import Book
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.runtime.game import way_in

Progress = Callable[[int, int], None]
"""Takes the runs played so far, and the runs in all."""

_DEFAULT_RUNS = (10_000, 5_000, 2_000, 1_000, 500, 200, 100)
_DEFAULT_STEPS = 60_000_000
_TRIAL_RUNS, _TRIAL_STEPS = 50, 1_000_000
_BATCH_SECONDS = 0.1


def playtest_book(
    book: Book,
    *,
    runs: int | None = None,
    seed: int = 0,
    max_choices: int = MAX_CHOICES,
    first_book: str | None = None,
    jobs: int | None = 1,
    language: str | None = None,
    progress: Progress | None = None,
) -> Playtest:
    """The book must have no errors. `jobs=None` is one for each core."""
    for name, value in (("runs", runs), ("max_choices", max_choices), ("jobs", jobs)):
        if value is not None and value < 1:
            raise ValueError(f"{name} must be at least 1, not {value}")
    bundle = make_bundle(book, number_paragraphs(book))
    reader, tally = Reader(bundle, way_in(bundle, first_book), seed, max_choices), Tally()
    done = 0
    if runs is None:
        done, runs = _trial(reader, tally)

    def played(count: int) -> None:
        nonlocal done
        done += count
        if progress:
            progress(done, runs)

    played(0)
    jobs = min(jobs or processes.cores(), processes.MOST_JOBS)
    _play(reader, range(done, runs), jobs, tally, played)
    return summarise(book, reader, tally, language or book.language)


def _trial(reader: Reader, tally: Tally) -> tuple[int, int]:
    """The runs played to see how heavy the book is, and the runs that it can afford in all."""
    done = 0
    while done < _TRIAL_RUNS and tally.steps < _TRIAL_STEPS:
        reader.play(range(done, done + 1), tally)
        done += 1
    affordable = (each for each in _DEFAULT_RUNS if each * tally.steps <= _DEFAULT_STEPS * done)
    return done, next(affordable, _DEFAULT_RUNS[-1])


def _play(
    reader: Reader, left: range, jobs: int, tally: Tally, played: Callable[[int], None]
) -> None:
    """Alone, until it is plain that enough is left to be worth starting workers for."""
    size, first, began = 1, left.start, perf_counter()
    while left:
        batch, left = left[:size], left[size:]
        reader.play(batch, tally)
        played(len(batch))
        spent = perf_counter() - began
        each = max(spent / (batch.stop - first), 1e-6)
        size = max(1, min(2 * size, int(_BATCH_SECONDS / each)))
        is_long = jobs > 1 and len(left) * each > 3 * workers.seconds_to_start()
        if is_long and spent > _BATCH_SECONDS and len(left) > 1:
            jobs = min(jobs, len(left))
            workers.share(reader, _batches(left, size, jobs), jobs, tally, played)
            return


def _batches(left: range, size: int, jobs: int) -> Iterator[range]:
    """They shrink towards the end, so that the workers finish together."""
    while left:
        size = max(1, min(size, len(left) // jobs))
        yield left[:size]
        left = left[size:]
