"""A text as it was sent or as it came back, cut into its paragraphs and pages."""

from dataclasses import dataclass, field

from turnto.importing.manuscript import Block


@dataclass(eq=False)
class Part:
    number: int | None
    """As that file prints it. A page has none, and its title is its first block."""
    blocks: list[Block]
    """Without the number's own line. A link's number is a run that has an `anchor`."""
    name: str | None = None
    """The `name_digest` of its paragraph's key, where that is known."""
    source: list[str] = field(default_factory=list)
    """The lines to add to the book if it is new. By default they are made of its words."""
