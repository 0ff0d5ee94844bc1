"""The words around an action that keep it from simply happening, once, to the reader."""

from turnto.messages import Message
from turnto.recognition.actions import Action
from turnto.recognition.guards.branches import Branch
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Stretch


def hedge_on(prose: Prose, action: Action, branch: Branch) -> Message | None:
    if action.stands_alone:
        return None
    if prose.text.is_speech(action.words.start):
        return Message("recognition.in-speech")
    sentence, own = branch.sentence, [action.words, *action.covers]
    before = Stretch(sentence.start, action.words.start)
    own += (each.words for each in prose.all("anyway", before))
    # What follows the name of a thing mostly tells what it is good for, and what follows a
    # roll what comes of it.
    sentence = before if action.kind == "item" or action.outcomes else sentence
    for cue, within in (
        ("repeated", sentence),
        ("temporary", sentence),
        ("later", sentence),
        ("alternative", Stretch(branch.whole.start, action.words.start)),
    ):
        for words, _ in prose.all(cue, within):
            if not any(map(words.overlaps, own)):
                return Message(f"recognition.{cue}", words=prose.text.words(words))
    # "Lose 8. If you have a shield, lose only 6", where no roll or "if" has chosen between them.
    is_plain = not (branch.opener or prose.has("any-roll", Stretch(0, action.words.start)))
    after = Stretch(action.words.end, prose.text.sentence_at(branch.sentence.end).end)
    but = prose.has("exception", after) if is_plain and action.kind == "change" else None
    if other := but or prose.ends("or", before):
        return Message("recognition.alternative", words=prose.text.words(other.words))
    denied = prose.ends("denied", before)
    if denied and "," not in prose.text.plain[denied.words.end : before.end]:  # "If not, lose 2"
        return Message("recognition.denied", words=prose.text.words(denied.words))
    return None
