"""The pieces of story text that forms share, and the paragraphs and names that they call for."""

import re
from collections.abc import Iterator
from functools import cached_property

from turnto.editor.insert.answers import Answers, CannotInsert
from turnto.editor.insert.placement import INDENT
from turnto.editor.rename import NAME, PARAGRAPH_NAME
from turnto.messages import Message
from turnto.model.book import Book, Volume
from turnto.names import fold
from turnto.syntax import ast, keywords
from turnto.syntax.lines import ARROW
from turnto.syntax.rules import tree

KINDS = ("codeword", "item", "flag", "stat", "counter")
_TESTS = ("has", "lacks", ">=", "<=", "=", "!=", ">", "<")
_LONGEST_LIST = 100


def quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def _unmarked(text: str) -> str:
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", text)
    return re.sub(ARROW, lambda arrow: f"{arrow[0][:-1]}\\{arrow[0][-1]}", text)


def as_words(text: str) -> str:
    """Within a choice or a link, where a bracket at the start would hold guards."""
    return "\\" * text.startswith("(") + _unmarked(text)


def as_prose(text: str) -> str:
    """On a line of its own, where a mark at the start would make it something else."""
    return re.sub(r"^(?:[=!?/]|\*(?=\s))", r"\\\g<0>", _unmarked(text))


def indented(lines: list[str]) -> list[str]:
    return [INDENT + each for each in lines]


