"""What a chapter's pages tell the rules: its tables' words, and where its rule calls may lead."""

from collections import defaultdict
from collections.abc import Iterator

from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.book import Book, Chapter
from turnto.model.rules.arguments import nearest, problem
from turnto.model.rules.system import BUILT_INS, RuleSystem, find_named
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes, statements, within


def bind_data(book: Book) -> None:
    chapters = [chapter for chapter in book.chapters if chapter.data]
    if not chapters:
        return
    reach = _Reach(book.rules)
    for chapter in chapters:
        book.findings += _repeats(chapter)
        for line in chapter.data:
            book.findings += _entries(book, line)
        _link(chapter, reach)


def asked_for(rules: RuleSystem, call: tree.Call, kind: str) -> tree.Routine | None:
    """The `data` that a `given(…)` reads, or the `kind` that a `declared(…)` lists."""
    built_in = "given" if kind == "data" else "declared"
    if rules.called(call) or BUILT_INS.get(call.name.key, ("",))[0] != built_in:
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
            yield problem(
                "duplicate-name", line.call.name, "data-twice", hint, line=first.span.line
            )


def _entries(book: Book, line: ast.DataLine) -> Iterator[Finding]:
    data = line.call.routine
    if data is None or data.broken:
        return
    if data.table is None and line.outcomes:
        yield problem("syntax", line.outcomes[0], "no-table", call=line.call.name.text)
    words = book.rules.word_set(data.table.words) if data.table else None
    for entry in line.outcomes:
        if words is None or not isinstance(entry, ast.Entry):
            return
        if word := find_named(words.words, entry.word):
            entry.meaning = word.name.text
        else:
            hint = nearest(entry.word, words.words, book.language)
            yield problem("undefined-name", entry.word, "no-word", hint, call=line.call.name.text)


def _link(chapter: Chapter, reach: "_Reach") -> None:
    targets: dict[tree.Routine | None, list[ast.Target]] = defaultdict(list)
    for line in chapter.data:
        passed = within(line.call)
        targets[line.call.routine] += (each for each in passed if isinstance(each, ast.Target))
    unlinked = reach.of_anything & targets.keys()
    for paragraph in chapter.paragraphs:
        for statement in statements(paragraph.body):
            if isinstance(statement, ast.RuleCall) and statement.call.routine:
                read = reach.of_rule(statement.call.routine)
                statement.leads_to = [
                    each for data in targets if data in read for each in targets[data]
                ]
                unlinked -= read
    anywhere = [each for data in targets if data in unlinked for each in targets[data]]
    for paragraph in chapter.paragraphs:
        paragraph.leads_to = anywhere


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
