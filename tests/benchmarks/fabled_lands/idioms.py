"""Rewrites the ways in which the XML works round its own program, as what they mean."""

import re

from benchmarks.fabled_lands.cues import Cues
from benchmarks.fabled_lands.nodes import ROLL_TAGS, Node
from benchmarks.fabled_lands.stores import CACHES
from benchmarks.fabled_lands.wording import Prose, words_of


def rewrite(root, stores):
    _plain_returns(root)
    _deaths(root)
    _flights(root)
    _bare_handed(root)
    _gather_fights(root)
    _swaps(root)
    _lots(root)
    _locks(root, stores)
    _spent_marks(root)
    _silent_outcomes(root)
    _silent_uses(root)
    _missing_outcomes(root)
    _nest_branches(root)


def _later(root, node):
    nodes = root.find()
    return nodes[nodes.index(node.find()[-1]) + 1 :]


def _wrap(node, tag, **attributes):
    wrapper = Node(tag, attributes)
    node.replace(wrapper)
    wrapper.insert(0, node)
    return wrapper


def _nest_branches(root):
    """Moves each <elseif> and <else> into an <otherwise> at the end of the branch before it."""
    for node in root.find("elseif", "else"):
        nodes = root.find()
        earlier = [each for each in nodes[: nodes.index(node)] if each.tag in ("if", "elseif")]
        branch = next((each for each in reversed(earlier) if node not in each.find()), None)
        # The one before it is the outermost that does not hold it.
        while branch and (outer := branch.within("if")) and node not in outer.find():
            branch = outer
        while branch and (last := branch.elements[-1:]) and last[0].tag == "otherwise":
            branch = next(each for each in last[0].elements if each.tag == "if")
        if branch is None:
            continue
        start = branch
        while start.parent.tag == "otherwise":
            start = start.parent.parent
        between = _between(start, node)
        node.replace()
        if node.tag == "elseif":
            node.tag = "if"
            node.get("hidden")
        otherwise = Node("otherwise", {}, [node] if node.tag == "if" else node.children)
        branch.insert(len(branch.children), Node("between", {}, between), otherwise)


def _between(first, last):
    """Takes out what stands between two branches."""
    if first.parent is not last.parent:
        return [Node("p")]
    children = first.parent.children
    found = children[first.position + 1 : last.position]
    del children[first.position + 1 : last.position]
    return found


def _plain_returns(root):
    """A <return> that names its section is a link."""
    returns = root.find("return")
    numbers = [re.search(r"\d+", node.text) for node in returns]
    if all(numbers):
        for node, number in zip(returns, numbers, strict=True):
            node.tag, node.attributes["section"] = "goto", number[0]


def _deaths(root):
    """Every death in Turnto uses a resurrection deal by itself, so none needs to ask for one."""
    deaths = [node for node in root.find("resurrection") if not node.peek("section")]
    cues = Cues(root)
    for node in deaths:
        test = node.within("if")
        if test and test.peek("resurrection"):
            for other in _later(root, test)[:1]:
                if other.tag == "else":
                    other.replace(*other.children)
            test.replace(*test.children)
    for fight in root.find("fight")[-1:]:
        for node in _later(root, fight):
            is_marked = node.peek("dead") or node.within("if", "else", "group")
            is_rule = node.tag in ("lose", "goto") and cues.follows_defeat(node)
            if not is_marked and (is_rule or node in deaths):
                _wrap(node, "if", dead="t")


def _flights(root):
    """A choice that opens when the hero flees is marked by a codeword that nothing else uses."""
    fights = root.find("fight")
    if not fights:
        return
    cues = Cues(root)
    for choice in root.find("choice"):
        marks = [
            node
            for node in root.find("tick", "lose")
            if choice.peek("box") and node.peek("codeword") == choice.peek("box")
        ]
        for mark in marks:
            if mark.parent.tag == "group":
                _wrap(mark.parent, "flee").elements[0].attributes["force"] = "t"
            mark.replace(*mark.children)
        if marks:
            del choice.attributes["box"]
        if marks or cues.is_flight(choice):
            choice.attributes["flee"] = "t"
    for flee in root.find("flee"):
        if flee not in _later(root, fights[-1]):
            _move_after(flee, fights[-1])


def _move_after(node, anchor):
    """Moves its rules. Its words stay, unless they are whole sentences."""
    if re.match(r"\W*[A-Z]", node.text) or not node.text.strip():
        node.replace()
    else:
        node.replace(Prose(words_of(node)))
        for each in node.find():
            each.children = [] if each.tag == "text" else each.elements
            if each is not node and each.tag not in ("effect", "text", "b", "i"):
                each.attributes["hidden"] = "t"
    anchor.parent.insert(anchor.position + 1, node)


