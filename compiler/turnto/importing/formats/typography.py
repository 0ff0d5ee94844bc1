"""What a book's prose has no mark for: struck-out words, superscripts and subscripts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from turnto.importing.manuscript import Block, Loss, Manuscript, Run, Shift
from turnto.messages import Message

_SHIFTED = {
    "raised": str.maketrans("0123456789+-−=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾"),
    "lowered": str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"),
}
_CLOSED_LINK = re.compile(r"[0-9][)\],;:.!?]+$")
_PUNCTUATION = tuple(",.;:!?…)")
_EXCERPT = 60


def shifted(text: str, shift: Shift) -> str:
    """Unicode has small digits and signs, but not every letter."""
    return text.translate(_SHIFTED[shift]) if shift else text


def raised(text: str) -> str:
    return shifted(text, "raised")


def flattened(manuscript: Manuscript) -> Manuscript:
    """With no run struck or shifted. Struck words become comments, and are reported."""
    blocks: list[Block] = []
    losses = list(manuscript.losses)
    was_all_struck = False
    for block in manuscript.blocks:
        if not any(run.struck or run.shift or run.anchor for run in block.runs):
            blocks.append(block)
            was_all_struck = False
            continue
        kept = merged(_parted(_unshifted(_unstruck(block.runs))))
        struck = " … ".join(_struck_words(block.runs))
        if kept:
            blocks.append(replace(block, runs=kept))
        if struck:
            blocks.append(Block([Run(struck)], block.line, is_comment=True))
            # A passage that is struck out whole is reported once.
            if not block.is_comment and (kept or not was_all_struck):
                text = struck[:_EXCERPT] + "…" * (len(struck) > _EXCERPT)
                losses.append(Loss(block.line, Message("manuscripts.lost-struck", text=text)))
        was_all_struck = not kept
    return replace(manuscript, blocks=blocks, losses=sorted(losses, key=lambda loss: loss.line))


def _struck_words(runs: list[Run]) -> Iterator[str]:
    for is_struck, alike in groupby(runs, key=lambda run: run.struck):
        if is_struck and (words := "".join(run.text for run in alike).strip()):
            yield words


def _unstruck(runs: list[Run]) -> list[Run]:
    """What is left neither runs together nor has two spaces where the words were."""
    kept: list[Run] = []
    removed = ""
    for run in runs:
        if run.struck:
            removed += run.text
            continue
        text = run.text
        if removed and (not kept or kept[-1].text.endswith(" ")):
            text = text.lstrip()
            if kept and text.startswith(_PUNCTUATION):
                kept[-1] = kept[-1]._replace(text=kept[-1].text.rstrip())
        elif " " in removed and not text.startswith((" ", *_PUNCTUATION)):
            text = f" {text}"
        if text:
            kept.append(run._replace(text=text))
            removed = ""
    if removed and kept:
        kept[-1] = kept[-1]._replace(text=kept[-1].text.rstrip())
    return [run for run in kept if run.text]


def _unshifted(runs: list[Run]) -> Iterator[Run]:
    """A link that is itself raised keeps its plain number."""
    for before, run in zip([Run(""), *runs], runs, strict=False):
        is_link = run.anchor not in (None, before.anchor) and not before.text[-1:].isdigit()
        yield run._replace(text=run.text if is_link else shifted(run.text, run.shift), shift="")


def _parted(runs: Iterator[Run]) -> Iterator[Run]:
    """Converters drop the space after a hyperlink, as in `(2),or` and between two numbers."""
    before = Run("")
    for run in runs:
        if before.anchor not in (None, run.anchor):
            are_numbers = run.anchor and re.fullmatch("[0-9]{2}", before.text[-1] + run.text[0])
            if are_numbers or (run.text[0].isalpha() and _CLOSED_LINK.search(before.text[-9:])):
                yield Run(" ")
        yield (before := run)


def merged(runs: Iterable[Run]) -> list[Run]:
    alike = groupby(runs, key=lambda run: run[1:])
    return [Run("".join(run.text for run in group), *look) for look, group in alike]
