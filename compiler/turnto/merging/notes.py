"""The words of the comments that a merge leaves in the source."""

from itertools import takewhile
from operator import eq

from turnto.importing.manuscript import Block
from turnto.merging.plan import Change, Step, tag
from turnto.merging.rewriting import rewritten, with_notes
from turnto.messages import Message

_LONGEST_QUOTE = 60


def comment_note(comment: Block, language: str) -> str:
    about, words = (" ".join(each.split()) for each in (comment.about, comment.text))
    about = about if len(about) <= _LONGEST_QUOTE else f"{about[:_LONGEST_QUOTE].rstrip()}…"
    words += "." * words.endswith("\\")  # It would keep the next line in this one's chunk.
    author = comment.author.strip() or Message("merging.editor")
    phrase = "merging.comment-on" if about else "merging.comment"
    return Message(phrase, author=author, about=about, words=words).render(language)


def matter_note(matter: Change, why: Message, language: str) -> str:
    quotes = {"sent": matter.sent, "returned": matter.returned}
    said = [why, *(Message(f"merging.note-{x}", words=y) for x, y in quotes.items() if y)]
    words = " ".join([tag(matter.id), *(each.render(language) for each in said)])
    return Message("importing.settle", doubt=words).render(language)


def offer_fix(matter: Step, landing: list[Step], language: str) -> None:
    """A note that ends with old words and new ones can be settled in an editor, by itself.

    That would leave a command with its old amount, so a new amount has no such fix.
    """
    if not (matter.patches and matter.note) or matter.change.kind == "number":
        return
    others = [x for each in landing if each.source is matter.source for x in each.patches]
    versions = (rewritten(matter.source, own) for own in (others, [*others, *matter.patches]))
    old, new = (with_notes(each or [], ()).split("\n") for each in versions)
    changed = [(a, b) for a, b in zip(old, new, strict=False) if a != b]
    if len(old) == len(new) and len(changed) == 1:
        a, b = _differing(*changed[0], "\n".join(old))
        fix = Message("merging.note-fix", old=a, new=b).render(language)
        matter.note = matter.note._replace(words=f"{matter.note.words} {fix}")


def _differing(old: str, new: str, whole: str) -> tuple[str, str]:
    """The fewest whole words of two lines that hold their difference, and stand only there."""
    a, b = old.strip().split(" "), new.strip().split(" ")
    head = sum(takewhile(bool, map(eq, a, b)))
    tail = sum(takewhile(bool, map(eq, a[head:][::-1], b[head:][::-1])))
    while True:
        one, other = (" ".join(each[head : len(each) - tail]) for each in (a, b))
        if (one and other and whole.count(one) == 1) or not (head or tail):
            return one, other
        head, tail = max(head - 1, 0), max(tail - 1, 0)
