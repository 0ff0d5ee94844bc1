"""A paragraph's tree as what a reader of the printed page is told."""

from collections.abc import Container, Mapping
from itertools import zip_longest
from typing import assert_never

from turnto.codegen.paper_text import BookWording, PaperLine
from turnto.model.asides import asides_of
from turnto.model.book import Book
from turnto.model.flow import (
    Pauses,
    added_choices,
    always_leaves,
    heading_boxes,
    offers_choices,
    pauses,
)
from turnto.model.image import Image
from turnto.model.operands import names_used
from turnto.model.stale_conditions import stale_branches
from turnto.model.ticks import row_in
from turnto.paper.document import Block, Break, Figure, Grid, Line, Option, Passage, Section, Table
from turnto.paper.maps import print_map
from turnto.syntax import ast
from turnto.syntax.traversal import blocks, clauses, links, statements
from turnto.wording.phrases import (
    Run,
    Text,
    capitalised,
    joined,
    plain,
    sentence,
    stopped,
    unstopped,
)

_MOST_CLAUSES = 3
_STOPS = (".", "!", "?", "…")


def print_lines(lines: list[PaperLine]) -> list[Block]:
    printed: list[Block] = []
    for kind, cells, drawn in lines:
        if drawn:
            printed.append(print_map(drawn))
        elif kind not in ("head", "row"):
            printed.append(Line("prose" if kind == "prose" else "instruction", cells[0]))
        else:
            if printed and isinstance(last := printed[-1], Line) and last.kind == "instruction":
                last.kind = "lead"
            printed.append(Grid([(kind == "head", cells)]))
    return _run_together(printed)


def _continues(table: Grid, more: Grid) -> bool:
    """A header below ordinary rows begins another table."""
    (is_all_header, _), (is_header, _) = table.rows[-1], more.rows[0]
    return is_all_header or not is_header


def _has_table(statement: ast.Statement) -> bool:
    return isinstance(statement, ast.Branching) and bool(statement.outcomes) and not statement.asked


def _is_printed(statement: ast.Statement) -> bool:
    if statement.said:
        return _has_table(statement) or bool(
            isinstance(statement, ast.RuleCall) and statement.inserts
        )
    if isinstance(statement, ast.Medium):
        return statement.medium == "paper"
    if isinstance(statement, ast.Secret):
        return (
            statement.target.is_external if statement.wording is None else bool(statement.wording)
        )
    return not isinstance(statement, ast.Allow | ast.DataLine)


