"""A passage's code in a book's own terms. What cannot be translated is kept as it was written."""

import re
from collections import Counter
from dataclasses import replace

from turnto.importing.output import Origin
from turnto.importing.twine import nodes, terms
from turnto.importing.twine.link_order import with_jumps_last
from turnto.importing.twine.nodes import BACK, Node
from turnto.importing.twine.terms import FALSE, TRUE, Term, Untranslatable
from turnto.importing.twine.variables import Variables

_TIMER = re.compile(r"\((?:live|after|more):|<<timed\b")
_CODE = re.compile(r"\$[^\W\d]|(?<!\w)_[^\W\d_][^_]*$|<<|\([\w-]+:|^`|^[\w.]+\(|^setup\.")
_MARKUP = re.compile(r"\[\[|<[<a-z/]|\([\w-]+:|\$[^\W\d]|''|(?<!:)//")


class Translator:
    """One serves one paragraph, whose `let` names it numbers."""

    def __init__(self, variables: Variables, jumps_wait: bool) -> None:
        self._variables, self._jumps_wait = variables, jumps_wait
        self._lets: Counter[str] = Counter()

    def let_name(self, phrase: str) -> str:
        self._lets[phrase] += 1
        return self._variables.let_name(phrase, self._lets[phrase])

    def whole(self, body: list[Node]) -> list[Node]:
        """A passage, or all that a link runs."""
        result = self.translated(body)
        return with_jumps_last(result, self.let_name) if self._jumps_wait else result

    def translated(self, body: list[Node]) -> list[Node]:
        result: list[Node] = []
        for node in body:
            try:
                result += self._node(node)
            except Untranslatable:
                assert isinstance(node, nodes.Macro)
                result.append(nodes.Untranslated(node.origin, node.source))
                if isinstance(node, nodes.Show) and node.value.kind == "name":
                    result.append(nodes.Text(node.origin, node.value.text))
        return result

    def _node(self, node: Node) -> list[Node]:
        match node:
            case nodes.Set():
                return self._set(node, node.value)
            case nodes.Show():
                return self._show(node)
            case nodes.If():
                return self._if(node.origin, node.branches)
            case nodes.RandomChoice():
                return self._pick(node.origin, [self.translated(each) for each in node.options])
            case nodes.Untranslated(body=[_, *_]):
                body = _uncertain(node.body, runs=bool(_TIMER.match(node.source)))
                return [replace(node, body=[]), *self.translated(body)]
            case nodes.Goto(target=target) if target == BACK:
                return [nodes.Untranslated(node.origin, "previous()")]
            case nodes.Link(target=target) if target == BACK:
                words = nodes.Text(node.origin, node.text)
                return [nodes.Untranslated(node.origin, "previous()"), words]
            case nodes.Link(text=text) if text != node.target and _CODE.search(text):
                return [nodes.Untranslated(node.origin, text, doubt="label"), self._link(node)]
            case nodes.Link():
                return [self._link(node)]
        return [node]

    def _link(self, link: nodes.Link) -> Node:
        body, target = self.whole(link.body), link.target
        while body and nodes.is_blank(body[-1]):
            body.pop()
        if body and isinstance(last := body[-1], nodes.Goto):
            body, target = body[:-1], last.target
        return replace(link, body=[] if all(map(nodes.is_blank, body)) else body, target=target)

    def _set(self, node: nodes.Set, value: Term) -> list[Node]:
        variables, kind = self._variables, self._variables.kind(node.name)
        if value.kind == "either" and not self._is_dice(value, kind):
            return self._pick(node.origin, [self._set(node, each) for each in value.parts])
        if kind == "text":
            return self._set_text(node, value)
        if kind == "number" and value.kind in ("min", "max"):
            return self._set_limited(node, value)
        if kind == "number" and (value.kind == "truth" or variables.kind_of(value) == "number"):
            return [replace(node, value=variables.number(value), name=variables.stat(node.name))]
        lets, test = self._test(node.origin, value)
        name = variables.stat(node.name) if kind == "number" else variables.codeword(node.name)
        yes, no = (terms.number(1), terms.number(0)) if kind == "number" else (TRUE, FALSE)
        if test.kind == "truth":
            return [replace(node, name=name, value=yes if test == TRUE else no)]
        branches = [
            nodes.Branch(node.origin, "", test, [replace(node, name=name, value=yes)]),
            nodes.Branch(node.origin, "", None, [replace(node, name=name, value=no)]),
        ]
        return [*lets, *_simplified(node.origin, branches)]

    def _is_dice(self, value: Term, kind: str) -> bool:
        try:
            return kind == "number" and bool(self._variables.number(value))
        except Untranslatable:
            return False

    def _set_limited(self, node: nodes.Set, value: Term) -> list[Node]:
        free, limit = sorted(value.parts, key=lambda each: each.kind == "number")
        free, limit = (limit, free) if node.name in limit.names else (free, limit)
        if node.name in limit.names or limit.holds("die") or limit.holds("either"):
            raise Untranslatable
        beyond = Term(">" if value.kind == "min" else "<", (terms.name(node.name), limit))
        test = self._variables.condition(beyond)
        branch = nodes.Branch(node.origin, "", test, self._set(node, limit))
        return [*self._set(node, free), nodes.If(node.origin, [branch])]

    def _set_text(self, node: nodes.Set, value: Term) -> list[Node]:
        variables = self._variables
        if value.kind != "text" and value not in (FALSE, terms.number(0)):
            raise Untranslatable
        if variables.is_constant(node.name):
            return [nodes.Comment(node.origin, node.source)]
        chosen = value.text if value.kind == "text" else None
        return [
            replace(
                node,
                name=variables.codeword(node.name, each),
                value=TRUE if each == chosen else FALSE,
            )
            for each in sorted(variables.texts[node.name], key=lambda each: each == chosen)
        ]

    def _show(self, node: nodes.Show) -> list[Node]:
        variables, origin, name = self._variables, node.origin, node.value.text
        if node.value.kind != "name" or variables.kind(name) != "text":
            lets: list[Node] = []
            value = self._rolled(origin, variables.number(node.value), lets)
            return [*lets, replace(node, value=value)]
        has_markup = any(_MARKUP.search(each) for each in variables.texts[name])
        told = [nodes.Untranslated(origin, node.source, doubt="markup")] if has_markup else []
        if variables.is_constant(name):
            return [*told, *(nodes.Text(origin, each) for each in variables.texts[name])]
        branches = [
            nodes.Branch(origin, "", variables.holds(name, each), [nodes.Text(origin, each)])
            for each in variables.texts[name]
        ]
        return [*told, *_simplified(origin, branches)]

    def _if(self, origin: Origin, written: list[nodes.Branch]) -> list[Node]:
        before: list[Node] = []
        branches = []
        for index, branch in enumerate(written):
            try:
                lets, test = self._test(branch.origin, branch.test) if branch.test else ([], None)
            except Untranslatable:
                rest: list[Node] = []
                for each in written[index:]:
                    gap = [nodes.Text(each.origin, " ")] if rest else []
                    rest += [*gap, nodes.Untranslated(each.origin, each.source, each.body)]
                branches.append(nodes.Branch(branch.origin, "", None, self.translated(rest)))
                break
            before += lets
            branches.append(replace(branch, test=test, body=self.translated(branch.body)))
        return [*before, *_simplified(origin, branches)]

    def _test(self, origin: Origin, term: Term) -> tuple[list[Node], Term]:
        lets: list[Node] = []
        test = self._variables.condition(term)
        return lets, self._rolled(origin, test, lets)

    def _rolled(self, origin: Origin, term: Term, lets: list[Node]) -> Term:
        """Neither a condition nor a shown value may hold dice, so they are rolled first."""
        if not term.holds("die"):
            return term
        if term.kind in ("die", *terms.ARITHMETIC):
            lets.append(let := nodes.Let(origin, self.let_name("roll"), term))
            return terms.name(let.name)
        return replace(term, parts=tuple(self._rolled(origin, each, lets) for each in term.parts))

    def _pick(self, origin: Origin, options: list[list[Node]]) -> list[Node]:
        if len(options) == 1:
            return options[0]
        let = nodes.Let(origin, self.let_name("roll"), terms.between(1, len(options)))
        branches = [
            nodes.Branch(origin, "", terms.equals(let.name, at), body)
            for at, body in enumerate(options, 1)
        ]
        branches[-1].test = None
        return [let, nodes.If(origin, branches)]


