"""`prove`, from a checked book to its proof."""

import difflib
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Literal

from turnto.analysis.proof.findings import Findings
from turnto.analysis.proof.goals import VICTORY, Deadline, Goal
from turnto.analysis.proof.planned import plans_of
from turnto.analysis.proof.prover import Hint, Prover
from turnto.analysis.proof.result import Answer, Proof
from turnto.bundle.format import Bundle, Paragraph, Variable, all_code
from turnto.bundle.operations import If
from turnto.checks.report import Report
from turnto.codegen.bundle import make_bundle
from turnto.codegen.expressions import compile_expression
from turnto.diagnostics import Diagnostic
from turnto.errors import MoveError
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.names import fold, paragraph_key
from turnto.runtime.dice import Dice
from turnto.runtime.game import way_in
from turnto.runtime.state import Story
from turnto.syntax import ast
from turnto.syntax.gc import collector_paused
from turnto.syntax.traversal import nodes
from turnto.walks.runner import run_walk_file


def default_seconds(paragraphs: int) -> float:
    return min(max(paragraphs / 110, 6), 40)


@collector_paused()
def prove_book(
    book: Book,
    checked: list[Diagnostic],
    language: str,
    *,
    seconds: float | None,
    reach: Iterable[str],
    obtain: Iterable[str],
    first_book: str | None,
    walks: Iterable[Path],
) -> Proof:
    """`checked` has the findings of `check`, none of them an error."""
    bundle = make_bundle(book, number_paragraphs(book))
    story = Story(bundle)
    deadline = Deadline(default_seconds(len(story.paragraphs)) if seconds is None else seconds)
    ways_in = [each for each in bundle["books"] if each.get("entry", True) and "start" in each]
    books = ways_in if first_book is None else [way_in(bundle, first_book)]
    asked = [Goal("paragraph", _paragraph_named(story, name)) for name in reach]
    asked += [Goal("obtain", _variable_named(story, name)) for name in obtain]
    written = {key: each for key, each in book.paragraphs.items() if key in story.paragraphs}
    tests = dict(
        pair
        for key, each in written.items()
        for pair in _conditions(each, story.paragraphs[key], book)
    )
    # What cannot happen from one book of a series may happen from another.
    is_whole = books == ways_in
    others = [*(Goal("paragraph", key) for key in written), *tests] if is_whole else []
    prover = Prover(story, books, asked, others)
    hints = (each for each in _hints(bundle, walks) if each.book in books)
    prover.run(deadline, hints, plans_of(book, story))

    findings, report = Findings(book, story, prover, tests), Report(book, language, checked)
    proof = Proof("unknown", [], findings.walkthrough(VICTORY), has_victory=_has_victory(bundle))
    if proof.walkthrough:
        proof.verdict = "winnable"
    elif prover.is_possible(VICTORY) is False:
        proof.verdict = "unwinnable"
        report.add([findings.unwinnable()] if proof.has_victory and is_whole else [])
    for finding, play in findings.shown_by_plays():
        proof.examples.update(dict.fromkeys(report.add([finding]), play))
    if is_whole:
        unlinked = {each.paragraph for each in checked if each.code == "unreachable-paragraph"}
        report.add([*findings.unreachable(unlinked), *findings.impossible_conditions()])
    proof.diagnostics = report.in_order()
    proof.answers = [_answer(goal, story, prover, findings) for goal in asked]
    proof.fatal_choices = [*findings.fatal_choices()]
    proof.undecided = sorted(findings.undecided(), key=lambda each: (each.file, each.line))
    proof.reached = sum(Goal("paragraph", key) in prover.evidence.traces for key in written)
    proof.awaits_a_book = any(map(prover.awaits_a_book, prover.undecided))
    proof.exhaustive = prover.has_listed_all_plays
    return proof


def _hints(bundle: Bundle, walks: Iterable[Path]) -> Iterator[Hint]:
    for path in walks:
        walk = run_walk_file(bundle, path)
        if walk.failure is None and not walk.is_staged:
            yield Hint(way_in(bundle, walk.book), walk.moves, Dice(walk.seed, walk.dice))


def _has_victory(bundle: Bundle) -> bool:
    return any(each.get("ending") == "victory" for code in all_code(bundle) for each in code)


def _answer(goal: Goal, story: Story, prover: Prover, findings: Findings) -> Answer:
    play = findings.walkthrough(goal)
    answer: Literal["yes", "no", "unknown"] = "yes" if play else "unknown"
    if prover.is_possible(goal) is False:
        answer = "no"
    if goal.kind == "obtain":
        return Answer("obtain", story.variables[goal.key]["name"], answer, play)
    return Answer("reach", story.paragraphs[goal.key]["name"], answer, play)


def _conditions(
    paragraph: ast.Paragraph, compiled: Paragraph, book: Book
) -> Iterator[tuple[Goal, list[ast.Node]]]:
    """Each `if` and each guarded choice or command, with its conditions and payments."""
    written: dict[tuple[str, int], deque[list[ast.Node]]] = defaultdict(deque)
    above = compiled["line"] - paragraph.span.row
    for node in nodes(paragraph.body):
        line = above + node.span.row
        if isinstance(node, ast.Branch) and node.condition:
            written["if", line].append([node.condition])
        elif isinstance(node, ast.Choice | ast.Link | ast.Guarded):
            guards = node.guards
            parts: list[ast.Node] = [*guards.conditions, *guards.payments]
            is_tested_once = isinstance(node, ast.Guarded) or guards.must
            if is_tested_once and guards.conditions:
                written["if", line].append(parts)
            if not isinstance(node, ast.Guarded):
                written["choice", line].append([] if is_tested_once else parts)
    for position, operation in enumerate(compiled["code"]):
        is_the_rules_own = "key" in operation and operation["key"].startswith("+ ")
        waiting = not is_the_rules_own and written.get((operation["op"], operation.get("line", 0)))
        if not waiting or (operation["op"] == "if" and not _tests(operation, waiting[0][0], book)):
            continue
        if parts := waiting.popleft():
            yield Goal("condition", compiled["id"], position), parts


def _tests(operation: If, condition: ast.Node, book: Book) -> bool:
    """A sentence's line also has tests of the compiler's own."""
    assert isinstance(condition, ast.Condition)
    whole, part = operation["condition"], compile_expression(condition, book)
    return part == whole or (isinstance(whole, list) and part in whole)


def _paragraph_named(story: Story, name: str) -> str:
    """Its id. In a series the folder may be left out, if one book alone has the name."""
    folder, _, bare = name.strip().rpartition("/")
    key = f"{fold(folder)}/{paragraph_key(bare)}" if folder else paragraph_key(bare)
    found = [each for each in story.paragraphs if key in (each, each.rpartition("/")[2])]
    names = [story.paragraphs[each]["name"] for each in found]
    if len(found) > 1:
        raise MoveError(Message("proof.several-paragraphs", name=name, names=", ".join(names)))
    if not found:
        raise _unknown("paragraph", name, story.paragraphs)
    return found[0]


def _variable_named(story: Story, name: str) -> str:
    held = {each["id"]: each for each in story.stored if not each.get("hidden")}
    if (key := fold(name.strip())) in held:
        return key
    for each in held.values():
        if key in each.get("aliases", ()):
            return each["id"]
    raise _unknown("name", name, held)


def _unknown(what: str, name: str, known: Mapping[str, Paragraph | Variable]) -> MoveError:
    close = difflib.get_close_matches(fold(name), known, 1)
    hint = Message("findings.did-you-mean", name=known[close[0]]["name"]) if close else ""
    return MoveError(Message(f"proof.unknown-{what}", name=name, hint=hint))