def _bare_handed(root):
    """Gear that is put away for a fight and brought back is a condition of that fight."""
    moves = [node for node in root.find("transfer") if node.hidden]
    caches = {node.peek("to") for node in moves} & {node.peek("from") for node in moves} - {None}
    moves = [node for node in moves if (node.peek("to") or node.peek("from")) in caches]
    kinds = [kind for kind in ("weapon", "armour") if any(node.peek(kind) for node in moves)]
    for fight in root.find("fight")[: bool(moves)]:
        fight.attributes["modifiers"] = " ".join(f"no{kind}" for kind in kinds)
    for node in moves:
        node.replace()


def _gather_fights(root):
    """Puts within a fight the enemies that follow it at once, and its hooks."""
    for fight in root.find("fight"):
        before = fight.parent.children[: fight.position]
        before = [each for each in before if isinstance(each, Node) or each.strip()]
        if before and getattr(before[-1], "tag", None) == "fight":
            fight.replace()
            before[-1].insert(len(before[-1].children), fight)
    for hook in root.find("fightround", "fightdamage"):
        fight = root.find("fight")[0]
        _move_after(hook, fight)
        hook.replace()
        fight.insert(len(fight.children), hook)


def _spent_marks(root):
    """A mark is rubbed out after what it decides, so that the test needs no `let`."""
    for test in root.find("if", "elseif"):
        for first in test.elements[:1]:
            is_spent = first.tag == "lose" and first.peek("codeword") == test.peek("codeword")
            if is_spent and first.hidden and test.peek("codeword") and not test.find("goto"):
                first.replace()
                test.insert(len(test.children), first)


def _silent_outcomes(root):
    """An outcome with no words only sets variables, so it is a test of the check's margin."""
    for node in root.find("success", "failure"):
        is_silent = node.elements and not node.text.strip() and not node.find("goto")
        checks = [each for each in root.find("difficulty") if each.peek("var") == node.peek("var")]
        is_sure = not any(each.peek("force") or each.within("group") for each in checks)
        if (
            is_silent
            and checks
            and is_sure
            and all(each.hidden for each in node.find("tick", "lose", "gain"))
        ):
            variable = node.peek("var", "result")
            if variable != node.peek("var") and len(root.find("success", "failure")) > 1:
                continue
            for check in checks:
                check.attributes["var"] = variable
            sign = {"greaterthan": "0"} if node.tag == "success" else {"lessthan": "1"}
            node.tag, node.attributes = "if", {"var": variable, **sign}


def _silent_uses(root):
    """The words of a roll, such as "lose 1-6 Shards", also speak for the hidden steps that use it."""
    for roll in root.find("random"):
        steps = []
        for each in roll.parent.children[roll.position + 1 :]:
            if isinstance(each, Node) and (each.hidden or each.tag == "set") and not each.text:
                steps.append(each)
            elif isinstance(each, Node) or re.search(r"\w", each):
                break
        uses = any(step.tag != "set" and step.peek("codeword") is None for step in steps)
        if (
            roll.peek("var")
            and uses
            and not any(step.peek("special") or step.peek("blessing") for step in steps)
        ):
            words = Prose(words_of(roll, Cues(root).begins_sentence(roll)))
            roll.children = roll.elements
            group = _wrap(roll, "group", force="t")
            group.insert(0, Node("text", {}, [words]))
            for step in steps:
                step.replace()
                group.insert(len(group.children), step)


def _missing_outcomes(root):
    """Turnto wants words for both outcomes of a check, where the books may give only one."""
    outcomes = root.find("success", "failure")
    for node in outcomes:
        nodes = root.find()
        rolls = root.find("difficulty", "rankcheck")
        begun = max(
            (nodes.index(r) for r in rolls if nodes.index(r) < nodes.index(node)), default=0
        )
        ended = min(
            (nodes.index(r) for r in rolls if nodes.index(r) > nodes.index(node)), default=None
        )
        own = [each for each in nodes[begun:ended] if each.tag in ("success", "failure")]
        if node is own[-1] and len({each.tag for each in own}) == 1:
            other = Node("failure" if node.tag == "success" else "success")
            other.attributes = {"var": node.peek("var")} if node.peek("var") else {}
            _place_outcome(other, node)


