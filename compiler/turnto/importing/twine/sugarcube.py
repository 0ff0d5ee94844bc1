"""SugarCube: `<<macro …>>`, perhaps with a body up to `<</macro>>`."""

import re
from collections.abc import Container
from dataclasses import replace
from functools import partial
from typing import ClassVar

from turnto.importing.twine import nodes
from turnto.importing.twine.markup import LINK, TEMPORARY, Markup
from turnto.importing.twine.nodes import Node
from turnto.importing.twine.story import Passage
from turnto.importing.twine.terms import FALSE, UNKNOWN, Term, joined

_STRING = r""""(?:[^"\\\n]|\\.){0,2000}+"|'(?:[^'\\\n]|\\.){0,2000}+'"""
_NAME = r"/?[A-Za-z][\w-]*+|[=-]"
_ARGUMENT = re.compile(rf"{LINK}|{_STRING}|`[^`]*+`|\S++")
_QUOTES = "\"'"
_CLOSER = re.compile(r"<<(?:/|end)([\w-]++)\s*+>>")
_BUTTONS = ("link", "button", "click")
"""They stay on the page, and print nothing of their bodies."""
_CLICKS = (*_BUTTONS, "linkreplace", "linkappend", "linkprepend")


class SugarCube(Markup):
    marks: ClassVar[dict[str, str]] = {
        "macro": rf"<<(?:{_NAME})(?:{_STRING}|[^<>]|<(?!<)|>(?!>)){{0,20000}}+>>",
        "comment": r"<!--|/\*|/%",
        "verbatim": r'"""|\{\{\{|<nowiki>',
        "image": r"\[[<>]?img(?:\[[^\[\]\n]*+\]){1,3}\]",
        "variable": r"\$\$|\$[^\W\d]\w*+(?:\.[A-Za-z_]\w*+)*+",
        "temporary": TEMPORARY,
        "heading": "^!{1,6}+",
        "span": r"@@(?:[.#][\w.#-]++;|[\w-]++:[^;@\n]{1,80}+;)*+",
        "emphasis": r"//|''|__|==|~~|\^\^",
    }
    mark_styles: ClassVar[dict[str, str]] = Markup.mark_styles | {"==": "struck", "~~": "lowered"}
    jumps_wait = True

    def __init__(self, passage: Passage, known: Container[str]) -> None:
        super().__init__(passage, known)
        self._containers = {"if", "switch", *_CLOSER.findall(self.text)}
        self._subjects: list[Term] = []

    on_span = Markup.on_joint

    def readings(self, inside: str) -> list[tuple[str, str]]:
        """Here the first sign of any kind divides a link."""
        others = super().readings(inside)
        if sign := re.search(r"->|<-|\|", inside):
            left, right = inside[: sign.start()], inside[sign.end() :]
            return [(right, left) if sign[0] == "<-" else (left, right), *others]
        return others

    def on_variable(self, source: str) -> None:
        if source == "$$":
            self.say("$")
        else:
            super().on_variable(source)

    def on_image(self, source: str) -> None:
        picture, *link = source[source.index("[", 1) + 1 : -2].split("][")
        caption, _, path = picture.rpartition("|")
        self.add(nodes.Image(self.origin, path, caption))
        if link:
            self.add(self.link(f"[[{caption or link[0]}|{']['.join(link)}]]"))

    def on_macro(self, source: str) -> None:
        _, name, code = re.split(f"({_NAME})", source[2:-2], maxsplit=1)
        closed = re.sub("^(?:/|end)", "", name)
        if closed != name and self.reach(closed):
            self.close()
        elif name in ("if", "switch"):
            self._open_branches(name, code)
        elif name in ("else", "elseif") and self.reach("if"):
            code = re.sub(r"^\s*if\b", "", code)
            self._branch(self.term(code) if code.strip() else None)
        elif name in ("case", "default") and self.reach("switch"):
            cases = [Term("=", (self._subjects[-1], each)) for each in self._passed(code)]
            self._branch(joined("or", cases) if cases else None)
        elif name in ("set", "run"):
            self.add(*self.assignments(code))
        elif name == "unset":
            names = re.findall(r"[$_]\w+", code)
            self.add(*(nodes.Set(self.origin, source, each, FALSE) for each in names))
        elif name in ("print", "=", "-"):
            self.show(self.term(code))
        elif name == "script":
            if self.until("<</script>>") is not None:
                self.keep()
        else:
            self._with_arguments(name, code)

    def _with_arguments(self, name: str, code: str) -> None:
        passed = self._passed(code) or [UNKNOWN]
        kept = nodes.Untranslated(self.origin, self.source)
        if name == "goto":
            self.add(self.goto(passed[0] if len(passed) == 1 else self.term(code)))
        elif name in ("include", "display"):
            self.include(passed[0])
        elif name in (*_CLICKS, "back", "return", "choice"):
            self._link(name, code, passed)
        elif name == "actions":
            self.keep("once")
            for each in _ARGUMENT.findall(code):
                self.add(self.link(each if each[0] == "[" else f"[[{each.strip(_QUOTES)}]]"))
        elif name not in self._containers:
            self.add(kept)
        elif name == "nobr":
            self.collapses += 1
            self.open(name, self._uncollapsed)
        elif name in ("silently", "silent"):
            self.open(name, nodes.silenced)
        elif name in ("capture", "done", "type"):
            self.open(name, lambda body: [kept, *body])
        else:
            self.open(name, lambda body: [replace(kept, body=body)])

    def _passed(self, code: str) -> list[Term]:
        return [self._argument(each) for each in _ARGUMENT.findall(code)]

    def _argument(self, source: str) -> Term:
        if source.startswith("[["):
            link = self.link(source)
            target = link.target if isinstance(link, nodes.Link) else None
            return Term("text", text=target) if target else UNKNOWN
        if re.fullmatch(r"[^\W\d_]\w*", source) and source not in ("true", "false"):
            return Term("text", text=source)
        return self.term(source.strip("`"))

    def _link(self, name: str, code: str, passed: list[Term]) -> None:
        if name == "choice":
            self.keep("once")
        first = next(iter(_ARGUMENT.findall(code)), "")
        words = self.label(passed[0].text if passed[0].kind == "text" else first)
        link = nodes.Link(self.origin, words, None, repeats=name in _BUTTONS)
        if first.startswith("[["):
            written = self.link(first)
            if isinstance(written, nodes.Link):
                link = written
            else:
                link.text = nodes.words_of([written])
                if isinstance(written, nodes.Untranslated):
                    link.body = [replace(written, body=[])]
        elif name == "choice":
            link.text, link.body = passed[-1].text, [self.goto(passed[0])]
        elif len(passed) > 1 and name in (*_BUTTONS, "back", "return"):
            link.body = [self.goto(passed[1])]
        elif name in ("back", "return"):
            link.text, link.target = link.text or name.capitalize(), nodes.BACK
        if name in self._containers:
            self.open(name, partial(_with_body, link, name in _BUTTONS))
        else:
            self.add(link)

    def _uncollapsed(self, body: list[Node]) -> list[Node]:
        self.collapses -= 1
        return body

    def _open_branches(self, name: str, code: str) -> None:
        depth = len(self.frames)
        self.open(name, partial(self._branches, name))
        if len(self.frames) > depth and name == "if":
            self._branch(self.term(code))
        elif len(self.frames) > depth:
            subject = self.term(code)
            # Each case would roll the dice anew.
            self._subjects.append(subject if subject.kind == "name" else UNKNOWN)

    def _branch(self, test: Term | None) -> None:
        self.add(nodes.Branch(self.origin, self.source, test, []))

    def _branches(self, name: str, body: list[Node]) -> list[Node]:
        if name == "switch":
            self._subjects.pop()
        before: list[Node] = []
        branches: list[nodes.Branch] = []
        for node in body:
            if not isinstance(node, nodes.Branch):
                (branches[-1].body if branches else before).append(node)
            elif branches and branches[-1].test is None:
                branches[-1].body.append(nodes.Untranslated(node.origin, node.source))
            elif branches or node.test:
                branches.append(node)
        return [*before, nodes.If(branches[0].origin, branches)] if branches else before


def _with_body(link: nodes.Link, is_silent: bool, body: list[Node]) -> list[Node]:
    """A goto in the body comes later than the link's own, and so wins."""
    return [replace(link, body=[*link.body, *(nodes.silenced(body) if is_silent else body)])]
