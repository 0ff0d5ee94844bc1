"""Where a new paragraph goes, so that paragraphs stand in the order of the links to them."""

from turnto.syntax import ast
from turnto.syntax.traversal import targets


def section_to_follow(
    file: ast.StoryFile, source: ast.Paragraph | ast.Page, line: int
) -> ast.Paragraph | ast.Page:
    """For one that `source` leads to from that line: itself, or where its earlier links lead.

    It stays within the chapter, and passes only paragraphs that branch from those links.
    """
    earlier = {each.key for each in targets(source.body) if file.line(each.span) <= line}
    branches, last = set(earlier), source
    for each in file.sections[file.sections.index(source) + 1 :]:
        if not isinstance(each, ast.Paragraph) or each.name.key not in branches:
            break
        branches |= {target.key for target in targets(each.body)}
        last = each if each.name.key in earlier else last
    return last