class Printer:
    def __init__(
        self,
        book: Book,
        wording: BookWording,
        waiting: Pauses,
        boxes: Mapping[ast.Branch, str],
    ) -> None:
        self.book = book
        self.wording = wording
        self.say = wording.phrases.say
        # A secret is the reader's to find, so nothing is said of passing one by. Nor is
        # anything added to the author's own offer, which "How to play" explains.
        self.pauses = {node for node, kinds in waiting.items() if kinds - {"secret", "words"}}
        self.boxes = boxes
        self.number = 0
        """That of the paragraph or the aside that is being printed."""
        self.stale: Container[ast.Branch] = ()
        """The branches whose conditions an action would seem to change."""
        self.asides: Mapping[ast.Branch, int] = {}
        self.moved: dict[int, list[Block]] = {}

    def block(self, block: ast.Block) -> list[Block]:
        printed: list[Block] = []
        shown = [statement for statement in block if _is_printed(statement)]
        for index, statement in enumerate(shown):
            previous = shown[index - 1] if index else None
            following = shown[index + 1] if index + 1 < len(shown) else None
            if self._is_fallback_jump(previous, statement):
                continue
            if statement in self.pauses and not statement.said:
                lead = self.say(_lead_past(previous))
                if isinstance(statement, ast.Jump) and statement.wording is None:
                    printed.append(Line("condition", self._then(lead, self._inline([statement]))))
                    continue
                printed.append(self._pause(lead, self.say("flow.read-on"), shown[index:]))
            printed += self._statement(statement, following)
        return _run_together(printed)

    def _pause(self, lead: Text, going_on: Text, rest: ast.Block) -> Line:
        """Where the reader may yet choose again, it must say that what went before is closed."""
        is_final = always_leaves(rest) and not offers_choices(rest)
        closing = [] if is_final else self.say("flow.closed")
        return Line("lead", joined([self._then(lead, going_on), closing], " "))

    def _statement(self, statement: ast.Statement, following: ast.Statement | None) -> list[Block]:
        match statement:
            case ast.Row():
                return [Grid([(statement.is_head, [*map(self.wording.prose, statement.cells)])])]
            case ast.Prose():
                return [Line("prose", self.wording.prose(statement.shown))]
            case ast.Picture():
                image = self.book.images[statement.span]
                assert isinstance(image, Image)
                return [Figure(image, statement.caption)]
            case ast.SceneBreak():
                return [Break()]
            case ast.Medium():
                return self.block(statement.body)
            case ast.Choice():
                return [self._option(statement)]
            case ast.Conditional():
                return self._conditional(statement, following)
            case ast.Roll() | ast.RuleCall():
                return self._branching(statement, following)
            case ast.End():
                own = statement.wording
                usual = self.say("end.final" if statement.final else f"end.{statement.ending}")
                text = usual if own is None else self.wording.prose(own)
                return [Line("ending", text)] if text else []
            case ast.Secret():
                return [Line("instruction", self.wording.secret(statement))]
            case ast.Jump() | ast.Detour():
                return [Line("instruction", self._turning(statement))]
            case ast.Change() | ast.Set() | ast.Visit() | ast.Let() | ast.Return() | ast.Tick():
                text = self.wording.instruction(statement)
                return [Line("instruction", text)] if text else []
            case ast.Guarded() | ast.Allow() | ast.Prelude() | ast.Broken():
                return []
        assert_never(statement)

    def _turning(self, statement: ast.Jump | ast.Detour) -> Text:
        """Whatever the author's wording, the reader cannot do without the number."""
        if own := self.wording.prose(statement.wording or []):
            if _leads_to(own, statement.target):
                return own
            return joined([own, sentence(self.wording.jump(statement.target))], " ")
        text = sentence(joined(self.wording.clauses(statement) or [], " "))
        if isinstance(statement, ast.Detour):
            return joined([text, self.say("flow.after-detour")], " ")
        return text

    def _inline(self, block: ast.Block) -> Text:
        """A short block of commands as the rest of a sentence; nothing if it needs more room."""
        parts: list[Text] = []
        for statement in filter(_is_printed, block):
            if statement.wording == [] and not isinstance(
                statement, ast.Jump | ast.Detour | ast.Branching
            ):
                continue
            own = self.wording.clauses(statement)
            if own is None or statement.wording is not None:
                return []
            if isinstance(statement, ast.Roll | ast.Detour):
                return []
            parts += own
        if len(parts) > _MOST_CLAUSES or any(":" in plain(each) for each in parts[:-1]):
            return []
        return joined(parts, self.wording.phrases.raw("flow.then"))

    def _short(self, block: ast.Block) -> Text:
        return [] if any(statement in self.pauses for statement in block) else self._inline(block)

    def _then(self, lead: Text, rest: Text) -> Text:
        key = "flow.if-list-then" if ";" in plain(lead) else "flow.if-then"
        if lead == self.say("flow.otherwise"):
            key = "flow.otherwise-then"
        return sentence(self.say(key, lead=lead, rest=rest))

    def _option(self, choice: ast.Choice) -> Option:
        text = unstopped(self.wording.prose(choice.parts))
        rest = self._short(choice.body)
        body = [] if rest else self.block(choice.body)
        if not text:
            text, rest = capitalised(rest or self.say("choice.this-way")), []
        once = self.wording.once(choice.guards) if choice.guards.once else []
        if note := joined([once, self.wording.guards(choice.guards)], "; "):
            text = self.say("choice.guarded", text=text, note=note)
        if once:
            text = [Run("", box=True), Run("\N{NO-BREAK SPACE}"), *text]
        after = [] if always_leaves(choice.body) else self.say(_after_action(choice))
        is_closed = plain(text).rstrip('"”’»').endswith(_STOPS)
        if body:
            body += [Line("instruction", after)] if after else []
            return Option(text if is_closed else [*text, Run(":")], _run_together(body))
        if is_closed:
            text = joined([text, rest and sentence(rest)], " ")
        else:
            text = stopped(self.say("choice.then", text=text, rest=rest) if rest else text)
        return Option(joined([text, after], " "), [])

    def _conditional(
        self, conditional: ast.Conditional, following: ast.Statement | None
    ) -> list[Block]:
        printed: list[Block] = []
        for index, branch in reversed(list(enumerate(conditional.branches))):
            earlier = conditional.branches[:index]
            printed = self._branch(branch, earlier, is_last=not printed) + printed
        if following is None or not printed:
            return printed
        branches = conditional.branches
        if not all(always_leaves(branch.body) for branch in branches):
            # "Read on" would seem to cancel any choices in the passage.
            if isinstance(printed[-1], Passage) and not _prints_choices([conditional]):
                printed.append(Line("lead", self.say("flow.either-way")))
            return printed
        if branches[-1].kind == "else":
            return printed
        rest = self.say("flow.read-on")
        if self._is_fallback_jump(conditional, following):
            rest = self._inline([following])
        lead = self._failing(branches, "flow.if-not" if len(branches) == 1 else "flow.if-none")
        closing = self._then(lead, rest)
        if isinstance(last := printed[-1], Line):
            return [*printed[:-1], Line("condition", joined([last.text, closing], " "))]
        return [*printed, Line("condition", closing)]

    def _is_fallback_jump(self, previous: ast.Statement | None, statement: ast.Statement) -> bool:
        """A jump after conditions that all leave is worded with them: "If not, turn to 12"."""
        return (
            isinstance(previous, ast.Conditional)
            and isinstance(statement, ast.Jump)
            and statement.wording is None
            and statement not in self.pauses
            and previous.branches[-1].kind != "else"
            and all(map(always_leaves, blocks(previous)))
        )

    def _box(self, branch: ast.Branch) -> Text:
        label = self.boxes[branch]
        return self.say("box.lettered" if label else "box.only", letter=label)

    def _failing(self, earlier: list[ast.Branch], phrase: str) -> Text:
        """How to say that none of the earlier branches was taken."""
        if len(earlier) == 1 and earlier[0].kind == "once":
            return self.say("box.ticked", box=self._box(earlier[0]))
        is_denial = len(earlier) == 1 and self.wording.conditions.is_denial(earlier[0].condition)
        return self.say("flow.otherwise" if is_denial else phrase)

    def _branch(self, branch: ast.Branch, earlier: list[ast.Branch], is_last: bool) -> list[Block]:
        rest = (
            self._set_aside(branch, is_last) if branch in self.asides else self._short(branch.body)
        )
        rest = [] if branch.kind == "while" else rest
        if branch.wording is not None:
            return self._reworded_branch(branch, rest)
        body = [] if rest else self.block(branch.body)
        if branch.kind == "once":
            box = self._box(branch)
            if branch in self.pauses:
                pause = self._pause(
                    self.say("flow.no-choice"), self.say("box.tick-now"), branch.body
                )
                lead = sentence(self.say("box.empty", box=box), ":")
                return [Line("lead", lead), Passage([pause, *self.block(branch.body)])]
            key = "box.tick-and" if rest else "box.tick-and-read" if body else "box.tick"
            lead = sentence(self.say(key, box=box, rest=rest), ":" if body else ".")
            return [Line("lead", lead), Passage(body)] if body else [Line("condition", lead)]
        if branch.condition is None:
            lead = self._failing(earlier, "flow.otherwise")
        else:
            clause = self.wording.conditions.clause(branch.condition)
            phrase = "flow.else-if" if earlier else "flow.if"
            phrase += "-before" * (branch in self.stale)
            lead = self.say("flow.while" if branch.kind == "while" else phrase, clause=clause)
        if body:
            return [Line("lead", sentence(lead, ":")), Passage(body)]
        if not rest and is_last:
            return []
        return [Line("condition", self._then(lead, rest or self.say("flow.nothing")))]

    def _set_aside(self, branch: ast.Branch, is_last: bool) -> Text:
        """Prints its passage under its own number, and gives the words that lead there."""
        home, self.number = self.number, self.asides[branch]
        passage = self.moved[self.number] = self.block(branch.body)
        comes_back = not always_leaves(branch.body) and not offers_choices(branch.body)
        if comes_back:
            passage.append(Line("instruction", self.say("flow.after-aside", number=_bold(home))))
        self.number = home
        # The passage may have changed what the other branches test.
        phrase = "flow.jump" if not comes_back else "flow.aside" if is_last else "flow.aside-only"
        words = self.say(phrase, number=_bold(self.asides[branch]))
        shares_results = not names_used(clauses(branch.body)) <= self.book.names.keys()
        return self.say("flow.keeping", rest=words) if shares_results else words

    def _reworded_branch(self, branch: ast.Branch, rest: Text) -> list[Block]:
        """The author's `as` stands for the "if …"; what then happens must still be printed."""
        own = self.wording.prose(branch.wording or [])
        body = self.block(branch.body)
        if len(branch.body) == 1 and isinstance(jump := branch.body[0], ast.Jump):
            body = [] if _leads_to(own, jump.target) else body
        if not body:
            return [Line("condition", own)] if own else []
        ending = plain(own)[-1:]
        if not rest:
            stop = [] if ending in (*_STOPS, ":", ",") else [Run(":")]
            return [Line("lead", own + stop), Passage(body)] if own else [Passage(body)]
        if ending in (":", ","):
            return [Line("condition", sentence(joined([own, rest], " ")))]
        if own and ending not in _STOPS:
            return [Line("condition", self._then(own, rest))]
        lead = self.say("flow.otherwise" if branch.kind == "else" else "flow.if-so")
        return [Line("condition", joined([own, self._then(lead, rest)], " "))]

    def _branching(self, roll: ast.Branching, following: ast.Statement | None) -> list[Block]:
        rows: list[tuple[Text, list[Block]]] = []
        # "Any other" only makes sense last.
        listed = roll.outcomes if _has_table(roll) else []
        for outcome in sorted(listed, key=lambda each: not (each.scores or each.name)):
            cell = self.block(outcome.body)
            if not always_leaves(outcome.body) and (following or not cell):
                onward = self.say("flow.below-table" if following else "flow.nothing")
                cell = _run_together([*cell, Line("instruction", sentence(onward))])
            rows.append((capitalised(self.wording.outcome(outcome, roll)), cell))
        text = [] if roll.said else self.wording.instruction(roll)
        printed: list[Block] = [Line("instruction", text)] if text else []
        if isinstance(roll, ast.RuleCall) and roll.wording is None and not roll.said:
            printed = print_lines(self.wording.paper_text.of_call(roll.call, roll.listed))
        for insert in roll.inserts if isinstance(roll, ast.RuleCall) else ():
            printed += self._insert(insert)
        printed += [Table(rows)] if rows else []
        for block, below in zip_longest(printed, printed[1:]):
            if isinstance(block, Line):
                block.kind = "lead" if isinstance(below, Table | Grid | Passage) else "condition"
        return printed

    def _insert(self, insert: ast.Insert) -> list[Block]:
        lead, rest = self.wording.insert(insert), self._inline(insert.body)
        if not rest and (body := self.block(insert.body)):
            return [Line("lead", sentence(lead, ":")), Passage(body)]
        return [Line("condition", self._then(lead, rest or self.say("flow.nothing-more")))]


