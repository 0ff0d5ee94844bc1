"""What each passage is for, by its name and its tags, and which format the story is in."""

import re
from typing import Literal

from turnto.importing.twine.harlowe import Harlowe
from turnto.importing.twine.markup import Markup
from turnto.importing.twine.story import Passage, Story
from turnto.importing.twine.sugarcube import SugarCube

Role = Literal["story", "setting", "startup", "header", "footer", "aside"]

_BY_NAME: dict[str, Role] = {
    **dict.fromkeys(("StoryTitle", "StoryAuthor", "StoryData"), "setting"),
    "StoryInit": "startup",
    **dict.fromkeys(("PassageReady", "PassageHeader"), "header"),
    **dict.fromkeys(("PassageDone", "PassageFooter"), "footer"),
    **dict.fromkeys(("StoryBanner", "StoryCaption", "StoryMenu", "StoryShare"), "aside"),
    **dict.fromkeys(("StorySubtitle", "StoryDisplayTitle", "StoryInterface"), "aside"),
    **dict.fromkeys(("StorySettings", "StoryIncludes"), "aside"),
}
_BY_TAG: dict[str, Role] = {
    **dict.fromkeys(("script", "stylesheet", "widget", "annotation", "Twine.private"), "aside"),
    **dict.fromkeys(("Twine.image", "Twine.audio", "Twine.video", "Twine.vtt"), "aside"),
    **dict.fromkeys(("debug-startup", "debug-header", "debug-footer"), "aside"),
    **dict.fromkeys(("startup", "init"), "startup"),
    "header": "header",
    "footer": "footer",
}


def role_of(passage: Passage) -> Role:
    tagged = (_BY_TAG[tag] for tag in passage.tags if tag in _BY_TAG)
    return _BY_NAME.get(passage.name) or next(tagged, "story")


def is_silent(passage: Passage) -> bool:
    """SugarCube runs it, and shows nothing of it."""
    return passage.name in ("StoryInit", "PassageReady", "PassageDone") or "init" in passage.tags


def markup_of(story: Story) -> type[Markup]:
    declared = story.format.lower()
    if declared.startswith(("snowman", "chapbook")):
        return Markup
    text = "\n".join(each.text for each in story.passages if role_of(each) != "aside")
    sugar = len(re.findall(r"<</?[a-z=]|\]\[\$\w+ ?(?:to|[-+]?=)|\[img\[", text))
    harlowe = len(re.findall(r"\((?:set|if|else|print|display|go-?to|link[-a-z]*):", text))
    # Twine assumes Harlowe, and a story's own macros say more than a format never chosen.
    is_sugar = sugar > harlowe or (declared.startswith("sugar") and sugar == harlowe)
    return SugarCube if is_sugar and not (declared.startswith("harlowe") and harlowe) else Harlowe
