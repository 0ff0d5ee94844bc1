"""A branch of a book holds whole lines, so a sentence that forks is written out in each branch."""

import re
from dataclasses import replace

from turnto.importing.twine import nodes
from turnto.importing.twine.nodes import Node

_SENTENCE_END = re.compile(r"""[.!?…]["'”’»)]*+(?:\s+|$)""")
_LONGEST = 300


def with_whole_sentences(body: list[Node]) -> list[Node]:
    result: list[Node] = []
    waiting = body[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, nodes.If):
            node = _with_sentence(node, result, waiting) if _is_phrase(node) else node
            node = node.with_bodies(with_whole_sentences)
        elif isinstance(node, nodes.Link):
            node = replace(node, body=with_whole_sentences(node.body))
        result.append(node)
    return result


def _is_phrase(node: nodes.If) -> bool:
    inner = [each for branch in node.branches for each in branch.body]
    return not all(map(nodes.is_blank, inner)) and all(
        isinstance(each, nodes.Text | nodes.Show | nodes.Link) for each in inner
    )


def _with_sentence(node: nodes.If, above: list[Node], waiting: list[Node]) -> nodes.If:
    before = _take_beginning(above)
    is_whole = all(
        _SENTENCE_END.search(nodes.words_of(each.body).rstrip()[-2:]) for each in node.branches
    )
    is_midway = any(not nodes.is_blank(each) for each in before)
    after = [] if is_whole or not (is_midway or _goes_on(waiting)) else _take_ending(waiting)
    if is_whole and not node.branches[-1].test and not is_midway:
        return node
    branches = list(node.branches)
    if branches[-1].test and nodes.words_of([*before, *after]).strip():
        branches.append(nodes.Branch(node.origin, "", None, []))
    return nodes.If(node.origin, branches).with_bodies(lambda body: [*before, *body, *after])


def _goes_on(waiting: list[Node]) -> bool:
    first = nodes.words_of(each for each in waiting[-1:] if isinstance(each, nodes.Text)).strip()
    return bool(first) and not first[0].isupper()


def _take_beginning(above: list[Node]) -> list[Node]:
    taken: list[Node] = []
    while above and isinstance(last := above[-1], nodes.Text) and len(taken) < 10:
        cut = max((each.end() for each in _SENTENCE_END.finditer(last.text)), default=0)
        if len(last.text) - cut > _LONGEST:
            break
        taken.insert(0, replace(last, text=last.text[cut:]))
        if cut:
            above[-1] = replace(last, text=last.text[:cut])
            break
        above.pop()
    return taken


def _take_ending(waiting: list[Node]) -> list[Node]:
    taken: list[Node] = []
    while waiting and isinstance(first := waiting[-1], nodes.Text) and len(taken) < 10:
        end = _SENTENCE_END.search(first.text)
        cut = end.end() if end else len(first.text)
        if cut > _LONGEST:
            break
        taken.append(replace(first, text=first.text[:cut]))
        if end:
            waiting[-1] = replace(first, text=first.text[cut:])
            break
        waiting.pop()
    return taken
