"""Deaths and victories."""

from collections.abc import Iterator
from itertools import zip_longest

from turnto.messages import Message
from turnto.recognition.actions import Action, Command
from turnto.recognition.guards import markup
from turnto.recognition.guards.outcomes import cases_of
from turnto.recognition.guards.scopes import Scope
from turnto.recognition.proposals import Answer, Patch, Proposal
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Stretch
from turnto.syntax import ast

_ENDINGS = ("death", "victory", "end")
_CLOSING_SENTENCES = 3
_LONGEST_DEATH = 1500
"""Letters. A longer paragraph is as likely to be the epilogue."""
_SHORTEST_VICTORY = 300
_SHORTEST_STORY = 15
"""Words."""


def endings_in(prose: Prose) -> Iterator[Action]:
    """Those within a paragraph that has other ways on, or several endings."""
    text = prose.text
    if _open_end(prose) and not prose.has("any-roll", text.whole):
        return
    tail = Stretch(text.links[-1].at if text.links else 0, text.whole.end)
    won = _stated(prose, "victory", tail)
    lost = [x for cue in ("over", "death", "defeat") for x in _stated(prose, cue, text.whole)]
    stated = [each for each in sorted([*won, *lost]) if not _is_only_story(prose, each)]
    for words, following in zip_longest(stated, stated[1:]):
        if not following or _is_apart(prose, Stretch(words.end, following.start)):
            line = text.line_at(words.start)
            turns = prose.all("turning", Stretch(line.start, words.start))
            case = Stretch(
                turns[-1].words.start if turns else line.start, text.sentence_at(words.start).end
            )
            is_sure = words not in won and not _is_happy(prose, case)
            yield _action(prose, words, "victory" if words in won else "death", is_sure)


def _is_only_story(prose: Prose, words: Stretch) -> bool:
    """The sentence leads on, or the rules see to it already."""
    sentence = prose.text.sentence_at(words.start)
    rest = Stretch(words.end, prose.text.line_at(words.start).end)
    if turn := prose.has("turning", rest):
        rest = Stretch(rest.start, turn.words.start)
    leads_on = any(rest.holds(each.at) for each in prose.text.links)
    return leads_on or bool(prose.has("by-the-rules", sentence))


def _is_apart(prose: Prose, between: Stretch) -> bool:
    """Or else the two say the same."""
    has_link = any(between.holds(each.at) for each in prose.text.links)
    return has_link or bool(prose.has("turning", between))


def weigh_endings(prose: Prose, scopes: list[Scope]) -> None:
    """Drops an ending that would cut off the ways on after it, and adds those that are implied."""
    for scope in scopes:
        branch, links = scope.branch, prose.text.links
        is_cut = any(each.at > branch.whole.start for each in links)
        is_after = any(x.branch.link and (x.branch.opener or x.is_conditional) for x in scopes)
        if not scope.is_conditional and (is_cut or (links and not is_after)):
            branch.actions = [each for each in branch.actions if each.kind != "ending"]
    for roll in dict.fromkeys(x.roll for x in scopes if x.roll and x.roll.kind != "enemy"):
        cases = cases_of(prose, roll, scopes)
        for outcomes in dict.fromkeys(x for x in cases.open_after.values() if x <= cases.stranded):
            _imply(prose, roll, [each for each, own in cases.open_after.items() if own == outcomes])


def _imply(prose: Prose, roll: Action, scopes: list[Scope]) -> None:
    """An outcome's story stops with no way on."""
    text, last = prose.text, scopes[-1]
    whole = Stretch(scopes[0].branch.whole.start, last.branch.whole.end)
    taken = [each.words.end for each in last.branch.actions]
    start = max([last.branch.lead.start, *taken])
    start = last.words.end if last.words and last.words.end < last.branch.whole.end else start
    words = text.trimmed(Stretch(max([start, *taken]), last.branch.whole.end))
    is_plain = not any(each.test or each.is_unknown or each.is_choice for each in scopes)
    if is_plain and words.end > words.start and not prose.has("goes-on", whole):
        # A story of some length with no rule in it, and no earlier choice to go back to.
        is_told = len(text.words(whole).split()) > _SHORTEST_STORY and "?" not in text.words(whole)
        is_told &= not any(
            prose.has(cue, whole) for cue in ("a-stat", "repeated", "again", "choice")
        )
        is_told &= not any(each.at < roll.words.start for each in text.links)
        is_told &= not any(each.isdigit() for each in text.words(words))
        is_sure = (is_told or _is_grim(prose, whole)) and not _is_happy(prose, whole)
        last.branch.actions.append(_action(prose, words, "death", is_sure))


