"""What a chapter's pages tell the rules: above all, where its rule calls may lead."""

from collections import defaultdict
from collections.abc import Iterator

from turnto.cache import Cache
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.book import Book, Chapter
from turnto.model.rules.arguments import problem
from turnto.model.rules.built_ins import BUILT_INS
from turnto.model.rules.system import RuleSystem
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes, own_targets


def link_data(book: Book, cache: Cache) -> None:
    for chapter in (each for each in book.chapters if each.data):
        book.findings += _repeats(chapter)
        book.data_links |= _links(book, chapter, cache.last(_Reach, book.rules))


def asked_for(rules: RuleSystem, call: tree.Call, kind: str) -> tree.Routine | None:
    """The `data` that a `given(…)` reads, or the `kind` that a `declared(…)` lists."""
    built_in = "given" if kind == "data" else "declared"
    if rules.called(call) or BUILT_INS.get(call.name.key) != built_in:
        return None
    name = call.arguments[0].value if call.arguments else None
    return rules.named(name, kind) if isinstance(name, ast.Name) else None


def all_asked_for(rules: RuleSystem, code: object, kind: str) -> set[tree.Routine]:
    calls = (each for each in nodes(code) if isinstance(each, tree.Call))
    return {asked for call in calls if (asked := asked_for(rules, call, kind))}


def _repeats(chapter: Chapter) -> Iterator[Finding]:
    seen: dict[tree.Routine, ast.DataLine] = {}
    for line in chapter.data:
        data = line.call.routine
        if data and data.once and (first := seen.setdefault(data, line)) is not line:
            hint = Message("findings.keep-one")
            yield problem("duplicate-name", line.call.name, "data-twice", hint, line=first.span)


def _links(book: Book, chapter: Chapter, reach: "_Reach") -> dict[ast.Paragraph, list[ast.Target]]:
    targets: dict[tree.Routine | None, list[ast.Target]] = defaultdict(list)
    for line in chapter.data:
        targets[line.call.routine] += own_targets(line)
    reads: dict[ast.Paragraph, set[tree.Routine]] = {}
    for paragraph in chapter.paragraphs:
        summary = book.summary_at(paragraph.span)
        rules = (each.call.routine for each in summary.each(ast.RuleCall)) if summary else ()
        reads[paragraph] = {data for rule in rules if rule for data in reach.of_rule(rule)}
    # What no call in the chapter leads to may be come to from any of its paragraphs.
    anywhere = reach.of_anything.difference(*reads.values())
    return {
        paragraph: [each for data in targets if data in read | anywhere for each in targets[data]]
        for paragraph, read in reads.items()
    }


class _Reach:
    """The data whose paragraphs a rule may go to."""

    def __init__(self, rules: RuleSystem) -> None:
        self._rules = rules
        self._of_reactions = {
            data for each in rules.each(tree.Reaction) for data in self._read_on_the_way(each.body)
        }
        self._known: dict[tree.Routine, set[tree.Routine]] = {}
        uncalled = [*rules.each(tree.Reaction), *rules.each(tree.Choice)]
        self.of_anything = self._read_on_the_way(uncalled)
        """What reactions, and the choices of every paragraph, may go to."""

    def of_rule(self, rule: tree.Routine) -> set[tree.Routine]:
        if rule not in self._known:
            read = self._read_on_the_way([rule.body, rule.choices])
            # A reaction has no call of its own, so its links are counted with these.
            self._known[rule] = read and read | self._of_reactions
        return self._known[rule]

    def _read_on_the_way(self, code: object) -> set[tree.Routine]:
        """Nothing, unless the code or what it calls can go to a paragraph."""
        waiting, called, read, can_go = [code], set(), set(), False
        while waiting:
            for node in nodes(waiting.pop()):
                can_go |= isinstance(node, tree.Goto)
                if not isinstance(node, tree.Call):
                    continue
                if data := asked_for(self._rules, node, "data"):
                    read.add(data)
                elif (routine := self._rules.called(node)) and routine not in called:
                    called.add(routine)
                    waiting.append(routine.body)
        return read if can_go else set()
