"""Guards and commands that are already written, as the answers of a form.

Whatever the form's fields cannot say is given as it was typed. The text need not parse.
"""

import re

from turnto.editor.insert.answers import Fields
from turnto.editor.insert.source_text import KINDS, Writer
from turnto.names import fold
from turnto.syntax import keywords
from turnto.syntax.grammar import command_word, is_reserved
from turnto.syntax.lines import QUOTED, unescape
from turnto.syntax.rules import tree

_SIGNS = re.compile(rf'"(?:\\.|[^"\\])*"|{QUOTED}|[()\[\],]')
_NAME = r"(?P<name>[^\W\d]\w*)"
_COUNT = r"(?P<amount>[0-9]*[dкд]?[0-9]+(?:\s*[-+*]\s*[0-9]+)?)"
_TICKS = keywords.by_spelling(["once", "repeat", "may", "must"])
_FOLLOWS = keywords.by_spelling(["else", "then"])


def _match(pattern: str, text: str) -> re.Match[str] | None:
    """`<word>` in the pattern is any spelling of that keyword."""
    spelt = re.sub(r"(?<!\?P)<([a-z ]+)>", lambda each: keywords.pattern(each[1]), pattern)
    return re.fullmatch(spelt, text, re.IGNORECASE)


def _listed(text: str) -> list[str]:
    """Split at the commas that are in no brackets or quotes."""
    depth, cuts = 0, [-1]
    for sign in _SIGNS.finditer(text):
        depth += (sign[0] in "([") - (sign[0] in ")]")
        cuts += [sign.start()] if sign[0] == "," and not depth else []
    parts = (text[a + 1 : b].strip() for a, b in zip(cuts, [*cuts[1:], len(text)], strict=True))
    return [each for each in parts if each]


def read_guards(writer: Writer, text: str) -> Fields:
    """`text` has its round brackets."""
    found: Fields = {}
    prices, others, scores = list[Fields](), list[str](), list[str]()
    for guard in _listed(text[1:].removesuffix(")")):
        test, price = _match(r"<if>\s+(.+)", guard), _match(r"<pay>\s+(.+)", guard)
        if fold(guard) in _TICKS:
            found[_TICKS[fold(guard)]] = True
        elif fold(guard) in _FOLLOWS and "follows" not in found:
            found["follows"] = _FOLLOWS[fold(guard)]
        elif guard[0] == "?" or (scores and re.match("-?[0-9]", guard)):
            scores.append(guard.lstrip("? "))
        elif test and "condition" not in found and (condition := _condition(writer, test[1])):
            found["condition"] = condition
        elif price and (amount := _amount(writer, price[1])):
            prices.append(amount)
        else:
            others.append(guard)
    rest: Fields = {"prices": prices, "outcome": ", ".join(scores), "others": ", ".join(others)}
    return found | {key: value for key, value in rest.items() if value}


def _condition(writer: Writer, text: str) -> Fields | None:
    for joint in ("and", "or"):
        parts = re.split(rf"\s+{keywords.pattern(joint)}\s+", text, flags=re.IGNORECASE)
        tests = [_test(writer, each) for each in parts]
        if all(tests):
            return {"joint": joint, "tests": tests}
    return None


def _test(writer: Writer, text: str) -> Fields | None:
    if found := _match(rf"(?P<lacks><not>\s+)?<has>\s+(?P<group><any>\s+)?{_NAME}", text):
        test = {"test": "lacks" if found["lacks"] else "has"}
    elif found := _match(rf"{_NAME}\s*(?P<test>[<>]?=)\s*(?P<amount>[0-9]+)", text):
        test = {"test": found["test"], "amount": found["amount"]}
    return {**test, "name": found["name"]} if found and _is_known(writer, found) else None


def _is_known(writer: Writer, found: re.Match[str]) -> bool:
    """In a form, a name that is both the book's and a group's means the book's."""
    if writer.declared(found["name"]):
        return not found.groupdict().get("group")
    return fold(found["name"]) in writer.book.declarations.groups


def _amount(writer: Writer, text: str) -> Fields | None:
    found = _match(rf"(?:{_COUNT}\s+(?P<group><of>\s+)?)?{_NAME}", text)
    if found is None or not _is_known(writer, found):
        return None
    return {"name": found["name"], "amount": found["amount"] or ""}


def read_command(writer: Writer, code: str) -> list[Fields]:
    """`code` is without its `!`. A gain or a loss of several things is an action for each."""
    word, rest = (*code.split(maxsplit=1), "", "")[:2]
    rule = None if is_reserved(word) else writer.book.rules.commands.get(fold(word))
    keyword, found = None if rule else command_word(word), []
    if rule and rule.kind == "rule":
        found = [_call(writer, rule, rest)]
    elif keyword in ("gain", "lose"):
        found = [_change(writer, keyword, each) for each in _listed(rest)]
    elif keyword == "roll" and rest:
        found = [{"action": "roll", "dice": rest}]
    elif keyword == "tick":
        found = [{"action": "tick", "boxes": rest}]
    elif keyword == "visit" and writer.declared(rest):
        found = [{"action": "visit", "thing": {"name": rest}}]
    elif keyword == "set" and (sets := _match(rf"{_NAME}\s*=\s*(?P<value>.+)", rest)):
        action: Fields = {"action": "set", "thing": {"name": sets["name"]}, "value": sets["value"]}
        found = [action if writer.declared(sets["name"]) else None]
    elif keyword == "end":
        endings = {"end": "", "victory": "<victory>", "death": "<death>"}
        endings["final"] = r"<death>\s+<final>"
        found = [{"action": "ending", "ending": x} for x in endings if _match(endings[x], rest)]
    if found and all(found):
        return [each for each in found if each]
    return [{"action": "typed", "code": code}]


def _change(writer: Writer, verb: str, text: str) -> Fields | None:
    everything = _match(rf"<all>\s+{_NAME}", text) if verb == "lose" else None
    thing = _amount(writer, everything["name"] if everything else text)
    return thing and {"action": "lose-all" if everything else verb, "thing": thing}


def _call(writer: Writer, rule: tree.Routine, text: str) -> Fields | None:
    by_name = {name.key: each for each in rule.parameters for name in each.spellings}
    by_place = iter(rule.parameters)
    arguments: Fields = {}
    for written in _listed(text):
        named = _match(rf"{_NAME}\s*=\s*(?P<value>.+)", written)
        parameter = by_name.get(fold(named["name"])) if named else next(by_place, None)
        value = parameter and _argument(writer, parameter, named["value"] if named else written)
        if not parameter or not value or parameter.name.text in arguments:
            return None
        arguments[parameter.name.text] = value
    if any(each.default is None and each.name.text not in arguments for each in rule.parameters):
        return None
    return {"action": "rule", "command": rule.name.text, "arguments": arguments}


def _argument(writer: Writer, parameter: tree.Parameter, text: str) -> Fields | None:
    kind = parameter.kind
    if kind == "name" or kind in KINDS:
        return {"name": text} if writer.declared(text) else None
    if kind == "condition":
        if answer := next((each for each in ("yes", "no") if _match(f"<{each}>", text)), None):
            return {"text": answer}
        condition = _condition(writer, text)
        return condition and {"text": "when", **condition}
    if kind == "text" and not parameter.own_kind:
        quoted = _SIGNS.fullmatch(text) and text[1:-1].strip()
        return {"text": unescape(quoted)} if quoted else None
    if kind == "paragraph" and writer.volume.key(text) not in writer.book.paragraphs:
        return None
    return None if kind == "list" and text[0] != "[" else {"text": text}