def _action(prose: Prose, words: Stretch, ending: str, is_sure: bool) -> Action:
    answers = {each: (_command(prose, each),) for each in (ending, *_ENDINGS)}
    doubt = None if is_sure else Message("recognition.which-ending")
    return Action(
        words, "ending", answers[ending], doubt=doubt, alternatives=answers, stands_alone=True
    )


def _command(prose: Prose, ending: str) -> Command:
    return Command("end", "" if ending == "end" else prose.vocabulary.keyword(ending), ending)


def last_line_of(prose: Prose) -> Iterator[Proposal]:
    """What the `! end as ""` is, with which an import closes a paragraph that has no link."""
    text, end = prose.text, _open_end(prose)
    if not end or not text.sentences:
        return
    closing = Stretch(text.sentences[-_CLOSING_SENTENCES:][0].start, text.whole.end)
    ending, is_sure, words = _verdict(prose, closing)
    if any(map(words.overlaps, (*text.dismissed, *text.enforced))) or not ending:
        return
    row, keyword = end.span.row, prose.vocabulary.keyword
    length = len(text.section.chunk.lines[row - 1])
    answers = []
    for each in dict.fromkeys((ending, *_ENDINGS)):
        named = f'! {keyword("end")} {keyword(each)} {keyword("as")} ""'
        patches: list[Patch] | None = [Patch(row, 0, length, named)]
        if each == "end":
            # Said in the last sentence, it is no longer the import's line, and so is settled.
            said = markup.in_sentence(prose, text.sentences[-1], [_command(prose, each)])
            patches = said and [*said, Patch(row, 0, length + 1, "")]
        if patches:
            answers.append(Answer(each, Message(f"recognition.answer-{each}"), tuple(patches)))
    doubt = None if is_sure else Message("recognition.which-ending")
    yield Proposal(text.span(words), "ending", f"ending {ending} {is_sure}", doubt, tuple(answers))


def _open_end(prose: Prose) -> ast.End | None:
    paragraph = prose.text.section.paragraph
    last = paragraph.body[-1] if paragraph and paragraph.body else None
    is_open = isinstance(last, ast.End) and last.ending == "end" and last.wording == []
    return last if isinstance(last, ast.End) and is_open else None


def _verdict(prose: Prose, closing: Stretch) -> tuple[str | None, bool, Stretch]:
    """The likeliest ending, whether it is sure, and the words that show it."""
    text = prose.text
    last = text.trimmed(text.sentences[-1])
    over, death, defeat, victory = (
        _stated(prose, cue, closing) for cue in ("over", "death", "defeat", "victory")
    )
    lost, is_final = [*death, *defeat], prose.book.is_last(text.section)
    words = (victory or over or lost or [last])[-1]
    is_plain = not prose.has("if", text.sentence_at(words.start))
    is_plain &= not any(each.start >= closing.start for each in text.enforced if words == last)
    is_long, is_grim = len(text.plain) > _LONGEST_DEATH, _is_grim(prose, closing)
    if is_final and not lost and _is_happy(prose, text.whole):
        is_sure = bool(victory) or (len(text.plain) > _SHORTEST_VICTORY and not (is_grim or over))
        return "victory", is_sure, words
    if victory:
        return "victory", is_plain and not is_grim, words
    is_happy = _is_happy(prose, text.sentence_at(words.start) if lost else closing)
    if over or lost:
        is_epilogue = (is_final or is_long) and not lost and not _is_grim(prose, text.whole)
        return "death", is_plain and not (is_happy or is_epilogue), words
    if prose.has("goes-on", last):
        return None, False, words
    if is_final or is_happy:
        is_won = is_final or (not is_grim and len(prose.all("victorious", text.whole)) > 1)
        return "victory" if is_won else "death", False, words
    return "death", is_plain and is_grim and not (is_long or prose.has("goes-on", closing)), words


def _stated(prose: Prose, cue: str, within: Stretch) -> list[Stretch]:
    """Not what somebody says, or what is denied or only feared."""
    text = prose.text

    def is_stated(words: Stretch) -> bool:
        before = Stretch(text.sentence_at(words.start).start, words.start)
        is_unreal = prose.ends("unreal", before) and not text.words(before).endswith(
            (",", ":", "—")
        )
        return not (is_unreal or text.is_speech(words.start))

    return [each.words for each in prose.all(cue, within) if is_stated(each.words)]


def _is_grim(prose: Prose, within: Stretch) -> bool:
    return any(_stated(prose, cue, within) for cue in ("deathly", "death", "defeat"))


def _is_happy(prose: Prose, within: Stretch) -> bool:
    return bool(prose.has("victorious", within) or prose.has("victory", within))
