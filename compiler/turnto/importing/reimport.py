"""A manuscript that comes a second time, to a book that already has it."""

from collections.abc import Mapping

from turnto.importing.output import STORY, Output
from turnto.syntax import ast
from turnto.syntax.story import parse_story


def earlier_import(output: Output, stories: Mapping[str, str]) -> tuple[str, int, int] | None:
    """The story that has the most of its paragraphs, how many that is, and how many there are.

    One name in common is enough, since it would be a duplicate. By their words, most must match.
    """
    new = _paragraphs(parse_story(STORY, output.text))
    shared = {}
    for path, text in stories.items():
        old = _paragraphs(parse_story(path, text))
        openings = set(old.values()) - {""}
        alike = sum(opening in openings for opening in new.values())
        shared[path] = max(len(new.keys() & old.keys()), alike if 2 * alike > len(new) else 0)
    best = max(shared, key=shared.__getitem__, default=None)
    return (best, shared[best], len(new)) if best and shared[best] else None


def _paragraphs(story: ast.StoryFile) -> dict[str, str]:
    """The first line of each one's prose, by its key."""
    found = {}
    for section in story.sections:
        if isinstance(section, ast.Paragraph):
            prose = (each for each in section.body if isinstance(each, ast.Prose))
            found[section.name.key] = next((p.span.source_line for p in prose), "")
    return found


def fit_settings(output: Output, stories: Mapping[str, str], name: str, is_main: bool) -> list[str]:
    """Leaves it the settings that the story `name` may have. Gives that story's other ones.

    `is_main` says that the book starts in that story, and so is not merely joined by it.
    """
    parsed = {path: parse_story(path, text) for path, text in stories.items()}
    old = parsed.pop(name)
    taken = {each.name for story in parsed.values() for each in story.settings}
    own, given = {each.name for each in old.settings}, set()
    new = parse_story(STORY, output.text)
    for each in new.settings:
        if each.name in own or (is_main and each.name not in taken):
            given.add(each.name)
        else:
            output.lines[new.line(each.span) - 1] = f"// {each.span.source_line}"
    return [each.span.source_line for each in old.settings if each.name not in given]
