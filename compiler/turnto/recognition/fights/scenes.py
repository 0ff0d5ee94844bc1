"""The part of a paragraph that is about one fight."""

from dataclasses import dataclass, field

from turnto.messages import Message
from turnto.recognition.fights.enemies import Enemy
from turnto.recognition.fights.mentions import Mention
from turnto.recognition.fights.terms import Terms
from turnto.recognition.guards.branches import Branch
from turnto.recognition.words.text import LINK, Stretch


@dataclass
class Scene:
    terms: Terms
    enemies: list[Enemy]
    region: Stretch
    branches: list[Branch]
    """As they would be if no words in it were commands."""
    mentions: list[Mention] = field(default_factory=list)
    unread: list[Stretch] = field(default_factory=list)
    """The terms that were not understood."""
    asides: list[Stretch] = field(default_factory=list)
    """Those of them that are known not to change where the fight leads."""
    doubt: Message | None = None
    place: Stretch | None = None

    def __post_init__(self) -> None:
        self.prose, self.rule = self.terms.prose, self.terms.rule
        parts = [each.whole for each in self.enemies]
        self.words = Stretch(min(x.start for x in parts), max(x.end for x in parts))
        self.later = [each for each in self.branches if each.lead.start >= self.words.end]
        self.unread += (each for enemy in self.enemies for each in enemy.unread)

    @property
    def ending(self) -> Mention | None:
        """The first mention of an outcome that the fight comes to by itself."""
        return next((each for each in self.mentions if not each.is_optional), None)

    def is_within(self, words: Stretch) -> bool:
        """Between the enemies and that mention, where a book states a fight's terms."""
        end = self.ending.branch.whole.start if self.ending else self.words.end
        return self.words.end <= words.start < end

    def reach(self, branch: Branch) -> list[Branch]:
        """It, and what follows it on its line, up to a link or another condition."""
        line, own = self.prose.text.line_at(branch.lead.start), [branch]
        for each in self.branches[self.branches.index(branch) + 1 :]:
            is_other = each.opener or any(x.branch is each for x in self.mentions)
            if own[-1].link or is_other or not line.holds(each.lead.start):
                break
            own.append(each)
        return own

    def leads_on(self, mention: Mention) -> bool:
        return bool(self.reach(mention.branch)[-1].link)

    def hesitate(self, phrase: str, words: Stretch | None = None) -> None:
        quote = {"words": self.prose.text.words(words).replace(LINK, "")} if words else {}
        self.doubt = self.doubt or Message(f"recognition.{phrase}", **quote)
