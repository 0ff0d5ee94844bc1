"""What a paragraph enforces, in the words that keys and labels use.

`enemy 7 8` has the scores in their printed order. `test luck`, `test skill`, `test rank` and
`test 12`, which is against that Difficulty, are tests, and `roll` is dice with ranges.
`change STAMINA -2`, `money +10` and `codeword +anvil` are changes; `x` is any amount but a number.
"""

from turnto.syntax import ast
from turnto.syntax.traversal import nodes

KINDS = ("enemy", "test", "roll", "change", "money", "codeword")
_ENEMY_SCORES = ("skill", "combat_skill", "combat", "defence", "stamina", "endurance")
_RULES = {"test_luck": "test luck", "test_skill": "test skill", "rank_check": "test rank"}
_RULES |= {"promote": "change RANK +1"}
_CHANGING_RULES = {"rest": "STAMINA +", "toughen": "STAMINA +", "weaken": "STAMINA -"}
_SCORES = {"SKILL", "STAMINA", "LUCK", "COMBAT_SKILL", "ENDURANCE", "RANK", "COMBAT", "CHARISMA"}
_SCORES |= {"MAGIC", "SANCTITY", "SCOUTING", "THIEVERY"}
_ALIASES = {"AGILITY": "THIEVERY", "MAX_STAMINA": "STAMINA"}


def facts_of(book, paragraph):
    return [fact for node in nodes(paragraph.body) for fact in _facts(book, node)]


def _facts(book, node):
    match node:
        case ast.Call() if node.routine:
            return _called(node)
        case ast.Roll():
            return ["roll"]
        case ast.Change():
            return _changes(book, "+" if node.verb == "gain" else "-", node.amounts)
        case ast.Choice() | ast.Guarded() | ast.Link():
            return _changes(book, "-", node.guards.payments)
        case ast.Set() if _score(node.name) in _SCORES:
            return [f"change {_score(node.name)} +x"]
    return []


def _called(call):
    rule, parameters = call.routine.name.key, [each.name.key for each in call.routine.parameters]
    given = {each.name.key: value for each, value in call.passed.items()}
    if rule in ("fight", "foe"):
        scores = [_amount(given[name]) for name in _ENEMY_SCORES if name in given]
        count = given["count"].value if isinstance(given.get("count"), ast.Number) else 1
        return [" ".join(["enemy", *scores])] * count
    if rule in ("check", "check_any"):
        return [f"test {_amount(given['difficulty'])}"]
    if rule == "meal" and "unless" in parameters:  # that of combat_ratio
        return ["change ENDURANCE -3"]
    if rule in _CHANGING_RULES:
        return [f"change {_CHANGING_RULES[rule]}{_amount(next(iter(given.values()), None))}"]
    return [_RULES[rule]] if rule in _RULES else []


def _changes(book, sign, amounts):
    facts = []
    for each in amounts:
        declared = book.names.get(each.name.key)
        kind, score = declared and declared.kind, _score(each.name)
        if score in _SCORES:
            facts.append(f"change {score} {sign}{_amount(each.quantity)}")
        elif kind == "codeword":
            facts.append(f"codeword {sign}{each.name.key}")
        elif kind == "stat" and score not in ("PROVISIONS", "MEALS"):
            facts.append(f"money {sign}{_amount(each.quantity)}")
    return facts


def _score(name):
    return _ALIASES.get(name.key.upper(), name.key.upper())


def _amount(quantity):
    return str(quantity.value) if isinstance(quantity, ast.Number) else "x"
