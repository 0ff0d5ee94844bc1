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
    **dict.fromkeys(("StoryBanner", "StoryCaption", "StoryMenu", "StoryShare"), "aside"),
    **dict.fromkeys(("StorySubtitle", "StoryDisplayTitle", "StoryInterface"), "aside"),
    **dict.fromkeys(("StorySettings", "StoryIncludes"), "aside"),
}
_BY_TAG: dict[str, Role] = {
    **dict.fromkeys(("script", "stylesheet", "widget", "annotation", "Twine.private"), "aside"),
    **dict.fromkeys(("Twine.image", "Twine.audio", "Twine.video", "Twine.vtt"), "aside"),
    **dict.fromkeys(("debug-startup", "debug-header", "debug-footer"), "aside"),
}
_SUGARCUBE: dict[str, Role] = {
    "StoryInit": "startup",
    **dict.fromkeys(("PassageReady", "PassageHeader"), "header"),
    **dict.fromkeys(("PassageFooter", "PassageDone"), "footer"),
}
"""In the order in which they run."""
_HARLOWE_TAGS: dict[str, Role] = {"startup": "startup", "header": "header", "footer": "footer"}


def role_of(passage: Passage, markup: type[Markup] = Markup) -> Role:
    """What runs with every passage, or before them, depends on the format."""
    by_name, by_tag = _BY_NAME, _BY_TAG
    if markup is SugarCube:
        by_name, by_tag = by_name | _SUGARCUBE, by_tag | {"init": "startup"}
    elif markup is Harlowe:
        by_tag = by_tag | _HARLOWE_TAGS
    tagged = (by_tag[tag] for tag in passage.tags if tag in by_tag)
    return by_name.get(passage.name) or next(tagged, "story")


def running_order(passage: Passage) -> tuple[int, str]:
    """Harlowe goes by their names. SugarCube runs StoryInit after those tagged `init`."""
    return [*_SUGARCUBE].index(passage.name) if passage.name in _SUGARCUBE else -1, passage.name


def is_silent(passage: Passage, markup: type[Markup]) -> bool:
    """SugarCube runs it, and shows nothing of it."""
    is_named = passage.name in ("StoryInit", "PassageReady", "PassageDone")
    return markup is SugarCube and (is_named or "init" in passage.tags)


def markup_of(story: Story) -> type[Markup]:
    declared = story.format.lower()
    if declared.startswith(("snowman", "chapbook")):
        return Markup
    text = "\n".join(each.text for each in story.passages if role_of(each) != "aside")
    sugar = len(re.findall(r"<</?[a-z=]|\]\[\$\w+ ?(?:to|[-+]?=)|\[img\[", text))
    sugar += 0 if declared else sum(each.name in _SUGARCUBE for each in story.passages)
    harlowe = len(re.findall(r"\((?:set|if|else|print|display|go-?to|link[-a-z]*):", text))
    # Twine assumes Harlowe, and a story's own macros say more than a format never chosen.
    if declared.startswith("sugar"):
        return SugarCube if sugar or not harlowe else Harlowe
    is_chosen = declared.startswith("harlowe") and harlowe
    return SugarCube if sugar > harlowe and not is_chosen else Harlowe
