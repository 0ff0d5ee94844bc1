"""Whether a number is a link, and whether the author is to be asked.

A missed link makes a false ending and is printed wrongly after renumbering. So a number that may
be one is doubted, the more readily where its paragraph has no other way on.
"""

from collections.abc import Iterator
from typing import NamedTuple

from turnto.importing.structure.amounts import LARGEST_SCORE
from turnto.importing.structure.link_style import LinkStyle
from turnto.importing.structure.numbers import SIGNS, Occurrence, in_their_paragraphs
from turnto.importing.structure.sections import Section
from turnto.importing.structure.words import YEARS


class Verdict(NamedTuple):
    is_link: bool
    doubt: str | None = None
    """Its phrase."""


_LINK, _NO_LINK = Verdict(True), Verdict(False)
_PROBABLY, _PERHAPS = Verdict(True, "linked"), Verdict(False, "unlinked")


def classify(
    found: list[Occurrence], numbers: set[int], hyperlinks: list[tuple[Section, int]]
) -> Iterator[tuple[Occurrence, Verdict]]:
    """`numbers` are the paragraphs', and each hyperlink comes with its target."""
    found = list(in_their_paragraphs(found))
    style = LinkStyle(found, numbers, hyperlinks)
    while own := style.in_own_form():
        found = [each.read_as("likely") if each in own else each for each in found]
        style = LinkStyle(found, numbers, hyperlinks)
    found = style.without_units()
    style = LinkStyle(found, numbers, hyperlinks)
    return ((each, _judge(each, style)) for each in found)


def _judge(found: Occurrence, style: LinkStyle) -> Verdict:
    section, passage, cue = found
    exists = cue.number in style.numbers
    if not section.number or passage.first.is_aside:
        return _judge_on_page(found, style) if exists else _NO_LINK
    if cue.strength == "sure":
        return _LINK
    if cue.strength == "likely":
        return _judge_likely(found, style)
    if not exists:
        return _PERHAPS if cue.form == "run-on" else _NO_LINK
    if cue.strength == "mention":
        return Verdict(False, "mention")
    if cue.strength == "score" and cue.number <= LARGEST_SCORE:
        is_exit = style.is_common(cue.form) and section not in style.with_exits
        return _PERHAPS if is_exit else _NO_LINK
    if found in style.labels:
        is_exit = section not in style.with_exits and found.ends_paragraph
        is_measured = cue.strength == "amount" and (found.is_small or cue.form not in SIGNS)
        return _PERHAPS if is_exit and not is_measured else _NO_LINK
    if cue.strength in ("amount", "score"):
        return _judge_amount(found, style)
    return _judge_weak(found, style)


def _judge_on_page(found: Occurrence, style: LinkStyle) -> Verdict:
    """The rules' own examples lead nowhere, and must not become errors."""
    cue = found.cue
    is_usual = style.is_common(cue.form) and (found.ends_line or cue.number not in style.linked)
    is_link = cue.strength == "sure" or (cue.strength == "likely" and (cue.number == 1 or is_usual))
    return Verdict(is_link)


def _judge_likely(found: Occurrence, style: LinkStyle) -> Verdict:
    number, is_common = found.cue.number, style.is_common(found.cue.form)
    if number in style.numbers:
        is_odd = style.links_are_bold and not found.is_bold
        is_odd |= style.has_hyperlinks and found.is_small
        if is_odd and not is_common:
            return _PERHAPS
        is_rare = found.cue.form in SIGNS and not is_common
        is_rare &= found.is_small or not (found.is_offered or found.ends_line)
        is_rare &= len(style.forms_in[found.section]) > 1 and style.ways_in[number] > 1
        return _PROBABLY if is_rare else _LINK
    is_near = number <= style.highest * 1.2
    return _LINK if is_near or (is_common and number not in YEARS) else _PERHAPS


def _judge_amount(found: Occurrence, style: LinkStyle) -> Verdict:
    section, _, cue = found
    is_signed, is_common = cue.form in SIGNS, style.is_common(cue.form)
    is_orphan, is_large = cue.number not in style.linked, cue.number > LARGEST_SCORE
    is_only_exit = section not in style.with_exits and found.ends_paragraph
    if is_common and (is_signed or found.is_at_line_end):
        if (is_large and is_orphan) or not (is_signed or found.is_small):
            return _LINK
        if is_only_exit or not is_signed or (is_orphan and found.is_offered):
            return _PROBABLY
    if found.is_small or cue.form == "cell":
        is_like_link = is_common and found.is_offered and found.ends_line
        is_unstopped = found.is_offered and found.is_at_line_end
        is_unnamed = cue.form == "last" and found.lead.rstrip().rpartition(" ")[2].islower()
        is_like_link |= is_only_exit and (is_unstopped or is_unnamed or cue.form == "quoted")
    else:
        is_like_link = (
            is_only_exit or found.is_at_line_end or (is_signed and (is_large or is_common))
        )
    return _PERHAPS if is_like_link else _NO_LINK


def _judge_weak(found: Occurrence, style: LinkStyle) -> Verdict:
    section, _, cue = found
    if style.links_are_bold and found.is_bold and cue.form != "cell":
        return _LINK if cue.strength == "possible" else _PROBABLY
    if cue.number == section.number:
        return _NO_LINK if found.is_small and not found.is_offered else _PERHAPS
    is_ending, is_orphan = section not in style.with_exits, cue.number not in style.linked
    is_needed = is_orphan or (section, cue.form) in style.forms_to_orphans
    if cue.strength == "faint":
        return _judge_faint(found, style, is_ending, is_needed)
    if cue.strength == "counted":
        is_exit = is_ending and found.is_offered and found.ends_paragraph
        return _PROBABLY if is_orphan or is_exit else _PERHAPS
    is_sent = not found.is_small and cue.form in ("go", "to", "alone", "arrow")
    is_exit = is_ending and (found.ends_line or found.is_offered)
    return _PROBABLY if is_needed or is_sent or is_exit else _PERHAPS


def _judge_faint(found: Occurrence, style: LinkStyle, is_ending: bool, is_needed: bool) -> Verdict:
    form = found.cue.form
    if found.is_small and found.is_before_name:
        is_like_link = style.is_common(form) and (found.is_at_line_join or is_needed)
        return _PERHAPS if is_like_link else _NO_LINK
    if is_ending:
        is_exit = is_needed and (found.is_offered or found.ends_line)
        is_exit |= found.is_at_line_end and not found.is_small
        return _PROBABLY if is_exit and form != "cell" else _PERHAPS
    if found.is_before_name or (form == "cell" and not is_needed):
        return _NO_LINK
    is_choice = form in ("last", "comma") and (found.is_offered or found.ends_line)
    is_choice |= found.is_before_alternative
    return _PERHAPS if not found.is_small or is_choice or form in ("go", "aside") else _NO_LINK
