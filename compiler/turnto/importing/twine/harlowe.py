"""Harlowe: `(macro: …)` calls and their `[hooks]`."""

import re
from collections.abc import Container
from dataclasses import replace
from functools import partial
from typing import ClassVar, NamedTuple

from turnto.importing.output import Origin
from turnto.importing.twine import nodes
from turnto.importing.twine.code_parser import STRING, arguments
from turnto.importing.twine.markup import LINK, TEMPORARY, Markup
from turnto.importing.twine.nodes import Node
from turnto.importing.twine.story import Passage
from turnto.importing.twine.terms import UNKNOWN, negated

_CALL = r"\([A-Za-z][\w-]*+:(?!/)"
_BRACKET = re.compile(rf"{STRING}|\\.|[()]", re.S)
_CHAINED = re.compile(rf"\s*+\+\s*+(?={_CALL})")
_ATTACHED = re.compile(rf"\s*+(?:(?P<link>{LINK})|(?P<name>\|\w++[>)])?\[(?P<rest>=++)?)")
_NAME_AFTER = re.compile(r"[<(]\w++\|")
_ASIDE = re.compile(
    r"\(\w++:\s(?!(?:visits?|turns?|time|exits?|true|false)\))[^\W\d][\w\s,.!?]*+\)"
)
_STYLES = re.compile(
    r"text.+|font|colou?r|b[4g].*|background|border.*|align|css|t8n.*|transition.*|"
    r"(?:hover|link|line|char)style|(?:float)?box|opacity|size|cornerradius|button|collapse|"
    r"enchant.*|hook|nobr"
)
_CLICKS = re.compile(r"link(?:re(?:place|veal|peat|run)|append)?|click(?:replace|append|prepend)?")
_CONDITIONS = ("if", "unless", "elseif", "else")
_PRINTS = ("print", "str", "string", "text")
_COMMANDS = (
    *("set", "put", "goto", "redirect", "linkgoto", "clickgoto", "linkundo"),
    *(*_PRINTS, "either", "random", "display"),
)
_MOST_UNCLOSED, _SHORT_CALL = 8, 200
"""After so many calls that never close, only short ones are looked for, to keep time linear."""


class _Call(NamedTuple):
    name: str
    code: str
    source: str
    origin: Origin


