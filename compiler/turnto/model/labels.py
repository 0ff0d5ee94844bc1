"""Names that the reader cannot tell apart, since they go by the same words."""

import re
from collections import defaultdict

from turnto.model.declarations import Declarations
from turnto.names import fold
from turnto.syntax import ast

_ARTICLE = re.compile(r"^(?:an?|the|some) ")


def same_label_groups(book: Declarations) -> list[list[ast.Declaration]]:
    """The groups of names that share a label and are spoken of in the same way."""
    groups = defaultdict(list)
    for each in book.names.values():
        if not (each.origin and each.origin.kind == "setting"):
            spoken_as = each.kind if each.kind in ("codeword", "counter") else each.group
            groups[spoken_as, _ARTICLE.sub("", fold(label_of(each)))].append(each)
    return [group for group in groups.values() if len(group) > 1]


def label_of(declaration: ast.Declaration) -> str:
    label = (declaration.label or "").split("|")[0].strip()
    return " ".join((label or declaration.name.text.replace("_", " ")).split())
