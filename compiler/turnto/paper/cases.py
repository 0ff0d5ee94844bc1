"""Conditions and outcomes on the page: as sentences, as passages with side rules, or as a table."""

from abc import ABC, abstractmethod
from itertools import zip_longest

from turnto.codegen.paper_text import BookWording
from turnto.model.flow import always_leaves
from turnto.model.joined_conditions import facts_of
from turnto.model.layout import Case, Layout
from turnto.model.results import Results
from turnto.model.shapes import has_table, is_branch_printed, is_certain, listed_outcomes, printed
from turnto.paper.document import Block, Grid, Line, Passage, Table
from turnto.paper.lines import print_lines, run_together
from turnto.syntax import ast
from turnto.syntax.traversal import has_dice
from turnto.wording.phrases import (
    STOPS,
    Run,
    Text,
    capitalised,
    ends_sentence,
    joined,
    plain,
    sentence,
    uncapitalised,
)


class CasePrinter(ABC):
    def __init__(self, wording: BookWording, layout: Layout, results: Results) -> None:
        self.wording = wording
        self.say = wording.phrases.say
        self.leads = wording.leads
        self.layout = layout
        self.results = results
        self.boxes: dict[ast.Branch, str] = {}
        """The letter of each `once`; a lone box has none."""

    @abstractmethod
    def block(self, block: ast.Block) -> list[Block]: ...

    @abstractmethod
    def short(self, block: ast.Block) -> Text:
        """A few commands as the rest of a sentence; nothing if the block needs more room."""

    @abstractmethod
    def set_aside(self, case: Case) -> Text:
        """If it is an aside, prints it under its number, and gives the words that lead there."""

    def rest_of(self, case: Case) -> Text:
        """The rest of the sentence that it opens; nothing if it is a passage, or is empty."""
        has_pause = self.layout.has_pause(case.body)
        return self.set_aside(case) or ([] if has_pause else self.short(case.body))

    @staticmethod
    def leads_to(text: Text, target: ast.Target) -> bool:
        return any(run.target and run.target.key == target.key for run in text)

    def _case(self, lead: Text, case: Case, if_empty: str) -> list[Block]:
        rest = self.rest_of(case)
        if not rest and (body := self.block(case.body)):
            return _passage(lead, body)
        if _is_sentence(lead):
            return [Line("condition", joined([lead, rest and sentence(rest)], " "))]
        return [Line("condition", self.leads.sentence(lead, rest or self.say(if_empty)))]

    def conditional(self, conditional: ast.Conditional, following: ast.Block) -> list[Block]:
        branches, silent = conditional.branches.copy(), self.results.silent
        while not is_branch_printed(branches[-1], silent):
            branches.pop()
        staying = [each for each in branches if not always_leaves(each.body)]
        reads_on = bool(following) and len(staying) == 1 and branches[-1].kind == "else"
        lines: list[Block] = []
        earlier: list[ast.Branch] = []
        skipped: list[ast.Condition] = []
        for index, branch in enumerate(branches):
            can_skip = not reads_on and all(x.wording is None for x in branches[index + 1 :])
            if can_skip and branch.condition and not is_branch_printed(branch, silent):
                skipped.append(ast.Not(branch.span, branch.condition))
                continue
            if branch.wording is not None:
                lines += self._reworded(branch)
            elif branch.kind == "once":
                lines += self._once(branch, reads_on)
            elif tests := [*skipped, *filter(None, [branch.condition])]:
                test = ast.Logic(branch.span, "and", tests) if tests[1:] else tests[0]
                is_alone = len(branches) == 1
                lines += self._if(branch, test, earlier, is_alone, reads_on)
            else:
                lines += self._case(self._other_case(earlier, lines), branch, "flow.nothing")
            earlier.append(branch)
        if following and not staying and branches[-1].kind in ("if", "once"):
            lines += self._going_on([] if skipped else earlier, lines, following)
        return run_together(lines, "condition")

    def _clause(self, condition: ast.Condition) -> Text:
        return self.wording.conditions.clause(self.results.within(condition))

    def _if(
        self,
        branch: ast.Branch,
        test: ast.Condition,
        earlier: list[ast.Branch],
        is_alone: bool,
        reads_on: bool,
    ) -> list[Block]:
        clause = self._clause(test)
        if branch.kind == "while":
            if rest := self.rest_of(branch):
                text = self.say("flow.while-short", clause=clause, rest=rest)
                return [Line("condition", sentence(text))]
            return self._case(self.say("flow.while", clause=clause), branch, "flow.nothing")
        # No reader for whom an earlier case held is still here, if those all lead away.
        is_else = not all(always_leaves(each.body) for each in earlier)
        lead = self.say("flow.else-if" if is_else else "flow.if", clause=clause)
        first = printed(branch.body, self.results.silent)[:1]
        is_plain = is_alone and len(facts_of(test)) == 1 and branch not in self.layout.asides
        if is_plain and self.layout.has_pause(first) and (rest := self.short(branch.body)):
            lead = self.say("flow.and-no-choice", lead=lead)
            return [Line("condition", self.leads.sentence(lead, rest))]
        return self._case(lead, branch, "flow.read-on" if reads_on else "flow.nothing")

    def _box(self, branch: ast.Branch) -> Text:
        label = self.boxes[branch]
        return self.say("box.lettered" if label else "box.only", letter=label)

    def _once(self, branch: ast.Branch, reads_on: bool) -> list[Block]:
        lead = self.say("box.empty", box=self._box(branch))
        if branch in self.layout.pauses:
            lead = self.say("flow.and-no-choice", lead=lead)
        rest = self.rest_of(branch)
        if not rest and (body := self.block(branch.body)):
            text = self.leads.then(lead, self.say("box.tick-and-read"))
            return _passage(text, body)
        aside = self.layout.asides.get(branch)
        if (aside and not aside.comes_back) or all(type(x) is ast.Jump for x in branch.body):
            rest = rest or (self.say("flow.read-on") if reads_on else [])
            ticking = self.say("box.tick-and" if rest else "box.tick", rest=rest)
        else:
            rest = rest if ast.End in map(type, branch.body) else self.leads.as_order(rest)
            ticking = self.leads.in_turn([self.say("box.tick"), rest])
        return [Line("condition", self.leads.sentence(lead, ticking))]

    def _other_case(self, earlier: list[ast.Branch], lines: list[Block]) -> Text:
        """The words for a reader who took none of the earlier branches."""
        only = earlier[0] if len(earlier) == 1 else None
        is_near = bool(lines) and isinstance(lines[-1], Line)
        if only and only.kind == "once":
            is_named = not is_near or only.wording is not None
            return self.say("box.ticked" if is_named else "box.it-ticked", box=self._box(only))
        is_near = is_near and not (only and self.layout.has_pause(only.body))
        if only and only.condition and only.wording is None and is_near:
            return self.leads.other_case(only.condition, self._clause(only.condition))
        return self.say("flow.otherwise")

    def _going_on(
        self, earlier: list[ast.Branch], lines: list[Block], following: ast.Block
    ) -> list[Block]:
        """What closes conditions that all lead away: "If not, turn to 12"."""
        has_pause = self.layout.has_pause(following)
        is_near = bool(lines) and isinstance(lines[-1], Line)
        is_exit = isinstance(following[-1], ast.Jump | ast.Return) and not has_pause
        rest = self.short(following) if is_exit else []
        below = following[0]
        own = self.wording.prose(below.shown if type(below) is ast.Prose else below.wording or [])
        is_plain = not (below in self.layout.pauses or type(below) is ast.Conditional)
        if not (rest or (is_near and is_plain and not self.leads.is_other_case(own))):
            return []
        lead = self._other_case(earlier, lines)
        if rest:
            following.clear()
        return [Line("condition", self.leads.sentence(lead, rest or self.say("flow.read-on")))]

    def _reworded(self, branch: ast.Branch) -> list[Block]:
        """The author's `as` stands for the "if …"; what then happens must still be printed."""
        own, rest = self.wording.prose(branch.wording or []), self.rest_of(branch)
        body = [] if rest else self.block(branch.body)
        only = branch.body[0] if len(branch.body) == 1 else None
        if not (rest or body) or (isinstance(only, ast.Jump) and self.leads_to(own, only.target)):
            return [Line("condition", own)] if own else []
        ending = plain(own)[-1:]
        if not rest:
            stop = [] if ending in (*STOPS, ":", ",") else [Run(":")]
            return [Line("lead", own + stop), Passage(body)] if own else [Passage(body)]
        if ending in (":", ","):
            return [Line("condition", sentence(joined([own, rest], " ")))]
        if own and ending not in STOPS:
            return [Line("condition", self.leads.sentence(own, rest))]
        lead = self.say("flow.otherwise" if branch.kind == "else" else "flow.if-so")
        return [Line("condition", joined([own, self.leads.sentence(lead, rest)], " "))]

    def branching(self, roll: ast.Branching, is_followed: bool) -> list[Block]:
        lines: list[Block] = []
        if isinstance(roll, ast.RuleCall) and roll.wording is None and not roll.said:
            call = self.results.within(roll.call)
            lines = print_lines(self.wording.paper_text.of_call(call, roll.listed))
        elif not roll.said and (text := self.wording.instruction(self.results.worded(roll))):
            lines = [Line("instruction", text)]
        for insert in roll.inserts if isinstance(roll, ast.RuleCall) else ():
            if insert.label != "" or printed(insert.body):
                lines += self._case(self.wording.insert(insert), insert, "flow.nothing")
        cases = [self._table(roll)] if has_table(roll) else self._outcomes(roll, is_followed)
        mute = [x.label == "" and not printed(x.body, self.results.silent) for x in roll.outcomes]
        if mute and all(mute):
            cases = []
        for line, below in zip_longest(lines, [*lines[1:], *cases[:1]]):
            if not isinstance(line, Line):
                continue
            if isinstance(below, Table | Grid | Passage):
                line.kind = "lead"
            elif (
                below or self.leads.has_conditions(line.text) or not ends_sentence(plain(line.text))
            ):
                # An instruction that ran on from it would seem to depend on it, or be part of it.
                line.kind = "condition"
        return [*lines[:-1], *run_together([*lines[-1:], *cases], "condition")]

    def _table(self, roll: ast.Branching) -> Table:
        nothing = Line("instruction", sentence(self.say("flow.nothing")))
        return Table(
            [
                (capitalised(self.wording.outcome(each, roll)), self.block(each.body) or [nothing])
                for each in listed_outcomes(roll)
            ]
        )

    def _outcomes(self, roll: ast.Branching, is_followed: bool) -> list[Block]:
        outcomes = [] if is_certain(roll) else listed_outcomes(roll)
        staying = [each for each in outcomes if not always_leaves(each.body)]
        reads_on = is_followed and len(staying) == 1
        told = [each for each in outcomes if reads_on or printed(each.body, self.results.silent)]
        if told and not (told[-1].scores or told[-1].name):
            told = outcomes  # "Otherwise" needs them all, and comes last.
        elif reads_on:
            told.sort(key=lambda each: not each.body)  # "Read on" is then next to what follows.
        if_empty = self.say("flow.read-on" if reads_on else "flow.nothing")
        lines: list[Block] = []
        said: list[tuple[Text, Text]] = []
        for index, outcome in enumerate(told):
            rest = self.rest_of(outcome)
            body = [] if rest else self.block(outcome.body)
            lead = self._outcome_lead(roll, outcome, told[:index], is_near=bool(said) and not body)
            if body:
                lines += [*self._sentences(roll, said), *_passage(lead, body)]
                said = []
            else:
                said.append((lead, rest or if_empty))
        return [*lines, *self._sentences(roll, said)]

    def _outcome_lead(
        self, roll: ast.Branching, outcome: ast.Outcome, earlier: list[ast.Outcome], is_near: bool
    ) -> Text:
        if outcome.label or isinstance(roll, ast.RuleCall):
            return self.wording.outcome(outcome, roll)
        # A reader who has followed the first case may have a new total in mind.
        is_stale = any(each.body and not always_leaves(each.body) for each in earlier)
        if not outcome.scores or is_stale:
            return self.say("flow.otherwise")
        key = "outcome.rolled" if isinstance(roll.value, ast.Dice) else "outcome.total"
        if not (has_dice(roll.value) or isinstance(roll.value, ast.Arithmetic)):
            key = "outcome.number"
        is_second = is_near and not earlier[-1].label
        return self.say(f"{key}-again" if is_second else key, scores=self.wording.scored(outcome))

    def _sentences(self, roll: ast.Branching, cases: list[tuple[Text, Text]]) -> list[Block]:
        """Of short outcomes, each a lead and its rest. Neighbours with one rest share it."""
        is_conditional = self.leads.is_conditional
        else_words = plain(self.say("score.otherwise"))
        may_merge = len(cases) > 2 or isinstance(roll, ast.RuleCall)
        merged: list[tuple[list[Text], Text]] = []
        for lead, rest in cases:
            is_alike = may_merge and merged and plain(merged[-1][1]) == plain(rest)
            is_else = plain(lead).lower() == else_words
            if is_alike and not is_else and self.leads.open_alike(merged[-1][0][0], lead):
                merged[-1][0].append(uncapitalised(lead))
            else:
                merged.append(([lead], rest))
        parts = []
        for leads, rest in merged:
            lead = self.leads.any_of(leads)
            if _is_sentence(lead):
                parts.append(joined([lead, capitalised(rest)], " "))
            elif is_conditional(lead):
                parts.append(self.leads.then(uncapitalised(lead), rest))
            else:
                parts.append(self.say("outcome.named", lead=lead, rest=rest))
        is_pair = len(parts) == 2 and all(is_conditional(leads[0]) for leads, _ in merged)
        if is_pair and not any(
            mark in plain(each) for each in parts for mark in (";", ":", *STOPS)
        ):
            parts = [joined(parts, "; ")]
        return [Line("condition", joined(map(sentence, parts), " "))] if parts else []


def _is_sentence(lead: Text) -> bool:
    """An author's label may be a whole one. Our own leads have no capital yet."""
    return plain(lead)[:1].isupper() and plain(lead).endswith(STOPS)


def _passage(lead: Text, body: list[Block]) -> list[Block]:
    return [Line("lead", lead if _is_sentence(lead) else sentence(lead, ":")), Passage(body)]
