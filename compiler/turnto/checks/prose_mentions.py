"""Whether a paragraph's own printed words speak of something, in any number or case."""

import re
from collections.abc import Iterable

from turnto.checks.lookups import BookLookups
from turnto.model.summary import Summary
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.traversal import Clause, inlines, statements

_WORD = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])")
_FILLERS = {
    *("the", "and", "for", "with", "from", "your", "some", "title", "mark"),
    *("для", "под", "над", "без", "титул", "отметка"),
}
_ITEMS = ("possession thing belongings everything", "предмет вещь имущество всё")
_ENDING = re.compile(r"(?<=...)(?:i?es|[sye]|[ое]?[кц][аи]?|[аеиоуыэюяйь]{1,2})$")
"""Enough of a word's end to find its plural or its other cases."""
_FLEETING_VOWEL = re.compile(r"(?<=..[ое])(?=[бвгжзлмнрст]$)")
"""Just after a vowel that other cases may drop, as «огня» does that of «огонь»."""
_OFFER = "\0"
_END_OF_OFFER = re.compile(r"[.!?;\n]|\b(?:or|otherwise|if not|или|иначе|либо|если нет)\b")


class PrintedWords:
    def __init__(self, section: Summary, paragraph: ast.Paragraph) -> None:
        on_screen = (each for each in section.each(ast.Medium) if each.medium == "screen")
        unprinted = {each for medium in on_screen for each in statements(medium.body)}
        self._text = fold(paragraph.title or "")
        self._starts: dict[Clause, int] = {}
        for clause in section.clauses:
            self._starts[clause] = len(self._text)
            self._text += "\n" if clause in unprinted else f"\n{_own_words(clause)}"

    def mention(self, pattern: str) -> bool:
        return bool(re.search(pattern, self._text))

    def mention_only_before_offers(self, pattern: str, command: ast.Statement) -> bool:
        """Never past the last link or choice above the command, nor past that one's clause."""
        offer = self._text.rfind(_OFFER, 0, self._starts[command])
        end = _END_OF_OFFER.search(self._text, offer) if offer >= 0 else None
        is_later = end is None or re.compile(pattern).search(self._text, end.end())
        return not is_later and self.mention(pattern)


def spellings(book: BookLookups, node: ast.Passed) -> list[str]:
    """What the prose might call a name, or an argument of a rule."""
    if isinstance(node, ast.Quoted):
        return [node.text]
    if isinstance(node, ast.Number):
        return [str(node.value)]
    name = node.name if isinstance(node, ast.Handle) else node
    declaration = book.declaration(name.key) if isinstance(name, ast.Name) else None
    if isinstance(name, ast.Name) and not declaration and (group := book.group(name.key)):
        return [name.text, group.label or "", *_ITEMS * (group.source == "items")]
    if declaration is None or (declaration.origin and declaration.origin.kind == "setting"):
        return []
    aliases = declaration.origin.spellings if declaration.origin else [declaration.name]
    return [declaration.label or "", *(each.text for each in aliases)]


def any_word_of(phrases: Iterable[str]) -> str:
    """A pattern."""
    stems = (
        rf"{each}\b" if each.isdigit() else _FLEETING_VOWEL.sub("?", each)
        for each in stems_of(phrases)
    )
    return rf"\b(?:{'|'.join(sorted(stems))})"


def stems_of(phrases: Iterable[str]) -> set[str]:
    """Of the words that tell one name or label from another."""
    words = {word for each in phrases for word in _WORD.findall(fold(_HUMP.sub(" ", each)))}
    telling = {each for each in words - _FILLERS if len(each) > 2 or each.isdigit()} or words
    return {_ENDING.sub("", each) for each in telling}


def _own_words(clause: Clause) -> str:
    """Folded, with a mark wherever a way on is offered."""
    if isinstance(clause, ast.Outcome):
        return ""
    if not isinstance(clause, ast.Prose | ast.Choice):
        return _plain(clause.wording or [], "")
    return _plain(clause.parts, _OFFER) + _OFFER * isinstance(clause, ast.Choice)


def _plain(parts: list[ast.Inline], for_link: str) -> str:
    pieces = (
        each.text if isinstance(each, ast.Words) else for_link * isinstance(each, ast.Link)
        for each in inlines(parts)
    )
    return fold.__wrapped__("".join(pieces))