def _simplified(origin: Origin, branches: list[nodes.Branch]) -> list[Node]:
    """A book has no `true` or `false`, so the branches that hang on one are decided here."""
    live: list[nodes.Branch] = []
    unseen: list[Node] = []
    for branch in branches:
        if branch.test == FALSE or (live and live[-1].test is None):
            unseen += nodes.as_comments([branch])
        else:
            live.append(replace(branch, test=None) if branch.test == TRUE else branch)
    if live and live[0].test is not None:
        return [*unseen, nodes.If(origin, live)]
    return [*unseen, *(live[0].body if live else ())]


def _uncertain(body: list[Node], runs: bool) -> list[Node]:
    """Nothing says when this body runs: its jumps become choices, and its changes comments."""
    result: list[Node] = []
    for node in body:
        if isinstance(node, nodes.If):
            node = node.with_bodies(lambda each: _uncertain(each, runs))
        elif isinstance(node, nodes.Goto):
            node = nodes.Link(node.origin, "", node.target)
        elif isinstance(node, nodes.RandomChoice) and any(
            isinstance(n, nodes.Goto) for n in node.options[0]
        ):
            node = nodes.Link(node.origin, "", None, [node])
        elif isinstance(node, nodes.Set) and not runs:
            node = nodes.Untranslated(node.origin, node.source)
        result.append(node)
    return result