def print_page(
    book: Book, wording: BookWording, page: ast.Page, kind: type[Printer] = Printer
) -> Section:
    return Section(None, page.title, kind(book, wording, {}, {}).block(page.body))


def print_paragraph(
    book: Book, wording: BookWording, section: ast.Paragraph, kind: type[Printer] = Printer
) -> list[Section]:
    """It, and then any asides of it that have numbers."""
    key = section.name.key
    branches = heading_boxes(section)
    letters = wording.phrases.raw("box.letters")
    row = [""] * row_in(section)
    labels = {
        branch: ""
        if len(branches) == 1 and not row
        else letters[index : index + 1] or str(index + 1)
        for index, branch in enumerate(branches)
    }
    printer = kind(book, wording, pauses(section.body), labels)
    printer.stale = stale_branches(section.body)
    printer.number = wording.numbers[key]
    if f"{key}#1" in wording.numbers:
        printer.asides = {each: wording.numbers[own] for each, own in asides_of(section).items()}
    printed = printer.block(section.body)
    return [
        Section(wording.numbers[key], section.title, printed, [*row, *labels.values()], key),
        *(Section(number, None, blocks, key=key) for number, blocks in printer.moved.items()),
    ]


def _bold(number: int) -> Text:
    return [Run(str(number), strong=True, number=number)]


