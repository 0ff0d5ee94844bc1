"""What making the hero does to the start values of a game that begins in one book."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from turnto.model.book import Book, Volume
from turnto.model.operands import changed_by, limits, operands, uses
from turnto.model.rules.starts import Starts
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.traversal import clauses, has_dice, names_in


def hero_of(book: Book, volume: Volume) -> ast.Hero | None:
    """A book of a series that has none of its own uses the first that there is."""
    written = [each for each in book.heroes if not book.volume_at(each.span).unwritten]
    own = (each for each in written if book.volume_at(each.span) is volume)
    return next(own, written[0] if written else None)


def rows_of(step: ast.Statement) -> Sequence[ast.ReadyHero | ast.Outcome]:
    """The heroes, or the outcomes, of which the reader gets exactly one."""
    if isinstance(step, ast.HeroChoice):
        return [each for each in step.body if isinstance(each, ast.ReadyHero)]
    return step.outcomes if isinstance(step, ast.Roll) else []


class StartValues:
    def __init__(self, book: Book, volume: Volume) -> None:
        self._book = book
        self.hero = hero_of(book, volume)
        self.steps = self.hero.body if self.hero else []
        self.own = book.declarations.starts.get(volume.folder, {})
        """The stats that this book declares with another start value than the first book's."""
        self._changes = [self.with_rivals(changed_by(each)) for each in self.steps]
        self.changed = set[str]().union(*self._changes)

    def declaration(self, key: str) -> ast.Declaration:
        return self.own.get(key) or self._book.names[key]

    def with_rivals(self, keys: set[str]) -> set[str]:
        """With the names that are lost in gaining a member of an exclusive group."""
        rivals = self._book.declarations.exclusive_with
        return keys.union(*(group.keys for key in keys for group in rivals.get(key, ())))

    @cached_property
    def replaced(self) -> set[str]:
        """The stats whose declared start value no hero has, or has any use for."""
        found, used = set[str](), set[str]()
        for step in self.steps:
            used |= _read_by(step)
            used |= {key for each, inputs in self._inputs.items() if each in used for key in inputs}
            found |= _always_set([step]) - used
        return found

    @cached_property
    def followers(self) -> dict[str, set[str]]:
        """In the order of working out: each start value that follows the hero, and from what."""
        return {
            key: inputs
            for key, inputs in self._inputs.items()
            if inputs & self.changed and key in self._stored and key not in self.replaced
        }

    @cached_property
    def limited(self) -> dict[str, set[str]]:
        """Each stat that has a limit which may move, and all that such a limit follows."""
        named = {
            key: {name.key for each in moving for name in names_in(each)}
            for key, declared in self._book.names.items()
            if (moving := [each for each in limits(declared) if constant(each) is None])
        }
        return {
            key: own.union(*(self._inputs.get(each, ()) for each in own))
            for key, own in named.items()
        }

    @cached_property
    def rolled_after(self) -> dict[str, int]:
        """For each follower that has dice, the last step that changes what it follows."""
        return {
            key: max(at for at, changed in enumerate(self._changes) if changed & inputs)
            for key, inputs in self.followers.items()
            if self.is_rolled(key)
        }

    def is_rolled(self, key: str) -> bool:
        start = self.declaration(key).start if key in self._book.names else None
        return start is not None and has_dice(start)

    def read_too_soon(self) -> Iterator[tuple[ast.Statement, str]]:
        """Each step that needs a start value which is rolled only after a later step."""
        for at, step in enumerate(self.steps):
            read = _read_by(step, roles=("has", "number", "amount"))
            read = read.union(*(self._inputs.get(key, ()) for key in read))
            yield from (
                (step, x) for x, last in self.rolled_after.items() if x in read and at <= last
            )

    @cached_property
    def _inputs(self) -> dict[str, set[str]]:
        """All that each start value is worked out from, however indirectly."""
        found: dict[str, set[str]] = {}
        for key in self._starts.with_derived if self.steps else ():
            needed = self._starts.needs(
                key, [self.declaration(key)] if key in self._book.names else []
            )
            found[key] = set(needed).union(*(found.get(each, ()) for each in needed))
        return found

    @cached_property
    def _starts(self) -> Starts:
        return Starts(self._book.declarations)

    @cached_property
    def _stored(self) -> set[str]:
        return set(self._starts.order)


def _read_by(
    step: ast.Statement, roles: tuple[str, ...] = ("has", "number", "amount", "gain", "lose")
) -> set[str]:
    found = (each for line in clauses([step]) for each in uses(operands(line)))
    return {each.name.key for each in found if each.role in (*roles, "member", "passed")}


def _always_set(block: ast.Block) -> set[str]:
    found = {each.name.key for each in block if isinstance(each, ast.Set)}
    for step in block:
        ways = [each.body for each in rows_of(step)]
        if isinstance(step, ast.Conditional) and step.branches[-1].kind == "else":
            ways = [each.body for each in step.branches]
        found |= set.intersection(*map(_always_set, ways)) if ways else set()
    return found
