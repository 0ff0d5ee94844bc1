"""Seeded damage that keeps most of a file's shape, so that it gets past the first refusal."""

import copy
import re
from xml.etree import ElementTree

_TOKEN = re.compile(r"\w+|[^\w\s]+")
_NUMBERS = ("0", "-1", "007", "1000000", "1000001", "9" * 15, "9" * 16, "9" * 5000, "²", "٣", "①")
_WORDS = (*_NUMBERS, "1000d1000000", "0d0", "d", "__proto__", "İ", "ß", "_", "я" * 300, "none")
_SIGNS = (
    *"\"'\\{}[]()*_|:,=/<>#@%&\t\xa0\u0301\u202e😀",
    "[[",
    "]]",
    "->",
    "{0}",
    '""',
    "\\\n",
    "",
)
_VALUES = (
    *(None, True, False, 0, 1, -1, 2.5, 999, 10**15, 10**16, -(10**15), float("inf")),
    *("", "x", "@1", "__proto__", "\ud800", [], [[]], [None], {}, {"@name": 1}, {"@name": "x"}),
)


def damaged_text(text, chance):
    lines, tokens = text.split("\n"), _TOKEN.findall(text)
    for _ in range(chance.choice([1, 1, 2, 5])):
        place = chance.randrange(len(lines))
        line, kind = lines[place], chance.randrange(12)
        if kind == 0:
            lines[place] = line[: chance.randint(0, len(line))]
        elif kind == 1:
            lines.insert(place, chance.choice(lines))
        elif kind == 2:
            lines[place] = " " * chance.choice([0, 1, 4, 8]) + line.lstrip()
        elif kind == 3:
            lines[place : place + chance.randint(1, 5)] = [""]
        elif found := list(_TOKEN.finditer(line)):
            numbers = [each for each in found if each[0][0].isdigit()]
            token = chance.choice(numbers if numbers and kind < 7 else found)
            is_word = token[0][0].isalnum()
            alike = [each for each in tokens if each[0].isalnum() == is_word]
            odd = _WORDS if is_word and kind < 11 else _SIGNS
            new = chance.choice(alike if kind in (7, 8, 9) else odd)
            lines[place] = line[: token.start()] + new + line[token.end() :]
    return "\n".join(lines)


def _places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def damaged_json(data, chance):
    """Often a part is replaced by another of its sort, which a schema cannot tell from it."""
    data = copy.deepcopy(data)
    places = list(_places(data))
    for node, key in chance.sample(places, chance.choice([1, 1, 2])):
        kind = chance.randrange(8)
        if kind == 0:
            del node[key]
            break
        alike = [
            other[name]
            for other, name in places
            if type(other[name]) is type(node[key]) and (kind < 4 or name == key)
        ]
        node[key] = copy.deepcopy(chance.choice(_VALUES if kind < 3 else alike))
    return data


def damaged_xml(data, chance):
    """Still well formed."""
    root = ElementTree.fromstring(data)
    for _ in range(chance.randint(1, 6)):
        elements = list(root.iter())
        one, other, kind = chance.choice(elements), chance.choice(elements), chance.randrange(8)
        described = [each for each in elements if each.attrib]
        if kind == 0:
            one[:] = one[1:]
        elif kind == 1:
            one.insert(0, copy.deepcopy(other))
        elif kind == 2:
            one.tag = other.tag
        elif kind == 3 or not described:
            one.text = chance.choice(_WORDS + _SIGNS)
        else:
            attributes = chance.choice(described).attrib
            name = chance.choice(list(attributes))
            attributes[name] = chance.choice([*_WORDS, "", *other.attrib.values()])
            if kind == 4:
                del attributes[name]
    return ElementTree.tostring(root, encoding="utf-8")