def _lead_past(previous: ast.Statement | None) -> str:
    """The phrase for going on without what waits."""
    if previous and added_choices(previous):
        return "flow.when-done"
    is_link = type(previous) is ast.Prose and ast.Link in map(type, previous.shown)
    return "flow.otherwise" if is_link else "flow.no-choice"


def _leads_to(text: Text, target: ast.Target) -> bool:
    return any(run.target and run.target.key == target.key for run in text)


def _after_action(choice: ast.Choice) -> str:
    if choice.guards.repeat and not choice.guards.once:
        return "choice.again"
    return "choice.still-open" if _prints_choices(choice.body) else "choice.another"


def _prints_choices(block: ast.Block) -> bool:
    """Unlike `offers_choices`, it leaves out secrets and the choices that rules add."""
    return any(isinstance(each, ast.Choice) or links(each) for each in statements(block))


def _run_together(printed: list[Block]) -> list[Block]:
    """Short instructions share a line. One that holds a condition keeps a line to itself."""
    merged: list[Block] = []
    for block in printed:
        last = merged[-1] if merged else None
        if (
            isinstance(last, Line)
            and isinstance(block, Line)
            and last.kind == block.kind == "instruction"
        ):
            merged[-1] = Line("instruction", joined([last.text, block.text], " "))
        elif isinstance(last, Grid) and isinstance(block, Grid) and _continues(last, block):
            last.rows += block.rows
        else:
            merged.append(block)
    return merged
