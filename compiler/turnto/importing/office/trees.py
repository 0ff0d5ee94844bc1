"""XML with short names, which are the same in every dialect of a format."""

import re
from collections.abc import Callable
from functools import cache
from xml.etree.ElementTree import Element

NOTHING = Element("nothing")
"""Stands for an absent element, so that it can be asked for children and attributes."""


def shortened(root: Element, prefix_of: Callable[[str], str]) -> Element:
    """Renames in place. `prefix_of` gives what is to stand for a namespace."""

    @cache
    def short(name: str) -> str:
        space, _, local = name.rpartition("}")
        return prefix_of(space[1:]) + local if space else local

    for element in root.iter():
        element.tag = short(element.tag)
        if element.keys():
            element.attrib = {short(name): value for name, value in element.items()}
    return root


def child(element: Element, *names: str) -> Element:
    for name in names:
        found = element.find(name)
        if found is None:
            return NOTHING
        element = found
    return element


def whole(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"-?[0-9]{1,9}", text.strip()) else default
