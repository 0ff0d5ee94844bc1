"""What the story formats share: links, emphasis, comments and HTML. One pass, with no recursion."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import ClassVar

from turnto.importing.formats.typography import shifted
from turnto.importing.output import Origin
from turnto.importing.twine import nodes
from turnto.importing.twine.code_parser import arguments, fields, read_assignment, read_term
from turnto.importing.twine.nodes import Node
from turnto.importing.twine.story import Passage, attributes, unescaped, without_entities
from turnto.importing.twine.terms import Term

LINK = r"\[\[(?!\[)(?:[^\[\]\n]|\[(?!\[)|\](?!\]))++\]\]"
_CONTROLS = "audio|video|source|iframe|input|select|textarea|progress|meter|canvas|svg|embed|object"
_ELEMENTS = (
    f"{_CONTROLS}|article|aside|dd|details|dl|dt|figcaption|figure|footer|form|header|main|nav|"
    r"option|summary|[a-z][\w-]*+(?=\s++[\w@-]++=)|(?<=/)[a-z][\w-]*+|"
    "a|abbr|b|big|blockquote|br|button|center|cite|code|del|div|em|font|h[1-6]|hr|i|"
    "img|ins|label|li|mark|ol|p|pre|q|s|script|section|small|span|strike|strong|"
    r"style|sub|sup|table|tbody|td|th|thead|tr|tt|u|ul|tw-[\w-]++"
)
_SHARED = {
    "link": LINK,
    "comment": "<!--",
    "tag": rf"""(?i:</?(?:{_ELEMENTS})(?:\s(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)?/?>)""",
    "address": r"\bhttps?://(?:(?!//)[^\s<>\[\]])++",
    "rule": r"^[ \t]*+(?:-{3,}+|\* ?\* ?\*)[ \t]*+$",
    "joint": r"\\[ \t]*+\n|\n\\",
    "line_end": r"\n",
}
_BLOCKS = re.compile("br|p|div|h[1-6r]|li|tr|blockquote|center|section")
_TAG_STYLES = {
    **dict.fromkeys(("i", "em", "cite"), "em"),
    **dict.fromkeys(("b", "strong"), "strong"),
    **dict.fromkeys(("s", "strike", "del"), "struck"),
    **{"sup": "raised", "sub": "lowered"},
}
_EXTERNAL = re.compile(
    r"(?:https?|ftp|file)://|mailto:|www\.|[-\w./]+\.(?:com|org|net|io|ru|html?|pdf)(?:/|$)", re.I
)
_SCRIPTED = re.compile(r"\son[a-z]+\s*=|\s(?:@|sc-eval:)\w|\shidden[\s>=]|display\s*:\s*none", re.I)
"""Attributes that make an element do something, or hide it."""
TEMPORARY = r"(?<![\w_])_[^\W\d_]\w*+"
_LONGEST_EMPHASIS = 3000
_DEEPEST = 16


@dataclass
class Frame:
    """A hook or a macro that is still open."""

    closer: str
    finish: Callable[[list[Node]], list[Node]]
    body: list[Node] = field(default_factory=list)


class Markup:
    """Alone, it reads the formats that are Markdown with code in it, such as Snowman."""

    marks: ClassVar[dict[str, str]] = {
        "variables": r"\A(?:[^\n:]++:[^\n]*+\n++)++--$",
        "template": "<%",
        "unprinted": r"^\[(?i:JavaScript|CSS|note[^\]\n]*+)\]$(?:\n(?!\[[^\[\]\n]*+\]$).*+)*+",
        "modifier": r"^\[[A-Za-z][^\[\]\n]*+\]$",
        "insert": r"\{[A-Za-z_][^{}\n]*+\}",
        "heading": r"^#{1,6}+ ",
        "emphasis": r"\*{1,3}+|(?<!\w)_|_(?!\w)",
    }
    """The method that reads each mark, and the mark's pattern."""
    mark_styles: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("//", "*", "_"), "em"),
        **dict.fromkeys(("''", "**"), "strong"),
        **{"***": "both", "~~": "struck", "^^": "raised"},
    }
    is_harlowe = False
    jumps_wait = False
    """A goto lets the rest of the code run first."""

    def __init__(self, passage: Passage, known: Container[str]) -> None:
        self.passage, self.text, self.known = passage, passage.text, known
        self.start = self.position = 0
        self.frames = [Frame("", list)]
        self.styles: dict[str, str] = {}
        self.collapses = int("nobr" in passage.tags)
        self._absent: set[str] = set()

    def read(self) -> list[Node]:
        pattern = _pattern(*(_SHARED | self.marks).items())
        while mark := pattern.search(self.text, self.position):
            self._plain(mark.start())
            self.start, self.position = mark.span()
            getattr(self, f"on_{mark.lastgroup}")(mark[0])
        self._plain(len(self.text))
        while len(self.frames) > 1:
            self.close()
        return self.frames[0].body

    def _plain(self, end: int) -> None:
        self.start, self.position = self.position, end
        self.say(without_entities(self.source))

    @property
    def source(self) -> str:
        return self.text[self.start : self.position]

    @property
    def origin(self) -> Origin:
        return self.passage.origin(self.start, self.position)

    def add(self, *added: Node) -> None:
        self.frames[-1].body += added

    def say(self, words: str) -> None:
        styles = set(self.styles.values())
        if "struck" in styles and words.strip():
            self.add(nodes.Untranslated(self.origin, words, doubt="struck"))
        elif words:
            words = shifted(words, "raised") if "raised" in styles else words
            words = shifted(words, "lowered") if "lowered" in styles else words
            em, strong = (not styles.isdisjoint((each, "both")) for each in ("em", "strong"))
            self.add(nodes.Text(self.origin, words, em, strong))

    def keep(self, doubt: str | None = "macro") -> None:
        self.add(nodes.Untranslated(self.origin, self.source, doubt=doubt))

    def open(self, closer: str, finish: Callable[[list[Node]], list[Node]]) -> None:
        if len(self.frames) < _DEEPEST:
            self.frames.append(Frame(closer, finish))
        else:
            self.keep()

    def close(self) -> None:
        frame = self.frames.pop()
        self.add(*frame.finish(frame.body))

    def reach(self, closer: str) -> bool:
        """Closes whatever was left open within the frame that this closer belongs to."""
        if all(frame.closer != closer for frame in self.frames):
            return False
        while self.frames[-1].closer != closer:
            self.close()
        return True

    def until(self, closer: str) -> str | None:
        """Moves past the closer, and gives what came before it. With none, the opener is text."""
        end = -1 if closer in self._absent else self.text.find(closer, self.position)
        if end < 0:
            self._absent.add(closer)
            self.say(self.source)
            return None
        inside, self.position = self.text[self.position : end], end + len(closer)
        return inside

    def term(self, code: str) -> Term:
        return read_term(code, self.is_harlowe)

    def assignments(self, code: str) -> list[Node]:
        return [
            nodes.Set(self.origin, each, *read_assignment(each, self.is_harlowe))
            for whole in arguments(code)
            for each in fields(whole)
        ]

    def goto(self, target: Term) -> Node:
        if target.kind == "either":
            options = [[self.goto(each)] for each in target.parts]
            return nodes.RandomChoice(self.origin, self.source, options)
        if target.kind == "text" and target.text.strip():
            return nodes.Goto(self.origin, self.named(target.text) or target.text)
        if target.kind == "previous":
            return nodes.Goto(self.origin, nodes.BACK)
        return nodes.Untranslated(self.origin, self.source)

    def show(self, value: Term) -> None:
        if value.kind == "text" and not re.search(r"\[\[|<|\(\S+:", value.text):
            self.say(value.text)
        elif value.kind == "either":
            options = []
            for part in value.parts:
                self.frames.append(Frame("", list))
                self.show(part)
                options.append(self.frames.pop().body)
            self.add(nodes.RandomChoice(self.origin, self.source, options))
        elif value.kind == "text":
            inner = Passage(self.passage.name, [], value.text, self.origin, self.origin.line)
            self.add(*type(self)(inner, self.known).read())
        else:
            self.add(nodes.Show(self.origin, self.source, value))

    def include(self, passage: Term) -> None:
        self.add(nodes.Include(self.origin, self.source, self.named(passage.text) or passage.text))

    def named(self, target: str) -> str | None:
        spellings = (target, target.strip(), unescaped(target.strip()), target.strip(" \"'"))
        return next((each for each in spellings if each in self.known), None)

    def readings(self, inside: str) -> list[tuple[str, str]]:
        """Words and target, as Twine prefers them: the last `->`, the first `<-`, the last `|`."""
        splits = (inside.rpartition("->"), inside.partition("<-")[::-1], inside.rpartition("|"))
        return [*((words, target) for words, sign, target in splits if sign), (inside, inside)]

    def link(self, source: str) -> Node:
        inside, setter = source[2:-2], ""
        if "][" in inside and not any(self.named(each) for _, each in self.readings(inside)):
            inside, _, setter = inside.partition("][")
        readings = self.readings(inside)
        leading = (it for it in readings if self.named(it[1]) or _EXTERNAL.match(it[1].strip()))
        words, target = next(leading, readings[0])
        found, target = self.named(target), target.strip()
        words = found if found and words.strip() == target else self.label(words)
        if not found and not target:
            shown = nodes.Text(self.origin, words)
            return nodes.Untranslated(self.origin, source, [shown], "no-target")
        if not found and _EXTERNAL.match(target):
            return nodes.Text(self.origin, words if words == target else f"{words} ({target})")
        body = self.assignments(setter)
        if not found and re.search(r"\$\w|^_\w|^[\w.]+\(|^setup\.", target):
            return nodes.Link(self.origin, words, None, [*body, self.goto(self.term(target))])
        return nodes.Link(self.origin, words, found or target, body)

    def label(self, words: str) -> str:
        """A link's words, without their markup."""
        bare = re.sub(_SHARED["tag"], "", words).strip()
        styled = re.fullmatch(r"(//|''|\*\*?)(.+)\1", bare)
        return without_entities(styled[2] if styled else bare)

    def on_link(self, source: str) -> None:
        if self.text.startswith("]", self.position) and any(
            self.named(target) for _, target in self.readings(source[2:-1])
        ):
            self.position += 1
        self.add(self.link(self.source))

    def on_comment(self, opener: str) -> None:
        if (words := self.until({"<!--": "-->", "/*": "*/", "/%": "%/"}[opener])) is not None:
            self.add(nodes.Comment(self.origin, words))

    def on_verbatim(self, opener: str) -> None:
        self.say(self.until({"{{{": "}}}", "<nowiki>": "</nowiki>"}.get(opener, opener)) or "")

    def on_template(self, _: str) -> None:
        if self.until("%>") is not None:
            self.keep()

    def on_modifier(self, _: str) -> None:
        self.keep()

    on_variables = on_unprinted = on_insert = on_modifier

    def on_variable(self, source: str) -> None:
        self.show(self.term(source))

    def on_temporary(self, source: str) -> None:
        """Prose has underscores too, so it is a variable only if this passage gives it a value."""
        if source in self._temporaries:
            self.on_variable(source)
        else:
            self.say(source)

    @cached_property
    def _temporaries(self) -> set[str]:
        code = re.findall(
            r"(?:<<|\()(?:set|run|put|for|loop|capture)\b[^\n]{0,300}?(?:>>|\))", self.text
        )
        return set(re.findall(TEMPORARY, " ".join(code)))

    on_address = say

    def on_rule(self, _: str) -> None:
        self.add(nodes.Break(self.origin, is_rule=True))

    def on_joint(self, _: str) -> None:
        """The mark only lays out the source or the page, and prints nothing."""

    def on_line_end(self, _: str) -> None:
        self.styles.pop("heading", None)
        self.add(nodes.Text(self.origin, " ") if self.collapses else nodes.Break(self.origin))

    def on_heading(self, _: str) -> None:
        self.styles["heading"] = "strong"

    def on_emphasis(self, mark: str) -> None:
        if self.styles.pop(mark, None) is not None:
            return
        end = self.text.find(mark, self.position, self.position + _LONGEST_EMPHASIS)
        inside = self.text[self.position : max(end, 0)]
        is_loose = mark[0] in "*_=" and (
            "\n" in inside
            or inside != inside.strip()
            or self.text[self.start - 1 : self.start].isdigit()
        )
        if inside and not is_loose:
            self.styles[mark] = self.mark_styles.get(mark, "")
        else:
            self.say(mark)

    def on_tag(self, source: str) -> None:
        element = re.split(r"[\s/>]", source.lstrip("</"), maxsplit=1)[0].lower()
        is_end, given = source[1] == "/", attributes(source)
        target = given.get("data-passage", "")
        target = self.named(target) or target.strip()
        if _BLOCKS.fullmatch(element):
            self.add(nodes.Break(self.origin, is_rule=element == "hr"))
        if style := "strong" if re.fullmatch(r"h\d", element) else _TAG_STYLES.get(element):
            self.styles[element] = style
        if _SCRIPTED.search(source):
            self.keep()
        if is_end:
            self.styles.pop(element, None)
            if self.reach(f"<{element}>"):
                self.close()
        elif element in ("script", "style"):
            if self.until(f"</{element}>") is not None:
                self.keep(None if element == "style" else "macro")
        elif element == "img":
            self.add(nodes.Image(self.origin, given.get("src", ""), given.get("alt", "")))
            if target:
                self.add(nodes.Link(self.origin, given.get("alt", target), target))
        elif target:
            setter = self.assignments(given.get("data-setter", ""))
            link = nodes.Link(self.origin, "", target, setter)
            self.open(f"<{element}>", partial(_labelled, link))
        elif element == "a" and _EXTERNAL.match(given.get("href", "")):
            address = nodes.Text(self.origin, f" ({given['href']})")
            self.open("<a>", lambda body: [*body, address])
        elif element in ("td", "th"):
            self.say(" ")
        elif re.fullmatch(_CONTROLS, element):
            self.keep()


def _labelled(link: nodes.Link, body: list[Node]) -> list[Node]:
    link.text = "".join(each.text for each in body if isinstance(each, nodes.Text))
    return [*(each for each in body if not isinstance(each, nodes.Text)), link]


@cache
def _pattern(*marks: tuple[str, str]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>{each})" for name, each in marks), re.M)
