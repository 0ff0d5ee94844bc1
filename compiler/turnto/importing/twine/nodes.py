"""What a passage is made of, whichever story format it was written in."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from turnto.importing.output import Origin
from turnto.importing.twine.terms import Term

BACK = "\0"
"""The target of a link to whichever passage the reader came from."""


@dataclass(slots=True)
class Node:
    origin: Origin


@dataclass(slots=True)
class Text(Node):
    text: str
    em: bool = False
    strong: bool = False


@dataclass(slots=True)
class Break(Node):
    is_rule: bool = False


@dataclass(slots=True)
class Image(Node):
    source: str
    description: str = ""


@dataclass(slots=True)
class Link(Node):
    """With no target, it runs its body and stays in the passage."""

    text: str
    target: str | None
    body: list[Node] = field(default_factory=list)
    repeats: bool = False


@dataclass(slots=True)
class Goto(Node):
    target: str


@dataclass(slots=True)
class End(Node):
    """Where the reader is left with no link."""


@dataclass(slots=True)
class Comment(Node):
    """The author's own comment, or other words that no reader sees."""

    text: str


@dataclass(slots=True)
class Macro(Node):
    source: str


@dataclass(slots=True)
class Untranslated(Macro):
    """Not translated. Its body may never have run, or have run many times."""

    body: list[Node] = field(default_factory=list)
    doubt: str | None = "macro"
    """The phrase that reports it. None if it only changes how things look."""


@dataclass(slots=True)
class Set(Macro):
    name: str
    value: Term


@dataclass(slots=True)
class Let(Node):
    name: str
    value: Term


@dataclass(slots=True)
class Show(Macro):
    value: Term


@dataclass(slots=True)
class Include(Macro):
    name: str
    is_silent: bool = False


@dataclass(slots=True)
class RandomChoice(Macro):
    """One of its options, at random."""

    options: list[list[Node]]


@dataclass(slots=True)
class Branch(Macro):
    test: Term | None
    body: list[Node]


@dataclass(slots=True)
class If(Node):
    branches: list[Branch]

    def with_bodies(self, change: Callable[[list[Node]], list[Node]]) -> "If":
        return If(self.origin, [replace(each, body=change(each.body)) for each in self.branches])


Bodies = dict[str, list[Node]]
"""By the names of their passages."""


def walk(nodes: Iterable[Node], into_links: bool = True) -> Iterator[Node]:
    for node in nodes:
        yield node
        if isinstance(node, If):
            yield from walk(node.branches, into_links)
        elif isinstance(node, RandomChoice):
            yield from walk((each for option in node.options for each in option), into_links)
        elif isinstance(node, Branch | Untranslated) or (into_links and isinstance(node, Link)):
            yield from walk(node.body, into_links)


def with_bodies(node: Node, change: Callable[[list[Node]], list[Node]]) -> Node:
    if isinstance(node, If):
        return node.with_bodies(change)
    if isinstance(node, RandomChoice):
        return replace(node, options=[change(each) for each in node.options])
    if isinstance(node, Link | Untranslated) and node.body:
        return replace(node, body=change(node.body))
    return node


def contains(body: Iterable[Node], *kinds: type[Node]) -> bool:
    return any(isinstance(each, kinds) for each in walk(body))


def targets(body: list[Node]) -> list[str]:
    leading = (each for each in walk(body) if isinstance(each, Link | Goto))
    return [each.target for each in leading if each.target is not None]


def terms_read(body: list[Node]) -> Iterator[Term]:
    for node in walk(body):
        if isinstance(node, Set | Show | Let):
            yield node.value
        elif isinstance(node, Branch) and node.test:
            yield node.test


def names_read(body: list[Node]) -> set[str]:
    return {name for term in terms_read(body) for name in term.names}


def is_blank(node: Node) -> bool:
    return isinstance(node, Break) or (isinstance(node, Text) and not node.text.strip())


def words_of(nodes: Iterable[Node]) -> str:
    return "".join(each.text for each in walk(nodes) if isinstance(each, Text))


def silenced(body: list[Node]) -> list[Node]:
    """Its code runs, and its words are not shown."""
    quiet: list[Node] = []
    for node in body:
        if isinstance(node, If | RandomChoice):
            quiet.append(with_bodies(node, silenced))
        elif isinstance(node, Include):
            quiet.append(replace(node, is_silent=True))
        elif isinstance(node, Text | Link | Show | Image):
            quiet += as_comments([node])
        elif not isinstance(node, Break):
            quiet.append(node)
    return quiet


def as_comments(unseen: Iterable[Node]) -> Iterator[Node]:
    """What no reader can come to is kept for the author."""
    for node in walk(unseen):
        if isinstance(node, Text | Comment):
            yield Comment(node.origin, node.text)
        elif isinstance(node, Link):
            yield Comment(node.origin, f"[[{node.text} -> {_spelt(node.target or '')}]]")
        elif isinstance(node, Goto):
            yield Comment(node.origin, f"-> {_spelt(node.target)}")
        elif isinstance(node, Macro | Image):
            yield Comment(node.origin, node.source)


def _spelt(target: str) -> str:
    """A file that held `BACK` itself would not be taken for text."""
    return "previous()" if target == BACK else target