class Harlowe(Markup):
    marks: ClassVar[dict[str, str]] = {
        "call": _CALL,
        "hook": r"(?:\|\w++[>)])?\[",
        "hook_end": r"\]",
        "collapse": "[{}]",
        "verbatim": "`++",
        "variable": r"\$[^\W\d]\w*+",
        "temporary": TEMPORARY,
        "heading": r"^[ \t]*+#{1,6}+",
        "aligner": r"^[ \t]*+(?:==++>|<==++>?|=++><=++|=*+\|++=++|=++\|++)[ \t]*+$",
        "emphasis": r"\*{1,3}+|//|''|~~|\^\^",
    }
    is_harlowe = True

    def __init__(self, passage: Passage, known: Container[str]) -> None:
        super().__init__(passage, known)
        self._unclosed = 0
        self._hooks: dict[str, str] = {}
        self._last_if: dict[int, tuple[list[Node], int]] = {}

    on_aligner = Markup.on_joint

    def on_collapse(self, mark: str) -> None:
        if mark == "{" and self.text.find("}", self.position, self.position + 20_000) > 0:
            self.collapses += 1
        elif mark == "}" and self.collapses:
            self.collapses -= 1
        else:
            self.say(mark)

    def on_hook(self, opener: str) -> None:
        self.open("]", partial(self._apply_to_hook, [], opener[:-1]))

    def on_hook_end(self, mark: str) -> None:
        if self.reach("]"):
            self.close()
        else:
            self.say(mark)

    def on_variable(self, source: str) -> None:
        if self.text.startswith("[", self.position):
            self._attach([_Call("if", source, source, self.origin)])
        else:
            super().on_variable(source)

    def on_call(self, opener: str) -> None:
        calls: list[_Call] = []
        begin = self.start
        while call := self._call(begin):
            calls.append(call)
            if call.name in _COMMANDS or not (plus := _CHAINED.match(self.text, self.position)):
                break
            begin = plus.end()
        if not calls:
            self.say(opener)
        elif calls[-1].name in _COMMANDS:
            self.add(*(nodes.Untranslated(each.origin, each.source) for each in calls[:-1]))
            self._command(calls[-1])
        else:
            self._attach(calls)

    def _call(self, begin: int) -> _Call | None:
        limit = len(self.text) if self._unclosed < _MOST_UNCLOSED else begin + _SHORT_CALL
        depth = 0
        for mark in _BRACKET.finditer(self.text, begin, limit):
            depth += (mark[0] == "(") - (mark[0] == ")")
            if not depth:
                self.position = mark.end()
                source = self.text[begin : self.position]
                name, _, code = source[1:-1].partition(":")
                origin = self.passage.origin(begin, self.position)
                return _Call(re.sub("[-_]", "", name).lower(), code, source, origin)
        self._unclosed += 1
        return None

    def _attach(self, calls: list[_Call]) -> None:
        """These calls change the hook or the link that follows them."""
        attached = _ATTACHED.match(self.text, self.position)
        if attached and "\n" in attached[0] and not any(_takes_hook(c.name) for c in calls):
            attached = None
        if attached and attached["link"]:
            self.start, self.position = attached.span("link")
            self.add(*self._apply_to_hook(calls, "", [self.link(attached["link"])]))
        elif attached:
            self.position = attached.end()
            closer = "=" if attached["rest"] else "]"
            self.open(closer, partial(self._apply_to_hook, calls, attached["name"] or ""))
        else:
            for call in calls:
                if call.name == "linkrevealgoto":
                    self.add(*self._apply_call(call, []))
                elif _ASIDE.fullmatch(call.source) and not _STYLES.fullmatch(call.name):
                    # Bare words are no Harlowe: this is an aside, such as (note: it is dark).
                    self.say(call.source)
                else:
                    doubt = None if _STYLES.fullmatch(call.name) else "macro"
                    self.add(nodes.Untranslated(call.origin, call.source, doubt=doubt))

    def _command(self, call: _Call) -> None:
        passed = [self.term(each) for each in arguments(call.code)] or [UNKNOWN]
        if call.name in ("set", "put"):
            self.add(*self.assignments(call.code))
        elif call.name in ("goto", "redirect"):
            self.add(self.goto(passed[0]))
        elif call.name == "display":
            self.include(passed[0])
        elif call.name in (*_PRINTS, "either", "random"):
            self.show(
                passed[0] if call.name in _PRINTS and len(passed) == 1 else self.term(call.source)
            )
        elif call.name == "linkundo":
            self.add(nodes.Link(call.origin, self._words(call), nodes.BACK))
        else:
            self.add(nodes.Link(call.origin, self._words(call), None, [self.goto(passed[-1])]))

    def _words(self, call: _Call) -> str:
        first = next(iter(arguments(call.code)), "")
        words = self.term(first)
        if words.kind == "text":
            return self.label(words.text)
        return self._hooks.get(first[1:], first.lstrip("?"))

    def _apply_to_hook(self, calls: list[_Call], tag: str, body: list[Node]) -> list[Node]:
        """`tag` names the hook, as `|name>` does. A round bracket in it hides the hook."""
        if after := _NAME_AFTER.match(self.text, self.position):
            tag, self.position = after[0], after.end()
        if tag:
            self._hooks[tag[1:-1]] = nodes.words_of(body)
            if "(" in tag or ")" in tag:
                body = [nodes.Untranslated(body[0].origin if body else self.origin, tag, body)]
        elif not calls:
            closer = "]" if self.source == "]" else ""
            return [nodes.Text(self.origin, "["), *body, nodes.Text(self.origin, closer)]
        # Wherever a condition stands among the calls, it governs the others.
        ordered = sorted(calls, key=lambda each: each.name not in _CONDITIONS)[::-1]
        for index, call in enumerate(ordered):
            kept = nodes.Untranslated(call.origin, call.source)
            body = self._apply_call(call, body) if len(ordered) - index <= 3 else [kept, *body]
        return body

    def _apply_call(self, call: _Call, body: list[Node]) -> list[Node]:
        if call.name in _CONDITIONS:
            return self._branch(call, body)
        if call.name == "linkrevealgoto":
            target = self.term((arguments(call.code) or [""])[-1])
            return [nodes.Link(call.origin, self._words(call), None, [*body, self.goto(target)])]
        if _CLICKS.fullmatch(call.name):
            repeats = call.name in ("linkrepeat", "linkrerun")
            return [nodes.Link(call.origin, self._words(call), None, body, repeats)]
        if _STYLES.fullmatch(call.name):
            return [nodes.Untranslated(call.origin, call.source, doubt=None), *body]
        return [nodes.Untranslated(call.origin, call.source, body)]

    def _branch(self, call: _Call, body: list[Node]) -> list[Node]:
        test = None if call.name == "else" else self.term(call.code)
        test = negated(test) if test and call.name == "unless" else test
        branch = nodes.Branch(call.origin, call.source, test, body)
        branches = [branch]
        around = self.frames[-1].body
        owner, index = self._last_if.get(len(self.frames), (None, 0))
        above = around[index] if owner is around and index < len(around) else None
        if call.name.startswith("else"):
            if not isinstance(above, nodes.If) or above.branches[-1].test is None:
                return [nodes.Untranslated(call.origin, call.source, body)]
            if all(map(_is_unseen, around[index + 1 :])):
                above.branches.append(branch)
                while len(around) > index + 1 and nodes.is_blank(around[-1]):
                    around.pop()
                return []
            # What stands between the two comes first, so the tests above are made again after it.
            if not _tests_hold(above, around[index:]):
                return [nodes.Untranslated(call.origin, call.source, body)]
            branches[:0] = [replace(each, body=[]) for each in above.branches]
        self._last_if[len(self.frames)] = around, len(around)
        return [nodes.If(call.origin, branches)]


def _is_unseen(node: Node) -> bool:
    is_style = isinstance(node, nodes.Untranslated) and node.doubt is None
    return is_style or nodes.is_blank(node) or isinstance(node, nodes.Comment)


def _tests_hold(node: nodes.If, following: list[Node]) -> bool:
    """Whether its tests would come out the same after this has run."""
    tests = [each.test for each in node.branches if each.test]
    read = {name for test in tests for name in test.names}
    return not any(test.holds("die") or test.holds("either") for test in tests) and not any(
        isinstance(each, nodes.Include) or (isinstance(each, nodes.Set) and each.name in read)
        for each in nodes.walk(following, into_links=False)
    )


def _takes_hook(name: str) -> bool:
    return name in (*_CONDITIONS, "live", "after", "event", "for") or bool(_CLICKS.fullmatch(name))
