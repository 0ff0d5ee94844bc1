"""The pages on the rules language and on the built-in systems leave nothing out."""

import re

import pytest

from books import ROOT, manual_page
from turnto.model.rules.built_ins import BUILT_INS
from turnto.model.rules.system import CONSTANTS
from turnto.resources import grammar_text
from turnto.syntax.keywords import spellings, terminals
from turnto.syntax.rules import tree
from turnto.syntax.rules.reader import parse_rules

SYSTEMS = sorted((ROOT / "grammar" / "rules").glob("*.rules"))


def missing(words, *pages):
    """Those that no page sets as code, outside its examples."""
    text = "\n".join(manual_page(page).read_text(encoding="utf-8") for page in pages)
    code = " ".join(re.findall(r"`([^`]+)`", re.sub(r"(?ms)^```.*?^```$", "", text)))
    shown = " " + " ".join(re.findall(r"\w+", code)) + " "
    return [word for word in words if f" {word} " not in shown]


def is_public(declaration):
    """A function is meant for stories if it has a Russian name or a wording for paper."""
    if isinstance(declaration, tree.Variable):
        return declaration.kind != "memory"
    if not isinstance(declaration, tree.Routine):
        return False
    is_for_stories = declaration.aliases or declaration.paper
    return declaration.kind in ("rule", "data", "kind", "block") or (
        declaration.kind == "function" and is_for_stories
    )


@pytest.mark.parametrize("path", SYSTEMS, ids=lambda path: path.stem)
def test_every_public_name_of_a_system_is_described(path):
    declarations = [
        declaration
        for each in (path, *path.with_suffix("").glob("*.rules"))
        for declaration in parse_rules(each.name, each.read_text(encoding="utf-8")).declarations
    ]
    public = list(filter(is_public, declarations))
    # A story writes a set's words, but never its name.
    public += [
        word for each in declarations if isinstance(each, tree.WordSet) for word in each.words
    ]
    routines = [each for each in public if isinstance(each, tree.Routine)]
    parts = [part for each in routines for part in (*each.parameters, *each.results)]
    words = [name.text for each in (*public, *parts) for name in each.spellings]
    assert words
    pages = (ROOT / "docs" / "writers").glob(f"{path.stem.replace('_', '-')}*.md")
    assert missing(words, *(each.stem for each in pages)) == []


def test_every_built_in_function_and_constant_is_described():
    assert missing([*BUILT_INS, *CONSTANTS], "rules") == []


def test_every_keyword_is_described():
    used = re.findall(r"[A-Z_]+", terminals(grammar_text("rules.lark"), "rules"))
    keywords = [name.lower().replace("_", " ").strip() for name in used]
    words = [re.sub(",", "", word) for each in keywords for word in spellings(each, "rules")]
    assert {"reject", "отклонить"} <= set(words)
    assert missing(words, "rules", "language") == []
