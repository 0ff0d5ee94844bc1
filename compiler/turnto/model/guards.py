"""Ties the guards that look back to what they look at: `else`, `then` and outcomes."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from itertools import count

from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.flow import forced, interrupts, is_action, offers_in
from turnto.model.operands import changed_by, names_in_guards
from turnto.model.rules.system import find_named
from turnto.syntax import ast
from turnto.syntax.traversal import blocks, statements


def tie_guards(body: ast.Block, exclusive: Set[str]) -> list[Finding]:
    """Fills in each `Guards.ties`, and moves into an action what happens as part of it.

    `exclusive` has the keys of the names that gaining another may take away.
    """
    tier = _Tier(exclusive)
    tier.block(body, [])
    # A line that could not be read may have been what a guard looks back to.
    is_broken = any(isinstance(each, ast.Broken) for each in statements(body))
    # It may as well have named one of a roll's outcomes.
    for each in statements(body) if is_broken else ():
        if isinstance(each, ast.Branching) and each.asked:
            each.incomplete = True
    return [] if is_broken else tier.findings


@dataclass(eq=False)
class _Rolls:
    """Rolls or rule calls with no block, which the same guards follow."""

    number: int
    members: list[ast.Branching]
    actions: list[ast.Choice | None]
    """The one that each is part of."""
    blocks: list[ast.Block]
    """Those that the first stands in. A later roll directly in one of them takes its place."""
    outcomes: list[ast.Outcome] = field(default_factory=list)

    def has(self, outcome: ast.Outcome) -> bool:
        first = self.members[0]
        if isinstance(first, ast.Roll):
            return outcome.name is None
        rule = first.call.routine
        if outcome.name is None:
            return not outcome.scores and bool(rule and rule.results)
        return bool(rule and find_named(rule.results, outcome.name))

    def place_of(self, outcome: ast.Outcome) -> int:
        """From 1. Each outcome is listed once, however many guards name it."""
        keys = [*map(self._key, self.outcomes)]
        if (key := self._key(outcome)) not in keys:
            keys.append(key)
            self.outcomes.append(outcome)
        for roll in self.members:
            roll.outcomes, roll.number = self.outcomes, self.number
            roll.asked.append(outcome)
        return keys.index(key) + 1

    def _key(self, outcome: ast.Outcome) -> object:
        first = self.members[0]
        rule = first.call.routine if isinstance(first, ast.RuleCall) else None
        result = find_named(rule.results, outcome.name) if rule and outcome.name else None
        return result or outcome.name or outcome.scores


@dataclass
class _Behind:
    """What has been passed in one block."""

    actions: list[ast.Statement]
    """Those that may still be on offer."""
    chain: list[ast.Guards] = field(default_factory=list)
    """What an `else` looks back to."""
    is_closed: bool = False
    """An `else` has ended the chain, so the next guarded thing begins another."""
    anchor: ast.Guards | None = None
    """What a `then` looks back to."""
    on_offer: list[ast.Guards] = field(default_factory=list)
    """The guarded choices and links that no change has come after."""
    homes: dict[ast.Guards, ast.Choice] = field(default_factory=dict)
    """For an action in a sentence and whatever has been moved into it, that action."""


class _Tier:
    def __init__(self, exclusive: Set[str]) -> None:
        self._exclusive = exclusive
        self.findings: list[Finding] = []
        self._rolls: list[_Rolls] = []
        self._numbers = count(1)
        self._open: list[ast.Block] = []

    def block(
        self, block: ast.Block, actions: list[ast.Statement], within: ast.Choice | None = None
    ) -> None:
        behind = _Behind(actions.copy())
        self._open.append(block)
        for statement in block.copy():
            home = None
            for owner in _guarded_in(statement):
                self._tie(owner, behind)
                home = self._home(statement, owner.guards, behind)
                if home:
                    behind.homes[owner.guards] = home
                    block.remove(statement)
                    home.body.append(statement)
                elif isinstance(owner, ast.Guarded) or owner.guards.must:
                    waits = _may_change(behind.actions, owner.guards, self._exclusive)
                    owner.guards.ties.waits = waits
            self._enter(statement, [] if home else behind.actions, home or within)
            if not home:
                _pass(statement, behind)
        self._open.pop()

    def _enter(
        self, statement: ast.Statement, actions: list[ast.Statement], within: ast.Choice | None
    ) -> None:
        if isinstance(statement, ast.Branching):
            for insert in statement.inserts if isinstance(statement, ast.RuleCall) else ():
                # It runs any number of times, so no guard looks into it or out of it.
                outer, self._rolls = self._rolls, []
                self.block(insert.body, [])
                self._rolls = outer
            for outcome in statement.outcomes:
                self.block(outcome.body, [] if interrupts(statement) else actions, within)
            if not statement.outcomes:
                self._note_roll(statement, within)
        elif isinstance(statement, ast.Choice):
            self.block(statement.body, [], statement)
        else:
            for body in blocks(statement):
                self.block(body, [] if interrupts(statement) else actions, within)

    def _note_roll(self, roll: ast.Branching, action: ast.Choice | None) -> None:
        rule = roll.call.routine if isinstance(roll, ast.RuleCall) else None
        if rule and not rule.results:
            return
        last = self._rolls[-1] if self._rolls else None
        is_other = last and not any(each is self._open[-1] for each in last.blocks)
        if last and is_other and not last.outcomes and _are_alike(last.members[0], roll):
            last.members.append(roll)
            last.actions.append(action)
        else:
            self._rolls.append(_Rolls(next(self._numbers), [roll], [action], self._open.copy()))

    def _tie(self, owner: ast.Link | ast.Choice | ast.Guarded, behind: _Behind) -> None:
        guards, ties = owner.guards, owner.guards.ties
        ties.is_command = isinstance(owner, ast.Guarded)
        ties.is_action = isinstance(owner, ast.Choice) and is_action(owner)
        if guards.outcomes:
            self._tie_outcomes(guards.outcomes, ties)
        if guards.otherwise:
            self._tie_else(owner, behind)
        if guards.then:
            ties.anchor = behind.anchor
            if behind.anchor is None:
                self._report(owner, "lone-then", "then-goes")
        for earlier in (*ties.earlier, *filter(None, [ties.anchor])):
            earlier.ties.number = earlier.ties.number or next(self._numbers)
            is_past = earlier not in behind.on_offer and not earlier.ties.is_command
            earlier.ties.is_noted |= is_past
        if not guards.then:
            if guards.is_conditional:
                # What came before a roll has nothing to do with that roll's other outcomes.
                rolls = (each.ties.rolled for each in behind.chain)
                is_first_outcome = ties.rolled is not None and ties.rolled not in rolls
                is_new = (behind.is_closed or is_first_outcome) and not guards.otherwise
                behind.chain = [guards] if is_new else [*behind.chain, guards]
            if guards.is_conditional or guards.otherwise:
                behind.is_closed = not guards.is_conditional
            if guards.is_conditional or guards.otherwise or ties.is_action:
                behind.anchor = None if guards.must else guards
        if isinstance(owner, ast.Choice) and owner.said:
            behind.homes[guards] = owner
        behind.on_offer.append(guards)

    def _tie_outcomes(self, outcomes: list[ast.Outcome], ties: ast.Ties) -> None:
        fitting = (each for each in reversed(self._rolls) if each.has(outcomes[0]))
        # With none that fits, the checks say what the latest one lacks.
        if rolls := next(fitting, self._rolls[-1] if self._rolls else None):
            ties.places = [*map(rolls.place_of, outcomes)]
            ties.rolled, ties.rolled_in = rolls.members[0], {*rolls.actions}
            offered = [each.guards for each in dict.fromkeys(rolls.actions) if each and each.said]
            for guards in offered if len(offered) > 1 else ():
                guards.ties.number = guards.ties.number or next(self._numbers)
                guards.ties.rivals = [each for each in offered if each is not guards]
        else:
            self._report(outcomes[0], "no-roll-before", "roll-goes-first")

    def _tie_else(self, owner: ast.Link | ast.Choice | ast.Guarded, behind: _Behind) -> None:
        owner.guards.ties.earlier = behind.chain
        if not behind.chain:
            self._report(owner, "nothing-for-else", "else-follows")
        elif not owner.guards.is_conditional:
            # It stands for the outcomes that no guard names.
            rolled = {each.ties.rolled for each in behind.chain}
            for rolls in (each for each in self._rolls if each.members[0] in rolled):
                rolls.place_of(ast.Outcome(owner.span, None, None))

    def _home(
        self, statement: ast.Statement, guards: ast.Guards, behind: _Behind
    ) -> ast.Choice | None:
        """The action that a command, or a link that must be taken, follows from."""
        if not (statement.said and (isinstance(statement, ast.Guarded) or guards.must)):
            return None
        ties = guards.ties
        homes = {behind.homes.get(each) for each in ties.earlier}
        if ties.earlier and any(each.ties.is_action for each in ties.earlier):
            return None
        if ties.anchor:
            homes.add(behind.homes.get(ties.anchor))
        homes |= ties.rolled_in
        home = homes.pop() if len(homes) == 1 else None
        return home if home in behind.actions and home in behind.homes.values() else None

    def _report(self, node: ast.Node, phrase: str, hint: str) -> None:
        message = Message(f"syntax.{phrase}")
        self.findings.append(Finding("syntax", node.span, message, Message(f"syntax.{hint}")))


def _guarded_in(statement: ast.Statement) -> Iterator[ast.Link | ast.Choice | ast.Guarded]:
    owners = [statement] if isinstance(statement, ast.Guarded) else offers_in(statement)
    return (each for each in owners if each.guards is not ast.NO_GUARDS)


def _are_alike(first: ast.Branching, second: ast.Branching) -> bool:
    """Whether the same guards could follow either."""

    def outcomes(roll: ast.Branching) -> set[str]:
        rule = roll.call.routine if isinstance(roll, ast.RuleCall) else None
        return {each.name.key for each in rule.results} if rule else set()

    return outcomes(first) == outcomes(second)


def _pass(statement: ast.Statement, behind: _Behind) -> None:
    if interrupts(statement):
        behind.actions.clear()
    within = [statement] if isinstance(statement, ast.Choice) else [*statements([statement])]
    if any(map(interrupts, within)):
        behind.on_offer.clear()
    behind.actions += (each for each in within if is_action(each) and not forced(each))


def _may_change(actions: list[ast.Statement], guards: ast.Guards, exclusive: Set[str]) -> bool:
    """Whether taking one of them first could make the guards come out otherwise."""
    ties = guards.ties
    tested = [guards, *ties.earlier]
    if ties.anchor and ties.anchor.ties.is_action:
        return bool(actions)
    if any(each.ties.rolled_in.intersection(actions) for each in tested):
        return True
    others = [
        each for each in actions if not (isinstance(each, ast.Choice) and each.guards in tested)
    ]
    if not all(_tests_holding(test) for each in tested for test in each.conditions):
        # A score may follow from other things, and so may what a function gives.
        return bool(others)
    names = {key for each in tested for key in names_in_guards(each)}
    changed = {key for each in others for key in changed_by(each)}
    changed |= exclusive if changed & exclusive else set()
    # A rule may change anything.
    calls = any(isinstance(each, ast.RuleCall) for each in statements(others))
    return bool(names if calls else names & changed)


def _tests_holding(test: ast.Condition) -> bool:
    """Whether it asks only which declared things are held."""
    match test:
        case ast.Not():
            return _tests_holding(test.condition)
        case ast.Logic():
            return all(map(_tests_holding, test.conditions))
        case ast.Comparison(left=ast.Call(group=ast.Group() as group), right=ast.Number()):
            return group.source != "computed"
    return isinstance(test, ast.Has)
