"""Translated passages as the lines of a book."""

import re
from collections.abc import Callable
from dataclasses import replace

from turnto.importing.manuscript import Picture, Run
from turnto.importing.output import Locator, Mark, Origin, Output, escaped
from turnto.importing.prose import prose_line
from turnto.importing.twine import nodes
from turnto.importing.twine.formatter import CodeFormatter
from turnto.importing.twine.link_order import changed_by_actions
from turnto.importing.twine.names import ParagraphNames
from turnto.importing.twine.nodes import Node
from turnto.importing.twine.terms import ONCE, Term, negated
from turnto.messages import Message

_INDENT = "    "
_EXCERPT = 60

Inline = nodes.Text | nodes.Link | nodes.Show


class Writer:
    def __init__(
        self, output: Output, names: ParagraphNames, find_picture: Callable[[str], Picture | None]
    ) -> None:
        self._output, self._names, self._find_picture = output, names, find_picture
        self._format = CodeFormatter(output.language)
        self._reported: set[tuple[Origin, str]] = set()
        self._doubted: set[tuple[str, str]] = set()
        self._changed_by_actions: set[str] = set()
        self._line: list[Inline] = []
        self._indent = ""
        self._written = 0

    def comment(self, text: str, origin: Origin) -> None:
        for line in filter(str.strip, text.split("\n")):
            self._output.add(f"{self._indent}// {line.rstrip()}", origin)

    def paragraph(self, body: list[Node]) -> None:
        self._changed_by_actions = changed_by_actions(body)
        self._block(body)

    def _block(self, body: list[Node]) -> bool:
        """Whether it always leaves. What follows a jump is never seen, and becomes comments."""
        for index, node in enumerate(body):
            if self._node(node):
                self._block([*nodes.as_comments(body[index + 1 :])])
                return True
        self._end_line()
        return False

    def _add(self, line: str, origin: Origin, within: Locator | None = None) -> None:
        self._output.add(self._indent + line, origin, within)
        self._written += 1

    def _nested(self, body: list[Node]) -> bool:
        self._indent += _INDENT
        leaves = self._block(body)
        self._indent = self._indent.removesuffix(_INDENT)
        return leaves

    def _node(self, node: Node) -> bool:
        match node:
            case nodes.Text() | nodes.Link() | nodes.Show():
                self._line.append(node)
            case nodes.Comment():
                self.comment(node.text, node.origin)
            case nodes.Untranslated():
                self._keep(node)
            case nodes.Let():
                value = self._format.term(node.value)
                self._add(self._format.code("let", name=node.name, value=value), node.origin)
            case nodes.Set():
                # A change amid a sentence goes above it, unless the sentence shows a number.
                if not self._is_midway():
                    self._end_line()
                self._add(self._format.change(node), node.origin)
            case _:
                self._end_line()
                return self._whole_lines(node)
        return False

    def _is_midway(self) -> bool:
        words = nodes.words_of(self._line[-2:]).rstrip()
        shows = any(isinstance(each, nodes.Show) for each in self._line)
        return not shows and bool(re.match(r"[\w,;—]", words[-1:])) and len(self._line) < 100

    def _whole_lines(self, node: Node) -> bool:
        match node:
            case nodes.If():
                return self._if(node.branches)
            case nodes.Goto():
                self._add(f"-> {self._names[node.target]}", node.origin)
            case nodes.End():
                self._add(self._output.say("importing.code-end"), node.origin)
            case nodes.Image():
                self._image(node)
            case nodes.Break(is_rule=True):
                self._add("* * *", node.origin)
        return isinstance(node, nodes.Goto | nodes.End)

    def _keep(self, node: nodes.Untranslated) -> None:
        self.comment(f"TWINE: {node.source}", node.origin)
        # A header's macro stands in every paragraph, and is counted once.
        if (node.origin, node.source) not in self._reported:
            self._reported.add((node.origin, node.source))
            self._output.counts["twine.count-macros"] += 1
        if node.doubt:
            self._doubt(node.doubt, node.source, node.origin)

    def _doubt(self, what: str, source: str, origin: Origin) -> None:
        """Once for all the places that read alike, or they would drown the rest."""
        if (what, source) in self._doubted:
            return
        self._doubted.add((what, source))
        text = " ".join(source[:_EXCERPT].split()) + "…" * (len(source) > _EXCERPT)
        message, hint = Message(f"twine.doubt-{what}", text=text), Message(f"twine.settle-{what}")
        self._output.doubt("not-imported", origin, message, hint, indent=self._indent)

    def _image(self, node: nodes.Image) -> None:
        if picture := self._find_picture(node.source):
            picture = picture._replace(description=node.description)
            self._output.picture(picture, node.origin, self._indent)
            self._written += 1
        else:
            address = "" if node.source.startswith("data:") else node.source
            self.comment(f"{node.description} {address}".strip(), node.origin)
            self._doubt("picture", node.source, node.origin)

    def _if(self, branches: list[nodes.Branch]) -> bool:
        branches = list(branches)
        while branches and _is_silent(branches[-1].body):
            self._block(branches.pop().body)
        if not branches:
            return False
        first = branches[0]
        if first.test and len(branches) == 2 and not branches[1].test and _is_silent(first.body):
            self._block(first.body)
            opposite = negated(first.test)
            branches = [first := replace(branches[1], test=opposite)]
        seen = [each for each in first.body if not nodes.is_blank(each)]
        # A guard is judged again after each action, and Twine's condition only once.
        is_guard = first.test != ONCE and not (
            first.test and first.test.names & self._changed_by_actions
        )
        if is_guard and len(branches) == len(seen) == 1 and isinstance(seen[0], nodes.Link):
            self._choice(seen[0], first.test)
            return False
        leaves = [self._branch(each, each is first) for each in branches]
        return all(leaves) and branches[-1].test is None

    def _branch(self, branch: nodes.Branch, is_first: bool) -> bool:
        if branch.test is None or branch.test == ONCE:
            head = self._format.code("once" if branch.test else "else")
        else:
            test = self._format.term(branch.test)
            head = self._format.code("if" if is_first else "else-if", test=test)
        self._add(head, branch.origin)
        written = self._written
        leaves = self._nested(branch.body)
        if self._written == written:
            self._add(_INDENT + self._format.code("allow", code="empty-block"), branch.origin)
        return leaves

    def _end_line(self) -> None:
        line, self._line = self._line, []
        links = [each for each in line if isinstance(each, nodes.Link)]
        shows = any(isinstance(each, nodes.Show) for each in line)
        words = "".join(each.text for each in line if isinstance(each, nodes.Text))
        if shows:
            for medium in ("screen", "paper"):
                self._add(self._format.code(medium), line[0].origin)
                self._indent += _INDENT
                self._prose([self._unlinked(each, medium) for each in line])
                self._indent = self._indent.removesuffix(_INDENT)
        elif not links or re.search(r"\w", re.sub(r"^\s*\d{1,2}[.)]\s*$", "", words)):
            self._prose([each if _fits_inline(each) else self._unlinked(each) for each in line])
            links = [each for each in links if not _fits_inline(each)]
        for link in links:
            self._choice(link)

    def _unlinked(self, node: Inline, medium: str = "screen") -> Inline:
        if isinstance(node, nodes.Show) and medium == "paper":
            return nodes.Text(node.origin, f"({self._format.term(node.value)})")
        return nodes.Text(node.origin, node.text) if isinstance(node, nodes.Link) else node

    def _prose(self, line: list[Inline]) -> None:
        runs: list[Run] = []
        marks, origins, length = [], {}, 0
        for node in line:
            if isinstance(node, nodes.Text):
                text = re.sub(r"\s+", " ", node.text)
                text = text.lstrip() if not runs or runs[-1].text.endswith(" ") else text
                runs += [Run(text, node.em, node.strong)] if text else []
                length += len(text)
            else:
                origins[length] = node.origin
                marks.append(Mark(length, length := length + 1, self._mark(node)))
                runs.append(Run("·"))
        marked, indent = prose_line(runs, marks), len(self._indent)

        def origin_of(start: int, end: int) -> Origin:
            return origins.get(marked.before(start - indent, end - indent)[0], line[0].origin)

        if runs:
            self._add(marked.text.rstrip(), line[0].origin, origin_of)

    def _mark(self, node: nodes.Link | nodes.Show) -> str:
        if isinstance(node, nodes.Show):
            return f"{{{self._format.term(node.value)}}}"
        name = self._names[node.target or ""]
        if node.text.isdigit() and node.text == node.target:
            return f"[[{name}]]"
        return f"[[{self._label(node)} -> {name}]]"

    def _label(self, link: nodes.Link) -> str:
        words = " ".join(link.text.split())
        if not words:
            return self._format.phrase("go-on")
        pieces = re.split(r"(^\(|[\[\]→]|(?<=[-‐‑–—−])>)", words)
        return "".join(f"\\{each}" if at % 2 else escaped(each) for at, each in enumerate(pieces))

    def _choice(self, link: nodes.Link, test: Term | None = None) -> None:
        guards = [self._format.code("guard", test=self._format.term(test))] if test else []
        jumps = nodes.contains(link.body, nodes.Goto)
        stays = link.target is None and not jumps
        guards += [self._format.code("repeat")] if link.repeats and stays else []
        bracket = f"({', '.join(guards)}) " if guards else ""
        head = f"* {bracket}{self._label(link)}"
        if link.target is None:
            self._add(head, link.origin)
            self._nested(link.body)
        elif jumps:
            self._add(head, link.origin)
            self._nested([*link.body, nodes.Goto(link.origin, link.target)])
        else:
            self._add(f"{head} -> {self._names[link.target]}", link.origin)
            self._nested(link.body)


def _fits_inline(node: Inline) -> bool:
    """A link within prose has no block."""
    return not isinstance(node, nodes.Link) or (node.target is not None and not node.body)


def _is_silent(body: list[Node]) -> bool:
    return all(nodes.is_blank(each) or isinstance(each, nodes.Comment) for each in body)