def _place_outcome(other, stated):
    parent, place = stated.parent, stated.position + 1
    following = "".join(
        each for each in parent.children[place : place + 1] if isinstance(each, str)
    )
    if found := re.match(
        r"(\W*)(otherwise|if not|if you [\w ]+?(?=,))(.*)", following, re.IGNORECASE
    ):
        other.insert(0, found[2])
        parent.children[place : place + 1] = [found[1], found[3]]
        parent.insert(place + 1, other)
        return
    verb = "fail" if other.tag == "failure" else "succeed"
    other.insert(0, f" If you {verb}, read on. ")
    is_sentence_open = re.match(r"\s*\.", following)
    if is_sentence_open:
        parent.children[place : place + 1] = [".", following[is_sentence_open.end() :]]
    parent.insert(place + bool(is_sentence_open), other)


def _lots(root):
    """A roll that counts down the list of possessions is one rule with the loss."""
    for loss in root.find("lose"):
        for roll in root.find("random"):
            if loss.peek("itemAt") and roll.peek("var") == loss.peek("itemAt"):
                roll.children = [Prose(words_of(roll, Cues(root).begins_sentence(roll)))]
                roll.tag, roll.attributes = "lot", {"dice": roll.peek("dice", "2")}
                loss.replace(*loss.children)


def _swaps(root):
    """A price that buys one thing is one action with it."""
    for node in root.find("price"):
        node.attributes["price"] = node.attributes.pop("flag")
    for node in root.find("outcomes"):
        node.attributes.pop("flag", None)
        node.attributes.pop("var", None)
    for token in {node.peek("price") for node in root.find()} - {None, ""}:
        prices = [node for node in root.find() if node.peek("price") == token]
        rewards = [node for node in root.find() if node.peek("flag") == token]
        rolls = [node for node in rewards if node.tag in ROLL_TAGS]
        if len(rolls or rewards) > 1 or any(node.hidden for node in prices):
            continue
        if any(node.tag == "outcome" for node in rolls or rewards):
            continue
        for node in prices + rewards:
            node.attributes.pop("price" if node in prices else "flag")
        prices = [node for node in prices if node.tag != "goto"]
        for reward in rolls or rewards:
            for price in prices:
                _join(price, reward, several=len(prices) > 1)
            reward.replace(Prose(words_of(reward, Cues(root).begins_sentence(reward))))


def _join(price, reward, several):
    group = price.parent if price.parent.tag == "group" else None
    if group is None:
        words = Prose(words_of(price))
        price.children = [each for each in price.elements if each.tag == "adjust"]
        group = _wrap(price, "group")
        group.insert(0, Node("text", {}, [words]))
    price.attributes["paid"] = "t"
    group.attributes["swap"] = "t"
    if "1" in (price.peek("quantity"), reward.peek("quantity")):
        group.attributes["once"] = "t"
    step = _copy(reward)
    if several and step.peek("quantity"):
        step.attributes["stock"] = "reward"
    group.insert(len(group.children), step)


def _copy(node):
    kept = [_copy(each) for each in node.elements if each.tag not in ("b", "i")]
    return Node(node.tag, node.attributes, kept)


def _locks(root, stores):
    """A box is locked while the dice decide what becomes of it. So it is offered after them."""
    locks = [node for node in root.find("tick") if node.peek("special") in ("lock", "unlock")]
    for box in root.find(*CACHES):
        cache = box.peek("name")
        own = [node for node in locks if node.peek("cache") == cache]
        if stores.is_stake(cache):
            _place_stake(root, box)
        elif own and own[-1].peek("special") == "lock" and not own[-1].within("if"):
            box.attributes["locked"] = "t"
        elif own and own[-1].within("if") and own[-1].peek("special") == "unlock":
            _move_after(box, own[-1])
        elif not _later(root, box):
            _move_above_exit(root, box)
    for node in locks:
        if not node.text.strip():
            node.replace()


def _move_above_exit(root, box):
    """The books print a box last, where a reader would already have turned the page."""
    last = root.elements[-2] if box.parent is root and len(root.elements) > 1 else box
    rules = [node for node in last.find() if node.tag not in ("p", "b", "i") and not node.hidden]
    if last.tag == "p" and [node.tag for node in rules] == ["goto"]:
        box.replace()
        root.insert(last.position, box)


def _place_stake(root, box):
    """The stake is named before the dice are rolled or the side is picked."""
    first = next((node for node in root.find() if node.tag in ROLL_TAGS or node.peek("flag")), None)
    if first and first.parent.tag == "group":
        box.replace()
        first.parent.insert(0, box)
    elif first:
        while first.parent is not root:
            first = first.parent
        box.replace()
        root.insert(first.position, box)
