"""Names that the reader cannot tell apart, since they go by the same words."""

import re
from collections import defaultdict
from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.survey import Survey
from turnto.diagnostics import Finding
from turnto.model.book import Book
from turnto.names import fold
from turnto.syntax import ast

_ARTICLE = re.compile(r"^(?:an?|the|some) ")


def same_labels(survey: Survey) -> Iterator[Finding]:
    own = {each for file in survey.book.files for each in file.declarations if not each.guessed}
    for first, *others in namesakes(survey.book) if own else ():
        for each in (each for each in others if each in own and not each.origin):
            label = _label(each)
            hint = say("relabel")
            yield about(
                "same-label", each.name, "same-label", hint, other=first.name.text, label=label
            )


def namesakes(book: Book) -> list[list[ast.Declaration]]:
    """The groups of names that share a label and are spoken of in the same way."""
    groups = defaultdict(list)
    for each in book.names.values():
        if not (each.origin and each.origin.kind == "setting"):
            spoken_as = each.kind if each.kind in ("codeword", "counter") else each.group
            groups[spoken_as, _ARTICLE.sub("", fold(_label(each)))].append(each)
    return [group for group in groups.values() if len(group) > 1]


def _label(declaration: ast.Declaration) -> str:
    label = (declaration.label or "").split("|")[0].strip()
    return " ".join((label or declaration.name.text.replace("_", " ")).split())