class Writer:
    def __init__(self, book: Book, volume: Volume) -> None:
        self.book = book
        self.volume = volume
        self.paragraphs: dict[str, str] = {}
        """The names of those that must be created, by key."""
        self.declarations: dict[str, str] = {}
        """The lines that must be added, by the key of their names."""
        self._new_kinds: dict[str, str] = {}

    def word(self, keyword: str) -> str:
        return keywords.spelling(keyword, self.book.language)

    def command(self, keyword: str, *rest: str) -> str:
        return " ".join(filter(None, ["!", self.word(keyword), *rest]))

    def target(self, typed: str) -> str:
        name = typed.replace(" ", "_")
        key = self.volume.key(name)
        if key in self.book.paragraphs or self.book.is_unwritten(key):
            return name
        if not PARAGRAPH_NAME.fullmatch(name):
            raise CannotInsert("bad-paragraph-name", name=typed)
        return self.paragraphs.setdefault(key, name)

    def arrow(self, answers: Answers) -> str:
        typed = answers.text("target")
        return f" -> {self.target(typed)}" if typed else ""

    def branch(self, opening: str, answers: Answers) -> list[str]:
        """With the words that are read there, and where the reader goes next."""
        words = answers.text("words")
        return [opening + self.arrow(answers), *indented([as_prose(words)] if words else [])]

    def declared(self, name: str) -> ast.Declaration | None:
        variable = self.book.rules.variables.get(fold(name))
        theirs = self.book.names.get(self.book.rules.ids[variable]) if variable else None
        return self.book.names.get(fold(name), theirs)

    @cached_property
    def groups(self) -> dict[str, ast.Group]:
        """By one spelling each, which is in the book's language if there is such."""
        found: dict[str, tuple[str, ast.Group]] = {}
        is_russian = self.book.language == "ru"
        named = (each for each in self.book.declarations.groups.items() if NAME.fullmatch(each[0]))
        for key, group in sorted(named, key=lambda each: each[0].isascii() == is_russian):
            if not self.declared(key):
                found.setdefault(group.id, (key, group))
        return dict(found.values())

    def group(self, answers: Answers) -> str | None:
        """What was typed, if it names a group. That may take a word, as `blessing COMBAT` does."""
        typed = answers.text("name")
        first, *rest = typed.split(" ")
        group = self.book.declarations.groups.get(fold(first))
        if not group or self.declared(first) or self.declared(typed.replace(" ", "_")):
            return None
        return typed if not rest or (group.routine and group.routine.parameters) else None

    def known_names(self) -> Iterator[tuple[str, list[str]]]:
        """Each name and group that prose might speak of, with what it might be called."""
        for each in self.book.names.values():
            origin = each.origin
            if origin is None or origin.kind != "setting":
                spellings = [name.text for name in (origin.spellings if origin else [each.name])]
                name = origin.spelling(self.book.language) if origin else each.name.text
                yield name, [*spellings, *(each.label or "").split("|")]
        for key, group in self.groups.items():
            yield key, [key, *(group.label or "").split("|")]

    def name(self, answers: Answers, kind: str = "codeword") -> str:
        """One that is new is declared, as that kind unless the form says which."""
        typed = answers.needed("name", "need-name")
        name = typed.replace(" ", "_")
        if self.declared(name) or fold(name) in self.declarations:
            return name
        if not NAME.fullmatch(name):
            raise CannotInsert("bad-name", name=typed)
        kind, label = answers.text("kind") or kind, answers.text("label")
        labelled = f"{name} {quoted(label)}" if label and kind != "codeword" else name
        own = self.book.rules.commands.get(fold(kind))
        if kind in KINDS:
            start = f"= {answers.text('start') or 0}" if kind == "stat" else ""
            scores = answers.parts("scores") if kind == "flag" else []
            line = ", ".join([self.command(kind, labelled, start), *map(self._score, scores)])
        elif own and own.kind == "kind":
            traits = self.arguments(own, answers.part("arguments"), are_named=True)
            line = ", ".join([f"! {own.spelling(self.book.language)} {labelled}", *traits])
        else:
            raise CannotInsert("bad-answer", field="kind")
        self.declarations[fold(name)], self._new_kinds[fold(name)] = line, kind
        return name

    def _score(self, answers: Answers) -> str:
        """What a flag adds to a stat while it is held."""
        return f"{self.name(answers, 'stat')} = {answers.needed('amount', 'need-number')}"

    def amount(self, answers: Answers) -> str:
        count = answers.text("amount")
        if group := self.group(answers):
            called = re.sub(" (.+)", r"(\1)", group)
            return f"{count} {self.word('of')} {called}" if count else group
        name = self.name(answers, "item")
        return f"{count} {name}" if count and (count != "1" or self.is_stat(answers)) else name

    def is_stat(self, answers: Answers) -> bool:
        name = answers.text("name").replace(" ", "_")
        if declared := self.declared(name):
            return declared.kind == "stat"
        return self._new_kinds.get(fold(name), answers.text("kind")) == "stat"

    def condition(self, answers: Answers) -> str:
        joint = self.word(answers.one_of("joint", "and", "or"))
        return f" {joint} ".join(map(self._test, answers.parts("tests")))

    def _test(self, answers: Answers) -> str:
        test = answers.one_of("test", *_TESTS)
        group = self.group(answers)
        if test in ("has", "lacks"):
            # In Russian "any" would have to agree with the group's gender.
            says_any = group and " " not in group and self.book.language == "en"
            has = f"{self.word('has')} {'any ' if says_any else ''}{group or self.name(answers)}"
            return has if test == "has" else f"{self.word('not')} {has}"
        name = group or self.name(answers, "stat")
        return f"{name} {test} {answers.needed('amount', 'need-number')}"

    def arguments(self, routine: tree.Routine, given: Answers, are_named: bool) -> list[str]:
        """`given` is by the parameters' main names."""
        found: list[str] = []
        for place, parameter in enumerate(routine.parameters):
            spelling = parameter.spelling(self.book.language)
            value = self._argument(parameter, given.part(parameter.name.text))
            if not value and parameter.default is None:
                raise CannotInsert("need-argument", name=spelling.replace("_", " "))
            # The first speaks for itself: `! fight "Troll", skill = 9`.
            is_bare = place == 0 and parameter.default is None and not are_named
            found += [value if is_bare else f"{spelling} = {value}"] if value else []
        return found

    def _argument(self, parameter: tree.Parameter, answers: Answers) -> str:
        kind, text = parameter.kind, answers.text("text")
        if answers.text("name"):
            own = parameter.own_kind.text if parameter.own_kind else None
            return self.name(answers, own or (kind if kind in KINDS else "item"))
        if kind == "condition":
            return self.word(text) if text in ("yes", "no") else self.condition(answers)
        if not text:
            return ""
        if kind == "paragraph":
            return self.target(text)
        if kind == "list":
            return self._list(text, answers.text("kind"), declares=parameter.default is None)
        return quoted(text) if kind == "text" and not parameter.own_kind else text

    def _list(self, text: str, kind: str, declares: bool) -> str:
        text = text[1:-1].strip() if re.fullmatch(r"\[[^\[\]]*\]", text) else text
        items = [each.strip() for each in text.split(",") if each.strip()]
        if declares and all(NAME.fullmatch(each.replace(" ", "_")) for each in items):
            names = (self.name(Answers({"name": each, "kind": kind}), "item") for each in items)
            text = ", ".join(names)
        elif len(text) > _LONGEST_LIST:
            text = "\\\n" + INDENT + text.replace("), ", f"), \\\n{INDENT}")
        return f"[{text}]"

    def new_paragraph(self, name: str, title: str = "") -> list[str]:
        """With a blank line to write on."""
        heading = f"== {name} {quoted(title)}" if title else f"== {name}"
        return ["", heading, "", Message("editor.new-paragraph").render(self.book.language)]
